"""Thin Ice (Ultimate Wilderness p. 150): the table, the DCs and the arithmetic.

In the order of the book, its sentences run in:

    gauging the ice                  verbs.ice.Gauge
    the creak                        hazards.creaks
    the roll at a round's end        hazards.ice_breaks.roll_for_breaks
    prone, and fragile ice           sizes_over, below
    the hole                         hazards.ice_breaks.open_hole
    extreme cold                     hazards.cold.pass_round
    the plunge, and being trapped    hazards.water.plunge
    breaking through                 verbs.ice.Break
    finding an opening               hazards.water.finds_way
    climbing out                     movement.climbing.climb_once
"""

from typing import NamedTuple

from bot.rules.model.cells import INCH
from bot.rules.model.sizes import Size

GAUGE_DC = 20  # Survival, to gauge what the ice can support.
CREAK_DC = 10  # Perception, to notice it creak.
HOLDS_DC = 11  # It gives way on 10 or less.
PENALTY_PER_SIZE = -4
PLUNGE_DC = 15  # Swim, or be trapped beneath the ice.
CLIMB_OUT_DC = 20
HIT_POINTS_PER_INCH = 3
WEAKENED_DC = -2  # At half its hit points.


class Row(NamedTuple):
    thinnest: int
    label: str
    maximum_size: Size
    break_dc: int


# Table 4-7. A thickness on a boundary takes the thicker row, except that "over 4 feet" means over.
TABLE = (
    Row(0, "under 1 in", Size.DIMINUTIVE, 5),
    Row(1 * INCH, "1–2 in", Size.TINY, 15),
    Row(2 * INCH, "2–4 in", Size.SMALL, 20),
    Row(4 * INCH, "4–6 in", Size.MEDIUM, 25),
    Row(6 * INCH, "6–12 in", Size.LARGE, 30),
    Row(12 * INCH, "1–2 ft", Size.HUGE, 35),
    Row(24 * INCH, "2–4 ft", Size.GARGANTUAN, 40),
    Row(48 * INCH + 1, "over 4 ft", Size.COLOSSAL, 50),
)


def row_for(thickness: int) -> Row:
    return next(row for row in reversed(TABLE) if thickness >= row.thinnest)


def row_holding(size: int) -> Row:
    return TABLE[size - Size.DIMINUTIVE]


def supported_size(row: Row, *, fragile: bool) -> Size:
    """Fragile ice is one category thinner. Any ice holds a Fine creature."""
    return row.maximum_size.smaller() if fragile else row.maximum_size


def effective_size(size: Size, *, prone: bool) -> Size:
    return size.smaller() if prone else size


def sizes_over(size: Size, row: Row, *, prone: bool, fragile: bool) -> int:
    return max(0, effective_size(size, prone=prone) - supported_size(row, fragile=fragile))


def penalty(over: int, *, first_size_counts: bool = True) -> int:
    return PENALTY_PER_SIZE * (over if first_size_counts else over - 1)


def break_chance(over: int, *, first_size_counts: bool = True) -> float:
    if not over:
        return 0.0
    breaking_faces = HOLDS_DC - 1 - penalty(over, first_size_counts=first_size_counts)
    return min(breaking_faces, 20) / 20
