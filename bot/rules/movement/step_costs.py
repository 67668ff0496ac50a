"""One step from a square to its neighbour: whether it is walked, swum or climbed, and what it costs.

The rules here use `&` and `|`, so the same lines judge one step in play and whole arrays for the pathfinder.
"""

from enum import IntEnum, auto
from functools import lru_cache
from itertools import pairwise
from typing import Any, NamedTuple

from bot.rules.book import iceberg, thin_ice
from bot.rules.model.cells import Cell
from bot.rules.model.creature import Creature, Pace, Side
from bot.rules.model.grid import SQUARE_FEET, Area, Square, feet_between
from bot.rules.model.position import Climb, Face
from bot.rules.model.sheet import Trait
from bot.rules.model.sizes import Size
from bot.rules.model.terrain import HAS_FOOTING, IS_BLOCKED, IS_SLOW, IS_SWIMMABLE, Terrain
from bot.rules.world import footing
from bot.rules.world.relief import Level, faces_between, has_pool
from bot.rules.world.visibility import Sight


class Way(IntEnum):
    BARRED = 0
    WALK = auto()
    DOWNHILL = auto()  # On a steep slope.
    DIFFICULT = auto()
    SWIM = auto()
    DIVE = auto()
    SHORE = auto()
    EDGE = auto()
    CLIFF = auto()
    WALL = auto()
    CREVASSE = auto()


WALKS = (Way.WALK, Way.DOWNHILL, Way.DIFFICULT)
FACES = {
    Way.SHORE: (Face.SHORE, 0),
    Way.EDGE: (Face.EDGE, thin_ice.CLIMB_OUT_DC),
    Way.CLIFF: (Face.CLIFF, iceberg.CLIFF_DC),
    Way.WALL: (Face.WALL, iceberg.WALL_DC),
    Way.CREVASSE: (Face.CREVASSE, iceberg.CREVASSE_DC),
}


class Step(NamedTuple):
    way: Way
    climb: Climb | None = None

    @property
    def is_walk(self) -> bool:
        return self.way in WALKS


class Footprint(NamedTuple):
    """What matters about a creature's space. Each field is the greatest over the squares that it covers."""

    floor: Any
    dry: Any  # Something is underfoot or overhead.
    solid: Any  # There is no swimming in or under it.
    footing: Any
    crevasse: Any
    cliff_top: Any
    shore: Any
    steep: Any
    slow: Any
    blocked: Any

    @property
    def wet(self) -> Any:
        return self.dry < True  # NumPy compares truths many times faster than it does numbers.

    @property
    def in_crevasse(self) -> Any:
        """A creature that spans a crevasse is not in it."""
        return self.crevasse > self.footing

    @property
    def level(self) -> Level:
        return Level(self.floor, self.in_crevasse, self.cliff_top)


def feet_for(way: Way, *, diagonal: bool, odd_diagonal: bool, pace: Pace = Pace.WALK) -> int:
    """Diagonals alternate 1 and 2 squares; difficult terrain is 2, or 3 on a diagonal; a crawl is 1."""
    if pace is Pace.CRAWL and way is not Way.SWIM:
        return SQUARE_FEET
    if way is Way.DIFFICULT:
        return SQUARE_FEET * (3 if diagonal else 2)
    return SQUARE_FEET * (2 if diagonal and odd_diagonal else 1)


def is_unasked(way: Any, start: Footprint, end: Footprint, goal: Footprint) -> Any:
    """Nobody goes into the water or down a crevasse unless that is where they were sent."""
    into_crevasse = end.in_crevasse > (start.in_crevasse | goal.in_crevasse)
    return (way >= Way.DIVE.value) & ((end.wet > goal.wet) | into_crevasse)


class Footwork(NamedTuple):
    """All about a creature, and the place, that bears on how it takes a step."""

    size: Size
    aloft: bool
    stays_under: bool
    walks_on_water: bool
    is_slow_on_ice: bool
    steepest_step: int

    def survey(self, cell: Cell) -> Footprint:
        """The footprint of a single square."""
        terrain = cell.terrain
        return Footprint(
            floor=footing.floor_of(cell),
            dry=(footing.is_open(cell, self.size) == 0) | self.walks_on_water,
            solid=(IS_SWIMMABLE[terrain] | footing.is_flooded(cell)) == 0,
            footing=HAS_FOOTING[terrain],
            crevasse=terrain == Terrain.CREVASSE,
            cliff_top=cell.elevation * (terrain == Terrain.CLIFF),
            shore=terrain == Terrain.SHORE,
            steep=terrain == Terrain.STEEP,
            slow=(IS_SLOW[terrain] & ((terrain != Terrain.ICE) | self.is_slow_on_ice)) | has_pool(cell),
            blocked=IS_BLOCKED[terrain],
        )

    def ways(self, start: Footprint, end: Footprint, wall: Any, diagonal: Any) -> list[tuple[Any, Way]]:
        """The first condition that holds says how the step is taken. A cliff's squares are its top."""
        if self.aloft:
            return [(True, Way.WALK)]
        if self.stays_under:
            return [(end.solid, Way.BARRED), (True, Way.SWIM)]
        rise = end.floor - start.floor
        crevasse, walled, cliff = faces_between(start.level, end.level, wall, self.steepest_step)
        return [
            (end.blocked > start.blocked, Way.BARRED),
            (start.wet & end.wet, Way.SWIM),
            (crevasse, Way.CREVASSE),
            ((wall * diagonal > 0) > start.in_crevasse, Way.BARRED),
            (walled, Way.WALL),
            (cliff, Way.CLIFF),
            (start.wet & end.shore, Way.SHORE),
            (start.wet, Way.EDGE),
            (end.wet, Way.DIVE),
            (end.slow | (end.steep & (rise > 0)), Way.DIFFICULT),
            (end.steep & (rise < 0), Way.DOWNHILL),
            (True, Way.WALK),
        ]


# A march takes thousands of steps, and nearly all are like an earlier one.
@lru_cache(maxsize=1_024)
def _footprint(footwork: Footwork, cells: frozenset[Cell]) -> Footprint:
    return Footprint._make(int(max(field)) for field in zip(*map(footwork.survey, cells), strict=True))


@lru_cache(maxsize=1_024)
def _way(footwork: Footwork, start: Footprint, end: Footprint, wall: int, diagonal: bool) -> Way:
    return next(way for holds, way in footwork.ways(start, end, wall, diagonal) if holds)


class Mover:
    """One creature's way of getting about, on terrain that does not change while it is asked."""

    def __init__(self, sight: Sight, creature: Creature, *, climbing_out: bool = False) -> None:
        self.chart, self.creature, self.span = sight.chart, creature, creature.size.span
        self.site = sight.encounter.site
        lurks = creature.lives_under_ice and creature.side is Side.FOE
        is_fish = creature.sheet.only_swims or (not climbing_out and (lurks or creature.is_trapped))
        self.footwork = Footwork(
            size=creature.size,
            aloft=creature.aloft,
            stays_under=creature.in_water and is_fish,
            walks_on_water=creature.has(Trait.WATER_WALK),
            is_slow_on_ice=sight.encounter.rulings.slow_ice and footing.has_weight(creature),
            steepest_step=self.site.steepest_step,
        )
        self._footprints: dict[Square, Footprint] = {}

    def cells(self, at: Square) -> list[Cell]:
        return self.chart.under(at, self.span)

    def footprint(self, at: Square) -> Footprint:
        if at not in self._footprints:
            self._footprints[at] = _footprint(self.footwork, frozenset(self.cells(at)))
        return self._footprints[at]

    def step(self, here: Square, there: Square) -> Step | None:
        """None if it cannot be taken at all."""
        if feet_between(here, there) > SQUARE_FEET or not self.chart.bounds.covers(Area.at(there, self.span)):
            return None
        start, end = self.footprint(here), self.footprint(there)
        wall = self._wall(here, there) if start.floor or end.floor else 0
        way = _way(self.footwork, start, end, wall, here.is_diagonal_to(there))
        if way not in FACES:
            return Step(way) if way else None
        (face, dc), down = FACES[way], end.floor < start.floor
        top = 0 if way in (Way.SHORE, Way.EDGE) else abs(end.floor - start.floor)
        return Step(way, Climb(face, there, there if down else here, dc, top, down, top if down else 0))

    def step_toward(self, here: Square, there: Square, goal: Square) -> Step | None:
        """Also None for a plunge or a descent that the goal does not call for."""
        step = self.step(here, there)
        is_hazard = step and step.way >= Way.DIVE
        return (
            None
            if is_hazard and step and is_unasked(step.way, *map(self.footprint, (here, there, goal)))
            else step
        )

    def meets_face(self, start: Square, route: list[Square]) -> bool:
        """Whether a step on the way is a climb with any height to it."""
        steps = (self.step(here, there) for here, there in pairwise([start, *route]))
        return any(step and step.climb and step.climb.top for step in steps)

    def _wall(self, here: Square, there: Square) -> int:
        """The tallest wall inside the box round both spaces, so a wall also blocks cutting its corner."""
        left, top, right, bottom = Area.around(here, there)
        right, bottom, cell = right + self.span - 1, bottom + self.span - 1, self.chart.cell
        east = [cell(at).wall_east for at in Area(left, top, right - 1, bottom).squares()]
        south = [cell(at).wall_south for at in Area(left, top, right, bottom - 1).squares()]
        return max(east + south, default=0)
