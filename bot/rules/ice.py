"""Thin ice in play: the end-of-round roll, holes and fragile ice."""

from collections.abc import Container
from typing import NamedTuple

from msgspec.structs import replace

from bot.rules.book import thin_ice
from bot.rules.hiding import reveal
from bot.rules.model.cells import Cell, Terrain
from bot.rules.model.creature import Creature
from bot.rules.model.dice import Check
from bot.rules.model.events import Happening
from bot.rules.model.grid import Area, Square
from bot.rules.model.sizes import Size
from bot.rules.scene import Scene
from bot.rules.world import footing
from bot.rules.world.visibility import Sight


class Strain(NamedTuple):
    creature: Creature
    at: Square
    over: int


def overload(sight: Sight, creature: Creature, at: Square | None = None) -> int:
    """By how many sizes the creature is too big for the ice under it."""
    cells = footing.cells_under(sight.chart, creature, at)
    if not (footing.has_ice(cells) and footing.loads_ice(creature)):
        return 0
    return footing.sizes_over(cells, footing.load_of(sight.encounter, creature))


def tested_loads(sight: Sight, spared: Container[int] = ()) -> list[Strain]:
    """Who is rolled for. A shared space gets one roll, but a hidden creature never takes a seen one's."""
    strains = [_worst_strain(sight, one, one.id in spared) for one in sight.encounter.creatures]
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


def _worst_strain(sight: Sight, creature: Creature, spared: bool) -> Strain:
    """One who is spared is not tested where it stands."""
    strains = [
        Strain(creature, at, 0 if spared and at == creature.at else overload(sight, creature, at))
        for at in (creature.at, *creature.turn.crossed)
    ]
    return max(strains, key=lambda strain: strain.over)


def roll_for_breaks(scene: Scene, spared: Container[int]) -> None:
    """Every roll is made against the ice as it was, so order never matters."""
    breaks = [strain for strain in tested_loads(scene, spared) if not _holds(scene, *strain)]
    for creature, at, _ in breaks:
        open_hole(scene, at, creature.size)
    for creature, _, _ in breaks:
        if not footing.is_open_water(footing.cells_under(scene.chart, creature), creature.size):
            scene.tell(Happening.STAYED_DRY, creature)


def _holds(scene: Scene, creature: Creature, at: Square, over: int) -> bool:
    die = scene.roll(Check.ICE, 1, 20, creature)
    penalty = thin_ice.penalty(over, first_size_counts=scene.encounter.rulings.first_size_penalty)
    roll = replace(
        die, modifier=penalty, dc=thin_ice.HOLDS_DC, success=die.rolled + penalty >= thin_ice.HOLDS_DC
    )
    if not roll.success:
        reveal(scene, creature)
        scene.tell(Happening.BROKE, creature, roll, at=at)
        return False
    roll = scene.behind_screen(roll)
    if footing.heard_creaking(scene.chart, creature, at):
        scene.tell(Happening.GROANED, creature, roll, at=at)
    else:
        scene.tell(Happening.HELD, creature, roll, at=at, secret=roll.secret)
    return True


def open_hole(scene: Scene, at: Square, size: Size) -> None:
    """A hole of the creature's space, and a fragile ring around it."""
    with scene.ground.edit(Area.at(at, size.span).grown(1)) as cells:
        cells["fragile"][cells["terrain"] == Terrain.ICE] = scene.encounter.round
        hole = cells[1:-1, 1:-1]
        ice = hole["terrain"] == Terrain.ICE
        if size >= Size.SMALL:
            hole[ice] = Cell()
        else:
            hole["pinhole"][ice & (hole["pinhole"] < size)] = size


def firm_up(scene: Scene) -> None:
    """Under the ruling that ice is fragile only for some rounds after the one in which it broke."""
    lasts = scene.encounter.rulings.fragile_rounds
    for area in scene.ground.edited_areas() if lasts else ():
        with scene.ground.edit(area) as cells:
            old = (cells["fragile"] > 0) & (cells["fragile"] <= max(0, scene.encounter.round - lasts))
            cells["fragile"][old] = 0
            cells["creaked"][old] = 0
