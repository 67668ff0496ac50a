"""Creatures helping each other: aid, ropes, carrying, riding and sleds."""

from bot.rules import climbing, creaks, crevasses, ice, ropes, routes, water
from bot.rules.checks import attempt, check
from bot.rules.model.creature import Aid, Creature, Face, Place
from bot.rules.model.dice import Check
from bot.rules.model.encounter import Rope
from bot.rules.model.events import Happening
from bot.rules.model.grid import SQUARE_FEET, outward
from bot.rules.scene import Scene
from bot.rules.settling import settle
from bot.rules.steps import Mover
from bot.rules.world import footing

HOLD_ON_DC = 10
MOST_HELPERS = 4


def offer_aid(scene: Scene, helper: Creature, friend: Creature) -> None:
    friend.aids.append(Aid(helper.id, scene.encounter.round, scene.luck))
    scene.tell(Happening.OFFERED_AID, helper, other=friend)


def tie(scene: Scene, creature: Creature, other: Creature) -> None:
    if rope := ropes.rope_between(scene.encounter, creature, other):
        rope.tied = True
    else:
        scene.encounter.ropes.append(Rope(creature.id, other.id, tied=True))
    scene.tell(Happening.TIED, creature, other=other)


def untie(scene: Scene, creature: Creature) -> None:
    ropes.let_go(scene.encounter, creature)
    scene.tell(Happening.UNTIED, creature)


def throw_rope(scene: Scene, thrower: Creature, catcher: Creature) -> None:
    scene.encounter.ropes.append(Rope(thrower.id, catcher.id, tied=False))
    scene.tell(Happening.THREW_ROPE, thrower, other=catcher)


def haul(scene: Scene, rescuer: Creature, victim: Creature) -> None:
    """DC 15 Strength moves the victim 5 feet, if it is tied on or keeps hold."""
    roll = attempt(scene, rescuer, Check.STRENGTH, ropes.HAUL_DC)
    scene.tell(Happening.HAULED if roll.success else Happening.STRAINED, rescuer, roll, other=victim)
    rope = ropes.rope_between(scene.encounter, rescuer, victim)
    if not (roll.success and rope):
        return
    if not rope.tied:
        grip = check(scene, victim, Check.STRENGTH, HOLD_ON_DC)
        scene.tell(Happening.HELD_ROPE if grip.success else Happening.LOST_ROPE, victim, grip)
        if not grip.success:
            scene.encounter.ropes.remove(rope)
            return
    _pull(scene, rescuer, victim)


def _pull(scene: Scene, rescuer: Creature, victim: Creature) -> None:
    """Toward the hole if it is under the ice, and otherwise toward the rescuer."""
    victim.order = None
    if victim.astern:
        water.gain_on_berg(scene, victim)
        return
    if victim.climb and victim.climb.down:
        climbing.turn_back(victim, victim.climb)
    opening = victim.place is Place.TRAPPED and footing.nearest_opening(scene.known.chart, victim)
    route = routes.straight_route(scene.known, victim, opening or rescuer.at)
    step = Mover(scene.known, victim).step(victim.at, route[0]) if route else None
    climb = victim.climb or (step and step.climb)
    if climb and climb.face is not Face.EDGE:
        height = int(climbing.height_after(climb, SQUARE_FEET))
        scene.tell(Happening.HOISTED, victim, amount=height, note=climbing.describe(climb))
        climbing.advance(scene, victim, climb, SQUARE_FEET)
    elif climb:
        scene.tell(Happening.PULLED_OUT, victim, at=climb.to)
        climbing.advance(scene, victim, climb, 0)
    elif step:
        victim.at = route[0]
        scene.tell(Happening.PULLED, victim, at=victim.at)
        settle(scene, victim)
        creaks.take_weight(scene, victim)


def pick_up(scene: Scene, carrier: Creature, burden: Creature) -> None:
    scene.tell(Happening.PICKED_UP, carrier, other=burden)
    _load(scene, carrier, burden)


def mount(scene: Scene, rider: Creature, steed: Creature) -> None:
    scene.tell(Happening.MOUNTED, rider, other=steed)
    _load(scene, steed, rider)


def _load(scene: Scene, carrier: Creature, burden: Creature) -> None:
    before = ice.overload(scene, carrier)
    burden.carrier, burden.at = carrier.id, carrier.at
    burden.order = burden.climb = burden.puller = None
    for load in footing.towed_by(scene.encounter, burden):
        load.puller = None
    if ice.overload(scene, carrier) > before:
        creaks.take_weight(scene, carrier)


def set_down(scene: Scene, burden: Creature) -> None:
    """Beside its carrier where there is footing, since a shared square would share its fate."""
    carrier = scene.encounter.find(burden.carrier)
    burden.carrier = None
    if carrier and not carrier.in_water:
        mover = Mover(scene.known, burden)
        beside = [at for at in outward(burden.at, 1) if not carrier.space.covers(burden.space_at(at))]
        level = (at for at in beside if (step := mover.step(burden.at, at)) and step.is_walk)
        at = next(level, burden.at)
        if not crevasses.notices(scene, burden if burden.can_act else carrier, at):
            burden.at = at
    scene.tell(Happening.SET_DOWN, burden, at=burden.at)
    creaks.take_weight(scene, burden)


def hitch(scene: Scene, puller: Creature, load: Creature) -> None:
    load.puller = puller.id
    scene.tell(Happening.HITCHED, puller, other=load)


def cut_loose(scene: Scene, cutter: Creature, load: Creature) -> None:
    load.puller = None
    scene.tell(Happening.CUT_LOOSE, cutter, other=load)
