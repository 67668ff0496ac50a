"""What a creature can do to thin ice: gauge it, smash it and chop it."""

from msgspec.structs import replace

from bot.rules.book import thin_ice
from bot.rules.checks import attempt, modifier_for
from bot.rules.hiding import reveal
from bot.rules.ice import open_hole
from bot.rules.model.cells import INCH, Terrain
from bot.rules.model.creature import Creature, Place
from bot.rules.model.dice import Check
from bot.rules.model.events import Happening
from bot.rules.model.grid import SQUARE_FEET, Area, Square
from bot.rules.scene import Scene
from bot.rules.world import footing
from bot.rules.world.terrain_map import Chart

GAUGE_FEET = 15
GAUGE_REACH_FEET = 30
HIT_POINTS_PER_INCH = 3


def ungauged(chart: Chart, creature: Creature, at: Square | None) -> list[Square]:
    """The ice within 15 feet that nobody has gauged and this creature has not failed on."""
    centre = Area.at(at) if at else creature.space
    return [
        square
        for square in centre.grown(GAUGE_FEET // SQUARE_FEET).squares()
        if chart.cell(square).terrain == Terrain.ICE
        and not chart.cell(square).gauged
        and centre.feet_to(Area.at(square)) <= GAUGE_FEET
        and square not in creature.unsure_of
    ]


def gauge(scene: Scene, creature: Creature, at: Square | None) -> None:
    squares = ungauged(scene.known.chart, creature, at)
    roll = scene.behind_screen(attempt(scene, creature, Check.SURVIVAL, thin_ice.GAUGE_DC))
    if not roll.success:
        creature.unsure_of += squares
        scene.tell(Happening.UNSURE, creature, roll)
        return
    holds = [
        thin_ice.supported_size(thin_ice.row_for(cell.thickness), fragile=bool(cell.fragile))
        for cell in map(scene.chart.cell, squares)
    ]
    _learn(scene, creature, squares)
    note = " to ".join(size.label for size in sorted({min(holds), max(holds)}))
    too_thin = sum(size < footing.load_of(scene.encounter, creature, prone=False) for size in holds)
    scene.tell(Happening.GAUGED, creature, roll, at=at or creature.at, amount=too_thin, note=note)


def ice_over(chart: Chart, creature: Creature, at: Square) -> list[Square]:
    """The squares that a creature would have to break to open its space there."""
    squares = Area.at(at, creature.size.span).squares()
    return [square for square in squares if chart.cell(square).terrain == Terrain.ICE]


def known_break_dc(chart: Chart, creature: Creature, at: Square) -> int | None:
    rows = [footing.row_of(chart.cell(square)) for square in ice_over(chart, creature, at)]
    return max(row.break_dc for row in rows if row) if rows and all(rows) else None


def smash(scene: Scene, creature: Creature, at: Square) -> None:
    """A Strength check against the thickest ice. Only from below does a failure show how thick that is."""
    squares = ice_over(scene.chart, creature, at)
    dc = thin_ice.row_for(_thickest(scene, squares)).break_dc
    roll = attempt(scene, creature, Check.STRENGTH, dc)
    if roll.success:
        reveal(scene, creature)
        scene.tell(Happening.SMASHED, creature, roll, at=at)
        open_hole(scene, at, creature.size)
    elif creature.place is Place.TRAPPED or known_break_dc(scene.known.chart, creature, at):
        _learn(scene, creature, squares)
        scene.tell(Happening.POUNDED, creature, roll, at=at)
    else:
        scene.tell(Happening.POUNDED, creature, scene.behind_screen(roll), at=at)


def chop(scene: Scene, creature: Creature, at: Square) -> None:
    """A handaxe or the like: 1d6 plus Strength, halved under water. It cannot be done unseen."""
    reveal(scene, creature)
    strength = modifier_for(creature, Check.STRENGTH) - creature.bonus + scene.luck.modifier
    roll = replace(scene.roll(Check.CHOP, 1, 6, creature), modifier=strength, situational=scene.luck.modifier)
    damage = max(1, roll.total // 2 if creature.place is Place.TRAPPED else roll.total)
    squares = ice_over(scene.chart, creature, at)
    total = scene.chart.cell(squares[0]).chopped + damage
    if total * INCH >= HIT_POINTS_PER_INCH * _thickest(scene, squares):
        scene.tell(Happening.CHOPPED_THROUGH, creature, roll, at=at, amount=damage)
        open_hole(scene, at, creature.size)
        return
    with scene.ground.edit(Area.at(squares[0])) as cells:
        cells["chopped"] = total
    scene.tell(Happening.CHOPPED, creature, roll, at=at, amount=damage)


def _thickest(scene: Scene, squares: list[Square]) -> int:
    return max(scene.chart.cell(square).thickness for square in squares)


def _learn(scene: Scene, creature: Creature, squares: list[Square]) -> None:
    """What a hidden creature learns stays off the players' map."""
    if creature.hidden:
        return
    area = Area.around(*squares)
    with scene.ground.edit(area) as cells:
        for square in squares:
            row = thin_ice.row_for(scene.chart.cell(square).thickness)
            cells["gauged"][square.y - area.top, square.x - area.left] = row.maximum_size
