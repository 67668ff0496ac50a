"""The opening picture of an iceberg: its plan, and below that its side view and the legend."""

from msgspec.structs import replace

from bot.maps import palette
from bot.maps.alt_text import describe_berg
from bot.maps.berg.overview import draw_from_above, locate
from bot.maps.berg.side_view import draw_side_view
from bot.maps.board import MARGIN, PAGE_WIDTH, SMALLEST_PIN, Board, explain_summit
from bot.maps.drawing import symbols
from bot.maps.drawing.canvas import fill, paste, stamp
from bot.maps.framing import WIDEST_VIEW, find_ice
from bot.maps.legend import Key, draw_legend
from bot.maps.palette import Pixels
from bot.maps.picture import Picture, encode
from bot.maps.sites import style_of
from bot.rules.book.iceberg import kind_of
from bot.rules.model.grid import Area, Square
from bot.rules.model.sites import Berg
from bot.rules.world.relief import find_summit, piece_area
from bot.rules.world.visibility import Sight

_SIDE_VIEW = (460, 340)
_RELIEF = 680  # Pixels a side, for a berg too wide to draw square by square.

type Pins = dict[Key, Square]


def draw_berg(sight: Sight) -> Picture:
    berg, piece = style_of(sight).berg, sight.encounter.piece
    assert berg
    summit, landing = find_summit(berg, piece, sight.chart), None if piece else berg.landing
    pins = {explain_summit(summit): summit.square}
    if landing:
        pins[Key(f"Landing {landing.name}", palette.GRADUAL[3], symbols.landing)] = landing
    area = piece_area(piece).clipped(berg.bounds) if piece else berg.bounds
    if area.longer_side <= WIDEST_VIEW:
        plan, keys = _draw_squares(sight, find_ice(sight, area).grown(2).clipped(area), pins)
    else:
        plan, keys = _draw_outline(sight, berg, pins), [*pins]
    if piece:
        height, across = max(summit.height, 1), piece.across
        berg = replace(berg, kind=kind_of(across), across=across, height=height, summit=summit.square)
    side_view = draw_side_view(berg, *_SIDE_VIEW)
    legend = draw_legend(tuple(keys), PAGE_WIDTH - _SIDE_VIEW[0] - 3 * MARGIN)
    page = fill(PAGE_WIDTH, len(plan) + max(len(side_view), len(legend)) + MARGIN, palette.PAGE)
    paste(page, plan, (0, 0))
    paste(page, side_view, (MARGIN, len(plan)))
    paste(page, legend, (_SIDE_VIEW[0] + 2 * MARGIN, len(plan)))
    return Picture(encode(page), describe_berg(berg, landing))


def _draw_squares(sight: Sight, area: Area, pins: Pins) -> tuple[Pixels, list[Key]]:
    board = Board(sight, area)
    board.label_heights([Area.at(square) for square in pins.values()])
    for key, square in pins.items():
        board.pin(key, [square])
    return board.lay_out(PAGE_WIDTH, MARGIN)[0], board.keys


def _draw_outline(sight: Sight, berg: Berg, pins: Pins) -> Pixels:
    pixels, extent = draw_from_above(sight, berg, _RELIEF)
    plan, left = fill(PAGE_WIDTH, _RELIEF + MARGIN, palette.PAGE), (PAGE_WIDTH - _RELIEF) // 2
    plan[:_RELIEF] = palette.WATER[0]
    paste(plan, pixels, (left, 0))
    for key, square in pins.items():
        assert key.symbol
        x, y = locate(square, extent, _RELIEF)
        stamp(plan, symbols.make_tiles(key.symbol, SMALLEST_PIN)[0], (left + x, y))
    return plan
