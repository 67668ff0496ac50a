"""Those who are roped together go by one route, in step, and end each round where no rope goes taut."""

from collections.abc import Callable, Iterator
from functools import cache, partial
from itertools import count, product
from typing import NamedTuple

from msgspec.structs import replace

from bot.rules.gm.odds.purses import FRESH
from bot.rules.gm.odds.rolls import chance_all_hold
from bot.rules.gm.odds.routes import best_journeys, route_beside
from bot.rules.gm.odds.stops import Ending, Journey, Stop, endings, is_better, is_outdone, steps_along
from bot.rules.gm.odds.surveys import ROW, place_of, square_of
from bot.rules.gm.odds.traveller import Traveller, risk_of
from bot.rules.model.creature import Creature
from bot.rules.model.encounter import Rope
from bot.rules.model.grid import Square
from bot.rules.world import ropes, teams

_MOST_GUIDES = 3
_MIDDLE = Square(ROW // 2, ROW // 2)


def roped_journeys(band: list[Traveller], ties: list[Rope]) -> list[Journey]:
    """One for each, or none at all. The heaviest finds the way, at the speed of the slowest."""
    heaviest_first = sorted(band, key=lambda one: -max(member.load for member in one.team))
    guides: dict[object, Traveller] = {}
    for one in heaviest_first:
        guides.setdefault(one.kind, one)
    for guide in list(guides.values())[:_MOST_GUIDES]:
        # A safe way to join the guide's route may lead further round than a rope allows.
        for led, is_direct in product(best_journeys([_slowed(guide, band)]), (False, True)):
            routes = [route_beside(one, led, is_direct=is_direct) or _own_route(one) for one in band]
            if journeys := _in_step(band, routes, led.route[len(led.route) // 2], ties):
                return journeys
    return []


def _slowed(guide: Traveller, band: list[Traveller]) -> Traveller:
    """They move in turn, so a round takes nobody more than a rope's length past the rest."""
    is_slow = guide.mover.footwork.is_slow_on_ice and guide.surveys.is_lake
    speed = int(min(ropes.ROPE_FEET / (1 if is_slow else 2), *(one.rate for one in band)))
    creature, sheet = guide.creature, guide.creature.sheet
    slower = replace(sheet, speed=min(sheet.speed, speed), fly_speed=min(sheet.fly_speed, speed))
    return Traveller(guide.surveys, replace(creature, sheet=slower), square_of(guide.goal), guide.pace)


def _own_route(one: Traveller) -> list[int]:
    return next((journey.route for journey in best_journeys([one])), [])


class _Walker:
    """One of the band. A mark counts the band's steps, and it sets out at the mark `first`."""

    def __init__(self, one: Traveller, route: list[int], first: int) -> None:
        self.one, self.route, self.first, self.steps = one, route, first, steps_along(one, route)
        self._states = [(one.start, one.formation), *((step.end, step.formation) for step in self.steps)]

    def done(self, mark: int) -> int:
        return min(max(mark - self.first, 0), len(self.route))

    def place(self, in_team: int, mark: int) -> int:
        place, formation = self._states[self.done(mark)]
        return place + (0, *formation)[in_team]

    def endings(self, mark: int, *, is_first_round: bool) -> Iterator[Ending]:
        """Of a round that starts at the mark: on that one, and on each further one that it can reach."""
        one, done = self.one, self.done(mark)
        purse = one.purse if is_first_round else FRESH if done else one.purse.rested()
        worst = one.worst if is_first_round else one.no_worst
        onward, ending = endings(one, self.steps, done, purse, worst), Ending(done, worst, 1, 0)
        holds = chance_all_hold(one.truth, self.stop(ending, is_first_round=is_first_round).strains)
        ending = ending._replace(risk=risk_of(holds))
        for further in count(mark):
            if self.done(further) > ending.steps:
                if not (next_step := next(onward, None)):
                    return
                ending = next_step
            yield ending

    def stop(self, ending: Ending, *, is_first_round: bool) -> Stop:
        if not ending.steps:
            return Stop(0, self.one.strains_of_waiting(is_first_round=is_first_round), 1)
        strains = self.one.strains(*self._states[ending.steps], ending.worst)
        return Stop(ending.steps, strains, ending.keeps_feet)

    def journey(self, rounds: list[Ending]) -> Journey:
        taken = rounds[: [ending.steps for ending in rounds].index(len(self.route)) + 1]
        stops = [self.stop(ending, is_first_round=not number) for number, ending in enumerate(taken)]
        afterwards = self.one.strains(*self._states[-1], self.one.no_worst)
        return Journey(self.one, self.route, stops, afterwards, sum(ending.risk for ending in rounds))


class _Tie:
    def __init__(self, walkers: list[_Walker], rope: Rope) -> None:
        (one, self._one_at), (other, self._other_at) = (_end(walkers, end) for end in (rope.holder, rope.end))
        self._reaches = cache(partial(_reaches, one, other))

    def stays_slack(self, start: int, mark: int) -> bool:
        """Whichever end moves first, if it did as far as the mark before."""
        one, other = self._one_at(mark), self._other_at(mark)
        return all(
            self._reaches(one - self._other_at(earlier)) and self._reaches(self._one_at(earlier) - other)
            for earlier in range(start, mark + 1)
        )


def _end(walkers: list[_Walker], creature_id: int) -> tuple[Creature, Callable[[int], int]]:
    """Who is on a rope's end, and its place at each mark."""
    encounter = walkers[0].one.truth.encounter
    creature = encounter.find(creature_id)
    assert creature
    bearer = teams.bearer_of(encounter, creature)
    walker = next(walker for walker in walkers if bearer in walker.one.team)
    return creature, cache(partial(walker.place, walker.one.team.index(bearer)))


def _reaches(one: Creature, other: Creature, apart: int) -> bool:
    return (
        one.space_at(square_of(place_of(_MIDDLE) + apart)).feet_to(other.space_at(_MIDDLE)) <= ropes.ROPE_FEET
    )


class _Best(NamedTuple):
    """The best way found of ending a round on one mark."""

    risk: float
    rounds: int
    endings: tuple[Ending, ...]
    before: _Best | None


def _in_step(band: list[Traveller], routes: list[list[int]], midway: int, ropes: list[Rope]) -> list[Journey]:
    """They reach the place `midway` together, or else their goals."""
    is_shared = all(midway in route for route in routes)
    leads = [route.index(midway) if is_shared else len(route) for route in routes]
    walkers = [*map(_Walker, band, routes, (max(leads) - lead for lead in leads), strict=True)]
    if not all(walker.steps for walker in walkers):
        return []
    ties, last = [_Tie(walkers, rope) for rope in ropes], max(one.first + len(one.route) for one in walkers)
    best: dict[int, _Best] = {}

    def go_on(start: int, before: _Best) -> None:
        rounds = [walker.endings(start, is_first_round=not before.rounds) for walker in walkers]
        for mark, *ends in zip(range(start, last + 1), *rounds, strict=False):
            if mark > start and not all(tie.stays_slack(start, mark) for tie in ties):
                return
            risk = before.risk + sum(end.risk for end in ends)
            if is_better(risk, before.rounds + 1, best.get(mark)):
                best[mark] = _Best(risk, before.rounds + 1, tuple(ends), before)

    go_on(0, _Best(0, 0, (), None))
    for mark in range(last):
        if mark in best and not is_outdone(best[mark], best.get(mark + 1)):
            go_on(mark, best[mark])
    rounds, reached = [], best.get(last)
    while reached and reached.before:
        rounds.append(reached.endings)
        reached = reached.before
    return [
        walker.journey(list(own[::-1]))
        for walker, own in zip(walkers, zip(*rounds, strict=True), strict=False)
    ]
