"""Turning a scene file and a seed into an encounter."""

import numpy as np
from msgspec.structs import replace

from bot.parsing.measures import read_thickness, read_thickness_range
from bot.parsing.places import read_area
from bot.rules.gm import arrivals, painting
from bot.rules.hazards.displace import Cause, displace, shift
from bot.rules.model.actions import Add, Paint
from bot.rules.model.cells import Cell
from bot.rules.model.creature import Creature, Effect, Order, Side, Task
from bot.rules.model.encounter import ROUND_SECONDS
from bot.rules.model.grid import SQUARE_FEET, Area, Square
from bot.rules.model.plot import Plot
from bot.rules.model.position import PRONE, Carried
from bot.rules.model.sites import Lake, Site
from bot.rules.model.terrain import IS_BLOCKED, Terrain
from bot.rules.world.scene import Scene
from bot.scenes.scripts import BergMap, LakeMap, Part, Patch, Script
from bot.table.new_games import BergWish, Opening, open_berg, open_lake
from bot.terrain.dice import MapDice

LANDING_SQUARES = 4  # How far from the landing still counts as there.
_TERRAINS = {terrain.row.label: terrain for terrain in Terrain}


def stage(script: Script, seed: int) -> Opening:
    """Nothing of the setting-up is told or logged."""
    opening = _open_map(script.map, seed)
    scene = Scene(opening.encounter, opening.atlas)
    encounter, places = scene.encounter, _Places(scene.encounter.site, seed, script.places)
    for patch in script.ground:
        for _ in range(patch.count):
            _lay(scene, patch, places.draw(patch.at))
    (ward,) = _cast(scene, script.ward, places)
    for part in script.creatures:
        for creature in _cast(scene, part, places):
            if part.rides:
                displace(scene, creature, ward.at, Carried(ward.id), Cause.PLACING)
            if part.side is Side.FOE and not script.hunt:
                creature.order = Order(creature.at, Task.CHASE)
    clocks = filter(None, (script.hunt, script.deadline))
    encounter.clocks = [Effect(clock.name, clock.rounds * ROUND_SECONDS) for clock in clocks]
    encounter.plot = Plot(
        title=script.title,
        read_aloud=script.read_aloud,
        aim=places.fill_in(script.aim),
        notes=tuple(map(places.fill_in, script.notes)),
        endings=script.endings,
        ward=ward.id,
        safety=_safety(script, encounter.site),
        deadline=script.deadline.name if script.deadline else None,
        hunt=script.hunt.name if script.hunt else None,
    )
    scene.ground.save()
    if isinstance(site := encounter.site, Lake):
        # For the GM to read. So small a map is stored whole, and never made from this again.
        cells = scene.chart.window(site.bounds)
        ice = cells["thickness"][cells["terrain"] == Terrain.ICE]
        encounter.site = replace(site, thinnest=min(site.thinnest, int(ice.min())))
    return opening._replace(encounter=encounter)


class _Places:
    def __init__(self, site: Site, seed: int, areas: dict[str, str]) -> None:
        self._bounds, self._dice = site.bounds, MapDice(seed, "scene")
        self._named = {str(landmark): square for landmark, square in site.fixed_landmarks.items()}
        for name, area in areas.items():
            self._named[name] = self.draw(area)

    def draw(self, place: str) -> Square:
        if place in self._named:
            return self._named[place]
        squares = read_area(place, self._bounds).squares()
        return squares[self._dice.below(len(squares))]

    def fill_in(self, text: str) -> str:
        return text.format_map({name: square.name for name, square in self._named.items()})


def _open_map(wish: LakeMap | BergMap, seed: int) -> Opening:
    if isinstance(wish, BergMap):
        return open_berg(seed, BergWish(across=wish.across, height=wish.height))
    return open_lake(seed, read_thickness_range(wish.thickness), wish.width, wish.length, river=wish.river)


def _lay(scene: Scene, patch: Patch, centre: Square) -> None:
    """A round patch of ice changes only ice, and a tree grows only on a bank, clear of the landing's row."""
    reach, terrain = patch.radius // SQUARE_FEET, _TERRAINS.get(patch.paint, Terrain.ICE)
    area = Area.at(centre).grown(reach).clipped(scene.chart.bounds)
    if not terrain.row.level:
        elevation = scene.chart.cell(centre).elevation
        painting.paint(scene, Paint(area, terrain, patch.depth, elevation=elevation))
        return
    ys, xs = np.ogrid[area.top : area.bottom, area.left : area.right]
    within = (xs - centre.x) ** 2 + (ys - centre.y) ** 2 <= (reach + 0.4) ** 2
    with scene.ground.edit(area) as cells:
        if terrain is Terrain.ICE:
            cells["thickness"][within & (cells["terrain"] == Terrain.ICE)] = read_thickness(patch.paint)
        elif terrain.row.blocks:
            is_clear = abs(ys - scene.encounter.site.landing.y) > 1
            cells[within & is_clear & (cells["terrain"] == Terrain.SHORE)] = Cell(terrain)
        else:
            cells[within] = Cell(terrain)


def _cast(scene: Scene, part: Part, places: _Places) -> list[Creature]:
    at = places.draw(part.at)
    with scene.ground.edit(Area.at(at, part.sheet.size.span)) as cells:
        cells[IS_BLOCKED[cells["terrain"]]] = Cell(Terrain.SHORE)
    arrivals.add(scene, Add(part.sheet, at, part.count, side=part.side, under_ice=part.under_ice))
    added = scene.encounter.creatures[-part.count :]
    for creature in added if part.prone else ():
        shift(scene, creature, PRONE)
    return added


def _safety(script: Script, site: Site) -> Area:
    """The far shore is in the east."""
    match script.safety:
        case "shore":
            return site.bounds
        case "far shore":
            return site.bounds._replace(left=site.columns // 2)
        case "landing":
            return Area.at(site.landing).grown(LANDING_SQUARES).clipped(site.bounds)
