"""A set of squares as the bits of one integer, so that all of them take a step with one shift."""

from typing import NamedTuple

import numpy as np

from bot.rules.model.grid import Area, Square
from bot.rules.movement.step_grids import Grid


class SquareSet(NamedTuple):
    area: Area
    bits: int  # Row by row, from the north-west.

    @classmethod
    def marked(cls, area: Area, mask: Grid) -> SquareSet:
        return cls(area, pack(mask))

    @property
    def mask(self) -> Grid:
        rows, columns = self.area.rows, self.area.columns
        octets = np.frombuffer(self.bits.to_bytes(rows * columns // 8 + 1, "little"), np.uint8)
        return np.unpackbits(octets, count=rows * columns, bitorder="little").view(bool).reshape(rows, -1)

    @property
    def ends(self) -> Area:
        """The box round the first and the last. If all lie in one row or column, it holds the rest."""
        places = (self.bits & -self.bits).bit_length() - 1, self.bits.bit_length() - 1
        (top, left), (bottom, right) = (divmod(place, self.area.columns) for place in places)
        return Area(left, top, right + 1, bottom + 1).moved(*self.area.corner)

    def has(self, square: Square) -> bool:
        left, top, right, _ = self.area
        place = (square.y - top) * (right - left) + square.x - left
        return self.area.contains(square) and bool(self.bits >> place & 1)

    def within(self, area: Area) -> SquareSet:
        mask, shared = np.zeros((area.rows, area.columns), bool), area.clipped(self.area)
        mask[shared.slices_in(area)] = self.mask[shared.slices_in(self.area)]
        return self.marked(area, mask)


def pack(mask: Grid) -> int:
    return int.from_bytes(np.packbits(mask, bitorder="little").tobytes(), "little")
