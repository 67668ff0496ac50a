"""Icebergs: an outline, the lie of the ground, and then whole features until the table's shares are met."""

from functools import partial

from msgspec.structs import replace

from bot.rules.book.iceberg import Figures
from bot.rules.model.cells import CHUNK_SIDE, Cells, open_water
from bot.rules.model.grid import Area, Square
from bot.rules.model.sites import Berg
from bot.rules.world.atlas import Atlas
from bot.terrain.chunks import BLOCK_SIDE, is_small, start_atlas
from bot.terrain.cliffs import add_cliffs
from bot.terrain.crevasses import add_crevasses
from bot.terrain.heights import Heights, Lie
from bot.terrain.luck import Luck
from bot.terrain.noise import Field, Whole, axes
from bot.terrain.outline import Outline
from bot.terrain.plot import Plot
from bot.terrain.pools import add_pools
from bot.terrain.slopes import blend_limits, find_limit, grade
from bot.terrain.walls import add_walls

# Of each share, placed in the plots that lie across the borders between blocks. The blocks make up the rest.
STITCH_PART = 0.7


def make_berg(seed: int, figures: Figures) -> tuple[Berg, Atlas]:
    outline = Outline(seed, figures.across)
    heights = Heights(seed, outline)
    berg = Berg(
        columns=outline.bounds.columns,
        rows=outline.bounds.rows,
        landing=_find_landing(seed, outline),
        kind=figures.kind,
        across=figures.across,
        height=figures.height,
        depth=figures.depth,
        summit=heights.find_summit(),
        relief=b"",
    )
    berg = replace(berg, relief=heights.draw_relief(berg))
    return berg, start_atlas(partial(draw_berg, seed, berg), berg.bounds)


def draw_berg(seed: int, berg: Berg, block: Area) -> Cells:
    small = is_small(berg.bounds)
    lie = Heights(seed, Outline(seed, berg.across)).survey(berg, block.grown(0 if small else CHUNK_SIDE // 2))
    cells = open_water(lie.area.rows, lie.area.columns)
    cells["elevation"] = lie.elevation
    blended = None if small else _stitch(seed, berg, lie, cells)
    plot = Plot(seed, berg, lie, cells, block)
    add_crevasses(plot, hidden=False)
    _furnish(plot)
    limit = find_limit(berg.kind, lie, cells, block) if blended is None else blended
    _finish(plot, grade(lie, block, limit))
    return plot.cells


def _stitch(seed: int, berg: Berg, lie: Lie, cells: Cells) -> Field:
    """Furnish the plots across a block's borders, as its neighbours also will, and find its slope limits."""
    limits = []
    for top in range(lie.area.top, lie.area.bottom, CHUNK_SIDE):
        for left in range(lie.area.left, lie.area.right, CHUNK_SIDE):
            area = Area.at(Square(left, top), CHUNK_SIDE)
            if left % BLOCK_SIDE > CHUNK_SIDE or top % BLOCK_SIDE > CHUNK_SIDE:
                _furnish(Plot(seed, berg, lie, cells, area, STITCH_PART))
            limits.append(find_limit(berg.kind, lie, cells, area))
    return blend_limits(limits, BLOCK_SIDE)


def _finish(plot: Plot, slopes: Whole) -> None:
    """Hidden crevasses come after all that can be seen, so nothing seen depends on where they are."""
    bare = plot.cells["feature"] == 0
    plot.cells["terrain"][bare] = slopes[bare]
    add_crevasses(plot, hidden=True)
    crusted = bare & (plot.cells["feature"] != 0)
    plot.cells["crust"][crusted] = slopes[crusted]


def _furnish(plot: Plot) -> None:
    add_cliffs(plot)
    add_pools(plot)
    add_walls(plot)


def _find_landing(seed: int, outline: Outline) -> Square:
    """Of a few neighbouring squares on the west coast, the one with most land about it."""
    middle = int(outline.bounds.rows / 2 + outline.span * Luck(seed, "landing").between(-0.15, 0.15))
    if not is_small(outline.bounds):
        middle += BLOCK_SIDE // 2 - middle % BLOCK_SIDE  # So that the first view needs few blocks.
    land = outline.measure_inland(*axes(Area(0, middle - 3, outline.bounds.columns, middle + 4))) > 0
    coast = [(int(land[row].argmax()), row) for row in range(1, 6) if land[row].any()]
    x, row = max(coast, key=lambda at: land[at[1] - 1 : at[1] + 2, at[0] - 1 : at[0] + 2].sum())
    return Square(x, middle - 3 + row)
