"""Carrying, riding, and pulling a sled."""

from collections.abc import Sequence
from typing import final

from bot.rules.hazards import crevasses
from bot.rules.hazards.creaks import CreakWatch
from bot.rules.hazards.displace import displace, leave_harness, unhitch
from bot.rules.hazards.events import AboutSquare
from bot.rules.model.creature import Creature
from bot.rules.model.errors import Why
from bot.rules.model.events import Between
from bot.rules.model.grid import Square, outward
from bot.rules.model.position import STANDING, Carried
from bot.rules.model.sheet import Trait
from bot.rules.movement.step_costs import Mover
from bot.rules.verbs.declaration import Actor, AtCreature, Cost, Needs, Untargeted, Urgency
from bot.rules.world import footing, ropes, teams
from bot.rules.world.scene import Scene

_LONGEST_TEAM_FEET = 200


# fmt: off
class PickedUp(Between): ...
class Mounted(Between): ...
class SetDown(AboutSquare): ...
class Hitched(Between): ...
class CutLoose(Between): ...
# fmt: on


@final
class Carry(AtCreature):
    cost = Cost.MOVE

    def objection(self, actor: Actor, target: Creature) -> Why | None:
        return (
            _why_not_bear(actor, actor.creature, target)
            if target.size <= actor.creature.size
            else Why.BAD_TARGET
        )

    def perform(self, scene: Scene, creature: Creature, target: Creature) -> None:
        scene.tell(PickedUp(creature.who, target.who))
        _load(scene, creature, target)


@final
class Ride(AtCreature):
    cost, needs = Cost.MOVE, Needs.HANDS | Needs.OWN_FEET | Needs.FOOTING

    def objection(self, actor: Actor, target: Creature) -> Why | None:
        return (
            _why_not_bear(actor, target, actor.creature)
            if target.size > actor.creature.size
            else Why.BAD_TARGET
        )

    def perform(self, scene: Scene, creature: Creature, target: Creature) -> None:
        scene.tell(Mounted(creature.who, target.who))
        _load(scene, target, creature)


def _why_not_bear(actor: Actor, carrier: Creature, burden: Creature) -> Why | None:
    """Anyone can be lifted off a sled. Nobody is lifted out of the water: that takes a climb or a rope."""
    other, holder = burden if carrier is actor.creature else carrier, actor.encounter.find(burden.carrier)
    if (holder and holder.can_act) or not (carrier.can_act or carrier.is_object):
        return Why.BAD_TARGET
    if burden.in_water != carrier.in_water or not actor.can_touch(other):
        return Why.BAD_TARGET
    if teams.bearer_of(actor.encounter, carrier) is burden:
        return Why.BAD_TARGET
    places = teams.places_after(actor.encounter, burden, carrier.at, towing=False)
    is_held = any(
        not tether.is_harness for tether in ropes.stretched(actor.encounter, places, carrier.astern)
    )
    return Why.ROPE_TAUT if is_held else None


def _load(scene: Scene, carrier: Creature, burden: Creature) -> None:
    bearer = teams.bearer_of(scene.encounter, carrier)
    strain, burden.order = footing.overload(scene, bearer), None
    unhitch(scene, burden)
    displace(scene, burden, carrier.at, Carried(carrier.id, carrier.water))
    if footing.overload(scene, bearer) > strain:
        CreakWatch(scene).listen(bearer)


@final
class Drop(AtCreature):
    cost = Cost.FREE

    def obstacle(self, actor: Actor) -> Why | None:
        return Why.NEEDS_FOOTING if actor.creature.climb else None

    def targets(self, actor: Actor) -> Sequence[Creature]:
        return [one for one in actor.encounter.creatures if one.carrier == actor.creature.id]

    def perform(self, scene: Scene, creature: Creature, target: Creature) -> None:
        _set_down(scene, target)


@final
class Dismount(Untargeted):
    cost, needs = Cost.MOVE, Needs.NOTHING

    def obstacle(self, actor: Actor) -> Why | None:
        if not actor.creature.carrier:
            return Why.NOT_NOW
        return Why.NEEDS_FOOTING if teams.bearer_of(actor.encounter, actor.creature).climb else None

    def perform(self, scene: Scene, creature: Creature, target: None) -> None:
        _set_down(scene, creature)


def _set_down(scene: Scene, burden: Creature) -> None:
    """Beside its carrier where there is footing, since a shared square would share its fate."""
    bearer, mover, at = teams.bearer_of(scene.encounter, burden), Mover(scene.known, burden), burden.at
    if not burden.in_water:
        firm = footing.footholds(scene.known, burden)
        steps = ((mover.step(here, there), there) for here in firm for there in outward(here, 1))
        level = [there for step, there in steps if step and step.is_walk]
        beside = [there for there in level if not bearer.space.covers(burden.space_at(there))]
        at, there = (_within_rope(scene, burden, places) for places in (firm, beside + firm))
        at = at if crevasses.notices(scene, burden if burden.can_act else bearer, there) else there
    scene.tell(SetDown(burden.who, at))
    displace(scene, burden, at, burden.water or STANDING)


def _within_rope(scene: Scene, burden: Creature, places: list[Square]) -> Square:
    return next((at for at in places if not ropes.goes_taut(scene.encounter, burden, at)), burden.at)


@final
class Hitch(AtCreature):
    """To a load, or into the team that already pulls it, at the back."""

    cost, needs, reach = Cost.MOVE, Needs.OWN_FEET | Needs.FOOTING, _LONGEST_TEAM_FEET

    def objection(self, actor: Actor, target: Creature) -> Why | None:
        creature, sight, team = actor.creature, actor.sight, teams.team_of(actor.encounter, target)
        is_free = not creature.puller and (len(team) == 1 or not teams.towed_by(actor.encounter, creature))
        has_room = sum(not one.is_object for one in team) < teams.MOST_IN_HARNESS
        if not (target.is_object and target.is_afoot and is_free and has_room):
            return Why.BAD_TARGET
        neighbours = filter(None, (target, actor.encounter.find(target.puller)))
        floor, steepest = footing.floor_under(sight.chart, creature), sight.encounter.site.steepest_step
        is_near = all(
            creature.feet_to(one) <= teams.HARNESS_FEET
            and abs(floor - footing.floor_under(sight.chart, one)) <= 2 * steepest
            for one in neighbours
        )
        return None if is_near else Why.BAD_TARGET

    def perform(self, scene: Scene, creature: Creature, target: Creature) -> None:
        if target.puller:
            creature.puller, creature.order = target.puller, None
        target.puller = creature.id
        scene.tell(Hitched(creature.who, target.who))


@final
class Cut(AtCreature):
    """A load, or one of several pullers. From outside the harness it takes hands, and a touch."""

    cost, needs, urgency, reach = Cost.STANDARD, Needs.NOTHING, Urgency.RESCUE, _LONGEST_TEAM_FEET

    def objection(self, actor: Actor, target: Creature) -> Why | None:
        team = teams.team_of(actor.encounter, target)
        if len(team) == 1 or not (target.is_object or sum(not one.is_object for one in team) > 1):
            return Why.BAD_TARGET
        if actor.creature in team:
            return None
        if not any(map(actor.can_touch, team)):
            return Why.BAD_TARGET
        return Why.NO_HANDS if actor.creature.has(Trait.NO_HANDS) else None

    def perform(self, scene: Scene, creature: Creature, target: Creature) -> None:
        scene.tell(CutLoose(creature.who, target.who))
        leave_harness(scene, target)


CarryingVerb = Carry | Ride | Drop | Dismount | Hitch | Cut
CarryingEvent = PickedUp | Mounted | SetDown | Hitched | CutLoose
