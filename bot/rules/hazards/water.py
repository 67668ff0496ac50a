"""Falling in, staying up, going under and being carried off: the same under ice and at sea."""

from itertools import chain

from bot.rules.book import thin_ice
from bot.rules.hazards import events
from bot.rules.hazards.displace import Cause, displace, shift
from bot.rules.model.cells import Cell
from bot.rules.model.creature import Creature, Task
from bot.rules.model.dice import Check
from bot.rules.model.encounter import Encounter
from bot.rules.model.grid import SQUARE_FEET, Area, Square, feet_between, outward
from bot.rules.model.position import STANDING, Depth, InWater
from bot.rules.model.sheet import Trait
from bot.rules.model.sites import Current
from bot.rules.model.terrain import Terrain
from bot.rules.world import footing, ropes, teams
from bot.rules.world.checks import attempt, check
from bot.rules.world.scene import Scene
from bot.rules.world.visibility import Sight

CALM_DC = 10
ROUGH_DC = 15
FIND_OPENING_DC = 15
_ICE_SEARCH_SQUARES = 6


def swim_dc(encounter: Encounter) -> int:
    return ROUGH_DC if encounter.site.is_rough else CALM_DC


def set_depth(scene: Scene, creature: Creature, depth: Depth) -> None:
    if creature.depth is not depth:
        shift(scene, creature, InWater(depth, creature.astern))


def plunge(scene: Scene, creature: Creature, *, through_ice: bool) -> None:
    """DC 15 Swim, or be trapped under the nearest ice. In open sea, with no ice alongside, just go under."""
    everyone = [creature, *teams.carried_by(scene.encounter, creature)]
    for one in reversed(everyone):
        shift(scene, one, InWater() if one.sinks else STANDING)
    for one in everyone:
        if one.sinks:
            _plunge_alone(scene, one, _ICE_SEARCH_SQUARES if through_ice else 1)


def _plunge_alone(scene: Scene, creature: Creature, search: int) -> None:
    turn, is_chasing = creature.turn, creature.order and creature.order.task is Task.CHASE
    creature.order = creature.order if is_chasing else None
    turn.plunged, turn.feet_left = True, 0
    if not creature.in_play:
        scene.tell(events.Splashed(creature.who, creature.at))
        return
    must_check = creature.can_act and not creature.lives_under_ice
    roll = check(scene, creature, Check.SWIM, thin_ice.PLUNGE_DC) if must_check else None
    turn.swam = creature.lives_under_ice or bool(roll and roll.success)
    under_ice = None if turn.swam else _nearest_ice(scene, creature, search)
    depth = Depth.SURFACE if turn.swam else Depth.TRAPPED if under_ice else Depth.UNDER
    scene.tell(events.Plunged(creature.who, under_ice or creature.at, depth, roll=roll))
    displace(scene, creature, under_ice or creature.at, InWater(depth), Cause.FORCE)


def _nearest_ice(scene: Scene, creature: Creature, search: int) -> Square | None:
    """Downstream if the water runs, and within the reach of its ropes and harness."""

    def roofed(cells: list[Cell]) -> bool:
        return footing.is_swimmable(cells) and not footing.is_open_water(cells, creature.size)

    current = scene.encounter.site.current(scene.encounter.heading)
    reach = range(1, search + 1) if current and not current.leaves_map else ()
    downstream = [creature.at.toward(current.direction, squares) for squares in reach if current]
    near = chain(downstream, outward(creature.at, search))
    slack = (at for at in near if not ropes.stretched(scene.encounter, {creature.id: at}))
    return footing.nearest(scene.known.chart, creature, slack, roofed)


def swims_well(scene: Scene, creature: Creature, *, treading: bool = False) -> bool:
    """The round's one Swim check. A swim speed needs none."""
    if creature.sheet.swim_speed:
        return True
    if creature.turn.swam is None:
        roll = attempt(scene, creature, Check.SWIM, swim_dc(scene.encounter))
        creature.turn.swam, is_afloat = bool(roll.success), creature.depth is Depth.SURFACE
        if roll.failed_badly and is_afloat:
            scene.tell(events.WentUnder(creature.who, roll=roll))
            set_depth(scene, creature, Depth.UNDER)
        else:
            scene.tell(events.SwimCheck(creature.who, treading and is_afloat, roll=roll))
    return creature.turn.swam


def tread(scene: Scene, creature: Creature) -> None:
    """What a swimmer in open water does unbidden: stay up, or come up."""
    if creature.depth not in (Depth.SURFACE, Depth.UNDER) or creature.carrier or creature.turn.plunged:
        return
    if creature.can_act and swims_well(scene, creature, treading=True):
        surface(scene, creature)


def surface(scene: Scene, creature: Creature) -> None:
    if creature.under_water:
        scene.tell(events.Surfaced(creature.who, creature.at, creature.is_trapped))
    set_depth(scene, creature, Depth.SURFACE)


def opening_dc(sight: Sight, creature: Creature) -> int | None:
    """The Perception DC to find the way in the dark under the ice, or None if it needs no check."""
    sees = creature.breath.knows_way or creature.has(Trait.DARKVISION, Trait.BLINDSENSE, Trait.LIGHT)
    if sees or creature.lives_under_ice or not (creature.is_trapped and sight.encounter.rulings.dark_water):
        return None
    if any(not partner.under_water for partner in ropes.partners(sight.encounter, creature)):
        return None
    opening = footing.nearest_opening(sight.chart, creature)
    return FIND_OPENING_DC + feet_between(creature.at, opening) // 10 if opening else None


def finds_way(scene: Scene, creature: Creature) -> bool:
    dc = opening_dc(scene.known, creature)
    if dc is None:
        return True
    roll = attempt(scene, creature, Check.PERCEPTION, dc)
    creature.breath.knows_way = bool(roll.success)
    opening = footing.nearest_opening(scene.known.chart, creature)
    return scene.tell(events.SoughtOpening(creature.who, opening or creature.at, roll=roll)).succeeded


def current_on(sight: Sight, creature: Creature) -> Current | None:
    """A swimmer in its element holds its place. So does one on a rope, in harness or in a crevasse."""
    current = sight.encounter.site.current(sight.encounter.heading)
    if not current or creature.depth in (None, Depth.SUNK) or creature.carrier:
        return None
    is_fish = creature.lives_under_ice or creature.is_trapped or creature.sheet.only_swims
    if is_fish and creature.sheet.swim_speed and creature.can_act:
        return None
    is_moored = any(tie.is_harness and tie.other.is_afoot for tie in ropes.tethers(sight.encounter, creature))
    in_crevasse = footing.crevasse_under(footing.cells_under(sight.chart, creature))
    return None if is_moored or in_crevasse or ropes.is_secured(sight, creature) else current


def carry_off(scene: Scene, creature: Creature) -> None:
    """The edge of the ice stops whoever is at the surface; those below are swept under it."""
    current, water, start = current_on(scene.known, creature), creature.water, creature.at
    if not (current and water) or creature.turn.plunged:
        return
    # Swimmers who are tied together drift together. Anyone else who cannot hold the rope loses it.
    is_paired = any(tie.other.in_water for tie in ropes.tethers(scene.encounter, creature))
    cause = Cause.EFFORT if is_paired else Cause.FORCE
    for _ in range(current.feet // SQUARE_FEET):
        at = creature.at.toward(current.direction)
        cells = footing.cells_under(scene.known.chart, creature, at)
        if not scene.chart.bounds.covers(creature.space_at(at)):
            if current.leaves_map:
                displace(
                    scene, creature, creature.at, InWater(water.depth, water.astern + SQUARE_FEET), cause
                )
        elif footing.is_swimmable(cells) and (
            creature.under_water or footing.is_open_water(cells, creature.size)
        ):
            displace(scene, creature, at, water, cause)
    if creature.at != start:
        scene.tell(events.CarriedOff(creature.who, creature.at, feet_between(start, creature.at)))


def gain_on_berg(scene: Scene, creature: Creature) -> None:
    position = InWater(creature.depth or Depth.SURFACE, max(0, creature.astern - SQUARE_FEET))
    if displace(scene, creature, creature.at, position):
        scene.tell(events.Gained(creature.who, feet_to_berg(scene.known, creature)))


def feet_to_berg(sight: Sight, creature: Creature) -> int:
    """For a swimmer who has been left behind, past the edge of the map."""
    ice = sight.chart.search(creature.at, lambda cells: cells["terrain"] != Terrain.WATER)
    nearest = next(ice, sight.encounter.site.landing)
    return creature.astern + creature.space.feet_to(Area.at(nearest))
