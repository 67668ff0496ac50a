"""A creature's own posture, its standing order, and the end of its turn."""

from abc import abstractmethod
from itertools import pairwise
from typing import final

from bot.rules.hazards.displace import shift
from bot.rules.model.creature import Creature, Luck, Pace, Task
from bot.rules.model.errors import Why
from bot.rules.model.events import About
from bot.rules.model.grid import Square, bearing, line
from bot.rules.model.position import PRONE
from bot.rules.movement import speeds, standing_orders, towing, travel
from bot.rules.movement.itinerary import feat_between
from bot.rules.verbs import scouting
from bot.rules.verbs.declaration import Actor, Cost, Needs, Untargeted, Urgency
from bot.rules.world import ropes, teams
from bot.rules.world.scene import Scene

_LONGEST_REPEAT_SQUARES = 200


# fmt: off
class LayDown(About): ...
class Stopped(About): ...
class Finished(About): ...
# fmt: on


@final
class Continue(Untargeted):
    """A party that was stopped together goes on together, as far as one player commands it.

    A file goes on as one, since its scout leads only over ice that is known to hold.
    """

    cost, needs, urgency = Cost.FREE, Needs.MOBILITY, Urgency.CAUTION
    finds_routes = True

    def obstacle(self, actor: Actor) -> Why | None:
        order = actor.creature.order
        if order and order.goes_on:
            return Why.ALREADY_GOING
        return None if order else Why.NOT_NOW

    def chance(self, actor: Actor, target: None, luck: Luck) -> float | None:
        """Of the climb or jump that it stopped to ask about. Whether that is hopeless is told later."""
        order = actor.creature.order
        if not (order and order.dares and order.route[:1] == [order.dares]) or actor.creature.climb:
            return None
        feat = feat_between(actor.sight, actor.mover, actor.creature.at, order.dares, luck)
        return (feat and feat.chance) or None

    def perform(self, scene: Scene, creature: Creature, target: None) -> None:
        assert creature.order
        if head := scouting.head_of(scene.encounter, creature):
            scouting.go_on(scene, head)
            return
        creature.order.take_ten |= scene.luck.take_ten
        going = [(creature, creature.order)]
        for other in scene.encounter.creatures if creature.order.party else ():
            is_fellow = other is not creature and other.owner == creature.owner
            is_fellow &= other.hidden == creature.hidden
            is_in_file = scouting.head_of(scene.encounter, other)
            if is_fellow and not is_in_file and other.order and other.order.party == creature.order.party:
                going.append((other, other.order))
        for _, order in going:
            order.halted = False
        for one, order in going:
            if one.order is order:
                standing_orders.set_out(scene, one, order)


@final
class Risk(Untargeted):
    """A scout who has found no safe way leads the file on over the next stretch anyway."""

    cost, needs, urgency = Cost.FREE, Needs.MOBILITY | Needs.FOOTING, Urgency.CAUTION
    finds_routes = True

    def obstacle(self, actor: Actor) -> Why | None:
        order = actor.creature.order
        return (
            None if order and order.task is Task.SCOUT and order.halted and not order.route else Why.NOT_NOW
        )

    def perform(self, scene: Scene, creature: Creature, target: None) -> None:
        scouting.go_on(scene, creature, daring=True)


class _Retracing(Untargeted):
    """A straight walk that follows from the last one, offered only if it can be begun now."""

    cost, needs = Cost.FREE, Needs.MOBILITY | Needs.FOOTING

    @abstractmethod
    def goal(self, actor: Actor) -> Square | None: ...

    def obstacle(self, actor: Actor) -> Why | None:
        creature, route = actor.creature, self._route(actor)
        if route is None:
            return Why.NOT_NOW
        steps = [actor.mover.step(here, there) for here, there in pairwise([creature.at, *route])]
        if not (steps and steps[0] and all(step and step.is_walk for step in steps)):
            return Why.OVER_THE_EDGE
        if ropes.goes_taut(actor.encounter, creature, route[0]):
            return Why.ROPE_TAUT
        if towing.is_load_stuck(actor.sight, creature, route[0]):
            return Why.IN_HARNESS
        can_afford = travel.can_afford(
            actor.encounter, creature, steps[0].way, route[0], speeds.usual_pace(creature)
        )
        return None if can_afford else Why.NO_MOVEMENT

    def perform(self, scene: Scene, creature: Creature, target: None) -> None:
        standing_orders.follow_route(scene, creature, self._route(Actor(scene.known, creature)) or [])

    def _route(self, actor: Actor) -> list[Square] | None:
        goal, creature = self.goal(actor), actor.creature
        return goal and line(
            creature.at, actor.sight.chart.bounds.fit(goal, creature.size.span), _LONGEST_REPEAT_SQUARES
        )


@final
class Back(_Retracing):
    urgency = Urgency.CAUTION

    def goal(self, actor: Actor) -> Square | None:
        """The square that it came from, or far enough beyond to turn a sled round and pull it back too."""
        at, came_from = actor.creature.at, actor.creature.came_from
        if came_from is None or came_from == at:
            return None
        further = sum(2 * load.size.span for load in teams.towed_by(actor.encounter, actor.creature))
        return came_from.toward(bearing(at, came_from), further)

    def perform(self, scene: Scene, creature: Creature, target: None) -> None:
        super().perform(scene, creature, target)
        creature.came_from = None


@final
class Again(_Retracing):
    def goal(self, actor: Actor) -> Square | None:
        if actor.creature.last_move is None:
            return None
        (start, end), at = actor.creature.last_move, actor.creature.at
        return Square(at.x + end.x - start.x, at.y + end.y - start.y)


@final
class Prone(Untargeted):
    cost, needs, urgency = Cost.FREE, Needs.OWN_FEET | Needs.FOOTING, Urgency.CAUTION

    def obstacle(self, actor: Actor) -> Why | None:
        return Why.NOT_NOW if actor.creature.prone else None

    def perform(self, scene: Scene, creature: Creature, target: None) -> None:
        if creature.order:
            speeds.slow_down(creature)
            creature.order.pace = Pace.CRAWL
        scene.tell(LayDown(creature.who))
        shift(scene, creature, PRONE)


@final
class Stand(Untargeted):
    cost, needs, urgency = Cost.AS_IT_GOES, Needs.OWN_FEET | Needs.FOOTING, Urgency.CAUTION

    def obstacle(self, actor: Actor) -> Why | None:
        return None if actor.creature.prone else Why.NOT_NOW

    def perform(self, scene: Scene, creature: Creature, target: None) -> None:
        if creature.order:
            creature.order.pace = Pace.WALK
        travel.stand_up(scene, creature)


@final
class Stop(Untargeted):
    cost = Cost.FREE

    def obstacle(self, actor: Actor) -> Why | None:
        return None if actor.creature.order else Why.NOT_NOW

    def perform(self, scene: Scene, creature: Creature, target: None) -> None:
        speeds.slow_down(creature)
        creature.order = None
        scene.tell(Stopped(creature.who))


@final
class Done(Untargeted):
    cost, needs = Cost.FREE, Needs.NOTHING

    def obstacle(self, actor: Actor) -> Why | None:
        return Why.NOT_NOW if actor.creature.turn.done else None

    def perform(self, scene: Scene, creature: Creature, target: None) -> None:
        creature.turn.done = True
        scene.tell(Finished(creature.who))


TurnVerb = Continue | Risk | Back | Prone | Stand | Again | Stop | Done
TurnEvent = LayDown | Stopped | Finished
