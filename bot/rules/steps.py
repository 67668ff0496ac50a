"""One step from a square to its neighbour: whether it is walked, swum or climbed, and what it costs."""

from enum import Enum, auto
from math import ceil
from typing import NamedTuple

from bot.rules import ropes
from bot.rules.book import iceberg, thin_ice
from bot.rules.model.cells import Cell, Terrain
from bot.rules.model.creature import Climb, Creature, Face, Pace, Place
from bot.rules.model.grid import SQUARE_FEET, Square
from bot.rules.model.sheet import Trait
from bot.rules.model.sites import Berg
from bot.rules.world import footing
from bot.rules.world.terrain_map import Chart
from bot.rules.world.visibility import Sight

ROPE_DC = 5
PITON_DC = 15
FEET_PER_PITON = 5
LOWEST_SEA_CLIFF = 10  # Feet. Where a berg has broken or been painted, high ground can meet the sea.


class Way(Enum):
    WALK = auto()
    SWIM = auto()
    DIVE = auto()
    CLIMB = auto()


class Step(NamedTuple):
    way: Way
    difficult: bool = False
    climb: Climb | None = None
    steep_descent: bool = False

    @property
    def is_walk(self) -> bool:
        return self.way is Way.WALK


class Footprint(NamedTuple):
    """What matters about the squares of a creature's space."""

    cells: list[Cell]
    wet: bool
    crevasse: Cell | None
    cliff: Cell | None
    floor: int
    steep: bool
    slow: bool


WALK, SLOG, SWIM, DIVE = Step(Way.WALK), Step(Way.WALK, difficult=True), Step(Way.SWIM), Step(Way.DIVE)


def feet_for(step: Step, *, diagonal: bool, odd_diagonal: bool, pace: Pace = Pace.WALK) -> int:
    """Diagonals alternate 1 and 2 squares; difficult terrain is 2, or 3 on a diagonal; a crawl is 1."""
    if pace is Pace.CRAWL and step.way is not Way.SWIM:
        return SQUARE_FEET
    if step.difficult:
        return SQUARE_FEET * (3 if diagonal else 2)
    return SQUARE_FEET * (2 if diagonal and odd_diagonal else 1)


class Mover:
    """One creature's way of getting about, on terrain that does not change while it is asked."""

    def __init__(self, sight: Sight, creature: Creature) -> None:
        self.chart = sight.chart
        self.creature = creature
        self.span = creature.size.span
        self._aloft = creature.aloft
        self._walled = isinstance(sight.encounter.site, Berg)
        is_fish = creature.in_water and creature.sheet.only_swims
        self._stays_under = is_fish or creature.place is Place.TRAPPED
        self._floats = not creature.has(Trait.WATER_WALK)
        self._slow = set() if self._aloft else {Terrain.POOL, Terrain.CLIFF}
        if sight.encounter.rulings.slow_ice and footing.has_weight(creature):
            self._slow.add(Terrain.ICE)
        self._footprints: dict[Square, Footprint] = {}

    def footprint(self, at: Square) -> Footprint:
        if at not in self._footprints:
            cells = self.chart.under(at, self.span)
            terrains = {cell.terrain for cell in cells}
            cliffs = [cell for cell in cells if cell.terrain == Terrain.CLIFF]
            self._footprints[at] = Footprint(
                cells,
                wet=self._floats and footing.is_open_water(cells, self.creature.size),
                crevasse=footing.crevasse_under(cells) if Terrain.CREVASSE in terrains else None,
                cliff=max(cliffs, key=lambda cell: cell.elevation) if cliffs else None,
                floor=footing.floor_of(cells),
                steep=Terrain.STEEP in terrains,
                slow=not self._slow.isdisjoint(terrains),
            )
        return self._footprints[at]

    def step(self, here: Square, there: Square) -> Step | None:
        """None if it cannot be taken at all."""
        bounds = self.chart.bounds
        if not (0 <= there.x <= bounds.right - self.span and 0 <= there.y <= bounds.bottom - self.span):
            return None
        if self._aloft:
            return WALK
        start, end = self.footprint(here), self.footprint(there)
        if self._stays_under:
            return SWIM if footing.is_swimmable(end.cells) else None
        if start.wet and end.wet:
            return SWIM
        wall = self._walled and not (start.crevasse or end.crevasse) and self._wall(here, there)
        if wall and here.is_diagonal_to(there):
            return None
        if face := _face(start, end, wall):
            kind, dc, top, down = face
            foot = there if down else here
            return Step(Way.CLIMB, climb=Climb(kind, there, foot, dc, top, down, top if down else 0))
        if end.wet:
            return DIVE
        if end.slow or (end.steep and end.floor > start.floor):
            return SLOG
        return Step(Way.WALK, steep_descent=True) if end.steep and end.floor < start.floor else WALK

    def _wall(self, here: Square, there: Square) -> int:
        """The tallest wall on a border that the step crosses. Walls block cutting the corner."""
        left, top = min(here.x, there.x), min(here.y, there.y)
        across, down = abs(there.x - here.x), abs(there.y - here.y)
        cell, tallest = self.chart.cell, 0
        if across:
            x = left + (self.span - 1 if there.x > here.x else 0)
            tallest = max(cell(Square(x, y)).wall_east for y in range(top, top + self.span + down))
        if down:
            y = top + (self.span - 1 if there.y > here.y else 0)
            walls = (cell(Square(x, y)).wall_south for x in range(left, left + self.span + across))
            tallest = max(tallest, *walls)
        return tallest


def _face(start: Footprint, end: Footprint, wall: int) -> tuple[Face, int, int, bool] | None:
    """The kind, DC, height and direction of whatever must be climbed. A cliff's squares are its top."""
    down = end.floor < start.floor
    if wall:
        return Face.WALL, iceberg.WALL_DC, wall, down
    if bool(start.crevasse) != bool(end.crevasse) and (crevasse := start.crevasse or end.crevasse):
        return Face.CREVASSE, iceberg.CREVASSE_DC, footing.depth_of(crevasse), bool(end.crevasse)
    if (start.cliff and start.cliff.feature) != (end.cliff and end.cliff.feature):
        if end.cliff and end.floor > start.floor:
            return Face.CLIFF, iceberg.CLIFF_DC, end.cliff.drop, False
        if start.cliff and start.floor > end.floor:
            return Face.CLIFF, iceberg.CLIFF_DC, start.cliff.drop, True
    lower, higher = sorted((start.floor, end.floor))
    if lower == 0 and higher >= LOWEST_SEA_CLIFF and not start.crevasse:
        return Face.CLIFF, iceberg.CLIFF_DC, higher, down
    return (Face.EDGE, thin_ice.CLIMB_OUT_DC, 0, False) if start.wet else None


def pitons_needed(chart: Chart, climb: Climb) -> int:
    return max(0, ceil(climb.top / FEET_PER_PITON) - chart.cell(climb.foot).pitons)


def climb_dc(sight: Sight, creature: Creature, climb: Climb) -> int:
    """With a rope held from above, or with pitons all the way."""
    foot = footing.floor_of(footing.cells_under(sight.chart, creature, climb.foot))
    for anchor in ropes.anchors(sight.encounter, creature):
        if climb.face is Face.EDGE or footing.floor_of(footing.cells_under(sight.chart, anchor)) > foot:
            return ROPE_DC
    if climb.face is not Face.EDGE and not pitons_needed(sight.chart, climb):
        return min(climb.dc, PITON_DC)
    return climb.dc
