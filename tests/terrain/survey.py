"""Makes maps and measures them, by the rule texts and with none of the engine's own step rule."""

from functools import cache
from itertools import product
from typing import NamedTuple

import numpy as np
import pytest

from bot.rules.book.iceberg import Figures, kind_of
from bot.rules.model.grid import Area
from bot.rules.model.terrain import Terrain
from bot.rules.world.terrain_map import Chart
from bot.terrain import make_berg

FIVE_MILES = 26_400
SLOPES = (Terrain.GRADUAL, Terrain.STEEP)
SEEDS = [pytest.param(range(10), id="few"), pytest.param(range(10, 90), id="many", marks=pytest.mark.slow)]


def start_berg(seed, across, height=None):
    """Ten seeds in a row give each height of 1d10 × 25."""
    height = height or (seed * 7 % 10 + 1) * 25
    return make_berg(seed, Figures(kind_of(across), across, height, 9 * height))


def read(site, atlas, area=None):
    return Chart(site.bounds, atlas.chunk).window(area or site.bounds)


@cache
def whole_berg(seed, across, height=None):
    berg, atlas = start_berg(seed, across, height)
    return berg, read(berg, atlas)


@cache
def view_berg(seed, across):
    """All of a berg, or 200 squares a side of a super berg: round its landing and its summit in turn."""
    if across <= 2_000:
        return whole_berg(seed, across)
    berg, atlas = start_berg(seed, across)
    area = Area.at(berg.summit if seed % 2 else berg.landing, 0).grown(100).clipped(berg.bounds)
    return berg, read(berg, atlas, area)


class Descents(NamedTuple):
    """Every step in one direction, from each square that is off the rim."""

    top: np.ndarray
    foot: np.ndarray
    feet: np.ndarray
    wall: np.ndarray  # On a diagonal, any wall that meets the corner.
    direction: tuple[int, int]

    @property
    def on_surface(self):
        return (self.top["terrain"] != Terrain.CREVASSE) & (self.foot["terrain"] != Terrain.CREVASSE)


def descents(cells):
    def moved(field, x, y):
        return field[1 + y : len(field) - 1 + y, 1 + x : field.shape[1] - 1 + x]

    for x, y in product((-1, 0, 1), repeat=2):
        if x or y:
            west, north, wall = min(x, 0), min(y, 0), np.zeros(1, int)
            for row in (0, y) if x else ():
                wall = np.maximum(wall, moved(cells["wall_east"], west, row))
            for column in (0, x) if y else ():
                wall = np.maximum(wall, moved(cells["wall_south"], column, north))
            top, foot = moved(cells, 0, 0), moved(cells, x, y)
            yield Descents(top, foot, top["elevation"].astype(int) - foot["elevation"], wall, (x, y))


def limit_of(berg):
    return 10 if 2 * berg.height <= berg.across else berg.steepest_step


def can_reach_summit(berg, cells, *, climbing):
    """From the landing, past no wall and through no crevasse or sea; and past no cliff unless `climbing`."""
    moves = []
    for top, foot, feet, wall, (x, y) in descents(cells):
        higher = np.where(feet > 0, top["terrain"], foot["terrain"])
        is_cliff = (higher == Terrain.CLIFF) & (abs(feet) >= 10) | (abs(feet) > limit_of(berg))
        solid = ~np.isin(foot["terrain"], [Terrain.WATER, Terrain.CREVASSE])
        moves.append((x, y, solid & (wall == 0) & (climbing | ~is_cliff)))
    reached, count = np.zeros(cells.shape, bool), 0
    reached[berg.landing.y, berg.landing.x] = True
    while count != (count := np.count_nonzero(reached)):
        for x, y, allowed in moves:
            reached[1 + y : berg.rows - 1 + y, 1 + x : berg.columns - 1 + x] |= reached[1:-1, 1:-1] & allowed
    return reached[berg.summit.y, berg.summit.x]


def spread(mask):
    padded = np.pad(mask, 1)
    return mask | padded[:-2, 1:-1] | padded[2:, 1:-1] | padded[1:-1, :-2] | padded[1:-1, 2:]


def walk(start, passable):
    """The squares reached from `start`, an (x, y), with no diagonal step."""
    east, south = passable[:, :-1] & passable[:, 1:], passable[:-1] & passable[1:]
    reached, count = np.zeros_like(passable), 0
    reached[start[1], start[0]] = True
    while count != (count := np.count_nonzero(reached)):
        reached[:, 1:] |= reached[:, :-1] & east
        reached[:, :-1] |= reached[:, 1:] & east
        reached[1:] |= reached[:-1] & south
        reached[:-1] |= reached[1:] & south
    return reached


def is_one_piece(mask):
    return walk(np.argwhere(mask)[0][::-1], mask).sum() == mask.sum()


def features(cells, terrain):
    """For each feature wholly in view: the cells round it, which of them are its own, and one of those."""
    ids = np.ascontiguousarray(cells["feature"])
    for feature in np.unique(ids[cells["terrain"] == terrain]):
        (top, left), (bottom, right) = (end(np.argwhere(ids == feature), 0) for end in (np.min, np.max))
        if min(top, left) > 0 and bottom < ids.shape[0] - 1 and right < ids.shape[1] - 1:
            near = cells[top - 1 : bottom + 2, left - 1 : right + 2]
            own = near["feature"] == feature
            assert len(set(near[own][["terrain", "drop", "width"]].tolist())) == 1
            yield near, own, near[own][0]
