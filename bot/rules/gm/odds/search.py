"""The search that leaves nothing out: every formation, rope, climb and jump, one square at a time.

It takes the least risk first, so the first route to arrive is the best. It is slow, so it is for short ways.
"""

from heapq import heappop, heappush
from itertools import count
from math import hypot, inf
from typing import NamedTuple

from bot.rules.gm.odds.purses import FRESH, SPENT, Purse
from bot.rules.gm.odds.surveys import HEADINGS, ROW
from bot.rules.gm.odds.traveller import ON_FOOT, Formation, Traveller, Worst, risk_of
from bot.rules.model.grid import OFFSETS, SQUARE_FEET

TRIFLE = 1e-9  # The risk that a square of progress is worth, which only chooses between equal risks.
_DETOUR = 0.5  # What a square walked weighs against a square still to go.
_FEAT_SQUARES = 20  # A detour this long is tried before a climb or a jump.
_LENGTHS = [hypot(*offset) for offset in OFFSETS.values()]


class Found(NamedTuple):
    route: list[int]  # Empty if none was found.
    is_proved: bool  # That no other has a better chance.


class _Label(NamedTuple):
    """One way of getting somewhere."""

    place: int
    formation: Formation
    purse: Purse
    worst: Worst
    risk: float
    walked: float
    before: _Label | None


def near_route(traveller: Traveller, effort: int, to_beat: float) -> Found:
    """The best of those with less risk than `to_beat`."""
    return _Search(traveller, to_beat, is_rough=False).run(effort)


def rough_route(traveller: Traveller, effort: int, to_beat: float) -> Found:
    """For a team, as if one formation on a square were as good as another. That is quick, but no proof."""
    return _Search(traveller, to_beat, is_rough=True).run(effort)._replace(is_proved=False)


class _Search:
    def __init__(self, traveller: Traveller, to_beat: float, *, is_rough: bool) -> None:
        self._is_by_square = is_rough or not traveller.formation
        self._traveller, self._to_beat, self._least = traveller, to_beat - TRIFLE, traveller.least_risk()
        self._goal_y, self._goal_x = divmod(traveller.goal, ROW)
        self._open: list[tuple[float, int, _Label, bool]] = []
        self._rested: dict[int, float] = {}  # The least risk with which a round can start on each place.
        self._seen: dict[object, list[tuple[float, float, bool]]] = {}
        self._tickets = count()

    def run(self, effort: int) -> Found:
        one = self._traveller
        first = _Label(one.start, one.formation, one.purse, one.worst, 0, 0, None)
        self._walk_on(first)
        self._add(first._replace(purse=one.purse.rested(), worst=one.no_worst, risk=one.risk_of_waiting()))
        limit = one.effort + effort
        while self._open and one.effort < limit:
            _, _, label, is_feat = heappop(self._open)
            if label.place == one.goal:
                return Found(_route_to(label), is_proved=True)
            (self._climb_or_jump if is_feat else self._expand)(label)
        return Found([], is_proved=not self._open)

    def _expand(self, label: _Label) -> None:
        one = self._traveller
        place, formation, purse, worst, risk, walked, _ = label
        one.effort += 2 if formation else 1
        self._walk_on(label)
        if purse.feet < inf:
            risk += one.risk_of_stop(place, formation, worst)
            self._add(_Label(place, formation, FRESH, one.no_worst, risk, walked, label))
        elif not (formation or ON_FOOT.issuperset(one.ways[place])):
            self._push(label, risk + self._least, is_feat=True)

    def _climb_or_jump(self, label: _Label) -> None:
        one = self._traveller
        for there, chance in one.feats(label.place).items():
            self._arrive(label, there, SPENT, _FEAT_SQUARES, label.risk + risk_of(chance))

    def _walk_on(self, label: _Label) -> None:
        one, place, risk, rested = self._traveller, label.place, label.risk, self._rested
        for heading, way in enumerate(one.ways[place]):
            there = place + HEADINGS[heading]
            if (
                way in ON_FOOT
                and rested.get(there, inf) > risk
                and (left := one.pay(label.purse, way, heading))
            ):
                self._arrive(label, there, left, _LENGTHS[heading], risk)

    def _arrive(self, before: _Label, there: int, purse: Purse, length: float, risk: float) -> None:
        """Where a stop is free, nothing beats having stopped. The fewest stops are chosen afterwards."""
        one = self._traveller
        stepped = one.step(before.place, there, before.formation, before.worst)
        if stepped is None or (one.is_roped and one.is_held(there)):
            return
        formation, worst = stepped
        stop = one.risk_of_stop(there, formation, worst)
        if not stop or not purse.feet or there == one.goal:
            purse, worst, risk = FRESH, one.no_worst, risk + stop
        self._add(_Label(there, formation, purse, worst, risk, before.walked + length, before))

    def _add(self, label: _Label) -> None:
        """Unless another way here has no more risk and no less movement left."""
        one = self._traveller
        place, formation, purse, worst, risk, _, _ = label
        key: object = place if self._is_by_square else (place, formation)
        bound = risk if place == one.goal else risk + self._least
        if worst != one.no_worst:
            # Where the worst ice was matters only to a team, whose rolls may be shared.
            key = key, worst if formation else worst[0][0]
            bound = max(bound, risk + one.risk_owed(worst))
        if bound >= self._to_beat:
            return
        feet, is_odd = -1 if purse.must_stand else purse.feet, purse.odd_diagonal
        seen = self._seen.setdefault(key, [])
        for other_risk, other_feet, other_is_odd in seen:
            if other_risk <= risk + TRIFLE and other_feet - SQUARE_FEET * (other_is_odd != is_odd) >= feet:
                return
        seen.append((risk, feet, is_odd))
        if self._is_by_square and purse is FRESH:
            self._rested[place] = risk
        self._push(label, bound)

    def _push(self, label: _Label, bound: float, *, is_feat: bool = False) -> None:
        """`bound` is the least risk with which it could arrive. `is_feat`: it goes on by a climb or jump."""
        to_go = hypot(label.place % ROW - self._goal_x, label.place // ROW - self._goal_y)
        rank = bound + TRIFLE * (to_go + _FEAT_SQUARES * is_feat + _DETOUR * label.walked)
        heappush(self._open, (rank, next(self._tickets), label, is_feat))


def _route_to(label: _Label) -> list[int]:
    route = []
    while label.before:
        if label.place != label.before.place:
            route.append(label.place)
        label = label.before
    return route[::-1]
