"""Thin ice in play: the end-of-round roll, holes and fragile ice."""

from collections.abc import Iterable
from typing import NamedTuple

import numpy as np
from msgspec.structs import replace
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray

from bot.rules.book import thin_ice
from bot.rules.hazards.events import Broke, Groaned, Held, StayedDry
from bot.rules.hazards.hiding import reveal
from bot.rules.model.cells import INCH, Cell, Cells
from bot.rules.model.creature import Creature
from bot.rules.model.dice import Check
from bot.rules.model.grid import Area, Square
from bot.rules.model.sites import THICKEST_ICE
from bot.rules.model.sizes import Size
from bot.rules.model.terrain import Terrain
from bot.rules.world import footing
from bot.rules.world.scene import Scene
from bot.rules.world.visibility import Sight


class Strain(NamedTuple):
    creature: Creature
    at: Square
    over: int


def tested_loads(sight: Sight) -> list[Strain]:
    """Who is rolled for."""
    return one_to_a_space(_worst_strain(sight, one) for one in sight.encounter.creatures)


def one_to_a_space(strains: Iterable[Strain]) -> list[Strain]:
    """A shared space gets one roll, but a hidden creature never takes a seen one's."""
    tested, taken = [], set[tuple[Square, bool]]()
    overloads = [strain for strain in strains if strain.over]
    for strain in sorted(overloads, key=lambda strain: (-strain.over, -strain.creature.size)):
        claims = {
            (square, strain.creature.hidden) for square in strain.creature.space_at(strain.at).squares()
        }
        if not taken >= claims:
            taken |= claims
            tested.append(strain)
    return tested


def _worst_strain(sight: Sight, creature: Creature) -> Strain:
    places = (creature.at, *creature.turn.crossed)
    return max(
        (Strain(creature, at, footing.overload(sight, creature, at)) for at in places),
        key=lambda one: one.over,
    )


def roll_for_breaks(scene: Scene) -> None:
    """Every roll is made against the ice as it was, so order never matters."""
    breaks = [strain for strain in tested_loads(scene) if not _holds(scene, *strain)]
    for creature, at, _ in breaks:
        open_hole(scene, at, creature.size)
    for creature, _, _ in breaks:
        if not footing.is_open_water(footing.cells_under(scene.chart, creature), creature.size):
            scene.tell(StayedDry(creature.who))


def _holds(scene: Scene, creature: Creature, at: Square, over: int) -> bool:
    die = scene.roll(Check.ICE, 1, 20, creature)
    penalty = thin_ice.penalty(over, first_size_counts=scene.encounter.rulings.first_size_penalty)
    roll = replace(
        die, modifier=penalty, dc=thin_ice.HOLDS_DC, success=die.rolled + penalty >= thin_ice.HOLDS_DC
    )
    if not roll.success:
        reveal(scene, creature)
        scene.tell(Broke(creature.who, at, roll=roll))
        return False
    roll = scene.behind_screen(roll)
    if footing.heard_creaking(scene.chart, creature, at):
        scene.tell(Groaned(creature.who, at, roll=roll))
    else:
        scene.tell(Held(creature.who, at, roll=roll, secret=roll.secret))
    return True


def open_hole(scene: Scene, at: Square, size: Size) -> None:
    """A hole of the creature's space. One under Small only marks its square."""
    with scene.ground.edit(Area.at(at, size.span).grown(1)) as cells:
        cells["fragile"][cells["terrain"] == Terrain.ICE] = scene.encounter.round
        hole = cells[1:-1, 1:-1]
        ice = hole["terrain"] == Terrain.ICE
        if size >= Size.SMALL:
            hole[ice] = Cell()
        else:
            hole["pinhole"][ice & (hole["pinhole"] < size)] = size


def set_thickness(
    scene: Scene, cells: Cells, where: NDArray[np.bool_], thickness: NDArray[np.int_] | int
) -> None:
    """For the ice in a window that has a square to spare all round. With nothing left it is a break."""
    ice = where & (cells["terrain"] == Terrain.ICE)
    broken = ice & (thin_ice.HIT_POINTS_PER_INCH * thickness <= cells["chopped"].astype(int) * INCH)
    cells["thickness"] = np.where(ice, np.clip(thickness, 0, THICKEST_ICE), cells["thickness"])
    cells[broken] = Cell()
    beside = sliding_window_view(np.pad(broken, 1), (3, 3)).any(axis=(2, 3))
    cells["fragile"][beside & (cells["terrain"] == Terrain.ICE)] = scene.encounter.round


def firm_up(scene: Scene, rounds_skipped: int = 0) -> None:
    """Under the ruling that ice is fragile only for some rounds after the one in which it broke."""
    lasts, now = scene.encounter.rulings.fragile_rounds, scene.encounter.round + rounds_skipped
    for area in scene.ground.edited_areas() if lasts else ():
        with scene.ground.edit(area) as cells:
            old = (cells["fragile"] > 0) & (cells["fragile"] <= max(0, now - lasts))
            cells["fragile"][old] = 0
            cells["creaked"][old] = 0
