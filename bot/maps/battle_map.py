"""The map of an encounter: the board, its rulers and its legend."""

from collections.abc import Sequence

from bot.maps import marking, marks, palette
from bot.maps.canvas import Canvas, draw_line, fill, paste, stamp
from bot.maps.describing import describe_map
from bot.maps.framing import WHOLE_MAP_SIDE, Focus, centre_window, frame
from bot.maps.ground import draw_grid, draw_walls, explain_ground, paint_ground, read_with_border
from bot.maps.legend import Key, draw_legend
from bot.maps.overview import draw_overview
from bot.maps.palette import Pixels
from bot.maps.picture import Picture, encode
from bot.maps.reading import find_summit
from bot.maps.rulers import LEFT_RULER, TOP_RULER, draw_column_ruler, draw_row_ruler
from bot.maps.tokens import SMALLEST_TOKEN, draw_creatures
from bot.rules.model.cells import Cells
from bot.rules.model.grid import Area, Square
from bot.rules.model.sites import Berg, BergKind
from bot.rules.model.terrain import Terrain
from bot.rules.world.visibility import Sight

# Pixels to a square. There are only a few sizes, because each has its own tiles to make and keep.
_SIDES = (62, 46, 38, 31, 29, 23, 19, 14, 10, 8, 6)
_WIDEST_BOARD = 930
_NARROWEST_PAGE = 560
_CLOSE_UP_SQUARES = 15
_MARGIN = 14
_OVERVIEW = 168
_RUGGED_ZLIB_LEVEL = 4  # Crevasses, pools and walls add edges, and need harder packing to stay under 50 KiB.


def draw_map(
    sight: Sight, focus: Focus = None, route: Sequence[Square] = (), stops: Sequence[Square] = ()
) -> Picture:
    return _draw(sight, frame(sight, focus, route), route, stops)


def draw_close_up(sight: Sight, space: Area, route: Sequence[Square]) -> Picture:
    """Large enough to pick one's next step from, on a phone."""
    return _draw(sight, centre_window(space, _CLOSE_UP_SQUARES, sight.chart.bounds), route, ())


def _draw(sight: Sight, area: Area, route: Sequence[Square], stops: Sequence[Square]) -> Picture:
    around = read_with_border(sight, area)
    side = next(side for side in _SIDES if side * max(area.columns, area.rows) <= _WIDEST_BOARD)
    canvas = paint_ground(sight, around, area, side)
    keys = _draw_features(canvas, sight, around)
    keys += _draw_route(canvas, route)
    keys += _mark(canvas, Key("Stop", mark=marks.stop), stops)
    keys += draw_creatures(canvas, sight)
    page = _lay_out(canvas, tuple(keys), _draw_inset(sight, area))
    site = sight.encounter.site
    is_rugged = isinstance(site, Berg) and site.kind is not BergKind.GROWLER
    png = encode(page, _RUGGED_ZLIB_LEVEL) if is_rugged else encode(page)
    return Picture(png, describe_map(sight, area, around[1:-1, 1:-1], route))


def _draw_features(canvas: Canvas, sight: Sight, around: Cells) -> list[Key]:
    cells, summit = around[1:-1, 1:-1], find_summit(sight.encounter)
    ground = explain_ground(cells, sight.encounter.site)
    # The marks explain these better.
    for terrain in (Terrain.STEEP, Terrain.CLIFF, *([Terrain.ICE] if sight.truth else [])):
        ground.pop(terrain, None)
    keys = [*ground.values(), *marking.tint_support(canvas, cells, truth=sight.truth)]
    draw_grid(canvas)
    keys += marking.mark_squares(canvas, around, sight.encounter.site, truth=sight.truth)
    keys += draw_walls(canvas, around)
    return keys + _mark(canvas, Key("Summit", palette.GRADUAL[3], marks.summit), [summit] if summit else [])


def _draw_route(canvas: Canvas, route: Sequence[Square]) -> list[Key]:
    if not route:
        return []
    points = [canvas.middle(square) for square in route]
    draw_line(canvas.pixels, points, palette.ROUTE, canvas.side // 5, casing=palette.WHITE)
    return [Key("Route", mark=marks.route), *_mark(canvas, Key("Goal", mark=marks.goal), route[-1:])]


def _mark(canvas: Canvas, key: Key, squares: Sequence[Square]) -> list[Key]:
    assert key.mark
    shown = [square for square in squares if canvas.area.covers(Area.at(square))]
    for square in shown:
        stamp(
            canvas.pixels,
            marks.make_tiles(key.mark, max(canvas.side, SMALLEST_TOKEN))[0],
            canvas.middle(square),
        )
    return [key] if shown else []


def _draw_inset(sight: Sight, area: Area) -> Pixels:
    """The overview, which is empty unless the map shows only part of a berg."""
    site = sight.encounter.site
    if isinstance(site, Berg) and max(site.columns, site.rows) > max(WHOLE_MAP_SIDE, area.columns):
        return draw_overview(sight, site, area, _OVERVIEW)
    return fill(0, 0, palette.PAGE)


def _lay_out(canvas: Canvas, keys: tuple[Key, ...], inset: Pixels) -> Pixels:
    area, (rows, columns) = canvas.area, canvas.pixels.shape
    width = max(LEFT_RULER + columns + _MARGIN, _NARROWEST_PAGE)
    left, footer = (width - _MARGIN + LEFT_RULER - columns) // 2, TOP_RULER + rows + _MARGIN
    legend = draw_legend(keys, width - 2 * _MARGIN - len(inset))
    page = fill(width, footer + max(len(legend), len(inset)) + _MARGIN, palette.PAGE)
    ruler = draw_column_ruler(area.left, area.right, canvas.side)
    paste(page, ruler[:, : width - left + LEFT_RULER // 2], (left - LEFT_RULER // 2, 0))
    paste(page, draw_row_ruler(area.top, area.bottom, canvas.side), (left - LEFT_RULER, TOP_RULER))
    paste(page, canvas.pixels, (left, TOP_RULER))
    paste(page, legend, (_MARGIN, footer))
    paste(page, inset, (width - _MARGIN - len(inset), footer))
    return page
