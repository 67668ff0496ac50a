"""Sets of squares as the bits of one integer, row by row. A shift moves a whole shape at once."""

from typing import NamedTuple

import numpy as np

from bot.terrain.noise import Mask, Whole

Bits = int


def to_bits(mask: Mask) -> Bits:
    return int.from_bytes(np.packbits(mask, bitorder="little").tobytes(), "little")


def list_bits(bits: Bits) -> Whole:
    packed = np.frombuffer(bits.to_bytes(bits.bit_length() // 8 + 1, "little"), np.uint8)
    places: Whole = np.unpackbits(packed, bitorder="little").view(bool).nonzero()[0]
    return places


def shift(bits: Bits, by: int) -> Bits:
    return bits << by if by >= 0 else bits >> -by


class Grid(NamedTuple):
    """Rows wrap round, so shapes must keep off the first and last column."""

    columns: int

    def spread(self, bits: Bits) -> Bits:
        """Add the squares that share an edge."""
        return bits | bits << 1 | bits >> 1 | bits << self.columns | bits >> self.columns

    def surround(self, bits: Bits) -> Bits:
        """Add the squares that share an edge or a corner."""
        bits |= bits << 1 | bits >> 1
        return bits | bits << self.columns | bits >> self.columns

    def flood(self, start: Bits, within: Bits, enough: float) -> Bits:
        """Spread from edge to edge until there are enough squares or no more."""
        reached, before = start & within, 0
        while reached != before and reached.bit_count() < enough:
            reached, before = self.spread(reached) & within, reached
        return reached

    def is_connected(self, bits: Bits) -> bool:
        return self.flood(bits & -bits, bits, bits.bit_count()) == bits
