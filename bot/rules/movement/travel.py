"""Carrying out a standing order, a step at a time, until the actions run out or something happens."""

from math import inf

from msgspec.structs import replace

from bot.rules.hazards import crevasses, spotting, water
from bot.rules.hazards.creaks import CreakWatch
from bot.rules.hazards.displace import displace, shift
from bot.rules.hazards.settling import settle
from bot.rules.model.creature import IN_FILE, Creature, Order, Pace, Task
from bot.rules.model.encounter import Encounter
from bot.rules.model.grid import SQUARE_FEET, Square, feet_between
from bot.rules.model.position import PRONE, STANDING, Climb, Depth, Face, Position
from bot.rules.movement import climbing, goals, jumping, parties, pathfinding, running, speeds, towing
from bot.rules.movement.events import CaughtUp, Gait, Halted, Hesitated, Moved, Obstacle, Stood
from bot.rules.movement.step_costs import Mover, Step, Way, feet_for
from bot.rules.world import checks, ropes, teams, turns
from bot.rules.world.scene import Scene
from bot.rules.world.visibility import Sight

_GAITS = {Pace.WALK: Gait.WALK, Pace.CRAWL: Gait.CRAWL}


def follow_order(scene: Scene, creature: Creature, order: Order, most_steps: float = inf) -> bool:
    """True if the ice gave a warning that stopped the move."""
    calm = checks.may_take_ten(creature, hurrying=order.pace.is_hurried)
    scene.luck = replace(scene.luck, take_ten=order.take_ten and calm)
    trip, pullers = _Trip(scene, creature, order, most_steps), teams.pullers_of(scene.encounter, creature)
    _keep_in_step(pullers, [creature])
    if order.task is Task.CHASE:
        trip.chase()
    elif order.task is Task.PITONS:
        climbing.drive_pitons(scene, creature, order)
    elif order.pace.is_hurried:
        trip.hurry()
    else:
        trip.travel()
    _keep_in_step([creature], pullers)
    return trip.watch.is_alarmed


def _keep_in_step(pacemakers: list[Creature], others: list[Creature]) -> None:
    """A team has only the actions that all of it has left, and moving spends everyone's."""
    left = min(map(turns.actions_left, pacemakers))
    for one in others:
        one.turn.actions_used += max(0, turns.actions_left(one) - left)


def stand_up(scene: Scene, creature: Creature, watch: CreakWatch | None = None) -> None:
    turns.spend_move(creature)
    scene.tell(Stood(creature.who))
    shift(scene, creature, STANDING, watch)


def can_afford(encounter: Encounter, creature: Creature, way: Way, there: Square, pace: Pace) -> bool:
    """Whether what is left of its round pays for the step. A crawl is always a fresh move action."""
    if pace is Pace.CRAWL and way is not Way.SWIM:
        return turns.actions_left(creature) > 0
    return turns.can_pay(creature, _feet(creature, way, there, pace), _rate(encounter, creature, way, pace))


def pay_for(encounter: Encounter, creature: Creature, way: Way, there: Square, pace: Pace) -> None:
    if pace is Pace.CRAWL and way is not Way.SWIM:
        turns.spend_move(creature)
    else:
        turns.pay(creature, _feet(creature, way, there, pace), _rate(encounter, creature, way, pace))


def is_blocked(sight: Sight, mover: Mover, step: Step, there: Square, pace: Pace) -> bool:
    """Whether the pace, a load or a loss of speed rules out a step that the ground allows."""
    creature = mover.creature
    if pace.is_hurried and (creature.prone or not running.can_hurry_over(mover, step, there)):
        return True
    if step.climb:
        return bool(teams.towed_by(sight.encounter, creature))
    return not _rate(sight.encounter, creature, step.way, pace) or towing.is_load_stuck(
        sight, creature, there
    )


def is_ready_to_jump(creature: Creature) -> bool:
    has_run_up = creature.turn.run_up >= jumping.RUN_UP_FEET
    return (has_run_up or not creature.turn.actions_used) and turns.actions_left(creature) > 0


def _feet(creature: Creature, way: Way, there: Square, pace: Pace) -> int:
    diagonal = creature.at.is_diagonal_to(there)
    return feet_for(way, diagonal=diagonal, odd_diagonal=creature.turn.odd_diagonal, pace=pace)


def _rate(encounter: Encounter, creature: Creature, way: Way, pace: Pace) -> float:
    return speeds.feet_swimming(creature) if way is Way.SWIM else speeds.feet_afoot(encounter, creature, pace)


class _Trip:
    """One move. Each kind of step returns whether to take another."""

    def __init__(self, scene: Scene, creature: Creature, order: Order, most_steps: float) -> None:
        self.scene, self.creature, self.order, self.steps_left = scene, creature, order, most_steps
        self.loads = teams.towed_by(scene.encounter, creature)
        self.watch = CreakWatch(scene, [creature, *self.loads])
        self.balanced: set[running.Slick] = set()
        self.progress: Moved | None = None

    def travel(self) -> None:
        creature, order = self.creature, self.order
        while creature.order is order and not (order.halted or self._has_arrived()) and self._take_step():
            pass
        if self._has_arrived():
            creature.order = None
        elif order.party and not creature.has_order:
            parties.halt(self.scene, creature)

    def chase(self) -> None:
        """Once it has caught up, or been stopped, the order waits for the next round's end."""
        creature, order, known = self.creature, self.order, self.scene.known
        party = [one for one in known.encounter.creatures if one.in_party and one.in_play]
        quarry = min(party, key=creature.feet_to, default=None)
        order.halted = quarry is None or creature.feet_to(quarry) <= SQUARE_FEET or creature.turn.stepped
        if quarry and not order.halted:
            order.goal, order.route = goals.free_place_beside(known, creature, quarry), []
            self.travel()
            if creature.feet_to(quarry) <= SQUARE_FEET:
                order.halted = True
                self.scene.tell(CaughtUp(creature.who, quarry.who))
            creature.order = order if creature.can_act else None

    def hurry(self) -> None:
        """A run or a charge takes the whole round. One that a creak stops keeps the rest of its distance."""
        creature, turn = self.creature, self.creature.turn
        if turn.actions_used and not turn.feet_left:
            return
        if turn.actions_used:
            self.balanced.add(running.Slick.THIN_ICE)
        self.travel()
        if self.progress:
            rest = turn.feet_left + turns.actions_left(creature) * speeds.feet_afoot(
                self.scene.encounter, creature, self.order.pace
            )
            turns.spend_rest_of_round(creature)
            turn.feet_left = rest if self.watch.is_alarmed and creature.order else 0

    def _has_arrived(self) -> bool:
        creature = self.creature
        if self.order.task is Task.SURFACE:
            return not creature.under_water
        if self.order.stops and self.order.route:  # A team may pass its goal, to draw its load onto good ice.
            return False
        return creature.at == self.order.goal and not (creature.climb or creature.astern)

    def _halt(self, obstacle: Obstacle | None = None) -> bool:
        self.order.halted = True
        if obstacle:
            self.scene.tell(Halted(self.creature.who, self.creature.at, obstacle))
        return False

    def _take_step(self) -> bool:
        creature, order, known = self.creature, self.order, self.scene.known
        if not (creature.can_act and (turns.actions_left(creature) or creature.turn.feet_left)):
            return False
        if not self.steps_left:
            return False
        if creature.astern:
            return self._swim(creature.at)
        if not order.route or (
            feet_between(creature.at, order.route[0]) != SQUARE_FEET and not self._next_jump()
        ):
            order.route, order.stops = pathfinding.plan(known, creature, order), []
        if order.stops and len(order.route) <= order.stops[0]:
            return False
        if climb := creature.climb:
            return self._climb(
                climb if order.route[:1] == [climb.to] else climbing.turned_back(creature, climb)
            )
        if not order.route or (self.loads and teams.is_anchored(known.encounter, creature)):
            return self._halt(Obstacle.BLOCKED)
        jump = self._next_jump()
        return self._jump(jump) if jump else self._step_to(order.route[0])

    def _next_jump(self) -> jumping.Jump | None:
        creature, there = self.creature, self.order.route[0]
        if feet_between(creature.at, there) <= SQUARE_FEET or not creature.is_afoot or self.loads:
            return None
        return jumping.jump_between(Mover(self.scene.known, creature), creature.at, there)

    def _jump(self, jump: jumping.Jump) -> bool:
        """With no run-up behind it, it waits for a fresh round in which to take one."""
        scene, creature = self.scene, self.creature
        if creature.prone:
            return self._get_up()
        if not is_ready_to_jump(creature) or self._is_held_by_rope(jump.to):
            return False
        misses = 1 - jumping.chance_to_clear(scene.encounter, creature, jump, replace(scene.luck, die=None))
        if self._hesitates(jump.to, Hesitated(creature.who, creature.at, Face.CREVASSE, jump.dc, misses)):
            return False
        self.progress = None
        del self.order.route[0]
        jumping.leap(scene, creature, jump)
        settle(scene, creature)
        return self._all_is_quiet()

    def _hesitates(self, to: Square, warning: Hesitated) -> bool:
        """A far move asks once before each climb or jump from which a fall would hurt."""
        if not warning.chance_of_fall or self.order.dares == to:
            return False
        self.order.dares, self.order.halted = to, True
        self.scene.tell(warning)
        return True

    def _step_to(self, there: Square) -> bool:
        creature, order = self.creature, self.order
        mover = Mover(self.scene.known, creature)
        step = mover.step_toward(creature.at, there, order.goal)
        if step is None:
            order.route = []
            return self._halt(Obstacle.BLOCKED)
        if is_blocked(self.scene.known, mover, step, there, order.pace):
            return self._halt(Obstacle.BLOCKED)
        if step.climb:
            return self._climb(step.climb)
        if self._is_held_by_rope(there):
            return False
        return self._swim(there) if step.way is Way.SWIM else self._walk(step, there)

    def _is_held_by_rope(self, there: Square) -> bool:
        encounter, creature, order = self.scene.encounter, self.creature, self.order
        if not ropes.goes_taut(encounter, creature, there):
            return False
        # In a party the others are about to catch up.
        is_early = order.party and (
            self.progress or parties.is_slack_coming(encounter, creature, there, set())
        )
        if not (is_early or order.task in IN_FILE):
            self._halt(Obstacle.ROPE_TAUT)
        return True

    def _climb(self, climb: Climb) -> bool:
        scene, creature = self.scene, self.creature
        if not turns.actions_left(creature) or self._is_held_by_rope(climb.to):
            return False
        luck, dc = replace(scene.luck, die=None), climbing.climb_dc(scene.known, creature, climb)
        if not climbing.chance_of_check(scene.known, creature, climb, luck):
            self.order.take_ten = False  # If it is told to go on, a rolled die may do better.
            return self._halt(Obstacle.TOO_HARD)
        harm = 0 if creature.climb else climbing.chance_of_harm(scene.known, creature, climb, luck)
        if self._hesitates(
            climb.to, Hesitated(creature.who, creature.at, climb.face, dc, harm, int(climb.top), climb.down)
        ):
            return False
        self.progress = None
        if not climbing.climb_once(scene, creature, climb):
            return self._halt()
        if self.order.route[:1] == [creature.at]:
            del self.order.route[0]
        # Out on the edge, the next move is the player's to choose.
        return self._halt() if climb.face is Face.EDGE and creature.at == climb.to else self._all_is_quiet()

    def _swim(self, there: Square) -> bool:
        scene, creature = self.scene, self.creature
        if creature.turn.swam is False or not can_afford(
            scene.encounter, creature, Way.SWIM, there, self.order.pace
        ):
            return False
        if not (water.finds_way(scene, creature) and water.swims_well(scene, creature)):
            turns.spend_move(creature)
            return True
        self._pay(Way.SWIM, there)
        if creature.astern:
            water.gain_on_berg(scene, creature)
        else:
            self._enter(there, creature.position, Gait.SWIM)
        if creature.depth is Depth.UNDER:
            water.surface(scene, creature)
        settle(scene, creature)
        return self._all_is_quiet()

    def _walk(self, step: Step, there: Square) -> bool:
        scene, creature, pace, here = self.scene, self.creature, self.order.pace, self.creature.at
        if creature.prone and pace is not Pace.CRAWL and not creature.aloft:
            return self._get_up()
        if not can_afford(scene.encounter, creature, step.way, there, pace):
            return False
        if crevasses.approach(scene, creature, there, hurrying=pace.is_hurried):
            self.order.route = []
            return self._halt()
        self._pay(step.way, there)
        creature.came_from = here
        creature.turn.run_up += SQUARE_FEET
        self._enter(there, PRONE if pace is Pace.CRAWL else STANDING, _GAITS.get(pace, Gait.RUN))
        if step.way is Way.DIVE:
            water.plunge(scene, creature, through_ice=False)
            return False
        for load in self.loads:
            settle(scene, load)
        if pace.is_hurried:
            running.keep_footing(scene, creature, step, here, self.balanced)
        return self._all_is_quiet()

    def _get_up(self) -> bool:
        if not turns.actions_left(self.creature):
            return False
        stand_up(self.scene, self.creature, self.watch)
        return self._all_is_quiet()

    def _all_is_quiet(self) -> bool:
        """A creak stops the move, and so does someone coming into view."""
        self.watch.is_alarmed &= not self.order.stops  # Planned stops already allow for the ice.
        someone_appears = spotting.look_around(self.scene, self.creature)
        return self._halt() if self.watch.is_alarmed or someone_appears else True

    def _pay(self, way: Way, there: Square) -> None:
        pay_for(self.scene.encounter, self.creature, way, there, self.order.pace)

    def _enter(self, there: Square, position: Position, gait: Gait) -> None:
        """Steps at one gait are told as one event."""
        creature = self.creature
        creature.turn.moved = True
        if self.progress is None or (self.progress.gait, self.progress.secret) != (gait, creature.hidden):
            self.progress = self.scene.tell(Moved(creature.who, there, gait))
        self.progress.at = there
        self.progress.feet += _feet(
            creature, Way.SWIM if gait is Gait.SWIM else Way.WALK, there, self.order.pace
        )
        creature.turn.odd_diagonal ^= creature.at.is_diagonal_to(there)
        del self.order.route[0]
        self.steps_left -= 1
        displace(self.scene, creature, there, position, watch=self.watch)
        if self.order.tracks:
            self.order.tracks = [*self.order.tracks, there][-teams.LONGEST_TRACKS :]
