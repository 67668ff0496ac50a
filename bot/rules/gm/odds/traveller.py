"""One creature and all that it tows, as the search sees them: the rules of play, with their answers kept.

A place is a square as one number, so that a step is an addition.
"""

from collections.abc import Callable, Iterator
from functools import cache, partial
from math import inf, log
from typing import Any, NamedTuple

import numpy as np
from msgspec.structs import replace

from bot.rules.gm.odds.rolls import chance_all_hold
from bot.rules.hazards.ice_breaks import Strain
from bot.rules.model.cells import Cell
from bot.rules.model.creature import Creature, Pace, Turn
from bot.rules.model.grid import OFFSETS, Area, Direction, Square
from bot.rules.model.sizes import Size
from bot.rules.model.terrain import HAS_FOOTING
from bot.rules.movement import climbing, jumping, pathfinding, speeds, travel
from bot.rules.movement.pathfinding import Grid, greatest
from bot.rules.movement.step_costs import WALKS, Mover, Way
from bot.rules.world import footing, ropes, teams, turns
from bot.rules.world.visibility import Sight

ROW = 1 << 14  # Wider than any map.
HEADINGS = [dy * ROW + dx for dx, dy in OFFSETS.values()]
ON_FOOT = frozenset(map(int, WALKS))
FALLS_IN = -1  # In place of sizes over: open water, or a hidden crevasse.
_DOOMED = 20.0  # The risk of a sure break. It is finite, so that there is still a route to show.
_TILE = 32

type Formation = tuple[int, ...]  # The place of each load, less the leader's.
type Worst = tuple[tuple[int, int], ...]  # For each of the team, the most sizes over this round, and where.


def place_of(square: Square) -> int:
    return square.y * ROW + square.x


def square_of(place: int) -> Square:
    return Square(place % ROW, place // ROW)


def risk_of(chance: float) -> float:
    """Risks add where chances multiply."""
    return -log(chance) if chance else _DOOMED


class Purse(NamedTuple):
    """What is left of a round."""

    feet: float  # In all. Infinite if nothing is spent.
    odd_diagonal: bool
    actions_used: int
    feet_left: float
    must_stand: bool


class _Tiles(dict[int, Any]):
    """A value for each place, worked out a tile at a time as the search gets there."""

    def __init__(self, survey: Callable[[Area], Grid]) -> None:
        self._survey, self._tiles = survey, dict[Square, Grid]()

    def __missing__(self, place: int) -> Any:
        x, y = square_of(place)
        # Tiles straddle the chunks, so that their rims seldom call for terrain that is not needed.
        column, row = (x + _TILE // 2) % _TILE, (y + _TILE // 2) % _TILE
        corner = Square(x - column, y - row)
        if corner not in self._tiles:
            self._tiles[corner] = self._survey(Area.at(corner, _TILE))
        self[place] = value = self._tiles[corner][row, column].tolist()
        return value


class Traveller:
    """Steps are judged on the terrain that the players know, as in play, and the ice on the truth."""

    def __init__(self, truth: Sight, known: Sight, creature: Creature, goal: Square, pace: Pace) -> None:
        encounter = truth.encounter
        self.truth, self.known, self.creature, self.pace = truth, known, creature, pace
        self.team = [creature, *teams.towed_by(encounter, creature)]
        self.start, self.goal = place_of(creature.at), place_of(goal)
        self.formation: Formation = tuple(place_of(load.at) - self.start for load in self.team[1:])
        self.tests_crossed = encounter.rulings.test_crossed_ice
        # A climb or a jump is planned for a fresh round.
        self.mover = Mover(known, replace(creature, turn=Turn(), aids=[]))
        self.ways = _Tiles(lambda area: pathfinding.ways_from(known, self.mover, area, goal))
        self.effort = 0  # Spent on answers that are slow to work out, in units of one square searched.
        self.pay, self.feats = cache(self._pay), cache(self._feats)
        self._climbs: dict[object, float] = {}
        self.is_held = cache(lambda place: ropes.goes_taut(encounter, creature, square_of(place)))
        self._tow, self._overs_for = cache(self._tow_once), cache(self._survey_for)
        self._overs = [self._overs_of(one, prone=one.prone) for one in self.team]
        self._overs_at_rest = self._overs[0]
        self._overs[0] = self._overs_of(creature, prone=pace is Pace.CRAWL)
        self._risks: list[float] = [
            risk_of(1 - footing.break_chance(truth, over)) for over in range(len(Size) + 1)
        ]
        self._rate = speeds.feet_afoot(encounter, creature, pace)
        self.fresh = Purse(inf, False, 0, 0, must_stand=False)
        self.spent = self.fresh._replace(feet=0)
        self.purse = self._purse_of(self._as_it_sets_out(), creature.prone and pace is not Pace.CRAWL)
        self.no_worst: Worst = ((0, 0),) * len(self.team)
        self.worst = self._worst_so_far(self._overs)

    def rested(self, purse: Purse) -> Purse:
        """At the start of the next round."""
        return self.fresh._replace(must_stand=True) if purse.must_stand else self.fresh

    def least_risk(self) -> float:
        """The last round ends on the goal, whatever the route."""
        over: int = self._overs[0][self.goal]
        return self._risks[max(0, over)]

    def step(
        self, here: int, there: int, formation: Formation, worst: Worst
    ) -> tuple[Formation, Worst] | None:
        """None if any of the team would fall in."""
        if self._overs[0][there] == FALLS_IN:
            return None
        if not (formation or self.tests_crossed):
            return formation, worst
        after = formation and self._tow(formation, there - here, *self._room(here))
        places = [there, *[there + offset for offset in after]]
        overs = [table[place] for table, place in zip(self._overs, places, strict=True)]
        if FALLS_IN in overs:
            return None
        if self.tests_crossed and any(overs):
            were = [here, *[here + offset for offset in formation]]
            # Where the worst ice was matters only to a team, whose rolls may be shared.
            worst = tuple(
                (over, place if formation else 0) if over > old[0] and place != was else old
                for old, over, place, was in zip(worst, overs, places, were, strict=True)
            )
        return after, worst

    def is_walk(self, here: int, there: int) -> bool:
        return there - here in HEADINGS and self.ways[here][HEADINGS.index(there - here)] in ON_FOOT

    def risk_owed(self, worst: Worst) -> float:
        """The least that this round's end will cost, for ice that has been crossed."""
        return self._risks[max(worst)[0]]

    def risk_of_stop(self, place: int, formation: Formation, worst: Worst) -> float:
        if not formation:
            over: int = self._overs[0][place]
            return self._risks[max(over, worst[0][0])]
        overs: list[int] = [
            table[place + offset] for table, offset in zip(self._overs, (0, *formation), strict=True)
        ]
        if self.tests_crossed:
            overs = [max(over, old[0]) for over, old in zip(overs, worst, strict=True)]
        if sum(overs) == max(overs):  # No more than one roll, so none is shared.
            return self._risks[max(overs)]
        self.effort += 1
        return risk_of(chance_all_hold(self.truth, self.strains(place, formation, worst)))

    def strains(self, place: int, formation: Formation, worst: Worst) -> list[Strain]:
        """What is rolled for if the round ends here."""
        return list(self._strains(self._overs, place, formation, worst))

    def strains_of_waiting(self, *, is_first_round: bool) -> list[Strain]:
        """At the start. One that is prone stays so until it sets out, and one that will crawl lies down."""
        tables = [self._overs_at_rest, *self._overs[1:]] if self.purse.must_stand else self._overs
        worst = self._worst_so_far(tables) if is_first_round else self.no_worst
        return list(self._strains(tables, self.start, self.formation, worst))

    def _strains(
        self, tables: list[_Tiles], place: int, formation: Formation, worst: Worst
    ) -> Iterator[Strain]:
        for one, table, offset, (over, where) in zip(self.team, tables, (0, *formation), worst, strict=True):
            if table[place + offset] >= over:
                over, where = table[place + offset], place + offset
            if over > 0:
                yield Strain(one, square_of(where), over)

    def _worst_so_far(self, tables: list[_Tiles]) -> Worst:
        return tuple(
            max([(0, 0), *((table[at], at) for at in map(place_of, one.turn.crossed))], key=lambda it: it[0])
            for one, table in zip(self.team, tables, strict=True)
        )

    def _as_it_sets_out(self) -> Creature:
        """A run takes the whole of a round."""
        creature = replace(self.creature, turn=replace(self.creature.turn))
        speeds.slow_down(creature)
        if self.pace.is_hurried and creature.turn.actions_used:
            turns.spend_rest_of_round(creature)
        return creature

    def _purse_of(self, creature: Creature, must_stand: bool) -> Purse:
        turn = creature.turn
        feet = turn.feet_left + turns.actions_left(creature) * self._rate if turn.actions_used else inf
        return Purse(feet, turn.odd_diagonal, turn.actions_used, turn.feet_left, must_stand)

    def _pay(self, purse: Purse, way: int, heading: int) -> Purse | None:
        """What a step leaves, or None if it cannot be paid for."""
        turn = Turn(purse.actions_used, feet_left=purse.feet_left, odd_diagonal=purse.odd_diagonal)
        creature, there = replace(self.creature, turn=turn), self.creature.at.toward(list(OFFSETS)[heading])
        if purse.must_stand:
            turns.spend_move(creature)
        if not travel.can_afford(self.truth.encounter, creature, Way(way), there, self.pace):
            return None
        travel.pay_for(self.truth.encounter, creature, Way(way), there, self.pace)
        turn.odd_diagonal ^= creature.at.is_diagonal_to(there)
        return self._purse_of(creature, must_stand=False)

    def _feats(self, place: int) -> dict[int, float]:
        """Each place that a climb or a jump from here reaches, with the chance of not falling."""
        creature, at, found = self.mover.creature, square_of(place), {}
        # Nobody knows how many rounds one takes, so it must start from ice that holds.
        if self.formation or self.pace is not Pace.WALK or creature.aloft or self._overs[0][place]:
            return {}
        for direction, way in zip(Direction, self.ways[place], strict=True):
            if way == Way.BARRED:
                self.effort += 3
                if jump := jumping.jump_toward(self.mover, at, direction):
                    found[place_of(jump.to)] = jumping.chance_to_clear(self.known.encounter, creature, jump)
            elif way >= Way.CLIFF:
                found[place_of(at.toward(direction))] = self._chance_to_climb(at, at.toward(direction), way)
        return {to: chance for to, chance in found.items() if chance and self._overs[0][to] != FALLS_IN}

    def _chance_to_climb(self, here: Square, there: Square, way: int) -> float:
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

    def _room(self, place: int) -> tuple[int, int]:
        """Squares to the east and south edges, as far as they can matter to a load."""
        bounds, far = self.truth.chart.bounds, 8 * len(self.team)
        return min(bounds.right - place % ROW, far), min(bounds.bottom - place // ROW, far)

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

    def _overs_of(self, one: Creature, *, prone: bool) -> _Tiles:
        load = footing.load_of(self.truth.encounter, one, prone=prone) if footing.has_weight(one) else None
        return self._overs_for(one.size, load, one.sinks, one.aloft)

    def _survey_for(self, size: Size, load: Size | None, sinks: bool, aloft: bool) -> _Tiles:
        return _Tiles(partial(_sizes_over, self.truth, size, load, sinks, aloft))


def _sizes_over(truth: Sight, size: Size, load: Size | None, sinks: bool, aloft: bool, area: Area) -> Grid:
    """For a space with its corner on each square of the area."""
    span = size.span
    cells = truth.chart.window(area._replace(right=area.right + span - 1, bottom=area.bottom + span - 1))
    anywhere = partial(greatest, rows=span, columns=span)
    is_wet = ~anywhere(footing.is_open(Cell._make(cells[field] for field in Cell._fields), size) == 0)
    is_trap = anywhere(cells["crust"] > 0) & ~anywhere(HAS_FOOTING[cells["terrain"]])
    overs = anywhere(pathfinding.sizes_over(cells, load or Size.FINE))
    return np.where((is_wet & sinks) | (is_trap & (not aloft)), FALLS_IN, overs)
