"""The symbols that are stamped on single squares. Each function draws one, in any of its variants."""

from collections.abc import Callable
from functools import lru_cache

import numpy as np

from bot.maps import palette
from bot.maps.drawing.canvas import fill
from bot.maps.drawing.lettering import write
from bot.maps.drawing.sketch import Sketch
from bot.maps.palette import Pixels
from bot.rules.model.sizes import Size

type Symbol = Callable[[Sketch, int], None]
VARIANTS = 8  # Of each symbol. One that points somewhere has one for each compass point, clockwise from east.
NORTH = 6
_SMALLEST_LETTERED = 14
_ARROW = (72, 50, 32, 31, 41, 50, 32, 69)


@lru_cache(maxsize=64)
def make_tiles(symbol: Symbol, side: int) -> Pixels:
    sketches = [Sketch(side) for _ in range(VARIANTS)]
    for variant, sketch in enumerate(sketches):
        symbol(sketch, variant)
    return np.array([sketch.finish() for sketch in sketches])


@lru_cache(maxsize=16)
def make_support_tiles(side: int) -> Pixels:
    """The tiles that show what ice holds: a tint and an initial, indexed by Size."""
    tiles = [fill(side, side, colour) for colour in (palette.CLEAR, *palette.SUPPORT)]
    for size in Size if side >= _SMALLEST_LETTERED else ():
        write(tiles[size], size.label[0], min(side * 2 // 3, 26), palette.LETTER, (side // 2, side // 2))
    return np.array(tiles)


def uphill(sketch: Sketch, heading: int) -> None:
    sketch.shape(palette.CHEVRON, *_turn(45 * heading, *_ARROW))


def cracks(sketch: Sketch, heading: int) -> None:
    """Cracks that run out from a break, which lies toward the heading."""
    sketch.line(palette.CRACK, 6, *_turn(45 * heading, 112, 48, 82, 56, 62, 42, 38, 50, 10, 36))
    sketch.line(palette.CRACK, 3, *_turn(45 * heading, 82, 56, 66, 76, 42, 78, 28, 92))
    sketch.line(palette.CRACK, 3, *_turn(45 * heading, 62, 42, 58, 22, 42, 10))


def glint(sketch: Sketch, variant: int) -> None:
    if variant % 2:
        sketch.line(palette.FROST, 3, 22, 66, 62, 26)
        sketch.line(palette.FROST, 3, 46, 66, 68, 44)
    else:
        sketch.oval(palette.FROST, *(np.array([24, 50, 36, 62]) + 3 * variant))
        sketch.oval(palette.FROST, 48, 30, 56, 38)


def drift(sketch: Sketch, variant: int) -> None:
    if variant % 3:
        sketch.shape(palette.SNOW[1], 10, 62, 40, 46, 62, 46, 90, 60, 56, 56)
    else:
        sketch.shape(palette.STONE, 30, 66, 36, 46, 54, 40, 68, 52, 70, 66)
        sketch.shape(palette.BANK[1], 36, 46, 54, 40, 64, 49, 48, 52)


def tree(sketch: Sketch, variant: int) -> None:
    """A snowy pine from above."""
    for tier, (colour, reach) in enumerate(
        zip((*palette.PINE, palette.FROST), (54, 43, 29, 13), strict=True)
    ):
        sketch.shape(colour, *_turn(11 * variant + 22 * tier, *make_star(8, reach, 0.7 * reach)))


def boulder(sketch: Sketch, variant: int) -> None:
    """Each variant is turned, but all are lit from the north-west."""
    outline = np.array(_turn(45 * variant, 2, 44, 18, 12, 54, 2, 88, 18, 98, 56, 78, 92, 42, 98, 12, 80))
    faces = (palette.INK, *palette.ROCK, palette.FROST)
    for colour, scale in zip(faces, (1, 0.9, 0.74, 0.48, 0.22), strict=True):
        sketch.shape(colour, *((outline - 50) * scale + 50 - 16 * (1 - scale)))


def blast(sketch: Sketch, _: int) -> None:
    """Hatching, which lets the ice show through."""
    sketch.line(palette.FLAME, 6, 0, 50, 50, 0)
    sketch.line(palette.FLAME, 6, 50, 100, 100, 50)


def blast_edge(sketch: Sketch, heading: int) -> None:
    sketch.shape(palette.FLAME, *_turn(heading // 2 * 90, 82, 0, 100, 0, 100, 100, 82, 100))


def ripple(sketch: Sketch, _: int) -> None:
    sketch.line(palette.WATER[2], 6, 20, 54, 35, 44, 50, 54, 65, 44, 80, 54)


def flood(sketch: Sketch, _: int) -> None:
    sketch.line(palette.SPRAY, 7, 26, 56, 38, 44, 50, 56, 62, 44, 74, 56)


def current(sketch: Sketch, heading: int) -> None:
    for left in (24, 48):
        sketch.line(palette.CHEVRON, 8, *_turn(45 * heading, left, 26, left + 24, 50, left, 74))


def veil(sketch: Sketch, _: int) -> None:
    sketch.shape(palette.VEIL, 0, 0, 100, 0, 100, 100, 0, 100)


def crust(sketch: Sketch, _: int) -> None:
    for left in (12, 45, 78):
        sketch.shape(palette.VIOLET, left, 0, left + 10, 0, left + 10, 100, left, 100)


def pinhole(sketch: Sketch, _: int) -> None:
    sketch.shape(palette.WHITE, 2, 70, 16, 50, 38, 54, 50, 76, 36, 98, 10, 96)
    sketch.shape(palette.WATER[0], 10, 72, 20, 58, 34, 62, 42, 76, 32, 90, 16, 88)


def creak(sketch: Sketch, _: int) -> None:
    sketch.line(palette.AMBER, 16, 0, 0, 100, 0, 100, 100, 0, 100, 0, 0)
    sketch.shape(palette.INK, 74, 0, 100, 52, 48, 52)
    sketch.shape(palette.AMBER, 74, 10, 93, 47, 55, 47)
    sketch.line(palette.INK, 7, 74, 22, 74, 34)
    sketch.line(palette.INK, 7, 74, 41, 74, 43)


def piton(sketch: Sketch, _: int) -> None:
    sketch.line(palette.INK, 11, 26, 26, 56, 56)
    sketch.oval(palette.INK, 4, 4, 38, 38)
    sketch.oval(palette.HEMP, 13, 13, 29, 29)


def cliff(sketch: Sketch, heading: int) -> None:
    """On the square at the foot, with teeth that point down. The heading is toward the top."""
    _draw_face(sketch, heading, palette.CLIFF_FACE)
    for middle in () if heading % 2 else (25, 75):
        sketch.shape(palette.INK, *_turn(45 * heading, 90, middle - 17, 56, middle, 90, middle + 17))


def wall(sketch: Sketch, heading: int) -> None:
    _draw_face(sketch, heading, palette.WALL)


def _draw_face(sketch: Sketch, heading: int, colour: int) -> None:
    """A band along one side of a square, or a patch in one corner."""
    for fill_with, start in ((colour, 60), (palette.INK, 86)):
        top = start if heading % 2 else 0
        sketch.shape(fill_with, *_turn(heading // 2 * 90, start, top, 100, top, 100, 100, start, 100))


def puddle(sketch: Sketch, _: int) -> None:
    sketch.oval(palette.POOL[1], 24, 34, 76, 66)


def route(sketch: Sketch, _: int) -> None:
    sketch.line(palette.ROUTE, 22, 0, 50, 100, 50)


def stop(sketch: Sketch, _: int) -> None:
    for colour, inset in ((palette.WHITE, 14), (palette.ROUTE, 20), (palette.WHITE, 36)):
        sketch.oval(colour, inset, inset, 100 - inset, 100 - inset)


def rope(sketch: Sketch, _: int) -> None:
    sketch.line(palette.INK, 22, 0, 50, 100, 50)
    sketch.line(palette.HEMP, 10, 0, 50, 100, 50)


def shoreline(sketch: Sketch, _: int) -> None:
    sketch.line(palette.INK, 22, 0, 60, 40, 42, 100, 56)
    sketch.line(palette.WHITE, 10, 0, 66, 40, 48, 100, 62)


def hitch(sketch: Sketch, _: int) -> None:
    sketch.line(palette.INK, 26, 0, 50, 100, 50)
    sketch.line(palette.TIMBER, 14, 0, 50, 100, 50)


def goal(sketch: Sketch, _: int) -> None:
    sketch.line(palette.ROUTE, 12, 4, 4, 96, 4, 96, 96, 4, 96, 4, 4)


def summit(sketch: Sketch, _: int) -> None:
    sketch.shape(palette.INK, 50, 2, 100, 90, 0, 90)
    sketch.shape(palette.RED, 50, 18, 86, 82, 14, 82)
    sketch.shape(palette.WHITE, 50, 18, 66, 48, 34, 48)


def landing(sketch: Sketch, _: int) -> None:
    for colour, inset in ((palette.INK, 0), (palette.GOLD, 14)):
        sketch.shape(colour, 50, inset, 100 - inset, 50, 50, 100 - inset, inset, 50)


def make_star(points: int, outer: float, inner: float) -> list[float]:
    """The corners of a star round the middle of a sketch."""
    return [
        number
        for corner in range(2 * points)
        for number in _turn(180 * corner / points, 50 + (inner if corner % 2 else outer), 50)
    ]


def _turn(degrees: float, *points: float) -> list[float]:
    centred = np.array(points[::2]) - 50 + 1j * (np.array(points[1::2]) - 50)
    turned = centred * np.exp(1j * np.radians(degrees)) + 50 + 50j
    return [number for point in turned.tolist() for number in (point.real, point.imag)]
