"""What the terrain means to each kind of creature, worked out as a search gets there and shared by a party.

A place is a square as one number, so that a step is an addition.
"""

from collections.abc import Callable
from functools import cache, partial
from typing import Any

import numpy as np

from bot.rules.book import thin_ice
from bot.rules.model.cells import by_field
from bot.rules.model.creature import Creature
from bot.rules.model.grid import Area, Square
from bot.rules.model.sites import Lake
from bot.rules.model.sizes import Size
from bot.rules.model.terrain import HAS_FOOTING, Terrain
from bot.rules.movement.step_costs import Mover
from bot.rules.movement.step_grids import STEPS, Grid, StepMap, cells_for_spaces, greatest, tile_of
from bot.rules.world import footing
from bot.rules.world.terrain_map import Ground
from bot.rules.world.visibility import Sight

ROW = 1 << 14  # Wider than any map.
HEADINGS = [dy * ROW + dx for dx, dy in STEPS]
FALLS_IN = -1  # In place of sizes over: open water, or a hidden crevasse.
_MOST_BLOCKS_HELD = 8


def place_of(square: Square) -> int:
    return square.y * ROW + square.x


def square_of(place: int) -> Square:
    return Square(place % ROW, place // ROW)


class ByPlace(dict[int, Any]):
    """A value for each place. `over` gives a whole tile's, with rows and columns as its last two axes."""

    def __init__(self, bounds: Area, survey: Callable[[Area], Grid]) -> None:
        self._bounds, self.over = bounds, cache(survey)

    def __missing__(self, place: int) -> Any:
        y, x = divmod(place, ROW)
        tile = tile_of(x, y, self._bounds)
        self[place] = value = self.over(tile)[..., y - tile.top, x - tile.left].tolist()
        return value


class Surveys:
    """Steps are judged on the terrain that the players know, as in play, and the ice on the truth."""

    def __init__(self, truth: Sight) -> None:
        assert isinstance(truth.chart, Ground)
        self.truth, self.known = truth, Sight(truth.encounter, truth.chart.known)
        self.is_lake = isinstance(truth.encounter.site, Lake)
        self._ground, self._blocks_shed = truth.chart, 0
        self._steps: dict[object, tuple[StepMap, ByPlace]] = {}
        self._overs = cache(lambda *kind: ByPlace(truth.chart.bounds, partial(_sizes_over, truth, *kind)))

    def shed_terrain(self) -> None:
        """A chart keeps all that it reads, and miles of that would fill the memory."""
        blocks = sum(len(steps.blocks) for steps, _ in self._steps.values())
        if blocks > self._blocks_shed + _MOST_BLOCKS_HELD:
            self._ground.refresh()
            self._blocks_shed = blocks

    def steps(self, mover: Mover, goal: Square) -> tuple[StepMap, ByPlace]:
        """For one that is afoot. The second gives the ways from one place, by direction."""
        end = mover.footprint(goal)
        kind = mover.footwork._replace(size=_girth(mover.creature.size)), end.wet, end.in_crevasse
        if kind not in self._steps:
            steps = StepMap(mover, goal)
            self._steps[kind] = steps, ByPlace(mover.chart.bounds, lambda tile: steps.over(tile).ways)
        return self._steps[kind]

    def overs(self, one: Creature, *, prone: bool) -> ByPlace:
        """By how many sizes it is too big for the ice at each place."""
        load = (
            footing.load_of(self.truth.encounter, one, prone=prone) if footing.has_weight(one) else Size.FINE
        )
        return self._overs(_girth(one.size), load, one.sinks, one.aloft)


def _girth(size: Size) -> Size:
    """Small and Medium take the same space, and fit the same holes."""
    return Size.MEDIUM if size is Size.SMALL else size


def _sizes_over(truth: Sight, size: Size, load: Size, sinks: bool, aloft: bool, area: Area) -> Grid:
    """For a space with its corner on each square of the area."""
    cells = cells_for_spaces(truth.chart, area, size.span)
    anywhere = partial(greatest, rows=size.span, columns=size.span)
    cell = by_field(cells, terrain=np.intp)
    is_wet = ~anywhere(footing.is_open(cell, size) == 0)
    is_trap = anywhere(cells["crust"] > 0) & ~anywhere(HAS_FOOTING[cell.terrain])
    overs: Grid | np.int8 = np.int8(0)
    if np.any(cell.terrain == Terrain.ICE):
        overs = anywhere(_overs_by_row(load)[footing.table_rows(cells), np.minimum(cells["fragile"], 1)])
    return np.where((is_wet & sinks) | (is_trap & (not aloft)), np.int8(FALLS_IN), overs)


@cache
def _overs_by_row(load: Size) -> Grid:
    """When sound and when fragile. The first row is for no ice."""
    rows = [
        [thin_ice.sizes_over(load, row, prone=False, fragile=fragile) for fragile in (False, True)]
        for row in thin_ice.TABLE
    ]
    return np.array([[0, 0], *rows], np.int8)
