"""How far an action takes a creature, at each pace."""

from bot.rules.model.creature import Creature, Health, Pace
from bot.rules.model.encounter import Encounter
from bot.rules.model.grid import SQUARE_FEET
from bot.rules.world import teams, turns

_SPEEDS_PER_ACTION = {Pace.WALK: 1, Pace.CHARGE: 1, Pace.RUN: 2}


def usual_pace(creature: Creature) -> Pace:
    return Pace.CRAWL if creature.prone and not creature.aloft else Pace.WALK


def feet_afoot(encounter: Encounter, creature: Creature, pace: Pace) -> float:
    """A team goes at the speed of its slowest."""
    if pace is Pace.CRAWL:
        return SQUARE_FEET
    _, *behind = teams.pullers_of(encounter, creature)
    speeds = (SQUARE_FEET if usual_pace(one) is Pace.CRAWL else _speed(one) for one in behind)
    return min([_speed(creature), *speeds]) * _SPEEDS_PER_ACTION[pace]


def feet_swimming(creature: Creature) -> float:
    return _hindered(creature, creature.sheet.swim_speed or creature.own_sheet.speed / 4)


def feet_climbing(creature: Creature) -> float:
    return _hindered(creature, creature.sheet.climb_speed or creature.sheet.speed / 4)


def is_fit_to_hurry(creature: Creature) -> bool:
    return turns.actions_a_round(creature) == 2 and not (creature.fatigued or creature.in_water)


def slow_down(creature: Creature) -> None:
    """What is left of a run that was cut short goes less far at a walk."""
    if creature.order and creature.order.pace is Pace.RUN:
        creature.turn.feet_left /= _SPEEDS_PER_ACTION[Pace.RUN]


def _speed(creature: Creature) -> float:
    return _hindered(creature, (creature.aloft and creature.sheet.fly_speed) or creature.sheet.speed)


def _hindered(creature: Creature, speed: float) -> float:
    return speed / 2 if creature.health is Health.DISABLED else speed
