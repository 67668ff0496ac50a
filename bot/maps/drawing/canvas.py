"""Drawing on arrays of palette colours. Places are (x, y) in pixels, and whatever falls outside is cut."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass

import numpy as np
from PIL import Image, ImageDraw

from bot.maps.palette import CLEAR, INK, STEEPER, Pixels
from bot.rules.model.grid import Area, Square

type Point = tuple[int, int]


@dataclass(frozen=True)
class Canvas:
    """The pixels of an area of the map, `side` of them to a square."""

    pixels: Pixels
    area: Area
    side: int

    def centre(self, space: Area) -> Point:
        return (
            (space.left + space.right - 2 * self.area.left) * self.side // 2,
            (space.top + space.bottom - 2 * self.area.top) * self.side // 2,
        )

    def middle(self, square: Square) -> Point:
        return self.centre(Area.at(square))


def fill(width: int, height: int, colour: int) -> Pixels:
    return np.full((height, width), colour, np.uint8)


def overlap(pixels: Pixels, sprite: Pixels, centre: Point) -> tuple[Pixels, Pixels]:
    """The matching parts of a picture and of a sprite centred on it."""
    height, width = sprite.shape
    left, top = centre[0] - width // 2, centre[1] - height // 2
    under = pixels[max(top, 0) : max(top + height, 0), max(left, 0) : max(left + width, 0)]
    return under, sprite[max(-top, 0) :, max(-left, 0) :][: under.shape[0], : under.shape[1]]


def stamp(pixels: Pixels, sprite: Pixels, centre: Point) -> None:
    under, over = overlap(pixels, sprite, centre)
    np.copyto(under, over, where=over != CLEAR)


def paste(pixels: Pixels, block: Pixels, corner: Point) -> None:
    left, top = corner
    pixels[top : top + block.shape[0], left : left + block.shape[1]] = block


def lay_tiles(pixels: Pixels, tiles: Pixels, choices: np.ndarray, where: np.ndarray) -> None:
    """Stamp `tiles[choices]` on each square of a grid for which `where` holds, all at once."""
    side = tiles.shape[1]
    # Seen as one item, a tile's row of pixels is copied many times faster.
    strips = pixels.view(f"V{side}").reshape(where.shape[0], side, where.shape[1])
    rows, columns = where.nonzero()
    under = np.ascontiguousarray(strips[rows, :, columns]).view(np.uint8).reshape(-1, side, side)
    over = tiles[choices[rows, columns]]
    under *= over <= STEEPER
    under += over
    strips[rows, :, columns] = under.view(strips.dtype)[:, :, 0]


@contextmanager
def pen_on(pixels: Pixels) -> Iterator[ImageDraw.ImageDraw]:
    image = Image.fromarray(pixels)
    yield ImageDraw.Draw(image)
    pixels[:] = np.asarray(image)


def draw_line(pixels: Pixels, points: Sequence[Point], colour: int, width: int, casing: int = INK) -> None:
    """A line with a border, so that it shows on any ground."""
    whole = Area(0, 0, pixels.shape[1], pixels.shape[0])
    box = (
        Area(*np.min(points, axis=0).tolist(), *np.max(points, axis=0).tolist())
        .grown(width + 4)
        .clipped(whole)
    )
    if box.rows and box.columns:
        within = [(x - box.left, y - box.top) for x, y in points]
        with pen_on(pixels[box.top : box.bottom, box.left : box.right]) as pen:
            pen.line(within, casing, width + 4, joint="curve")
            pen.line(within, colour, width, joint="curve")
