"""Marks the sheer steps of the ground as cliffs, and turns stretches of them into ice walls."""

from functools import cached_property
from typing import NamedTuple

import numpy as np

from bot.rules.book.iceberg import cliff_squares
from bot.rules.model.sites import Berg
from bot.rules.world.relief import LOWEST_CLIFF
from bot.terrain.berg.terraces import TALLEST_CLIFF, Ground, can_be_wall
from bot.terrain.masks import neighbour_pairs, spread
from bot.terrain.noise import Feet, Integers, Mask

WALL_SHARE = 0.02  # Of borders.
_DEPTHS = np.array([0, *(cliff_squares(feet) for feet in range(1, TALLEST_CLIFF + 1))], np.int8)


class Faces(NamedTuple):
    cliffs: Feet  # For each square of a cliff, the height of the step that it tops.
    wall_east: Feet
    wall_south: Feet


class SheerSteps:
    """The steps that are climbed. `crevasses` cut through them."""

    def __init__(self, berg: Berg, ground: Ground, crevasses: Mask) -> None:
        self._berg, self._ground, self._crevasses = berg, ground, crevasses
        self._pairs = list(neighbour_pairs(ground.elevation.shape[1]))
        feet, terrace, sheer = (field.ravel() for field in ground)
        solid = ~crevasses.ravel()
        rises, self._rises = [], []
        for one, other in self._pairs:
            rise = feet[other] - feet[one]
            rises.append(rise * ((abs(rise) >= LOWEST_CLIFF) & solid[one] & solid[other]))
            is_edge = (terrace[one] != terrace[other]) & sheer[one] & sheer[other]
            is_edge |= (terrace[one] == 0) | (terrace[other] == 0) | (abs(rise) > berg.steepest_step)
            self._rises.append(rises[-1] * is_edge)
        if berg.steepest_step > LOWEST_CLIFF:  # A slope that falls away from a brink is climbed too.
            tops = self._find_brinks(self._rises).ravel() > 0
            self._rises = [
                rise * np.where(rise > 0, tops[other], tops[one])
                for rise, (one, other) in zip(rises, self._pairs, strict=True)
            ]

    def mark(self, order: Integers, counted: Mask, quota: float, no_walls: Mask) -> Faces:
        """Build walls where `order` is lowest, until `quota` of the `counted` squares are cliff."""
        brinks = self._find_brinks(self._rises)
        cliffs = self._deepen(brinks, self._room)
        count = np.count_nonzero(cliffs[counted])
        fits = can_be_wall(self._berg, brinks)
        fits &= ~(no_walls | spread(self._ground.terrace == 0) | self._find_uneven(brinks))
        if count <= quota or not fits.any():
            return Faces(cliffs, np.zeros_like(cliffs), np.zeros_like(cliffs))
        depths = _DEPTHS.take(brinks, mode="clip") * counted
        freed = np.bincount(order[fits], depths[fits]).cumsum() * count / depths.sum()
        return self._build_walls(fits & (order <= abs(freed - (count - quota)).argmin()))

    def _build_walls(self, tops: Mask) -> Faces:
        walled, (columns, size) = tops.ravel(), (tops.shape[1], tops.size)
        east, south = np.zeros((2, size + columns + 1), np.int16)
        for wall, (one, other), rise in zip((east, south), self._pairs, self._rises, strict=False):
            wall[: len(rise)] = rise * ((rise > 0) & walled[other]) - rise * ((rise < 0) & walled[one])
        # Whether a wall meets each square's south-east corner.
        corners = (east[:size] | east[columns:-1] | south[:size] | south[1 : size + 1]) > 0
        barred = (east > 0, south > 0, np.roll(corners, 1), corners)
        rises = [rise * ~wall[: len(rise)] for rise, wall in zip(self._rises, barred, strict=True)]
        cliffs = self._deepen(self._find_brinks(rises), self._room & ~tops)
        return Faces(cliffs, east[:size].reshape(tops.shape), south[:size].reshape(tops.shape))

    def _find_brinks(self, rises: list[Feet]) -> Feet:
        """The tallest step down from each square."""
        brinks = np.zeros_like(self._ground.elevation)
        flat = brinks.ravel()
        for (one, other), rise in zip(self._pairs, rises, strict=True):
            np.maximum(flat[one], -rise, out=flat[one])
            np.maximum(flat[other], rise, out=flat[other])
        return brinks

    def _find_uneven(self, brinks: Feet) -> Mask:
        """The squares with steps of more than one height, as where a ramp cuts in."""
        uneven, flat = np.zeros(brinks.size, bool), brinks.ravel()
        for (one, other), rise in zip(self._pairs[:2], self._rises, strict=False):
            uneven[one] |= (rise < 0) & (flat[one] != -rise)
            uneven[other] |= (rise > 0) & (flat[other] != rise)
        return uneven.reshape(brinks.shape)

    @cached_property
    def _room(self) -> Mask:
        """Where a cliff's top may lie."""
        elevation, _, sheer = self._ground
        # Level ground only, or the slope below would become a cliff too.
        is_level = elevation + spread(-elevation) < LOWEST_CLIFF
        return sheer & ~self._crevasses & (elevation < self._berg.height) & is_level

    def _deepen(self, brinks: Feet, room: Mask) -> Feet:
        """Carry each cliff back from its brink by as many squares as its height takes."""
        elevation, room = self._ground.elevation, room & (brinks == 0)
        # In the low byte a cliff's height, and above it the height of its top, so the foot is left out.
        cliffs = brinks.copy()
        growing = ((elevation.astype(np.int32) << 8) + brinks.clip(0, TALLEST_CLIFF)) * (brinks > 0)
        for depth in range(2, int(_DEPTHS[-1]) + 1):
            growing = spread(growing, corners=depth % 2 == 1)
            feet = growing.astype(np.uint8)
            lowest = int(_DEPTHS.searchsorted(depth))
            reached = room & (feet >= lowest) & (elevation > (growing >> 8) - feet // 2)
            cliffs += feet * reached
            growing *= reached
            room &= ~reached
        return cliffs
