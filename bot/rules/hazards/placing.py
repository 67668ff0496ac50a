"""Putting a creature somewhere at once: by the GM's hand, a teleport, or a change of size."""

from bot.rules.hazards import hiding
from bot.rules.hazards.displace import Cause, displace
from bot.rules.hazards.settling import settle
from bot.rules.model.creature import Creature
from bot.rules.model.errors import Why, require
from bot.rules.model.grid import Area, Square
from bot.rules.model.position import Afoot, Depth, InWater, Position
from bot.rules.model.sizes import Size
from bot.rules.world import footing, teams
from bot.rules.world.scene import Scene


def require_room(scene: Scene, size: Size, at: Square) -> None:
    bounds = scene.chart.bounds
    require(bounds.covers(Area.at(at)), Why.OFF_MAP, square=at.name, map=bounds.name)
    require(min(bounds.columns, bounds.rows) >= size.span, Why.NO_ROOM, size=size.label)


def put(scene: Scene, creature: Creature, at: Square, *, under_ice: bool = False) -> None:
    """In open water it is swimming, and did not fall in. What can only swim goes beneath any ice."""
    require_room(scene, creature.size, at)
    at, creature.order = scene.chart.bounds.fit(at, creature.size.span), None
    cells = footing.cells_under(scene.known.chart, creature, at)
    require(footing.is_swimmable(cells) or not under_ice, Why.NO_ICE_TO_BE_UNDER, square=at.name)
    position: Position = Afoot(creature.prone)
    if footing.is_open_water(cells, creature.size):
        position = InWater(Depth.UNDER if under_ice else Depth.SURFACE)
    elif under_ice or (creature.sheet.only_swims and footing.is_swimmable(cells)):
        position = InWater(Depth.TRAPPED)
    displace(scene, creature, at, position, Cause.PLACING)
    settle(scene, creature)


def resize(scene: Scene, creature: Creature) -> None:
    """After a change of size it stays where it was, unless it or a rider is now too big for that."""
    require_room(scene, creature.size, creature.at)
    carrier, riders = scene.encounter.find(creature.carrier), teams.carried_by(scene.encounter, creature)
    if (carrier and creature.size > carrier.size) or any(rider.size > creature.size for rider in riders):
        hiding.unload(scene, creature)
    if creature.order:
        creature.order.route = []
        creature.order.goal = scene.chart.bounds.fit(creature.order.goal, creature.size.span)
    places = [creature.at, *((creature.climb.to, creature.climb.foot) if creature.climb else ())]
    if all(scene.chart.bounds.covers(creature.space_at(at)) for at in places):
        displace(scene, creature, creature.at, creature.position, Cause.PLACING)
    else:
        put(scene, creature, creature.at)
