"""Falling onto ice or into water."""

from bot.rules import creaks, health, hiding, ropes, water
from bot.rules.book.iceberg import CREVASSE_DC
from bot.rules.checks import check
from bot.rules.model.cells import Cell
from bot.rules.model.creature import Climb, Creature, Face, Place
from bot.rules.model.dice import Check
from bot.rules.model.events import Happening
from bot.rules.model.grid import SQUARE_FEET, Square, line
from bot.rules.model.sheet import Trait
from bot.rules.scene import Scene
from bot.rules.world import footing

FEET_PER_DIE = 10
MOST_DICE = 20
FREE_DICE_INTO_WATER = 2
SOFT_DICE_INTO_WATER = 2


def fall(scene: Scene, creature: Creature, to: Square, feet: float) -> None:
    """Whoever it carries falls with it."""
    fallers = [creature, *footing.carried_by(scene.encounter, creature)]
    wet = footing.is_open_water(footing.cells_under(scene.known.chart, creature, to), creature.size)
    for one in fallers:
        one.at, one.climb, one.order, one.place = to, None, None, Place.AFOOT
        one.turn.feet_left = 0
        if one.aloft or one.has(Trait.FEATHER_FALL):
            scene.tell(Happening.FLOATED_DOWN, one, at=to, amount=int(feet))
        elif feet:
            scene.tell(Happening.FELL, one, at=to, amount=int(feet))
            _land(scene, one, int(feet) // FEET_PER_DIE, wet=wet)
    if wet:
        water.plunge(scene, creature, through_ice=False)
    else:
        creaks.take_weight(scene, creature)


def _land(scene: Scene, creature: Creature, dice: int, *, wet: bool) -> None:
    """Into water, the first 20 feet are free and the next 20 are 1d3 nonlethal per 10."""
    soft = min(max(dice - FREE_DICE_INTO_WATER, 0), SOFT_DICE_INTO_WATER) if wet else 0
    hard = min(max(dice - FREE_DICE_INTO_WATER - SOFT_DICE_INTO_WATER, 0) if wet else dice, MOST_DICE)
    damage = {}
    for kind, count, sides in (("nonlethal", soft, 3), ("lethal", hard, 6)):
        if count:
            roll = scene.roll(Check.FALL, count, sides, creature)
            scene.tell(Happening.LANDED_HARD, creature, roll, amount=roll.total, note=kind)
            damage[kind] = roll.total
    health.hurt(scene, creature, **damage)
    creature.prone |= hard > 0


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
            scene.tell(Happening.CRUST_GAVE, one, at=at)
        if one.at != at and is_belayed(scene, one):
            _hang_at_lip(one, at, footing.depth_of(crevasse))
        else:
            fall(scene, one, at, footing.depth_of(crevasse))


def is_belayed(scene: Scene, creature: Creature) -> bool:
    """Each who holds its rope from firm footing gets a Strength check to stop its fall, if it is tied on."""
    for anchor in ropes.anchors(scene.encounter, creature):
        if (rope := ropes.rope_between(scene.encounter, anchor, creature)) and rope.tied:
            roll = check(scene, anchor, Check.STRENGTH, ropes.HAUL_DC)
            scene.tell(
                Happening.BELAYED if roll.success else Happening.FAILED_BELAY, anchor, roll, other=creature
            )
            if roll.success:
                return True
    return False


def _hang_at_lip(creature: Creature, toward: Square, depth: int) -> None:
    lip = creature.at
    creature.at, creature.order = line(lip, toward)[0], None
    creature.climb = Climb(
        Face.CREVASSE, lip, creature.at, CREVASSE_DC, depth, height=max(depth - SQUARE_FEET, 0)
    )


def _stands_on(scene: Scene, creature: Creature, crevasse: Cell) -> bool:
    under = footing.crevasse_under(footing.cells_under(scene.chart, creature))
    return bool(under and under.feature == crevasse.feature and not (creature.aloft or creature.carrier))
