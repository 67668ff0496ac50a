"""The search for the route with the best chance, over every way of ending its rounds.

It takes the least risk first, so the first route to arrive is the best. If that is taking too long, it
trades risk for progress, and no longer claims so. It counts work, not time, so its answer never varies.
"""

from heapq import heapify, heappop, heappush
from itertools import count
from math import hypot, inf
from typing import NamedTuple

from bot.rules.gm.odds.purses import FRESH, SPENT, Purse
from bot.rules.gm.odds.rolls import chance_all_hold
from bot.rules.gm.odds.surveys import HEADINGS, ROW
from bot.rules.gm.odds.traveller import ON_FOOT, Formation, Traveller, Worst, risk_of
from bot.rules.model.grid import OFFSETS, SQUARE_FEET

_TRIFLE = 1e-9  # Greed this small only chooses between equal risks.
_LEAST_GREED, _MOST_GREED = 0.002, 100.0  # The risk that a square of progress is worth.
_HASTE = 2  # How fast greed grows.
_DETOUR = 0.5  # What a square walked weighs against a square still to go.
_FEAT_SQUARES = 20  # A detour this long is tried before a climb or a jump.
_REVIEW = 500  # The work between looks at the schedule.
_SMALL_CROSSING = 60  # Squares. Up to this far, all the effort may go on proving a route the best.
_LAG = 40  # Once a risk has got it moving again, it gives up routes this many squares behind the foremost.
_LENGTHS = [hypot(*offset) for offset in OFFSETS.values()]


class Found(NamedTuple):
    route: list[int]  # Empty if none was found.
    risk: float
    is_best: bool


class _Label(NamedTuple):
    """One way of getting somewhere."""

    place: int
    formation: Formation
    purse: Purse
    worst: Worst
    risk: float
    walked: float
    before: _Label | None


def best_route(traveller: Traveller, effort: int) -> Found:
    """A team is first searched as if one formation on a square were as good as another, which is quick."""
    found = _Search(traveller, effort, is_rough=bool(traveller.formation)).run()
    if found.is_best or not traveller.formation:
        return found
    better = _Search(traveller, effort, to_beat=found.risk).run()
    return better if better.route else found._replace(is_best=better.is_best)


def better_route(traveller: Traveller, effort: int, risk: float) -> list[int]:
    """One with no more risk than this, if it is soon found."""
    return _Search(traveller, effort, is_rough=True, to_beat=risk + 2 * _TRIFLE).run().route


class _Search:
    def __init__(
        self, traveller: Traveller, effort: int, *, is_rough: bool = False, to_beat: float | None = None
    ) -> None:
        self._traveller, self._effort, self._is_rough = traveller, effort, is_rough
        self._must_prove, self._to_beat = to_beat is not None, inf if to_beat is None else to_beat - _TRIFLE
        self._least = traveller.least_risk()
        self._goal_y, self._goal_x = divmod(traveller.goal, ROW)
        self._is_roped = bool(traveller.truth.encounter.ropes)
        self._open: list[tuple[float, int, float, float, _Label, bool]] = []
        self._rested: dict[int, float] = {}  # The least risk with which a round can start on each place.
        self._seen: dict[object, list[tuple[float, float, bool]]] = {}
        self._tickets, self._greed, self._is_exact = count(), _TRIFLE, not is_rough
        self._distance = self._nearest = self._was_nearest = self._to_go(traveller.start)

    def run(self) -> Found:
        one = self._traveller
        first = _Label(one.start, one.formation, one.purse, one.worst, 0, 0, None)
        waits = risk_of(chance_all_hold(one.truth, one.strains_of_waiting(is_first_round=True)))
        self._walk_on(first)
        self._add(first._replace(purse=one.purse.rested(), worst=one.no_worst, risk=waits))
        begun, review = one.effort, _REVIEW
        while self._open:
            _, _, _, to_go, label, is_feat = heappop(self._open)
            if label.place == one.goal:
                is_best = self._is_exact or label.risk < self._least + _TRIFLE
                return Found(_route_to(label), label.risk, is_best)
            self._nearest = min(self._nearest, to_go)
            (self._climb_or_jump if is_feat else self._expand)(label)
            if (work := one.effort - begun) >= review:
                review = work + _REVIEW
                if not self._keep_to_schedule(work):
                    return Found([], inf, is_best=False)
        return Found([], inf, self._is_exact)

    def _expand(self, label: _Label) -> None:
        one = self._traveller
        place, formation, purse, worst, risk, walked, _ = label
        one.effort += 2 if formation else 1
        self._walk_on(label)
        if purse.feet < inf:
            risk += one.risk_of_stop(place, formation, worst)
            self._add(_Label(place, formation, FRESH, one.no_worst, risk, walked, label))
        elif not (formation or ON_FOOT.issuperset(one.ways[place])):
            self._push(label, risk + self._least, self._to_go(place) + _FEAT_SQUARES, is_feat=True)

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
        if stepped is None or (self._is_roped and one.is_held(there)):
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
        is_by_square = self._is_rough or not formation
        key: object = place if is_by_square else (place, formation)
        bound = risk if place == one.goal else risk + self._least
        if worst != one.no_worst:
            key = key, max(worst)[0] if self._is_rough else worst
            bound = max(bound, risk + one.risk_owed(worst))
        if bound >= self._to_beat:
            return
        feet, is_odd = -1 if purse.must_stand else purse.feet, purse.odd_diagonal
        seen = self._seen.setdefault(key, [])
        for other_risk, other_feet, other_is_odd in seen:
            if other_risk <= risk + _TRIFLE and other_feet - SQUARE_FEET * (other_is_odd != is_odd) >= feet:
                return
        seen.append((risk, feet, is_odd))
        if is_by_square and purse is FRESH:
            self._rested[place] = risk
        self._push(label, bound, self._to_go(place))

    def _push(self, label: _Label, bound: float, to_go: float, *, is_feat: bool = False) -> None:
        """`bound` is the least risk with which it could arrive. `is_feat`: it goes on by a climb or jump."""
        rank = bound + self._greed * (to_go + _DETOUR * label.walked)
        heappush(self._open, (rank, next(self._tickets), bound, to_go, label, is_feat))

    def _to_go(self, place: int) -> float:
        return hypot(place % ROW - self._goal_x, place // ROW - self._goal_y)

    def _keep_to_schedule(self, work: int) -> bool:
        """Grow greedier while stuck and behind, and careful once moving. False if it must give up."""
        if self._must_prove:
            return work < self._effort
        grace = min(max(_SMALL_CROSSING / self._distance, 0.2), 1)
        due = self._effort * (grace + (1 - grace) * (1 - self._nearest / self._distance))
        gained, self._was_nearest = self._was_nearest - self._nearest, self._nearest
        if gained < _REVIEW * self._distance / self._effort and work > due:
            self._is_exact = False
            self._rank_again(min(max(self._greed * _HASTE, _LEAST_GREED), _MOST_GREED), inf)
        elif gained > 2 * _REVIEW * self._distance / self._effort and self._greed > _LEAST_GREED:
            self._rank_again(self._greed / _HASTE**2, self._nearest + _LAG)
        return work < 4 * self._effort + 10 * self._distance * len(self._traveller.team)

    def _rank_again(self, greed: float, farthest: float) -> None:
        self._greed = greed
        self._open = [
            (bound + greed * (to_go + _DETOUR * label.walked), ticket, bound, to_go, label, is_feat)
            for _, ticket, bound, to_go, label, is_feat in self._open
            if to_go < farthest
        ]
        heapify(self._open)


def _route_to(label: _Label) -> list[int]:
    route = []
    while label.before:
        if label.place != label.before.place:
            route.append(label.place)
        label = label.before
    return route[::-1]
