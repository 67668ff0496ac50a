"""Where each of a roped party ends each round: as far on as is best for it, while no rope goes taut."""

from collections.abc import Callable, Iterator
from functools import cache, partial
from itertools import takewhile
from math import inf

from bot.rules.gm.odds.search import TRIFLE
from bot.rules.gm.odds.stops import Course, Ending, Journey
from bot.rules.gm.odds.surveys import ROW, place_of, square_of
from bot.rules.gm.odds.traveller import Traveller
from bot.rules.model.creature import Creature
from bot.rules.model.encounter import Rope
from bot.rules.model.grid import Square
from bot.rules.world import ropes, teams

_MIDDLE = Square(ROW // 2, ROW // 2)


def journeys_on_a_rope(band: list[Traveller], routes: list[list[int]], ties: list[Rope]) -> list[Journey]:
    """One for each, or none if a route cannot be followed, or the ropes would hold them all back."""
    walkers = [_Walker(Course(one, route)) for one, route in zip(band, routes, strict=True)]
    if not all(walker.course.steps for walker in walkers):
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

    def __init__(self, course: Course) -> None:
        self.course, self.states = course, [*map(course.state_after, range(len(course.steps) + 1))]
        self.steps_to = {place: steps for steps, (place, _) in enumerate(self.states)}
        self.ropes: list[Callable[[int], bool]] = []  # Whether each allows it so many steps.
        self.rounds: list[Ending] = []
        self.done, self._ahead = 0, _least_risks(course)
        self.ending = course.staying(0, is_first_round=True)

    @property
    def steps_left(self) -> int:
        return len(self.course.steps) - self.done

    def choices(self) -> Iterator[Ending]:
        onward = self.course.endings(self.done, is_first_round=not self.rounds)
        return takewhile(lambda ending: all(allows(ending.steps) for allows in self.ropes), onward)

    def regret(self, ending: Ending) -> float:
        """The risk that it adds to the least that there could be. Of equals, the furthest is the least."""
        return ending.risk + self._ahead[ending.steps] - self._ahead[self.done] - TRIFLE * ending.steps

    def end_round(self) -> None:
        self.rounds.append(self.ending)
        self.done = self.ending.steps
        self.ending = self.course.staying(self.done, is_first_round=False)

    def journey(self) -> Journey:
        """Its risk counts the rounds in which it waits at its goal for the rest."""
        taken = self.rounds[: [ending.steps for ending in self.rounds].index(self.done) + 1]
        return self.course.journey(taken, sum(ending.risk for ending in self.rounds))


def _least_risks(course: Course) -> list[float]:
    """Of the rest of the way after each step, with no rope. None is less than the one after it."""
    ahead = [inf] * len(course.steps) + [0]
    for done in reversed(range(len(course.steps))):
        for ending in course.endings(done):
            ahead[done] = min(ahead[done], ending.risk + ahead[ending.steps])
            if ahead[done] <= ahead[done + 1]:
                break
    return ahead


class _End:
    """Whoever is on a rope's end: a walker, one of its team, or a rider."""

    def __init__(self, walkers: list[_Walker], creature_id: int) -> None:
        encounter = walkers[0].course.one.truth.encounter
        creature = encounter.find(creature_id)
        assert creature
        bearer = teams.bearer_of(encounter, creature)
        self._creature, self._walker = creature, next(one for one in walkers if bearer in one.course.one.team)
        in_team = self._walker.course.one.team.index(bearer)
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
