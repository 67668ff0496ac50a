"""Smooth noise that depends on nothing but a seed and a place, so any part of a map can be made alone.

Only integer hashing and plain arithmetic are used: unlike sines, they give the same bits on every machine.
"""

from collections.abc import Callable
from dataclasses import dataclass
from functools import lru_cache, partial

import numpy as np
from numpy.typing import NDArray

from bot.rules.model.grid import Area
from bot.terrain.dice import digest

type Field = NDArray[np.float64]
type Mask = NDArray[np.bool_]
type Integers = NDArray[np.int64]
type Feet = NDArray[np.int16]


@dataclass(frozen=True)
class Noise:
    """Hills and hollows from `coarsest` down to `finest` squares wide: within ±1, and mostly within ±0.4."""

    seed: int
    name: str
    coarsest: float
    finest: float

    def along(self, places: Field) -> Field:
        line: Field = self.over(places, np.zeros(1))[0]
        return line

    def over(self, xs: Field, ys: Field, spacing: float = 0) -> Field:
        """Every x with every y, indexed [row, column], without the detail that is finer than `spacing`."""
        total = np.zeros((len(ys), len(xs)))
        for width, weight, salt in _octaves(self):
            if width >= spacing:
                knots = partial(_hash_knots, salt[:8])
                layer = _interpolate(xs / width + salt[8] / 256, ys / width + salt[9] / 256, knots)
                layer *= weight
                total += layer
        return total


class Lattice:
    """A field that changes slowly: worked out every `spacing` squares, and smoothed between them."""

    def __init__(self, field: Callable[[Field, Field], Field], bounds: Area, spacing: int) -> None:
        self._area, self._spacing = bounds.grown(2 * spacing), spacing
        xs, ys = axes(self._area)
        self._knots = field(xs[::spacing], ys[::spacing]).T

    def over(self, xs: Field, ys: Field) -> Field:
        """Past the bounds, it stays as it is at their edge."""
        left, top, right, bottom = self._area.grown(-2 * self._spacing)
        # The knots start two spacings out, and a spline lags its knots by half of one.
        xs, ys = (
            (places.clip(first, last) - first) / self._spacing + 1.5
            for places, first, last in ((xs, left, right - self._spacing), (ys, top, bottom - self._spacing))
        )
        return _interpolate(xs, ys, lambda columns, rows: self._knots[np.ix_(columns, rows)])


def axes(area: Area) -> tuple[Field, Field]:
    return np.arange(area.left, area.right, dtype=float), np.arange(area.top, area.bottom, dtype=float)


def distance(east: Field, south: Field) -> Field:
    return np.sqrt(east * east + south * south)


def ease(part: Field) -> Field:
    """An S-curve from 0 to 1."""
    part = part.clip(0, 1)
    return part * part * (3 - 2 * part)


@lru_cache(maxsize=64)
def _octaves(noise: Noise) -> list[tuple[float, float, bytes]]:
    """The width, weight and salt of each."""
    widths = [noise.coarsest]
    while widths[-1] / 2 >= noise.finest:
        widths.append(widths[-1] / 2)
    salts = [digest(10, noise.seed, noise.name, octave) for octave in range(len(widths))]
    return [(width, width / sum(widths), salt) for width, salt in zip(widths, salts, strict=True)]


def _interpolate(xs: Field, ys: Field, knots_at: Callable[[Integers, Integers], Field]) -> Field:
    columns, rows = np.floor(xs).astype(np.int64), np.floor(ys).astype(np.int64)
    knots = knots_at(np.arange(columns[0], columns[-1] + 3), np.arange(rows[0], rows[-1] + 3))
    across = _blend(knots, columns - columns[0], xs - columns)
    return _blend(across.T.copy(), rows - rows[0], ys - rows)


def _blend(knots: Field, first: Integers, part: Field) -> Field:
    """A quadratic B-spline, whose contours do not show the lattice."""
    before, middle, after = knots[:-2], knots[1:-1], knots[2:]
    start, slope, bend = (before + middle) / 2, middle - before, (before + after) / 2 - middle
    blended = bend.take(first, axis=0)
    for term in (slope, start):  # In place, which saves making arrays.
        blended *= part[:, None]
        blended += term.take(first, axis=0)
    return blended


def _hash_knots(salt: bytes, columns: Integers, rows: Integers) -> Field:
    """SplitMix64's finaliser of each knot's place, indexed [column, row]."""
    bits = ((columns[:, None] << 32) + rows).view(np.uint64) + np.uint64(int.from_bytes(salt))
    bits = (bits ^ bits >> 30) * 0xBF58476D1CE4E5B9
    bits = (bits ^ bits >> 27) * 0x94D049BB133111EB
    return (bits >> 40) / 2**23 - 1
