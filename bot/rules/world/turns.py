"""The action economy: two actions a round, of which one may be a standard action."""

from math import ceil

from bot.rules.model.creature import Creature, Health
from bot.rules.model.encounter import Encounter
from bot.rules.model.errors import Why


def actions_a_round(creature: Creature) -> int:
    return 2 if creature.health is Health.WELL else int(creature.can_act)


def actions_left(creature: Creature) -> int:
    return 0 if creature.is_object else max(0, actions_a_round(creature) - creature.turn.actions_used)


def why_no_standard(creature: Creature) -> Why | None:
    if not actions_left(creature):
        return Why.NO_ACTIONS
    return Why.NO_STANDARD if creature.turn.standard_used else None


def spend_move(creature: Creature) -> None:
    creature.turn.actions_used = min(2, creature.turn.actions_used + 1)
    creature.turn.feet_left = 0


def spend_rest_of_round(creature: Creature) -> None:
    creature.turn.actions_used = 2
    creature.turn.feet_left = 0


def can_pay(creature: Creature, feet: float, per_action: float) -> bool:
    """A full round always buys 5 feet."""
    left = actions_left(creature)
    untouched = left > 0 and creature.turn.actions_used == 0
    return per_action > 0 and (untouched or creature.turn.feet_left + left * per_action >= feet)


def pay(creature: Creature, feet: float, per_action: float) -> None:
    turn = creature.turn
    actions = min(actions_left(creature), max(0, ceil((feet - turn.feet_left) / per_action)))
    turn.actions_used += actions
    turn.feet_left = max(0, turn.feet_left + actions * per_action - feet)


def tie_break(creature: Creature) -> float:
    return creature.sheet.initiative if creature.tie_break is None else creature.tie_break


def in_order(encounter: Encounter) -> list[Creature]:
    if not encounter.rulings.initiative:
        return list(encounter.creatures)
    return sorted(encounter.creatures, key=lambda one: (-(one.initiative or 0), -tie_break(one)))


def still_to_act(encounter: Encounter) -> list[Creature]:
    """The players' creatures that have not finished, left a standing order, or mounted."""
    return [one for one in in_order(encounter) if one.owner and _is_undecided(one) and not one.carrier]


def turns_to_come(encounter: Encounter) -> list[Creature]:
    """Under initiative, the creatures in sight that can still do something, in order."""
    undecided = filter(_is_undecided, in_order(encounter)) if encounter.rulings.initiative else ()
    return [one for one in undecided if actions_left(one) or one.turn.feet_left]


def whose_turn(encounter: Encounter) -> Creature | None:
    return next(iter(turns_to_come(encounter)), None)


def is_anyone_awaited(encounter: Encounter) -> bool:
    return bool((turns_to_come if encounter.rulings.initiative else still_to_act)(encounter))


def _is_undecided(creature: Creature) -> bool:
    is_spoken_for = creature.turn.done or creature.has_order or creature.hidden or creature.puller
    return creature.can_act and not is_spoken_for
