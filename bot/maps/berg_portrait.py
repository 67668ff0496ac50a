"""The opening picture of an iceberg: its side view beside its plan."""

import numpy as np

from bot.maps import marks, palette
from bot.maps.canvas import fill, paste, stamp
from bot.maps.describing import describe_berg
from bot.maps.ground import draw_walls, explain_ground, paint_ground, read_with_border
from bot.maps.legend import Key, draw_legend
from bot.maps.lettering import write_from
from bot.maps.overview import draw_relief, find_extent, locate
from bot.maps.palette import Pixels
from bot.maps.picture import Picture, encode
from bot.maps.reading import find_summit
from bot.maps.side_view import draw_side_view
from bot.rules.model.cells import Cells
from bot.rules.model.grid import Area
from bot.rules.model.sites import Berg, BergKind
from bot.rules.world.visibility import Sight

WIDEST_TRUE_PLAN = 144  # Squares. A wider berg is drawn from its relief.

_WIDTH = 1_024
_PLAN = 576
_TITLE = 60
_MARGIN = 14
_PIN = 31
_LARGEST_SQUARE = 38
_TITLES = {BergKind.GROWLER: "Growler", BergKind.STANDARD: "Iceberg", BergKind.SUPER: "Super iceberg"}


def draw_berg(sight: Sight) -> Picture:
    berg = sight.encounter.site
    assert isinstance(berg, Berg)
    plan, keys = _draw_plan(sight, berg)
    legend = draw_legend(tuple(keys), _WIDTH - 2 * _MARGIN)
    page = fill(_WIDTH, _TITLE + _PLAN + len(legend) + 2 * _MARGIN, palette.PAGE)
    write_from(page, _TITLES[berg.kind], 36, palette.PALE, (_MARGIN, _TITLE // 2))
    paste(page, draw_side_view(berg, _WIDTH - _PLAN - 4, _PLAN), (0, _TITLE))
    sea = fill(_PLAN, _PLAN, palette.WATER[0])
    stamp(sea, plan, (_PLAN // 2, _PLAN // 2))
    paste(page, sea, (_WIDTH - _PLAN, _TITLE))
    write_from(page, "From above, north up", 26, palette.PALE, (_WIDTH - _PLAN + _MARGIN, _TITLE // 2 + 3))
    paste(page, legend, (_MARGIN, _TITLE + _PLAN + _MARGIN))
    return Picture(encode(page), describe_berg(berg))


def _draw_plan(sight: Sight, berg: Berg) -> tuple[Pixels, list[Key]]:
    if max(berg.columns, berg.rows) > WIDEST_TRUE_PLAN:
        pixels = draw_relief(berg, _PLAN).copy()
        return pixels, _pin_landmarks(pixels, sight, find_extent(berg))
    # The plan is laid on open sea, so some of the map's own may be cut away to draw the berg larger.
    around = read_with_border(sight, berg.bounds)
    canvas = paint_ground(sight, around, berg.bounds, min(_PLAN // _measure_berg(around), _LARGEST_SQUARE))
    keys = [*explain_ground(around, berg).values(), *draw_walls(canvas, around)]
    return canvas.pixels, keys + _pin_landmarks(canvas.pixels, sight, berg.bounds)


def _measure_berg(around: Cells) -> int:
    """The side, in squares, of the smallest centred view that holds all the ice and some sea."""
    from_middle = np.argwhere(around["terrain"]) * 2 + 1 - around.shape
    return int(np.abs(from_middle).max(initial=0)) + 5


def _pin_landmarks(pixels: Pixels, sight: Sight, extent: Area) -> list[Key]:
    encounter = sight.encounter
    landmarks = (
        ("Summit", marks.summit, find_summit(encounter)),
        ("Landing", marks.landing, None if encounter.piece else encounter.site.landing),
    )
    keys = []
    for words, mark, square in landmarks:
        if square:
            stamp(pixels, marks.make_tiles(mark, _PIN)[0], locate(square, extent, pixels.shape[1]))
            keys.append(Key(f"{words} {square.name}", palette.GRADUAL[3], mark))
    return keys
