"""The legend: a swatch and a few words for each thing on show."""

from functools import lru_cache
from typing import NamedTuple

from bot.maps import palette
from bot.maps.drawing import symbols
from bot.maps.drawing.canvas import fill, stamp
from bot.maps.drawing.lettering import measure, write_from
from bot.maps.palette import Pixels
from bot.maps.tokens.shapes import Shape, draw_body

TEXT_SIZE = 35  # 13 px when a phone shows 1,024 px as 390.
_SWATCH = 38
_LINE = 47
_GAP = 22


class Key(NamedTuple):
    """A swatch is a ground colour with perhaps a symbol on it, or a gauged square, or a token."""

    words: str
    ground: int = palette.ICE[0]
    symbol: symbols.Symbol | None = None
    holds: int = 0
    token: Shape | None = None
    heading: int = symbols.NORTH


@lru_cache(maxsize=8)
def draw_legend(keys: tuple[Key, ...], width: int) -> Pixels:
    places = []
    x, y = 0, _LINE // 2
    for key in keys:
        needed = _SWATCH + 8 + measure(key.words, TEXT_SIZE)
        if x and x + needed > width:
            x, y = 0, y + _LINE
        places.append((x, y))
        x += needed + _GAP
    pixels = fill(width, y + _LINE // 2, palette.PAGE)
    for key, (x, y) in zip(keys, places, strict=True):
        stamp(pixels, fill(_SWATCH + 2, _SWATCH + 2, palette.FAINT), (x + _SWATCH // 2 + 1, y))
        stamp(pixels, _draw_swatch(key), (x + _SWATCH // 2 + 1, y))
        write_from(pixels, key.words, TEXT_SIZE, palette.PALE, (x + _SWATCH + 8, y))
    return pixels


def _draw_swatch(key: Key) -> Pixels:
    swatch, centre = fill(_SWATCH, _SWATCH, key.ground), (_SWATCH // 2, _SWATCH // 2)
    stamp(swatch, symbols.make_support_tiles(_SWATCH)[key.holds], centre)
    if key.symbol:
        stamp(swatch, symbols.make_tiles(key.symbol, _SWATCH)[key.heading], centre)
    if key.token:
        stamp(swatch, draw_body(key.token, _SWATCH), centre)
    return swatch
