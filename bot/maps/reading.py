"""What a window of cells says about its ice, shared by the pictures and the text."""

import numpy as np
from numpy.typing import NDArray

from bot.rules.book.thin_ice import TABLE
from bot.rules.model.cells import Cells
from bot.rules.model.encounter import Encounter
from bot.rules.model.grid import Area, Square
from bot.rules.model.sites import Berg
from bot.rules.model.sizes import Size
from bot.rules.model.terrain import Terrain
from bot.rules.world.footing import table_rows
from bot.rules.world.terrain_map import on_piece

Mask = NDArray[np.bool_]
Numbers = NDArray[np.intp]

TERRAIN_NAMES = {
    Terrain.WATER: "open water",
    Terrain.SHORE: "shore",
    Terrain.ICE: "ice",
    Terrain.GRADUAL: "gradual slope",
    Terrain.STEEP: "steep slope",
    Terrain.CLIFF: "cliff",
    Terrain.CREVASSE: "crevasse",
    Terrain.POOL: "pool",
}


def read_fragile(cells: Cells) -> Mask:
    fragile: Mask = (cells["fragile"] > 0) & (cells["terrain"] == Terrain.ICE)
    return fragile


def read_support(cells: Cells, *, truth: bool) -> Numbers:
    """The largest Size that each square is known to hold now; 0 where that is not known."""
    sizes = np.array([0, *(row.maximum_size for row in TABLE)])
    sound = sizes[table_rows(cells)] if truth else cells["gauged"] * (cells["terrain"] == Terrain.ICE)
    return np.where(sound > Size.FINE, sound - read_fragile(cells), sound).astype(np.intp)


def list_squares(mask: Mask, area: Area) -> list[Square]:
    return [Square(area.left + x, area.top + y) for y, x in np.argwhere(mask).tolist()]


def find_summit(encounter: Encounter) -> Square | None:
    """A berg's summit, unless it was left behind when the berg broke up."""
    site, piece = encounter.site, encounter.piece
    if isinstance(site, Berg) and (piece is None or on_piece(piece, Area.at(site.summit)).all()):
        return site.summit
    return None
