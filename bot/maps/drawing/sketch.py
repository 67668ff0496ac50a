"""Drawing a small sprite at any size, in coordinates that run from 0 to 100."""

import numpy as np
from PIL import Image, ImageDraw

from bot.maps.palette import CLEAR, ICE, RGB, Pixels, match

_SMOOTHING = 3


class Sketch:
    """A `smooth` sprite has soft edges. They cost bytes, so symbols that cover a map do without."""

    def __init__(self, side: int, *, smooth: bool = False) -> None:
        self._enlarged = _SMOOTHING if smooth else 1
        self._image = Image.new("L", (side * self._enlarged,) * 2, CLEAR)
        self._pen = ImageDraw.Draw(self._image)

    def oval(self, colour: int, *box: float) -> None:
        self._pen.ellipse(self._scale(box), colour)

    def shape(self, colour: int, *corners: float) -> None:
        self._pen.polygon(self._scale(corners), colour)

    def line(self, colour: int, width: float, *points: float) -> None:
        self._pen.line(self._scale(points), colour, max(1, self._scale((width,))[0]), joint="curve")

    def finish(self) -> Pixels:
        drawn = np.array(self._image)
        return drawn if self._enlarged == 1 else _shrink(drawn)

    def _scale(self, numbers: tuple[float, ...]) -> list[int]:
        return [round(number * (self._image.width - 1) / 100) for number in numbers]


def _shrink(drawn: Pixels) -> Pixels:
    """Average each block of pixels. Outer edges are blended with ice, which is what they mostly lie on."""
    side = len(drawn) // _SMOOTHING
    blocks = np.array([drawn[y::_SMOOTHING, x::_SMOOTHING] for y, x in np.ndindex(_SMOOTHING, _SMOOTHING)])
    sprite: Pixels = blocks[0].reshape(side, side).copy()
    edge = (blocks != sprite).any(axis=0)
    mixed = blocks[:, edge]
    colours = RGB[np.where(mixed == CLEAR, ICE[0], mixed)].mean(axis=0)
    sprite[edge] = match(colours) * ((mixed != CLEAR).mean(axis=0) > 0.25)
    return sprite
