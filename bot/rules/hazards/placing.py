"""Putting a creature somewhere at once: by the GM's hand, a teleport, or a change of size."""

from bot.rules.hazards import hiding
from bot.rules.hazards.displace import Cause, displace
from bot.rules.hazards.settling import settle
from bot.rules.model.cells import Cell
from bot.rules.model.creature import Creature, Side
from bot.rules.model.errors import Why, require
from bot.rules.model.grid import Area, Square
from bot.rules.model.position import Afoot, Depth, InWater, Position
from bot.rules.model.sizes import Size
from bot.rules.model.terrain import IS_BLOCKED, Terrain
from bot.rules.world import footing, teams
from bot.rules.world.relief import Level, faces_between
from bot.rules.world.scene import Scene
from bot.rules.world.visibility import Sight


def require_room(scene: Scene, size: Size, at: Square) -> None:
    bounds = scene.chart.bounds
    require(bounds.covers(Area.at(at)), Why.OFF_MAP, square=at.name, map=bounds.name)
    require(min(bounds.columns, bounds.rows) >= size.span, Why.NO_ROOM, size=size.label)


def put(scene: Scene, creature: Creature, at: Square, *, under_ice: bool = False) -> None:
    """In open water it is swimming, and did not fall in. What belongs beneath the ice goes there."""
    require_room(scene, creature.size, at)
    at, creature.order = scene.chart.bounds.fit(at, creature.size.span), None
    cells = footing.cells_under(scene.known.chart, creature, at)
    require(footing.is_swimmable(cells) or not under_ice, Why.NO_ICE_TO_BE_UNDER, square=at.name)
    position: Position = Afoot(creature.prone)
    lurks = creature.is_trapped and creature.lives_under_ice and creature.side is Side.FOE
    if footing.is_open_water(cells, creature.size):
        position = InWater(Depth.UNDER if under_ice else Depth.SURFACE)
    elif under_ice or ((lurks or creature.own_sheet.only_swims) and footing.is_swimmable(cells)):
        position = InWater(Depth.TRAPPED)
    displace(scene, creature, at, position, Cause.PLACING)
    settle(scene, creature)


def corner_for(scene: Scene, creature: Creature, size: Size) -> Square | None:
    """Where it could be that size on the footing that it has, growing or shrinking in whichever direction."""
    if size is creature.size or creature.aloft or creature.carrier or creature.climb:
        return creature.at
    chart, (x, y), spare = scene.known.chart, creature.at, creature.size.span - size.span
    corners = Area.around(creature.at, Square(x + spare, y + spare)).squares()
    on_map = (at for at in corners if chart.bounds.covers(Area.at(at, size.span)))

    def awkwardness(at: Square) -> tuple[bool, int]:
        return any(IS_BLOCKED[one.terrain] for one in chart.under(at, size.span)), abs(at.x - x) + abs(
            at.y - y
        )

    alike = (at for at in on_map if is_alike(scene.known, creature, creature.at, at, size))
    return min(alike, key=awkwardness, default=None)


def is_alike(sight: Sight, creature: Creature, here: Square, there: Square, size: Size) -> bool:
    """Whether, at that size there, it would be as it is here: on one level, and as wet or as dry."""
    old, new = footing.cells_under(sight.chart, creature, here), sight.chart.under(there, size.span)
    if creature.is_trapped:
        return footing.is_swimmable(new)
    wall = max(max(cell.wall_east, cell.wall_south) for cell in old + new)
    is_face = any(faces_between(_level(old), _level(new), wall, sight.encounter.site.steepest_step))
    return not is_face and footing.is_open_water(new, size) == footing.is_open_water(old, creature.size)


def _level(cells: list[Cell]) -> Level:
    cliff_top = max(cell.elevation * (cell.terrain == Terrain.CLIFF) for cell in cells)
    return Level(max(map(footing.floor_of, cells)), footing.crevasse_under(cells) is not None, cliff_top)


def resize(scene: Scene, creature: Creature, corner: Square) -> None:
    """After a change of size. A rider that is now bigger than its mount gets off."""
    require_room(scene, creature.size, creature.at)
    carrier, riders = scene.encounter.find(creature.carrier), teams.carried_by(scene.encounter, creature)
    if (carrier and creature.size > carrier.size) or any(rider.size > creature.size for rider in riders):
        hiding.unload(scene, creature)
    if creature.order:
        creature.order.route = []
        creature.order.goal = scene.chart.bounds.fit(creature.order.goal, creature.size.span)
    places = [corner, *((creature.climb.to, creature.climb.foot) if creature.climb else ())]
    if all(scene.chart.bounds.covers(creature.space_at(at)) for at in places):
        displace(scene, creature, corner, creature.position, Cause.PLACING)
    else:
        put(scene, creature, creature.at)
