"""Which ground is steep and which gradual: the gentlest, up to the table's share, is gradual."""

import numpy as np

from bot.rules.book.iceberg import SHARES
from bot.rules.model.cells import Cells
from bot.rules.model.grid import Area
from bot.rules.model.sites import BergKind
from bot.rules.model.terrain import Terrain
from bot.terrain.heights import Lie
from bot.terrain.noise import Field, Whole

# A block's limits are found before its last cliffs take some of the steep ground.
CLIFF_ALLOWANCE = 0.975


def find_limit(kind: BergKind, lie: Lie, cells: Cells, area: Area) -> float:
    """The steepness that divides an area's bare ground in the table's proportion."""
    window = area.slices_in(lie.area)
    bare = np.sort(lie.steepness[window][lie.land[window] & (cells["feature"][window] == 0)])
    gradual, steep = SHARES[kind][Terrain.GRADUAL], SHARES[kind][Terrain.STEEP]
    return float(bare[round(len(bare) * gradual / (gradual + steep)) % len(bare)]) if len(bare) else 0


def blend_limits(limits: list[float], side: int) -> Field:
    """From the limits at a block's 3 × 3 corners and midpoints to one for each square, with no steps."""
    places = np.arange(side) * 2 / side
    before, part = places.astype(int), (places % 1)[:, None]
    field: Field = np.reshape(limits, (3, 3)) * CLIFF_ALLOWANCE
    for _ in range(2):
        field = (field[before] * (1 - part) + field[before + 1] * part).T
    return field


def grade(lie: Lie, area: Area, limit: Field | float) -> Whole:
    window = area.slices_in(lie.area)
    return np.where(lie.steepness[window] < limit, Terrain.GRADUAL, Terrain.STEEP) * lie.land[window]
