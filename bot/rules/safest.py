"""The GM's route: the one over the least dangerous ice."""

from collections.abc import Callable

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from bot.rules.book import thin_ice
from bot.rules.model.cells import Cell, Terrain
from bot.rules.model.creature import Creature
from bot.rules.model.errors import Why, require
from bot.rules.model.grid import SQUARE_FEET, Area, Square, feet_between
from bot.rules.model.sites import Lake
from bot.rules.odds import risk_on
from bot.rules.routes import FALL_COST, Planner, Search
from bot.rules.tolls import BARRED, cheapest_route
from bot.rules.world import footing
from bot.rules.world.visibility import Sight

LONGEST_CROSSING = 200
_WIDEST_DETOUR = 40
_TOLL_PER_RISK = 1_000  # In squares: any way round is better than ice that may break.
# The second leans hard enough to take a risky climb.
_BERG_SEARCHES = (Search(12, 500, hugs=True), Search(FALL_COST, 300, hugs=True))


def safest_route(sight: Sight, creature: Creature, goal: Square) -> list[Square]:
    """The way over the least dangerous ice. Empty if there is none."""
    most = LONGEST_CROSSING * SQUARE_FEET
    require(feet_between(creature.at, goal) <= most, Why.TOO_FAR_FOR_ODDS, most=most)
    team = [creature, *footing.towed_by(sight.encounter, creature)]
    loads = [(one, footing.load_of(sight.encounter, one, prone=False)) for one in team]
    goal = sight.chart.bounds.fit(goal, creature.size.span)

    def toll(cells: list[Cell]) -> float:
        return _TOLL_PER_RISK * sum(risk_on(sight, one, cells, load) for one, load in loads)

    if isinstance(sight.encounter.site, Lake):
        return _over_a_lake(sight, creature, goal, toll)
    planner = Planner(sight, creature, goal, lambda footprint: toll(footprint.cells))
    for search in _BERG_SEARCHES:
        route, complete = planner.search(search, LONGEST_CROSSING)
        if complete:
            return route if route[-1:] == [goal] else []
    return []


def _over_a_lake(
    sight: Sight, creature: Creature, goal: Square, toll: Callable[[list[Cell]], float]
) -> list[Square]:
    """With nothing to climb, a square's toll is the same from every side, so all ways can be weighed."""
    span = creature.size.span
    area = Area.around(creature.at, goal).grown(_WIDEST_DETOUR).clipped(sight.chart.bounds)
    cells = sight.chart.window(area)
    kinds = [[Cell(Terrain.SHORE)] * 2]
    kinds += [
        [Cell(Terrain.ICE, row.thinnest + 1, fragile=fragile) for fragile in (0, 1)] for row in thin_ice.TABLE
    ]
    by_kind = np.array([[1 + round(toll([cell])) for cell in pair] for pair in kinds])
    singly = by_kind[footing.table_rows(cells), np.minimum(cells["fragile"], 1)]
    is_wet = ((cells["terrain"] == Terrain.WATER) | (cells["pinhole"] >= creature.size)) & creature.sinks
    tolls = sliding_window_view(singly, (span, span)).max(axis=(2, 3))
    tolls[sliding_window_view(is_wet, (span, span)).all(axis=(2, 3))] = BARRED
    corners = area._replace(right=area.right - span + 1, bottom=area.bottom - span + 1)
    return cheapest_route(tolls, corners, creature.at, goal)
