"""What is under a creature: ground, ice, water or a crevasse."""

from collections.abc import Callable, Iterable
from functools import lru_cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

from bot.rules.book import thin_ice
from bot.rules.model.cells import Cell, Cells
from bot.rules.model.creature import Creature
from bot.rules.model.encounter import Encounter
from bot.rules.model.grid import Square
from bot.rules.model.sheet import Trait
from bot.rules.model.sizes import Size
from bot.rules.model.terrain import HAS_FOOTING, IS_SWIMMABLE, Terrain
from bot.rules.world.teams import bearer_of, carried_by
from bot.rules.world.terrain_map import Chart
from bot.rules.world.visibility import Sight


def cells_under(chart: Chart, creature: Creature, at: Square | None = None) -> list[Cell]:
    return chart.under(at or creature.at, creature.size.span)


def is_flooded(cell: Cell) -> Any:
    """Like `is_open` and `floor_of`, it also takes a cell of arrays, and answers for every square."""
    return (cell.terrain == Terrain.CREVASSE) & (cell.drop >= cell.elevation)


def is_open(cell: Cell, size: Size) -> Any:
    return (cell.terrain == Terrain.WATER) | (cell.pinhole >= size) | is_flooded(cell)


def floor_of(cell: Cell) -> Any:
    """The height of the ground or the water. In a crevasse, that is its bottom."""
    above_sea = cell.elevation - cell.drop * (cell.terrain == Terrain.CREVASSE)
    return above_sea * (above_sea > 0)


def floor_under(chart: Chart, creature: Creature, at: Square | None = None) -> int:
    return int(max(map(floor_of, cells_under(chart, creature, at))))


def footholds(sight: Sight, rider: Creature) -> list[Square]:
    """Where in its mount's space it could stand. A big mount's corner may overhang a hole or a drop."""
    chart, mount = sight.chart, bearer_of(sight.encounter, rider)
    lowest = floor_under(chart, mount) - sight.encounter.site.steepest_step

    def is_firm(at: Square) -> bool:
        return (
            mount.space.covers(rider.space_at(at))
            and floor_under(chart, rider, at) >= lowest
            and not is_open_water(cells_under(chart, rider, at), rider.size)
        )

    return [*filter(is_firm, mount.space.squares() if mount.is_afoot else ())] or [rider.at]


def is_open_water(cells: list[Cell], size: Size) -> bool:
    """Nothing is left to stand on, and nothing is overhead."""
    return all(is_open(cell, size) for cell in cells)


def is_swimmable(cells: list[Cell]) -> bool:
    return all(IS_SWIMMABLE[cell.terrain] or is_flooded(cell) for cell in cells)


def crevasse_under(cells: list[Cell]) -> Cell | None:
    """A creature that spans a crevasse is not in it. Of two, the hidden one matters."""
    if any(HAS_FOOTING[cell.terrain] for cell in cells):
        return None
    crevasses = [cell for cell in cells if cell.terrain == Terrain.CREVASSE]
    return max(crevasses, key=lambda cell: cell.crust, default=None)


def has_ice(cells: list[Cell]) -> bool:
    return any(cell.terrain == Terrain.ICE for cell in cells)


def depth_of(crevasse: Cell) -> int:
    """From the lip to the ice or the water at the bottom."""
    return min(crevasse.drop, crevasse.elevation)


def has_weight(creature: Creature) -> bool:
    return creature.sinks and not creature.has(Trait.ICE_WALKING)


def loads_ice(creature: Creature) -> bool:
    return creature.is_afoot and has_weight(creature)


def load_of(encounter: Encounter, creature: Creature, *, prone: bool | None = None) -> Size:
    """The size that the ice must support: the largest of the creature and whoever it carries."""
    lying = creature.prone if prone is None else prone
    own = thin_ice.effective_size(creature.load, prone=lying)
    riders = [rider for rider in carried_by(encounter, creature) if not rider.has(Trait.INCORPOREAL)]
    return max([own, *(rider.load for rider in riders)])


def sizes_over(cells: list[Cell], load: Size) -> int:
    """Against the weakest square. In the players' view, only gauged ice counts."""
    return max([_sizes_over(cell, load) for cell in cells])


def overload(sight: Sight, creature: Creature, at: Square | None = None) -> int:
    """By how many sizes the creature is too big for the ice under it."""
    cells = cells_under(sight.chart, creature, at)
    if not (has_ice(cells) and loads_ice(creature)):
        return 0
    return sizes_over(cells, load_of(sight.encounter, creature))


def break_chance(sight: Sight, over: int) -> float:
    return thin_ice.break_chance(over, first_size_counts=sight.encounter.rulings.first_size_penalty)


def row_of(cell: Cell) -> thin_ice.Row | None:
    """In the players' view, a square's row is known only once it is gauged."""
    if cell.thickness:
        return thin_ice.row_for(cell.thickness)
    return thin_ice.row_holding(cell.gauged) if cell.gauged else None


def table_rows(cells: Cells) -> NDArray[np.intp]:
    """Each square's row of the thickness table, counted from 1; 0 where there is no known ice."""
    rows = np.searchsorted([row.thinnest for row in thin_ice.TABLE], cells["thickness"], side="right")
    rows = np.where(cells["thickness"] > 0, rows, np.maximum(cells["gauged"], Size.FINE) - Size.FINE)
    return np.where(cells["terrain"] == Terrain.ICE, rows, 0)


@lru_cache(maxsize=4_096)
def _sizes_over(cell: Cell, load: Size) -> int:
    row = row_of(cell)
    if cell.terrain != Terrain.ICE or row is None:
        return 0
    return thin_ice.sizes_over(load, row, prone=False, fragile=bool(cell.fragile))


def heard_creaking(chart: Chart, creature: Creature, at: Square | None = None) -> bool:
    """Whether the ice that it is on is known to creak under a load like its own."""
    ice = [cell for cell in cells_under(chart, creature, at) if cell.terrain == Terrain.ICE]
    return bool(ice) and all(0 < cell.creaked <= (creature.load) for cell in ice)


def nearest(
    chart: Chart, creature: Creature, among: Iterable[Square], suits: Callable[[list[Cell]], bool]
) -> Square | None:
    """The first place on the map where the creature's space suits."""
    on_map = (at for at in among if chart.bounds.covers(creature.space_at(at)))
    return next((at for at in on_map if suits(cells_under(chart, creature, at))), None)


def nearest_opening(chart: Chart, creature: Creature) -> Square | None:
    def may_be_open(cells: Cells) -> NDArray[np.bool_]:
        terrain = cells["terrain"]
        return np.asarray((terrain == Terrain.WATER) | (terrain == Terrain.CREVASSE) | (cells["pinhole"] > 0))

    among = chart.search(creature.at, may_be_open)
    return nearest(chart, creature, among, lambda cells: is_open_water(cells, creature.size))
