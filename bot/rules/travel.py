"""Carrying out a standing order, a step at a time, until the actions run out or something happens."""

from msgspec.structs import replace

from bot.rules import checks, climbing, creaks, crevasses, paces, ropes, routes, running, turns, water
from bot.rules.model.creature import Climb, Creature, Face, Order, Pace, Place, Task
from bot.rules.model.events import Event, Happening
from bot.rules.model.grid import SQUARE_FEET, Square, feet_between
from bot.rules.paces import HURRIED
from bot.rules.scene import Scene
from bot.rules.settling import settle
from bot.rules.steps import SWIM, WALK, Mover, Step, Way, feet_for
from bot.rules.world import footing

_TOLD_AS = {Pace.WALK: Happening.WALKED, Pace.CRAWL: Happening.CRAWLED}


def follow_order(scene: Scene, creature: Creature, order: Order) -> set[int]:
    """Returns the ids of those under whom the ice gave a warning that stopped the move."""
    calm = checks.may_take_ten(creature, hurrying=order.pace in HURRIED)
    scene.luck = replace(scene.luck, take_ten=order.take_ten and calm)
    trip = _Trip(scene, creature, order)
    if order.task is Task.PITONS:
        climbing.drive_pitons(scene, creature, order)
    elif order.pace in HURRIED:
        trip.hurry()
    else:
        trip.travel()
    return trip.watch.alarms


def stand_up(scene: Scene, creature: Creature) -> None:
    turns.spend_move(creature)
    creature.prone = False
    scene.tell(Happening.STOOD, creature)


class _Trip:
    """One move. Each kind of step returns whether to take another."""

    def __init__(self, scene: Scene, creature: Creature, order: Order) -> None:
        self.scene, self.creature, self.order = scene, creature, order
        self.loads = footing.towed_by(scene.encounter, creature)
        self.watch = creaks.CreakWatch(scene, [creature, *self.loads])
        self.balanced: set[running.Slick] = set()
        self.progress: Event | None = None

    def travel(self) -> None:
        creature, order = self.creature, self.order
        while creature.order is order and not (order.halted or self._has_arrived()) and self._take_step():
            pass
        if self._has_arrived():
            creature.order = None
        elif order.party and not creature.has_order:
            _halt_party(self.scene, creature, order.party)

    def hurry(self) -> None:
        """A run or a charge takes the whole round. One that a creak stops keeps the rest of its distance."""
        creature, turn = self.creature, self.creature.turn
        if turn.actions_used and not turn.feet_left:
            return
        if turn.actions_used:
            self.balanced.add(running.THIN_ICE)
        self.travel()
        if self.progress:
            rest = turn.feet_left + turns.actions_left(creature) * paces.feet_afoot(creature, self.order.pace)
            turns.spend_rest_of_round(creature)
            turn.feet_left = rest if self.watch.alarms and creature.order else 0

    def _has_arrived(self) -> bool:
        creature = self.creature
        if self.order.task is Task.SURFACE:
            return not creature.under_water
        return creature.at == self.order.goal and not (creature.climb or creature.astern)

    def _halt(self, kind: Happening | None = None) -> bool:
        self.order.halted = True
        if kind:
            self.scene.tell(kind, self.creature, at=self.creature.at)
        return False

    def _take_step(self) -> bool:
        creature, order, known = self.creature, self.order, self.scene.known
        if not (creature.can_act and (turns.actions_left(creature) or creature.turn.feet_left)):
            return False
        if creature.astern:
            return self._swim(creature.at)
        if not order.route or feet_between(creature.at, order.route[0]) != SQUARE_FEET:
            order.route = routes.plan(known, creature, order)
        if creature.climb:
            if order.route[:1] != [creature.climb.to]:
                climbing.turn_back(creature, creature.climb)
            return self._climb(creature.climb)
        if not order.route or footing.is_anchored(creature, self.loads):
            return self._halt(Happening.BLOCKED)
        return self._step_to(order.route[0])

    def _step_to(self, there: Square) -> bool:
        creature, order, known = self.creature, self.order, self.scene.known
        mover = Mover(known, creature)
        step = mover.step(creature.at, there)
        if step is None or not routes.allows(mover, step, there, order.goal):
            order.route = []
            return self._halt(Happening.BLOCKED)
        if ropes.goes_taut(known.encounter, creature, there):
            # In a party the others are about to catch up.
            return False if order.party and self.progress else self._halt(Happening.ROPE_TAUT)
        if order.pace in HURRIED and (creature.prone or not running.can_hurry_over(mover, step, there)):
            return self._halt(Happening.BLOCKED)
        if step.climb:
            return self._halt(Happening.BLOCKED) if self.loads else self._climb(step.climb)
        return self._swim(there) if step.way is Way.SWIM else self._walk(step, there)

    def _climb(self, climb: Climb) -> bool:
        scene, creature = self.scene, self.creature
        if not turns.actions_left(creature):
            return False
        if climbing.is_hopeless(scene, creature, climb):
            self.order.take_ten = False  # If it is told to go on, a rolled die may do better.
            return self._halt(Happening.TOO_HARD)
        self.progress = None
        if not climbing.climb_once(scene, creature, climb):
            return self._halt()
        if self.order.route[:1] == [creature.at]:
            del self.order.route[0]
        # Out on the edge, the next move is the player's to choose.
        return self._halt() if climb.face is Face.EDGE and creature.at == climb.to else True

    def _swim(self, there: Square) -> bool:
        scene, creature = self.scene, self.creature
        feet, rate = self._feet(SWIM, there), paces.feet_swimming(creature)
        if creature.turn.swam is False or not turns.can_pay(creature, feet, rate):
            return False
        if not (water.finds_way(scene, creature) and water.swims_well(scene, creature)):
            turns.spend_move(creature)
            return True
        turns.pay(creature, feet, rate)
        if creature.astern:
            water.gain_on_berg(scene, creature)
        else:
            self._enter(there, Happening.SWAM)
        if creature.place is Place.SUBMERGED:
            water.surface(scene, creature)
        settle(scene, creature)
        return True

    def _walk(self, step: Step, there: Square) -> bool:
        creature, turn, pace = self.creature, self.creature.turn, self.order.pace
        if pace is Pace.CRAWL:
            creature.prone, turn.feet_left = True, 0
        elif creature.prone:
            return self._get_up()
        feet = self._feet(step, there, pace)
        rate = paces.feet_afoot(creature, pace)
        if not turns.can_pay(creature, feet, rate):
            return False
        if crevasses.approach(self.scene, creature, there, hurrying=pace in HURRIED):
            self.order.route = []
            return self._halt()
        turns.pay(creature, feet, rate)
        return self._tread(step, there)

    def _tread(self, step: Step, there: Square) -> bool:
        scene, creature, here = self.scene, self.creature, self.creature.at
        creature.came_from = here
        creature.turn.run_up += SQUARE_FEET
        self._enter(there, _TOLD_AS.get(self.order.pace, Happening.RAN))
        if step.way is Way.DIVE:
            water.plunge(scene, creature, through_ice=False)
            return False
        _note_crossing(scene, creature)
        for load in self.loads:
            _tow(scene, creature, load, here)
        if self.order.pace in HURRIED:
            running.keep_footing(scene, creature, step, here, self.balanced)
        return self._all_is_quiet()

    def _get_up(self) -> bool:
        if not turns.actions_left(self.creature):
            return False
        stand_up(self.scene, self.creature)
        return self._all_is_quiet()

    def _all_is_quiet(self) -> bool:
        self.watch.listen()
        return self._halt() if self.watch.alarms else True

    def _feet(self, step: Step, there: Square, pace: Pace = Pace.WALK) -> int:
        diagonal = self.creature.at.is_diagonal_to(there)
        return feet_for(step, diagonal=diagonal, odd_diagonal=self.creature.turn.odd_diagonal, pace=pace)

    def _enter(self, there: Square, kind: Happening) -> None:
        """Steps of one kind are told as one event."""
        creature = self.creature
        if self.progress is None or self.progress.kind is not kind:
            self.progress = self.scene.tell(kind, creature)
        self.progress.at = there
        self.progress.amount += self._feet(WALK, there)
        creature.turn.odd_diagonal ^= creature.at.is_diagonal_to(there)
        creature.at, creature.warm = there, False
        del self.order.route[0]


def _halt_party(scene: Scene, creature: Creature, party: int) -> None:
    for other in scene.encounter.creatures:
        if other.order and other.has_order and other.order.party == party and other.hidden == creature.hidden:
            other.order.halted = True
            scene.tell(Happening.HELD_BACK, other)


def _tow(scene: Scene, puller: Creature, load: Creature, toward: Square) -> None:
    if (to := footing.towed_to(scene.chart, load.space, puller.space, toward)) != load.at:
        load.at = to
        _note_crossing(scene, load)
        settle(scene, load)


def _note_crossing(scene: Scene, creature: Creature) -> None:
    if scene.encounter.rulings.test_crossed_ice:
        creature.turn.crossed.append(creature.at)
