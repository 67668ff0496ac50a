"""Makes a map in blocks, and cuts each block into the chunks of an atlas."""

from collections.abc import Callable
from functools import lru_cache, partial

from bot.rules.model.cells import CHUNK_SIDE, Cells, chunk_area, chunks_under, open_water, raw
from bot.rules.model.grid import Area, Square
from bot.rules.world.atlas import Atlas

SMALL_MAP = 144  # Squares a side. Up to this size a map is one block.
BLOCK_SIDE = 3 * CHUNK_SIDE  # A larger map is made a block at a time.

type Draw = Callable[[Area], Cells]


def is_small(bounds: Area) -> bool:
    return bounds.longer_side <= SMALL_MAP


def open_atlas(draw: Draw, bounds: Area, stored: dict[int, bytes]) -> Atlas:
    return Atlas(partial(_make_chunks, draw, bounds), stored)


def start_atlas(draw: Draw, bounds: Area) -> Atlas:
    """The atlas of a new game, which already holds all of a small map."""
    atlas = open_atlas(draw, bounds, {})
    if is_small(bounds):
        atlas.chunk(0)
    return atlas


def _make_chunks(draw: Draw, bounds: Area, key: int) -> dict[int, Cells]:
    x, y = chunk_area(key).corner
    if x >= bounds.right or y >= bounds.bottom:
        return {key: open_water(CHUNK_SIDE, CHUNK_SIDE)}
    if is_small(bounds):
        return cut_into_chunks(draw(bounds), bounds, bounds)
    return _make_block(draw, bounds, Area.at(Square(x - x % BLOCK_SIDE, y - y % BLOCK_SIDE), BLOCK_SIDE))


@lru_cache(maxsize=128)
def _make_block(draw: Draw, bounds: Area, block: Area) -> dict[int, Cells]:
    """Ground that is only looked at is kept here, for all tables together, in at most 32 MB."""
    return cut_into_chunks(draw(block), block, bounds)


def cut_into_chunks(cells: Cells, block: Area, bounds: Area) -> dict[int, Cells]:
    return {
        key: _cut(cells, block, chunk_area(key).clipped(bounds))
        for key in chunks_under(block.clipped(bounds))
    }


def _cut(cells: Cells, block: Area, part: Area) -> Cells:
    chunk = inside = cells[part.slices_in(block)]
    if inside.size < CHUNK_SIDE * CHUNK_SIDE:
        chunk = open_water(CHUNK_SIDE, CHUNK_SIDE)
        raw(chunk)[: part.rows, : part.columns] = raw(inside)
    chunk.flags.writeable = False
    return chunk
