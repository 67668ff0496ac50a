"""The 5-foot step, teleporting, and being pushed."""

from bot.rules.hazards import crevasses, drowning, placing, spotting
from bot.rules.hazards.displace import displace, get_off, slip_tethers
from bot.rules.hazards.falls import fall, is_belayed
from bot.rules.model.actions import FiveFootStep, Goal, Heading, Push, Teleport
from bot.rules.model.creature import Creature, Pace, Task
from bot.rules.model.errors import RuleError, Why, require
from bot.rules.model.grid import SQUARE_FEET, Square, line
from bot.rules.model.sites import Landmark
from bot.rules.movement import running, speeds, standing_orders, towing
from bot.rules.movement.events import Pushed, Sidestepped, Teleported
from bot.rules.movement.goals import locate
from bot.rules.movement.groups import for_each_who_can
from bot.rules.movement.step_costs import Mover, Way
from bot.rules.world import footing, ropes, turns
from bot.rules.world.scene import Scene

_LONGEST_PUSH_SQUARES = 100


def step(scene: Scene, action: FiveFootStep) -> None:
    steppers = map(scene.creature, action.creatures)
    for_each_who_can(scene, steppers, lambda creature: _sidestep(scene, creature, action.goal))


def _sidestep(scene: Scene, creature: Creature, goal: Goal) -> None:
    """Free, in a round with no other movement, and never into a square that costs extra."""
    who, turn = creature.name, creature.turn
    standing_orders.require_mobile(scene.known, creature)
    require(not turn.moved, Why.MOVED_ALREADY, who=who)
    to = _locate(scene, creature, goal)
    require(to != creature.at, Why.ALREADY_THERE, who=who)
    way = None if creature.climb else Mover(scene.known, creature).step(creature.at, to)
    ways = [Way.SWIM] * bool(creature.sheet.swim_speed) + [Way.WALK, Way.DOWNHILL] * (not creature.prone)
    require(way and way.way in ways, Why.NO_STEP_THERE, who=who)
    require(not towing.is_load_stuck(scene.known, creature, to), Why.IN_HARNESS, who=who)
    require(not ropes.goes_taut(scene.encounter, creature, to), Why.ROPE_TAUT, who=who, verb="step")
    creature.order, turn.acted, creature.deeds = None, True, creature.deeds + 1
    if not crevasses.approach(scene, creature, to, hurrying=False):
        turn.stepped = True
        scene.tell(Sidestepped(creature.who, to))
        displace(scene, creature, to, creature.position)
        spotting.look_around(scene, creature)


def teleport(scene: Scene, action: Teleport) -> None:
    """A standard action. Ropes and harness stay behind."""
    caster, *_ = travellers = [*map(scene.creature, action.creatures)]
    if why := standing_orders.why_helpless(caster) or turns.why_no_standard(caster):
        raise RuleError(why, who=caster.name)
    was_under, taken = caster.under_water, set[Square]()
    for creature in [one for one in travellers if one.carrier not in action.creatures]:
        goal = standing_orders.own_goal(scene.known, creature, action.goal, taken) if taken else action.goal
        to = locate(scene.known, creature, goal, Pace.WALK)
        require(not Mover(scene.known, creature).footprint(to).blocked, Why.IN_THE_WAY, square=to.name)
        taken.update(creature.space_at(to).squares())
        creature.deeds += 1
        scene.tell(Teleported(creature.who, to))
        slip_tethers(scene, creature)
        placing.put(scene, creature, to)
        spotting.look_around(scene, creature)
    caster.turn.acted = True
    turns.spend_move(caster)
    drowning.exert(scene, caster, was_under=was_under)


def push(scene: Scene, action: Push) -> None:
    """It costs the creature nothing. Each goes only its own distance, though another drags it along."""
    pushed = sorted(map(scene.creature, action.creatures), key=lambda one: not one.carrier)
    for creature, end in [(one, _end_of_push(scene, one, action.goal)) for one in pushed]:
        chase = creature.order if creature.order and creature.order.task is Task.CHASE else None
        speeds.slow_down(creature)
        creature.order = creature.came_from = None
        creature.deeds += 1
        _shove(scene, creature, end)
        creature.order = chase if creature.can_act else None


def _end_of_push(scene: Scene, creature: Creature, goal: Goal) -> Square:
    """Whoever walks to a hole stops at its edge, but a push goes on in."""
    opening = footing.nearest_opening(scene.known.chart, creature) if goal is Landmark.HOLE else None
    return opening or _locate(scene, creature, goal)


def _shove(scene: Scene, creature: Creature, end: Square) -> None:
    """A rider comes off its mount, and a climber off its face unless its rope is held."""
    if creature.carrier:
        get_off(scene, creature)
    told = scene.tell(Pushed(creature.who, creature.at))
    if climb := creature.climb:
        if not (climb.height and is_belayed(scene, creature)):
            fall(scene, creature, climb.foot, climb.height)
        return
    running.slide(scene, creature, line(creature.at, end, _LONGEST_PUSH_SQUARES), told)
    spotting.look_around(scene, creature)


def _locate(scene: Scene, creature: Creature, goal: Goal) -> Square:
    """A bare direction is one square."""
    if isinstance(goal, Heading) and goal.feet is None:
        goal = Heading(goal.direction, SQUARE_FEET)
    return locate(scene.known, creature, goal, Pace.WALK)
