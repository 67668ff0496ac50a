"""Which routes to try, so that any party and any distance take about the same work."""

from collections.abc import Iterable

import numpy as np

from bot.rules.gm.odds.far_routes import far_route
from bot.rules.gm.odds.search import best_route, better_route
from bot.rules.gm.odds.stops import Journey, journey_along
from bot.rules.gm.odds.surveys import ROW, place_of, square_of
from bot.rules.gm.odds.traveller import Traveller
from bot.rules.model.creature import Pace
from bot.rules.model.grid import line

# Squares searched one by one, for the whole party.
_EFFORT = {Pace.WALK: 24_000, Pace.CRAWL: 10_000}
_NEAR_SQUARES = 200
_APART_SQUARES = 500  # If a party has further than this to go, all told, those who are alike share a route.


def best_journeys(party: list[Traveller]) -> list[Journey]:
    """One for each, or none at all."""
    is_apart = sum(one.distance for one in party) <= _APART_SQUARES
    bands: dict[object, list[Traveller]] = {}
    # The slowest and heaviest find the way, since the rest can dash wherever they can.
    for one in sorted(party, key=lambda one: (one.rate, -one.creature.load, -one.distance)):
        bands.setdefault(one if is_apart else one.kind, []).append(one)
    journeys: dict[Traveller, Journey] = {}
    for first, *others in bands.values():
        effort = _EFFORT.get(first.pace, 0) // len(bands)
        led = (None if is_apart else _with_no_rolls(first, journeys.values())) or _best_journey(first, effort)
        if not led:
            return []
        journeys[first] = led
        for one in others:
            if not (own := _following(one, led) or _best_journey(one, effort // len(others))):
                return []
            journeys[one] = own
    return [journeys[one] for one in party]


def _with_no_rolls(one: Traveller, others: Iterable[Journey]) -> Journey | None:
    """By the route of the last who took the same space, if the ice on it holds."""
    leaders = [other for other in others if other.traveller.ways is one.ways]
    journey = _following(one, leaders[-1]) if leaders else None
    return None if journey is None or any(stop.strains for stop in journey.stops) else journey


def _best_journey(one: Traveller, effort: int) -> Journey | None:
    straight = _straight(one.start, one.goal)
    if one.pace.is_hurried:
        journey = None if one.creature.prone else journey_along(one, straight)
        return journey and journey._replace(is_best=True)
    if one.is_clear(one.start, straight) and (journey := journey_along(one, straight)) and not journey.risk:
        return journey._replace(is_best=True)
    if one.distance > _NEAR_SQUARES:
        return _far_journey(one, effort, straight)
    found = best_route(one, effort)
    if found.is_best:
        journey = journey_along(one, found.route)
        return journey and journey._replace(is_best=True)
    return _best_of(one, [found.route, far_route(one, one.start, one.goal), straight])


def _far_journey(one: Traveller, effort: int, straight: list[int]) -> Journey | None:
    """So far off, searching square by square is worth it only for dashing over thin ice."""
    walk = journey_along(one, far_route(one, one.start, one.goal))
    if not one.surveys.is_lake:
        return walk
    if walk:
        return _best_of(one, [better_route(one, 2 * effort // 3, walk.risk)], walk)
    return _best_of(one, [best_route(one, effort // 2).route]) or journey_along(one, straight)


def _best_of(one: Traveller, routes: list[list[int]], *known: Journey) -> Journey | None:
    """The least risk, rounded so that equal chances compare equal, and then the fewest rounds."""
    journeys = [*known, *filter(None, (journey_along(one, route) for route in routes))]
    return min(journeys, key=lambda it: (round(it.risk, 9), len(it.stops)), default=None)


def _following(one: Traveller, leader: Journey) -> Journey | None:
    """By the leader's route, between the squares on it that are nearest to this one's start and goal."""
    if one.pace.is_hurried:
        return None
    route = [leader.traveller.start, *leader.route]
    ys, xs = np.divmod(route, ROW)
    joins, leaves = (int(np.hypot(xs - x, ys - y).argmin()) for x, y in map(square_of, (one.start, one.goal)))
    if joins >= leaves:
        return None
    whole = (
        _link(one, one.start, route[joins])
        + route[joins + 1 : leaves + 1]
        + _link(one, route[leaves], one.goal)
    )
    return journey_along(one, whole[: whole.index(one.goal) + 1])


def _link(one: Traveller, start: int, end: int) -> list[int]:
    straight = _straight(start, end)
    return straight if one.is_clear(start, straight) else far_route(one, start, end) or straight


def _straight(start: int, end: int) -> list[int]:
    return list(map(place_of, line(square_of(start), square_of(end))))
