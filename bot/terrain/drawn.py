"""A lake or river that the GM drew: where the party arrives, and which way the far shore lies."""

from functools import partial

import numpy as np

from bot.rules.model.cells import Cells, pack
from bot.rules.model.grid import Direction, Square, bearing
from bot.rules.model.sites import Lake
from bot.rules.model.terrain import IS_LAND, IS_SWIMMABLE, Terrain
from bot.rules.world.atlas import Atlas
from bot.terrain.chunks import cut_into_chunks, open_atlas
from bot.terrain.lake import draw_lake
from bot.terrain.masks import spread
from bot.terrain.noise import Mask


def make_drawn_lake(seed: int, cells: Cells, flow: Direction | None) -> tuple[Lake, Atlas]:
    """`cells` must hold some ice. With a `flow` it is a river."""
    ice = cells["terrain"] == Terrain.ICE
    land, wet = IS_LAND[cells["terrain"]], IS_SWIMMABLE[cells["terrain"]]
    landing, crossing = _find_crossing(land, wet) or _find_beach(land, ice)
    lake = Lake(
        columns=cells.shape[1],
        rows=cells.shape[0],
        landing=landing,
        river=flow is not None,
        sheet=not land.any(),
        thinnest=int(cells["thickness"][ice].min()),
        thickest=int(cells["thickness"].max()),
        flow=flow or Direction.S,
        crossing=crossing,
        drawn=True,
    )
    chunks = {key: pack(chunk) for key, chunk in cut_into_chunks(cells, lake.bounds, lake.bounds).items()}
    return lake, open_atlas(partial(draw_lake, seed, lake), lake.bounds, chunks)


def _find_crossing(land: Mask, wet: Mask) -> tuple[Square, Direction] | None:
    """East or south, whichever leads from bank to bank more often, from as near the middle as can be."""
    rows, columns = _find_banks(land, wet), _find_banks(land.T, wet.T)
    # Only lines that meet the ice count, or a wide margin of land would decide it.
    if rows and len(rows) / wet.any(axis=1).sum() >= 0.9 * len(columns) / wet.any(axis=0).sum():
        y = min(rows, key=lambda y: abs(y - land.shape[0] // 2))
        return Square(rows[y], y), Direction.E
    if columns:
        x = min(columns, key=lambda x: abs(x - land.shape[1] // 2))
        return Square(x, columns[x]), Direction.S
    return None


def _find_banks(land: Mask, wet: Mask) -> dict[int, int]:
    """For each row with land before and after its ice, the last square of land before."""
    banks = {}
    for row in np.flatnonzero(wet.any(axis=1)).tolist():
        first, last = np.flatnonzero(wet[row])[[0, -1]]
        if land[row, :first].any() and land[row, last:].any():
            banks[row] = int(np.flatnonzero(land[row, :first])[-1])
    return banks


def _find_beach(land: Mask, ice: Mask) -> tuple[Square, Direction]:
    """With one shore, the middle of its edge, facing out. With none, the middle of the ice."""
    if not land.any():
        return _find_middle(ice), Direction.E
    edge = land & spread(ice)
    return _find_middle(edge if edge.any() else land), bearing(_find_middle(land), _find_middle(ice))


def _find_middle(mask: Mask) -> Square:
    squares = np.argwhere(mask.T)
    return Square(*squares[np.square(squares - squares.mean(axis=0)).sum(axis=1).argmin()].tolist())
