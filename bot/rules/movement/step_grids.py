"""The rules of one step, asked about every square of an area at once."""

from functools import cache, lru_cache, reduce
from itertools import product
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from bot.rules.model.cells import CHUNK_SIDE, Cells, by_field, mask_of
from bot.rules.model.grid import OFFSETS, Area, Square
from bot.rules.model.sizes import Size
from bot.rules.movement.step_costs import WALKS, Footprint, Mover, is_unasked
from bot.rules.world.terrain_map import Chart

STEPS = list(OFFSETS.values())
IS_DIAGONAL = np.array([bool(dx and dy) for dx, dy in STEPS]).reshape(-1, 1, 1)
# Among the three by three squares round a step's start.
_EASTS, _SOUTHS = np.array(STEPS).T + 1
_IS_CORNER = np.outer([True, False, True], [True, False, True])[..., None]

BLOCK_SIDE = 3 * CHUNK_SIDE  # A large map's terrain is made in blocks of this side, which is slow.
# Squares before and after a block's border from which a step may touch both sides. A space lies to the
# south-east of its corner, and the widest is Colossal.
_SEAM_BEFORE, _SEAM_AFTER = Size.COLOSSAL.span + 1, 1

type Grid = NDArray[Any]


class Steps(NamedTuple):
    ways: Grid  # By direction, row and column.
    floors: Grid  # By row and column, with a rim.

    @property
    def is_walk(self) -> Grid:
        return (self.ways >= min(WALKS).value) & (self.ways <= max(WALKS).value)

    @property
    def rises(self) -> Grid:
        rises: Grid = neighbours(self.floors) - self.floors[1:-1, 1:-1]
        return rises


class StepMap:
    """One mover's steps, worked out a tile at a time as a search gets there."""

    def __init__(self, mover: Mover, goal: Square) -> None:
        self.mover, self._goal, self._tiles = mover, goal, dict[Area, Steps]()
        self.blocks: set[tuple[int, int]] = set()  # Of terrain, that it has read.

    def over(self, tile: Area) -> Steps:
        if tile not in self._tiles:
            self.blocks |= blocks_under(tile)
            self._tiles[tile] = steps_from(self.mover, tile, self._goal)
        return self._tiles[tile]


def steps_from(mover: Mover, area: Area, goal: Square) -> Steps:
    """How each step from each square is taken. Plunges that the goal does not call for are barred."""
    span, bounds, rimmed = mover.span, mover.chart.bounds, area.grown(1)
    cells = cells_for_spaces(mover.chart, rimmed, span)
    # Heights are subtracted, and the terrain is an index.
    cell = by_field(cells, elevation=np.int16, drop=np.int16, terrain=np.intp)
    footprints = Footprint._make(greatest(field, span, span) for field in mover.footwork.survey(cell))
    start, end = map(Footprint._make, zip(*map(_ends_of_steps, footprints), strict=True))
    rows = np.zeros((3, 3, area.rows, rimmed.columns), np.uint8)
    ways = rows.reshape(3, 3, -1)[..., :-2]  # Laid out as `_around` does.
    for holds, way in reversed(mover.footwork.ways(start, end, _walls(cells, rimmed, span), _IS_CORNER)):
        if (where := np.asarray(holds)).any():
            ways += (np.uint8(way) - ways) * where.view(np.uint8)  # Several times quicker than `np.select`.
    ways *= ~is_unasked(ways, start, end, mover.footprint(goal))
    ways = rows[_SOUTHS, _EASTS, :, :-2]
    corners = bounds._replace(right=bounds.right - span + 1, bottom=bounds.bottom - span + 1)
    if not corners.covers(rimmed):
        ways *= neighbours(mask_of(corners, rimmed))
    return Steps(ways, footprints.floor)


def _ends_of_steps(field: Grid) -> tuple[Any, Any]:
    """Where each step starts and ends. What is the same everywhere, as most is on a lake, is one number."""
    if (field == (first := field.flat[0])).all():
        return first, first
    around = _around(field)
    return around[1, 1], around


def _around(field: Grid) -> Grid:
    """The three by three squares round each one inside the rim, with no copying.

    The last axis runs through all the rows, which NumPy is quickest with. So two spare values follow each.
    """
    (rows, columns), size = field.shape, field.itemsize
    shape, strides = (3, 3, (rows - 2) * columns - 2), (columns * size, size, size)
    return np.ndarray(shape, field.dtype, field.ravel(), strides=strides)


def cells_for_spaces(chart: Chart, area: Area, span: int) -> Cells:
    """All that is under a space with its corner anywhere in the area."""
    return chart.window(area._replace(right=area.right + span - 1, bottom=area.bottom + span - 1))


def tile_of(x: int, y: int, bounds: Area) -> Area:
    """Long searches take the map a tile at a time: the inside of a block, or a seam between blocks.

    So no block has to be made unless the search comes right up to it.
    """
    return _tile(_band(x), _band(y), bounds)


def blocks_under(tile: Area) -> set[tuple[int, int]]:
    corners = product((tile.left, tile.right - 1), (tile.top, tile.bottom - 1))
    return {(x // BLOCK_SIDE, y // BLOCK_SIDE) for x, y in corners}


def greatest(values: Grid, rows: int, columns: int) -> Grid:
    """The greatest value in each rectangle of that size, by its north-west corner."""
    if rows == columns == 1:
        return values
    across = reduce(np.maximum, (values[:, x : values.shape[1] - columns + 1 + x] for x in range(columns)))
    most: Grid = reduce(np.maximum, (across[y : len(across) - rows + 1 + y] for y in range(rows)))
    return most


def neighbours(values: Grid) -> Grid:
    """For each direction, the value one step that way from every square inside the rim."""
    rows, columns = values.shape
    return np.stack([values[1 + dy : rows - 1 + dy, 1 + dx : columns - 1 + dx] for dx, dy in STEPS])


def _walls(cells: Cells, rimmed: Area, span: int) -> Grid | int:
    """For each step, the tallest wall inside the box round both spaces."""
    east, south = cells["wall_east"].copy(), cells["wall_south"].copy()
    if not (east.any() or south.any()):
        return 0
    walls = np.zeros_like(_around(east[: rimmed.rows, : rimmed.columns]))
    for down, across in (0, 1), (1, 0), (1, 1):
        tall, wide, boxes = span + down, span + across, np.zeros((rimmed.rows, rimmed.columns), np.uint8)
        inside = boxes[: rimmed.rows - down, : rimmed.columns - across]
        for side in (east[:, :-1], tall, wide - 1), (south[:-1], tall - 1, wide):
            if all(side[1:]):
                np.maximum(inside, greatest(*side), out=inside)
        # Steps both ways have boxes of this shape. To the north or west, one starts where its step ends.
        steps = slice(1 - down, 2 + down, 2), slice(1 - across, 2 + across, 2)
        walls[steps] = _around(boxes)[1 - down : 2, 1 - across : 2]
    return walls


@lru_cache(maxsize=1_024)
def _tile(across: tuple[int, int], down: tuple[int, int], bounds: Area) -> Area:
    return Area(across[0], down[0], across[1], down[1]).clipped(bounds)


@cache
def _band(at: int) -> tuple[int, int]:
    """Where a tile's rows or columns start and stop. There is no seam at the edge of the map."""
    border = (at + _SEAM_BEFORE) // BLOCK_SIDE * BLOCK_SIDE
    if border and at < border + _SEAM_AFTER:
        return border - _SEAM_BEFORE, border + _SEAM_AFTER
    return border and border + _SEAM_AFTER, border + BLOCK_SIDE - _SEAM_BEFORE
