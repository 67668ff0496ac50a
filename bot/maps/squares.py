"""Facts about the squares in view, which the pictures and the text both need."""

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray

from bot.rules.book.thin_ice import TABLE
from bot.rules.model.cells import CELL, Cells, raw
from bot.rules.model.grid import Area
from bot.rules.model.sizes import Size
from bot.rules.model.terrain import Terrain
from bot.rules.world.footing import table_rows
from bot.rules.world.visibility import Sight
from bot.terrain.noise import Mask

type Numbers = NDArray[np.intp]


def read_fragile(cells: Cells) -> Mask:
    fragile: Mask = (cells["fragile"] > 0) & (cells["terrain"] == Terrain.ICE)
    return fragile


def read_support(cells: Cells, *, truth: bool) -> Numbers:
    """The largest Size that each square is known to hold now; 0 where that is not known."""
    sizes = np.array([0, *(row.maximum_size for row in TABLE)])
    sound = sizes[table_rows(cells)] if truth else cells["gauged"] * (cells["terrain"] == Terrain.ICE)
    return np.where(sound > Size.FINE, sound - read_fragile(cells), sound).astype(np.intp)


def read_with_border(sight: Sight, area: Area) -> Cells:
    """An area and the ring round it. The map's edge is carried outward, so that it grows no false coast."""
    wanted = area.grown(1)
    known = wanted.clipped(sight.chart.bounds)
    rows = np.arange(wanted.top, wanted.bottom) - known.top
    columns = np.arange(wanted.left, wanted.right) - known.left
    return raw(sight.chart.window(known)).take(rows, 0, mode="clip").take(columns, 1, mode="clip").view(CELL)


def read_surface(cells: Cells) -> NDArray[np.uint8]:
    """Each square's terrain, with a hidden crevasse as the slope that covers it."""
    return np.where(cells["crust"], cells["crust"], cells["terrain"])


def find_borders(around: Mask) -> Mask:
    """For east, south, west and north: the true squares within the ring whose neighbour that way is not."""
    beyond = np.array([around[1:-1, 2:], around[2:, 1:-1], around[1:-1, :-2], around[:-2, 1:-1]])
    return around[1:-1, 1:-1] & ~beyond


def read_ground(cells: Cells) -> NDArray[np.uint8]:
    """The surface under trees and boulders. A tree is on shore, and a boulder in its surroundings."""
    ground = read_surface(cells)
    ground[ground == Terrain.TREE] = Terrain.SHORE
    if (boulders := ground == Terrain.BOULDER).any():
        kinds = np.array([Terrain.SHORE, Terrain.ICE, Terrain.WATER])
        near = sliding_window_view(np.pad(ground, 1, "edge"), (3, 3))[boulders]
        ground[boulders] = kinds[(near[..., None] == kinds).sum(axis=(1, 2)).argmax(axis=1)]
    return ground
