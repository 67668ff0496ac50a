"""Gauging, breaking and chopping thin ice."""

from collections.abc import Sequence
from typing import final

from msgspec.structs import replace

from bot.rules.book import thin_ice
from bot.rules.hazards.events import AboutSquare
from bot.rules.hazards.hiding import reveal
from bot.rules.hazards.ice_breaks import open_hole
from bot.rules.model.cells import INCH
from bot.rules.model.creature import Creature, Luck
from bot.rules.model.dice import Check
from bot.rules.model.errors import Why
from bot.rules.model.events import About
from bot.rules.model.grid import SQUARE_FEET, Area, Direction, Square
from bot.rules.model.sizes import Size
from bot.rules.model.terrain import Terrain
from bot.rules.movement.goals import visible_other
from bot.rules.verbs.declaration import Actor, Cost, Needs, Urgency, Verb
from bot.rules.world import footing
from bot.rules.world.checks import attempt, modifier_for
from bot.rules.world.scene import Scene
from bot.rules.world.terrain_map import Chart, is_half_chopped

GAUGE_FEET = 15
GAUGE_REACH_FEET = 30


# fmt: off
class Unsure(About): ...
class Smashed(AboutSquare): ...
class Pounded(AboutSquare): ...
class ChoppedThrough(AboutSquare): ...

class Gauged(AboutSquare):
    least: Size
    most: Size
    too_thin: int  # How many of the squares would not hold the gauger.

class Chopped(AboutSquare):
    damage: int
    halved: bool = False
    weakened: bool = False
# fmt: on


@final
class Gauge(Verb[Square | None]):
    """Around a square, or with none around the creature's own space."""

    cost, needs, urgency = Cost.STANDARD, Needs.FOOTING, Urgency.CAUTION

    def targets(self, actor: Actor) -> Sequence[Square | None]:
        return [None]

    def aim_of(self, target: Square | None) -> Square | None:
        return target

    def named(self, actor: Actor, aim: Square | int) -> Sequence[Square]:
        at = visible_other(actor.sight, actor.creature, aim).at if isinstance(aim, int) else aim
        is_near = actor.creature.space.feet_to(Area.at(at)) <= GAUGE_REACH_FEET
        return [at] if is_near and actor.sight.chart.bounds.covers(Area.at(at)) else []

    def objection(self, actor: Actor, target: Square | None) -> Why | None:
        return None if _ungauged(actor.sight.chart, actor.creature, target) else Why.NO_TARGET

    def chance(self, actor: Actor, target: Square | None, luck: Luck) -> float | None:
        """Anyone may squint at the ice, so it is never shown or refused as hopeless."""
        return actor.chance(Check.SURVIVAL, thin_ice.GAUGE_DC, luck) or None

    def perform(self, scene: Scene, creature: Creature, target: Square | None) -> None:
        squares = _ungauged(scene.known.chart, creature, target)
        roll = scene.behind_screen(attempt(scene, creature, Check.SURVIVAL, thin_ice.GAUGE_DC))
        if not roll.success:
            creature.unsure_of += squares
            scene.tell(Unsure(creature.who, roll=roll))
            return
        holds = [
            thin_ice.supported_size(thin_ice.row_for(cell.thickness), fragile=bool(cell.fragile))
            for cell in map(scene.chart.cell, squares)
        ]
        _learn(scene, creature, squares)
        too_thin = sum(size < footing.load_of(scene.encounter, creature, prone=False) for size in holds)
        scene.tell(Gauged(creature.who, target or creature.at, min(holds), max(holds), too_thin, roll=roll))


class _AtIce(Verb[Square]):
    cost, urgency = Cost.STANDARD, Urgency.ESCAPE

    def targets(self, actor: Actor) -> Sequence[Square]:
        """From below, the ice overhead. From above, the ice alongside: first where someone is trapped."""
        creature = actor.creature
        places = [creature.at] if creature.is_trapped else []
        if creature.is_afoot:
            trapped = [one for one in actor.encounter.creatures if one.is_trapped and not one.hidden]
            places = [one.at for one in trapped if one.feet_to(creature) <= SQUARE_FEET]
            places += [creature.at.toward(direction, creature.size.span) for direction in Direction]
        return [at for at in places if _ice_over(actor.sight.chart, creature, at)]

    def aim_of(self, target: Square) -> Square:
        return target


@final
class Break(_AtIce):
    """A Strength check against the strongest ice. Only from below does a failure show how thick that is."""

    def chance(self, actor: Actor, target: Square, luck: Luck) -> float | None:
        dc = _break_dc(actor.sight.chart, actor.creature, target)
        return None if dc is None else actor.chance(Check.STRENGTH, dc, luck)

    def perform(self, scene: Scene, creature: Creature, target: Square) -> None:
        dc = _break_dc(scene.chart, creature, target) or thin_ice.TABLE[0].break_dc
        roll = attempt(scene, creature, Check.STRENGTH, dc)
        if roll.success:
            reveal(scene, creature)
            scene.tell(Smashed(creature.who, target, roll=roll))
            open_hole(scene, target, creature.size)
        elif creature.is_trapped or _break_dc(scene.known.chart, creature, target):
            _learn(scene, creature, _ice_over(scene.chart, creature, target))
            scene.tell(Pounded(creature.who, target, roll=roll))
        else:
            scene.tell(Pounded(creature.who, target, roll=scene.behind_screen(roll)))


@final
class Chop(_AtIce):
    """A handaxe or the like: 1d6 plus Strength, halved under water. It cannot be done unseen."""

    needs = Needs.HANDS | Needs.OWN_FEET

    def perform(self, scene: Scene, creature: Creature, target: Square) -> None:
        reveal(scene, creature)
        strength = modifier_for(creature, Check.STRENGTH) - creature.bonus + scene.luck.modifier
        roll = replace(
            scene.roll(Check.CHOP, 1, 6, creature), modifier=strength, situational=scene.luck.modifier
        )
        damage = max(1, roll.total // 2 if creature.is_trapped else roll.total)
        ice = [scene.chart.cell(square) for square in _ice_over(scene.chart, creature, target)]
        total, thickest = max(cell.chopped for cell in ice) + damage, max(cell.thickness for cell in ice)
        if total * INCH >= thin_ice.HIT_POINTS_PER_INCH * thickest:
            scene.tell(ChoppedThrough(creature.who, target, roll=roll))
            open_hole(scene, target, creature.size)
            return
        with scene.ground.edit(creature.space_at(target)) as cells:
            cells["chopped"][cells["terrain"] == Terrain.ICE] = total
        weakened = is_half_chopped(total, thickest)
        scene.tell(Chopped(creature.who, target, damage, creature.is_trapped, weakened, roll=roll))


def _ungauged(chart: Chart, creature: Creature, at: Square | None) -> list[Square]:
    """The ice within 15 feet that nobody has gauged and this creature has not failed on."""
    centre, tried = Area.at(at) if at else creature.space, set(creature.unsure_of)
    return [
        square
        for square in centre.grown(GAUGE_FEET // SQUARE_FEET).squares()
        if (cell := chart.cell(square)).terrain == Terrain.ICE
        and not (cell.gauged or square in tried)
        and centre.feet_to(Area.at(square)) <= GAUGE_FEET
    ]


def _ice_over(chart: Chart, creature: Creature, at: Square) -> list[Square]:
    """The squares that a creature would have to break to open its space there."""
    return [square for square in creature.space_at(at).squares() if chart.cell(square).terrain == Terrain.ICE]


def _break_dc(chart: Chart, creature: Creature, at: Square) -> int | None:
    """None if any of the ice is of unknown strength."""
    cells = [chart.cell(square) for square in _ice_over(chart, creature, at)]
    dcs = [
        row.break_dc + thin_ice.WEAKENED_DC * is_half_chopped(cell.chopped, cell.thickness)
        for cell in cells
        if (row := footing.row_of(cell))
    ]
    return max(dcs) if len(dcs) == len(cells) else None


def _learn(scene: Scene, creature: Creature, squares: list[Square]) -> None:
    """What a hidden creature learns stays off the players' map."""
    if creature.hidden:
        return
    area = Area.around(*squares)
    with scene.ground.edit(area) as cells:
        for square in squares:
            row = thin_ice.row_for(scene.chart.cell(square).thickness)
            cells["gauged"][square.y - area.top, square.x - area.left] = row.maximum_size


IceVerb = Break | Chop | Gauge
IceEvent = Gauged | Unsure | Smashed | Pounded | Chopped | ChoppedThrough
