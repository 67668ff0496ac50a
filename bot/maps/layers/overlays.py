"""The symbols that are laid over the ground: which squares get each one."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from bot.maps import palette
from bot.maps.drawing import symbols
from bot.maps.drawing.canvas import Canvas, lay_tiles
from bot.maps.layers.shading import find_uphill, soften
from bot.maps.legend import Key
from bot.maps.obstacles import HEADINGS
from bot.maps.sites import Style
from bot.maps.squares import Numbers, find_borders, read_fragile, read_support, read_surface
from bot.rules.model.cells import Cells, by_field
from bot.rules.model.grid import OFFSETS, Area, Direction, Square
from bot.rules.model.sizes import Size
from bot.rules.model.terrain import Terrain
from bot.rules.world.relief import has_pool
from bot.terrain.masks import spread
from bot.terrain.noise import Field, Mask

_SMALLEST_ARROW = 14  # Pixels to a square.


class _Layer(NamedTuple):
    key: Key  # One without words is decoration.
    where: Mask
    variants: Numbers | None = None


def tint_support(canvas: Canvas, cells: Cells, *, truth: bool) -> list[Key]:
    holds = read_support(cells, truth=truth)
    lay_tiles(canvas.pixels, symbols.make_support_tiles(canvas.side), holds, holds > 0)
    sizes = [Size(size) for size in np.unique(holds).tolist() if size]
    return [Key(f"Holds {size.label}" if size is sizes[0] else size.label, holds=size) for size in sizes]


def draw_overlays(canvas: Canvas, around: Cells, style: Style, *, truth: bool) -> list[Key]:
    cells = around[1:-1, 1:-1]
    scatter = _scatter(canvas.area)
    bare = (cells["terrain"] == Terrain.ICE) & (cells["gauged"] == 0) & (not truth)
    layers = (
        [_Layer(Key("", symbol=symbols.veil), read_fragile(cells) & bare)]
        if style.art
        else [*_decorate(cells, bare, scatter)]
    )
    if style.berg:
        layers += _mark_berg(around, canvas.area, canvas.side)
    elif style.flow:
        layers.append(_mark_current(canvas.area, style.flow, bare | (cells["terrain"] == Terrain.WATER)))
    shown = [layer for layer in (*layers, *_mark_ice(around), *_mark_blocked(cells)) if layer.where.any()]
    for key, where, variants in shown:
        assert key.symbol
        choices = scatter % symbols.VARIANTS if variants is None else variants
        lay_tiles(canvas.pixels, symbols.make_tiles(key.symbol, canvas.side), choices, where)
    return [layer.key for layer in shown if layer.key.words]


def outline_blast(canvas: Canvas, squares: Sequence[Square]) -> list[Key]:
    bordered = canvas.area.grown(1)
    around = np.zeros((bordered.rows, bordered.columns), np.bool_)
    for x, y in filter(bordered.contains, squares):
        around[y - bordered.top, x - bordered.left] = True
    inside = around[1:-1, 1:-1]
    if not inside.any():
        return []
    strokes = [(symbols.blast_edge, 2 * side, where) for side, where in enumerate(find_borders(around))]
    for symbol, heading, where in [(symbols.blast, 0, inside), *strokes]:
        lay_tiles(
            canvas.pixels, symbols.make_tiles(symbol, canvas.side), np.full(where.shape, heading), where
        )
    return [Key("Blast", symbol=symbols.blast)]


def _decorate(cells: Cells, bare: Mask, scatter: Numbers) -> Iterator[_Layer]:
    yield _Layer(Key("", symbol=symbols.glint), bare & (scatter < 24))
    yield _Layer(Key("", symbol=symbols.drift), (cells["terrain"] == Terrain.SHORE) & (scatter < 32))
    yield _Layer(Key("", symbol=symbols.ripple), (cells["terrain"] == Terrain.WATER) & (scatter < 16))


def _mark_current(area: Area, flow: Direction, river: Mask) -> _Layer:
    y, x = np.ogrid[area.top : area.bottom, area.left : area.right]
    heading = HEADINGS.index(OFFSETS[flow])
    where = river & (x % 4 == 2) & ((y + x // 4 * 3) % 6 == 1)
    return _Layer(
        Key(f"Flows {flow}", symbol=symbols.current, heading=heading), where, np.full(where.shape, heading)
    )


def _mark_berg(around: Cells, area: Area, side: int) -> Iterator[_Layer]:
    cells = around[1:-1, 1:-1]
    terrain, hidden = cells["terrain"], cells["crust"] > 0
    uphill = _find_headings(around["elevation"].astype(float))
    flooded = (terrain == Terrain.CREVASSE) & (cells["drop"] >= cells["elevation"])
    pooled = has_pool(by_field(cells))
    if side >= _SMALLEST_ARROW:
        steep = Key("Steep, uphill", palette.STEEP[2], symbols.uphill)
        yield _Layer(steep, _thin_out(read_surface(cells) == Terrain.STEEP, area), uphill)
    yield _Layer(Key("Pool below", palette.CREVASSE[1], symbols.puddle), _thin_out(pooled, area))
    yield _Layer(Key("Hidden crevasse", palette.GRADUAL[3], symbols.crust), hidden)
    yield _Layer(Key("Water below", palette.CREVASSE[1], symbols.flood), _thin_out(flooded, area))


def _mark_ice(around: Cells) -> Iterator[_Layer]:
    cells = around[1:-1, 1:-1]
    ice, fragile = cells["terrain"] == Terrain.ICE, read_fragile(cells)
    if fragile.any():
        breaks = (around["terrain"] == Terrain.WATER) | (around["pinhole"] > 0)
        yield _Layer(Key("Fragile", symbol=symbols.cracks), fragile, _find_headings(soften(breaks * 1.0)))
    yield _Layer(Key("Small hole", symbol=symbols.pinhole), ice & (cells["pinhole"] > 0))
    yield _Layer(Key("Creaked", symbol=symbols.creak), ice & (cells["creaked"] > 0))
    yield _Layer(Key("Pitons", symbol=symbols.piton), cells["pitons"] > 0)


def _mark_blocked(cells: Cells) -> Iterator[_Layer]:
    yield _Layer(Key("Tree", palette.SNOW[0], symbols.tree), cells["terrain"] == Terrain.TREE)
    yield _Layer(Key("Boulder", palette.SNOW[0], symbols.boulder), cells["terrain"] == Terrain.BOULDER)


def _thin_out(mask: Mask, area: Area) -> Mask:
    """One square in four, and more where that would leave a square with no mark beside it."""
    kept = np.zeros_like(mask)
    for row, column in ((0, 0), (1, 1), (0, 1), (1, 0)) if mask.any() else ():
        quarter = np.s_[(area.top + row) % 2 :: 2, (area.left + column) % 2 :: 2]
        kept[quarter] = (mask & ~spread(kept))[quarter]
    return kept


def _find_headings(around: Field) -> Numbers:
    """The compass point toward which a field rises, for each square within its border."""
    turns = np.arctan2(*find_uphill(around))[1:-1, 1:-1] / (2 * np.pi)
    headings: Numbers = np.rint(turns * symbols.VARIANTS).astype(np.intp) % symbols.VARIANTS
    return headings


def _scatter(area: Area) -> Numbers:
    """A patternless number under 256 for each square."""
    y, x = np.ogrid[area.top : area.bottom, area.left : area.right]
    mixed = (x + 7) * 73_856 ^ (y + 3) * 19_349
    scatter: Numbers = mixed * mixed >> 13 & 255
    return scatter
