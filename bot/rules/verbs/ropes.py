"""Throwing a rope, tying on, fixing it, letting go and hauling."""

from typing import final

from bot.rules.hazards import water
from bot.rules.hazards.displace import displace
from bot.rules.hazards.events import AboutSquare
from bot.rules.hazards.hiding import reveal
from bot.rules.hazards.settling import settle
from bot.rules.model.creature import Creature, Luck
from bot.rules.model.dice import Check
from bot.rules.model.encounter import MOST_FIXED_ROPES, Rope
from bot.rules.model.errors import Why
from bot.rules.model.events import About, Between
from bot.rules.model.grid import SQUARE_FEET, Area, Square, line
from bot.rules.model.position import Climb, Depth, Face
from bot.rules.model.terrain import HAS_FOOTING, IS_BLOCKED
from bot.rules.movement import climbing
from bot.rules.movement.step_costs import Mover, Step, Way
from bot.rules.verbs.declaration import Actor, AtCreature, Cost, Needs, Untargeted, Urgency
from bot.rules.world import checks, footing, ropes
from bot.rules.world.scene import Scene
from bot.rules.world.visibility import Sight

HOLD_ON_DC = 10


# fmt: off
class ThrewRope(Between): ...
class Tied(Between): ...
class Untied(About): ...
class FixedRope(AboutSquare): ...
class Hauled(Between): ...
class Gripped(About): ...
class Pulled(AboutSquare): ...
class PulledOut(AboutSquare): ...

class Hoisted(About):
    face: Face
    top: int
    height: int
# fmt: on


@final
class Haul(AtCreature):
    """DC 15 Strength moves the victim 5 feet, if it is tied on or keeps hold."""

    cost, needs, urgency = Cost.STANDARD, Needs.OWN_FEET | Needs.FOOTING, Urgency.RESCUE
    reach = 4 * ropes.ROPE_FEET  # Games from before ropes came loose may hold longer ones.

    def objection(self, actor: Actor, target: Creature) -> Why | None:
        rescuer = actor.creature
        if (
            not ropes.rope_between(actor.encounter, rescuer, target)
            or target.carrier
            or target.depth is Depth.SUNK
        ):
            return Why.BAD_TARGET
        if rescuer not in ropes.holders(actor.sight, target):
            return Why.CANNOT_HOLD
        if target.astern:
            return None
        pull = _pull(actor.sight, rescuer, target)
        if pull is None:
            return Why.NO_ROUTE
        to, (_, climb) = pull
        if climb and (climb.down or rescuer not in ropes.holders(actor.sight, target, climb)):
            return Why.NOT_ABOVE
        is_held = ropes.stretched(actor.encounter, {target.id: to}) or ropes.goes_taut(
            actor.encounter, target, to
        )
        return Why.ROPE_TAUT if is_held else None

    def chance(self, actor: Actor, target: Creature, luck: Luck) -> float:
        rope = ropes.rope_between(actor.encounter, actor.creature, target)
        holds_on = (
            1
            if rope and rope.tied
            else checks.chance(actor.encounter, target, Check.STRENGTH, HOLD_ON_DC, aided=False)
        )
        return actor.chance(Check.STRENGTH, ropes.HAUL_DC, luck) * holds_on

    def perform(self, scene: Scene, creature: Creature, target: Creature) -> None:
        roll = checks.attempt(scene, creature, Check.STRENGTH, ropes.HAUL_DC)
        if not (
            scene.tell(Hauled(creature.who, target.who, roll=roll)).succeeded
            and _holds_on(scene, creature, target)
        ):
            return
        target.order = None
        if target.astern:
            water.gain_on_berg(scene, target)
        elif pull := _pull(scene.known, creature, target):
            _drag(scene, target, pull[0], pull[1].climb)


def _holds_on(scene: Scene, rescuer: Creature, victim: Creature) -> bool:
    rope = ropes.rope_between(scene.encounter, rescuer, victim)
    if rope is None or rope.tied:
        return True
    grip = checks.check(scene, victim, Check.STRENGTH, HOLD_ON_DC)
    if not grip.success:
        scene.encounter.ropes.remove(rope)
    return scene.tell(Gripped(victim.who, roll=grip)).succeeded


def _pull(sight: Sight, rescuer: Creature, victim: Creature) -> tuple[Square, Step] | None:
    """Where a haul takes the victim: up its face, toward the hole if under the ice, or toward the rescuer."""
    if climb := victim.climb:
        climb = climbing.turned_back(victim, climb) if climb.down else climb
        return climb.to, Step(Way.CLIFF, climb)
    opening = footing.nearest_opening(sight.chart, victim) if victim.is_trapped else None
    goal, mover = opening or rescuer.at, Mover(sight, victim)
    to = next(iter(line(victim.at, goal)), None)
    step = to and mover.step_toward(victim.at, to, goal)
    return (to, step) if to and step else None


def _drag(scene: Scene, victim: Creature, to: Square, climb: Climb | None) -> None:
    if climb is None:
        scene.tell(Pulled(victim.who, to))
        displace(scene, victim, to, victim.position)
        settle(scene, victim)
        return
    if climb.is_out_of_water:
        scene.tell(PulledOut(victim.who, to))
    else:
        scene.tell(
            Hoisted(victim.who, climb.face, int(climb.top), int(climbing.height_after(climb, SQUARE_FEET)))
        )
    climbing.advance(scene, victim, climb, SQUARE_FEET)


@final
class Throw(AtCreature):
    cost, needs, urgency = Cost.STANDARD, Needs.HANDS | Needs.FOOTING, Urgency.RESCUE
    reach = ropes.ROPE_FEET

    def objection(self, actor: Actor, target: Creature) -> Why | None:
        catches = target.can_act and not (target.is_trapped or target.carrier)
        return (
            None
            if catches and not ropes.rope_between(actor.encounter, actor.creature, target)
            else Why.BAD_TARGET
        )

    def perform(self, scene: Scene, creature: Creature, target: Creature) -> None:
        scene.encounter.ropes.append(Rope(creature.id, target.id, tied=False))
        scene.tell(ThrewRope(creature.who, target.who))


@final
class Tie(AtCreature):
    """To someone alongside, or on to a rope that it has caught."""

    cost, needs, reach = Cost.MOVE, Needs.HANDS, ropes.ROPE_FEET

    def objection(self, actor: Actor, target: Creature) -> Why | None:
        rope = ropes.rope_between(actor.encounter, actor.creature, target)
        has_caught = rope is not None and rope.end == actor.creature.id
        return (
            None if not (rope and rope.tied) and (has_caught or actor.can_touch(target)) else Why.BAD_TARGET
        )

    def perform(self, scene: Scene, creature: Creature, target: Creature) -> None:
        if rope := ropes.rope_between(scene.encounter, creature, target):
            rope.tied = True
        else:
            scene.encounter.ropes.append(Rope(creature.id, target.id, tied=True))
        scene.tell(Tied(creature.who, target.who))


@final
class Fix(Untargeted):
    """A rope on a tree, a boulder or a piton, which holds anyone. It cannot be fixed unseen."""

    cost, needs = Cost.STANDARD, Needs.HANDS | Needs.OWN_FEET | Needs.FOOTING

    def obstacle(self, actor: Actor) -> Why | None:
        at = _anchor(actor.sight, actor.creature)
        has_hold = HAS_FOOTING[actor.sight.chart.cell(at).terrain]
        return None if has_hold and at not in actor.encounter.fixed_ropes else Why.NOT_NOW

    def perform(self, scene: Scene, creature: Creature, target: None) -> None:
        reveal(scene, creature)
        at = _anchor(scene, creature)
        scene.encounter.fixed_ropes = [*scene.encounter.fixed_ropes, at][-MOST_FIXED_ROPES:]
        with scene.ground.edit(Area.at(at)) as cells:
            cells["pitons"] = max(1, scene.chart.cell(at).pitons)
        scene.tell(FixedRope(creature.who, at))


def _anchor(sight: Sight, creature: Creature) -> Square:
    """A tree or a boulder within touch, or else the highest ground underfoot."""
    beside = creature.space.grown(1).clipped(sight.chart.bounds).squares()
    cells = {at: sight.chart.cell(at) for at in creature.space.squares()}
    underfoot = max(cells, key=lambda at: (HAS_FOOTING[cells[at].terrain], cells[at].elevation))
    return next((at for at in beside if IS_BLOCKED[sight.chart.cell(at).terrain]), underfoot)


@final
class Untie(Untargeted):
    cost, needs = Cost.FREE, Needs.NOTHING

    def obstacle(self, actor: Actor) -> Why | None:
        return None if ropes.partners(actor.encounter, actor.creature) else Why.NOT_NOW

    def perform(self, scene: Scene, creature: Creature, target: None) -> None:
        ropes.let_go(scene.encounter, creature)
        scene.tell(Untied(creature.who))


RopeVerb = Haul | Throw | Tie | Fix | Untie
RopeEvent = ThrewRope | Tied | FixedRope | Untied | Hauled | Gripped | Pulled | PulledOut | Hoisted
