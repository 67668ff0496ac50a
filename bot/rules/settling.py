"""After anything has changed: who falls in, who comes up, and who is now under the ice."""

from bot.rules import breath, ropes, water
from bot.rules.falls import fall, fall_into
from bot.rules.model.creature import Creature, Place
from bot.rules.model.events import Happening
from bot.rules.model.sheet import Trait
from bot.rules.scene import Scene
from bot.rules.world import footing


def settle_all(scene: Scene) -> None:
    for creature in scene.encounter.creatures:
        # In the water or on a face, its fate may hang on someone else's rope.
        is_settled = not (creature.in_water or creature.climb) and scene.is_undisturbed(creature)
        if creature.carrier is None and not is_settled:
            settle(scene, creature)
    for rider in scene.encounter.creatures:
        if rider.carrier is not None:
            _keep_with_carrier(scene, rider)


def settle(scene: Scene, creature: Creature) -> None:
    """Bring a creature into line with its health and with what is now under or over it."""
    if not creature.can_act:
        _go_limp(scene, creature)
    if creature.aloft:
        creature.place, creature.climb = Place.AFOOT, None
    elif creature.in_water:
        _settle_in_water(scene, creature)
    elif creature.climb is None:
        _settle_afoot(scene, creature)
    _tidy(creature)


def _tidy(creature: Creature) -> None:
    """Drop whatever no longer applies to where it is."""
    if not creature.under_water:
        breath.take_air(creature)
    if creature.in_water:
        creature.climb, creature.warm = None, False
    else:
        creature.astern = 0
    creature.sunk &= creature.in_water and not creature.in_play
    can_lie = not (creature.in_water or creature.is_object or creature.carrier)
    creature.prone = can_lie and (creature.prone or not creature.can_act)


def _go_limp(scene: Scene, creature: Creature) -> None:
    creature.order = None
    ropes.let_go(scene.encounter, creature, even_if_tied=False)
    if creature.climb and not ropes.anchor_of(scene.encounter, creature):
        fall(scene, creature, creature.climb.foot, creature.climb.height)


def _settle_afoot(scene: Scene, creature: Creature) -> None:
    cells = footing.cells_under(scene.chart, creature)
    crevasse = footing.crevasse_under(cells)
    if crevasse and crevasse.crust:
        fall_into(scene, creature, creature.at, crevasse)
    elif footing.is_open_water(cells, creature.size) and not creature.has(Trait.WATER_WALK):
        water.plunge(scene, creature, through_ice=True)


def _settle_in_water(scene: Scene, creature: Creature) -> None:
    cells = footing.cells_under(scene.chart, creature)
    if not footing.is_swimmable(cells):
        creature.place = Place.AFOOT
    elif not footing.is_open_water(cells, creature.size):
        if creature.place is not Place.TRAPPED and creature.in_play and not creature.sheet.swim_speed:
            scene.tell(Happening.SWEPT_UNDER, creature, at=creature.at)
        creature.place = Place.TRAPPED
    elif creature.has(Trait.WATER_WALK):
        creature.place = Place.AFOOT
    elif creature.is_object:
        creature.place = Place.SWIMMING
    elif creature.can_act:
        if creature.place is Place.TRAPPED:
            water.surface(scene, creature)
    elif ropes.anchor_of(scene.encounter, creature):
        water.surface(scene, creature)
    else:
        if creature.place is Place.SWIMMING and creature.in_play:
            scene.tell(Happening.WENT_UNDER, creature)
        creature.place = Place.SUBMERGED


def _keep_with_carrier(scene: Scene, rider: Creature) -> None:
    carrier = rider
    while carrier.carrier is not None:
        carrier = scene.creature(carrier.carrier)
    rider.at, rider.place, rider.astern = carrier.at, carrier.place, carrier.astern
    rider.order = None
    if not rider.can_act:
        _go_limp(scene, rider)
    _tidy(rider)
