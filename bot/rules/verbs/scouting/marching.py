"""One round of a file's march. Each of those behind the head has the head's steps as its route."""

from collections.abc import Iterator
from itertools import pairwise

from msgspec.structs import replace

from bot.rules.book import thin_ice
from bot.rules.hazards import drowning
from bot.rules.model.creature import LONGEST_ROUTE, Creature, Luck, Order, Task
from bot.rules.model.dice import Check
from bot.rules.model.grid import SQUARE_FEET, Area, Square, feet_between, line
from bot.rules.movement import events, pathfinding, speeds, standing_orders, travel
from bot.rules.verbs.ice import GAUGE_FEET, GAUGE_REACH_FEET, Gauge
from bot.rules.verbs.scouting.known_ice import (
    DARING,
    FURTHER_SEARCH,
    HOPEFUL,
    NEAR_SEARCH,
    PROVEN,
    WIDE_SEARCH,
    Going,
    KnownIce,
)
from bot.rules.verbs.scouting.members import followers_of, heaviest_load, scout_of
from bot.rules.world import checks, ropes, teams, turns
from bot.rules.world.scene import Scene

_LEG_SQUARES = 24  # How much nearer the goal each plan reaches.
_RISKED_SQUARES = 12
_LOOK_SQUARES = 8
_GAUGE_SQUARES = GAUGE_FEET // SQUARE_FEET
# The scout stops trying new ice once it has walked this much more than thrice what it has gained.
_PATIENCE_FEET = 600


class File:
    """One round's march."""

    def __init__(self, scene: Scene, head: Creature) -> None:
        assert head.order
        encounter = scene.encounter
        self.scene, self.head, self.order, self.scout = scene, head, head.order, scout_of(encounter, head)
        self.followers = followers_of(encounter, head)
        self.members = [(head, self.order), *self.followers]
        self.leaders = [one for one, _ in self.members]
        lengths = [sum(one.size.span for one in teams.team_of(encounter, leader)) for leader in self.leaders]
        # How many squares behind the head each follower keeps.
        self.gaps = [sum(lengths[:place]) + one.size.span - 1 for place, one in enumerate(self.leaders)][1:]
        self.ice = self._read_map(self.leaders)
        self.is_alarmed = self.has_turned_aside = False

    def march(self) -> bool:
        order, told = self.order, len(self.scene.events)
        is_fresh_round = not any(one.turn.actions_used for one, _ in self.members)
        for one, its_order in self.members:
            its_order.tracks = its_order.tracks or _tracks(self.scene, one)
            is_lost = one is not self.head and not self._find_the_trail(one, its_order)
            if is_lost or one.hidden or not one.is_afoot:
                self._stop(events.Halted(one.who, one.at, events.Obstacle.BLOCKED))
                one.order = None
                return False
        self._lead()
        for (one, its_order), gap in zip(self.followers, self.gaps, strict=True):
            if one.order is its_order and one.has_order:
                self._follow(one, its_order, gap)
        if self.head.at == order.goal:
            self._draw_up()
        elif is_fresh_round and self.head.has_order and len(self.scene.events) == told:
            self._stop(self._why_stuck())
        return self.is_alarmed

    def dare(self) -> None:
        """For a short stretch, ice that is too thin is only something to cross as little of as may be."""
        order = self.order
        order.route = self.ice.way(self.head.at, order.goal, DARING, leg=_RISKED_SQUARES)[:LONGEST_ROUTE]
        order.dares = order.route[-1] if order.route else None

    def _why_stuck(self) -> events.Halted:
        for one, order in self.members:
            if order.route and ropes.goes_taut(self.scene.encounter, one, order.route[0]):
                return events.Halted(one.who, one.at, events.Obstacle.ROPE_TAUT)
        return events.Halted(self.head.who, self.head.at, events.Obstacle.BLOCKED)

    def _read_map(self, leaders: list[Creature]) -> KnownIce:
        encounter = self.scene.encounter
        span = max(one.size.span for leader in leaders for one in teams.team_of(encounter, leader))
        return KnownIce(self.scene.known.chart, heaviest_load(encounter, leaders), span, self.scout.unsure_of)

    def _find_the_trail(self, follower: Creature, order: Order) -> bool:
        """Its route must lead from where it stands to the head. False if none can."""
        start, end = follower.at, self.head.at
        if not (_leads_on(start, order.route) and order.route[-1] == end):
            route = self.ice.way(start, end, HOPEFUL) or pathfinding.find_route(
                self.scene.known, follower, end
            )
            order.route = route[:LONGEST_ROUTE]
        return [start, *order.route][-1] == end

    def _follow(self, follower: Creature, order: Order, gap: int) -> None:
        """Where its route is not known to hold, it looks for one that is."""
        is_safe = all(self.ice.going(at) is Going.SAFE for at in order.route[: 2 * _LOOK_SQUARES])
        if not (is_safe or self.order.dares):
            order.route = self.ice.way(follower.at, self.head.at, PROVEN)[:LONGEST_ROUTE] or order.route
        if len(order.route) > gap:
            self._walk(follower, order, len(order.route) - gap)

    def _lead(self) -> None:
        """The head walks only on ice that is known to hold, and never draws away from the slowest."""
        head, order = self.head, self.order
        while head.order is order and head.has_order and self._plan():
            ahead = order.route[:_LOOK_SQUARES]
            clear = next(
                (n for n, at in enumerate(ahead) if self.ice.going(at) is not Going.SAFE), len(ahead)
            )
            clear = len(ahead) if order.dares else clear
            if clear < len(ahead) and clear <= _GAUGE_SQUARES and self._gauge(ahead[clear:]):
                continue
            steps = min([clear, *self._slack()])
            walked = self._walk(head, order, steps) if steps > 0 else []
            if not walked:
                return
            order.feet_walked += SQUARE_FEET * len(walked)
            for follower, its_order in self.followers:
                its_order.route = _without_loops([follower.at, *its_order.route, *walked])[1:]

    def _slack(self) -> Iterator[int]:
        """How many more squares each follower could make up in a round."""
        for (one, order), gap in zip(self.followers, self.gaps, strict=True):
            feet = 2 * speeds.feet_afoot(self.scene.encounter, one, order.pace)
            yield gap + max(1, int(feet) // SQUARE_FEET) - len(order.route)

    def _plan(self) -> bool:
        """Keep the route while it may still be safe. With no other, stop and ask."""
        order, ice, at = self.order, self.ice, self.head.at
        is_under_way = _leads_on(at, order.route)
        if order.dares and is_under_way:
            return True
        order.dares = None
        is_ruled_out = ice.is_ruled_out(order.route[:_LOOK_SQUARES])
        if (
            is_under_way
            and not is_ruled_out
            and (order.route[_LOOK_SQUARES:] or order.route[-1] == order.goal)
        ):
            return True
        order.goal = ice.room_near(order.goal)
        order.route = self._next_leg()[:LONGEST_ROUTE]
        if not order.route and at != order.goal:
            can_look_further = not self._has_hope() and bool(self._hopeful_way(FURTHER_SEARCH))
            order.hoped_from = order.hoped_from if can_look_further else None
            self._stop(events.NoSafeWay(self.head.who, at, ice.load, can_look_further))
        elif is_ruled_out and not self.has_turned_aside:
            self.has_turned_aside = True
            self.scene.tell(events.Detoured(self.scout.who, at))
        return bool(order.route)

    def _next_leg(self) -> list[Square]:
        """Over untried ice near by, or the long way over proven ice, or over untried ice further off."""
        if self._has_hope() and (route := self._hopeful_way(NEAR_SEARCH)):
            return route
        if route := self.ice.way(self.head.at, self.order.goal, PROVEN, most=WIDE_SEARCH):
            self.scene.tell(events.TookTheLongWay(self.scout.who))
            return route
        return self._hopeful_way(FURTHER_SEARCH) if self._has_hope() else []

    def _hopeful_way(self, most: int) -> list[Square]:
        return self.ice.way(self.head.at, self.order.goal, HOPEFUL, leg=_LEG_SQUARES, most=most)

    def _has_hope(self) -> bool:
        order, at = self.order, self.head.at
        gained = feet_between(order.hoped_from or at, order.goal) - feet_between(at, order.goal)
        return order.feet_walked <= 3 * max(gained, 0) + _PATIENCE_FEET

    def _gauge(self, ahead: list[Square]) -> bool:
        """As far along the route as still covers the next step, taking 10 when that is enough.

        A scout who rides reaches as far as the head of the file does.
        """
        scene, scout, untried = self.scene, self.scout, self.ice.untried(ahead[0])
        if not untried or turns.why_no_standard(scout):
            return False
        far = [at for at in ahead if all(feet_between(at, square) <= GAUGE_FEET for square in untried)]
        # The widest of a file may need ice that is out of reach, which is gauged from a square short of it.
        short = [at for at in line(self.head.at, untried[0]) if feet_between(at, untried[0]) <= GAUGE_FEET]
        aims = (
            at
            for at in [*far[::-1], *untried, *short[::-1]]
            if self.head.space.feet_to(Area.at(at)) <= GAUGE_REACH_FEET
        )
        if not (aim := next(aims, None)):
            return False
        ten = Luck(scene.luck.modifier, take_ten=True)
        is_enough = checks.chance(scene.encounter, scout, Check.SURVIVAL, thin_ice.GAUGE_DC, ten) == 1
        scene.luck = replace(scene.luck, take_ten=is_enough)
        Gauge().perform(scene, scout, aim)
        turns.spend_move(scout)
        drowning.exert(scene, scout, was_under=False)
        self.ice = self._read_map(self.leaders)
        return True

    def _walk(self, creature: Creature, order: Order, steps: int) -> list[Square]:
        """The squares that it walked."""
        route = list(order.route)
        if travel.follow_order(self.scene, creature, order, steps):
            self.is_alarmed, creature.turn.done = True, False
        return route[: route.index(creature.at) + 1] if creature.at in route else []

    def _stop(self, why: events.Halted | events.NoSafeWay) -> None:
        self.scene.tell(why)
        for one, order in self.members:
            order.halted = True
            if one.id != why.who.id:
                self.scene.tell(events.HeldBack(one.who))

    def _draw_up(self) -> None:
        """The head has arrived. Each of the rest comes up by the trail, to a place of its own."""
        scene, end, taken = self.scene, self.head.at, set[Square]()
        for one, order in self.members:
            place = standing_orders.own_place(scene.known, one, end, taken, coming_from=end)
            ice, last_steps = self._read_map([one]), line(end, place)
            if any(ice.going(at) is not Going.SAFE for at in last_steps):
                last_steps = ice.way(end, place, PROVEN)
            route = [*order.route, *last_steps]
            if not order.tracks:
                route = _without_loops([one.at, *route])[1:]
            if route:
                one.order = replace(order, goal=route[-1], task=Task.TRAVEL, route=route[:LONGEST_ROUTE])
            else:
                one.order = None
                scene.tell(events.Arrived(one.who, one.at))


def _leads_on(at: Square, route: list[Square]) -> bool:
    return bool(route) and feet_between(at, route[0]) == SQUARE_FEET


def _without_loops(squares: list[Square]) -> list[Square]:
    """Those behind do not walk into a dead end that the head has come back from."""
    last = {at: index for index, at in enumerate(squares)}
    kept = [squares[0]]
    while (index := last[kept[-1]] + 1) < len(squares):
        kept.append(squares[index])
    return kept


def _tracks(scene: Scene, leader: Creature) -> list[Square]:
    """From the back of a team to its leader, so that each load has tracks to follow."""
    places = [one.at for one in reversed(teams.team_of(scene.encounter, leader))]
    tracks = [at for here, there in pairwise(places) for at in line(here, there)]
    return [places[0], *tracks][-teams.LONGEST_TRACKS :] if places[1:] else []
