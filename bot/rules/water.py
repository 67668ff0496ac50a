"""Falling in, staying up, going under and being carried off: the same under ice and at sea."""

from itertools import chain

from bot.rules.book import iceberg, thin_ice
from bot.rules.checks import attempt, check
from bot.rules.model.cells import Cell
from bot.rules.model.creature import Creature, Place
from bot.rules.model.dice import Check
from bot.rules.model.encounter import Encounter
from bot.rules.model.events import Happening
from bot.rules.model.grid import SQUARE_FEET, Direction, Square, feet_between, outward
from bot.rules.model.sheet import Trait
from bot.rules.model.sites import DOWNSTREAM, Berg, Lake
from bot.rules.ropes import anchor_of
from bot.rules.scene import Scene
from bot.rules.world import footing
from bot.rules.world.visibility import Sight

CALM_DC = 10
ROUGH_DC = 15
FIND_OPENING_DC = 15
CURRENT_FEET_A_ROUND = 10
_ICE_SEARCH_SQUARES = 6


def swim_dc(encounter: Encounter) -> int:
    return ROUGH_DC if isinstance(encounter.site, Berg) or is_river(encounter) else CALM_DC


def plunge(scene: Scene, creature: Creature, *, through_ice: bool) -> None:
    """DC 15 Swim, or be trapped under the nearest ice. In open sea, with no ice alongside, just go under."""
    riders = footing.carried_by(scene.encounter, creature)
    for one in (creature, *riders):
        one.carrier = None
    for one in (creature, *riders):
        if one.sinks:
            _plunge_alone(scene, one, _ICE_SEARCH_SQUARES if through_ice else 1)


def _plunge_alone(scene: Scene, creature: Creature, search: int) -> None:
    creature.place = Place.SWIMMING
    creature.prone = creature.warm = False
    creature.order = creature.climb = None
    creature.turn.plunged = True
    creature.turn.feet_left = 0
    if not creature.in_play:
        scene.tell(Happening.SPLASHED, creature, at=creature.at)
        return
    roll = check(scene, creature, Check.SWIM, thin_ice.PLUNGE_DC) if creature.can_act else None
    creature.turn.swam = bool(roll and roll.success)
    if creature.turn.swam:
        scene.tell(Happening.PLUNGED, creature, roll, at=creature.at)
    elif under_ice := _nearest_ice(scene, creature, search):
        creature.at, creature.place = under_ice, Place.TRAPPED
        scene.tell(Happening.TRAPPED, creature, roll, at=under_ice)
    else:
        creature.place = Place.SUBMERGED
        scene.tell(Happening.DRAGGED_UNDER, creature, roll, at=creature.at)


def _nearest_ice(scene: Scene, creature: Creature, search: int) -> Square | None:
    def roofed(cells: list[Cell]) -> bool:
        return footing.is_swimmable(cells) and not footing.is_open_water(cells, creature.size)

    reach = search if is_river(scene.encounter) else 0
    downstream = [creature.at.toward(DOWNSTREAM, squares) for squares in range(1, reach + 1)]
    return footing.nearest(
        scene.known.chart, creature, chain(downstream, outward(creature.at, search)), roofed
    )


def swims_well(scene: Scene, creature: Creature, *, treading: bool = False) -> bool:
    """The round's one Swim check. A swim speed needs none."""
    if creature.sheet.swim_speed:
        return True
    if creature.turn.swam is None:
        roll = attempt(scene, creature, Check.SWIM, swim_dc(scene.encounter))
        creature.turn.swam = bool(roll.success)
        if roll.failed_badly and creature.place is Place.SWIMMING:
            creature.place = Place.SUBMERGED
            scene.tell(Happening.WENT_UNDER, creature, roll)
        elif treading and creature.place is Place.SWIMMING:
            scene.tell(Happening.TROD_WATER, creature, roll)
        else:
            scene.tell(Happening.STROKED if roll.success else Happening.FLOUNDERED, creature, roll)
    return creature.turn.swam


def tread(scene: Scene, creature: Creature) -> None:
    """What a swimmer in open water does unbidden: stay up, or come up."""
    if creature.place not in (Place.SWIMMING, Place.SUBMERGED) or creature.carrier or creature.turn.plunged:
        return
    if creature.can_act and swims_well(scene, creature, treading=True):
        surface(scene, creature)


def surface(scene: Scene, creature: Creature) -> None:
    if creature.under_water:
        scene.tell(Happening.SURFACED, creature, at=creature.at)
    creature.place = Place.SWIMMING


def opening_dc(sight: Sight, creature: Creature) -> int | None:
    """The Perception DC to find the way in the dark under the ice, or None if it needs no check."""
    sees = creature.knows_way or creature.has(Trait.DARKVISION, Trait.BLINDSENSE, Trait.LIGHT)
    in_the_dark = creature.place is Place.TRAPPED and sight.encounter.rulings.dark_water
    if not in_the_dark or sees or anchor_of(sight.encounter, creature):
        return None
    opening = footing.nearest_opening(sight.chart, creature)
    return FIND_OPENING_DC + feet_between(creature.at, opening) // 10 if opening else None


def finds_way(scene: Scene, creature: Creature) -> bool:
    dc = opening_dc(scene.known, creature)
    if dc is None:
        return True
    roll = attempt(scene, creature, Check.PERCEPTION, dc)
    creature.knows_way = bool(roll.success)
    opening = footing.nearest_opening(scene.known.chart, creature)
    scene.tell(Happening.FOUND_WAY if roll.success else Happening.LOST, creature, roll, at=opening)
    return creature.knows_way


def carry_off(scene: Scene, creature: Creature) -> None:
    """A river carries swimmers downstream; a berg moves off from whatever is in the sea."""
    encounter = scene.encounter
    if not creature.in_water or creature.carrier or creature.sunk or creature.turn.plunged:
        return
    if anchor_of(encounter, creature) or footing.crevasse_under(
        footing.cells_under(scene.known.chart, creature)
    ):
        return
    if is_river(encounter):
        _drift(scene, creature, DOWNSTREAM, CURRENT_FEET_A_ROUND // SQUARE_FEET)
    elif isinstance(encounter.site, Berg):
        if _on_map(scene, creature, creature.at.toward(encounter.heading, -1)):
            _drift(scene, creature, encounter.heading, -iceberg.DRIFT_FEET_A_ROUND // SQUARE_FEET)
        else:
            creature.astern += iceberg.DRIFT_FEET_A_ROUND


def gain_on_berg(scene: Scene, creature: Creature) -> None:
    creature.astern = max(0, creature.astern - SQUARE_FEET)
    scene.tell(Happening.GAINED, creature, amount=creature.astern)


def _drift(scene: Scene, creature: Creature, direction: Direction, squares: int) -> None:
    """The edge of the ice stops whoever is at the surface; those below are swept under it."""
    start = creature.at
    for _ in range(abs(squares)):
        at = creature.at.toward(direction, 1 if squares > 0 else -1)
        cells = footing.cells_under(scene.known.chart, creature, at)
        passable = footing.is_open_water(cells, creature.size) or creature.under_water
        if _on_map(scene, creature, at) and footing.is_swimmable(cells) and passable:
            creature.at = at
    if creature.at != start:
        scene.tell(Happening.CARRIED_OFF, creature, at=creature.at, amount=feet_between(start, creature.at))


def _on_map(scene: Scene, creature: Creature, at: Square) -> bool:
    return scene.chart.bounds.covers(creature.space_at(at))


def is_river(encounter: Encounter) -> bool:
    return isinstance(encounter.site, Lake) and encounter.site.river
