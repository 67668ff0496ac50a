"""Crevasses: long, jagged cracks across open slopes, which stop where they meet the sea."""

from collections.abc import Iterator
from math import sqrt
from typing import NamedTuple

from bot.rules.book.iceberg import SHARES
from bot.rules.model.grid import SQUARE_FEET
from bot.rules.model.sites import BergKind
from bot.rules.model.terrain import Terrain
from bot.terrain.bits import Bits, list_bits, shift
from bot.terrain.luck import Luck
from bot.terrain.plot import Plot

# Of the share. Hidden crevasses take what room is left and so run shorter: this makes them one in three.
HIDDEN_PART = {BergKind.STANDARD: 0.31, BergKind.SUPER: 0.22}
ROLLS = 24  # Crevasses rolled before the plot is taken to be full.
HEADINGS = 6  # Tried for each.
LARGEST = 1.7  # Times the plot's whole share: a small berg has small crevasses, not a rare huge one.
STRETCH = 5  # Squares that a crack runs before it veers.

# One row or column of a crack, in bits: its offset from the tip, and its squares from there.
Cut = tuple[int, range]


class Crack(NamedTuple):
    """A crack on any heading, pointed at both ends. `along` and `aside` are one square's step, in bits."""

    along: int
    aside: int
    length: int
    breadth: int
    slants: list[float]  # One for each straight stretch.

    def trace(self) -> Iterator[Cut]:
        """Each cut shares an edge with the one before. Most cracks are given up after a few."""
        middle, low, high = 0.0, 0, 1
        for step in range(self.length):
            middle += self.slants[step // STRETCH]
            here = min(self.breadth, step + 1, self.length - step)
            first = round(middle - (here - 1) / 2)
            start, stop = (min(first, high - 1), max(first + here, low + 1)) if step else (first, first + 1)
            yield step * self.along + start * self.aside, range(0, (stop - start) * self.aside, self.aside)
            low, high = first, first + here


def add_crevasses(plot: Plot, *, hidden: bool) -> None:
    if plot.berg.kind not in HIDDEN_PART:
        return
    luck = plot.luck("hidden crevasses" if hidden else "crevasses")
    share = plot.quota(SHARES[plot.berg.kind][Terrain.CREVASSE])
    lack = share * (HIDDEN_PART[plot.berg.kind] if hidden else 1 - HIDDEN_PART[plot.berg.kind])
    for _ in range(ROLLS + int(share) // 50):
        length, width, drop = luck.roll(3, 10) * 10, luck.roll(5, 6), luck.roll(1, 4) * 25
        crack = _place(
            plot, luck, length // SQUARE_FEET, round(width / SQUARE_FEET), max(LARGEST * share, 20)
        )
        if not crack:
            continue
        if not luck.affords(crack.bit_count(), lack):
            return
        plot.add_feature(crack, Terrain.CREVASSE, drop=drop, width=width)
        plot.barriers |= crack
        lack -= crack.bit_count()


def _place(plot: Plot, luck: Luck, length: int, width: int, largest: float) -> Bits:
    longest = min(length, largest / width)
    if longest < min(length, 2.5 * width):
        return 0
    for _ in range(HEADINGS):
        crack = _roll_crack(luck, length, width, plot.grid.columns)
        fewest, most = (int(part * crack.length * longest / length) for part in (0.7, 1))
        tips = _find_tips(plot, crack, fewest, most)
        if tips:
            choices = list_bits(tips)
            squares = _clip(plot, crack, int(choices[luck.below(len(choices))]))
            if plot.grid.is_connected(squares) and plot.can_go_round(squares):
                return squares
    return 0


def _roll_crack(luck: Luck, length: int, width: int, columns: int) -> Crack:
    along, aside = (1, columns) if luck.below(2) else (columns, 1)
    along *= 1 if luck.below(2) else -1
    heading = luck.between(-0.8, 0.8)
    skew = sqrt(1 + heading * heading)
    count = round(length / skew)
    slants = [max(-1, min(heading + luck.between(-0.45, 0.45), 1)) for _ in range(0, count, STRETCH)]
    return Crack(along, aside, count, round(width * skew), slants)


def _find_tips(plot: Plot, crack: Crack, fewest: int, most: int) -> Bits:
    """Where the crack can start: it runs whole, or reaches the sea after `fewest` to `most` cuts."""
    slopes = plot.find_slopes()
    running, at_sea = plot.inner, 0
    for count, cut in enumerate(crack.trace()):
        if count >= fewest and plot.sea:
            ended = running & _find_fits(cut, plot.sea)
            running, at_sea = running ^ ended, at_sea | ended
        running &= _find_fits(cut, slopes | plot.sea if count >= fewest - 2 else slopes)
        if not running or count >= most:
            return at_sea
    return running | at_sea


def _find_fits(cut: Cut, room: Bits) -> Bits:
    (offset, squares), fits = cut, room
    for square in squares[1:]:
        fits &= room >> square
    return shift(fits, -offset)


def _clip(plot: Plot, crack: Crack, tip: int) -> Bits:
    clipped = 0
    for offset, squares in crack.trace():
        on_land = shift(sum(1 << square for square in squares), tip + offset) & plot.land
        if not on_land:
            break
        clipped |= on_land
    return clipped
