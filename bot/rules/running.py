"""Running and charging: where it can be done, and slipping."""

from typing import NamedTuple

from bot.rules import paces
from bot.rules.book import iceberg
from bot.rules.checks import attempt
from bot.rules.falls import fall, fall_into
from bot.rules.model.cells import Cell
from bot.rules.model.creature import Creature
from bot.rules.model.dice import Check
from bot.rules.model.events import Happening
from bot.rules.model.grid import SQUARE_FEET, Square, bearing
from bot.rules.scene import Scene
from bot.rules.steps import Mover, Step, Way
from bot.rules.world import footing


class Slick(NamedTuple):
    """Going that takes one Acrobatics check a move, to cross in a hurry."""

    dc: int
    mishap: Happening


THIN_ICE = Slick(10, Happening.SLIPPED)
DOWNHILL = Slick(iceberg.DOWNHILL_DC + iceberg.SLIPPERY, Happening.STUMBLED)


def can_hurry_over(mover: Mover, step: Step | None, there: Square) -> bool:
    """Thin ice is the one difficult terrain that can be run across."""
    if step is None or step.way not in (Way.WALK, Way.DIVE) or not paces.is_fit_to_hurry(mover.creature):
        return False
    return not step.difficult or footing.has_ice(mover.footprint(there).cells)


def slick_of(creature: Creature, step: Step, cells: list[Cell]) -> Slick | None:
    if not footing.has_weight(creature):
        return None
    if footing.has_ice(cells):
        return THIN_ICE
    return DOWNHILL if step.steep_descent else None


def keep_footing(scene: Scene, creature: Creature, step: Step, came_from: Square, passed: set[Slick]) -> None:
    """`passed` holds the checks already made in this move."""
    slick = slick_of(creature, step, footing.cells_under(scene.chart, creature))
    if slick is None or slick in passed:
        return
    roll = attempt(scene, creature, Check.ACROBATICS, slick.dc)
    if roll.success:
        passed.add(slick)
        scene.tell(Happening.KEPT_FOOTING, creature, roll)
        return
    scene.tell(slick.mishap, creature, roll, at=creature.at)
    creature.order, creature.prone = None, slick is THIN_ICE or roll.failed_badly
    if slick is DOWNHILL:
        _stumble_on(scene, creature, came_from)


def _stumble_on(scene: Scene, creature: Creature, came_from: Square) -> None:
    """1d2 × 5 feet further, over whatever edge is there."""
    direction, roll = bearing(came_from, creature.at), scene.roll(Check.STUMBLE, 1, 2, creature)
    slide = scene.tell(Happening.SLID, creature, roll, at=creature.at)
    for _ in range(roll.total):
        mover, there = Mover(scene, creature), creature.at.toward(direction)
        step = mover.step(creature.at, there)
        if step is None or (step.climb and not step.climb.down):
            return
        slide.at = there
        slide.amount += SQUARE_FEET
        if crevasse := mover.footprint(there).crevasse:
            fall_into(scene, creature, there, crevasse)
            return
        if step.climb or step.way is Way.DIVE:
            drop = step.climb.top if step.climb else mover.footprint(creature.at).floor
            fall(scene, creature, there, drop)
            return
        creature.at = there
