"""A route that suits a team's leader, bent where a load would cut a corner and fall in, or snag."""

from heapq import heappop, heappush
from itertools import count
from math import dist
from typing import NamedTuple

from bot.rules.gm.odds.surveys import HEADINGS, square_of
from bot.rules.gm.odds.traveller import Formation, Traveller

_MOST_STATES = 1_500  # Tried for one detour.
_SQUARES_EACH = 3  # For each of the team, how much of the route on either side a detour may replace.

type _State = tuple[int, Formation]


class Bent(NamedTuple):
    route: list[int]  # Empty if there is no way round some place, close by.
    stuck_at: int | None = None  # The last place that the team could get to.


def with_detours(one: Traveller, route: list[int]) -> Bent:
    if not one.formation:
        return Bent(route)
    states, done, room = [(one.start, one.formation)], 0, _SQUARES_EACH * len(one.team)
    while done < len(route):
        if state := _step(one, states[-1], route[done]):
            states.append(state)
            done += 1
            continue
        kept, done = max(len(states) - room, 1), min(done + room, len(route))
        if not (detour := _detour(one, states[kept - 1], route[done - 1])):
            return Bent([], states[-1][0])
        states[kept:] = detour
    return Bent([place for place, _ in states[1:]])


def _step(one: Traveller, state: _State, there: int) -> _State | None:
    here, formation = state
    stepped = one.is_walk(here, there) and one.step(here, there, formation, one.no_worst)
    return (there, stepped[0]) if stepped else None


def _detour(one: Traveller, start: _State, end: int) -> list[_State]:
    """Over ice that holds. Each formation is tried, since it decides where a load swings."""
    befores, tickets, target = {start: start}, count(), square_of(end)
    edge = [(0.0, next(tickets), 0, start)]
    while edge and len(befores) < _MOST_STATES:
        _, _, steps, state = heappop(edge)
        if state[0] == end:
            way = []
            while state != start:
                way.append(state)
                state = befores[state]
            return way[::-1]
        for heading in HEADINGS:
            after = _step(one, state, state[0] + heading)
            if after and after not in befores and not one.risk_of_stop(*after, one.no_worst):
                befores[after] = state
                heappush(
                    edge, (steps / 2 + dist(square_of(after[0]), target), next(tickets), steps + 1, after)
                )
    return []
