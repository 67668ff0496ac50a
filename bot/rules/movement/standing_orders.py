"""Turning "go there" into a standing order."""

from collections.abc import Iterator
from itertools import chain, tee

from msgspec.structs import replace

from bot.rules.model.actions import Chase, Goal, Heading, Move
from bot.rules.model.creature import Creature, Order, Pace, Side, Task
from bot.rules.model.errors import RuleError, Why, require
from bot.rules.model.grid import Square, feet_between, line, outward
from bot.rules.model.terrain import IS_LAND
from bot.rules.movement import parties, pathfinding, speeds, travel
from bot.rules.movement.events import Chasing, Ordered
from bot.rules.movement.goals import locate
from bot.rules.movement.groups import for_each_who_can
from bot.rules.movement.running import can_hurry_over
from bot.rules.movement.step_costs import Mover
from bot.rules.world import teams
from bot.rules.world.checks import require_luck
from bot.rules.world.scene import Scene
from bot.rules.world.visibility import Sight

SHORTEST_CHARGE_FEET = 10
_PARTY_SPREAD_SQUARES = 8


def why_helpless(creature: Creature) -> Why | None:
    if creature.is_object:
        return Why.IS_OBJECT
    return None if creature.can_act else Why.HELPLESS


def why_immobile(sight: Sight, creature: Creature) -> Why | None:
    if why := why_helpless(creature):
        return why
    if creature.carrier:
        return Why.CARRIED
    if creature.puller or teams.is_anchored(sight.encounter, creature):
        return Why.IN_HARNESS
    if creature.turn.stepped:
        return Why.STEPPED
    sheet = creature.sheet
    other_speed = speeds.feet_swimming(creature) if creature.in_water else creature.aloft and sheet.fly_speed
    return None if sheet.speed or other_speed else Why.NO_SPEED


def require_mobile(sight: Sight, creature: Creature) -> None:
    if why := why_immobile(sight, creature):
        raise RuleError(why, who=creature.name)


def move(scene: Scene, action: Move) -> None:
    movers = [scene.creature(creature_id) for creature_id in dict.fromkeys(action.creatures)]
    for creature in movers:
        require_luck(creature, action.luck, hurrying=bool(action.pace and action.pace.is_hurried))
    if len(movers) == 1:
        orders = [(movers[0], order_for(scene.known, movers[0], action.goal, action.pace))]
    else:
        orders = _order_party(scene, movers, action)
    for creature, order in orders:
        give(scene, creature, order)
    for creature, order in orders:
        if creature.order is order:  # One who went first may have brought it down.
            set_out(scene, creature, order)


def chase(scene: Scene, action: Chase) -> None:
    pack = [*map(scene.creature, action.creatures)]
    for creature in pack:
        require(creature.side is Side.FOE, Why.NOT_A_FOE, who=creature.name)

    def give_chase(creature: Creature) -> None:
        require_mobile(scene.known, creature)
        scene.tell(Chasing(creature.who))
        set_out(scene, creature, Order(creature.at, Task.CHASE))

    for_each_who_can(scene, pack, give_chase)


def follow_route(scene: Scene, creature: Creature, route: list[Square]) -> None:
    order = Order(route[-1], pace=speeds.usual_pace(creature), route=route)
    give(scene, creature, order)
    set_out(scene, creature, order)


def set_out(scene: Scene, creature: Creature, order: Order) -> None:
    creature.order = order
    note_deed(creature)
    if creature.has_order:
        travel.follow_order(scene, creature, order)
    if creature.has_order and order.task is not Task.CHASE:
        scene.tell(Ordered(creature.who, order.goal))


def note_deed(creature: Creature) -> None:
    creature.deeds += 1
    creature.turn.acted, creature.turn.done = True, False


def order_for(sight: Sight, creature: Creature, goal: Goal, pace: Pace | None) -> Order:
    """With no pace given, a prone creature crawls."""
    require_mobile(sight, creature)
    pace = pace or speeds.usual_pace(creature)
    order = Order(locate(sight, creature, goal, pace), pace=pace)
    if creature.climb or creature.astern:
        require(not pace.is_hurried, Why.CANNOT_RUN, who=creature.name)
        return order
    require(order.goal != creature.at, Why.ALREADY_THERE, who=creature.name)
    straight = pathfinding.straight_route(sight, creature, order.goal) if isinstance(goal, Heading) else []
    order.route = straight or pathfinding.plan(sight, creature, order)
    require(order.route, Why.NO_ROUTE, who=creature.name)
    order.dares = order.goal if order.route == [order.goal] else None  # It was sent to just that square.
    if pace.is_hurried:
        _require_clear_run(sight, creature, order)
    return order


def give(scene: Scene, creature: Creature, order: Order) -> None:
    speeds.slow_down(creature)
    parties.leave(scene.encounter, creature)
    order.goal = scene.chart.bounds.fit(order.goal, creature.size.span)  # A file shares its head's goal.
    order.take_ten = scene.luck.take_ten
    creature.order, creature.last_move = order, (creature.at, order.goal)


def _order_party(scene: Scene, party: list[Creature], action: Move) -> list[tuple[Creature, Order]]:
    """Each gets a square of its own near the goal."""
    taken = set[Square]()

    def plan(creature: Creature) -> tuple[Creature, Order]:
        goal = own_goal(scene.known, creature, action.goal, taken)
        order = order_for(scene.known, creature, goal, action.pace)
        taken.update(creature.space_at(order.goal).squares())
        return creature, order

    orders = for_each_who_can(scene, party, plan)
    return [(creature, replace(order, party=orders[0][0].id)) for creature, order in orders]


def own_goal(sight: Sight, creature: Creature, goal: Goal, taken: set[Square]) -> Goal:
    if isinstance(goal, Heading):
        return goal
    return own_place(sight, creature, locate(sight, creature, goal, Pace.WALK), taken, creature.at)


def own_place(
    sight: Sight, creature: Creature, centre: Square, taken: set[Square], coming_from: Square
) -> Square:
    """Take a free place near the centre. On land, a team goes far enough to draw its loads ashore too."""
    mover, ashore = Mover(sight, creature), IS_LAND[sight.chart.cell(centre).terrain]
    length = sum(load.size.span for load in teams.towed_by(sight.encounter, creature))

    def suits(at: Square) -> bool:
        space = creature.space_at(at)
        if not (sight.chart.bounds.covers(space) and taken.isdisjoint(space.squares())):
            return False
        if ashore:
            return all(IS_LAND[cell.terrain] for cell in mover.cells(at))
        return not (mover.footprint(at).wet or mover.footprint(at).in_crevasse)

    def trains() -> Iterator[list[Square]]:
        """Where it and its loads would stand: with room to swing, if there is that much."""
        for swing in (1, 0) if ashore and length else ():
            for at in outward(centre, _PARTY_SPREAD_SQUARES + length):
                if len(behind := line(at, coming_from, length)) == length:
                    yield [at, *behind, *outward(behind[-1], swing)]
        yield from ([at] for at in outward(centre, _PARTY_SPREAD_SQUARES) if at not in taken)

    first_choices, last_resorts = tee(train for train in trains() if all(map(suits, train)))
    on_its_level = (train for train in first_choices if not mover.meets_face(centre, line(centre, train[0])))
    train = next(chain(on_its_level, last_resorts), [centre])
    taken.update(square for at in train[: length + 1] for square in creature.space_at(at).squares())
    return train[0]


def _require_clear_run(sight: Sight, creature: Creature, order: Order) -> None:
    mover, first = Mover(sight, creature), order.route[0]
    clear = can_hurry_over(mover, mover.step(creature.at, first), first)
    is_fit = all(
        speeds.is_fit_to_hurry(one) and not one.prone for one in teams.pullers_of(sight.encounter, creature)
    )
    require(clear and is_fit, Why.CANNOT_RUN, who=creature.name)
    require(not creature.turn.actions_used, Why.NO_FULL_ROUND, who=creature.name)
    if order.pace is Pace.CHARGE:
        require(feet_between(creature.at, order.goal) >= SHORTEST_CHARGE_FEET, Why.SHORT_CHARGE)
