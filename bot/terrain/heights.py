"""The lie of a berg: ridges, benches and hollows that rise from the sea to one summit."""

from functools import reduce
from math import sqrt
from typing import NamedTuple

import numpy as np

from bot.rules.model.grid import Area, Square
from bot.rules.model.sites import RELIEF_SIDE, Berg
from bot.terrain.luck import Luck
from bot.terrain.noise import Field, Mask, Noise, Whole, axes, distance, ease
from bot.terrain.outline import Outline

WIDEST_HILL = 24  # Squares. A wider berg has more hills, not wider ones: every view of it has a shape.
WATERS_EDGE = 3  # Feet: the highest that a slope can be beside the sea.
BENCHES = 5


class Lie(NamedTuple):
    """An area of bare ground, before any feature is cut into it."""

    area: Area
    land: Mask
    elevation: Whole
    steepness: Field
    dampness: Field  # Highest where meltwater would gather.


class Heights:
    """How high the ground is, from 0 at the sea to 1 at the summit."""

    def __init__(self, seed: int, outline: Outline) -> None:
        self._outline = outline
        self._hill = min(2.5 + outline.span / 7, WIDEST_HILL)
        self._hills = Noise(seed, "hills", self._hill, max(self._hill / 4, 2.5))
        self._ridges = Noise(seed, "ridges", 1.4 * self._hill, 0.7 * self._hill)
        self._faces = _roll_faces(Luck(seed, "peak"))
        self._uplands = Noise(seed, "uplands", outline.span / 4, outline.span / 16)

    def find_summit(self) -> Square:
        """A high point well inland."""
        xs, ys = self._sample()
        inland = self._outline.measure_inland(xs, ys)
        rise = self._measure_ground(xs, ys, inland, self._spacing) * (
            inland >= max(0.55 * inland.max(), min(inland.max(), 2.5))
        )
        row, column = divmod(int(rise.argmax()), RELIEF_SIDE)
        return Square(int(xs[column]), int(ys[row]))

    def draw_relief(self, berg: Berg) -> bytes:
        xs, ys = self._sample()
        inland = self._outline.measure_inland(xs, ys)
        rise = self._add_landmarks(berg, xs, ys, self._measure_ground(xs, ys, inland, self._spacing))
        return np.where(inland > 0, 1 + np.floor(254 * rise), 0).astype(np.uint8).tobytes()

    def survey(self, berg: Berg, area: Area) -> Lie:
        """Steepness needs the ground two squares further out."""
        xs, ys = axes(area.grown(2))
        inland = self._outline.measure_inland(xs, ys)
        rise = self._add_landmarks(berg, xs, ys, self._measure_ground(xs, ys, inland))
        land = inland > 0
        feet = 1 + np.floor(rise * (berg.height - 1)).astype(np.int64)
        inner = np.s_[2:-2, 2:-2]
        ashore = _add_neighbours(land.astype(float))[1:-1, 1:-1] == 9
        ashore |= rise[inner] == 1  # The smallest growlers have no square that is not beside the sea.
        elevation = np.where(ashore, feet[inner], np.minimum(feet[inner], WATERS_EDGE)) * land[inner]
        steepness = _add_neighbours(
            distance(rise[1:-1, 2:] - rise[1:-1, :-2], rise[2:, 1:-1] - rise[:-2, 1:-1])
        )
        return Lie(area, land[inner], elevation, steepness, -rise[inner] - steepness * self._hill / 40)

    @property
    def _spacing(self) -> float:
        return self._outline.bounds.columns / RELIEF_SIDE

    def _sample(self) -> tuple[Field, Field]:
        middles = (np.arange(RELIEF_SIDE) + 0.5) / RELIEF_SIDE
        return np.floor(middles * self._outline.bounds.columns), np.floor(middles * self._outline.bounds.rows)

    def _measure_ground(self, xs: Field, ys: Field, inland: Field, spacing: float = 0) -> Field:
        hills = self._hills.over(xs, ys, spacing)
        crests = 0.2 - abs(self._ridges.over(xs, ys, spacing))
        dome = (inland / (0.45 * self._outline.span)).clip(0, 1)
        uplands = self._uplands.over(xs, ys) if self._hill == WIDEST_HILL else 0
        rise = 0.25 + 0.28 * dome + 0.25 * uplands + 0.55 * hills + 0.35 * crests
        # Where a ridge meets the sea the coast is sheer; between ridges it shelves.
        inshore = 1 - (inland / (self._hill * (1.3 - ease(0.45 + 2.5 * crests)))).clip(0, 1)
        rise = np.maximum(rise, 0.1 + 0.3 * (rise - 0.1)).clip(0.01, 0.9)
        return _cut_benches(rise * (1 - inshore * inshore))

    def _add_landmarks(self, berg: Berg, xs: Field, ys: Field, rise: Field) -> Field:
        """Draw the ground down to a beach at the landing, and up to a faceted peak at the summit."""
        beach = ease(distance(xs - berg.landing.x, ys[:, None] - berg.landing.y) / (1.1 * self._hill))
        east, south = xs - berg.summit.x, ys[:, None] - berg.summit.y
        descent = reduce(np.maximum, (a * east + b * south for a, b in self._faces))
        peak = 1 - np.minimum(descent / (1.5 * self._hill), 1)
        shaped: Field = 1 - (1 - rise * beach) * (1 - peak * peak)
        return shaped


def _roll_faces(luck: Luck) -> list[tuple[float, float]]:
    """How fast each face of the peak falls to the east and to the south."""
    faces = []
    east, south = luck.between(-1, 1), 1.0
    for _ in range(4):
        east, south, skew = -south, east, luck.between(-0.4, 0.4)
        pitch = luck.between(0.6, 1.4) / sqrt(east * east + south * south)
        faces.append((pitch * (east + skew * south), pitch * (south - skew * east)))
    return faces


def _cut_benches(rise: Field) -> Field:
    """Bend an even slope into treads and risers. The risers are where cliffs will stand."""
    steps = rise * BENCHES
    below = np.floor(steps)
    return 0.35 * rise + 0.65 * (below + ease(steps - below)) / BENCHES


def _add_neighbours(field: Field) -> Field:
    """The sum of each 3 × 3, which leaves out the rim."""
    rows = field[:-2] + field[1:-1] + field[2:]
    return rows[:, :-2] + rows[:, 1:-1] + rows[:, 2:]
