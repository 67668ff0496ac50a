"""The shore of a lake and the banks of a river. They depend on the seed and the size alone."""

from functools import lru_cache

import numpy as np

from bot.rules.model.grid import Area, Square
from bot.rules.model.sites import Lake
from bot.terrain.noise import Field, Noise, axes, distance, ease

WIDEST_VERGE = 3  # Squares of land that even the deepest bay leaves at the edge of the map.


def measure_offshore(seed: int, lake: Lake, area: Area) -> Field:
    """Roughly how many squares out on the ice each square is. Land is 0 or less."""
    return (_measure_river if lake.river else _measure_lake)(seed, lake, *axes(area))


def find_landing(seed: int, lake: Lake) -> Square:
    """The last square of the west shore, halfway down the map."""
    y = lake.rows // 2
    ice = measure_offshore(seed, lake, Area(0, y, lake.columns, y + 1))[0] > 0
    return Square(max(int(ice.argmax()) - 1, 0), y)


def _measure_lake(seed: int, lake: Lake, xs: Field, ys: Field) -> Field:
    """A box with round corners, with headlands pushed into each side."""
    narrow = min(lake.columns, lake.rows)
    radius = 0.34 * narrow

    def headlands(side: str, places: Field) -> Field:
        return _push_headlands(seed, side, narrow, places[0], len(places))

    from_west, from_east = (
        xs - headlands("west", ys)[:, None],
        lake.columns - 1 - xs - headlands("east", ys)[:, None],
    )
    from_north, from_south = (
        ys[:, None] - headlands("north", xs),
        lake.rows - 1 - ys[:, None] - headlands("south", xs),
    )
    east = np.maximum(radius - np.minimum(from_west, from_east), 0)
    south = np.maximum(radius - np.minimum(from_north, from_south), 0)
    return radius + 0.5 - distance(east, south) - _verge(narrow)


@lru_cache(maxsize=64)
def _push_headlands(seed: int, side: str, narrow: int, first: float, squares: int) -> Field:
    """Kept, since every block in a row or a column has the same ones."""
    places = np.arange(first, first + squares, dtype=float)
    swell = Noise(seed, side, max(narrow / 4, 3), max(narrow / 32, 2.5)).along(places)
    return ease(0.42 + 1.2 * swell) * 0.19 * (narrow - 4)


def _measure_river(seed: int, lake: Lake, xs: Field, ys: Field) -> Field:
    bend = max(min(lake.columns, 2 * lake.rows) / 3, 5)
    course, west, east = (
        Noise(seed, name, bend, 3).along(ys)[:, None] for name in ("course", "west", "east")
    )
    swing = min(0.22 * (lake.columns - 4), 0.8 * bend)
    from_west = xs + 0.5 - swing * ease(0.45 + course + 0.7 * west)
    from_east = lake.columns - xs - 0.5 - swing * ease(0.45 - course + 0.7 * east)
    return np.minimum(from_west, from_east) - _verge(lake.columns)


def _verge(narrow: int) -> float:
    return min(0.5 + narrow / 22, WIDEST_VERGE)
