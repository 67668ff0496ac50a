"""Turning "go there" into a standing order."""

from msgspec.structs import replace

from bot.rules import obstacles, paces, routes, travel
from bot.rules.goals import locate
from bot.rules.legality import require_luck
from bot.rules.model.actions import Goal, Heading, Move
from bot.rules.model.cells import DRY_LAND
from bot.rules.model.creature import Creature, Order, Pace
from bot.rules.model.errors import RuleError, Why, require
from bot.rules.model.events import Happening
from bot.rules.model.grid import Square, feet_between, outward
from bot.rules.paces import HURRIED
from bot.rules.running import can_hurry_over
from bot.rules.scene import Scene
from bot.rules.steps import Mover
from bot.rules.world.visibility import Sight

SHORTEST_CHARGE_FEET = 10
_PARTY_SPREAD_SQUARES = 8


def move(scene: Scene, action: Move) -> None:
    movers = [scene.creature(creature_id) for creature_id in dict.fromkeys(action.creatures)]
    for creature in movers:
        require_luck(creature, action.luck, hurrying=action.pace in HURRIED)
    if len(movers) == 1:
        orders = [(movers[0], order_for(scene.known, movers[0], action.goal, action.pace))]
    else:
        orders = _order_party(scene.known, movers, action)
    for creature, order in orders:
        _give(scene, creature, order)
    for creature, order in orders:
        if creature.order is order:  # One who went first may have brought it down.
            set_out(scene, creature, order)


def head_for(scene: Scene, creature: Creature, goal: Square) -> None:
    """Never refused: if there is no way, the creature is told so as it sets out."""
    order = Order(goal, pace=paces.usual_pace(creature))
    _give(scene, creature, order)
    set_out(scene, creature, order)


def set_out(scene: Scene, creature: Creature, order: Order) -> None:
    creature.order = order
    creature.deeds += 1
    creature.turn.acted, creature.turn.done = True, False
    if creature.has_order:
        travel.follow_order(scene, creature, order)
    if creature.has_order:
        scene.tell(Happening.ORDERED, creature, at=order.goal)


def order_for(sight: Sight, creature: Creature, goal: Goal, pace: Pace | None) -> Order:
    """With no pace given, a prone creature crawls."""
    if why := obstacles.to_moving(sight, creature):
        raise RuleError(why, who=creature.name)
    pace = pace or paces.usual_pace(creature)
    order = Order(locate(sight, creature, goal, pace), pace=pace)
    if creature.climb or creature.astern:
        require(pace not in HURRIED, Why.CANNOT_RUN, who=creature.name)
        return order
    require(order.goal != creature.at, Why.ALREADY_THERE, who=creature.name)
    straight = routes.straight_route(sight, creature, order.goal) if isinstance(goal, Heading) else []
    order.route = straight or routes.plan(sight, creature, order)
    require(order.route, Why.NO_ROUTE, who=creature.name, to=order.goal.name)
    if pace in HURRIED:
        _require_clear_run(sight, creature, order)
    return order


def _give(scene: Scene, creature: Creature, order: Order) -> None:
    paces.slow_down(creature)
    order.take_ten = scene.luck.take_ten
    creature.order, creature.last_move = order, (creature.at, order.goal)


def _order_party(sight: Sight, party: list[Creature], action: Move) -> list[tuple[Creature, Order]]:
    """Each gets a square of its own near the goal. Whoever cannot go stays behind."""
    orders, taken = [], set[Square]()
    for creature in party:
        try:
            order = order_for(sight, creature, _own_goal(sight, creature, action.goal, taken), action.pace)
        except RuleError as error:
            if error.why in (Why.OFF_MAP, Why.NO_LANDMARK, Why.GONE):
                raise
            continue
        taken.update(creature.space_at(order.goal).squares())
        orders.append((creature, replace(order, party=party[0].id)))
    require(orders, Why.NOBODY_TO_MOVE)
    return orders


def _own_goal(sight: Sight, creature: Creature, goal: Goal, taken: set[Square]) -> Goal:
    if isinstance(goal, Heading):
        return goal
    mover, centre = Mover(sight, creature), locate(sight, creature, goal, Pace.WALK)
    ashore = sight.chart.cell(centre).terrain in DRY_LAND

    def suits(at: Square) -> bool:
        space = creature.space_at(at)
        if not (sight.chart.bounds.covers(space) and taken.isdisjoint(space.squares())):
            return False
        footprint = mover.footprint(at)
        dry = all(cell.terrain in DRY_LAND for cell in footprint.cells)
        return dry if ashore else not (footprint.wet or footprint.crevasse)

    free = (at for at in outward(centre, _PARTY_SPREAD_SQUARES) if at not in taken)
    return next(filter(suits, free), centre)


def _require_clear_run(sight: Sight, creature: Creature, order: Order) -> None:
    mover, first = Mover(sight, creature), order.route[0]
    clear = can_hurry_over(mover, mover.step(creature.at, first), first)
    require(clear and not creature.prone, Why.CANNOT_RUN, who=creature.name)
    require(not creature.turn.actions_used, Why.NO_FULL_ROUND, who=creature.name)
    if order.pace is Pace.CHARGE:
        require(feet_between(creature.at, order.goal) >= SHORTEST_CHARGE_FEET, Why.SHORT_CHARGE)
