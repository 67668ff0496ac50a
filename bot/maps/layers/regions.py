"""Water, shore, cliffs and the like, with natural outlines instead of square corners.

This is marching squares: a tile lies where four squares meet, and is chosen by which of them are in the
region. The ragged edge is a pattern that repeats every few squares, so that neighbouring tiles join.
"""

from functools import lru_cache
from typing import NamedTuple

import numpy as np

from bot.maps import palette
from bot.maps.drawing.canvas import lay_tiles
from bot.maps.palette import CLEAR, Pixels
from bot.rules.model.grid import Area
from bot.terrain.noise import Mask, ease

_CORNERS = 16  # The ways in which four squares can be in or out.
_REPEAT_PIXELS = 128


class Region(NamedTuple):
    # Each colour starts at a depth, which is 0 in the middle of a square outside and 1 in one inside.
    bands: tuple[tuple[float, int], ...]
    ragged: float = 0.12
    kinks: int = 2  # In the outline, for each square that it passes.


HOLE = Region(((0.26, palette.WHITE), (0.42, palette.WATER[2]), (0.6, palette.WATER[0])), 0.24, 4)
SEA = Region(((0.4, palette.WHITE), (0.52, palette.WATER[2]), (0.93, palette.WATER[0])))
SHORE = Region(((0.4, palette.BANK[0]), (0.54, palette.BANK[1]), (0.8, palette.SNOW[0])), 0.2)
SHORELINE = Region(((0.4, palette.INK), (0.48, palette.WHITE), (0.58, CLEAR)), 0.2)
CLIFF = Region(((0.45, palette.STEEPER),), 0)
CREVASSE = Region(((0.38, palette.CREVASSE[0]), (0.6, palette.CREVASSE[1])), 0.16, 1)
POOL = Region(((0.42, palette.POOL[0]), (0.58, palette.POOL[1])), 0)
THIN_ICE = Region(((0.36, palette.WHITE), (0.48, palette.SEA_ICE[0])), 0.2, 4)


def lay_region(pixels: Pixels, region: Region, inside: Mask, area: Area) -> None:
    """`inside` covers `area`, and `pixels` runs between the middles of the area's corner squares."""
    corners = inside[:-1, :-1] + 2 * inside[:-1, 1:] + 4 * inside[1:, :-1] + 8 * inside[1:, 1:]
    if corners.any():
        side = len(pixels) // len(corners)
        repeat = _count_repeat(side)
        y, x = np.ogrid[area.top : area.bottom - 1, area.left : area.right - 1]
        choices = (corners * repeat + y % repeat) * repeat + x % repeat
        lay_tiles(pixels, _make_tiles(region, side), choices, corners > 0)


def _count_repeat(side: int) -> int:
    return min(4, max(2, _REPEAT_PIXELS // side))


@lru_cache(maxsize=20)
def _make_tiles(region: Region, side: int) -> Pixels:
    """A region's tiles in one list: by corners, then by row and column within the repeat."""
    repeat = _count_repeat(side)
    across = (np.arange(side) + 0.5) / side
    far = (across + ease(across)) / 2
    weights = np.array([np.outer(down, along) for down in (1 - far, far) for along in (1 - far, far)])
    corners = np.arange(_CORNERS)[:, None] >> np.arange(4) & 1
    depth = np.einsum("tc,cyx->tyx", corners, weights).astype(np.float32)[:, None, None]
    wobble = _make_wobble(repeat * region.kinks, repeat * side).reshape(repeat, side, repeat, side)
    depth = depth + region.ragged * 4 * depth * (1 - depth) * wobble.swapaxes(1, 2).astype(np.float32)
    tiles = np.full(depth.shape, CLEAR, np.uint8)
    for start, colour in region.bands:
        tiles[depth >= start] = colour
    return tiles.reshape(-1, side, side)


def _make_wobble(knots: int, pixels: int) -> np.ndarray:
    """A square of angular noise between −1 and 1, whose opposite edges match."""
    heights = np.random.default_rng(knots).uniform(-1, 1, (knots, knots))
    distance = np.abs((np.arange(pixels)[:, None] * knots / pixels - np.arange(knots) + 1) % knots - 1)
    weights = np.maximum(1 - distance, 0)
    wobble: np.ndarray = weights @ heights @ weights.T
    return wobble
