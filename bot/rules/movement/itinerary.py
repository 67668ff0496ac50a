"""What a route would take, leg by leg, before anyone moves."""

from math import hypot, prod
from typing import NamedTuple

from msgspec.structs import replace

from bot.rules.model.creature import Creature, Luck, Order, Pace, Turn
from bot.rules.model.grid import SQUARE_FEET, Square
from bot.rules.model.position import PRONE, STANDING, Climb, Face
from bot.rules.movement import climbing, jumping, speeds, travel
from bot.rules.movement.step_costs import Mover, Step, Way, feet_for
from bot.rules.world import turns
from bot.rules.world.checks import NO_LUCK
from bot.rules.world.visibility import Sight

_STRAY_SQUARES = 1.5  # A stretch is told as one leg while it keeps this close to a straight line.


class Stretch(NamedTuple):
    """On foot or swimming, more or less straight."""

    start: Square
    to: Square
    is_swum: bool


class Plunge(NamedTuple):
    to: Square


class Feat(NamedTuple):
    """A climb, or with none a jump."""

    to: Square
    dc: int
    chance: float
    climb: Climb | None = None


type Leg = Stretch | Plunge | Feat


class Itinerary(NamedTuple):
    """The feet are those walked or swum. The actions suppose that every check succeeds."""

    legs: list[Leg]
    feet: int
    move_actions: int
    stops: list[Square]  # Where each round ends, starting with this one.

    @property
    def chance_of_fall(self) -> float:
        feats = [
            leg
            for leg in self.legs
            if isinstance(leg, Feat) and not (leg.climb and leg.climb.is_out_of_water)
        ]
        return 1 - prod(feat.chance for feat in feats)


def itinerary_of(sight: Sight, creature: Creature, order: Order, luck: Luck = NO_LUCK) -> Itinerary:
    rehearsal = _Rehearsal(sight, creature, order.pace, luck)
    mover, route = rehearsal.mover, order.route
    legs: list[Leg] = []
    if climb := creature.climb:
        climb = climb if route[:1] == [climb.to] else climbing.turned_back(creature, climb)
        route = route[1:] if route[:1] == [climb.to] else route
        legs.append(rehearsal.climb(climb))
    path, was_swum = [mover.creature.at], False
    for there in route:
        here = mover.creature.at
        step = mover.step(here, there)
        is_swum = bool(step and step.way is Way.SWIM)
        if step is None or step.climb or step.way is Way.DIVE or is_swum != was_swum:
            legs += _stretches(path, was_swum)
            path, was_swum = [here], is_swum
        if step is None or step.climb:
            legs.append(rehearsal.climb(step.climb) if step and step.climb else rehearsal.jump(there))
        else:
            rehearsal.step(step, there)
            legs += [Plunge(there)] if step.way is Way.DIVE else []
        path = [*path, there] if step and step.way <= Way.SWIM else [there]
    rehearsal.end_round()
    return Itinerary(legs + _stretches(path, was_swum), rehearsal.feet, rehearsal.actions, rehearsal.stops)


class _Rehearsal:
    """A copy of a creature goes the way, paying for it as in play."""

    def __init__(self, sight: Sight, creature: Creature, pace: Pace, luck: Luck) -> None:
        self._sight, self._pace, self._luck = sight, pace, luck
        self._copy = replace(creature, turn=replace(creature.turn))
        speeds.slow_down(self._copy)
        self.mover = Mover(sight, self._copy)
        self.feet, self.actions, self.stops = 0, -creature.turn.actions_used, list[Square]()

    def end_round(self) -> None:
        copy = self._copy
        if self._pace.is_hurried and copy.turn.moved:
            turns.spend_rest_of_round(copy)
        self.actions += copy.turn.actions_used
        self.stops.append(copy.at)
        copy.turn = Turn()

    def step(self, step: Step, there: Square) -> None:
        copy, encounter, pace = self._copy, self._sight.encounter, self._pace
        if pace is not Pace.CRAWL:
            self._stand()
        if not travel.can_afford(encounter, copy, step.way, there, pace):
            self.end_round()
        travel.pay_for(encounter, copy, step.way, there, pace)
        diagonal, turn = copy.at.is_diagonal_to(there), copy.turn
        self.feet += feet_for(step.way, diagonal=diagonal, odd_diagonal=turn.odd_diagonal, pace=pace)
        turn.odd_diagonal ^= diagonal
        turn.run_up += SQUARE_FEET * step.is_walk
        copy.at, turn.moved = there, True

    def climb(self, climb: Climb) -> Feat:
        copy, sight = self._copy, self._sight
        chance = climbing.chance_to_finish(sight, copy, climb, self._luck)
        feat = Feat(climb.to, climbing.climb_dc(sight, copy, climb), chance, climb)
        for _ in range(climbing.checks_to_finish(copy, climb)):
            self._spend_move()
        copy.at, copy.position = climb.to, PRONE if climb.face is Face.EDGE else STANDING
        return feat

    def jump(self, there: Square) -> Feat:
        copy = self._copy
        self._stand()
        if not travel.is_ready_to_jump(copy):
            self.end_round()
        jump = jumping.jump_between(self.mover, copy.at, there)
        assert jump, "A route has only steps and jumps."
        (turns.spend_rest_of_round if jump.backs_up else turns.spend_move)(copy)
        copy.at = there
        return Feat(there, jump.dc, jumping.chance_to_clear(self._sight.encounter, copy, jump, self._luck))

    def _stand(self) -> None:
        if self._copy.prone:
            self._spend_move()
            self._copy.position = STANDING

    def _spend_move(self) -> None:
        if not turns.actions_left(self._copy):
            self.end_round()
        turns.spend_move(self._copy)


def feat_between(sight: Sight, mover: Mover, here: Square, there: Square, luck: Luck) -> Feat | None:
    creature, step = mover.creature, mover.step(here, there)
    if step and (climb := step.climb):
        dc = climbing.climb_dc(sight, creature, climb)
        return Feat(there, dc, climbing.chance_to_finish(sight, creature, climb, luck), climb)
    jump = None if step else jumping.jump_between(mover, here, there)
    return jump and Feat(there, jump.dc, jumping.chance_to_clear(sight.encounter, creature, jump, luck))


def _stretches(path: list[Square], is_swum: bool) -> list[Leg]:
    """Split at the square farthest from the straight line, until none is far."""
    if len(path) < 2:
        return []
    start, dx, dy = path[0], path[-1].x - path[0].x, path[-1].y - path[0].y
    strays = [abs(dx * (y - start.y) - dy * (x - start.x)) / hypot(dx, dy) for x, y in path]
    if max(strays) <= _STRAY_SQUARES:
        return [Stretch(start, path[-1], is_swum)]
    turn = strays.index(max(strays))
    return _stretches(path[: turn + 1], is_swum) + _stretches(path[turn:], is_swum)
