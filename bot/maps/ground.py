"""Painting terrain: the light, the regions, the grid and the walls."""

import numpy as np

from bot.maps import marks, palette, regions
from bot.maps.canvas import Canvas
from bot.maps.legend import Key
from bot.maps.palette import Pixels
from bot.maps.shading import polish_ice, shade_slopes
from bot.rules.model.cells import CELL, Cells, raw
from bot.rules.model.grid import Area
from bot.rules.model.sites import Berg, Site
from bot.rules.model.terrain import Terrain
from bot.rules.world.visibility import Sight

# In the order of painting.
_LAKE_REGIONS = {Terrain.WATER: regions.HOLE, Terrain.SHORE: regions.SHORE}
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
    Terrain.CLIFF: Key("Cliff", palette.CLIFF[2]),
    Terrain.CREVASSE: Key("Crevasse", palette.CREVASSE[1]),
    Terrain.POOL: Key("Pool", palette.POOL[1]),
    Terrain.WATER: Key("Water", palette.WATER[0]),
}
_BERG_KEYS = {
    Terrain.ICE: Key("Untested ice", palette.SEA_ICE[0]),
    Terrain.WATER: Key("Sea", palette.WATER[0]),
}


def read_with_border(sight: Sight, area: Area) -> Cells:
    """An area and the ring round it. The map's edge is carried outward, so that it grows no false coast."""
    wanted = area.grown(1)
    known = wanted.clipped(sight.chart.bounds)
    rows = np.arange(wanted.top, wanted.bottom) - known.top
    columns = np.arange(wanted.left, wanted.right) - known.left
    return raw(sight.chart.window(known)).take(rows, 0, mode="clip").take(columns, 1, mode="clip").view(CELL)


def paint_ground(sight: Sight, around: Cells, area: Area, side: int) -> Canvas:
    """`around` is the area with its border."""
    terrain, bordered = _read_surface(around), area.grown(1)
    on_berg = isinstance(sight.encounter.site, Berg)
    if on_berg:
        steep = (terrain == Terrain.STEEP) | (terrain == Terrain.CLIFF)
        pixels = shade_slopes(around["elevation"].astype(float), steep, bordered, side)
    else:
        pixels = polish_ice(bordered, side)
    for kind, region in (_BERG_REGIONS if on_berg else _LAKE_REGIONS).items():
        regions.lay_region(pixels, region, terrain == kind, bordered)
    inset = side - side // 2
    return Canvas(pixels[inset:, inset:][: area.rows * side, : area.columns * side], area, side)


def explain_ground(cells: Cells, site: Site) -> dict[Terrain, Key]:
    squares = np.bincount(_read_surface(cells).ravel(), minlength=len(Terrain))
    keys = _KEYS | _BERG_KEYS if isinstance(site, Berg) else _KEYS
    return {terrain: key for terrain, key in keys.items() if squares[terrain]}


def draw_grid(canvas: Canvas) -> None:
    for lines in (canvas.pixels[:: canvas.side], canvas.pixels[:, :: canvas.side]):
        lines[:] = palette.GRID.take(lines)


def draw_walls(canvas: Canvas, around: Cells) -> list[Key]:
    """Walls on the far borders of the ring's squares are on the near borders of the area."""
    east, south = around["wall_east"][1:-1, :-1], around["wall_south"][:-1, 1:-1]
    for colour, reach in ((palette.INK, canvas.side // 8 + 1), (palette.WALL, canvas.side // 8 - 2)):
        for pixels, walls in ((canvas.pixels, east), (canvas.pixels.T, south.T)):
            for y, x in (np.argwhere(walls) * canvas.side).tolist() if reach > 0 else ():
                pixels[max(y - reach, 0) : y + canvas.side + reach, max(x - reach, 0) : x + reach] = colour
    return [Key("Ice wall", palette.GRADUAL[3], marks.wall)] if east.any() or south.any() else []


def _read_surface(cells: Cells) -> Pixels:
    """A hidden crevasse is painted as its crust, and marked afterwards."""
    return np.where(cells["crust"], cells["crust"], cells["terrain"])
