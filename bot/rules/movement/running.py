"""Running and charging: where it can be done, slipping, and sliding on."""

from enum import IntEnum

from bot.rules.book import iceberg
from bot.rules.hazards.creaks import CreakWatch
from bot.rules.hazards.displace import displace, shift
from bot.rules.hazards.falls import fall, fall_into
from bot.rules.model.cells import Cell
from bot.rules.model.creature import Creature
from bot.rules.model.dice import Check
from bot.rules.model.grid import Square, bearing, feet_between
from bot.rules.model.position import PRONE
from bot.rules.movement import events, speeds, towing
from bot.rules.movement.step_costs import Mover, Step, Way
from bot.rules.world import footing, ropes, teams
from bot.rules.world.checks import attempt
from bot.rules.world.scene import Scene


class Slick(IntEnum):
    """Going that takes one Acrobatics check a move to cross in a hurry, by its DC."""

    THIN_ICE = 10
    DOWNHILL = iceberg.DOWNHILL_DC


def can_hurry_over(mover: Mover, step: Step | None, there: Square) -> bool:
    """Thin ice is the one difficult terrain that can be run across."""
    if (
        step is None
        or not (step.is_walk or step.way is Way.DIVE)
        or not speeds.is_fit_to_hurry(mover.creature)
    ):
        return False
    return step.way is not Way.DIFFICULT or footing.has_ice(mover.cells(there))


def slick_of(creature: Creature, step: Step, cells: list[Cell]) -> Slick | None:
    if not footing.has_weight(creature):
        return None
    if footing.has_ice(cells):
        return Slick.THIN_ICE
    return Slick.DOWNHILL if step.way is Way.DOWNHILL else None


def keep_footing(scene: Scene, creature: Creature, step: Step, came_from: Square, passed: set[Slick]) -> None:
    """`passed` holds the checks already made in this move."""
    slick = slick_of(creature, step, footing.cells_under(scene.chart, creature))
    if slick is None or slick in passed:
        return
    roll = attempt(scene, creature, Check.ACROBATICS, slick.value)
    if roll.success:
        passed.add(slick)
        scene.tell(events.KeptFooting(creature.who, roll=roll))
        return
    mishap = events.Slipped if slick is Slick.THIN_ICE else events.Stumbled
    scene.tell(mishap(creature.who, creature.at, roll=roll))
    creature.order = None
    if slick is Slick.THIN_ICE or roll.failed_badly:
        shift(scene, creature, PRONE)
    if slick is Slick.DOWNHILL:
        _stumble_on(scene, creature, came_from)


def _stumble_on(scene: Scene, creature: Creature, came_from: Square) -> None:
    """1d2 × 5 feet further, over whatever edge is there."""
    direction, roll = bearing(came_from, creature.at), scene.roll(Check.STUMBLE, 1, 2, creature)
    path = [creature.at.toward(direction, squares) for squares in range(1, roll.total + 1)]
    slide(scene, creature, path, scene.tell(events.Slid(creature.who, creature.at, roll=roll)))


def slide(scene: Scene, creature: Creature, path: list[Square], told: events.Skid) -> None:
    """Against its will, with no check to see a crevasse, until something solid or a rope stops it."""
    watch, start = CreakWatch(scene), creature.at
    for there in path:
        mover = Mover(scene.known, creature)
        step = mover.step(creature.at, there)
        places = teams.places_after(scene.encounter, creature, there, towing=creature.is_afoot)
        if step is None or (step.climb and not step.climb.down):
            return
        is_held = ropes.stretched(scene.encounter, places, creature.astern)
        if is_held or towing.is_load_stuck(scene.known, creature, there):
            return
        told.at, told.feet = there, feet_between(start, there)
        crevasse = footing.crevasse_under(footing.cells_under(scene.chart, creature, there))
        if (
            crevasse
            and not creature.aloft
            and (crevasse.crust or not mover.footprint(creature.at).in_crevasse)
        ):
            fall_into(scene, creature, there, crevasse)
            return
        if step.way >= Way.DIVE:
            fall(
                scene, creature, there, int(mover.footprint(creature.at).floor - mover.footprint(there).floor)
            )
            return
        displace(scene, creature, there, creature.position, watch=watch)
