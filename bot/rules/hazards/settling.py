"""After anything has changed: who falls in, who comes up, and who is now under the ice."""

from bot.rules.hazards import events, hiding, water
from bot.rules.hazards.displace import get_off, shift
from bot.rules.hazards.falls import fall, fall_into
from bot.rules.model.creature import Creature
from bot.rules.model.position import STANDING, Afoot, Depth, InWater
from bot.rules.model.sheet import Trait
from bot.rules.world import footing, ropes
from bot.rules.world.scene import Scene


def settle_all(scene: Scene) -> None:
    for creature in scene.encounter.creatures:
        # In the water or on a face, its fate may hang on someone else's rope.
        if not (creature.is_afoot and scene.is_undisturbed(creature)):
            settle(scene, creature)


def settle(scene: Scene, creature: Creature) -> None:
    """Bring a creature into line with its health and with what is now under or over it."""
    if not creature.can_act:
        _go_limp(scene, creature)
    if creature.aloft and not (creature.is_afoot or creature.carrier):
        shift(scene, creature, STANDING)
    elif isinstance(creature.position, InWater):
        _settle_in_water(scene, creature)
    elif isinstance(creature.position, Afoot):
        _settle_afoot(scene, creature, creature.position)
    if not (creature.can_act or creature.is_object or creature.carrier or creature.climb or creature.aloft):
        _spill_riders(scene, creature)


def _spill_riders(scene: Scene, carrier: Creature) -> None:
    for rider in [one for one in scene.encounter.creatures if one.carrier == carrier.id]:
        scene.tell(events.Spilled(rider.who, carrier.who))
        get_off(scene, rider)
        settle(scene, rider)


def _go_limp(scene: Scene, creature: Creature) -> None:
    creature.order = None
    ropes.let_go(scene.encounter, creature, even_if_tied=False)
    if (climb := creature.climb) and not (
        ropes.partners(scene.encounter, creature) and ropes.is_secured(scene.known, creature, climb)
    ):
        fall(scene, creature, climb.foot, climb.height)


def _settle_afoot(scene: Scene, creature: Creature, position: Afoot) -> None:
    cells = footing.cells_under(scene.chart, creature)
    crevasse = footing.crevasse_under(cells)
    if crevasse and crevasse.crust and not creature.aloft:
        fall_into(scene, creature, creature.at, crevasse)
    elif crevasse and _drops_from_the_air(creature):
        fall(scene, creature, creature.at, footing.depth_of(crevasse))
    elif footing.is_open_water(cells, creature.size) and creature.sinks:
        water.plunge(scene, creature, through_ice=True)
    elif position.prone if creature.is_object else not creature.can_act:
        shift(scene, creature, position)


def _drops_from_the_air(creature: Creature) -> bool:
    """A flier that has just been struck down, and so is not yet lying prone."""
    return creature.has(Trait.FLYING) and not (creature.aloft or creature.prone or creature.is_object)


def _settle_in_water(scene: Scene, creature: Creature) -> None:
    cells = footing.cells_under(scene.chart, creature)
    if not footing.is_swimmable(cells):
        shift(scene, creature, STANDING)
    elif creature.depth is Depth.SUNK and not creature.in_play:
        return
    elif not footing.is_open_water(cells, creature.size):
        if not creature.is_trapped and creature.in_play and not creature.sheet.swim_speed:
            scene.tell(events.SweptUnder(creature.who, creature.at))
        if not creature.is_trapped:
            hiding.slip_under_ice(scene, creature)
        water.set_depth(scene, creature, Depth.TRAPPED)
    elif creature.has(Trait.WATER_WALK):
        shift(scene, creature, STANDING)
    else:
        _settle_in_open_water(scene, creature)


def _settle_in_open_water(scene: Scene, creature: Creature) -> None:
    """Objects float, and the helpless go under unless someone holds their rope."""
    if creature.is_object:
        water.set_depth(scene, creature, Depth.SURFACE)
    elif creature.can_act:
        if creature.depth in (Depth.TRAPPED, Depth.SUNK):
            water.surface(scene, creature)
    elif ropes.is_secured(scene.known, creature):
        water.surface(scene, creature)
    else:
        if creature.depth is Depth.SURFACE and creature.in_play:
            scene.tell(events.WentUnder(creature.who))
        water.set_depth(scene, creature, Depth.UNDER)
