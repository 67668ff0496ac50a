"""Which square a goal means: a heading, a landmark or another creature."""

from math import inf

import numpy as np

from bot.rules.model.actions import Goal, Heading
from bot.rules.model.creature import Creature, Pace
from bot.rules.model.errors import RuleError, Why, require
from bot.rules.model.grid import OFFSETS, SQUARE_FEET, Area, Direction, Square, feet_between, line
from bot.rules.model.sites import Landmark
from bot.rules.model.terrain import IS_LAND, IS_SWIMMABLE
from bot.rules.movement import speeds
from bot.rules.movement.step_costs import Mover, Way, feet_for
from bot.rules.world import footing
from bot.rules.world.visibility import Sight

_FARTHEST_LOOK_SQUARES = 600


def locate(sight: Sight, creature: Creature, goal: Goal, pace: Pace) -> Square:
    bounds = sight.chart.bounds
    match goal:
        case Heading():
            square = _along(sight, creature, goal, pace)
        case Landmark():
            square = (
                _hole(sight, creature) if goal is Landmark.HOLE else find_landmark(sight, goal, creature.at)
            )
        case int():
            square = beside(creature, visible_other(sight, creature, goal))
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


def _along(sight: Sight, creature: Creature, heading: Heading, pace: Pace) -> Square:
    """As far as the distance reaches, or else one move action, stopping at the edge of the map."""
    mover, diagonal, is_afloat = Mover(sight, creature), all(OFFSETS[heading.direction]), creature.in_water
    stride = (
        speeds.feet_swimming(creature) if is_afloat else speeds.feet_afoot(sight.encounter, creature, pace)
    )
    is_crawl = pace is Pace.CRAWL and not is_afloat
    unspent = 0 if is_crawl else creature.turn.feet_left
    at, left = creature.at, heading.feet or unspent or stride * (2 if pace.is_hurried else 1)
    odd = creature.turn.odd_diagonal and heading.feet is None
    while sight.chart.bounds.covers(creature.space_at(there := at.toward(heading.direction))):
        step = None if heading.feet else mover.step(at, there)
        is_same_going = heading.feet or (step and (step.way is Way.SWIM if is_afloat else step.is_walk))
        way = step.way if step else Way.SWIM if is_afloat else Way.WALK
        left -= feet_for(way, diagonal=diagonal, odd_diagonal=odd, pace=pace) if is_same_going else inf
        if left < 0 and at != creature.at:
            break
        at, odd = there, not odd
    require(at != creature.at or creature.astern, Why.AT_THE_EDGE, who=creature.name)
    return at


def beside(creature: Creature, other: Creature) -> Square:
    path = [creature.at, *line(creature.at, other.at)]
    return next(at for at in path if creature.space_at(at).feet_to(other.space) <= SQUARE_FEET)


def find_landmark(sight: Sight, landmark: Landmark, start: Square) -> Square:
    """Any but a hole, which depends on who must fit it."""
    site = sight.encounter.site
    found = site.fixed_landmarks.get(landmark)
    if landmark is Landmark.SHORE:
        found = _nearest_land(sight, start)
    elif landmark is Landmark.FAR_SHORE and site.crossing:
        found = _far_shore(sight, start, site.crossing)
    if found is None:
        raise RuleError(Why.NO_LANDMARK, landmark=landmark)
    return site.bounds.fit(found, 1)


def _hole(sight: Sight, creature: Creature) -> Square:
    """From above, its edge."""
    opening = footing.nearest_opening(sight.chart, creature)
    if opening is None:
        raise RuleError(Why.NO_LANDMARK, landmark=Landmark.HOLE)
    return opening if creature.in_water else [creature.at, creature.at, *line(creature.at, opening)][-2]


def _nearest_land(sight: Sight, at: Square) -> Square | None:
    """Close by, or failing that due north, south, east or west."""
    if near := next(sight.chart.search(at, lambda cells: IS_LAND[cells["terrain"]]), None):
        return near
    reach, land = Area.at(at).grown(_FARTHEST_LOOK_SQUARES).clipped(sight.chart.bounds), list[Square]()
    for strip in reach._replace(top=at.y, bottom=at.y + 1), reach._replace(left=at.x, right=at.x + 1):
        rows, columns = np.nonzero(IS_LAND[sight.chart.window(strip)["terrain"]])
        land += map(Square, (columns + strip.left).tolist(), (rows + strip.top).tolist(), strict=True)
    return min(land, key=lambda square: feet_between(at, square), default=None)


def _far_shore(sight: Sight, start: Square, crossing: Direction) -> Square | None:
    """The first land past the ice: straight across from here, or else from the landing.

    Where the ice runs off the map, it is the edge.
    """
    chart, edges = sight.chart, []
    for near in (start, sight.encounter.site.landing):
        edge, bank = chart.bounds.edge_from(near, crossing), None
        for square in [edge, *line(edge, chart.bounds.edge_from(near, crossing.opposite))]:
            terrain = chart.cell(square).terrain
            if IS_LAND[terrain]:
                bank = square
            elif IS_SWIMMABLE[terrain]:
                if bank:
                    return bank
                edges.append(edge)
                break
    return next(iter(edges), None)
