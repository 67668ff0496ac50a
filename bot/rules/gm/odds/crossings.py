"""The best way across for a creature, a team or a party, and its exact chance."""

from itertools import pairwise
from math import prod
from typing import NamedTuple

from msgspec.structs import replace

from bot.rules.gm.odds.rolls import chance_all_hold
from bot.rules.gm.odds.search import best_route
from bot.rules.gm.odds.stops import Stop, best_stops
from bot.rules.gm.odds.traveller import Traveller, place_of, square_of
from bot.rules.hazards.ice_breaks import Strain
from bot.rules.model.actions import Plan
from bot.rules.model.creature import Creature, Pace
from bot.rules.model.encounter import Encounter
from bot.rules.model.errors import RuleError, Why, require
from bot.rules.model.grid import Square, line
from bot.rules.movement.itinerary import Feat, feat_between
from bot.rules.movement.standing_orders import own_goal, why_immobile
from bot.rules.world import teams
from bot.rules.world.checks import NO_LUCK
from bot.rules.world.terrain_map import Ground
from bot.rules.world.visibility import Sight

# Squares searched. It keeps the answer for one creature or team, at every pace, within a second.
_EFFORT = {Pace.WALK: 24_000, Pace.CRAWL: 8_000}


class Crossing(NamedTuple):
    """`chance` is that all arrive with no break, slip or fall. A climb or a jump counts as one round."""

    plans: tuple[Plan, ...]
    chance: float
    rounds: int
    is_best: bool
    feats: list[Feat]  # The climbs and jumps on the first one's route.


class _Way(NamedTuple):
    plan: Plan
    stops: list[Stop]
    afterwards: list[Strain]
    feats: list[Feat]
    is_best: bool


def movers_for(sight: Sight, creatures: list[Creature]) -> list[Creature]:
    """Whoever really moves: a rider's mount, or a team's leader. Of a party, those that can."""
    encounter = sight.encounter
    leaders = (teams.leader_of(encounter, teams.bearer_of(encounter, one)) for one in creatures)
    movers = list({one.id: one for one in leaders}.values())
    able = [one for one in movers if not why_immobile(sight, one)]
    if not able:
        raise RuleError(why_immobile(sight, movers[0]) or Why.HELPLESS, who=movers[0].name)
    return able


def best_crossing(truth: Sight, movers: list[Creature], goal: Square, pace: Pace) -> Crossing | None:
    """None if any of them cannot get there at this pace without swimming. A run is in a straight line."""
    ground, encounter = truth.chart, _without_ropes_among(truth.encounter, movers)
    assert isinstance(ground, Ground)
    truth, known = Sight(encounter, ground, truth=True), Sight(encounter, ground.known)
    going = [(one, to) for one, to in _goals(known, movers, goal) if one.at != to]
    require(going, Why.ALREADY_THERE, who=movers[0].name)
    ways = []
    for creature, to in going:
        way = creature.is_afoot and _best_way(Traveller(truth, known, creature, to, pace), len(going))
        if not way:
            return None
        ways.append(way)
    rounds = max(len(way.stops) for way in ways)
    chance = prod(stop.keeps_feet for way in ways for stop in way.stops) * prod(
        chance_all_hold(truth, [strain for way in ways for strain in _strains(way, number)])
        for number in range(rounds)
    )
    # Each of a party takes its own best route. Together they might do better, by sharing squares and rolls.
    is_best = chance == 1 or (len(ways) == 1 and ways[0].is_best)
    return Crossing(tuple(way.plan for way in ways), chance, rounds, is_best, ways[0].feats)


def _strains(way: _Way, round_number: int) -> list[Strain]:
    return way.stops[round_number].strains if round_number < len(way.stops) else way.afterwards


def _without_ropes_among(encounter: Encounter, movers: list[Creature]) -> Encounter:
    """A rope limits a route only if its other end stays behind."""
    going = {one for mover in movers for one in teams.places_after(encounter, mover, mover.at, towing=True)}
    return replace(
        encounter, ropes=[rope for rope in encounter.ropes if not {rope.holder, rope.end} <= going]
    )


def _goals(known: Sight, movers: list[Creature], goal: Square) -> list[tuple[Creature, Square]]:
    """Each of a party gets a square of its own, as it would from /move."""
    goals, taken = [], set[Square]()
    for creature in movers:
        to = own_goal(known, creature, goal, taken) if len(movers) > 1 else goal
        assert isinstance(to, Square)
        goals.append((creature, known.chart.bounds.fit(to, creature.size.span)))
        taken.update(creature.space_at(goals[-1][1]).squares())
    return goals


def _best_way(one: Traveller, sharing: int) -> _Way | None:
    """Nothing beats a straight line with no risk. Failing a search, it is also the last resort."""
    straight = list(map(place_of, line(one.creature.at, square_of(one.goal))))
    if one.pace.is_hurried:
        return None if one.creature.prone else _way_along(one, straight, is_best=True)
    direct = _way_along(one, straight, is_best=False)
    if direct and all(stop.keeps_feet == 1 and not stop.strains for stop in direct.stops):
        return direct._replace(is_best=True)
    found = best_route(one, _EFFORT[one.pace] // min(sharing, 4))
    searched = _way_along(one, found.route, is_best=found.is_best)
    if not (direct and searched):
        return direct or searched
    best = max(direct, searched, key=lambda way: (_chance_of(one, way), -len(way.stops)))
    return best._replace(is_best=found.is_best)


def _chance_of(one: Traveller, way: _Way) -> float:
    """To twelve figures, so that equal chances compare equal."""
    chance = prod(stop.keeps_feet * chance_all_hold(one.truth, stop.strains) for stop in way.stops)
    return float(f"{chance:.12g}")


def _way_along(one: Traveller, route: list[int], *, is_best: bool) -> _Way | None:
    if (found := best_stops(one, route)) is None:
        return None
    stops, afterwards = found
    plan = Plan(one.creature.id, one.pace, tuple(map(square_of, route)), tuple(stop.steps for stop in stops))
    feats = [
        feat_between(one.known, one.mover, square_of(here), square_of(there), NO_LUCK)
        for here, there in pairwise([one.start, *route])
        if not one.is_walk(here, there)
    ]
    return _Way(plan, stops, afterwards, list(filter(None, feats)), is_best)
