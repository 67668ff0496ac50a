"""The shore of a lake and the banks of a river. They depend on the seed and the size alone."""

from functools import lru_cache
from math import sqrt
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from bot.rules.model.grid import OFFSETS, Area, Direction, Square, line
from bot.rules.model.sites import Lake
from bot.terrain.noise import Field, Noise, axes, distance, ease

WIDEST_VERGE = 3  # Squares of land that even the deepest bay leaves at the edge of the map.


# From the near bank to the far one, for each way that a river can flow.
CROSSINGS = {
    flow: crossing
    for downstream, crossing in (
        (Direction.S, Direction.E),
        (Direction.E, Direction.S),
        (Direction.SE, Direction.NE),
        (Direction.NE, Direction.SE),
    )
    for flow in (downstream, downstream.opposite)
}
_DIAGONAL_WIDTH = 0.75  # Of the map's shorter side, which leaves two corners as banks.


class Course(NamedTuple):
    """The squares of an area as a river sees them, whichever way it runs."""

    width: int
    length: int
    across: Field  # Each square's distance from the near side.
    stations: Field  # Distances along the river.
    station: NDArray[np.int_]  # Which of those each square lies at.

    def sample(self, noise: Noise) -> Field:
        return noise.along(self.stations)[self.station]


def chart_course(lake: Lake, area: Area) -> Course:
    y, x = np.ogrid[area.top : area.bottom, area.left : area.right]
    east, south = OFFSETS[lake.crossing]
    if east and south:
        width, length = round(_DIAGONAL_WIDTH * min(lake.columns, lake.rows)), lake.columns + lake.rows
        across = (x - lake.columns // 2 + south * (y - lake.rows // 2)) / sqrt(2) + (width - 1) / 2
        along, step = x - south * y + lake.rows, 1 / sqrt(2)
    elif east:
        width, length, across, along, step = lake.columns, lake.rows, x * 1.0, y, 1
    else:
        width, length, across, along, step = lake.rows, lake.columns, y * 1.0, x, 1
    stations = np.arange(along.min(), along.max() + 1, dtype=float) * step
    return Course(width, length, across, stations, along - along.min())


def measure_offshore(seed: int, lake: Lake, area: Area) -> Field:
    """Roughly how many squares out on the ice each square is. Land is 0 or less."""
    if lake.river:
        return _measure_river(seed, chart_course(lake, area))
    return _measure_lake(seed, lake, *axes(area))


def find_landing(seed: int, lake: Lake) -> Square:
    """The last square of the near shore, on the way across the middle of the map."""
    middle = Square(lake.columns // 2, lake.rows // 2)
    edge = lake.bounds.edge_from(middle, lake.crossing.opposite)
    area, way = Area.around(edge, middle), [edge, *line(edge, middle)]
    offshore = measure_offshore(seed, lake, area)
    ice = np.array([offshore[y - area.top, x - area.left] > 0 for x, y in way])
    return way[max(int(ice.argmax()) - 1, 0)]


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
    """Cached, since every block in a row or a column has the same ones."""
    places = np.arange(first, first + squares, dtype=float)
    swell = Noise(seed, side, max(narrow / 4, 3), max(narrow / 32, 2.5)).along(places)
    return ease(0.42 + 1.2 * swell) * 0.19 * (narrow - 4)


def _measure_river(seed: int, course: Course) -> Field:
    bend = max(min(course.width, 2 * course.length) / 3, 5)
    both, near, far = (course.sample(Noise(seed, name, bend, 3)) for name in ("course", "west", "east"))
    swing = min(0.22 * (course.width - 4), 0.8 * bend)
    from_near = course.across + 0.5 - swing * ease(0.45 + both + 0.7 * near)
    from_far = course.width - course.across - 0.5 - swing * ease(0.45 - both + 0.7 * far)
    return np.minimum(from_near, from_far) - _verge(course.width)


def _verge(narrow: int) -> float:
    return min(0.5 + narrow / 22, WIDEST_VERGE)
