"""Routes for those who are roped together: each its own if the rope allows, or else all by one."""

from collections.abc import Iterator
from math import inf

from msgspec.structs import replace

from bot.rules.gm.odds.roped_stops import journeys_on_a_rope
from bot.rules.gm.odds.routes import best_journeys, route_beside
from bot.rules.gm.odds.search import TRIFLE
from bot.rules.gm.odds.stops import Journey
from bot.rules.gm.odds.surveys import square_of
from bot.rules.gm.odds.traveller import Traveller
from bot.rules.model.encounter import Rope
from bot.rules.world.ropes import ROPE_FEET

_MOST_GUIDES = 3


def roped_journeys(unroped: list[Journey], ties: list[Rope]) -> list[Journey]:
    """Given the journeys that they would make with no rope. One for each, or none at all."""
    band, best, least = [journey.traveller for journey in unroped], list[Journey](), inf
    with_no_rope = sum(journey.risk for journey in unroped)
    for routes in _routes_to_try(unroped):
        journeys = journeys_on_a_rope(band, routes, ties)
        if journeys and (risk := sum(journey.risk for journey in journeys)) < least - TRIFLE:
            best, least = journeys, risk
        if least < with_no_rope + TRIFLE:
            break
    return best


def _routes_to_try(unroped: list[Journey]) -> Iterator[list[list[int]]]:
    tried = [[journey.route for journey in unroped]]
    yield tried[0]
    for guide in _guides(unroped):
        # A safe way to join the guide's route may lead further round than a rope allows.
        for is_direct in (False, True):
            routes = [route_beside(own.traveller, guide, is_direct=is_direct) or own.route for own in unroped]
            if routes not in tried:
                tried.append(routes)
                yield routes


def _guides(unroped: list[Journey]) -> Iterator[Journey]:
    """Those whose way the rest are likeliest to manage, and last the heaviest at the speed of the slowest."""
    by_needs = {_needs(journey.traveller): journey for journey in unroped}
    guides = [by_needs[needs] for needs in sorted(by_needs)]
    yield from guides[:_MOST_GUIDES]
    heaviest, speed = guides[0].traveller, min(journey.traveller.rate for journey in unroped)
    # They move in turn, so a dash takes nobody more than a rope's length past the rest.
    speed = int(min(speed, ROPE_FEET if heaviest.mover.footwork.is_slow_on_ice else ROPE_FEET / 2))
    if heaviest.surveys.is_lake and speed < heaviest.rate:
        slower = replace(heaviest.creature, sheet=replace(heaviest.creature.sheet, speed=speed))
        yield from best_journeys(
            [Traveller(heaviest.surveys, slower, square_of(heaviest.goal), heaviest.pace)]
        )


def _needs(one: Traveller) -> tuple[bool, int, int, float]:
    """The least for whoever has the fewest ways to go."""
    return one.creature.aloft, -max(member.load for member in one.team), one.creature.sheet.climb, one.rate
