"""Crevasses: jagged cracks of rolled length, width and depth, which end early only at the sea."""

from math import sqrt
from typing import NamedTuple

import numpy as np

from bot.rules.model.grid import SQUARE_FEET, Area
from bot.terrain.dice import MapDice, digest
from bot.terrain.masks import spread
from bot.terrain.noise import Integers, Mask

USUAL_SQUARES = 110  # Of one crevasse.
POOLED = 3  # One dry crevasse in so many holds a pool.
STRETCH = 4  # Squares that a crack runs before it veers.
PLACES = 100  # Tried for each heading.
HEADINGS = 4
PATIENCE = 12  # Crevasses that find no place before the area is taken to be full.
_REACH = 70  # Squares that no crevasse can span.


class Crevasse(NamedTuple):
    xs: Integers
    ys: Integers
    width: int
    depth: int
    pooled: bool
    box: Area

    def moved(self, east: int, south: int) -> Crevasse:
        return self._replace(xs=self.xs + east, ys=self.ys + south, box=self.box.moved(east, south))


class Room(NamedTuple):
    """Where in an area crevasses may go."""

    area: Area
    land: Mask
    barred: Mask
    bridges: Mask  # Land that a crevasse passes beneath, if it cannot be avoided.


def place_crevasses(dice: MapDice, room: Room, quota: float) -> list[Crevasse]:
    """Roll crevasses until they cover about `quota` squares. No two touch."""
    # One gather then sums a crack's squares of each kind, in three fields of bits.
    land, bridge, barred = 1, 1 << 10, 1 << 20
    costs = np.zeros((room.area.rows + 2 * _REACH, room.area.columns + 2 * _REACH), np.int32)
    inside = costs[_REACH:-_REACH, _REACH:-_REACH]
    inside[room.land] = land
    inside[room.land & room.bridges] = bridge
    inside[room.land & room.barred | _find_rim(room.land)] = barred
    columns, flat = costs.shape[1], costs.ravel()
    starts = np.flatnonzero(flat == land)
    ring = (np.arange(-1, 2)[:, None] * columns + np.arange(-1, 2)).ravel()
    places = PLACES if len(starts) < 0.9 * inside.size else PLACES // 4  # On open ground most will do.
    slack = max(np.count_nonzero(room.land) / 200, 1.5)
    placed: list[Crevasse] = []
    misses = 0
    while quota > min(1.5 * slack, USUAL_SQUARES / 2) and misses < PATIENCE and len(starts):
        length, width, depth = dice.roll(3, 10) * 10, dice.roll(5, 6), dice.roll(1, 4) * 25
        best, least = None, np.inf
        for _ in range(HEADINGS):
            xs, ys = _roll_crack(dice, length / SQUARE_FEET, round(width / SQUARE_FEET))
            offsets = ys * columns + xs
            picks = np.frombuffer(digest(4 * places, dice.below(2**32)), "<u4")
            corners = starts[picks % len(starts)] - offsets[picks // len(starts) % len(offsets)]
            sums = flat.take(corners + offsets[:, None]).sum(axis=0, dtype=np.int32)
            cut, bridged = sums % bridge, sums % barred // bridge
            # A whole crevasse may overrun the quota by more, or long ones would too often be rolled again.
            fits = (sums < barred) & (cut <= quota + slack * np.where(cut + bridged == len(offsets), 3, 0.5))
            faults = np.where(fits, len(offsets) - cut + bridged, np.inf)
            if faults.min() < least:
                best, least = corners[faults.argmin()] + offsets, faults.min()
            if least <= len(offsets) / 10:
                break
        # A crack that is mostly out at sea is a last resort.
        if best is None or least > len(best) * (0.4 + 0.1 * misses):
            misses += 1
            continue
        ys, xs = np.divmod(best[flat[best] == land], columns)
        flat[best + ring[:, None]] = barred
        xs, ys = xs + room.area.left - _REACH, ys + room.area.top - _REACH
        box = Area(int(xs.min()), int(ys.min()), int(xs.max()) + 1, int(ys.max()) + 1)
        placed.append(Crevasse(xs, ys, width, depth, dice.below(POOLED) == 0, box))
        quota -= len(xs)
    return placed


def _find_rim(land: Mask) -> Mask:
    """The land along the area's edge. A crack that stays off it cannot run into the next area."""
    inside = np.zeros_like(land)
    inside[1:-1, 1:-1] = True
    return spread(land) & ~inside


def _roll_crack(dice: MapDice, length: float, width: int) -> tuple[Integers, Integers]:
    """The squares of a crack on any heading, pointed at both ends, with no gap that a diagonal could pass."""
    heading = dice.between(-0.9, 0.9)
    skew = sqrt(1 + heading * heading)
    count, breadth = round(length / skew), round(width * skew)
    along = np.arange(count)
    slants = np.array([heading + dice.between(-0.4, 0.4) for _ in range(0, count, STRETCH)]).clip(-1, 1)
    breadths = np.minimum(2 * np.minimum(along + 1, count - along) - 1, breadth)
    low = np.rint(slants.repeat(STRETCH)[:count].cumsum() - breadths / 2).astype(np.int64)
    high = low + breadths
    low[1:], high[1:] = np.minimum(low[1:], high[:-1] - 1), np.maximum(high[1:], low[:-1] + 1)
    aside = np.arange(low.min(), high.max())
    xs, ys = ((aside >= low[:, None]) & (aside < high[:, None])).nonzero()
    return (xs, ys) if dice.below(2) else (ys, xs)
