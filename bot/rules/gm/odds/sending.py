"""Sending creatures along the routes that the GM's odds found."""

from bot.rules.hazards.displace import shift
from bot.rules.model.actions import Follow, Plan
from bot.rules.model.creature import Order, Pace
from bot.rules.model.position import PRONE
from bot.rules.movement import standing_orders
from bot.rules.verbs.own_turn import LayDown
from bot.rules.world import ropes
from bot.rules.world.scene import Scene


def follow(scene: Scene, action: Follow) -> None:
    """Those who are roped together go as a party, so that they stop together."""
    encounter, movers = scene.encounter, [scene.creature(plan.creature) for plan in action.plans]
    parties = {one: band.movers[0] for band in ropes.bands_among(encounter, movers) for one in band.movers}
    orders = [_give(scene, plan, parties.get(plan.creature)) for plan in action.plans]
    for creature, order in zip(movers, orders, strict=True):
        if creature.order is not order:  # One who went first brought it down.
            continue
        if order.pace is Pace.CRAWL and not creature.prone:
            scene.tell(LayDown(creature.who))
            shift(scene, creature, PRONE)
        standing_orders.set_out(scene, creature, order)


def _give(scene: Scene, plan: Plan, party: int | None) -> Order:
    creature, route = scene.creature(plan.creature), list(plan.route)
    stops = [len(route) - steps for steps in plan.stops]
    order = Order(route[-1], pace=plan.pace, route=route, stops=stops, party=party)
    standing_orders.give(scene, creature, order)
    return order
