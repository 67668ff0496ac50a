"""Those who were sent together stop together, and wait for each other on a rope."""

from bot.rules.model.creature import Creature, Task
from bot.rules.model.encounter import Encounter
from bot.rules.model.grid import Square
from bot.rules.movement.events import HeldBack
from bot.rules.world import ropes, teams
from bot.rules.world.scene import Scene


def leave(encounter: Encounter, creature: Creature) -> None:
    """A party goes by its first member's id. The rest take another, or they would join its next party."""
    rest = [
        (one, one.order)
        for one in encounter.creatures
        if one is not creature
        and one.order
        and (one.order.task, one.order.party) == (Task.TRAVEL, creature.id)
    ]
    for _, order in rest:
        order.party = rest[0][0].id


def halt(scene: Scene, creature: Creature) -> None:
    for other in scene.encounter.creatures:
        if other.order and _is_coming_with(other, creature):
            other.order.halted = True
            scene.tell(HeldBack(other.who))


def leave_stops(encounter: Encounter) -> None:
    """At a round's start, for those whom the odds sent. A party goes on once all have reached their stops.

    For one alone, the plan lapses if its stop was missed, unless a climb is taking its time.
    """
    planned = [one.order for one in encounter.creatures if one.order and one.order.stops]
    late = [order for order in planned if order.party and len(order.route) > order.stops[0]]
    for order in planned:
        short = len(order.route) - order.stops[0]
        if any(other.party == order.party and other.halted <= order.halted for other in late):
            continue
        order.stops = order.stops[1:] if short == 0 else order.stops if short == 1 else []


def is_slack_coming(encounter: Encounter, creature: Creature, to: Square, waiting: set[int]) -> bool:
    """Whether all who hold it back are coming, and are not held back in turn by any who are `waiting`."""
    waiting.add(creature.id)
    taut = ropes.stretched(encounter, teams.places_after(encounter, creature, to, towing=True))
    return all(
        other.id not in waiting
        and other.order
        and _is_coming_with(other, creature)
        and is_slack_coming(encounter, other, next(iter(other.order.route), other.at), waiting)
        for other in {one.id: one for one in (teams.mover_of(encounter, it.other) for it in taut)}.values()
    )


def _is_coming_with(other: Creature, creature: Creature) -> bool:
    party = creature.order and creature.order.party
    is_fellow = party and other.order and other.order.party == party and other.hidden == creature.hidden
    return bool(is_fellow and other.has_order)
