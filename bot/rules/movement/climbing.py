"""Climbing out of the water, up and down faces, and driving pitons."""

from math import ceil

from msgspec.structs import replace

from bot.rules.hazards import crevasses, hiding, water
from bot.rules.hazards.cold import ROUNDS_A_MINUTE
from bot.rules.hazards.displace import displace
from bot.rules.hazards.events import WentUnder
from bot.rules.hazards.falls import FEET_PER_DIE, fall, is_belayed
from bot.rules.hazards.settling import settle
from bot.rules.model.creature import Creature, Luck, Order
from bot.rules.model.dice import BAD_FAILURE_MARGIN, Check, Roll
from bot.rules.model.grid import Area, Direction, Square, feet_between, outward
from bot.rules.model.position import PRONE, STANDING, Climb, Depth, Face
from bot.rules.model.sheet import Trait
from bot.rules.movement import events, speeds
from bot.rules.movement.step_costs import Mover
from bot.rules.world import footing, ropes, turns
from bot.rules.world.checks import NO_LUCK, attempt, chance
from bot.rules.world.scene import Scene
from bot.rules.world.terrain_map import Chart
from bot.rules.world.visibility import Sight

PITON_DC = 15
FEET_PER_PITON = 5


def climbs_in_reach(sight: Sight, creature: Creature) -> list[Climb]:
    """Best first: up, a beach before a cliff, easy before hard, then onto firm ground and toward help."""
    if creature.climb:
        return [creature.climb]
    start = _opening_beside(sight, creature) if creature.is_trapped else creature.at
    if creature.astern or start is None:
        return []
    mover = Mover(sight, creature, climbing_out=True)
    steps = [mover.step(start, start.toward(direction)) for direction in Direction]
    holder = next(iter(ropes.holders(sight, creature)), None)
    safety = holder.at if holder else creature.came_from or creature.at

    def preference(climb: Climb) -> tuple[bool, bool, int, float, bool, int]:
        fragile = any(cell.fragile for cell in mover.cells(climb.to))
        return (
            climb.down,
            not climb.is_out_of_water,
            climb.dc,
            climb.top,
            fragile,
            feet_between(climb.to, safety),
        )

    climbs = sorted((step.climb for step in steps if step and step.climb), key=preference)
    return [climb for climb in climbs if climb.face is Face.EDGE or not creature.is_trapped]


def _opening_beside(sight: Sight, creature: Creature) -> Square | None:
    """From under ice that touches a break, a creature can pull itself out with no check to find it."""
    around = outward(creature.at, creature.size.span)
    return footing.nearest(
        sight.chart, creature, around, lambda cells: footing.is_open_water(cells, creature.size)
    )


def pitons_needed(chart: Chart, climb: Climb) -> int:
    return max(0, ceil(climb.top / FEET_PER_PITON) - chart.cell(climb.foot).pitons)


def climb_dc(sight: Sight, creature: Creature, climb: Climb) -> int:
    """With a rope from above, or with pitons all the way."""
    if ropes.is_secured(sight, creature, climb):
        return min(climb.dc, ropes.ROPE_DC)
    return climb.dc if climb.is_out_of_water or pitons_needed(sight.chart, climb) else min(climb.dc, PITON_DC)


def chance_of_check(sight: Sight, creature: Creature, climb: Climb, luck: Luck = NO_LUCK) -> float:
    if climb.face is Face.SHORE:
        return 1
    return chance(sight.encounter, creature, Check.CLIMB, climb_dc(sight, creature, climb), luck)


def checks_to_finish(creature: Creature, climb: Climb) -> int:
    feet = climb.height if climb.down else climb.top - climb.height
    return max(1, ceil(feet / max(speeds.feet_climbing(creature), 0.5)))


def chance_to_finish(sight: Sight, creature: Creature, climb: Climb, luck: Luck = NO_LUCK) -> float:
    """Of getting out at one try, or of reaching the end of a face before coming off it."""
    if climb.is_out_of_water:
        return chance_of_check(sight, creature, climb, luck)
    dc = climb_dc(sight, creature, climb)

    def odds(*, aided: bool) -> tuple[float, float]:
        """To gain, and not to come off."""
        gains, stays = (
            chance(sight.encounter, creature, Check.CLIMB, against, luck, aided=aided)
            for against in (dc, dc - BAD_FAILURE_MARGIN + 1)
        )
        return gains, stays

    checks = checks_to_finish(creature, climb)
    (first, stays_first), (gains, stays) = odds(aided=True), odds(aided=False)
    each = gains / (gains + 1 - stays) if gains else 0
    if climb.height:
        return first * each ** (checks - 1) + (stays_first - first) * each**checks
    return (1 if gains else first) * each ** (checks - 1)  # A slip at the very foot is no fall.


def chance_of_harm(sight: Sight, creature: Creature, climb: Climb, luck: Luck = NO_LUCK) -> float:
    """Of coming off from high enough to take damage."""
    feet = max(speeds.feet_climbing(creature), 0.5)
    highest = climb.top if climb.down else (ceil(climb.top / feet) - 1) * feet
    is_safe = highest < FEET_PER_DIE or creature.has(Trait.FEATHER_FALL)
    return 0 if is_safe else 1 - chance_to_finish(sight, creature, climb, luck)


def climb_once(scene: Scene, creature: Creature, climb: Climb) -> bool:
    """One move action and one check. False if it ends the attempt: a fall, going under or a crevasse."""
    turns.spend_move(creature)
    creature.turn.moved = True
    if creature.climb is None and crevasses.notices(scene, creature, climb.to):
        return False
    if climb.face is Face.SHORE:
        scene.tell(events.WadedOut(creature.who, climb.to))
        advance(scene, creature, climb, 0)
        return True
    roll = attempt(scene, creature, Check.CLIMB, climb_dc(scene.known, creature, climb))
    if roll.success:
        _gain(scene, creature, climb, roll)
    elif roll.failed_badly and creature.in_water and not creature.is_trapped:
        scene.tell(WentUnder(creature.who, roll=roll))
        water.set_depth(scene, creature, Depth.UNDER)
        return False
    elif roll.failed_badly and climb.height:
        _lose_grip(scene, creature, climb, roll)
        return False
    else:
        scene.tell(events.Clung(creature.who, roll=roll))
    return True


def _lose_grip(scene: Scene, creature: Creature, climb: Climb, roll: Roll) -> None:
    """One who lands able to try again keeps its order, stopped."""
    order, slip = creature.order, scene.tell(events.LostGrip(creature.who, roll=roll))
    for event in scene.events:
        if isinstance(event, events.Climbed) and (event.who, event.round) == (slip.who, slip.round):
            event.before_fall = True
    if not (roll.dc == ropes.ROPE_DC and is_belayed(scene, creature)):
        fall(scene, creature, climb.foot, climb.height)
        if order and creature.is_afoot and creature.can_act:
            creature.order, order.halted = order, True


def _gain(scene: Scene, creature: Creature, climb: Climb, roll: Roll) -> None:
    feet = speeds.feet_climbing(creature)
    if climb.is_out_of_water:
        scene.tell(events.ClimbedOut(creature.who, climb.to, roll=roll))
    else:
        height = int(height_after(climb, feet))
        scene.tell(events.Climbed(creature.who, climb.face, int(climb.top), height, climb.down, roll=roll))
    advance(scene, creature, climb, feet)


def height_after(climb: Climb, feet: float) -> float:
    return min(max(climb.height + (-feet if climb.down else feet), 0), climb.top)


def advance(scene: Scene, creature: Creature, climb: Climb, feet: float) -> None:
    """Gain some feet, by climbing or on a rope. Out of the water onto an edge, it ends prone."""
    height = height_after(climb, feet)
    if 0 < height < climb.top:
        displace(scene, creature, creature.at, replace(climb, height=height))
        return
    if not climb.is_out_of_water:
        scene.tell(events.OffTheFace(creature.who, climb.to, climb.down))
    displace(scene, creature, climb.to, PRONE if climb.face is Face.EDGE else STANDING)
    settle(scene, creature)


def turned_back(creature: Creature, climb: Climb) -> Climb:
    return climb if climb.to == creature.at else replace(climb, to=creature.at, down=not climb.down)


def drive_pitons(scene: Scene, creature: Creature, order: Order) -> None:
    """A round's work. Each piton takes a minute and serves 5 feet. The climb then waits to be continued."""
    climb = next((one for one in climbs_in_reach(scene.known, creature) if one.to == order.goal), None)
    if climb is None:
        creature.order = None
        return
    if turns.actions_left(creature) and not creature.turn.actions_used:
        turns.spend_rest_of_round(creature)
        hiding.reveal(scene, creature)
        order.rounds_worked += 1
        if order.rounds_worked % ROUNDS_A_MINUTE == 0:
            with scene.ground.edit(Area.at(climb.foot)) as cells:
                cells["pitons"] = min(255, scene.chart.cell(climb.foot).pitons + 1)
    if not pitons_needed(scene.chart, climb):
        creature.order = Order(climb.to, route=[climb.to], halted=True, dares=climb.to)
        scene.tell(events.Pitoned(creature.who, climb.face))
