"""Ways over thin ice for a whole file of travellers, from what the players know of it."""

from collections.abc import Mapping
from enum import IntEnum, auto
from functools import lru_cache
from heapq import heappop, heappush
from math import dist, hypot, inf

from bot.rules.book import thin_ice
from bot.rules.model.cells import Cell
from bot.rules.model.grid import OFFSETS, Area, Square, outward
from bot.rules.model.sizes import Size
from bot.rules.model.terrain import IS_LAND, Terrain
from bot.rules.world import footing
from bot.rules.world.terrain_map import Chart


class Going(IntEnum):
    """What is known of a square. A space is as bad as its worst square."""

    SAFE = auto()
    UNTRIED = auto()
    DOUBTFUL = auto()  # Too thin, or the scout could not tell.
    BARRED = auto()


type Prices = Mapping[Going, float]  # Of a step. Going with no price is not entered.

PROVEN: Prices = frozendict({Going.SAFE: 1})
HOPEFUL: Prices = frozendict({Going.SAFE: 1, Going.UNTRIED: 1.2})
DARING: Prices = frozendict({Going.SAFE: 1, Going.UNTRIED: 1.2, Going.DOUBTFUL: 3})

# Squares that a search may try before it gives up.
NEAR_SEARCH, FURTHER_SEARCH, WIDE_SEARCH = 4_000, 25_000, 100_000
_HASTE = 1.5  # Above 1, the search tries far fewer squares, for a way that may be a little longer.
_STEPS = [(dx, dy, hypot(dx, dy)) for dx, dy in OFFSETS.values()]


class KnownIce:
    """The players' map, judged for the heaviest load and the widest space. Make another when it changes."""

    def __init__(self, chart: Chart, load: Size, span: int, unsure_of: list[Square]) -> None:
        self._chart, self.load, self.span, self._unsure_of = chart, load, span, set(unsure_of)
        self._squares: dict[tuple[int, int], Going] = {}
        self._spaces: dict[tuple[int, int], Going] = {}
        self._offsets = Area.at(Square(0, 0), span).squares()

    def going(self, corner: tuple[int, int]) -> Going:
        if corner not in self._spaces:
            x, y = corner
            self._spaces[corner] = max([self._of_square((x + dx, y + dy)) for dx, dy in self._offsets])
        return self._spaces[corner]

    def untried(self, corner: Square) -> list[Square]:
        return [at for at in Area.at(corner, self.span).squares() if self._of_square(at) is Going.UNTRIED]

    def room_near(self, goal: Square) -> Square:
        """Where the widest fits. At the shore that is on land, so that a proven way can end there."""
        worst = Going.SAFE if IS_LAND[self._chart.cell(goal).terrain] else Going.DOUBTFUL
        return next((at for at in outward(goal, 2 * self.span) if self.going(at) <= worst), goal)

    def is_ruled_out(self, route: list[Square]) -> bool:
        return any(self.going(at) >= Going.DOUBTFUL for at in route)

    def way(
        self, start: Square, goal: Square, prices: Prices, *, leg: float = inf, most: int = NEAR_SEARCH
    ) -> list[Square]:
        """A* to the goal, or until it is `leg` squares nearer. Empty if no way is found."""
        near_enough = max(0, dist(start, goal) - leg)
        paid: dict[tuple[int, int], float] = {start: 0}
        came_from: dict[tuple[int, int], tuple[int, int]] = {}
        frontier: list[tuple[float, tuple[int, int]]] = [(0, start)]
        while frontier and len(paid) < most:
            x, y = here = heappop(frontier)[1]
            if dist(here, goal) <= near_enough:
                route = []
                while here != start:
                    route.append(Square(*here))
                    here = came_from[here]
                return route[::-1]
            for dx, dy, length in _STEPS:
                if (there := (x + dx, y + dy)) not in paid and (price := prices.get(self.going(there))):
                    paid[there], came_from[there] = paid[here] + price * length, here
                    heappush(frontier, (paid[there] + _HASTE * dist(there, goal), there))
        return []

    def _of_square(self, at: tuple[int, int]) -> Going:
        if at not in self._squares:
            going = _judge(self._chart.cell(at), self.load)
            self._squares[at] = Going.DOUBTFUL if going is Going.UNTRIED and at in self._unsure_of else going
        return self._squares[at]


@lru_cache(maxsize=1_024)
def _judge(cell: Cell, load: Size) -> Going:
    if cell.terrain != Terrain.ICE:
        return Going.SAFE if IS_LAND[cell.terrain] else Going.BARRED
    if footing.is_open(cell, load):
        return Going.BARRED
    if footing.sizes_over([cell], load) or 0 < cell.creaked <= load:
        return Going.DOUBTFUL
    any_ice_holds = thin_ice.supported_size(thin_ice.TABLE[0], fragile=bool(cell.fragile))
    return Going.SAFE if cell.gauged or load <= any_ice_holds else Going.UNTRIED
