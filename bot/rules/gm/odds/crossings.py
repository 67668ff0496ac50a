"""The best way across for a creature, a team or a party, and its exact chance."""

from math import prod
from typing import NamedTuple

from msgspec.structs import replace

from bot.rules.gm.odds.rolls import chance_all_hold
from bot.rules.gm.odds.roped import roped_journeys
from bot.rules.gm.odds.routes import best_journeys
from bot.rules.gm.odds.stops import Journey
from bot.rules.gm.odds.surveys import Surveys
from bot.rules.gm.odds.traveller import Traveller
from bot.rules.model.actions import Plan
from bot.rules.model.creature import Creature, Pace
from bot.rules.model.encounter import Encounter
from bot.rules.model.errors import RuleError, Why, require
from bot.rules.model.grid import Square, feet_between
from bot.rules.movement.itinerary import Feat
from bot.rules.movement.standing_orders import own_goal, why_immobile
from bot.rules.world import footing, ropes, teams
from bot.rules.world.visibility import Sight

_LONGEST_RUNS_FEET = 7_500  # For all of a party together.


class Crossing(NamedTuple):
    """`chance` is that all arrive with no break, slip or fall. A climb or a jump counts as one round."""

    plans: tuple[Plan, ...]
    chance: float
    rounds: int
    is_best: bool
    feats: list[Feat]  # The climbs and jumps of the first one who has any.


def movers_for(sight: Sight, creatures: list[Creature]) -> list[Creature]:
    """Whoever really moves: a rider's mount, or a team's leader. Of a party, those that can."""
    encounter = sight.encounter
    leaders = (teams.mover_of(encounter, one) for one in creatures)
    movers = list({one.id: one for one in leaders}.values())
    able = [one for one in movers if not why_immobile(sight, one)]
    if not able:
        raise RuleError(why_immobile(sight, movers[0]) or Why.HELPLESS, who=movers[0].name)
    return able


def best_crossing(truth: Sight, movers: list[Creature], goal: Square, pace: Pace) -> Crossing | None:
    """None if, for any of them, no way on foot was found at this pace. A run is in a straight line."""
    return _Party(truth, movers, goal).cross(pace)


def crossings_by_pace(truth: Sight, movers: list[Creature], goal: Square) -> dict[Pace, Crossing | None]:
    """Crawling is tried only where lying down could do better, and running only over a short way."""
    party = _Party(truth, movers, goal)
    upright = party.cross(Pace.WALK)
    crossings, is_certain = {Pace.WALK: upright}, bool(upright and upright.chance == 1)
    if is_certain and len(movers) > 1:
        return crossings
    is_lighter = all(footing.has_weight(one) and not teams.towed_by(truth.encounter, one) for one in movers)
    if is_lighter and not is_certain and party.meets_thin_ice:
        # Afresh, as its button will: a far search prefers the terrain that it has already read.
        crossings[Pace.CRAWL] = best_crossing(truth, movers, goal, Pace.CRAWL)
    if sum(feet_between(one.at, goal) for one in movers) <= _LONGEST_RUNS_FEET:
        crossings[Pace.RUN] = party.cross(Pace.RUN)
    return crossings


def is_rope_in_the_way(truth: Sight, movers: list[Creature], goal: Square) -> bool:
    """For those who have no route: whether they would have one untied."""
    if not any(ropes.is_team_roped(truth.encounter, one) for one in movers):
        return False
    untied = Sight(replace(truth.encounter, ropes=[]), truth.chart, truth=True)
    return bool(best_crossing(untied, movers, goal, Pace.WALK))


class _Party:
    def __init__(self, truth: Sight, movers: list[Creature], goal: Square) -> None:
        encounter = truth.encounter
        self._going = [(one, to) for one, to in _goals(Surveys(truth).known, movers, goal) if one.at != to]
        require(self._going, Why.ALREADY_THERE, who=movers[0].name)
        going = [one for one, _ in self._going]
        self._bands = ropes.bands_among(encounter, going)
        self._surveys = Surveys(Sight(_without_ropes_among(encounter, going), truth.chart, truth=True))
        self.meets_thin_ice = False  # On any route so far, a round ends with a roll.

    def cross(self, pace: Pace) -> Crossing | None:
        if not all(one.is_afoot for one, _ in self._going):
            return None
        journeys = self._journeys([Traveller(self._surveys, one, to, pace) for one, to in self._going])
        if not journeys:
            return None
        rounds = max(len(one.stops) for one in journeys)
        rolls = [[strain for one in journeys for strain in one.strains(number)] for number in range(rounds)]
        self.meets_thin_ice |= any(rolls)
        chance = prod(stop.keeps_feet for one in journeys for stop in one.stops) * prod(
            chance_all_hold(self._surveys.truth, strains) for strains in rolls if strains
        )
        # Each of a party is planned alone. Together they might do better, by sharing squares and rolls.
        is_best = chance == 1 or (len(journeys) == 1 and journeys[0].is_best)
        feats = next(filter(None, (one.feats() for one in journeys)), [])
        return Crossing(tuple(one.plan() for one in journeys), chance, rounds, is_best, feats)

    def _journeys(self, party: list[Traveller]) -> list[Journey]:
        journeys = {journey.traveller.creature.id: journey for journey in best_journeys(party)}
        for band in self._bands if journeys else ():
            if not (roped := roped_journeys([journeys[one] for one in band.movers], band.ties)):
                return []
            journeys |= zip(band.movers, roped, strict=True)
        return list(journeys.values())


def _without_ropes_among(encounter: Encounter, movers: list[Creature]) -> Encounter:
    """What is left is the ropes whose other end stays behind, which limit each route by itself."""
    going = {one.id for mover in movers for one in teams.moving_with(encounter, mover)}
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
