"""Making maps and measuring them."""

from functools import cache

import numpy as np

from bot.rules.book.iceberg import Figures, kind_of
from bot.rules.model.terrain import Terrain
from bot.rules.model.grid import Area
from bot.rules.world.terrain_map import Chart
from bot.terrain import make_berg

FIVE_MILES = 26_400
SLOPES = (Terrain.GRADUAL, Terrain.STEEP)


def start_berg(seed, across):
    height = (seed * 7 % 10 + 1) * 25
    return make_berg(seed, Figures(kind_of(across), across, height, 9 * height))


def read(site, atlas, area=None):
    return Chart(site.bounds, atlas.chunk).window(area or site.bounds)


@cache
def whole_berg(seed, across):
    berg, atlas = start_berg(seed, across)
    return berg, read(berg, atlas)


@cache
def super_berg_view(seed, landmark, side):
    berg, atlas = start_berg(seed, FIVE_MILES)
    return berg, read(berg, atlas, Area.at(getattr(berg, landmark), 0).grown(side // 2))


def spread(mask):
    padded = np.pad(mask, 1)
    return mask | padded[:-2, 1:-1] | padded[2:, 1:-1] | padded[1:-1, :-2] | padded[1:-1, 2:]


def walk(start, passable, wall_east=None, wall_south=None):
    """The squares reached from `start`, an (x, y), with no diagonal step and across no wall."""
    east = passable[:, :-1] & passable[:, 1:] & (wall_east is None or wall_east[:, :-1] == 0)
    south = passable[:-1] & passable[1:] & (wall_south is None or wall_south[:-1] == 0)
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
