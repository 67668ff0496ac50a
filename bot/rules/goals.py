"""Which square a goal means: a heading, a landmark or another creature."""

from math import inf

import numpy as np

from bot.rules import paces
from bot.rules.model.actions import Goal, Heading, Landmark
from bot.rules.model.cells import DRY_LAND, Terrain
from bot.rules.model.creature import Creature, Pace
from bot.rules.model.errors import RuleError, Why, require
from bot.rules.model.grid import OFFSETS, SQUARE_FEET, Area, Square, bearing, feet_between, line
from bot.rules.model.sites import Berg, Site
from bot.rules.steps import Mover, Way, feet_for
from bot.rules.world import footing
from bot.rules.world.visibility import Sight


def landmarks_of(site: Site) -> list[Landmark]:
    """Those that a place has from the start."""
    if isinstance(site, Berg):
        return [Landmark.SUMMIT, Landmark.LANDING]
    return [] if site.sheet else [Landmark.FAR_SHORE, Landmark.SHORE]


def locate(sight: Sight, creature: Creature, goal: Goal, pace: Pace) -> Square:
    bounds = sight.chart.bounds
    match goal:
        case Heading():
            square = _along(sight, creature, goal, pace)
        case Landmark():
            found = (
                _hole(sight, creature) if goal is Landmark.HOLE else find_landmark(sight, goal, creature.at)
            )
            if found is None:
                raise RuleError(Why.NO_LANDMARK, landmark=goal)
            square = found
        case int():
            square = _beside(sight, creature, goal)
        case _:
            require(bounds.covers(Area.at(goal)), Why.OFF_MAP, square=goal.name, map=bounds.name)
            square = goal
    return bounds.fit(square, creature.size.span)


def visible_other(sight: Sight, creature: Creature, other_id: int) -> Creature:
    """To a creature in plain sight, a hidden one is not there."""
    other = sight.encounter.find(other_id)
    if other is None or (other.hidden and not creature.hidden):
        raise RuleError(Why.GONE)
    return other


def onward(sight: Sight, creature: Creature) -> Square | None:
    """Where its last move would take it from here, unless that is into the water or a crevasse."""
    assert creature.last_move
    (start, end), at = creature.last_move, creature.at
    return _if_safe(sight, creature, Square(at.x + end.x - start.x, at.y + end.y - start.y))


def backward(sight: Sight, creature: Creature) -> Square | None:
    """The square that it came from, or far enough beyond to turn a sled round and pull it back too."""
    assert creature.came_from
    further = sum(2 * load.size.span for load in footing.towed_by(sight.encounter, creature))
    return _if_safe(
        sight, creature, creature.came_from.toward(bearing(creature.at, creature.came_from), further)
    )


def _if_safe(sight: Sight, creature: Creature, goal: Square) -> Square | None:
    goal = sight.chart.bounds.fit(goal, creature.size.span)
    footprint = Mover(sight, creature).footprint(goal)
    hazardous = (footprint.wet or footprint.crevasse) and not creature.aloft
    return None if hazardous or goal == creature.at else goal


def _along(sight: Sight, creature: Creature, heading: Heading, pace: Pace) -> Square:
    """As far as the distance reaches, stopping at the edge of the map."""
    mover, diagonal = Mover(sight, creature), all(OFFSETS[heading.direction])
    way = Way.SWIM if creature.in_water else Way.WALK
    stride = paces.feet_swimming(creature) if creature.in_water else paces.feet_afoot(creature, pace)
    stride *= 2 if pace in paces.HURRIED else 1
    at, left, odd = creature.at, creature.turn.feet_left or stride, creature.turn.odd_diagonal
    while sight.chart.bounds.covers(creature.space_at(there := at.toward(heading.direction))):
        if heading.feet is None:
            step = mover.step(at, there)
            left -= feet_for(step, diagonal=diagonal, odd_diagonal=odd) if step and step.way is way else inf
            odd = not odd
        else:
            left = heading.feet - feet_between(creature.at, there)
        if left < 0 and at != creature.at:
            break
        at = there
    require(at != creature.at or creature.astern, Why.AT_THE_EDGE, who=creature.name)
    return at


def _beside(sight: Sight, creature: Creature, other_id: int) -> Square:
    other = visible_other(sight, creature, other_id)
    path = [creature.at, *line(creature.at, other.at)]
    return next(at for at in path if creature.space_at(at).feet_to(other.space) <= SQUARE_FEET)


def find_landmark(sight: Sight, landmark: Landmark, start: Square) -> Square | None:
    """Any but a hole, which depends on who must fit it."""
    site = sight.encounter.site
    match landmark:
        case Landmark.SUMMIT if isinstance(site, Berg):
            return site.summit
        case Landmark.LANDING:
            return site.landing
        case Landmark.SHORE:
            return _nearest_land(sight, start)
        case Landmark.FAR_SHORE:
            return _far_shore(sight, start)
    return None


def _hole(sight: Sight, creature: Creature) -> Square | None:
    """From above, its edge."""
    opening = footing.nearest_opening(sight.chart, creature)
    if opening is None or creature.in_water:
        return opening
    short_of_it = line(creature.at, opening)[:-1]
    return short_of_it[-1] if short_of_it else creature.at


def _nearest_land(sight: Sight, at: Square) -> Square | None:
    landing = sight.encounter.site.landing
    land = sight.chart.search(at, lambda cells: np.isin(cells["terrain"], DRY_LAND))
    return next(land, landing if sight.chart.cell(landing).terrain in DRY_LAND else None)


def _far_shore(sight: Sight, start: Square) -> Square | None:
    """Due east, across the ice from the landing: the first land past it, or the edge of the map."""
    if isinstance(sight.encounter.site, Berg):
        return None
    y = sight.encounter.site.landing.y
    for row in (start.y, y):
        terrain = sight.chart.window(Area(0, row, sight.chart.bounds.right, row + 1))["terrain"][0]
        if len(crossing := np.flatnonzero(terrain != Terrain.SHORE)):
            return Square(int(crossing[-1]) + 1, row)
    return None
