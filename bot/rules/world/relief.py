"""Heights on a berg: which steps between neighbouring squares are walked, and which are climbed."""

from enum import IntEnum
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from bot.rules.model.cells import Cell, Cells
from bot.rules.model.grid import SQUARE_FEET, Area, Square
from bot.rules.model.sites import Berg, Piece
from bot.rules.model.terrain import SLOPES, Terrain
from bot.rules.world.footing import floor_of
from bot.rules.world.terrain_map import Chart, on_piece

LOWEST_CLIFF = 10
# A crevasse's feature number says whether it holds a pool, so a crust hides the pool with the rest.
POOLED_FEATURES = range(0x7000_0000, 0x8000_0000)

type OneOrMany = Any  # A number, or an array with one for each square.


class Step(IntEnum):
    WALK = 0
    CLIFF = 1
    WALL = 2
    CREVASSE = 3


class Steps(NamedTuple):
    """One step from each square, all in the same direction."""

    kind: NDArray[np.int8]
    rise: NDArray[np.int32]  # Feet from floor to floor: negative going down.


class Summit(NamedTuple):
    square: Square
    height: int


class Level(NamedTuple):
    """What one end of a step stands on."""

    floor: OneOrMany
    in_crevasse: OneOrMany
    cliff_top: OneOrMany  # The elevation of a cliff's top, and 0 for any other terrain.


def faces_between(start: Level, end: Level, wall: OneOrMany, steepest: int) -> list[OneOrMany]:
    """Whether a step is up or down a crevasse's side, a wall, or a cliff. The first that holds is the one."""
    rise = end.floor - start.floor
    drop, top = abs(rise), start.floor + rise * (rise > 0)
    is_from_sea = drop == top
    is_sheer = (start.cliff_top == top) | (end.cliff_top == top) | is_from_sea
    return [
        (start.in_crevasse != end.in_crevasse) & (drop > 0),
        (wall > 0) & ((drop >= wall) | (drop >= LOWEST_CLIFF)),
        (is_sheer & (drop >= LOWEST_CLIFF)) | (drop > steepest),
    ]


def find_steps(around: Cells, east: int, south: int, steepest: int) -> Steps:
    """The steps from the squares of an area. `around` holds the area and a border of one square."""
    rows, columns = around.shape

    def beside(field: NDArray[Any], x: int, y: int) -> NDArray[Any]:
        return field[1 + y : rows - 1 + y, 1 + x : columns - 1 + x]

    walls = [beside(around["wall_east"], min(east, 0), y) for y in {0, south} if east]
    walls += [beside(around["wall_south"], x, min(south, 0)) for x in {0, east} if south]
    floor, terrain = find_floors(around), around["terrain"]
    level = Level(floor, terrain == Terrain.CREVASSE.value, floor * (terrain == Terrain.CLIFF.value))
    start, end = (Level._make(beside(field, x, y) for field in level) for x, y in ((0, 0), (east, south)))
    crevasse, wall, cliff = faces_between(start, end, np.max(walls, axis=0), steepest)
    # Each kind overrules those with lower numbers.
    kind = np.maximum(
        np.maximum(cliff * np.int8(Step.CLIFF), wall * np.int8(Step.WALL)), crevasse * np.int8(Step.CREVASSE)
    )
    return Steps(kind, end.floor - start.floor)


def find_floors(cells: Cells) -> NDArray[np.int32]:
    """The height at which a creature stands or floats: in a crevasse, that of the bottom."""
    elevation, drop = (cells[field].astype(np.int32) for field in ("elevation", "drop"))
    floors: NDArray[np.int32] = floor_of(Cell(cells["terrain"], elevation=elevation, drop=drop))  # type: ignore[arg-type]
    return floors


def has_pool(cell: Cell) -> OneOrMany:
    """Whether this is a crevasse with a pool at its bottom."""
    is_pooled = (cell.feature >= POOLED_FEATURES.start) & (cell.feature < POOLED_FEATURES.stop)
    return (cell.terrain == Terrain.CREVASSE) & is_pooled & (cell.drop < cell.elevation)


def find_summit(berg: Berg, piece: Piece | None, chart: Chart) -> Summit:
    """The berg's summit. If a break-up left that behind, the highest slope of the piece."""
    if piece is None or on_piece(piece, Area.at(berg.summit)).all():
        return Summit(berg.summit, berg.height)
    area = piece_area(piece).clipped(chart.bounds)
    cells = chart.window(area)
    # A crust counts as the slope that it seems, so the GM and the players are told the same.
    heights = cells["elevation"] * (np.isin(cells["terrain"], SLOPES) | (cells["crust"] > 0))
    row, column = divmod(int(heights.argmax()), area.columns)
    return Summit(Square(area.left + column, area.top + row), int(heights.max()))


def piece_area(piece: Piece) -> Area:
    """A box round a broken-off piece, with a little sea."""
    return Area.at(piece.centre).grown(piece.across // SQUARE_FEET * 6 // 10 + 1)
