"""Where each of a roped party ends each round: as far on as is best for it, while no rope goes taut."""

from collections.abc import Callable, Iterator
from functools import cache, partial
from itertools import takewhile
from math import inf

from bot.rules.gm.odds.purses import FRESH
from bot.rules.gm.odds.rolls import chance_all_hold
from bot.rules.gm.odds.search import TRIFLE
from bot.rules.gm.odds.stops import Ending, Journey, Stop, endings, steps_along
from bot.rules.gm.odds.surveys import ROW, place_of, square_of
from bot.rules.gm.odds.traveller import Traveller, risk_of
from bot.rules.model.creature import Creature
from bot.rules.model.encounter import Rope
from bot.rules.model.grid import Square
from bot.rules.world import ropes, teams

_MIDDLE = Square(ROW // 2, ROW // 2)


def journeys_on_a_rope(band: list[Traveller], routes: list[list[int]], ties: list[Rope]) -> list[Journey]:
    """One for each, or none if a route cannot be followed, or the ropes would hold them all back."""
    walkers = [_Walker(one, route) for one, route in zip(band, routes, strict=True)]
    if not all(walker.steps for walker in walkers):
        return []
    for rope in ties:
        one, other = (_End(walkers, end) for end in (rope.holder, rope.end))
        one.tie_to(other)
        other.tie_to(one)
    while going := sorted((one for one in walkers if one.steps_left), key=lambda one: -one.steps_left):
        if not _plan_round(going):
            return []
        for walker in walkers:
            walker.end_round()
    return [walker.journey() for walker in walkers]


def _plan_round(going: list[_Walker]) -> bool:
    """The hindmost chooses first. If all would rather wait, whoever loses least goes on."""
    for walker in going:
        walker.ending = min([walker.ending, *walker.choices()], key=walker.regret)
    # What is left of the first round may be too little, and the next is a fresh one.
    if not going[0].rounds or any(walker.ending.steps > walker.done for walker in going):
        return True
    choices = [(walker, ending) for walker in going for ending in walker.choices()]
    if choices:
        walker, walker.ending = min(choices, key=lambda choice: choice[0].regret(choice[1]))
    return bool(choices)


class _Walker:
    """One of the party, part of the way along its route. `ending` is its choice for this round."""

    def __init__(self, one: Traveller, route: list[int]) -> None:
        self.one, self.route, self.steps = one, route, steps_along(one, route)
        self.states = [(one.start, one.formation), *((step.end, step.formation) for step in self.steps)]
        self.steps_to = {place: steps for steps, (place, _) in enumerate(self.states)}
        self.ropes: list[Callable[[int], bool]] = []  # Whether each allows it so many steps.
        self.rounds: list[Ending] = []
        self.done, self._ahead = 0, self._least_risks()
        self.ending = self._staying()

    @property
    def steps_left(self) -> int:
        return len(self.steps) - self.done

    def choices(self) -> Iterator[Ending]:
        one = self.one
        onward = (
            self._endings(self.done) if self.rounds else endings(one, self.steps, 0, one.purse, one.worst)
        )
        return takewhile(lambda ending: all(allows(ending.steps) for allows in self.ropes), onward)

    def regret(self, ending: Ending) -> float:
        """The risk that it adds to the least that there could be. Of equals, the furthest is the least."""
        return ending.risk + self._ahead[ending.steps] - self._ahead[self.done] - TRIFLE * ending.steps

    def end_round(self) -> None:
        self.rounds.append(self.ending)
        self.done = self.ending.steps
        self.ending = self._staying()

    def journey(self) -> Journey:
        taken = self.rounds[: [ending.steps for ending in self.rounds].index(self.done) + 1]
        stops = [self._stop(ending, is_first_round=not number) for number, ending in enumerate(taken)]
        afterwards = self.one.strains(*self.states[-1], self.one.no_worst)
        return Journey(self.one, self.route, stops, afterwards, sum(ending.risk for ending in self.rounds))

    def _endings(self, done: int) -> Iterator[Ending]:
        one = self.one
        return endings(one, self.steps, done, FRESH if done else one.purse.rested(), one.no_worst)

    def _least_risks(self) -> list[float]:
        """Of the rest of the way after each step, with no rope. None is less than the one after it."""
        ahead = [inf] * len(self.steps) + [0]
        for done in reversed(range(len(self.steps))):
            for ending in self._endings(done):
                ahead[done] = min(ahead[done], ending.risk + ahead[ending.steps])
                if ahead[done] <= ahead[done + 1]:
                    break
        return ahead

    def _staying(self) -> Ending:
        staying = Ending(self.done, self.one.no_worst, 1, 0)
        strains = self._stop(staying, is_first_round=not self.rounds).strains
        return (
            staying._replace(risk=risk_of(chance_all_hold(self.one.truth, strains))) if strains else staying
        )

    def _stop(self, ending: Ending, *, is_first_round: bool) -> Stop:
        if not ending.steps:
            return Stop(0, self.one.strains_of_waiting(is_first_round=is_first_round), 1)
        strains = self.one.strains(*self.states[ending.steps], ending.worst)
        return Stop(ending.steps, strains, ending.keeps_feet)


class _End:
    """Whoever is on a rope's end: a walker, one of its team, or a rider."""

    def __init__(self, walkers: list[_Walker], creature_id: int) -> None:
        encounter = walkers[0].one.truth.encounter
        creature = encounter.find(creature_id)
        assert creature
        bearer = teams.bearer_of(encounter, creature)
        self._creature, self._walker = creature, next(one for one in walkers if bearer in one.one.team)
        in_team = self._walker.one.team.index(bearer)
        self._places = [place + (0, *formation)[in_team] for place, formation in self._walker.states]

    def tie_to(self, other: _End) -> None:
        reaches = cache(partial(_reaches, self._creature, other._creature))
        self._walker.ropes.append(partial(self._is_in_reach, other, reaches))

    def _is_in_reach(self, other: _End, reaches: Callable[[int], bool], steps: int) -> bool:
        """Of all the other's way this round, whichever moves first, and of its way here, round any bend."""
        them, place = other._walker, self._places[steps]
        last = max(them.ending.steps, them.steps_to.get(self._walker.states[steps][0], 0))
        return all(reaches(place - theirs) for theirs in other._places[them.done : last + 1])


def _reaches(one: Creature, other: Creature, apart: int) -> bool:
    space = one.space_at(square_of(place_of(_MIDDLE) + apart))
    return space.feet_to(other.space_at(_MIDDLE)) <= ropes.ROPE_FEET
