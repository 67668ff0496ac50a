"""The cheapest route. It uses only the terrain in the given sight, so a player's route gives nothing away."""

from itertools import pairwise
from math import dist, inf

import numpy as np

from bot.rules.book import thin_ice
from bot.rules.model.cells import Cells
from bot.rules.model.creature import LONGEST_ROUTE, Creature, Order
from bot.rules.model.grid import OFFSETS, SQUARE_FEET, Area, Square, line
from bot.rules.model.position import Climb
from bot.rules.model.terrain import HAS_FOOTING, Terrain
from bot.rules.movement import climbing, jumping
from bot.rules.movement.long_walks import find_walk
from bot.rules.movement.step_costs import WALKS, Mover, Way
from bot.rules.movement.step_grids import (
    IS_DIAGONAL,
    STEPS,
    Grid,
    StepMap,
    cells_for_spaces,
    greatest,
    neighbours,
    steps_from,
)
from bot.rules.world import footing, ropes, teams
from bot.rules.world.visibility import Sight

# A far goal is planned a leg at a time, so a route costs the same on any size of map.
LEG_SQUARES = 100
# How far to either side routes are compared. The wider search is made only if the first finds no walk.
_MARGINS = (10, 80)

# Costs are in squares of open ground.
_COSTS = {Way.WALK: 1, Way.DOWNHILL: 1, Way.DIFFICULT: 2, Way.SWIM: 4, Way.DIVE: 4}
# Less than ice really costs: whoever is sent across a lake should not stroll round it by the shore.
_SLOW_ICE_COST = 1.25
_JUMP_COST = 12
_FALL_COST = 2_000
_HOPELESS_COST = 20_000
_KNOWN_RISK_COST = 6
_TRUE_RISK_COST = 1_000  # For the GM, any way round is better than ice that may break.
_BAND = 6  # Squares that are this near to the most promising one are tried with it.

Jumps = dict[tuple[int, int], float]  # The price of each, by its lip and its landing.


def plan(sight: Sight, creature: Creature, order: Order) -> list[Square]:
    return (straight_route if order.pace.is_hurried else find_route)(sight, creature, order.goal)


def straight_route(sight: Sight, creature: Creature, goal: Square) -> list[Square]:
    """The straight line, as far as it can be followed without a plunge that was not asked for."""
    mover, route = Mover(sight, creature), [creature.at]
    for there in line(creature.at, goal, 2 * LEG_SQUARES):
        if not mover.step_toward(route[-1], there, goal):
            break
        route.append(there)
    return route[1:]


def find_route(sight: Sight, creature: Creature, goal: Square) -> list[Square]:
    """The squares to the goal, or to the end of the first leg, or as near as can be reached."""
    mover, straight = Mover(sight, creature), line(creature.at, goal, LEG_SQUARES)
    if not straight or _is_plain(mover, straight):
        return straight
    near, wide = (
        Area.around(creature.at, straight[-1]).grown(margin).clipped(sight.chart.bounds)
        for margin in _MARGINS
    )
    route, is_complete = _Search(sight, mover, near, goal).run(straight[-1])
    if is_complete and not mover.meets_face(creature.at, route):
        return route
    route, is_complete = _Search(sight, mover, wide, goal).run(straight[-1], jumps_within=near)
    return _walk_round(sight, mover, route, goal, dist(straight[-1], goal), is_complete)[:LONGEST_ROUTE]


def _walk_round(
    sight: Sight, mover: Mover, route: list[Square], goal: Square, within: float, is_complete: bool
) -> list[Square]:
    """Rather than risk a fall or stop short, it walks any distance: from the start, or else after a climb."""
    places, steps = [mover.creature.at, *route], StepMap(mover, goal)
    feats = {
        done: _may_fall(sight, mover, here, there)
        for done, (here, there) in enumerate(pairwise(places), 1)
        if not (step := mover.step(here, there)) or step.climb
    }
    for done in (0, *feats):
        if is_complete and not any(may_fall for later, may_fall in feats.items() if later > done):
            break
        if walk := find_walk(steps, places[done], goal, within):
            return route[:done] + walk
    return route


def _may_fall(sight: Sight, mover: Mover, here: Square, there: Square) -> bool:
    if (step := mover.step(here, there)) and step.climb:
        return _chance_of_fall(sight, mover.creature, step.climb) > 0
    jump = jumping.jump_between(mover, here, there)
    return not jump or jumping.chance_to_clear(sight.encounter, mover.creature, jump) < 1


def _chance_of_fall(sight: Sight, creature: Creature, climb: Climb) -> float:
    return 0 if climb.is_out_of_water else 1 - climbing.chance_to_finish(sight, creature, climb)


def _is_plain(mover: Mover, route: list[Square]) -> bool:
    """Whether it is level going all the way, or all swimming, with no known risk."""
    for here, there in pairwise([mover.creature.at, *route]):
        step, cells = mover.step(here, there), mover.cells(there)
        is_easy = step and step.way <= Way.SWIM and (step.way is not Way.DIFFICULT or footing.has_ice(cells))
        if not is_easy or any(cell.thickness or cell.gauged or cell.fragile for cell in cells):
            return False
    return True


class _Search:
    """The cost of every step within a box, and then the cheapest way through them."""

    def __init__(self, sight: Sight, mover: Mover, box: Area, goal: Square) -> None:
        self._sight, self._mover, self._creature, self._goal = sight, mover, mover.creature, goal
        self._box, self._area = box, box.grown(1)  # No step enters this rim, so none runs off the arrays.
        self._cells = cells_for_spaces(sight.chart, self._area, mover.span)
        self._y, self._x = np.mgrid[self._area.top : self._area.bottom, self._area.left : self._area.right]

    def run(self, end_of_leg: Square, jumps_within: Area | None = None) -> tuple[list[Square], bool]:
        """A route, and whether it gets as near to the goal as the end of the leg is."""
        to_go = _squares(self._x - self._goal.x, self._y - self._goal.y).ravel()
        start, is_end = self._index(self._creature.at), to_go <= to_go[self._index(end_of_leg)]
        offsets = np.array([dy * self._area.columns + dx for dx, dy in STEPS])
        costs = self._step_costs().reshape(len(STEPS), -1).T
        jumps = self._jumps(jumps_within) if jumps_within else {}
        paid = _flood(costs, offsets, jumps, start, to_go, is_end)
        ends = np.flatnonzero(is_end & (paid < inf))
        nearest = np.where(paid < inf, to_go * _HOPELESS_COST + paid, inf)
        here = int(ends[(paid + to_go)[ends].argmin()] if ends.size else nearest.argmin())
        route = []
        while here != start:
            route.append(Square(int(self._x.flat[here]), int(self._y.flat[here])))
            before = here - offsets
            ways_in = dict(zip(before.tolist(), costs[before, range(len(STEPS))].tolist(), strict=True))
            ways_in |= {lip: price for (lip, landing), price in jumps.items() if landing == here}
            here = min(ways_in, key=lambda square: paid[square] + ways_in[square])
        return route[::-1], bool(ends.size)

    def _jumps(self, area: Area) -> Jumps:
        """Straight across each crevasse in the area that the creature has a hope of clearing."""
        creature, encounter, jumps = self._creature, self._sight.encounter, Jumps()
        if creature.aloft or teams.towed_by(encounter, creature):
            return jumps
        terrain = self._cells["terrain"][area.grown(1).slices_in(self._area)]
        is_lip = neighbours(terrain == Terrain.CREVASSE)[:4] & HAS_FOOTING[terrain[1:-1, 1:-1]]
        for heading, row, column in np.argwhere(is_lip).tolist():
            lip = Square(area.left + column, area.top + row)
            jump = jumping.jump_toward(self._mover, lip, list(OFFSETS)[heading])
            if (
                jump
                and area.covers(Area.at(jump.to))
                and (clears := jumping.chance_to_clear(encounter, creature, jump))
            ):
                jumps[self._index(lip), self._index(jump.to)] = _JUMP_COST + _FALL_COST * (1 - clears)
        return jumps

    def _index(self, square: Square) -> int:
        return (square.y - self._area.top) * self._area.columns + square.x - self._area.left

    def _step_costs(self) -> Grid:
        """By direction, row and column. A step that cannot or may not be taken is infinite."""
        steps = steps_from(self._mover, self._box, self._goal)
        ways, span = steps.ways, self._mover.span
        costs = np.array([_COSTS.get(way, inf) for way in Way])[ways]
        on_ice = neighbours(greatest(self._cells["terrain"] == Terrain.ICE, span, span))
        costs[on_ice & (ways == Way.DIFFICULT)] = _SLOW_ICE_COST
        costs *= np.where(IS_DIAGONAL, 1.5, 1)
        self._price_climbs(costs, ways, steps.rises)
        costs += neighbours(self._risks(self._cells)) * np.isin(ways, WALKS)
        is_inside = np.pad(np.ones(ways.shape[1:], bool), 1)
        costs += neighbours(np.where(is_inside, self._off_line(), inf))
        return np.pad(costs, ((0, 0), (1, 1), (1, 1)), constant_values=inf)

    def _price_climbs(self, costs: Grid, ways: Grid, rises: Grid) -> None:
        """Like climbs are priced once, except where a rope or pitons may ease one."""
        creature, prices = self._creature, dict[tuple[int, int], float]()
        eased = self._cells["pitons"][: self._area.rows, : self._area.columns] > 0
        encounter = self._sight.encounter
        for at in [one.at for one in ropes.partners(encounter, creature)] + encounter.fixed_ropes:
            eased[
                Area.at(at).grown(ropes.ROPE_FEET // SQUARE_FEET).clipped(self._area).slices_in(self._area)
            ] = True
        is_climb = ways >= Way.SHORE
        is_eased = (eased[1:-1, 1:-1] | neighbours(eased))[is_climb]
        found = zip(
            np.argwhere(is_climb).tolist(),
            ways[is_climb].tolist(),
            rises[is_climb].tolist(),
            is_eased.tolist(),
            strict=True,
        )
        priced = []
        for (heading, row, column), way, rise, may_be_eased in found:
            if may_be_eased or (way, rise) not in prices:
                here = Square(self._area.left + 1 + column, self._area.top + 1 + row)
                step = self._mover.step(here, Square(here.x + STEPS[heading][0], here.y + STEPS[heading][1]))
                price = self._price(step.climb) if step and step.climb else inf
                if may_be_eased or price == inf:
                    priced.append(price)
                    continue
                prices[way, rise] = price
            priced.append(prices[way, rise])
        costs[is_climb] = priced

    def _price(self, climb: Climb) -> float:
        gains = climbing.chance_of_check(self._sight, self._creature, climb)
        if not gains:
            return _HOPELESS_COST
        falls = _chance_of_fall(self._sight, self._creature, climb)
        return (4 + climb.top / SQUARE_FEET) / gains + _FALL_COST * falls

    def _risks(self, cells: Cells) -> Grid:
        """What each space costs, for the chance that it breaks under the creature or its loads."""
        sight, creature = self._sight, self._creature
        team = filter(footing.has_weight, (creature, *teams.towed_by(sight.encounter, creature)))
        loads = [footing.load_of(sight.encounter, one, prone=False if sight.truth else None) for one in team]

        def cost(row: thin_ice.Row | None, fragile: bool) -> float:
            overs = [thin_ice.sizes_over(load, row, prone=False, fragile=fragile) for load in loads if row]
            chance = sum(footing.break_chance(sight, over) for over in overs)
            return _TRUE_RISK_COST * chance if sight.truth else _KNOWN_RISK_COST * chance + fragile

        table = np.array(
            [[cost(row, fragile) for fragile in (False, True)] for row in (None, *thin_ice.TABLE)]
        )
        singly = table[footing.table_rows(cells), np.minimum(cells["fragile"], 1)]
        return greatest(singly, self._mover.span, self._mover.span)

    def _off_line(self) -> Grid:
        """A trifle for straying from the line, so that of equal routes the straightest wins."""
        start, goal = self._creature.at, self._goal
        dx, dy = goal.x - start.x, goal.y - start.y
        off_line: Grid = abs(dx * (self._y - start.y) - dy * (self._x - start.x)) / np.hypot(dx, dy) / 1e5
        return off_line


def _flood(costs: Grid, offsets: Grid, jumps: Jumps, start: int, to_go: Grid, is_end: Grid) -> Grid:
    """A*, trying a band of squares at a time: the least that was paid to reach each square."""
    paid = np.full(len(costs), inf)
    paid[start], frontier, best = 0, np.array([start]), inf
    lips, landings = np.array([*jumps], int).reshape(-1, 2).T
    prices = np.array([*jumps.values()])
    while frontier.size and (least := (promise := paid[frontier] + to_go[frontier]).min()) < best:
        is_next = promise <= least + _BAND
        here = frontier[is_next]
        best = promise[is_end[frontier]].min(initial=best)
        there, total = here[:, None] + offsets, paid[here, None] + costs[here]
        if jumps:
            there, total = np.append(there, landings), np.append(total, paid[lips] + prices)
        is_better = total < paid[there]
        np.minimum.at(paid, there[is_better], total[is_better])
        frontier = np.union1d(frontier[~is_next], there[is_better])
    return paid


def _squares(across: Grid, down: Grid) -> Grid:
    distance: Grid = np.maximum(abs(across), abs(down)) + np.minimum(abs(across), abs(down)) / 2
    return distance
