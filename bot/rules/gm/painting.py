"""The GM's changes to the terrain."""

from collections.abc import Iterator
from contextlib import contextmanager

import numpy as np
from msgspec.structs import replace

from bot.rules.gm.events import Flooded, Painted, Reshaped
from bot.rules.hazards.displace import shift
from bot.rules.hazards.falls import fall
from bot.rules.hazards.ice_breaks import set_thickness
from bot.rules.model.actions import Paint, RaiseWall, Shatter, Thicken
from bot.rules.model.cells import Cell, Cells, area_marked, chunks_under, raw
from bot.rules.model.creature import Creature
from bot.rules.model.encounter import MOST_EDITED_CHUNKS
from bot.rules.model.errors import Why, require
from bot.rules.model.grid import OFFSETS, SQUARE_FEET, Area, Direction, Square
from bot.rules.model.position import STANDING, Climb
from bot.rules.model.terrain import SLOPES, Terrain
from bot.rules.movement.step_costs import Mover
from bot.rules.world import footing
from bot.rules.world.scene import Scene

WIDEST_PAINT = 200
TALLEST_WALL = 250
_FIRST_PAINTED_FEATURE = 2**31  # Generated features are numbered below this.
_WIDEST_CREVASSE = 250


def paint(scene: Scene, action: Paint) -> None:
    if not action.terrain.row.level:
        scene.encounter.site.as_berg()
    with _painting(scene, action.area), scene.ground.edit(action.area) as cells:
        if action.terrain.row.level:
            _level(cells, action)
            return
        _sculpt(scene, cells, action)
        if action.terrain is Terrain.CREVASSE and (lowest := int(cells["elevation"].min())) < action.measure:
            scene.tell(Flooded(lowest, secret=True))


def _level(cells: Cells, action: Paint) -> None:
    """Ice keeps the players' marks, or their vanishing would show where it was changed."""
    marks = cells[["gauged", "creaked"]].copy()
    cells[...] = Cell(action.terrain)
    if action.terrain is Terrain.ICE:
        cells["thickness"], cells[["gauged", "creaked"]] = max(1, action.measure), marks


def thicken(scene: Scene, action: Thicken | Shatter) -> None:
    """Only ice is touched. Shattering leaves none."""
    with _painting(scene, action.area), scene.ground.edit(action.area.grown(1)) as cells:
        within = np.pad(np.ones((action.area.rows, action.area.columns), bool), 1)
        thickness = cells["thickness"].astype(int) + action.change if isinstance(action, Thicken) else 0
        set_thickness(scene, cells, within, thickness)


def raise_wall(scene: Scene, action: RaiseWall) -> None:
    """A wall is a real step, so the area is lifted until that side stands so far above its neighbour."""
    scene.encounter.site.as_berg()
    # Turned so that the wall runs along the top row, with the ground outside in the row above.
    turns = list(Direction).index(action.side)
    is_stored_inside = action.side in (Direction.E, Direction.S)
    with _painting(scene, action.area), scene.ground.edit(action.area.grown(1)) as cells:
        turned = np.rot90(cells, turns)[:-1, 1:-1]
        outside, inside = turned[0], turned[1:]
        turned[int(is_stored_inside)]["wall_east" if OFFSETS[action.side][0] else "wall_south"] = (
            action.height
        )
        step = inside[0]["elevation"].astype(int) - outside["elevation"]
        lift = np.where(abs(step) == action.height, 0, action.height - step) if action.height else 0
        is_ground = inside["elevation"] > 0
        inside["elevation"] = np.maximum(inside["elevation"].astype(int) + lift, 1) * is_ground


def _sculpt(scene: Scene, cells: Cells, action: Paint) -> None:
    """A hidden crevasse goes only under slopes, which go on looking as they did."""
    seen = scene.known.chart.window(action.area)
    where = np.isin(seen["terrain"], SLOPES) | (not action.hidden)
    require(where.any(), Why.NO_SLOPE)
    if not action.hidden:
        cells["elevation"] = _elevation(seen, action)
        for mark in ("thickness", "fragile", "gauged", "creaked", "pinhole", "chopped", "pitons"):
            cells[mark] = 0
    scene.encounter.features_painted += 1
    is_feature, is_crevasse = action.terrain not in SLOPES, action.terrain is Terrain.CREVASSE
    narrow_way = SQUARE_FEET * min(action.area.columns, action.area.rows)
    cells["crust"][where] = seen["terrain"][where] if action.hidden else 0
    cells["terrain"][where] = action.terrain
    cells["drop"][where] = action.measure * is_feature
    cells["width"][where] = min(narrow_way, _WIDEST_CREVASSE) * is_crevasse
    cells["feature"][where] = (_FIRST_PAINTED_FEATURE + scene.encounter.features_painted) * is_feature


def _elevation(seen: Cells, action: Paint) -> Cells | int:
    """A cliff's squares are its top, so a new one stands its height above the ground that was there."""
    if action.elevation is not None:
        return action.elevation
    ground = seen["elevation"].astype(int) - seen["drop"] * (seen["terrain"] == Terrain.CLIFF)
    raised: Cells = np.maximum(ground, 1) + action.measure * (action.terrain is Terrain.CLIFF)
    return raised


def require_room_to_edit(scene: Scene, area: Area) -> None:
    edited = scene.encounter.edits.keys()
    require(len(edited | chunks_under(area)) <= max(MOST_EDITED_CHUNKS, len(edited)), Why.TOO_MUCH_PAINT)


@contextmanager
def _painting(scene: Scene, area: Area) -> Iterator[None]:
    """The players hear only of the squares where they can see a difference."""
    bounds, last, chart = scene.chart.bounds, Square(area.right - 1, area.bottom - 1), scene.known.chart
    require(bounds.covers(area), Why.OFF_MAP, square=last.name, map=bounds.name)
    require(max(area.columns, area.rows) <= WIDEST_PAINT, Why.TOO_MUCH_PAINT)
    require_room_to_edit(scene, area)
    before = raw(chart.window(area.grown(1)))
    near = [one for one in scene.encounter.creatures if one.space.feet_to(area) <= SQUARE_FEET]
    floors = [footing.floor_under(chart, creature) for creature in near]
    yield
    scene.tell(Painted(area, secret=True))
    if changed := area_marked(raw(chart.window(area.grown(1))) != before, area.grown(1)):
        scene.tell(Reshaped(changed))
        for order in filter(None, (creature.order for creature in scene.encounter.creatures)):
            order.route = []
        for creature, floor in zip(near, floors, strict=True):
            _meet_new_ground(scene, creature, floor)


def _meet_new_ground(scene: Scene, creature: Creature, old_floor: int) -> None:
    """Ground that is raised or lowered takes a creature with it. A crevasse or the sea opens under it."""
    mover, height = Mover(scene.known, creature), old_floor
    if climb := creature.climb:
        if face := _same_face(mover, climb):
            shift(scene, creature, face)
            return
        height += int(climb.height) if climb.foot == creature.at else 0
        shift(scene, creature, STANDING)
    under = mover.footprint(creature.at)
    if creature.is_afoot and not creature.aloft and (under.in_crevasse or under.wet) and height > under.floor:
        fall(scene, creature, creature.at, height - int(under.floor))


def _same_face(mover: Mover, climb: Climb) -> Climb | None:
    """The face that a creature is on, with its height as it is now, unless it is gone."""
    ends = {climb.to, mover.creature.at} - {climb.foot}  # None is left once a climber has turned back.
    steps = [mover.step(climb.foot, end) for end in ends or map(climb.foot.toward, Direction)]
    faces = [step.climb for step in steps if step and step.climb and step.climb.top and not step.climb.down]
    if not faces:
        return None
    face = min(faces, key=lambda one: abs(one.top - climb.top))
    return replace(climb, face=face.face, dc=face.dc, top=face.top, height=min(climb.height, face.top))
