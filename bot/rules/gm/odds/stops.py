"""Where to end each round along one route: the best chance, and then the fewest rounds."""

from collections.abc import Iterator
from itertools import pairwise
from math import prod
from typing import NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from bot.rules.gm.odds.purses import FRESH
from bot.rules.gm.odds.rolls import chance_all_hold
from bot.rules.gm.odds.surveys import square_of
from bot.rules.gm.odds.traveller import Formation, Traveller, Worst, risk_of
from bot.rules.hazards.ice_breaks import Strain
from bot.rules.model.actions import Plan
from bot.rules.model.dice import Check
from bot.rules.movement import running
from bot.rules.movement.itinerary import Feat, feat_between
from bot.rules.movement.step_costs import Step, Way
from bot.rules.world.checks import NO_LUCK, chance


class Stop(NamedTuple):
    steps: int  # Taken by then.
    strains: list[Strain]  # What is rolled for there.
    keeps_feet: float  # The chance of no slip or fall on the way from the last stop.


class Journey(NamedTuple):
    """A route, and the best places on it to end each round."""

    traveller: Traveller
    route: list[int]
    stops: list[Stop]
    afterwards: list[Strain]  # What is rolled for in each round after arriving.
    risk: float
    is_best: bool = False

    def strains(self, round_number: int) -> list[Strain]:
        return self.stops[round_number].strains if round_number < len(self.stops) else self.afterwards

    def plan(self) -> Plan:
        one, stops = self.traveller, tuple(stop.steps for stop in self.stops)
        return Plan(one.creature.id, one.pace, tuple(map(square_of, self.route)), stops)

    def feats(self) -> list[Feat]:
        one = self.traveller
        feats = (
            feat_between(one.known, one.mover, square_of(here), square_of(there), NO_LUCK)
            for here, there in pairwise([one.start, *self.route])
            if not one.is_walk(here, there)
        )
        return list(filter(None, feats))


# A far route makes these three by the ten thousand, and a struct is several times quicker to make.
class _Step(Struct, frozen=True, gc=False):
    start: int
    end: int
    formation: Formation  # At its end.
    way: int
    heading: int
    feat: float | None  # The chance of making it, if it is a climb or a jump.
    slick: running.Slick | None


class Ending(Struct, frozen=True, gc=False):
    """One place where a round could end."""

    steps: int  # Taken by then.
    worst: Worst
    keeps_feet: float
    risk: float  # Of this round alone.


class _Best(Struct, frozen=True):
    """The best way found of ending a round on one square of the route."""

    risk: float
    rounds: int
    ending: Ending
    before: _Best | None


class Course:
    """One route, step by step. It has no `steps` unless all of it can be followed."""

    def __init__(self, one: Traveller, route: list[int]) -> None:
        self.one, self._route, steps = one, route, list(_steps(one, route))
        self.steps = steps if len(steps) == len(route) else []

    def state_after(self, steps: int) -> tuple[int, Formation]:
        if not steps:
            return self.one.start, self.one.formation
        return self.steps[steps - 1].end, self.steps[steps - 1].formation

    def endings(self, start: int, *, is_first_round: bool = False) -> Iterator[Ending]:
        """On each square that a round can reach after so many steps. A climb or jump is a round to itself."""
        one, slicks, keeps_feet = self.one, set[running.Slick](), 1.0
        purse = one.purse if is_first_round else FRESH if start else one.purse.rested()
        worst = one.worst if is_first_round else one.no_worst
        _, formation = self.state_after(start)
        for done in range(start + 1, len(self.steps) + 1):
            step = self.steps[done - 1]
            if step.feat:
                if purse.actions_used:
                    return
                keeps_feet = step.feat
            elif left := one.pay(purse, step.way, step.heading):
                purse = left
            else:
                return
            if step.slick and step.slick not in slicks:
                slicks.add(step.slick)
                keeps_feet = prod(
                    chance(one.truth.encounter, one.creature, Check.ACROBATICS, dc) for dc in slicks
                )
            if one.tests_crossed and (stepped := one.step(step.start, step.end, formation, worst)):
                formation, worst = stepped
            risk = one.risk_of_stop(step.end, step.formation, worst) + risk_of(keeps_feet)
            yield Ending(done, worst, keeps_feet, risk)
            if step.feat:
                return

    def staying(self, steps: int, *, is_first_round: bool) -> Ending:
        """A round in which it goes no further."""
        ending = Ending(steps, self.one.no_worst, 1, 0)
        strains = self._stop(ending, is_first_round=is_first_round).strains
        return replace(ending, risk=risk_of(chance_all_hold(self.one.truth, strains))) if strains else ending

    def journey(self, rounds: list[Ending], risk: float) -> Journey:
        stops = [self._stop(ending, is_first_round=not number) for number, ending in enumerate(rounds)]
        afterwards = self.one.strains(*self.state_after(len(self.steps)), self.one.no_worst)
        return Journey(self.one, self._route, stops, afterwards, risk)

    def _stop(self, ending: Ending, *, is_first_round: bool) -> Stop:
        if not ending.steps:
            return Stop(0, self.one.strains_of_waiting(is_first_round=is_first_round), 1)
        strains = self.one.strains(*self.state_after(ending.steps), ending.worst)
        return Stop(ending.steps, strains, ending.keeps_feet)


def journey_along(traveller: Traveller, route: list[int]) -> Journey | None:
    """None if this pace cannot follow the route."""
    course = Course(traveller, route)
    if not course.steps:
        return None
    waiting = course.staying(0, is_first_round=True)
    now = _Best(0, 0, waiting, None)
    best = {0: _Best(waiting.risk, 1, waiting, now)}

    def go_on(start: _Best) -> None:
        for ending in course.endings(start.ending.steps, is_first_round=start is now):
            if _is_better(risk := start.risk + ending.risk, start.rounds + 1, best.get(ending.steps)):
                best[ending.steps] = _Best(risk, start.rounds + 1, ending, start)

    go_on(now)
    for done in range(len(route)):
        if done in best and not _is_outdone(best[done], best.get(done + 1)):
            go_on(best[done])
    rounds, last = [], best.get(len(route))
    while last and last.before:
        rounds.append(last.ending)
        last = last.before
    return course.journey(rounds[::-1], best[len(route)].risk) if rounds else None


def _is_better(risk: float, rounds: int, old: _Best | None) -> bool:
    """Of equals, the last that is tried, which came furthest in the earlier rounds."""
    return not old or risk < old.risk - 1e-9 or (risk < old.risk + 1e-9 and rounds <= old.rounds)


def _is_outdone(stop: _Best, next_square: _Best | None) -> bool:
    """A round that starts a square further on, no later and at no more risk, gets at least as far."""
    return bool(next_square and next_square.risk <= stop.risk and next_square.rounds <= stop.rounds)


def _steps(one: Traveller, route: list[int]) -> Iterator[_Step]:
    """As far as the route can be followed."""
    formation, mover, is_hurried = one.formation, one.mover, one.pace.is_hurried
    for here, there in pairwise([one.start, *route]):
        heading, slick = one.heading_of_walk(here, there), None
        feat = one.feats(here).get(there) if heading is None else None
        stepped = one.step(here, there, formation, one.no_worst)
        if not stepped or (heading is None and not feat) or (one.is_roped and one.is_held(there)):
            return
        way = one.ways[here][heading or 0]
        if is_hurried:
            at, step = square_of(there), Step(Way(way))
            if not running.can_hurry_over(mover, step, at):
                return
            slick = running.slick_of(one.creature, step, mover.cells(at))
        formation = stepped[0]
        yield _Step(here, there, formation, way, heading or 0, feat, slick)
