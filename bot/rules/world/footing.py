"""What is under a creature: ground, ice, water or a crevasse."""

from collections.abc import Callable, Iterable

import numpy as np
from numpy.typing import NDArray

from bot.rules.book import thin_ice
from bot.rules.model.cells import Cell, Cells, Terrain
from bot.rules.model.creature import Creature
from bot.rules.model.encounter import Encounter
from bot.rules.model.grid import SQUARE_FEET, Area, Square, line
from bot.rules.model.sheet import Trait
from bot.rules.model.sizes import Size
from bot.rules.world.terrain_map import Chart


def cells_under(chart: Chart, creature: Creature, at: Square | None = None) -> list[Cell]:
    return chart.under(at or creature.at, creature.size.span)


def is_flooded(cell: Cell) -> bool:
    return cell.terrain == Terrain.CREVASSE and cell.drop >= cell.elevation


def is_open_water(cells: list[Cell], size: Size) -> bool:
    """Nothing is left to stand on, and nothing is overhead."""
    return all(cell.terrain == Terrain.WATER or cell.pinhole >= size or is_flooded(cell) for cell in cells)


def is_swimmable(cells: list[Cell]) -> bool:
    return all(cell.terrain in (Terrain.WATER, Terrain.ICE) or is_flooded(cell) for cell in cells)


def crevasse_under(cells: list[Cell]) -> Cell | None:
    """A creature that spans a crevasse is not in it. Of two, the hidden one matters."""
    if any(cell.terrain not in (Terrain.CREVASSE, Terrain.WATER) for cell in cells):
        return None
    crevasses = [cell for cell in cells if cell.terrain == Terrain.CREVASSE]
    return max(crevasses, key=lambda cell: cell.crust, default=None)


def has_ice(cells: list[Cell]) -> bool:
    return any(cell.terrain == Terrain.ICE for cell in cells)


def depth_of(crevasse: Cell) -> int:
    """From the lip to the ice or the water at the bottom."""
    return min(crevasse.drop, crevasse.elevation)


def floor_of(cells: list[Cell]) -> int:
    if crevasse := crevasse_under(cells):
        return crevasse.elevation - depth_of(crevasse)
    return max(cell.elevation for cell in cells)


def carried_by(encounter: Encounter, creature: Creature) -> list[Creature]:
    """Everyone that it carries, and everyone that they carry."""
    riders = [other for other in encounter.creatures if other.carrier == creature.id]
    return riders + [further for rider in riders for further in carried_by(encounter, rider)]


def towed_to(chart: Chart, load: Area, puller: Area, puller_was_at: Square) -> Square:
    """A load follows a square at a time, once its puller is no longer beside it."""
    if load.feet_to(puller) <= SQUARE_FEET:
        return load.corner
    return chart.bounds.fit(line(load.corner, puller_was_at)[0], load.columns)


def towed_by(encounter: Encounter, creature: Creature) -> list[Creature]:
    return [other for other in encounter.creatures if other.puller == creature.id]


def is_anchored(puller: Creature, loads: list[Creature]) -> bool:
    """In the water in harness, or hitched to something that is."""
    return any(puller.in_water or load.in_water or load.climb for load in loads)


def has_weight(creature: Creature) -> bool:
    return creature.sinks and not creature.has(Trait.ICE_WALKING)


def loads_ice(creature: Creature) -> bool:
    return has_weight(creature) and not (creature.in_water or creature.carrier or creature.climb)


def load_of(encounter: Encounter, creature: Creature, *, prone: bool | None = None) -> Size:
    """The size that the ice must support: the largest of the creature and whoever it carries."""
    lying = creature.prone if prone is None else prone
    own = thin_ice.effective_size(creature.load_size or creature.size, prone=lying)
    riders = [rider for rider in carried_by(encounter, creature) if not rider.has(Trait.INCORPOREAL)]
    return max([own, *(rider.load_size or rider.size for rider in riders)])


def sizes_over(cells: list[Cell], load: Size) -> int:
    """Against the weakest square. In the players' view, only gauged ice counts."""
    return max(_sizes_over(cell, load) for cell in cells)


def row_of(cell: Cell) -> thin_ice.Row | None:
    """In the players' view, a square's row is known only once it is gauged."""
    if cell.thickness:
        return thin_ice.row_for(cell.thickness)
    return thin_ice.row_holding(cell.gauged) if cell.gauged else None


def table_rows(cells: Cells) -> NDArray[np.intp]:
    """Each square's row of the thickness table, counted from 1; 0 where there is no thin ice."""
    rows = np.searchsorted([row.thinnest for row in thin_ice.TABLE], cells["thickness"], side="right")
    return np.where(cells["terrain"] == Terrain.ICE, rows, 0)


def _sizes_over(cell: Cell, load: Size) -> int:
    row = row_of(cell)
    if cell.terrain != Terrain.ICE or row is None:
        return 0
    return thin_ice.sizes_over(load, row, prone=False, fragile=bool(cell.fragile))


def heard_creaking(chart: Chart, creature: Creature, at: Square | None = None) -> bool:
    """Whether the ice that it is on is known to creak under a load like its own."""
    ice = [cell for cell in cells_under(chart, creature, at) if cell.terrain == Terrain.ICE]
    return bool(ice) and all(0 < cell.creaked <= (creature.load_size or creature.size) for cell in ice)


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
