"""What a square holds, singly (`Cell`) and in arrays indexed [row, column] (`Cells`)."""

import zlib
from functools import lru_cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from bot.rules.model.grid import Area
from bot.rules.model.terrain import Terrain

INCH = 100  # Thickness is kept in hundredths of an inch.
CHUNK_SIDE = 32


class Cell(NamedTuple):
    terrain: int = Terrain.WATER
    thickness: int = 0  # Of thin ice. A secret: 0 in the players' view.
    elevation: int = 0  # Feet above the water. For a crevasse, of its lip.
    drop: int = 0  # Feet: a cliff's height, a crevasse's or a pool's depth.
    width: int = 0  # Feet: a crevasse's true width.
    feature: int = 0  # Shared by the squares of one cliff, crevasse or pool.
    crust: int = 0  # For a hidden crevasse, the slope that players see instead.
    wall_east: int = 0  # Feet of ice wall on the east border.
    wall_south: int = 0
    fragile: int = 0  # The round in which the ice beside it broke.
    gauged: int = 0  # The Size that the players know it holds when not fragile.
    creaked: int = 0  # The smallest Size heard to make it creak.
    pinhole: int = 0  # The Size, under Small, that fits a hole within the square.
    chopped: int = 0  # Hit points chopped away. In the players' view, 1 once that is half of them.
    pitons: int = 0


# Stored games and exports hold this layout: to change it is to change the format.
CELL = np.dtype(
    [
        ("terrain", "u1"),
        ("thickness", "<u2"),
        ("elevation", "<u2"),
        ("drop", "<u2"),
        ("width", "u1"),
        ("feature", "<u4"),
        ("crust", "u1"),
        ("wall_east", "u1"),
        ("wall_south", "u1"),
        ("fragile", "<u4"),
        ("gauged", "u1"),
        ("creaked", "u1"),
        ("pinhole", "u1"),
        ("chopped", "<u2"),
        ("pitons", "u1"),
    ]
)
type Cells = NDArray[np.void]

_RAW_CELL = np.dtype(f"V{CELL.itemsize}")
_CHUNKS_PER_ROW = 1000
_CHUNK_BYTES = CHUNK_SIDE * CHUNK_SIDE * CELL.itemsize


def open_water(rows: int, columns: int) -> Cells:
    return np.zeros((rows, columns), CELL)


def raw(cells: Cells) -> Cells:
    """The same memory without its fields, which NumPy copies many times faster."""
    return cells.view(_RAW_CELL)


def copied(cells: Cells) -> Cells:
    return raw(cells).copy().view(CELL)


def by_field(cells: Cells, **types: type[np.integer]) -> Cell:
    """A `Cell` whose fields are arrays, so that a rule written for one square can judge many."""
    return Cell._make(
        cells[name].astype(types[name]) if name in types else cells[name] for name in Cell._fields
    )


def mask_of(part: Area, whole: Area) -> NDArray[np.bool_]:
    mask = np.zeros((whole.rows, whole.columns), bool)
    mask[part.clipped(whole).slices_in(whole)] = True
    return mask


def area_marked(mask: NDArray[np.bool_], within: Area) -> Area | None:
    """The box round the true squares of a mask that covers an area."""
    squares = np.argwhere(mask.T) + within.corner
    return Area.around(squares.min(axis=0).tolist(), squares.max(axis=0).tolist()) if squares.size else None


def chunk_key(x: int, y: int) -> int:
    """The number of the chunk that holds a square."""
    return y // CHUNK_SIDE * _CHUNKS_PER_ROW + x // CHUNK_SIDE


def chunk_area(key: int) -> Area:
    row, column = divmod(key, _CHUNKS_PER_ROW)
    return Area(column * CHUNK_SIDE, row * CHUNK_SIDE, (column + 1) * CHUNK_SIDE, (row + 1) * CHUNK_SIDE)


def chunks_under(area: Area) -> list[int]:
    return [
        chunk_key(x, y)
        for y in range(area.top - area.top % CHUNK_SIDE, area.bottom, CHUNK_SIDE)
        for x in range(area.left - area.left % CHUNK_SIDE, area.right, CHUNK_SIDE)
    ]


def pack(chunk: Cells) -> bytes:
    """Compress a chunk. Like bytes are grouped first, so that unused fields cost nearly nothing."""
    planes = np.frombuffer(raw(chunk).tobytes(), np.uint8).reshape(-1, CELL.itemsize).T
    return zlib.compress(planes.tobytes(), 1)


@lru_cache(maxsize=512)
def unpack(packed: bytes) -> Cells:
    """The read-only chunk that `pack` made. Raises ValueError or zlib.error for anything else."""
    planes = np.frombuffer(zlib.decompressobj().decompress(packed, _CHUNK_BYTES + 1), np.uint8)
    return np.frombuffer(planes.reshape(CELL.itemsize, -1).T.tobytes(), CELL).reshape(CHUNK_SIDE, CHUNK_SIDE)
