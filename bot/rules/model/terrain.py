"""Each kind of terrain, as one row of properties."""

from collections.abc import Callable
from enum import IntEnum
from typing import NamedTuple, assert_never

import numpy as np
from numpy.typing import NDArray


class Row(NamedTuple):
    character: str  # In a text map.
    label: str
    footing: bool = True
    land: bool = False  # Dry and sure ground, where a party can gather.
    swimmable: bool = False  # There is deep water in it or under it.
    level: bool = False  # It always lies at the height of the water.
    slow: bool = False  # It costs double to enter.
    blocks: bool = False  # Nothing can enter it, and a rope can be tied to it.
    acrobatics: int = 0  # What it adds to the DC.


class Terrain(IntEnum):
    WATER = 0
    SHORE = 1
    ICE = 2
    GRADUAL = 3
    STEEP = 4
    CLIFF = 5
    CREVASSE = 6
    POOL = 7
    TREE = 8
    BOULDER = 9

    @property
    def row(self) -> Row:
        # fmt: off
        match self:
            case Terrain.WATER:    return Row("~", "open water", footing=False, swimmable=True, level=True)
            case Terrain.SHORE:    return Row("=", "shore", land=True, level=True)
            case Terrain.ICE:      return Row("?", "ice", swimmable=True, level=True, slow=True, acrobatics=5)
            case Terrain.GRADUAL:  return Row(".", "gradual slope", land=True, acrobatics=2)
            case Terrain.STEEP:    return Row("^", "steep slope", land=True, acrobatics=4)
            case Terrain.CLIFF:    return Row("#", "cliff", slow=True)
            case Terrain.CREVASSE: return Row("v", "crevasse", footing=False)
            case Terrain.POOL:     return Row("o", "pool", slow=True, acrobatics=3)
            case Terrain.TREE:     return Row("*", "tree", level=True, blocks=True)
            case Terrain.BOULDER:  return Row("@", "boulder", level=True, blocks=True)
            case _:                assert_never(self)
        # fmt: on


def _column(holds: Callable[[Row], bool]) -> NDArray[np.bool_]:
    """One property of every terrain. Index it with a square's terrain, or with an array of them."""
    return np.array([holds(terrain.row) for terrain in Terrain])


HAS_FOOTING = _column(lambda row: row.footing)
IS_LAND = _column(lambda row: row.land)
IS_SWIMMABLE = _column(lambda row: row.swimmable)
IS_SLOW = _column(lambda row: row.slow)
IS_BLOCKED = _column(lambda row: row.blocks)
SLOPES = (Terrain.GRADUAL, Terrain.STEEP)
