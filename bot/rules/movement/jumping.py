"""Jumping an open crevasse."""

from typing import NamedTuple

from bot.rules.book.iceberg import CREVASSE_DC
from bot.rules.hazards.displace import Cause, displace
from bot.rules.hazards.falls import fall_into
from bot.rules.model.creature import Creature, Luck
from bot.rules.model.dice import Check
from bot.rules.model.encounter import Encounter
from bot.rules.model.grid import SQUARE_FEET, Direction, Square, bearing, feet_between
from bot.rules.model.position import STANDING, Climb, Face
from bot.rules.model.terrain import Terrain
from bot.rules.movement.events import GrabbedAtEdge, Jumped
from bot.rules.movement.step_costs import Mover
from bot.rules.world import footing, turns
from bot.rules.world.checks import NO_LUCK, attempt, chance, check
from bot.rules.world.relief import LOWEST_CLIFF
from bot.rules.world.scene import Scene

RUN_UP_FEET = 10
GRAB_EDGE_DC = 20


class Jump(NamedTuple):
    to: Square
    over: Square  # The last square of the gap.
    dc: int
    backs_up: bool  # It spends its whole round on taking a run-up.


def jumps_in_reach(mover: Mover) -> list[Jump]:
    creature = mover.creature
    if creature.aloft:
        return []
    jumps = [jump_toward(mover, creature.at, direction) for direction in Direction]
    return sorted(filter(None, jumps), key=lambda jump: (jump.dc, feet_between(creature.at, jump.to)))


def jump_toward(mover: Mover, at: Square, direction: Direction) -> Jump | None:
    """To footing about as high as the take-off. A jump from further on starts on a fresh round."""
    creature = mover.creature
    crevasse = footing.crevasse_under(mover.cells(at.toward(direction)))
    if not crevasse or mover.footprint(at).in_crevasse:
        return None
    for gap in range(1, round(crevasse.width / SQUARE_FEET) + 2):
        over, to = at.toward(direction, gap), at.toward(direction, gap + 1)
        landing = mover.footprint(to)
        if landing.in_crevasse:
            continue
        is_level = abs(landing.floor - mover.footprint(at).floor) <= LOWEST_CLIFF * (gap + 1) // 2
        has_room = mover.chart.bounds.covers(creature.space_at(to)) and not (landing.wet or landing.blocked)
        if not (is_level and has_room):
            return None
        has_run_up = at == creature.at and creature.turn.run_up >= RUN_UP_FEET
        actions = turns.actions_left(creature) if at == creature.at else turns.actions_a_round(creature)
        backs_up = not has_run_up and actions == 2 and _has_runway(mover, at, direction)
        slickness = max(Terrain(cell.terrain).row.acrobatics for cell in mover.cells(at))
        return Jump(to, over, crevasse.width * (1 if has_run_up or backs_up else 2) + slickness, backs_up)
    return None


def _has_runway(mover: Mover, at: Square, direction: Direction) -> bool:
    steps = [mover.step(at.toward(direction, -back), at.toward(direction, -back - 1)) for back in (0, 1)]
    return all(step and step.is_walk for step in steps)


def jump_between(mover: Mover, here: Square, there: Square) -> Jump | None:
    jump = jump_toward(mover, here, bearing(here, there))
    return jump if jump and jump.to == there else None


def chance_to_clear(encounter: Encounter, creature: Creature, jump: Jump, luck: Luck = NO_LUCK) -> float:
    return chance(encounter, creature, Check.ACROBATICS, jump.dc - _speed_bonus(creature), luck)


def _speed_bonus(creature: Creature) -> int:
    """±4 for each 10 feet of speed above or below 30."""
    return 4 * int((creature.sheet.speed - 30) / 10)


def leap(scene: Scene, creature: Creature, jump: Jump) -> None:
    """Missing by 4 or less allows a Reflex save to catch the far edge."""
    (turns.spend_rest_of_round if jump.backs_up else turns.spend_move)(creature)
    creature.came_from, creature.turn.moved = None, True
    roll = attempt(scene, creature, Check.ACROBATICS, jump.dc, _speed_bonus(creature))
    if scene.tell(Jumped(creature.who, jump.to, roll=roll)).succeeded:
        displace(scene, creature, jump.to, STANDING)
        return
    creature.order = None
    crevasse = footing.crevasse_under(footing.cells_under(scene.chart, creature, jump.over))
    assert crevasse
    if roll.failed_badly or not _catches_edge(scene, creature):
        fall_into(scene, creature, jump.over, crevasse)
        return
    lip, bottom = (footing.floor_under(scene.chart, creature, at) for at in (jump.to, jump.over))
    depth = max(0, lip - bottom)
    hanging = Climb(Face.CREVASSE, jump.to, jump.over, CREVASSE_DC, depth, height=depth)
    displace(scene, creature, jump.over, hanging, Cause.FORCE)


def _catches_edge(scene: Scene, creature: Creature) -> bool:
    save = check(scene, creature, Check.REFLEX, GRAB_EDGE_DC)
    return scene.tell(GrabbedAtEdge(creature.who, roll=save)).succeeded
