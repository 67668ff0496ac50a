"""Climbing out of the water, up and down faces, and driving pitons."""

from msgspec.structs import replace

from bot.rules import creaks, crevasses, hiding, paces, ropes, turns
from bot.rules.checks import attempt, chance
from bot.rules.cold import ROUNDS_A_MINUTE
from bot.rules.falls import fall, is_belayed
from bot.rules.model.creature import Climb, Creature, Face, Order, Place
from bot.rules.model.dice import Check, Roll
from bot.rules.model.events import Happening
from bot.rules.model.grid import Area, Direction, Square, feet_between
from bot.rules.scene import Scene
from bot.rules.settling import settle
from bot.rules.steps import ROPE_DC, Mover, climb_dc, pitons_needed
from bot.rules.world.visibility import Sight


def climbs_in_reach(sight: Sight, creature: Creature) -> list[Climb]:
    """Best first: up before down, easy before hard, then onto firm ground and toward help."""
    if creature.climb:
        return [creature.climb]
    if creature.astern:
        return []
    mover = Mover(sight, creature)
    steps = [mover.step(creature.at, creature.at.toward(direction)) for direction in Direction]
    anchor = ropes.anchor_of(sight.encounter, creature)
    safety = anchor.at if anchor else creature.came_from or creature.at

    def preference(climb: Climb) -> tuple[bool, int, float, bool, int]:
        fragile = any(cell.fragile for cell in mover.footprint(climb.to).cells)
        return climb.down, climb.dc, climb.top, fragile, feet_between(climb.to, safety)

    return sorted((step.climb for step in steps if step and step.climb), key=preference)


def climb_to(sight: Sight, creature: Creature, to: Square) -> Climb:
    return next(climb for climb in climbs_in_reach(sight, creature) if climb.to == to)


def is_hopeless(scene: Scene, creature: Creature, climb: Climb) -> bool:
    dc = climb_dc(scene.known, creature, climb)
    return not chance(scene.encounter, creature, Check.CLIMB, dc, replace(scene.luck, die=None))


def climb_once(scene: Scene, creature: Creature, climb: Climb) -> bool:
    """One move action and one check. False if it ends the attempt: a fall, going under or a crevasse."""
    turns.spend_move(creature)
    if creature.climb is None and crevasses.notices(scene, creature, climb.to):
        return False
    roll = attempt(scene, creature, Check.CLIMB, climb_dc(scene.known, creature, climb))
    if roll.success:
        _gain(scene, creature, climb, roll)
        return True
    if roll.failed_badly and creature.in_water:
        creature.place = Place.SUBMERGED
        scene.tell(Happening.WENT_UNDER, creature, roll)
        return False
    if roll.failed_badly and climb.height:
        scene.tell(Happening.LOST_GRIP, creature, roll)
        if not (roll.dc == ROPE_DC and is_belayed(scene, creature)):
            fall(scene, creature, climb.foot, climb.height)
        return False
    scene.tell(Happening.CLUNG, creature, roll)
    return True


def _gain(scene: Scene, creature: Creature, climb: Climb, roll: Roll) -> None:
    feet = paces.feet_climbing(creature)
    if climb.face is Face.EDGE:
        scene.tell(Happening.CLIMBED_OUT, creature, roll, at=climb.to)
    else:
        height = int(height_after(climb, feet))
        kind = Happening.DESCENDED if climb.down else Happening.CLIMBED
        scene.tell(kind, creature, roll, amount=height, note=describe(climb))
    advance(scene, creature, climb, feet)


def height_after(climb: Climb, feet: float) -> float:
    return min(max(climb.height + (-feet if climb.down else feet), 0), climb.top)


def describe(climb: Climb) -> str:
    return f"{climb.top:g}-ft {climb.face}"


def advance(scene: Scene, creature: Creature, climb: Climb, feet: float) -> None:
    """Gain some feet, by climbing or on a rope. Out of the water onto an edge, it ends prone."""
    height = height_after(climb, feet)
    creature.place, creature.prone = Place.AFOOT, climb.face is Face.EDGE
    if 0 < height < climb.top:
        creature.climb = replace(climb, height=height)
        return
    creature.at, creature.climb = climb.to, None
    if climb.face is not Face.EDGE:
        scene.tell(Happening.OFF_THE_FACE, creature, at=climb.to, note="foot" if climb.down else "top")
    settle(scene, creature)
    creaks.take_weight(scene, creature)


def turn_back(creature: Creature, climb: Climb) -> None:
    if climb.to != creature.at:
        creature.climb = replace(climb, to=creature.at, down=not climb.down)


def drive_pitons(scene: Scene, creature: Creature, order: Order) -> None:
    """A round's work. Each piton takes a minute and serves 5 feet."""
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
        creature.order = None
        scene.tell(Happening.PITONED, creature, note=climb.face)
