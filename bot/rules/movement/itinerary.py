"""What a route would take, before anyone moves."""

from itertools import pairwise
from math import ceil
from typing import NamedTuple

from bot.rules.model.creature import Creature, Order
from bot.rules.model.grid import Square
from bot.rules.movement import speeds
from bot.rules.movement.step_costs import Mover, Step, Way, feet_for
from bot.rules.world.visibility import Sight


class Itinerary(NamedTuple):
    """Climbs are among the hazards, and not in the feet or the actions."""

    feet: int
    move_actions: int
    hazards: dict[Square, Step]


def itinerary_of(sight: Sight, creature: Creature, order: Order) -> Itinerary:
    mover, odd = Mover(sight, creature), creature.turn.odd_diagonal
    feet, hazards = {Way.WALK: 0, Way.SWIM: 0}, {}
    for here, there in pairwise([creature.at, *order.route]):
        step, diagonal = mover.step(here, there), here.is_diagonal_to(there)
        if step and (step.climb or step.way is Way.DIVE):
            hazards[there] = step
        if step and not step.climb:
            way = Way.SWIM if step.way is Way.SWIM else Way.WALK
            feet[way] += feet_for(step.way, diagonal=diagonal, odd_diagonal=odd, pace=order.pace)
            odd ^= diagonal
    rates = {Way.WALK: speeds.feet_afoot(creature, order.pace), Way.SWIM: speeds.feet_swimming(creature)}
    actions = sum(feet[way] / rate for way, rate in rates.items() if rate)
    return Itinerary(sum(feet.values()), ceil(actions), hazards)
