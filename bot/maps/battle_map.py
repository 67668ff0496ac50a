"""The map of an encounter: the board, with its route and creatures, and its legend."""

from collections.abc import Sequence

from bot.maps import palette
from bot.maps.alt_text import describe_map
from bot.maps.art import encode_over_art
from bot.maps.berg.overview import draw_overview
from bot.maps.board import MARGIN, Board, explain_summit
from bot.maps.creatures import creatures_on_show
from bot.maps.drawing import symbols
from bot.maps.drawing.canvas import Point, draw_line, fill, paste
from bot.maps.framing import WHOLE_MAP_SIDE, Focus, centre_window, frame
from bot.maps.layers.overlays import outline_blast
from bot.maps.legend import Key, draw_legend
from bot.maps.palette import Pixels
from bot.maps.picture import Picture, encode
from bot.maps.sites import style_of
from bot.maps.tokens.placement import SMALLEST_TOKEN, draw_creatures
from bot.rules.model.grid import SQUARE_FEET, Area, Square
from bot.rules.world.relief import find_summit
from bot.rules.world.visibility import Sight

_NARROWEST_PAGE = 640
_CLOSE_UP_SQUARES = 15
_OVERVIEW = 184
_LARGEST_PNG = 70 * 1_024  # For a map that is shown whole, or a window on the action.


def draw_map(
    sight: Sight,
    focus: Focus = None,
    route: Sequence[Square] = (),
    stops: Sequence[Square] = (),
    include: Sequence[Square] = (),
    blast: Sequence[Square] = (),
) -> Picture:
    """`include` is what the post is about: the frame widens to hold those squares, and those of a blast."""
    if blast:
        box = Area.around(*blast)
        focus, include = focus or box.corner, [box.corner, box.far_corner, *include]
    return _draw(sight, frame(sight, focus, route, include), route, stops, blast)


def draw_close_up(sight: Sight, space: Area, route: Sequence[Square]) -> Picture:
    """The ground round a creature, drawn large enough to pick its next step on a phone."""
    return _draw(sight, centre_window(space, _CLOSE_UP_SQUARES, sight.chart.bounds), route, ())


def _draw(
    sight: Sight, area: Area, route: Sequence[Square], stops: Sequence[Square], blast: Sequence[Square] = ()
) -> Picture:
    board, berg = Board(sight, area), style_of(sight).berg
    summits = [find_summit(berg, sight.encounter.piece, sight.chart)] if berg else []
    board.keys += outline_blast(board.canvas, blast)
    if route:
        points = [board.canvas.middle(square) for square in _part_in_view(route, area)]
        draw_line(board.canvas.pixels, points, palette.ROUTE, max(board.canvas.side // 5, 3), palette.WHITE)
        board.keys.append(Key("Route", symbol=symbols.route))
    pinned = [*(summit.square for summit in summits), *route[-1:], *stops]
    board.label_heights([*map(Area.at, pinned), *(creature.space for creature in creatures_on_show(sight))])
    for summit in summits:
        board.pin(explain_summit(summit), [summit.square])
    board.pin(Key("Goal", symbol=symbols.goal), route[-1:], SMALLEST_TOKEN)
    board.pin(Key("Stop", symbol=symbols.stop), stops, SMALLEST_TOKEN)
    board.keys += draw_creatures(board.canvas, sight)
    inset = fill(0, 0, palette.PAGE)
    if berg and berg.across > SQUARE_FEET * area.columns:
        inset = draw_overview(sight, berg, area, _OVERVIEW)
    page, corner = _lay_out(board, inset)
    alt = describe_map(sight, area, board.cells, route, blast)
    if art := style_of(sight).art:
        return Picture(encode_over_art(page, corner, board.canvas, art, sight.chart.bounds), alt, "jpg")
    png = encode(page)
    is_bulky = len(png) > _LARGEST_PNG and area.longer_side <= WHOLE_MAP_SIDE
    return Picture(encode(page, zlib_level=4) if is_bulky else png, alt)


def _part_in_view(route: Sequence[Square], area: Area) -> Sequence[Square]:
    """Up to the square at which it last leaves the area, since it may go on for miles."""
    is_shown = list(map(area.grown(1).contains, route))
    return route[: len(route) - is_shown[::-1].index(True) + 1] if any(is_shown) else route


def _lay_out(board: Board, inset: Pixels) -> tuple[Pixels, Point]:
    width = board.measure_page(_NARROWEST_PAGE)
    legend = draw_legend(tuple(board.keys), width - 2 * MARGIN - len(inset))
    footer = max(len(legend), len(inset)) + MARGIN
    page, corner = board.lay_out(width, MARGIN + footer)
    paste(page, legend, (MARGIN, len(page) - footer))
    paste(page, inset, (width - MARGIN - len(inset), len(page) - footer))
    return page, corner
