"""Creatures passing into and out of the players' sight. Nothing ever ties a hidden one to a seen one."""

from bot.rules import ropes
from bot.rules.model.creature import Creature
from bot.rules.model.encounter import Encounter
from bot.rules.model.events import Happening
from bot.rules.scene import Scene


def reveal(scene: Scene, creature: Creature, seen_by: Creature | None = None) -> None:
    """With it appears whatever it carries, rides, tows or is roped to."""
    if not creature.hidden:
        return
    creature.hidden, creature.sought_by = False, []
    _withdraw_aid(scene.encounter, creature)
    scene.tell(Happening.APPEARED, creature, other=seen_by, at=creature.at)
    for companion in _companions(scene.encounter, creature):
        reveal(scene, companion, seen_by)


def hide(scene: Scene, creature: Creature) -> None:
    if not creature.hidden:
        scene.tell(Happening.VANISHED, creature)
        part_company(scene.encounter, creature)
        creature.hidden = True


def part_company(encounter: Encounter, creature: Creature) -> None:
    """Undo every tie to a creature that is taken from its place."""
    ropes.let_go(encounter, creature)
    _withdraw_aid(encounter, creature)
    creature.carrier = creature.puller = None
    for other in encounter.creatures:
        if other.carrier == creature.id:
            other.carrier = None
        if other.puller == creature.id:
            other.puller = None


def _companions(encounter: Encounter, creature: Creature) -> list[Creature]:
    return ropes.partners(encounter, creature) + [
        other
        for other in encounter.creatures
        if creature.id in (other.carrier, other.puller) or other.id in (creature.carrier, creature.puller)
    ]


def _withdraw_aid(encounter: Encounter, creature: Creature) -> None:
    creature.aids = []
    for other in encounter.creatures:
        other.aids = [aid for aid in other.aids if aid.helper != creature.id]
