"""Stabilising the dying, and aiding another's check."""

from typing import final

from bot.rules.model.creature import AidOffer, Creature, Health, Luck
from bot.rules.model.dice import Check
from bot.rules.model.errors import Why
from bot.rules.model.events import Between
from bot.rules.verbs.declaration import Actor, AtCreature, Cost, Needs, Urgency
from bot.rules.world.checks import attempt
from bot.rules.world.scene import Scene

FIRST_AID_DC = 15
MOST_HELPERS = 4


# fmt: off
class Tended(Between): ...  # `who` is the patient.
class OfferedAid(Between): ...
# fmt: on


@final
class Stabilise(AtCreature):
    cost, needs, urgency = Cost.STANDARD, Needs.HANDS | Needs.OWN_FEET, Urgency.RESCUE

    def objection(self, actor: Actor, target: Creature) -> Why | None:
        is_patient = target.health is Health.DYING and not target.under_water
        return None if is_patient and actor.can_touch(target) else Why.BAD_TARGET

    def chance(self, actor: Actor, target: Creature, luck: Luck) -> float:
        return actor.chance(Check.HEAL, FIRST_AID_DC, luck)

    def perform(self, scene: Scene, creature: Creature, target: Creature) -> None:
        roll = attempt(scene, creature, Check.HEAL, FIRST_AID_DC)
        target.stable = scene.tell(Tended(target.who, creature.who, roll=roll)).succeeded


@final
class Aid(AtCreature):
    cost, needs, reach = Cost.STANDARD, Needs.A_ROLL, 10

    def objection(self, actor: Actor, target: Creature) -> Why | None:
        helpers = [offer.helper for offer in target.aids]
        has_room = actor.creature.id not in helpers and len(helpers) < MOST_HELPERS
        return (
            None if target.can_act and has_room and actor.is_on_same_side_of_ice(target) else Why.BAD_TARGET
        )

    def perform(self, scene: Scene, creature: Creature, target: Creature) -> None:
        target.aids.append(AidOffer(creature.id, scene.encounter.round, scene.luck))
        scene.tell(OfferedAid(creature.who, target.who))


FirstAidVerb = Stabilise | Aid
FirstAidEvent = Tended | OfferedAid
