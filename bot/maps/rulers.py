"""The column letters and row numbers beside a map."""

from functools import lru_cache
from math import ceil

from bot.maps import palette
from bot.maps.drawing.canvas import fill
from bot.maps.drawing.lettering import measure, write
from bot.maps.legend import TEXT_SIZE
from bot.maps.palette import Pixels
from bot.rules.model.grid import column_name

OVERHANG = 48  # Pixels by which the column ruler is longer than the map at each end.
_SMALLEST_NAMED = 19  # Pixels to a square. Below this, only some columns are named.
_LINE = 36
_TICK = 7


@lru_cache(maxsize=16)
def draw_column_ruler(left: int, right: int, side: int, room: int) -> Pixels:
    """Names wider than a square take turns on two or three lines. `room` is the margin to the right."""
    names = [column_name(column) for column in range(left, right)]
    widest = max(measure(name, TEXT_SIZE) + (6 if name[1:] else -4) for name in names)
    span = ceil((widest if side >= _SMALLEST_NAMED else widest + 24) / side)
    lines = min(span, 3) if side >= _SMALLEST_NAMED else 1
    every = ceil(span / lines)
    pixels = fill((right - left) * side + OVERHANG + room, lines * _LINE + _TICK + 4, palette.PAGE)
    for number, name in enumerate(names[::every]):
        middle, line = OVERHANG + number * every * side + side // 2, number % lines
        x = min(middle, pixels.shape[1] - (measure(name, TEXT_SIZE) + 1) // 2)
        write(pixels, name, TEXT_SIZE, palette.PALE, (x, 4 + line * _LINE + _LINE // 2))
        pixels[-_TICK:, middle - 1 : middle + 1] = palette.FAINT
    return pixels


def measure_row_ruler(bottom: int) -> int:
    return max(measure("0" * len(str(bottom)), TEXT_SIZE) + _TICK + 9, OVERHANG)


@lru_cache(maxsize=16)
def draw_row_ruler(top: int, bottom: int, side: int) -> Pixels:
    width = measure_row_ruler(bottom)
    pixels = fill(width, (bottom - top) * side, palette.PAGE)
    every = 1 if side >= 29 else ceil(1.3 * TEXT_SIZE / side)
    inset = every // 2
    for row in range(top + inset, bottom - inset, every):
        name, middle = str(row + 1), (row - top) * side + side // 2
        write(
            pixels, name, TEXT_SIZE, palette.PALE, (width - _TICK - 3 - measure(name, TEXT_SIZE) // 2, middle)
        )
        pixels[middle - 1 : middle + 1, -_TICK:] = palette.FAINT
    return pixels
