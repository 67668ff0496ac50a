"""The parts that every plan shares: the terrain of an area, pins on it, and a page with rulers."""

from collections.abc import Sequence

from bot.maps import palette, rulers
from bot.maps.drawing import symbols
from bot.maps.drawing.canvas import Canvas, Point, fill, paste, stamp
from bot.maps.layers import ground, heights, overlays
from bot.maps.legend import Key
from bot.maps.obstacles import find_rises
from bot.maps.palette import Pixels
from bot.maps.sites import style_of
from bot.maps.squares import read_with_border
from bot.rules.model.grid import Area, Square
from bot.rules.model.terrain import Terrain
from bot.rules.world.relief import Summit
from bot.rules.world.visibility import Sight

PAGE_WIDTH = 1_024
MARGIN = 14
SMALLEST_PIN = 38
# Pixels to a square. There are only a few sizes, because each has its own tiles to make and keep.
_SIDES = (62, 46, 38, 36, 31, 29, 23, 19, 16, 14, 12, 10, 8, 7, 6, 4)
_SMALLEST_GRID = 10


def choose_side(area: Area) -> int:
    """The most pixels to a square with which an area fits the page."""
    room = PAGE_WIDTH - MARGIN - rulers.measure_row_ruler(area.bottom)
    return next(side for side in _SIDES if side * area.longer_side <= room)


class Board:
    """An area's terrain, drawn as large as a page allows, and the keys to what is on it so far."""

    def __init__(self, sight: Sight, area: Area) -> None:
        style, around = style_of(sight), read_with_border(sight, area)
        side = choose_side(area)
        self.cells = around[1:-1, 1:-1]
        self.canvas: Canvas = ground.paint_ground(style, around, area, side)
        keys = ground.explain_ground(self.cells, style)
        tints = overlays.tint_support(self.canvas, self.cells, truth=sight.truth)
        if side >= _SMALLEST_GRID:
            (ground.draw_grid_on_art if style.art else ground.draw_grid)(self.canvas)
        overlaid = overlays.draw_overlays(self.canvas, around, style, truth=sight.truth)
        # The tints and the arrows explain these better.
        if sight.truth:
            keys.pop(Terrain.ICE, None)
        if any(key.symbol is symbols.uphill for key in overlaid):
            keys.pop(Terrain.STEEP, None)
        self.keys = [*keys.values(), *tints, *overlaid]
        self._rises = find_rises(around, style.berg.steepest_step) if style.berg else []
        if self._rises:
            self.keys += heights.draw_faces(self.canvas, self._rises)

    def label_heights(self, keep_clear: Sequence[Area]) -> None:
        if self._rises:
            heights.draw_labels(self.canvas, self.cells, self._rises, keep_clear)

    def pin(self, key: Key, squares: Sequence[Square], smallest: int = SMALLEST_PIN) -> None:
        assert key.symbol
        shown = [square for square in squares if self.canvas.area.contains(square)]
        for square in shown:
            sprite = symbols.make_tiles(key.symbol, max(self.canvas.side, smallest))[0]
            stamp(self.canvas.pixels, sprite, self.canvas.middle(square))
        self.keys += [key] if shown else []

    def measure_page(self, narrowest: int) -> int:
        ruler = rulers.measure_row_ruler(self.canvas.area.bottom)
        return max(ruler + self.canvas.pixels.shape[1] + MARGIN, narrowest)

    def lay_out(self, width: int, footer: int) -> tuple[Pixels, Point]:
        """A page with the board and its rulers above `footer` blank pixels, and the board's corner on it."""
        area, side, (rows, columns) = self.canvas.area, self.canvas.side, self.canvas.pixels.shape
        numbers = rulers.draw_row_ruler(area.top, area.bottom, side)
        left = (width - MARGIN + numbers.shape[1] - columns) // 2
        letters = rulers.draw_column_ruler(area.left, area.right, side, width - left - columns)
        page = fill(width, len(letters) + rows + footer, palette.PAGE)
        paste(page, letters, (left - rulers.OVERHANG, 0))
        paste(page, numbers, (left - numbers.shape[1], len(letters)))
        paste(page, self.canvas.pixels, (left, len(letters)))
        return page, (left, len(letters))


def explain_summit(summit: Summit) -> Key:
    return Key(f"Summit {summit.square.name}, {summit.height:,} ft", palette.GRADUAL[3], symbols.summit)
