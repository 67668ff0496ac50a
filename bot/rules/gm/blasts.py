"""Bursts, cones and lines: the squares that they cover, and what they do to thin ice."""

import numpy as np
from numpy.typing import NDArray

from bot.rules.book.thin_ice import HIT_POINTS_PER_INCH
from bot.rules.gm.events import Blasted, BlastReport
from bot.rules.gm.painting import require_room_to_edit
from bot.rules.hazards.creaks import CreakWatch
from bot.rules.hazards.ice_breaks import set_thickness
from bot.rules.model.actions import Blast, Shape, Spread
from bot.rules.model.cells import INCH
from bot.rules.model.errors import Why, require
from bot.rules.model.grid import OFFSETS, SQUARE_FEET, Area, Square, bearing
from bot.rules.model.terrain import Terrain
from bot.rules.world import footing
from bot.rules.world.scene import Scene


def blast(scene: Scene, action: Blast) -> None:
    """Energy does half damage to ice. The damage to whoever is inside is the GM's to enter."""
    spread, bounds = action.spread, scene.chart.bounds
    require(bounds.grown(1).covers(Area.at(spread.at)), Why.OFF_MAP, square=spread.at.name, map=bounds.name)
    area, covered = _coverage(spread)
    require_room_to_edit(scene, area.clipped(bounds))
    squares, damage = set(squares_of(spread, bounds)), action.damage // (1 if action.full else 2)
    inside = [one for one in scene.encounter.creatures if not squares.isdisjoint(one.space.squares())]
    strains = [(one, footing.overload(scene, one)) for one in scene.encounter.creatures]
    with scene.ground.edit(area) as cells:
        ice = covered & (cells["terrain"] == Terrain.ICE)
        set_thickness(scene, cells, ice, _thinned(cells["thickness"], damage))
        cells["gauged"][ice] = 0  # Everyone saw the blast, so nobody trusts the old marks.
        left = cells["thickness"][ice & (cells["terrain"] == Terrain.ICE)].tolist()
    broken, thickness = int(ice.sum()) - len(left), (min(left, default=0), max(left, default=0))
    scene.tell(Blasted(spread, breaks_ice=broken > 0))
    scene.tell(BlastReport(damage, *thickness, broken, [one.who for one in inside], secret=True))
    for creature, strain in strains:  # Those on the rim of a new hole too.
        if footing.overload(scene, creature) > strain:
            CreakWatch(scene).listen(creature)


def squares_of(spread: Spread, bounds: Area) -> list[Square]:
    area, covered = _coverage(spread)
    squares = (Square(area.left + x, area.top + y) for y, x in np.argwhere(covered).tolist())
    return [square for square in squares if bounds.covers(Area.at(square))]


def _coverage(spread: Spread) -> tuple[Area, NDArray[np.bool_]]:
    """Measured to each square's far corner, with diagonals 5, 10, 5. The area has a square to spare."""
    (x, y), reach, (east, south) = spread.at, spread.feet // SQUARE_FEET, spread.toward
    area = Area(x - reach, y - reach, x + reach, y + reach).grown(1)
    down, across = np.mgrid[-reach - 1 : reach + 1, -reach - 1 : reach + 1] + 0.5  # To each square's centre.
    far = np.stack([abs(across), abs(down)]) + 0.5
    covered = far.max(axis=0) + far.min(axis=0) // 2 <= reach
    if spread.shape is Shape.CONE:
        east, south = OFFSETS[bearing(Square(0, 0), Square(east, south))]
        covered &= east * across + south * down >= abs(east * down - south * across)
    elif spread.shape is Shape.LINE:
        along, aside, run, rise = (
            (across, down, east, south) if abs(east) >= abs(south) else (down, across, south, east)
        )
        covered &= (along * run > 0) & (np.floor(along * rise / run) == np.floor(aside))
    return area, covered


def _thinned(thickness: NDArray[np.uint16], damage: int) -> NDArray[np.int_]:
    """Thirds of an inch cannot be stored exactly, so whole hit points are recovered first."""
    per_point = INCH / HIT_POINTS_PER_INCH
    points = thickness / per_point
    points = np.where(np.rint(np.rint(points) * per_point) == thickness, np.rint(points), points)
    thinned: NDArray[np.int_] = np.rint((points - damage) * per_point).astype(int)
    return thinned
