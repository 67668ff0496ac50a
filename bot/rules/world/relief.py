"""Heights on a berg: which steps between neighbouring squares are walked, and which are climbed."""

from enum import IntEnum
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from bot.rules.model.cells import SLOPES, Cell, Cells, Terrain
from bot.rules.model.grid import SQUARE_FEET, Area, Square
from bot.rules.model.sites import Berg, Piece
from bot.rules.world.terrain_map import Chart, on_piece

LOWEST_CLIFF = 10
# A crevasse's feature number says whether it holds a pool, so a crust hides the pool with the rest.
POOLED_FEATURES = range(0x7000_0000, 0x8000_0000)

type OneOrMany = Any  # A number, or an array with one for each square.


class Step(IntEnum):
    WALK = 0
    CLIFF = 1
    WALL = 2  # On a diagonal, a wall that meets the corner blocks the step.
    CREVASSE = 3


class Steps(NamedTuple):
    """One step from each square, all in the same direction."""

    kind: NDArray[np.int8]
    rise: NDArray[np.int32]  # Feet from floor to floor: negative going down.


class Summit(NamedTuple):
    square: Square
    height: int


def classify_step(
    start: OneOrMany, end: OneOrMany, rise: OneOrMany, wall: OneOrMany, steepest: int
) -> OneOrMany:
    """The `Step` from one terrain to another. It takes plain numbers, or arrays of them."""
    cliff, water, crevasse = Terrain.CLIFF.value, Terrain.WATER.value, Terrain.CREVASSE.value
    up = (rise >= LOWEST_CLIFF) & ((end == cliff) | (start == water))
    down = (rise <= -LOWEST_CLIFF) & ((start == cliff) | (end == water))
    is_cliff = up | down | (abs(rise) > steepest)
    is_crevasse = ((start == crevasse) != (end == crevasse)) & (rise != 0)
    # Each kind overrules those before it.
    kind = is_cliff * np.int8(Step.CLIFF)
    kind += (wall > 0) * (Step.WALL.value - kind)
    return kind + is_crevasse * (Step.CREVASSE.value - kind)


def find_steps(around: Cells, east: int, south: int, steepest: int) -> Steps:
    """The steps from the squares of an area. `around` holds the area and a border of one square."""
    rows, columns = around.shape

    def beside(field: NDArray[Any], x: int, y: int) -> NDArray[Any]:
        return field[1 + y : rows - 1 + y, 1 + x : columns - 1 + x]

    walls = [beside(around["wall_east"], min(east, 0), y) for y in {0, south} if east]
    walls += [beside(around["wall_south"], x, min(south, 0)) for x in {0, east} if south]
    floor, terrain = find_floors(around), around["terrain"].copy()
    rise = beside(floor, east, south) - beside(floor, 0, 0)
    start, end = beside(terrain, 0, 0), beside(terrain, east, south)
    return Steps(classify_step(start, end, rise, np.max(walls, axis=0), steepest), rise)


def find_floors(cells: Cells) -> NDArray[np.int32]:
    """The height at which a creature stands or floats: in a crevasse, that of the bottom."""
    depth = cells["drop"] * (cells["terrain"] == Terrain.CREVASSE.value)
    floors: NDArray[np.int32] = np.maximum(cells["elevation"].astype(np.int32) - depth, 0)
    return floors


def has_pool(cell: Cell) -> bool:
    """Whether this is a crevasse with a pool at its bottom."""
    return cell.terrain == Terrain.CREVASSE and cell.feature in POOLED_FEATURES and cell.drop < cell.elevation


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
