"""The best route over a lake of any size, dashes and all, searched thousands of squares at a time.

It takes the least risk first, so the first route to arrive is the best. As its work mounts, it sets aside
whatever is furthest from the goal, and no longer claims so. It counts work, not time, so it never varies.
It knows nothing of ropes, or of what a flier's load may snag on.
"""

from heapq import heappop, heappush
from itertools import count
from math import inf

import numpy as np

from bot.rules.gm.odds.lake_tables import PLUNGE, RESTED, RISK_UNIT, Ice, Purses
from bot.rules.gm.odds.search import Found
from bot.rules.gm.odds.traveller import Traveller
from bot.rules.movement.step_grids import IS_DIAGONAL, Grid

# A label is one way of getting somewhere. A batch of them has a column for each, and these rows. Its risk is
# that of ending the round there, and what it owes is for the ice that it has crossed.
_SQUARE, _PURSE, _FORMATION, _RISK, _OWED, _WALKED, _TICKET = range(7)
type Labels = Grid

_NARROWEST, _WIDEST = 24, 2_000  # Labels taken on together: few while it gets nearer, and more while not.
_LABELS_A_SQUARE = 20  # What it gets through while the other search takes one square.
_BATCH_WORK = 150  # What a batch costs, beside 1 for each label in it.
_FAR_SQUARES = 300  # The further the goal, up to this, the sooner the horizon starts to close in.
_MOST_HURRY = 0.7  # For this part of the effort.
_LEAST_PATIENCE = 400_000  # However small its share of the effort, it works this long for some route.
_LAG = 24  # In half squares. Nothing this near to the foremost label is set aside.
_DETOUR = 2  # A square still to go weighs as much as this many walked.
_LENGTHS = 2 + IS_DIAGONAL.ravel()  # In half squares.
_MID_ROUND, _AT_REST = 1 << 29, 1 << 30  # The merit of a label, before its movement left.


def lake_route(traveller: Traveller, effort: int, to_beat: float) -> Found:
    """The best of those with less risk than `to_beat`."""
    return _Search(traveller, _LABELS_A_SQUARE * effort).run(to_beat)


class _Search:
    def __init__(self, one: Traveller, effort: int) -> None:
        self._one, self._effort, self._work = one, effort, 0
        self._ice, self._purses = Ice(one), Purses(one)
        self._goal, self._least = self._ice.index(one.goal), round(one.least_risk() / RISK_UNIT)
        # Of the best label on each square so far, after an even and an odd number of diagonals.
        self._merits = np.zeros(2 * len(self._ice.to_go), np.int32)
        self._moving: list[tuple[int, int, Labels]] = []  # All at the present risk, most promising first.
        self._stops: list[Labels] = []  # At a greater one.
        self._far_moving, self._far_stops = list[Labels](), list[Labels]()  # Those beyond the horizon.
        self._trail: list[Grid] = []  # By ticket, each label's square and the ticket before it.
        self._tickets, self._batches = 0, count()
        self._risk, self._nearest, self._width = 0, inf, _NARROWEST
        # One label a square says too little about a team, or about the ice that was crossed.
        self._is_exact = not (one.formation or one.tests_crossed)
        self._arrival = -1

    def run(self, to_beat: float) -> Found:
        self._set_out()
        limit = max(2 * self._effort, _LEAST_PATIENCE) + 4 * _BATCH_WORK * self._one.distance
        while self._arrival < 0 and self._spent < limit:
            if (self._risk + self._least) * RISK_UNIT > to_beat:
                return Found([], self._is_exact)
            if self._moving:
                self._step(self._take())
            elif self._stops:
                self._take_more_risk()
            elif (self._far_moving or self._far_stops) and to_beat == inf:
                self._turn_back()
            else:
                return Found([], self._is_exact)
        return Found([], is_proved=False) if self._arrival < 0 else Found(self._route(), self._is_exact)

    @property
    def _spent(self) -> int:
        return self._work + self._ice.work

    def _set_out(self) -> None:
        """It may go on with what is left of this round, or wait for the next."""
        one, start = self._one, self._ice.index(self._one.start)
        owed, waits = (round(risk / RISK_UNIT) for risk in (one.risk_owed(one.worst), one.risk_of_waiting()))
        now = np.array([[start, self._purses.first, 0, 0, owed, 0, -1]]).T
        self._ice.risks(now[_SQUARE], now[_FORMATION])
        self._push(self._record(now))
        self._stops.append(np.array([[start, self._purses.after_waiting, 0, waits, 0, 0, 0]]).T)
        if not waits:
            self._take_more_risk()

    def _take(self) -> Labels:
        batches, size = [], 0
        while self._moving and size < self._width:
            batches.append(heappop(self._moving)[-1])
            size += batches[-1].shape[1]
        labels = self._within_horizon(np.concatenate(batches, axis=1), self._far_moving)
        self._work += _BATCH_WORK + size
        if labels.shape[1] <= self._width:
            return labels
        labels = labels.take(self._ranks(labels).argsort(kind="stable"), axis=1)
        self._push(labels[:, self._width :].copy())
        return labels[:, : self._width]

    def _step(self, before: Labels) -> None:
        ice = self._ice
        purses = self._purses.after[before[_PURSE, :, None], ice.moves[before[_SQUARE]]]
        squares = before[_SQUARE, :, None] + ice.offsets
        which, headings = np.nonzero(purses * (self._merits.take(2 * squares, mode="clip") < _AT_REST))
        labels = before.take(which, axis=1)
        labels[_SQUARE], labels[_PURSE] = squares[which, headings], purses[which, headings]
        labels[_WALKED] += _LENGTHS[headings]
        if self._one.formation:
            labels[_FORMATION] = ice.tow(labels[_FORMATION], headings)
        costs = np.maximum(ice.risks(labels[_SQUARE], labels[_FORMATION]), labels[_OWED])
        if self._least:  # Every route ends with that, so it need not wait its turn.
            costs -= self._least * (labels[_SQUARE] == self._goal)
        if self._one.tests_crossed:
            labels[_OWED] = costs
        labels[_RISK] = self._risk + costs
        labels[_PURSE, costs == 0] = RESTED  # Where a stop is free, nothing beats having stopped.
        labels = self._admit(labels.compress(costs < PLUNGE // 2, axis=1))
        stops = labels.compress(labels[_PURSE] != RESTED, axis=1)
        stops[_PURSE], stops[_OWED] = RESTED, 0
        self._stops.append(stops)

    def _take_more_risk(self) -> None:
        """End the round wherever that is least risky."""
        stops = np.concatenate(self._stops, axis=1)
        self._work += _BATCH_WORK + stops.shape[1] // 20
        stops = stops.compress(self._merits[2 * stops[_SQUARE]] < _AT_REST, axis=1)
        stops, self._stops = self._within_horizon(stops, self._far_stops), []
        if stops.size:
            self._risk = int(stops[_RISK].min())
            is_next = stops[_RISK] == self._risk
            self._stops.append(stops.compress(~is_next, axis=1))
            self._admit(stops.compress(is_next, axis=1))

    def _turn_back(self) -> None:
        """From a dead end, to the nearest of those that were set aside."""
        squares = np.concatenate([labels[_SQUARE] for labels in self._far_moving + self._far_stops])
        self._nearest = int(self._ice.to_go[squares].min())
        if self._far_moving:
            self._push(np.concatenate(self._far_moving, axis=1))
        self._stops, self._far_moving, self._far_stops = self._far_stops, [], []

    def _admit(self, labels: Labels) -> Labels:
        """Those with more movement left than any that came to their square at no greater risk."""
        purses = labels[_PURSE]
        slots = 2 * labels[_SQUARE] + self._purses.is_odd[purses]
        merits = np.where(
            purses == RESTED, _AT_REST, _MID_ROUND + self._purses.squares[purses] - labels[_OWED]
        )
        (better,) = np.nonzero(merits > self._merits[slots])
        better = better[np.lexsort((labels[_WALKED, better], -merits[better], slots[better]))]
        best = better[np.diff(slots[better], prepend=-1) > 0]
        slots, merits = slots[best], merits[best]
        self._merits[slots] = merits
        # The count of diagonals is worth a square at most.
        self._merits[slots ^ 1] = np.maximum(self._merits[slots ^ 1], merits - 1)
        labels = self._record(labels.take(best, axis=1))
        if self._merits[2 * self._goal] == _AT_REST:
            self._arrival = int(labels[_TICKET, (slots == 2 * self._goal) & (merits == _AT_REST)][0])
        self._note_progress(labels)
        self._push(labels)
        return labels

    def _note_progress(self, labels: Labels) -> None:
        nearest = self._ice.to_go[labels[_SQUARE]].min() if labels.size else inf
        self._width = _NARROWEST if nearest < self._nearest else min(self._width * 5 // 4, _WIDEST)
        self._nearest = min(self._nearest, float(nearest))

    def _record(self, labels: Labels) -> Labels:
        """Give each a ticket of its own, in place of that of the label that it came from."""
        self._trail.append(labels[[_SQUARE, _TICKET]].astype(np.int32))
        labels[_TICKET] = np.arange(self._tickets, self._tickets + labels.shape[1])
        self._tickets += labels.shape[1]
        return labels

    def _push(self, labels: Labels) -> None:
        if labels.size:
            heappush(self._moving, (int(self._ranks(labels).min()), next(self._batches), labels))

    def _ranks(self, labels: Labels) -> Grid:
        ranks: Grid = _DETOUR * self._ice.to_go[labels[_SQUARE]] + labels[_WALKED]
        return ranks

    def _within_horizon(self, labels: Labels, aside: list[Labels]) -> Labels:
        """The horizon closes in on the goal as the effort runs out."""
        hurry = _MOST_HURRY * min(self._one.distance / _FAR_SQUARES, 1)
        if (left := (1 - self._spent / (self._effort + 1)) / hurry) > 1:
            return labels
        is_near = self._ice.to_go[labels[_SQUARE]] <= max(2 * self._one.distance * left, self._nearest + _LAG)
        if not is_near.all():
            aside.append(labels.compress(~is_near, axis=1))
            self._is_exact = False
        return labels.compress(is_near, axis=1)

    def _route(self) -> list[int]:
        squares, befores = np.concatenate(self._trail, axis=1)
        ticket, route = self._arrival, []
        while (before := befores[ticket]) >= 0:
            if squares[ticket] != squares[before]:
                route.append(squares[ticket])
            ticket = before
        return self._ice.places(np.array(route[::-1]))
