"""A route too long to search square by square: a walk on ice that holds, with climbs only if it must.

It knows nothing of where rounds end, so it never dashes over thin ice. Its chance is worked out afterwards.
"""

from collections.abc import Sequence
from functools import partial
from heapq import heappop, heappush
from itertools import count
from math import dist, inf

import numpy as np

from bot.rules.gm.odds.detours import with_detours
from bot.rules.gm.odds.surveys import place_of, square_of
from bot.rules.gm.odds.traveller import Traveller
from bot.rules.model.cells import mask_of
from bot.rules.model.grid import Area, Square
from bot.rules.movement.long_walks import MOST_BLOCKS, Flood, Limits, Patch
from bot.rules.movement.step_costs import Way
from bot.rules.movement.step_grids import BLOCK_SIDE, STEPS, Grid, greatest

# Making terrain takes most of the time, so the work is counted in its blocks.
_USUAL_BLOCKS = 105  # Once the rest of the way needs all that is left of these, it hurries.
_BLOCKS_A_SQUARE = 1.6 / BLOCK_SIDE
_QUICK_BLOCKS = 45  # It does not give up before it has made these.
_BLOCKS_ROUND_THE_GOAL = 5
_LAST_TRIES = 400  # Spreads over the terrain that it has, once it may make no more.
# In squares of detour: what any climb is worth, and what a sure fall adds.
_CLIMB_TOLL, _FALL_TOLL, _HURRIED_FALL_TOLL = 10, 300, 80
_ELBOW_SQUARES = 4
_TIGHT_PLACES = 4  # That a load cannot get through, before a team gives up.
_ISLAND_TILES = 6  # A goal on an island this small is found out before all the lake is flooded for it.


def far_route(one: Traveller) -> list[int]:
    """From its start to its goal, for all that it tows. Empty if none was found."""
    too_tight: list[Square] = []
    for _ in range(_TIGHT_PLACES):
        route, stuck_at = with_detours(one, leaders_route(one, one.start, one.goal, too_tight))
        if stuck_at is None:
            return route
        too_tight.append(square_of(stuck_at))
    return []


def leaders_route(one: Traveller, start: int, goal: int, too_tight: Sequence[Square] = ()) -> list[int]:
    """Between any two places. A load may not be able to follow it. Empty if none was found."""
    ends = square_of(start), square_of(goal)
    flood = Flood(one.steps, *ends, partial(_limits, one, ends, too_tight))
    if one.surveys.is_lake and any(flood.is_goal_cut_off() for _ in range(_ISLAND_TILES)):
        return []
    climbs, blocks, had = _Climbs(one, flood), one.steps.blocks, len(one.steps.blocks)
    most = max(MOST_BLOCKS, 2 * _BLOCKS_A_SQUARE * dist(*ends))
    must_climb, is_late, last_tries = False, False, _LAST_TRIES
    while flood.to_go and last_tries:
        if must_climb and climbs.next_rank < flood.next_rank:
            climbs.try_next(_HURRIED_FALL_TOLL if is_late else _FALL_TOLL)
        elif flood.next_rank == inf:
            break
        elif patch := flood.spread(most):
            last_tries -= len(blocks) >= most
            climbs.note(patch)
            one.surveys.shed_terrain()
        is_late |= len(blocks) - had + _BLOCKS_A_SQUARE * flood.to_go > _USUAL_BLOCKS
        is_stuck = not must_climb and flood.is_hopeless()
        if is_stuck and not one.may_climb:
            break
        if is_stuck:  # The climb that it needs is most likely near by.
            enough = len(blocks) + _BLOCKS_ROUND_THE_GOAL + 2 * _BLOCKS_A_SQUARE * flood.to_go
            most = min(most, max(enough, had + _QUICK_BLOCKS))
        must_climb |= one.may_climb and (is_stuck or is_late)
    return [] if flood.to_go else list(map(place_of, flood.route()))


def _limits(one: Traveller, ends: tuple[Square, Square], too_tight: Sequence[Square], tile: Area) -> Limits:
    """Nobody steps where it is at risk. Between its ends, a team takes only the steps that its loads can."""
    if not one.formation:
        return Limits(one.risky_in(tile))
    at_ends = np.any([mask_of(Area.at(end).grown(_ELBOW_SQUARES), tile) for end in ends], axis=0)
    if one.surveys.is_lake:  # Loads cut corners, and thin ice is too common to bend the route at each.
        around = one.risky_in(tile.grown(1))
        is_shut = np.where(at_ends, around[1:-1, 1:-1], greatest(around, 3, 3))
    else:
        is_shut = one.risky_in(tile)
    for square in too_tight:
        is_shut |= mask_of(Area.at(square).grown(1), tile)
    walks = [steps.over(tile).is_walk for steps in one.steps_of_loads]
    return Limits(is_shut, np.all(walks, axis=0) | at_ends if walks else None)


class _Climbs:
    """The faces round the edge of a flood, which it crosses for a toll."""

    def __init__(self, one: Traveller, flood: Flood) -> None:
        self._one, self._flood, self._tickets = one, flood, count()
        self._untried: list[tuple[float, int, Patch]] = []
        self._chances: dict[tuple[int, int], float] = {}  # By the kind of face, and its rise.

    @property
    def next_rank(self) -> float:
        return self._untried[0][0] if self._untried else inf

    def note(self, patch: Patch) -> None:
        heappush(self._untried, (patch.to_go + patch.toll + _CLIMB_TOLL, next(self._tickets), patch))

    def try_next(self, fall_toll: float) -> None:
        """Let the flood up and down every face of the most promising patch, straight on."""
        tile, squares, _, toll = heappop(self._untried)[-1]
        steps = self._one.steps.over(tile)
        for step, ways, rises in zip(STEPS[:4], steps.ways, steps.rises, strict=False):
            lips, chances = squares & (ways >= Way.CLIFF.value), np.zeros(squares.shape)
            chances[lips] = found = self._chances_of(tile, lips, step, ways[lips], rises[lips])
            for chance in sorted(set(found) - {0}):
                climbed = toll + _CLIMB_TOLL + fall_toll * (1 - chance)
                self._flood.let_climb(tile, chances == chance, step, climbed)

    def _chances_of(
        self, tile: Area, lips: Grid, step: tuple[int, int], ways: Grid, rises: Grid
    ) -> list[float]:
        kinds = list(zip(ways.tolist(), rises.tolist(), strict=True))
        for (way, rise), lip in dict(zip(kinds, np.flatnonzero(lips).tolist(), strict=True)).items():
            if (way, rise) not in self._chances:
                here = Square(tile.left + lip % tile.columns, tile.top + lip // tile.columns)
                there = Square(here.x + step[0], here.y + step[1])
                self._chances[way, rise] = self._one.chance_to_climb(here, there, way)
        return [self._chances[kind] for kind in kinds]
