"""A berg's waterline: straight cracks and bays, roughened at every scale down to a few squares."""

from math import sqrt

import numpy as np

from bot.rules.model.grid import SQUARE_FEET, Area
from bot.terrain.dice import MapDice, digest
from bot.terrain.noise import Field, Mask, axes, distance

SEA_MARGIN = 8
FULL_TURN = 4  # Bearings are measured round a diamond, which needs no trigonometry.
BLUNTING = 0.55  # Squares cut from the west and east capes, so that the width is exact.
SHORTEST_CRACK = 2.4
USUAL_REACH = 0.8  # From the centre to the coast, before the berg is stretched to its size.


class Outline:
    """The coast has one distance from the centre on each bearing, so the berg is always in one piece."""

    def __init__(self, seed: int, across: int) -> None:
        self.span = round(across / SQUARE_FEET)
        self._bearings, self._reaches = _roll_coast(seed, self.span)
        self._least_reach = min(float(self._reaches.min()), USUAL_REACH)
        east, south = (self._reaches * part for part in _point_along(self._bearings))
        length = max(round(self.span * MapDice(seed, "length").between(0.72, 1)), min(self.span, 4))
        self.bounds = Area(0, 0, self.span + 2 * SEA_MARGIN, length + 2 * SEA_MARGIN)
        self._centre_x, self._scale_x = _fit(east, self.span, BLUNTING)
        self._centre_y, self._scale_y = _fit(south, length, BLUNTING / 2)

    @property
    def centre(self) -> tuple[float, float]:
        """A straight line from here to any square of the berg stays on the berg."""
        return self._centre_x, self._centre_y

    def is_inland(self, area: Area, squares: int = 0) -> bool:
        """Whether all of it is surely so far from the sea. A false answer proves nothing."""
        east = max(abs(x - self._centre_x) for x in area[::2]) / self._scale_x
        south = max(abs(y - self._centre_y) for y in area[1::2]) / self._scale_y
        spare = self._least_reach - sqrt(east * east + south * south)
        return spare * min(self._scale_x, self._scale_y) > squares

    def find_land(self, area: Area) -> Mask:
        if self.is_inland(area):
            return np.ones((area.rows, area.columns), bool)
        return self.measure_inland(*axes(area)) > 0

    def measure_inland(self, xs: Field, ys: Field) -> Field:
        """Roughly how many squares from the sea each point is. The sea is 0 or less."""
        east, south = (xs - self._centre_x) / self._scale_x, (ys[:, None] - self._centre_y) / self._scale_y
        turn = south / (abs(east) + abs(south) + 1e-9)
        reach = np.interp(np.where(east < 0, 3 - turn, 1 + turn), self._bearings, self._reaches)
        radius = distance(east, south)
        # Far from the sea the coast's notches are forgotten, or they would run to the centre as spokes.
        nearness = (radius / reach).clip(0, 1)
        reach = USUAL_REACH + (reach - USUAL_REACH) * nearness * nearness
        inland = (reach - radius) * min(self._scale_x, self._scale_y)
        return np.where((xs >= SEA_MARGIN) & (xs < SEA_MARGIN + self.span), inland, 0)


def _roll_coast(seed: int, span: int) -> tuple[Field, Field]:
    """Halve each stretch of coast again and again, and push each new corner in or out."""
    corners = 5 + MapDice(seed, "corners").below(3)
    bearings = np.arange(corners + 1) * FULL_TURN / corners
    reaches = USUAL_REACH + min(span / 45, 0.23) * _roll_pushes(seed, corners)
    while 3 * span / corners > 2 * SHORTEST_CRACK:
        corners *= 2
        finer = np.arange(corners + 1) * FULL_TURN / corners
        bearings, reaches = (
            finer,
            np.interp(finer, bearings, reaches) + _roll_pushes(seed, corners) * 1.3 / corners,
        )
    return bearings, reaches


def _roll_pushes(seed: int, corners: int) -> Field:
    """From −1 to 1 for each corner, and the first again to close the ring."""
    pushes = digest(corners, seed, "coast", corners)
    return np.frombuffer(pushes + pushes[:1], np.uint8) / 127.5 - 1


def _point_along(bearings: Field) -> tuple[Field, Field]:
    """The east and south parts of one step on each bearing, clockwise from north."""
    south = 1 - abs(bearings - 2)
    east = (1 - abs(south)) * np.where(bearings < 2, 1, -1)
    length = distance(east, south)
    return east / length, south / length


def _fit(coast: Field, squares: int, overhang: float) -> tuple[float, float]:
    """The centre and the scale that stretch the coast over so many squares, inside the margin."""
    scale = float((squares + 2 * overhang) / (coast.max() - coast.min()))
    return float(SEA_MARGIN - 0.5 - overhang - coast.min() * scale), scale
