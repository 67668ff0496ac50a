"""The true chances, for the GM: of breaking the ice this round, and of getting across it."""

from collections.abc import Iterator
from math import prod
from typing import NamedTuple

from msgspec.structs import replace

from bot.rules import ice, paces, running, turns
from bot.rules.book import thin_ice
from bot.rules.checks import chance
from bot.rules.model.cells import Cell
from bot.rules.model.creature import Creature, Pace
from bot.rules.model.dice import Check
from bot.rules.model.grid import Square
from bot.rules.model.sizes import Size
from bot.rules.steps import Mover, Step, feet_for
from bot.rules.world import footing
from bot.rules.world.visibility import Sight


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
    return [Risk(creature, over, _breaks(sight, over)) for creature, _, over in ice.tested_loads(sight)]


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
        for going in _rounds(creature, legs[done:], pace):
            survives = best[done].chance * _chance_of_round(sight, going)
            found = Crossing(route, [*best[done].stops, going[-1].end], survives)
            best[done + len(going)] = max(best.get(done + len(going), found), found, key=_merit)
    return best[len(legs)]


def _merit(found: Crossing) -> tuple[float, int]:
    return found.chance, -len(found.stops)


def _legs(sight: Sight, creature: Creature, route: list[Square], pace: Pace) -> Iterator[_Leg]:
    """As far as the route can be followed on foot at that pace."""
    mover, hurried = Mover(sight, creature), pace in paces.HURRIED
    load = footing.load_of(sight.encounter, creature, prone=pace is Pace.CRAWL)
    sleds = [replace(sled) for sled in footing.towed_by(sight.encounter, creature)]
    for here, there in zip([creature.at, *route], route, strict=False):
        step, footprint = mover.step(here, there), mover.footprint(there)
        if not (step and step.is_walk) or (hurried and not running.can_hurry_over(mover, step, there)):
            return
        slick = running.slick_of(creature, step, footprint.cells) if hurried else None
        holds = [1 - risk_on(sight, creature, footprint.cells, load)]
        for sled in sleds:
            sled.at = footing.towed_to(sight.chart, sled.space, creature.space_at(there), here)
            cells = footing.cells_under(sight.chart, sled)
            holds.append(1 - risk_on(sight, sled, cells, footing.load_of(sight.encounter, sled)))
        keeps_feet = chance(sight.encounter, creature, Check.ACROBATICS, slick.dc) if slick else 1
        yield _Leg(here, there, step, holds, slick, keeps_feet)


def _rounds(creature: Creature, legs: list[_Leg], pace: Pace) -> Iterator[list[_Leg]]:
    """Each start of the legs that fits in a round. A full round always buys one, and a run is straight."""
    feet_left, odd = turns.actions_a_round(creature) * paces.feet_afoot(creature, pace), False
    for count, leg in enumerate(legs, 1):
        diagonal = leg.start.is_diagonal_to(leg.end)
        cost = feet_for(leg.step, diagonal=diagonal, odd_diagonal=odd, pace=pace)
        feet_left, odd = feet_left - cost, odd ^ diagonal
        if count > 1 and (feet_left < 0 or (pace in paces.HURRIED and not _is_straight(legs[:count]))):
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


def risk_on(sight: Sight, creature: Creature, cells: list[Cell], load: Size) -> float:
    over = footing.sizes_over(cells, load)
    return _breaks(sight, over) if over and footing.has_weight(creature) else 0


def _breaks(sight: Sight, over: int) -> float:
    return thin_ice.break_chance(over, first_size_counts=sight.encounter.rulings.first_size_penalty)
