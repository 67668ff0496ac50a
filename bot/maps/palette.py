"""The colours of every picture. A pixel is one byte, an index into this list, which keeps PNGs quick."""

from functools import cache

import numpy as np
from numpy.typing import NDArray

type Pixels = NDArray[np.uint8]

_colours: list[tuple[int, ...]] = []
_grid_lines: dict[range, str] = {}


def _add(hexes: str, grid: str = "") -> range:
    """Add a run of colours. `grid` is the colour of a grid line that crosses them."""
    first = len(_colours)
    _colours.extend(tuple(bytes.fromhex(colour)) for colour in hexes.split())
    added = range(first, len(_colours))
    if grid:
        _grid_lines[added] = grid
    return added


# The first six are no colours. In a tile they are added to what lies beneath, so CLEAR lets it show and
# STEEPER turns a slope's shade into the same shade of the next steeper ground.
CLEAR, *_, STEEPER = _add("b5dcef " * 6)
PAGE, INK, WHITE, PALE, FAINT = _add("0d1b2a 101c2c ffffff dce9f3 4a6480")
GOLD, CRIMSON, TIMBER, VIOLET, NAVY, ASH, SPRAY = _add("ffc53d c2273d 8a5a2b 7b3fc4 0b2a78 a9adb3 4fd0f0")
AMBER, RED, ROUTE, HEMP, WALL = _add("ff9f0a e0321f e6197f d9a45b ff8a3d")
CRACK, LETTER, CHEVRON, FROST, STONE = _add("35648c 2f4f68 5d8fbd f3fbff 8d867c")
PINE = _add("6f9486 9bbcad c6dbd0")  # Frosted, so that no tree is taken for a token.
ROCK = _add("4d4a48 7c7873 a9a49c")
FLAME, MOSS = _add("ff5a14 17694f")
# The players' tokens: all light enough for dark letters, and none like ice.
PLAYERS = (GOLD, *_add("5fdc5a ff8fc8 ff9440 b99bff 22d3c5 f4f1e4 6f9dff"))
# Over the GM's art: a dark grid line beside a light one shows on anything, and cracks show on a veil.
DARK_LINE, LIGHT_LINE, VEIL = _add("08121e fdfeff cfe9f6")

ICE = _add("b5dcef c2e3f3", grid="98c4de")
SEA_ICE = _add("a3c1cf", grid="8badbe")  # Greyer than a lake's, to stand apart from the berg.
SNOW = _add("f7f7f3 dde2e8", grid="dfe1e1")
BANK = _add("7d7468 d9d5cc")
WATER = _add("123f68 1c5c88 2f86ab", grid="205480")
# Each from shadow to sunlight.
GRADUAL = _add("c9d5ea d8e1f1 e6edf7 f3f7fc ffffff", grid="c3d0e2")
STEEP = _add("86b3da 98c2e3 abd1eb bedff2 d0ecf8", grid="8ab2d3")
CLIFF = _add("8792c4 939ecd 9faad6 acb6de b9c2e6", grid="8590c0")
CLIFF_FACE, CLIFF_LABEL = _add("6c74c0 3d3f9c")
CREVASSE = _add("2f86cf 081226", grid="1d3454")
POOL = _add("2fa9b5 6fdbd8", grid="57c8cb")
# What ice holds, from Fine to Colossal: warm is weak and cool is strong.
SUPPORT = _add("e9837f f29f94 f8bf9a f9e3a5 d8eebb b2e4d8 a7d3f0 bcc5f4 e4defa", grid="93a9b8")
SKY = _add("7fb2dc 8ebce1 9ec6e5 afd0e9 c1dbec d4e5ee e6ecec")
DEEPS = _add("1f6f9c 1b628f 175581 144973 113e65 0f3457 0d2a49 0c223b")
KEEL = _add("1d4f7c 26628f 2f77a3 3b8db6 4ca4c7 63bad5 80cfe1")

# Blends for the soft edges of letters and tokens.
_EDGES = [(PAGE, PALE), (INK, ICE[0]), (DEEPS[3], WHITE)]
_EDGES += [(INK, face) for face in (*PLAYERS, CRIMSON, ASH, AMBER, WHITE, WALL)]
_EDGES += [(WHITE, face) for face in (CRIMSON, MOSS, TIMBER, VIOLET, NAVY, ROUTE, CLIFF_LABEL)]
_colours += [
    tuple((one + other) // 2 for one, other in zip(_colours[a], _colours[b], strict=True)) for a, b in _EDGES
]

_crossed = {colour: line for run, grid in _grid_lines.items() for line in _add(grid) for colour in run}

RGB = np.array(_colours, np.uint8)
GRID = np.array([_crossed.get(colour, colour) for colour in range(len(RGB))], np.uint8)
# How much of the GM's art shows through each colour, out of 255.
TRANSPARENCY = np.zeros(len(RGB), np.uint8)
TRANSPARENCY[[CLEAR, DARK_LINE, LIGHT_LINE, VEIL]] = 255, 130, 160, 70
TRANSPARENCY[SUPPORT] = 90
_INKS = np.setdiff1d(range(PAGE, len(RGB)), (DARK_LINE, LIGHT_LINE, VEIL)).astype(np.uint8)
COVERAGES = 3  # A letter covers none, half or all of a pixel.


def match(colours: NDArray[np.number]) -> Pixels:
    """The nearest colour of the palette to each red, green and blue."""
    choices = RGB[_INKS].astype(np.float32)
    distances = (choices * choices).sum(axis=1) - 2 * colours.astype(np.int16) @ choices.T
    nearest: Pixels = _INKS[distances.argmin(axis=-1)]
    return nearest


@cache
def blend(ink: int) -> Pixels:
    """What ink makes of a pixel, indexed [coverage, colour beneath]."""
    coverage = np.linspace(0, 1, COVERAGES)[:, None, None]
    blends = match(RGB * (1 - coverage) + RGB[ink] * coverage)
    blends[0] = np.arange(len(RGB))
    return blends
