"""What is left of a round, as a value that a search can keep. Each step is paid for by the rules of play."""

from math import inf
from typing import NamedTuple

from msgspec.structs import replace

from bot.rules.model.creature import Creature, Pace, Turn
from bot.rules.model.encounter import Encounter
from bot.rules.model.grid import OFFSETS
from bot.rules.movement import speeds, travel
from bot.rules.movement.step_costs import Way
from bot.rules.world import turns


class Purse(NamedTuple):
    feet: float  # In all. Infinite if nothing is spent.
    odd_diagonal: bool = False
    actions_used: int = 0
    feet_left: float = 0
    must_stand: bool = False

    def rested(self) -> Purse:
        """At the start of the next round."""
        return FRESH._replace(must_stand=True) if self.must_stand else FRESH


FRESH, SPENT = Purse(inf), Purse(0)


def purse_on_setting_out(encounter: Encounter, creature: Creature, pace: Pace) -> Purse:
    """A run takes the whole of a round."""
    creature = replace(creature, turn=replace(creature.turn))
    speeds.slow_down(creature)
    if pace.is_hurried and creature.turn.actions_used:
        turns.spend_rest_of_round(creature)
    return _purse_of(encounter, creature, pace)._replace(must_stand=creature.prone and pace is not Pace.CRAWL)


def pay(
    encounter: Encounter, creature: Creature, pace: Pace, purse: Purse, way: int, heading: int
) -> Purse | None:
    """What a step leaves, or None if it cannot be paid for."""
    turn = Turn(purse.actions_used, feet_left=purse.feet_left, odd_diagonal=purse.odd_diagonal)
    creature, there = replace(creature, turn=turn), creature.at.toward(list(OFFSETS)[heading])
    if purse.must_stand:
        turns.spend_move(creature)
    if not travel.can_afford(encounter, creature, Way(way), there, pace):
        return None
    travel.pay_for(encounter, creature, Way(way), there, pace)
    turn.odd_diagonal ^= creature.at.is_diagonal_to(there)
    return _purse_of(encounter, creature, pace)


def _purse_of(encounter: Encounter, creature: Creature, pace: Pace) -> Purse:
    turn, rate = creature.turn, speeds.feet_afoot(encounter, creature, pace)
    feet = turn.feet_left + turns.actions_left(creature) * rate if turn.actions_used else inf
    return Purse(feet, turn.odd_diagonal, turn.actions_used, turn.feet_left)
