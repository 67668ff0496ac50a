"""Swimming, climbing, jumping and driving pitons."""

from collections.abc import Sequence
from typing import final

from msgspec.structs import replace

from bot.rules.hazards import water
from bot.rules.model import position
from bot.rules.model.creature import Creature, Luck, Order, Task
from bot.rules.model.dice import Check
from bot.rules.model.errors import Why
from bot.rules.model.events import About
from bot.rules.model.grid import SQUARE_FEET, Square
from bot.rules.movement import climbing, jumping, speeds, standing_orders
from bot.rules.verbs.declaration import Actor, Cost, Needs, Untargeted, Urgency, Verb
from bot.rules.world import footing, ropes, teams, turns
from bot.rules.world.scene import Scene


class Hammering(About):
    minutes: int


@final
class Swim(Untargeted):
    """On toward the nearest opening, up to the surface, or after the berg."""

    cost, needs, urgency = Cost.AS_IT_GOES, Needs.MOBILITY, Urgency.ESCAPE
    is_worth_any_odds = True  # There may be nothing else to do, and a rope may come.
    finds_routes = True

    def obstacle(self, actor: Actor) -> Why | None:
        creature = actor.creature
        if not (creature.under_water or creature.astern):
            return Why.NOT_NOW
        if creature.is_trapped and not footing.nearest_opening(actor.sight.chart, creature):
            return Why.NO_OPENING
        return Why.SWAM_ALREADY if creature.turn.swam is False else None

    def chance(self, actor: Actor, target: None, luck: Luck) -> float:
        """Of making headway this round: finding the way, then the Swim check."""
        creature, finds = actor.creature, 1.0
        if dc := water.opening_dc(actor.sight, creature):
            finds, luck = actor.chance(Check.PERCEPTION, dc, luck), replace(luck, die=None)
            if turns.actions_left(creature) == 2 and speeds.feet_swimming(creature) >= SQUARE_FEET:
                finds += (1 - finds) * actor.chance(Check.PERCEPTION, dc, luck)
        if creature.turn.swam or creature.sheet.swim_speed:
            return finds
        return finds * actor.chance(Check.SWIM, water.swim_dc(actor.encounter), luck)

    def perform(self, scene: Scene, creature: Creature, target: None) -> None:
        if creature.depth is position.Depth.UNDER:
            turns.spend_move(creature)
            if water.swims_well(scene, creature):
                water.surface(scene, creature)
        elif opening := creature.is_trapped and footing.nearest_opening(scene.known.chart, creature):
            standing_orders.set_out(scene, creature, Order(opening, Task.SURFACE))
        else:
            standing_orders.set_out(scene, creature, Order(creature.at))


@final
class Climb(Verb[position.Climb]):
    """Out of the water is one try. A face is a standing order."""

    cost, needs, urgency = Cost.AS_IT_GOES, Needs.MOBILITY, Urgency.ESCAPE

    def obstacle(self, actor: Actor) -> Why | None:
        if actor.creature.is_trapped and not actor.climbs:
            return Why.UNDER_ICE
        return Why.IN_HARNESS if teams.towed_by(actor.encounter, actor.creature) else None

    def targets(self, actor: Actor) -> Sequence[position.Climb]:
        return actor.climbs

    def aim_of(self, target: position.Climb) -> Square:
        return target.to

    def objection(self, actor: Actor, target: position.Climb) -> Why | None:
        return Why.ROPE_TAUT if ropes.goes_taut(actor.encounter, actor.creature, target.to) else None

    def chance(self, actor: Actor, target: position.Climb, luck: Luck) -> float:
        return climbing.chance_to_finish(actor.sight, actor.creature, target, luck)

    def perform(self, scene: Scene, creature: Creature, target: position.Climb) -> None:
        if target.is_out_of_water:
            creature.order = None
            climbing.climb_once(scene, creature, target)
        else:
            order = Order(target.to, route=[target.to], take_ten=scene.luck.take_ten, dares=target.to)
            standing_orders.set_out(scene, creature, order)


@final
class Jump(Verb[jumping.Jump]):
    cost, needs, urgency = Cost.AS_IT_GOES, Needs.MOBILITY | Needs.FOOTING, Urgency.CAUTION

    def obstacle(self, actor: Actor) -> Why | None:
        if teams.towed_by(actor.encounter, actor.creature):
            return Why.IN_HARNESS
        return Why.NOT_NOW if actor.creature.prone else None

    def targets(self, actor: Actor) -> Sequence[jumping.Jump]:
        return jumping.jumps_in_reach(actor.mover)

    def aim_of(self, target: jumping.Jump) -> Square:
        return target.to

    def objection(self, actor: Actor, target: jumping.Jump) -> Why | None:
        return Why.ROPE_TAUT if ropes.goes_taut(actor.encounter, actor.creature, target.to) else None

    def chance(self, actor: Actor, target: jumping.Jump, luck: Luck) -> float:
        return jumping.chance_to_clear(actor.encounter, actor.creature, target, luck)

    def perform(self, scene: Scene, creature: Creature, target: jumping.Jump) -> None:
        creature.order = None
        jumping.leap(scene, creature, target)


@final
class Piton(Verb[position.Climb]):
    cost, needs = Cost.AS_IT_GOES, Needs.HANDS | Needs.OWN_FEET

    def obstacle(self, actor: Actor) -> Why | None:
        creature = actor.creature
        if creature.in_water:
            return Why.NEEDS_FOOTING
        return Why.NOT_NOW if creature.order and creature.order.task is Task.PITONS else None

    def targets(self, actor: Actor) -> Sequence[position.Climb]:
        hard = [climb for climb in actor.climbs if climb.dc > climbing.PITON_DC]
        return [climb for climb in hard if climbing.pitons_needed(actor.sight.chart, climb)]

    def aim_of(self, target: position.Climb) -> Square:
        return target.to

    def perform(self, scene: Scene, creature: Creature, target: position.Climb) -> None:
        creature.order = Order(target.to, Task.PITONS)
        scene.tell(Hammering(creature.who, climbing.pitons_needed(scene.chart, target)))


EscapeVerb = Swim | Climb | Jump | Piton
EscapeEvent = Hammering
