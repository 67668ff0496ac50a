"""Creatures passing into and out of the players' sight. Nothing ever ties a hidden one to a seen one."""

from bot.rules.hazards.displace import get_off, slip_tethers
from bot.rules.hazards.events import Appeared, Vanished
from bot.rules.model.creature import Creature, Side
from bot.rules.model.encounter import MOST_HIDDEN, Encounter
from bot.rules.world import ropes
from bot.rules.world.scene import Scene


def reveal(scene: Scene, creature: Creature) -> None:
    """With it appears whatever it carries, rides, tows or is roped to."""
    if not creature.hidden:
        return
    encounter = scene.encounter
    creature.hidden, creature.sought_from = False, {}
    _withdraw_aid(encounter, creature)
    scene.tell(Appeared(creature.who, creature.at))
    riding = [one for one in encounter.creatures if one.carrier == creature.id or one.id == creature.carrier]
    for companion in [tether.other for tether in ropes.tethers(encounter, creature)] + riding:
        reveal(scene, companion)


def hide(scene: Scene, creature: Creature) -> None:
    if not creature.hidden:
        scene.tell(Vanished(creature.who))
        part_company(scene, creature)
        creature.hidden = True


def slip_under_ice(scene: Scene, creature: Creature) -> None:
    """A foe that lives under the ice cannot be seen through it, unless a player must go on acting for it."""
    has_room = sum(one.hidden for one in scene.encounter.creatures) < MOST_HIDDEN
    if creature.lives_under_ice and creature.side is Side.FOE and creature.owner is None and has_room:
        hide(scene, creature)


def part_company(scene: Scene, creature: Creature) -> None:
    """Undo every tie to a creature that is taken from its place."""
    slip_tethers(scene, creature)
    _withdraw_aid(scene.encounter, creature)
    unload(scene, creature)


def unload(scene: Scene, creature: Creature) -> None:
    """Take it off its carrier, and its riders off it."""
    for one in scene.encounter.creatures:
        if one.carrier and creature.id in (one.id, one.carrier):
            get_off(scene, one)


def _withdraw_aid(encounter: Encounter, creature: Creature) -> None:
    creature.aids = []
    for other in encounter.creatures:
        other.aids = [aid for aid in other.aids if aid.helper != creature.id]
