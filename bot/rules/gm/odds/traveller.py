"""One creature and all that it tows, as the search sees them: the rules of play, with their answers kept."""

from collections.abc import Iterator
from functools import cache, partial
from itertools import pairwise
from math import dist, log

import numpy as np
from msgspec.structs import replace

from bot.rules.gm.odds import purses
from bot.rules.gm.odds.rolls import chance_all_hold
from bot.rules.gm.odds.surveys import FALLS_IN, HEADINGS, ROW, ByPlace, Surveys, place_of, square_of
from bot.rules.hazards.ice_breaks import Strain
from bot.rules.model.creature import Creature, Pace, Turn
from bot.rules.model.grid import Area, Direction, Square
from bot.rules.model.sizes import Size
from bot.rules.movement import climbing, jumping, speeds, towing
from bot.rules.movement.step_costs import WALKS, Mover, Way
from bot.rules.movement.step_grids import Grid
from bot.rules.world import footing, ropes, teams

ON_FOOT = frozenset(map(int, WALKS))
_HEADING_OF = {step: heading for heading, step in enumerate(HEADINGS)}
_DOOMED = 20.0  # The risk of a sure break. It is finite, so that there is still a route to show.

type Formation = tuple[int, ...]  # The place of each load, less the leader's.
type Worst = tuple[tuple[int, int], ...]  # For each of the team, the most sizes over this round, and where.


def risk_of(chance: float) -> float:
    """Risks add where chances multiply."""
    return -log(chance) if chance else _DOOMED


class Traveller:
    def __init__(self, surveys: Surveys, creature: Creature, goal: Square, pace: Pace) -> None:
        truth, known, encounter = surveys.truth, surveys.known, surveys.truth.encounter
        self.truth, self.known, self.creature, self.pace = truth, known, creature, pace
        self.surveys = surveys
        self.team = [creature, *teams.towed_by(encounter, creature)]
        self.start, self.goal = place_of(creature.at), place_of(goal)
        self.distance = dist(creature.at, goal)
        self.formation: Formation = tuple(place_of(load.at) - self.start for load in self.team[1:])
        self.tests_crossed = encounter.rulings.test_crossed_ice
        # A climb or a jump is planned for a fresh round.
        self.mover = Mover(known, replace(creature, turn=Turn(), aids=[]))
        self.steps, self.ways = surveys.steps(self.mover, goal)
        self.may_climb = not (self.formation or creature.aloft) and pace is Pace.WALK
        is_rough = creature.aloft or not surveys.is_lake  # A walker's load meets no faces on a lake.
        narrow = [load for load in self.team[1:] if is_rough and towing.may_snag(creature, load)]
        # For the loads that cannot go wherever it can.
        self.steps_of_loads = list(
            dict.fromkeys(surveys.steps(Mover(known, load), goal)[0] for load in narrow)
        )
        self.may_snag = bool(narrow)
        self.effort = 0  # Spent on answers that are slow to work out, in units of one square searched.
        self.pay = cache(partial(purses.pay, encounter, creature, pace))
        self._feats: dict[int, dict[int, float]] = {}
        self._team_risks: dict[object, float] = {}
        self._climbs: dict[object, float] = {}
        self.is_roped = ropes.is_team_roped(encounter, creature)
        self.is_held = cache(lambda place: ropes.goes_taut(encounter, creature, square_of(place)))
        self._towed: dict[object, Formation] = {}
        self._overs = [surveys.overs(one, prone=one.prone) for one in self.team]
        self._overs_at_rest = self._overs[0]
        self._overs[0] = surveys.overs(creature, prone=pace is Pace.CRAWL)
        # The same ground and ice will do for all of one kind.
        self.kind = id(self.ways), *map(id, self._overs)
        self.risks: list[float] = [
            risk_of(1 - footing.break_chance(truth, over)) for over in range(len(Size) + 1)
        ]
        self.rate = speeds.feet_afoot(encounter, creature, pace)
        self.purse = purses.purse_on_setting_out(encounter, creature, pace)
        self.no_worst: Worst = ((0, 0),) * len(self.team)
        self.worst = self._worst_so_far(self._overs)

    @property
    def falls_in_at_goal(self) -> bool:
        return bool(self._overs[0][self.goal] == FALLS_IN)

    def least_risk(self) -> float:
        """The last round ends on the goal, whatever the route."""
        over: int = self._overs[0][self.goal]
        return self.risks[max(0, over)]

    def step(
        self, here: int, there: int, formation: Formation, worst: Worst
    ) -> tuple[Formation, Worst] | None:
        """None if any of the team would fall in."""
        if self._overs[0][there] == FALLS_IN:
            return None
        if not (formation or self.tests_crossed):
            return formation, worst
        after = formation and self.tow(formation, there - here, here)
        places = [there, *[there + offset for offset in after]]
        overs = [table[place] for table, place in zip(self._overs, places, strict=True)]
        if FALLS_IN in overs or (self.may_snag and self._snags(here, formation, places[1:])):
            return None
        if self.tests_crossed and any(overs):
            were = [here, *[here + offset for offset in formation]]
            worst = tuple(
                (over, place) if over > old[0] and place != was else old
                for old, over, place, was in zip(worst, overs, places, were, strict=True)
            )
        return after, worst

    def risky_in(self, area: Area) -> Grid:
        """The places where any of the team, if it stood there, would be at risk."""
        is_risky: Grid = np.any(self.overs_in(area), axis=0)
        return is_risky

    def overs_in(self, area: Area) -> Grid:
        """For each of the team, by how many sizes it is too big for the ice at each place."""
        return np.stack([table.over(area) for table in self._overs])

    def is_walk(self, here: int, there: int) -> bool:
        return self.heading_of_walk(here, there) is not None

    def heading_of_walk(self, here: int, there: int) -> int | None:
        """None unless it is one step, on foot."""
        heading = _HEADING_OF.get(there - here)
        return heading if heading is not None and self.ways[here][heading] in ON_FOOT else None

    def is_clear(self, start: int, route: list[int]) -> bool:
        """Whether it is a walk that keeps to ice that holds."""
        steps = pairwise([start, *route])
        return all(self.is_walk(here, there) and not self._overs[0][there] for here, there in steps)

    def risk_owed(self, worst: Worst) -> float:
        """The least that this round's end will cost, for ice that has been crossed."""
        return self.risks[max(worst)[0]]

    def risk_of_stop(self, place: int, formation: Formation, worst: Worst) -> float:
        if not formation:
            over: int = self._overs[0][place]
            return self.risks[max(over, worst[0][0])]
        overs = [table[place + offset] for table, offset in zip(self._overs, (0, *formation), strict=True)]
        if not (any(overs) or worst != self.no_worst):
            return 0
        # Whether two share a roll depends only on how they stand to each other.
        crossed = self.tests_crossed and tuple((over, over and where - place) for over, where in worst)
        if (kind := (formation, crossed, *overs)) not in self._team_risks:
            self.effort += 2
            self._team_risks[kind] = risk_of(
                chance_all_hold(self.truth, self.strains(place, formation, worst))
            )
        return self._team_risks[kind]

    def strains(self, place: int, formation: Formation, worst: Worst) -> list[Strain]:
        """What is rolled for if the round ends here."""
        return list(self._strains(self._overs, place, formation, worst))

    def risk_of_waiting(self) -> float:
        """Of letting this round end before it sets out."""
        return risk_of(chance_all_hold(self.truth, self.strains_of_waiting(is_first_round=True)))

    def strains_of_waiting(self, *, is_first_round: bool) -> list[Strain]:
        """At the start. One that is prone stays so until it sets out, and one that will crawl lies down."""
        tables = [self._overs_at_rest, *self._overs[1:]] if self.purse.must_stand else self._overs
        worst = self._worst_so_far(tables) if is_first_round else self.no_worst
        return list(self._strains(tables, self.start, self.formation, worst))

    def _strains(
        self, tables: list[ByPlace], place: int, formation: Formation, worst: Worst
    ) -> Iterator[Strain]:
        for one, table, offset, (over, where) in zip(self.team, tables, (0, *formation), worst, strict=True):
            if table[place + offset] >= over:
                over, where = table[place + offset], place + offset
            if over > 0:
                yield Strain(one, square_of(where), over)

    def _worst_so_far(self, tables: list[ByPlace]) -> Worst:
        return tuple(
            max([(0, 0), *((table[at], at) for at in map(place_of, one.turn.crossed))], key=lambda it: it[0])
            for one, table in zip(self.team, tables, strict=True)
        )

    def feats(self, place: int) -> dict[int, float]:
        """Each place that a climb or a jump from here reaches, with the chance of not falling."""
        if place not in self._feats:
            self._feats[place] = self._find_feats(place)
        return self._feats[place]

    def _find_feats(self, place: int) -> dict[int, float]:
        creature, at, found = self.mover.creature, square_of(place), {}
        # Nobody knows how many rounds one takes, so it must start from ice that holds.
        if not self.may_climb or self._overs[0][place]:
            return {}
        for direction, way in zip(Direction, self.ways[place], strict=True):
            if way == Way.BARRED:
                self.effort += 3
                if jump := jumping.jump_toward(self.mover, at, direction):
                    found[place_of(jump.to)] = jumping.chance_to_clear(self.known.encounter, creature, jump)
            elif way >= Way.CLIFF:
                found[place_of(at.toward(direction))] = self.chance_to_climb(at, at.toward(direction), way)
        return {to: chance for to, chance in found.items() if chance and self._overs[0][to] != FALLS_IN}

    def chance_to_climb(self, here: Square, there: Square, way: int) -> float:
        """Like climbs are worked out once, unless a rope or pitons may ease one."""
        known, mover = self.known, self.mover
        has_ropes = known.encounter.ropes or known.encounter.fixed_ropes
        may_be_eased = has_ropes or known.chart.cell(here).pitons or known.chart.cell(there).pitons
        kind = (
            (here, there)
            if may_be_eased
            else (way, mover.footprint(there).floor - mover.footprint(here).floor)
        )
        self.effort += 1
        if kind not in self._climbs:
            step = mover.step(here, there)
            assert step and step.climb
            self._climbs[kind] = climbing.chance_to_finish(known, mover.creature, step.climb)
        return self._climbs[kind]

    def _snags(self, here: int, formation: Formation, places: list[int]) -> bool:
        self.effort += 4 * len(formation)
        return any(
            towing.snags(self.known, self.creature, load, square_of(here + offset), square_of(place))
            for load, offset, place in zip(self.team[1:], formation, places, strict=True)
        )

    def tow(self, formation: Formation, step: int, place: int = 0) -> Formation:
        """The squares to the east and south edges matter to a load only when they are few."""
        bounds, far = self.truth.chart.bounds, 8 * len(self.team)
        room = min(bounds.right - place % ROW, far), min(bounds.bottom - place // ROW, far)
        if (kind := (formation, step, room)) not in self._towed:
            self._towed[kind] = self._tow_once(formation, step, *room)
        return self._towed[kind]

    def _tow_once(self, formation: Formation, step: int, east: int, south: int) -> Formation:
        """Worked out in the middle of a map of its own, so that one answer serves everywhere."""
        self.effort += len(formation) // 2
        middle = Square(ROW // 2, ROW // 2)
        bounds, origin = Area(0, 0, middle.x + east, middle.y + south), place_of(middle)
        were = {one.id: square_of(origin + at) for one, at in zip(self.team, (0, *formation), strict=True)}
        spaces = {self.creature.id: self.creature.space_at(square_of(origin + step))}
        for load in self.team[1:]:
            assert load.puller
            to = teams.towed_to(bounds, load.space_at(were[load.id]), spaces[load.puller], were[load.puller])
            spaces[load.id] = load.space_at(to)
        return tuple(place_of(spaces[load.id].corner) - origin - step for load in self.team[1:])
