"""The GM's changes to the terrain."""

import numpy as np

from bot.rules.model.actions import Paint, RaiseWall, Shatter
from bot.rules.model.cells import SLOPES, Cell, Cells, Terrain, area_marked, chunks_under, raw
from bot.rules.model.encounter import MOST_EDITED_CHUNKS
from bot.rules.model.errors import Why, require
from bot.rules.model.events import Happening
from bot.rules.model.grid import SQUARE_FEET, Area, Direction, Square
from bot.rules.model.sites import Berg
from bot.rules.scene import Scene

WIDEST_PAINT = 200
TALLEST_WALL = 250
_FIRST_PAINTED_FEATURE = 2**31  # Generated features are numbered below this.
_WIDEST_CREVASSE = 250
_LEVEL = (Terrain.WATER, Terrain.ICE, Terrain.SHORE)


def paint(scene: Scene, action: Paint) -> None:
    require(action.terrain in _LEVEL or isinstance(scene.encounter.site, Berg), Why.NOT_A_BERG)
    _require_paintable(scene, action.area)
    before = _as_known(scene, action.area)
    with scene.ground.edit(action.area) as cells:
        if action.terrain in _LEVEL:
            cells[...] = Cell(
                action.terrain, thickness=max(1, action.measure) * (action.terrain is Terrain.ICE)
            )
        else:
            _sculpt(scene, cells, action)
            if (
                action.terrain is Terrain.CREVASSE
                and (lowest := int(cells["elevation"].min())) < action.measure
            ):
                scene.tell(Happening.FLOODED, amount=lowest, secret=True)
    _announce(scene, action.area, before)


def shatter(scene: Scene, action: Shatter) -> None:
    _require_paintable(scene, action.area)
    before = _as_known(scene, action.area)
    with scene.ground.edit(action.area.grown(1)) as cells:
        hole = cells[1:-1, 1:-1]
        broken = np.pad(hole["terrain"] == Terrain.ICE, 2)
        beside = np.lib.stride_tricks.sliding_window_view(broken, (3, 3)).any(axis=(2, 3))
        hole[hole["terrain"] == Terrain.ICE] = Cell()
        cells["fragile"][beside & (cells["terrain"] == Terrain.ICE)] = scene.encounter.round
    _announce(scene, action.area, before)


def raise_wall(scene: Scene, action: RaiseWall) -> None:
    """A square keeps the walls on its east and south borders."""
    require(isinstance(scene.encounter.site, Berg), Why.NOT_A_BERG)
    _require_paintable(scene, action.area)
    area = action.area
    strip, field = {
        Direction.N: (area._replace(top=area.top - 1, bottom=area.top), "wall_south"),
        Direction.S: (area._replace(top=area.bottom - 1), "wall_south"),
        Direction.W: (area._replace(left=area.left - 1, right=area.left), "wall_east"),
        Direction.E: (area._replace(left=area.right - 1), "wall_east"),
    }[action.side]
    before = _as_known(scene, area)
    with scene.ground.edit(strip) as cells:
        cells[field] = min(action.height, TALLEST_WALL)
    _announce(scene, area, before)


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


def _require_paintable(scene: Scene, area: Area) -> None:
    bounds, last = scene.chart.bounds, Square(area.right - 1, area.bottom - 1)
    require(bounds.covers(area), Why.OFF_MAP, square=last.name, map=bounds.name)
    require(max(area.columns, area.rows) <= WIDEST_PAINT, Why.TOO_MUCH_PAINT)
    require(len({*scene.encounter.edits, *chunks_under(area)}) <= MOST_EDITED_CHUNKS, Why.TOO_MUCH_PAINT)


def _as_known(scene: Scene, area: Area) -> Cells:
    return raw(scene.known.chart.window(area.grown(1)))


def _announce(scene: Scene, area: Area, before: Cells) -> None:
    """The players hear only of the squares where they can see a difference."""
    scene.tell(Happening.PAINTED, note=area.name, secret=True)
    changed = area_marked(_as_known(scene, area) != before, area.grown(1))
    if changed is None:
        return
    scene.tell(Happening.RESHAPED, at=changed.corner, note=changed.name)
    for creature in scene.encounter.creatures:
        if creature.order:
            creature.order.route = []
        if creature.space.feet_to(changed) <= SQUARE_FEET:  # The face that it was on may be gone.
            creature.climb = None
