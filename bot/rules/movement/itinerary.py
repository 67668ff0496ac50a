"""What a route would take, leg by leg, before anyone moves."""

from itertools import pairwise
from math import ceil, hypot, prod
from typing import NamedTuple

from bot.rules.model.creature import Creature, Luck, Order
from bot.rules.model.grid import Square
from bot.rules.model.position import Climb
from bot.rules.movement import climbing, jumping, speeds
from bot.rules.movement.step_costs import Mover, Way, feet_for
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

    @property
    def chance_of_fall(self) -> float:
        feats = [
            leg
            for leg in self.legs
            if isinstance(leg, Feat) and not (leg.climb and leg.climb.is_out_of_water)
        ]
        return 1 - prod(feat.chance for feat in feats)


def itinerary_of(sight: Sight, creature: Creature, order: Order, luck: Luck = NO_LUCK) -> Itinerary:
    mover, odd = Mover(sight, creature), creature.turn.odd_diagonal
    legs: list[Leg] = []
    feet, actions, path, was_swum = 0, 0.0, [creature.at], False
    for here, there in pairwise([creature.at, *order.route]):
        step = mover.step(here, there)
        is_swum = bool(step and step.way is Way.SWIM)
        if step is None or step.climb or step.way is Way.DIVE or is_swum != was_swum:
            legs += _stretches(path, was_swum)
            path, was_swum = [here], is_swum
        if step is None or step.climb:
            feat = feat_between(sight, mover, here, there, luck)
            assert feat, "A route has only steps and jumps."
            legs.append(feat)
            actions = ceil(actions) + max(
                1, ceil((feat.climb.top if feat.climb else 0) / (speeds.feet_climbing(creature) or 1))
            )
            path = [there]
            continue
        cost = feet_for(step.way, diagonal=here.is_diagonal_to(there), odd_diagonal=odd, pace=order.pace)
        rate = (
            speeds.feet_swimming(creature)
            if is_swum
            else speeds.feet_afoot(sight.encounter, creature, order.pace)
        )
        feet, actions, odd = feet + cost, actions + cost / (rate or cost), odd ^ here.is_diagonal_to(there)
        legs += [Plunge(there)] if step.way is Way.DIVE else []
        path = [there] if step.way is Way.DIVE else [*path, there]
    return Itinerary(legs + _stretches(path, was_swum), feet, ceil(round(actions, 6)))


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
