"""Painting terrain: the light, the regions and the grid."""

import numpy as np

from bot.maps import palette
from bot.maps.drawing import symbols
from bot.maps.drawing.canvas import Canvas, fill
from bot.maps.layers import regions
from bot.maps.layers.shading import polish_ice, shade_slopes
from bot.maps.legend import Key
from bot.maps.sites import Style
from bot.maps.squares import read_ground, read_surface
from bot.rules.model.cells import Cells
from bot.rules.model.grid import Area
from bot.rules.model.terrain import Terrain

# In the order of painting.
_LAKE_REGIONS = {Terrain.WATER: regions.HOLE, Terrain.SHORE: regions.SHORE}
_ART_REGIONS = _LAKE_REGIONS | {Terrain.SHORE: regions.SHORELINE}
_BERG_REGIONS = {
    Terrain.CLIFF: regions.CLIFF,
    Terrain.POOL: regions.POOL,
    Terrain.CREVASSE: regions.CREVASSE,
    Terrain.WATER: regions.SEA,
    Terrain.ICE: regions.THIN_ICE,
    Terrain.SHORE: regions.SHORE,
}
_KEYS = {
    Terrain.ICE: Key("Untested ice", palette.ICE[0]),
    Terrain.SHORE: Key("Shore", palette.SNOW[0]),
    Terrain.GRADUAL: Key("Gradual", palette.GRADUAL[3]),
    Terrain.STEEP: Key("Steep", palette.STEEP[2]),
    Terrain.CLIFF: Key("Cliff top", palette.CLIFF[2]),
    Terrain.CREVASSE: Key("Crevasse", palette.CREVASSE[1]),
    Terrain.POOL: Key("Pool", palette.POOL[1]),
    Terrain.WATER: Key("Water", palette.WATER[0]),
}
_ART_KEYS = {Terrain.SHORE: Key("Shoreline", symbol=symbols.shoreline), Terrain.WATER: _KEYS[Terrain.WATER]}
_BERG_KEYS = {
    Terrain.ICE: Key("Untested ice", palette.SEA_ICE[0]),
    Terrain.WATER: Key("Sea", palette.WATER[0]),
}


def paint_ground(style: Style, around: Cells, area: Area, side: int) -> Canvas:
    """`around` is the area with its border."""
    terrain, bordered = read_ground(around), area.grown(1)
    if style.berg:
        steep = (terrain == Terrain.STEEP) | (terrain == Terrain.CLIFF)
        pixels = shade_slopes(around["elevation"].astype(float), steep, bordered, side)
        outlined = _BERG_REGIONS
    elif style.art:
        pixels = fill((area.columns + 1) * side, (area.rows + 1) * side, palette.CLEAR)
        outlined = _ART_REGIONS
    else:
        pixels, outlined = polish_ice(bordered, side), _LAKE_REGIONS
    for kind, region in outlined.items():
        regions.lay_region(pixels, region, terrain == kind, bordered)
    inset = side - side // 2
    return Canvas(pixels[inset:, inset:][: area.rows * side, : area.columns * side], area, side)


def explain_ground(cells: Cells, style: Style) -> dict[Terrain, Key]:
    squares = np.bincount(read_surface(cells).ravel(), minlength=len(Terrain))
    keys = _KEYS | _BERG_KEYS if style.berg else _ART_KEYS if style.art else _KEYS
    return {terrain: key for terrain, key in keys.items() if squares[terrain]}


def draw_grid(canvas: Canvas) -> None:
    for lines in (canvas.pixels[:: canvas.side], canvas.pixels[:, :: canvas.side]):
        lines[:] = palette.GRID.take(lines)


def draw_grid_on_art(canvas: Canvas) -> None:
    for start, colour in enumerate((palette.DARK_LINE, palette.LIGHT_LINE)):
        for lines in (canvas.pixels[start :: canvas.side], canvas.pixels[:, start :: canvas.side]):
            lines[palette.TRANSPARENCY.take(lines) > 0] = colour
