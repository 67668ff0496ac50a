"""Where newcomers stand: on land if there is any, and on a bare sheet well apart."""

from collections.abc import Iterator

from bot.rules.model.actions import Add
from bot.rules.model.cells import DRY_LAND, Terrain
from bot.rules.model.grid import Area, Square, outward
from bot.rules.model.sites import Lake
from bot.rules.world.visibility import Sight

_SEARCH_SQUARES = 40
_UNDERFOOT = (*DRY_LAND, Terrain.ICE, Terrain.POOL)


def seats(sight: Sight, action: Add) -> Iterator[Square]:
    """The square that was asked for, then each free space, and when those run out a shared one."""
    span, centre = action.sheet.size.span, action.at or sight.encounter.site.landing
    others = [one for one in sight.encounter.creatures if action.hidden or not one.hidden]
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
    wants_water = (
        sight.chart.cell(asked_for).terrain == Terrain.WATER if asked_for else action.sheet.only_swims
    )
    if wants_water:
        return [((Terrain.WATER,), 0), (_UNDERFOOT, 0)]
    if asked_for:
        return [(_UNDERFOOT, 0)]
    if isinstance(site, Lake) and site.sheet:
        return [(_UNDERFOOT, gap) for gap in (2, 1, 0)]
    return [(DRY_LAND, 0), (_UNDERFOOT, 0)]
