"""A traveller's answers as arrays, so that a search can ask about thousands of steps at once.

A square is its index in the flattened map. A purse or a formation is its number in a list.
"""

from math import inf

import numpy as np

from bot.rules.gm.odds.purses import FRESH, Purse
from bot.rules.gm.odds.surveys import FALLS_IN, HEADINGS, ROW
from bot.rules.gm.odds.traveller import Formation, Traveller
from bot.rules.model.grid import SQUARE_FEET
from bot.rules.movement.step_costs import WALKS, Way
from bot.rules.movement.step_grids import IS_DIAGONAL, STEPS, Grid, tile_of

RISK_UNIT = 1e-6  # Whole units add up the same in any order.
PLUNGE = 1 << 40  # In place of a risk.
RESTED = 1  # The number of a fresh purse. 0 is one that could not pay.

_STRAIGHT, _DIAGONAL = 0, 4  # A heading of each kind.
_TILE_WORK, _TOW_WORK = 1_700, 15


class Purses:
    """Every purse that it can come to hold, and what each kind of step leaves of it."""

    def __init__(self, one: Traveller) -> None:
        self._numbers: dict[Purse | None, int] = {None: 0, FRESH: RESTED}
        self._purses = [FRESH]
        self.first, self.after_waiting = self._number(one.purse), self._number(one.purse.rested())
        after = [[0] * 2 * len(Way)]
        for purse in self._purses:  # It grows as they are found.
            after.append(
                [
                    self._number(one.pay(purse, way, heading)) if way in WALKS else 0
                    for way in Way
                    for heading in (_STRAIGHT, _DIAGONAL)
                ]
            )
        self.after = np.array(after)  # By purse, and then by `Ice.moves`.
        self.is_odd = np.array([0, *(purse.odd_diagonal for purse in self._purses)])
        self.squares = np.array([0, *(_squares_left(purse) for purse in self._purses)])

    def _number(self, purse: Purse | None) -> int:
        if purse and purse not in self._numbers:
            self._purses.append(purse)
            self._numbers[purse] = len(self._purses)
        return self._numbers[purse]


def _squares_left(purse: Purse) -> int:
    return -1 if purse.feet == inf or purse.must_stand else int(purse.feet // SQUARE_FEET)


class Ice:
    """The map, filled in a tile at a time, and how the team trails over it. `work` counts both."""

    def __init__(self, one: Traveller) -> None:
        self._one, self._bounds = one, one.truth.chart.bounds
        columns, squares = self._bounds.columns, self._bounds.columns * self._bounds.rows
        self.work = 0
        self.offsets = np.array([dy * columns + dx for dx, dy in STEPS])
        self.moves = np.zeros((squares, len(STEPS)), np.uint8)  # Twice the way, and 1 more if diagonal.
        self.to_go = np.zeros(squares, np.int16)  # In half squares.
        # For each of the team, an index into `_risks`. 0 is not yet surveyed.
        self._overs = np.zeros((len(one.team), squares), np.int8)
        self._risks = np.array([0, PLUNGE, *(round(risk / RISK_UNIT) for risk in one.risks)])
        self._formations: list[Formation] = []
        self._numbers: dict[Formation, int] = {}
        self._towed = np.empty((0, len(STEPS)), np.int64)
        # By formation, each one's index in `_overs`, less the leader's square.
        self._members = np.empty((0, len(one.team)), np.int64)
        self._number(one.formation)

    def index(self, place: int) -> int:
        """Of a place, or of the difference between two."""
        y, x = divmod(place + ROW // 2, ROW)
        return y * self._bounds.columns + x - ROW // 2

    def places(self, squares: Grid) -> list[int]:
        ys, xs = np.divmod(squares, self._bounds.columns)
        return list((ys * ROW + xs).tolist())

    def tow(self, formations: Grid, headings: Grid) -> Grid:
        towed: Grid = self._towed[formations, headings]
        if towed.min(initial=0) >= 0:
            return towed
        for number, heading in np.unique([formations[towed < 0], headings[towed < 0]], axis=1).T.tolist():
            after = self._number(self._one.tow(self._formations[number], HEADINGS[heading]))
            self._towed[number, heading] = after
            self.work += _TOW_WORK * len(self._one.team)
        return self.tow(formations, headings)

    def risks(self, squares: Grid, formations: Grid) -> Grid:
        """Of ending a round there, if none of the team shared a roll."""
        members = self._members[formations] + squares[:, None]
        while not (overs := self._overs.take(members)).all():
            self._survey(int(members.flat[overs.argmin()]) % len(self.to_go))
        risks: Grid = self._risks[overs].sum(axis=1)
        return risks

    def _number(self, formation: Formation) -> int:
        if formation not in self._numbers:
            number = self._numbers[formation] = len(self._formations)
            self._formations.append(formation)
            if number == len(self._towed):
                self._towed = np.pad(self._towed, ((0, number + 1), (0, 0)), constant_values=-1)
                self._members = np.pad(self._members, ((0, number + 1), (0, 0)))
            self._members[number] = [
                member * len(self.to_go) + self.index(offset) for member, offset in enumerate((0, *formation))
            ]
        return self._numbers[formation]

    def _survey(self, square: int) -> None:
        one, bounds = self._one, self._bounds
        tile = tile_of(square % bounds.columns, square // bounds.columns, bounds)
        shape, (rows, columns) = (bounds.rows, bounds.columns), tile.slices_in(bounds)
        moves = 2 * one.steps.over(tile).ways + IS_DIAGONAL
        self.moves.reshape(*shape, -1)[rows, columns] = moves.transpose(1, 2, 0)
        self._overs.reshape(-1, *shape)[:, rows, columns] = one.overs_in(tile) - FALLS_IN + 1
        y, x = np.ogrid[rows, columns]
        self.to_go.reshape(shape)[rows, columns] = 2 * np.hypot(x - one.goal % ROW, y - one.goal // ROW)
        one.surveys.shed_terrain()
        self.work += _TILE_WORK
