"""A berg from above. A whole one is drawn from its stored relief, and a broken-off piece from its squares."""

from functools import lru_cache

import numpy as np
from PIL import Image

from bot.maps import palette
from bot.maps.drawing.canvas import Point, pen_on
from bot.maps.layers.shading import light_relief, soften
from bot.maps.palette import Pixels
from bot.maps.squares import read_surface
from bot.rules.model.cells import Cells
from bot.rules.model.grid import Area, Square
from bot.rules.model.sites import RELIEF_SIDE, Berg
from bot.rules.model.terrain import Terrain
from bot.rules.world.relief import piece_area
from bot.rules.world.visibility import Sight

_SHADES = np.array([*palette.STEEP, *palette.GRADUAL[-2:]], np.uint8)
_PIECE_COLOURS = {
    Terrain.WATER: palette.WATER[0],
    Terrain.CLIFF: palette.CLIFF_FACE,
    Terrain.CREVASSE: palette.CREVASSE[1],
    Terrain.POOL: palette.POOL[1],
}


def find_extent(berg: Berg) -> Area:
    """A square round the map, so that a picture of it has one scale."""
    side = max(berg.columns, berg.rows) * 17 // 16
    return Area.at(Square((berg.columns - side) // 2, (berg.rows - side) // 2), side)


def locate(square: Square, extent: Area, width: int) -> Point:
    """The middle of a square, in a picture of the extent."""
    return (
        (2 * (square.x - extent.left) + 1) * width // (2 * extent.columns),
        (2 * (square.y - extent.top) + 1) * width // (2 * extent.rows),
    )


def draw_from_above(sight: Sight, berg: Berg, width: int) -> tuple[Pixels, Area]:
    """A square picture of all the ice that is left, and the area that it covers."""
    if piece := sight.encounter.piece:
        return _draw_piece(sight.chart.window(piece_area(piece)), width), piece_area(piece)
    return _draw_relief(berg, width).copy(), find_extent(berg)


def draw_overview(sight: Sight, berg: Berg, frame: Area, width: int) -> Pixels:
    """The berg in small, with a box round the part that a map shows."""
    pixels, extent = draw_from_above(sight, berg, width)
    corners = np.array([locate(Square(*corner), extent, width) for corner in (frame[:2], frame[2:])])
    left, top, right, bottom = (corners.clip(6, width - 7) + np.array([[-5], [5]])).ravel().tolist()
    with pen_on(pixels) as pen:
        pen.rectangle((0, 0, width - 1, width - 1), outline=palette.FAINT)
        pen.rectangle((left, top, right, bottom), outline=palette.ROUTE, width=4)
    return pixels


@lru_cache(maxsize=4)
def _draw_relief(berg: Berg, width: int) -> Pixels:
    extent = find_extent(berg)
    relief = read_relief(berg)
    light = _enlarge(light_relief(relief.astype(float)) * 0.7 + relief / 255 * 0.4, berg, extent, width)
    land = _enlarge(soften(np.pad(relief > 0, 1).astype(float))[1:-1, 1:-1], berg, extent, width)
    pixels: Pixels = _SHADES.take(light // (255 // len(_SHADES) + 1))
    for below, colour in ((140, palette.WHITE), (110, palette.WATER[2]), (60, palette.WATER[0])):
        pixels[land < below] = colour
    return pixels


def _draw_piece(cells: Cells, width: int) -> Pixels:
    """The relief is too coarse for a broken-off piece, whose terrain is already made."""
    shades = _SHADES.take(
        (light_relief(cells["elevation"].astype(float)) * len(_SHADES)).astype(int), mode="clip"
    )
    surface = read_surface(cells)
    for terrain, colour in _PIECE_COLOURS.items():
        shades[surface == terrain] = colour
    return np.array(Image.fromarray(shades).resize((width, width), Image.Resampling.NEAREST))


def read_relief(berg: Berg) -> Pixels:
    return np.frombuffer(berg.relief, np.uint8).reshape(RELIEF_SIDE, RELIEF_SIDE)


def _enlarge(field: np.ndarray, berg: Berg, extent: Area, width: int) -> Pixels:
    """Values from 0 to 1 over the whole map become bytes over the extent, which may pass the map's edge."""
    image = Image.fromarray(np.pad((field * 255).clip(0, 255).astype(np.uint8), RELIEF_SIDE))
    left, top, right, bottom = (np.array(extent) / ((berg.columns, berg.rows) * 2) + 1) * RELIEF_SIDE
    return np.asarray(image.resize((width, width), Image.Resampling.BICUBIC, (left, top, right, bottom)))
