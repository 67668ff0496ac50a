"""Iceberg terrain: the table, the DCs and the dice for a berg's figures.

In the order of the text, its sentences run in:

    height, depth and width          roll_figures, below
    breaking up, and drift           gm.drift, hazards.water.carry_off
    the features and their dice      bot.terrain
    climbing them                    movement.step_costs, movement.climbing
    falling into a crevasse          hazards.falls.fall_into
    noticing a hidden one            hazards.crevasses
    pools and slopes underfoot       model.terrain, movement.running
    stealth and detection            hazards.spotting
"""

from typing import NamedTuple

from bot.rules.model.dice import Check, Dice, Roll
from bot.rules.model.errors import Why, require
from bot.rules.model.sites import TALLEST_BERG, WIDEST_BERG, BergKind
from bot.rules.model.terrain import Terrain

# Per cent of the squares on a growler, a standard berg and a super berg.
TABLE = {
    Terrain.CLIFF: (10, 15, 20),
    Terrain.CREVASSE: (0, 5, 5),
    Terrain.POOL: (0, 5, 10),
    Terrain.GRADUAL: (50, 20, 15),
    Terrain.STEEP: (40, 55, 50),
}
SHARES = {
    kind: {terrain: row[column] for terrain, row in TABLE.items()} for column, kind in enumerate(BergKind)
}

NARROWEST_BERG = 15
GROWLER_UNDER = 100
SUPER_OVER = 2_000

CLIFF_DC = 15
CREVASSE_DC = 30
WALL_DC = 30
HIDDEN_CREVASSE_DC = 20
DOWNHILL_DC = 10 + 2  # Acrobatics to run or charge down a steep slope, and 2 for slippery ice.

MILES_A_DAY = 10


class Figures(NamedTuple):
    kind: BergKind
    across: int
    height: int
    depth: int
    rolls: tuple[Roll, ...] = ()


def kind_of(across: int) -> BergKind:
    if across < GROWLER_UNDER:
        return BergKind.GROWLER
    return BergKind.SUPER if across > SUPER_OVER else BergKind.STANDARD


def cliff_squares(height: int) -> int:
    """How deep a cliff is on the map."""
    if height > 60:
        return 4
    return 2 if height >= 30 else 1


def roll_figures(
    dice: Dice,
    kind: BergKind | None = None,
    across: int | None = None,
    height: int | None = None,
    depth: int | None = None,
) -> Figures:
    """Roll whatever the GM did not give."""
    rolls = []
    if across is None:
        across, roll = roll_across(dice, kind)
        rolls.append(roll)
    if height is None:
        rolls.append(dice.roll(Check.HEIGHT, 1, 10))
        height = rolls[-1].total * 25
        if depth is None:
            rolls.append(dice.roll(Check.DEPTH, 9, 10))
            depth = rolls[-1].total * 25
    figures = Figures(kind_of(across), across, height, 9 * height if depth is None else depth, tuple(rolls))
    _check(figures, kind)
    return figures


def roll_across(dice: Dice, kind: BergKind | None) -> tuple[int, Roll]:
    if kind is BergKind.SUPER:
        roll = Roll(Check.ACROSS, "2d6", dice.roll(Check.ACROSS, 2, 6).rolled, modifier=3)
        return roll.total * 500, roll
    while True:
        roll = dice.roll(Check.ACROSS, 1, 12)
        if kind in (None, kind_of(roll.total * 50)):
            return roll.total * 50, roll


def _check(figures: Figures, asked_for: BergKind | None) -> None:
    limits = (
        ("across", figures.across, NARROWEST_BERG, WIDEST_BERG),
        ("high", figures.height, 5, TALLEST_BERG),
        ("deep", figures.depth, 5, 9 * TALLEST_BERG),
    )
    for measure, feet, least, most in limits:
        require(least <= feet <= most, Why.BERG_SIZE, measure=measure, least=least, most=most)
    require(asked_for in (None, figures.kind), Why.BERG_KIND, across=figures.across, kind=figures.kind)
