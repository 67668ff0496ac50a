"""Sending creatures along the routes that the GM's odds found."""

from bot.rules.hazards.displace import shift
from bot.rules.model.actions import Follow
from bot.rules.model.creature import Order, Pace
from bot.rules.model.position import PRONE
from bot.rules.movement import speeds, standing_orders
from bot.rules.verbs.own_turn import LayDown
from bot.rules.world.scene import Scene


def follow(scene: Scene, action: Follow) -> None:
    for creature_id, pace, route, stops in action.plans:
        creature = scene.creature(creature_id)
        order = Order(route[-1], pace=pace, route=list(route), stops=[len(route) - steps for steps in stops])
        speeds.slow_down(creature)
        creature.last_move = creature.at, order.goal
        if pace is Pace.CRAWL and not creature.prone:
            scene.tell(LayDown(creature.who))
            shift(scene, creature, PRONE)
        standing_orders.set_out(scene, creature, order)
