"""ASCII text in the font that comes with Pillow, put together from letters that are drawn once."""

from functools import lru_cache

import numpy as np
from PIL import Image, ImageDraw, ImageFont

from bot.maps.drawing.canvas import Point, overlap
from bot.maps.palette import COVERAGES, Pixels, blend

_ENLARGED = 4  # Letters are drawn large, thickened with a stroke, and shrunk.


def write(pixels: Pixels, text: str, size: int, ink: int, centre: Point) -> None:
    under, coverage = overlap(pixels, _set_type(text, size), centre)
    blends = blend(ink)
    under[:] = blends.take(coverage * np.uint16(blends.shape[1]) + under)


def write_from(pixels: Pixels, text: str, size: int, ink: int, start: Point) -> None:
    write(pixels, text, size, ink, (start[0] + measure(text, size) // 2, start[1]))


def measure(text: str, size: int) -> int:
    return int(_set_type(text, size).shape[1])


@lru_cache(maxsize=256)
def _set_type(text: str, size: int) -> Pixels:
    return np.concatenate([_draw_letter(letter, size) for letter in text], axis=1)


@lru_cache(maxsize=1_024)
def _draw_letter(letter: str, size: int) -> Pixels:
    """How much of each pixel a letter covers. Capitals are centred from top to bottom."""
    font = ImageFont.load_default(size * _ENLARGED)
    weight = round(size * _ENLARGED / 45)
    width = round((font.getlength(letter) + weight) / _ENLARGED) * _ENLARGED
    height = (size + size // 4) * _ENLARGED
    image = Image.new("L", (width, height))
    baseline = (height // _ENLARGED + round(size * 0.7)) // 2 * _ENLARGED
    ImageDraw.Draw(image).text((width / 2, baseline - weight), letter, 255, font, "ms", stroke_width=weight)
    coverage: Pixels = np.asarray(image.reduce(_ENLARGED)) // (255 // COVERAGES + 1)
    return coverage
