"""Falling onto ice or into water, and ropes that stop a fall."""

from bot.rules.book.iceberg import CREVASSE_DC
from bot.rules.hazards import events, health, hiding, water
from bot.rules.hazards.displace import Cause, displace, unhitch
from bot.rules.model.cells import Cell
from bot.rules.model.creature import Creature
from bot.rules.model.dice import Check
from bot.rules.model.grid import SQUARE_FEET, Square
from bot.rules.model.position import PRONE, Afoot, Climb, Face
from bot.rules.model.sheet import Trait
from bot.rules.world import footing, ropes, teams
from bot.rules.world.checks import check
from bot.rules.world.scene import Scene

FEET_PER_DIE = 10
MOST_DICE = 20
FREE_DICE_INTO_WATER = 2
SOFT_DICE_INTO_WATER = 2


def fall(scene: Scene, creature: Creature, to: Square, feet: float) -> None:
    """Whoever it carries falls with it. A harness does not reach that far down."""
    wet = footing.is_open_water(footing.cells_under(scene.known.chart, creature, to), creature.size)
    is_floored = creature.prone
    for one in (creature, *teams.carried_by(scene.encounter, creature)):
        one.order, one.turn.feet_left = None, 0
        if one.aloft or one.has(Trait.FEATHER_FALL):
            scene.tell(events.FloatedDown(one.who, to, int(feet)))
        elif feet:
            scene.tell(events.Fell(one.who, to, int(feet)))
            is_floored |= _land(scene, one, int(feet) // FEET_PER_DIE, wet=wet) and one is creature
    if feet >= teams.HARNESS_FEET:
        unhitch(scene, creature)
    displace(scene, creature, to, PRONE if is_floored else Afoot(), Cause.FORCE)
    if wet:
        water.plunge(scene, creature, through_ice=False)


def _land(scene: Scene, creature: Creature, dice: int, *, wet: bool) -> bool:
    """True if it takes lethal damage. Into water, 20 feet are free and 20 more are 1d3 nonlethal per 10."""
    soft = min(max(dice - FREE_DICE_INTO_WATER, 0), SOFT_DICE_INTO_WATER) if wet else 0
    hard = min(max(dice - FREE_DICE_INTO_WATER - SOFT_DICE_INTO_WATER, 0) if wet else dice, MOST_DICE)
    damage = {False: 0, True: 0}
    for nonlethal, count, sides in ((True, soft, 3), (False, hard, 6)):
        if count:
            roll = scene.roll(Check.FALL, count, sides, creature)
            scene.tell(events.LandedHard(creature.who, roll.total, nonlethal, roll=roll))
            damage[nonlethal] = roll.total
    health.hurt(scene, creature, lethal=damage[False], nonlethal=damage[True])
    return hard > 0


def uncover(scene: Scene, crevasse: Cell) -> None:
    scene.encounter.found.append(crevasse.feature)
    scene.ground.refresh()


def fall_into(scene: Scene, creature: Creature, to: Square, crevasse: Cell) -> None:
    """When a crust gives way, whoever else stood on it falls too."""
    fallers = [(creature, to)]
    if crevasse.crust:
        others = [one for one in scene.encounter.creatures if one is not creature]
        fallers += [(one, one.at) for one in others if _stands_on(scene, one, crevasse)]
        uncover(scene, crevasse)
    for one, at in fallers:
        if crevasse.crust:
            hiding.reveal(scene, one)
            scene.tell(events.CrustGave(one.who, at))
        crusts = [cell.elevation for cell in footing.cells_under(scene.chart, one, at) if crevasse.crust]
        top = max([footing.floor_under(scene.chart, one), *crusts])
        depth = max(0, top - footing.floor_under(scene.chart, one, at))
        if one.at != at and is_belayed(scene, one):
            _hang_at_lip(scene, one, at, depth)
        else:
            fall(scene, one, at, depth)


def is_belayed(scene: Scene, creature: Creature) -> bool:
    """If it is tied on, each who holds its rope gets a Strength check to stop its fall."""
    for holder in ropes.holders(scene.known, creature, creature.climb):
        if (rope := ropes.rope_between(scene.encounter, holder, creature)) and rope.tied:
            roll = check(scene, holder, Check.STRENGTH, ropes.HAUL_DC)
            if scene.tell(events.Belayed(holder.who, creature.who, roll=roll)).succeeded:
                return True
    return False


def _hang_at_lip(scene: Scene, creature: Creature, at: Square, depth: int) -> None:
    creature.order = None
    hanging = Climb(Face.CREVASSE, creature.at, at, CREVASSE_DC, depth, height=max(depth - SQUARE_FEET, 0))
    displace(scene, creature, at, hanging, Cause.FORCE)


def _stands_on(scene: Scene, creature: Creature, crevasse: Cell) -> bool:
    under = footing.crevasse_under(footing.cells_under(scene.chart, creature))
    return bool(under and under.feature == crevasse.feature and not (creature.aloft or creature.carrier))
