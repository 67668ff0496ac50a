"""Noticing a hidden crevasse, and jumping an open one."""

from typing import NamedTuple

from bot.rules import creaks, turns
from bot.rules.book import iceberg
from bot.rules.checks import attempt, check
from bot.rules.falls import fall_into, uncover
from bot.rules.model.cells import Cell, Terrain
from bot.rules.model.creature import Climb, Creature, Face
from bot.rules.model.dice import Check
from bot.rules.model.events import Happening
from bot.rules.model.grid import SQUARE_FEET, Direction, Square, feet_between
from bot.rules.scene import Scene
from bot.rules.steps import Mover, Way
from bot.rules.world import footing
from bot.rules.world.visibility import Sight

RUN_UP_FEET = 10
GRAB_EDGE_DC = 20
ICE_ACROBATICS_DC_INCREASE = 5


class Jump(NamedTuple):
    to: Square
    over: Square  # The last square of the gap.
    dc: int
    backs_up: bool  # It spends its whole round on taking a run-up.


def approach(scene: Scene, creature: Creature, there: Square, *, hurrying: bool) -> bool:
    """About to step. True if a hidden crevasse stopped it, at the lip or at the bottom."""
    crevasse = _hidden_at(scene, creature, there)
    if crevasse and (hurrying or not notices(scene, creature, there)):
        turns.spend_rest_of_round(creature)
        fall_into(scene, creature, there, crevasse)
    return crevasse is not None


def _hidden_at(scene: Scene, creature: Creature, there: Square) -> Cell | None:
    crevasse = footing.crevasse_under(footing.cells_under(scene.chart, creature, there))
    return crevasse if crevasse and crevasse.crust and not creature.aloft else None


def notices(scene: Scene, creature: Creature, there: Square) -> bool:
    """Whether there is a hidden crevasse where it is about to step or climb, and it sees it."""
    crevasse = _hidden_at(scene, creature, there)
    if crevasse is None:
        return False
    dc = iceberg.HIDDEN_CREVASSE_DC
    roll = scene.behind_screen(check(scene, creature, Check.PERCEPTION, dc, purpose="crust"))
    if not roll.success:
        scene.tell(Happening.SEARCHED, creature, roll, at=there, secret=roll.secret)
        return False
    if not creature.hidden:
        uncover(scene, crevasse)
    scene.tell(Happening.SAW_CREVASSE, creature, roll, at=there)
    return True


def jumps_in_reach(sight: Sight, creature: Creature) -> list[Jump]:
    mover = Mover(sight, creature)
    if mover.footprint(creature.at).crevasse or creature.aloft:
        return []
    jumps = [_jump_toward(mover, direction) for direction in Direction]
    return sorted(filter(None, jumps), key=lambda jump: (jump.dc, feet_between(creature.at, jump.to)))


def jump_to(sight: Sight, creature: Creature, to: Square) -> Jump:
    return next(jump for jump in jumps_in_reach(sight, creature) if jump.to == to)


def _jump_toward(mover: Mover, direction: Direction) -> Jump | None:
    creature = mover.creature
    first = mover.step(creature.at, creature.at.toward(direction))
    crevasse = first and mover.footprint(creature.at.toward(direction)).crevasse
    if not crevasse:
        return None
    for gap in range(1, round(crevasse.width / SQUARE_FEET) + 2):
        over, to = creature.at.toward(direction, gap), creature.at.toward(direction, gap + 1)
        landing = mover.footprint(to)
        if not landing.crevasse:
            if landing.wet or mover.step(over, to) is None:
                return None
            has_run_up = creature.turn.run_up >= RUN_UP_FEET
            backs_up = not has_run_up and turns.actions_left(creature) == 2 and _has_runway(mover, direction)
            dc = crevasse.width * (1 if has_run_up or backs_up else 2)
            return Jump(to, over, dc + _footing_dc(mover.footprint(creature.at).cells), backs_up)
    return None


def _has_runway(mover: Mover, direction: Direction) -> bool:
    at = mover.creature.at
    steps = [mover.step(at.toward(direction, -back), at.toward(direction, -back - 1)) for back in (0, 1)]
    return all(step and step.way is Way.WALK for step in steps)


def _footing_dc(cells: list[Cell]) -> int:
    increases = iceberg.ACROBATICS_DC_INCREASE | {Terrain.ICE: ICE_ACROBATICS_DC_INCREASE}
    return max(increases.get(Terrain(cell.terrain), 0) for cell in cells)


def speed_bonus(creature: Creature) -> int:
    """±4 for each 10 feet of speed above or below 30."""
    return 4 * int((creature.sheet.speed - 30) / 10)


def leap(scene: Scene, creature: Creature, jump: Jump) -> None:
    """Missing by 4 or less allows a Reflex save to catch the far edge."""
    (turns.spend_rest_of_round if jump.backs_up else turns.spend_move)(creature)
    creature.order = None
    roll = attempt(scene, creature, Check.ACROBATICS, jump.dc, speed_bonus(creature))
    scene.tell(Happening.JUMPED if roll.success else Happening.JUMPED_SHORT, creature, roll, at=jump.to)
    if roll.success:
        creature.at = jump.to
        creaks.take_weight(scene, creature)
        return
    crevasse = footing.crevasse_under(footing.cells_under(scene.chart, creature, jump.over))
    assert crevasse
    if roll.failed_badly or not _catches_edge(scene, creature):
        fall_into(scene, creature, jump.over, crevasse)
        return
    depth = footing.depth_of(crevasse)
    creature.at = jump.over
    creature.climb = Climb(Face.CREVASSE, jump.to, jump.over, iceberg.CREVASSE_DC, depth, height=depth)


def _catches_edge(scene: Scene, creature: Creature) -> bool:
    save = check(scene, creature, Check.REFLEX, GRAB_EDGE_DC)
    scene.tell(Happening.CAUGHT_EDGE if save.success else Happening.MISSED_EDGE, creature, save)
    return bool(save.success)
