"""Finding a way across the map, using only the terrain in the given sight."""

from collections.abc import Callable, Iterator
from heapq import heappop, heappush
from math import inf
from typing import NamedTuple

from bot.rules.book import thin_ice
from bot.rules.checks import chance
from bot.rules.model.creature import Climb, Creature, Order
from bot.rules.model.dice import BAD_FAILURE_MARGIN, Check
from bot.rules.model.grid import OFFSETS, Direction, Square, line, off_line
from bot.rules.model.sites import Lake
from bot.rules.paces import HURRIED, feet_climbing
from bot.rules.steps import Footprint, Mover, Step, Way, climb_dc
from bot.rules.world import footing
from bot.rules.world.visibility import Sight

# A far goal is planned a leg at a time, so a route costs the same on any size of map.
LEG_SQUARES = 48
_SWIM_COST = 4
_HOPELESS_COST = 2_000
FALL_COST = 1_000
_OBSTACLE_COST = 100
_KNOWN_RISK_COST = 6
# Less than ice really costs: whoever is sent across a lake should not stroll round it by the shore.
_LAKE_ICE_COST = 0.25
_NEIGHBOURS = [(dx, dy, 1.5 if dx and dy else 1) for dx, dy in OFFSETS.values()]

Toll = Callable[[Footprint], float]


class Search(NamedTuple):
    lean: float  # How hard it leans toward the goal.
    budget: int  # The squares that it may try.
    hugs: bool = False  # It turns aside only along an obstacle, and so soon finds a crevasse's end.


# The last leans hard enough to take a risky climb, where the others found no way round.
_SEARCHES = (Search(1.6, 300), Search(12, 500, hugs=True), Search(FALL_COST, 150, hugs=True))


def plan(sight: Sight, creature: Creature, order: Order) -> list[Square]:
    return (straight_route if order.pace in HURRIED else find_route)(sight, creature, order.goal)


def find_route(sight: Sight, creature: Creature, goal: Square) -> list[Square]:
    """The squares to the goal, or to the end of the first leg, or as near as can be reached."""
    planner, straight = Planner(sight, creature, goal), line(creature.at, goal, LEG_SQUARES)
    if planner.is_plain(straight):
        return straight
    attempts = []
    for search in _SEARCHES:
        route, complete = planner.search(search, LEG_SQUARES)
        if complete:
            return route
        attempts.append(route)
    return min(attempts, key=lambda route: _squares(route[-1] if route else creature.at, goal))


def straight_route(sight: Sight, creature: Creature, goal: Square) -> list[Square]:
    """The straight line, as far as it can be followed without a plunge that was not asked for."""
    mover = Mover(sight, creature)
    route: list[Square] = []
    for there in line(creature.at, goal, LEG_SQUARES * 4):
        step = mover.step(route[-1] if route else creature.at, there)
        if step is None or not allows(mover, step, there, goal):
            break
        route.append(there)
    return route


def allows(mover: Mover, step: Step, there: Square, goal: Square) -> bool:
    """Nobody goes into the water or down a crevasse unless that is where they were sent."""
    if step.way is not Way.DIVE and not (step.climb and step.climb.down):
        return True
    end, wanted = mover.footprint(there), mover.footprint(goal)
    return (wanted.wet or not end.wet) and bool(wanted.crevasse or not end.crevasse)


class Planner:
    def __init__(self, sight: Sight, creature: Creature, goal: Square, toll: Toll | None = None) -> None:
        self._mover = Mover(sight, creature)
        self._sight, self._creature, self._goal = sight, creature, goal
        self._load = footing.load_of(sight.encounter, creature)
        self._toll = toll or self._known_risk
        self._climb_odds: dict[int, tuple[float, float]] = {}  # By DC: to gain, and to fall.
        self._walking_costs: dict[Square, float] = {}
        start, end = self._mover.footprint(creature.at), self._mover.footprint(goal)
        self._slow_cost = _LAKE_ICE_COST if isinstance(sight.encounter.site, Lake) else 1
        self._flat_cost = _SWIM_COST if creature.in_water else 1 + self._slow_cost * (start.slow or end.slow)

    def is_plain(self, route: list[Square]) -> bool:
        """Whether it has no climb, no known risk, and no worse going than its ends."""
        return all(
            self._cost(here, there) <= self._flat_cost
            for here, there in zip([self._creature.at, *route], route, strict=False)
        )

    def search(self, search: Search, leg: int) -> tuple[list[Square], bool]:
        """A*: a route, and whether it gets there. Of equal routes it takes the straightest."""
        start, goal = self._creature.at, self._goal
        lean, near_enough = max(search.lean, self._flat_cost), max(0.0, _squares(start, goal) - leg)
        costs, came_from = {start: 0.0}, dict[Square, Square]()
        frontier, tried, nearest = [(0.0, start)], set[Square](), (_squares(start, goal), start)
        while frontier and len(tried) < search.budget and nearest[0] > near_enough:
            here = heappop(frontier)[1]
            if here in tried:
                continue
            tried.add(here)
            nearest = min(nearest, (_squares(here, goal), here))
            farthest = _squares(here, goal) - 1 if search.hugs and self._is_in_the_open(here) else inf
            for there, cost in self._improvements(here, costs, tried):
                if (to_go := _squares(there, goal)) <= farthest:
                    costs[there], came_from[there] = cost, here
                    heappush(frontier, (cost + lean * to_go + off_line(start, goal, there) / 1000, there))
        route = [nearest[1]]
        while route[-1] != start:
            route.append(came_from[route[-1]])
        return route[-2::-1], nearest[0] <= near_enough

    def _is_in_the_open(self, here: Square) -> bool:
        return all(self._cost(here, here.toward(side)) < _OBSTACLE_COST for side in Direction)

    def _improvements(
        self, here: Square, costs: dict[Square, float], tried: set[Square]
    ) -> Iterator[tuple[Square, float]]:
        """The neighbours that are cheaper to reach from here than from anywhere so far."""
        (x, y), so_far = here, costs[here]
        for dx, dy, length in _NEIGHBOURS:
            if (x + dx, y + dy) in tried:
                continue
            there = Square(x + dx, y + dy)
            best = costs.get(there, inf)
            # Most neighbours are ruled out by what walking in would cost, without working out the step.
            if so_far + self._walking_costs.get(there, 0) * length < best:
                cost = so_far + self._cost(here, there) * length
                if cost < best:
                    yield there, cost

    def _cost(self, here: Square, there: Square) -> float:
        """In squares of open ground. Infinite for a step that cannot or may not be taken."""
        step = self._mover.step(here, there)
        if step is None or not allows(self._mover, step, there, self._goal):
            return inf
        if step.climb:
            return self._climbing_cost(step.climb)
        if step.way is not Way.WALK:
            return _SWIM_COST
        footprint = self._mover.footprint(there)
        if there not in self._walking_costs:
            self._walking_costs[there] = 1 + self._slow_cost * footprint.slow + self._toll(footprint)
        return self._walking_costs[there] + (step.difficult and not footprint.slow)

    def _climbing_cost(self, climb: Climb) -> float:
        encounter, creature = self._sight.encounter, self._creature
        dc = climb_dc(self._sight, creature, climb)
        if dc not in self._climb_odds:
            gains = chance(encounter, creature, Check.CLIMB, dc)
            clings = chance(encounter, creature, Check.CLIMB, dc - BAD_FAILURE_MARGIN + 1)
            self._climb_odds[dc] = gains, 1 - clings
        gains, slips = self._climb_odds[dc]
        if not gains:
            return _HOPELESS_COST
        checks_aloft = climb.top // max(feet_climbing(creature), 1)
        falls = 1 - (gains / (gains + slips)) ** checks_aloft
        return float((4 + climb.top / 5) / gains + FALL_COST * falls)

    def _known_risk(self, footprint: Footprint) -> float:
        if not any(cell.gauged or cell.fragile for cell in footprint.cells):
            return 0
        over = footing.sizes_over(footprint.cells, self._load)
        return _KNOWN_RISK_COST * thin_ice.break_chance(over) + any(cell.fragile for cell in footprint.cells)


def _squares(one: Square, other: Square) -> float:
    across, down = abs(one.x - other.x), abs(one.y - other.y)
    return across + down / 2 if across > down else down + across / 2
