"""The column letters and row numbers beside a map."""

from functools import lru_cache
from itertools import groupby
from math import ceil

from bot.maps import palette
from bot.maps.canvas import fill
from bot.maps.legend import TEXT_SIZE
from bot.maps.lettering import measure, write
from bot.maps.palette import Pixels
from bot.rules.model.grid import column_name

TOP_RULER = 44
LEFT_RULER = 80
_TICK = 6


@lru_cache(maxsize=16)
def draw_column_ruler(left: int, right: int, side: int) -> Pixels:
    """Half a left ruler longer at each end, for labels that are wider than a square."""
    pixels = fill((right - left) * side + LEFT_RULER, TOP_RULER, palette.PAGE)
    free_from = 0
    for _, alike in groupby(range(left, right), key=lambda column: len(column_name(column))):
        names = {column: column_name(column) for column in alike}
        every = ceil(max(measure(name, TEXT_SIZE) + _gap(name) for name in names.values()) / side)
        for column, name in [*names.items()][::every]:
            middle, reach = (
                LEFT_RULER // 2 + (column - left) * side + side // 2,
                measure(name, TEXT_SIZE) // 2,
            )
            if (
                middle - reach - _gap(name) >= free_from
                and middle + reach <= pixels.shape[1] - LEFT_RULER // 2 + 12
            ):
                write(pixels, name, TEXT_SIZE, palette.PALE, (middle, TOP_RULER // 2 - 1))
                pixels[-_TICK:, middle - 1 : middle + 1] = palette.FAINT
                free_from = middle + reach
    return pixels


def _gap(name: str) -> int:
    return 1 if len(name) == 1 else 8


@lru_cache(maxsize=16)
def draw_row_ruler(top: int, bottom: int, side: int) -> Pixels:
    pixels = fill(LEFT_RULER, (bottom - top) * side, palette.PAGE)
    size = TEXT_SIZE if bottom < 10_000 else TEXT_SIZE - 4
    every = ceil((size if bottom < 100 else 1.5 * size) / side)
    inset = (every - 1) // 2
    for row in range(top + inset, bottom - inset, every):
        name, middle = str(row + 1), (row - top) * side + side // 2
        write(pixels, name, size, palette.PALE, (LEFT_RULER - _TICK - 3 - measure(name, size) // 2, middle))
        pixels[middle - 1 : middle + 1, -_TICK:] = palette.FAINT
    return pixels
