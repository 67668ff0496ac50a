"""Where newcomers stand: on land if there is any, and on a bare sheet well apart."""

from collections.abc import Iterator

from bot.rules.model.actions import Add
from bot.rules.model.creature import Creature
from bot.rules.model.grid import SQUARE_FEET, Area, Square, line, outward
from bot.rules.model.sheet import Sheet
from bot.rules.model.terrain import Terrain
from bot.rules.movement.step_costs import Mover
from bot.rules.world.visibility import Sight, creatures_seen

_SEARCH_SQUARES = 40
_LAND = tuple(terrain for terrain in Terrain if terrain.row.land)
_UNDERFOOT = (*_LAND, Terrain.ICE, Terrain.POOL)


def may_join_at(sight: Sight, sheet: Sheet, at: Square) -> bool:
    """On the shore, or within a step of the landing or of a friend: nowhere that would scout the map."""
    newcomer = Creature(1, sheet, sight.chart.bounds.fit(at, sheet.size.span), sheet.hp)
    mover = Mover(sight, newcomer)
    friends = [one.space for one in creatures_seen(sight.encounter) if one.in_party and not one.climb]

    def is_a_step_from(space: Area) -> bool:
        way = line(newcomer.at, space.fit(newcomer.at, 1), 1)
        step = mover.step(newcomer.at, way[0]) if way else None
        return newcomer.space.feet_to(space) <= SQUARE_FEET and (not way or bool(step and step.is_walk))

    is_ashore = all(cell.terrain == Terrain.SHORE for cell in mover.cells(newcomer.at))
    return is_ashore or any(map(is_a_step_from, [Area.at(sight.encounter.site.landing), *friends]))


def seats(sight: Sight, action: Add) -> Iterator[Square]:
    """The square that was asked for, then each free space, and when those run out a shared one."""
    span, centre = action.sheet.size.span, action.at or sight.encounter.site.landing
    others = creatures_seen(sight.encounter, with_hidden=action.hidden)
    taken = {square for one in others for square in one.space.squares()}
    free = _free_spaces(sight, action, centre, taken)
    at = action.at or next(free, centre)
    while True:
        at = sight.chart.bounds.fit(at, span)
        taken.update(Area.at(at, span).squares())
        yield at
        at = next(free, centre)


def _free_spaces(sight: Sight, action: Add, centre: Square, taken: set[Square]) -> Iterator[Square]:
    chart, span = sight.chart, action.sheet.size.span
    farthest = max(centre.x, centre.y, chart.bounds.right - centre.x, chart.bounds.bottom - centre.y)
    for terrains, gap in _preferences(sight, action):
        for at in outward(centre, min(_SEARCH_SQUARES, farthest)):
            if at not in taken and all(cell.terrain in terrains for cell in chart.under(at, span)):
                space = Area.at(at, span)
                if chart.bounds.covers(space) and taken.isdisjoint(space.grown(gap).squares()):
                    yield at


def _preferences(sight: Sight, action: Add) -> list[tuple[tuple[Terrain, ...], int]]:
    """The terrain to stand on and the squares to keep clear around, best first."""
    site, asked_for = sight.encounter.site, action.at
    if action.under_ice or (action.sheet.only_swims and not asked_for):
        swimmable = (Terrain.WATER, Terrain.ICE)
        return [((Terrain.ICE if action.under_ice else Terrain.WATER,), 0), (swimmable, 0), (_UNDERFOOT, 0)]
    if asked_for and sight.chart.cell(asked_for).terrain == Terrain.WATER:
        return [((Terrain.WATER,), 0), (_UNDERFOOT, 0)]
    if asked_for:
        return [(_UNDERFOOT, 0)]
    if site.seating_gap:
        return [(_UNDERFOOT, gap) for gap in range(site.seating_gap, -1, -1)]
    return [(_LAND, 0), (_UNDERFOOT, 0)]
