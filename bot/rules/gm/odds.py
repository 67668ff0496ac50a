"""The true chances, for the GM: of breaking the ice this round, and of getting across it."""

from collections.abc import Iterator
from itertools import pairwise
from math import prod
from typing import NamedTuple

from bot.rules.hazards.ice_breaks import tested_loads
from bot.rules.model.cells import Cell
from bot.rules.model.creature import Creature, Pace
from bot.rules.model.dice import Check
from bot.rules.model.errors import Why, require
from bot.rules.model.grid import SQUARE_FEET, Square, feet_between
from bot.rules.model.sizes import Size
from bot.rules.movement import pathfinding, running, speeds
from bot.rules.movement.step_costs import Mover, Step, feet_for
from bot.rules.world import footing, teams, turns
from bot.rules.world.checks import chance
from bot.rules.world.visibility import Sight

LONGEST_CROSSING = 200


class Risk(NamedTuple):
    creature: Creature
    over: int
    chance: float


class Crossing(NamedTuple):
    """`stops` are the best squares on which to end each round, the goal last."""

    route: list[Square]
    stops: list[Square]
    chance: float


class _Leg(NamedTuple):
    """One step of a crossing."""

    start: Square
    end: Square
    step: Step
    holds: list[float]  # For the creature, and for each load that it tows.
    slick: running.Slick | None
    keeps_feet: float


def risks(sight: Sight) -> list[Risk]:
    """If the round ended with everyone where they are now."""
    return [
        Risk(creature, over, footing.break_chance(sight, over)) for creature, _, over in tested_loads(sight)
    ]


def safest_route(sight: Sight, creature: Creature, goal: Square) -> list[Square]:
    """The way over the least dangerous ice. Empty if there is none."""
    most, goal = LONGEST_CROSSING * SQUARE_FEET, sight.chart.bounds.fit(goal, creature.size.span)
    require(feet_between(creature.at, goal) <= most, Why.TOO_FAR_FOR_ODDS, most=most)
    route = pathfinding.find_route(sight, creature, goal, LONGEST_CROSSING)
    return route if route[-1:] == [goal] else []


def crossing(sight: Sight, creature: Creature, route: list[Square], pace: Pace) -> Crossing | None:
    """The chance, from a fresh round and already at that pace, that the ice holds and a runner never slips.

    None if the route takes more than footwork at that pace.
    """
    legs = list(_legs(sight, creature, route, pace))
    if not route or len(legs) < len(route):
        return None
    # For each number of legs done: the best chance of ending a round there, in the fewest stops.
    best = {0: Crossing(route, [], 1.0)}
    for done in range(len(legs)):
        for going in _rounds(sight, creature, legs[done:], pace):
            survives = best[done].chance * _chance_of_round(sight, going)
            found = Crossing(route, [*best[done].stops, going[-1].end], survives)
            best[done + len(going)] = max(best.get(done + len(going), found), found, key=_merit)
    return best[len(legs)]


def _merit(found: Crossing) -> tuple[float, int]:
    return found.chance, -len(found.stops)


def _legs(sight: Sight, creature: Creature, route: list[Square], pace: Pace) -> Iterator[_Leg]:
    """As far as the route can be followed on foot at that pace."""
    mover, hurried = Mover(sight, creature), pace.is_hurried
    load = footing.load_of(sight.encounter, creature, prone=pace is Pace.CRAWL)
    sleds = {sled.id: (sled, sled.at) for sled in teams.towed_by(sight.encounter, creature)}
    for here, there in pairwise([creature.at, *route]):
        step = mover.step(here, there)
        if not (step and step.is_walk) or (hurried and not running.can_hurry_over(mover, step, there)):
            return
        slick = running.slick_of(creature, step, mover.cells(there)) if hurried else None
        holds = [1 - _risk_on(sight, creature, mover.cells(there), load)]
        for sled, was_at in sleds.values():
            at = teams.towed_to(sight.chart.bounds, sled.space_at(was_at), creature.space_at(there), here)
            sleds[sled.id], cells = (sled, at), footing.cells_under(sight.chart, sled, at)
            holds.append(1 - _risk_on(sight, sled, cells, footing.load_of(sight.encounter, sled)))
        keeps_feet = chance(sight.encounter, creature, Check.ACROBATICS, slick) if slick else 1
        yield _Leg(here, there, step, holds, slick, keeps_feet)


def _rounds(sight: Sight, creature: Creature, legs: list[_Leg], pace: Pace) -> Iterator[list[_Leg]]:
    """Each start of the legs that fits in a round. A full round always buys one, and a run is straight."""
    feet_left, odd = (
        turns.actions_a_round(creature) * speeds.feet_afoot(sight.encounter, creature, pace),
        False,
    )
    for count, leg in enumerate(legs, 1):
        diagonal = leg.start.is_diagonal_to(leg.end)
        cost = feet_for(leg.step.way, diagonal=diagonal, odd_diagonal=odd, pace=pace)
        feet_left, odd = feet_left - cost, odd ^ diagonal
        if count > 1 and (feet_left < 0 or (pace.is_hurried and not _is_straight(legs[:count]))):
            return
        yield legs[:count]


def _is_straight(legs: list[_Leg]) -> bool:
    """As direct as a line between its ends: two neighbouring directions at most."""
    first, *others = {(leg.end.x - leg.start.x, leg.end.y - leg.start.y) for leg in legs}
    return len(others) < 2 and all(abs(first[0] - dx) + abs(first[1] - dy) == 1 for dx, dy in others)


def _chance_of_round(sight: Sight, legs: list[_Leg]) -> float:
    tested = legs if sight.encounter.rulings.test_crossed_ice else legs[-1:]
    keeps_feet = prod({leg.slick: leg.keeps_feet for leg in legs}.values())
    return prod(map(min, zip(*(leg.holds for leg in tested), strict=True))) * keeps_feet


def _risk_on(sight: Sight, creature: Creature, cells: list[Cell], load: Size) -> float:
    over = footing.sizes_over(cells, load)
    return footing.break_chance(sight, over) if over and footing.has_weight(creature) else 0
