"""Carrying out a verb, for one creature or a party."""

from typing import Any

from bot.rules.hazards import drowning
from bot.rules.hazards.settling import settle_all
from bot.rules.model.actions import Act
from bot.rules.model.creature import Creature
from bot.rules.movement.groups import for_each_who_can
from bot.rules.verbs.declaration import Actor, Cost, Verb
from bot.rules.verbs.refusals import choose
from bot.rules.verbs.registry import VERBS
from bot.rules.world import turns
from bot.rules.world.scene import Scene


def act(scene: Scene, action: Act) -> None:
    verb: Verb[Any] = VERBS[action.verb]
    party = [scene.creature(creature_id) for creature_id in action.creatures]
    deeds = {creature.id: creature.deeds for creature in party}

    def take_turn(creature: Creature) -> None:
        if creature.deeds != deeds[creature.id]:  # It went on with one who acted earlier.
            return
        target = choose(Actor(scene.known, creature), verb, action.target, action.luck)
        scene.luck = action.luck
        _perform(scene, creature, verb, target)
        if scene.ground.has_changed and creature is not party[-1]:
            settle_all(scene)
            scene.ground.has_changed = False

    for_each_who_can(scene, party, take_turn, verb.name)


def _perform[T](scene: Scene, creature: Creature, verb: Verb[T], target: T) -> None:
    """It pays afterwards, since the cost may be its last hit point."""
    was_under = creature.under_water
    creature.deeds += 1
    creature.turn.acted = True
    verb.perform(scene, creature, target)
    if verb.cost in (Cost.MOVE, Cost.STANDARD):
        turns.spend_move(creature)
    if verb.cost is Cost.FULL_ROUND:
        turns.spend_rest_of_round(creature)
    if verb.cost in (Cost.STANDARD, Cost.FULL_ROUND):
        drowning.exert(scene, creature, was_under=was_under)
