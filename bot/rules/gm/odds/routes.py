"""Which routes to try, so that any party and any distance take about the same work."""

from collections.abc import Callable, Iterable
from functools import partial
from itertools import pairwise
from math import inf

import numpy as np

from bot.rules.gm.odds.detours import with_detours
from bot.rules.gm.odds.far_routes import far_route, leaders_route
from bot.rules.gm.odds.lake_search import lake_route
from bot.rules.gm.odds.search import TRIFLE, Found, near_route, rough_route
from bot.rules.gm.odds.stops import Journey, journey_along
from bot.rules.gm.odds.surveys import HEADINGS, ROW, place_of, square_of
from bot.rules.gm.odds.traveller import Traveller
from bot.rules.model.creature import Pace
from bot.rules.model.grid import line

# Given the effort to spend, and a risk that it need not match.
type Search = Callable[[Traveller, int, float], Found]

# For the whole party, in the time that it takes to search one square by itself.
_EFFORT = {Pace.WALK: 24_000, Pace.CRAWL: 10_000}
_GLANCE_EFFORT = 600
_NEAR_SQUARES = 200
_PROVABLE_SQUARES = 60  # Further than this, a team has too many formations to try them all.
_APART_SQUARES = 500  # If a party has further than this to go, all told, those who are alike share a route.


def best_journeys(party: list[Traveller]) -> list[Journey]:
    """One for each, or none at all."""
    is_apart = sum(one.distance for one in party) <= _APART_SQUARES
    kinds: dict[object, list[Traveller]] = {}
    for one in sorted(party, key=_fitness):
        kinds.setdefault(one if is_apart else one.kind, []).append(one)
    journeys: dict[Traveller, Journey] = {}
    for first, *others in kinds.values():
        effort = _EFFORT.get(first.pace, 0) // len(kinds)
        led = (None if is_apart else _with_no_rolls(first, journeys.values())) or _best_journey(first, effort)
        if not led:
            return []
        journeys[first] = led
        for one in others:
            if not (own := _following_or_own(one, led, effort // len(others))):
                return []
            journeys[one] = own
    return [journeys[one] for one in party]


def _fitness(one: Traveller) -> tuple[float, ...]:
    """The least fit finds the way, since the rest can dash and climb wherever it can."""
    return one.rate, -one.creature.load, one.creature.sheet.climb, -one.distance


def _with_no_rolls(one: Traveller, others: Iterable[Journey]) -> Journey | None:
    """By the route of the last who took the same space, if the ice on it holds."""
    leaders = [other for other in others if other.traveller.ways is one.ways]
    journey = _following(one, leaders[-1]) if leaders else None
    return None if journey is None or any(stop.strains for stop in journey.stops) else journey


def _best_journey(one: Traveller, effort: int) -> Journey | None:
    if one.falls_in_at_goal:
        return None
    straight = _straight(one.start, one.goal)
    if one.pace.is_hurried:
        journey = None if one.creature.prone else journey_along(one, straight)
        return journey and journey._replace(is_best=True)
    if one.is_clear(one.start, straight) and (journey := journey_along(one, straight)) and not journey.risk:
        return journey._replace(is_best=True)
    best: Journey | None = None
    for search in _searches_for(one):
        found = search(one, effort, best.risk if best else inf)
        best = _better(best, journey_along(one, found.route))
        if best and (found.is_proved or best.risk < one.least_risk() + TRIFLE):
            return best._replace(is_best=True)
        if found.is_proved:
            return None
    return _better(best, journey_along(one, straight))


def _searches_for(one: Traveller) -> list[Search]:
    """In the order most likely to end with a proof soon."""
    on_ice: list[Search] = [lake_route] if one.surveys.is_lake and not one.is_roped else []
    if one.distance > _NEAR_SQUARES:
        return [_safe_walk, *on_ice]
    if one.distance <= _PROVABLE_SQUARES:
        first = [*on_ice, rough_route] if one.formation else [_glance, *on_ice]
        return [*first, near_route, _safe_walk]
    if on_ice and not one.may_snag:
        return [lake_route, _safe_walk]
    return [*on_ice, rough_route if one.formation else near_route, _safe_walk]


def _glance(one: Traveller, _effort: int, to_beat: float) -> Found:
    """Most short ways are proved in less time than `lake_route` takes to start."""
    return near_route(one, _GLANCE_EFFORT, to_beat)


def _safe_walk(one: Traveller, _effort: int, _to_beat: float) -> Found:
    return Found(far_route(one), is_proved=False)


def _better(*journeys: Journey | None) -> Journey | None:
    """The least risk, rounded so that equal chances compare equal, and then the fewest rounds."""
    return min(filter(None, journeys), key=lambda it: (round(it.risk, 9), len(it.stops)), default=None)


def _following_or_own(one: Traveller, leader: Journey, effort: int) -> Journey | None:
    """Joining the leader's route, or trailing another way along it, may put it on thinner ice."""
    journey = _following(one, leader)
    if journey and not (one.surveys.is_lake and journey.risk > leader.risk + TRIFLE):
        return journey
    return _better(journey, _best_journey(one, effort))


def _following(one: Traveller, leader: Journey) -> Journey | None:
    return journey_along(one, route_beside(one, leader))


def route_beside(one: Traveller, leader: Journey, *, is_direct: bool = False) -> list[int]:
    """The leader's route, between the squares on it that are nearest to this one's start and goal.

    It joins and leaves that by ice that holds, unless it `is_direct`.
    """
    if one.pace.is_hurried:
        return []
    route = [leader.traveller.start, *leader.route]
    ys, xs = np.divmod(route, ROW)
    joins, leaves = (int(np.hypot(xs - x, ys - y).argmin()) for x, y in map(square_of, (one.start, one.goal)))
    if joins >= leaves:
        return []
    link = _straight if is_direct else partial(_link, one)
    whole = link(one.start, route[joins])
    for here, there in pairwise(route[joins : leaves + 1]):
        # What the leader jumps, another may stride or fly over.
        is_followed = there - here in HEADINGS or there in one.feats(here)
        whole += [there] if is_followed else _straight(here, there)
    whole += link(route[leaves], one.goal)
    return with_detours(one, whole[: whole.index(one.goal) + 1]).route


def _link(one: Traveller, start: int, end: int) -> list[int]:
    straight = _straight(start, end)
    return straight if one.is_clear(start, straight) else leaders_route(one, start, end) or straight


def _straight(start: int, end: int) -> list[int]:
    return list(map(place_of, line(square_of(start), square_of(end))))
