import msgspec
import numpy as np
import pytest

from bot.rules.model.terrain import Terrain
from bot.rules.model.sites import Berg
from tests.terrain.surveying import (
    FIVE_MILES,
    SLOPES,
    is_one_piece,
    read,
    spread,
    start_berg,
    super_berg_view,
    walk,
    whole_berg,
)

TERRAINS = [Terrain.CLIFF, Terrain.CREVASSE, Terrain.POOL, Terrain.GRADUAL, Terrain.STEEP]
GROWLER, STANDARD, SUPER = [10, 0, 0, 50, 40], [15, 5, 5, 20, 55], [20, 5, 10, 15, 50]
BERGS = [(seed, across) for across in (15, 20, 50, 95, 100, 300, 600) for seed in range(8)] + [(0, 1_000)]


def mean_shares(views):
    counts = np.array([np.bincount(cells["terrain"].ravel(), minlength=8)[TERRAINS] for _, cells in views])
    return (100 * counts / counts.sum(axis=1, keepdims=True)).mean(axis=0)


@pytest.mark.parametrize(
    ("across", "column"),
    [
        *((across, GROWLER) for across in (50, 65, 80, 95)),
        *((across, STANDARD) for across in (100, 150, 300, 600)),
        *(pytest.param(across, STANDARD, marks=pytest.mark.slow) for across in (650, 1_000, 2_000)),
    ],
)
def test_shares_follow_the_table(across, column):
    assert mean_shares(whole_berg(seed, across) for seed in range(40)) == pytest.approx(column, abs=2)


@pytest.mark.parametrize("landmark", ["landing", "summit"])
@pytest.mark.parametrize("seeds", [4, pytest.param(40, marks=pytest.mark.slow)])
def test_shares_follow_the_table_in_a_view_of_a_super_berg(landmark, seeds):
    views = (super_berg_view(seed, landmark, 200) for seed in range(seeds))
    assert mean_shares(views) == pytest.approx(SUPER, abs=2)


def test_a_growler_has_no_crevasse_pool_or_wall():
    for seed in range(40):
        _, cells = whole_berg(seed, 95)
        assert not np.isin(cells["terrain"], [Terrain.CREVASSE, Terrain.POOL]).any()
        assert not cells["wall_east"].any() and not cells["wall_south"].any()


@pytest.mark.parametrize(("seed", "across"), BERGS)
def test_the_berg_is_one_piece_as_wide_as_rolled_with_sea_all_round(seed, across):
    berg, cells = whole_berg(seed, across)
    land = cells["terrain"] != Terrain.WATER
    rows, columns = land.nonzero()
    assert (columns.min(), columns.max(), berg.columns) == (8, 7 + across // 5, 16 + across // 5)
    assert 7 <= rows.min() <= 10 and 7 <= berg.rows - 1 - rows.max() <= 10
    assert is_one_piece(land)


@pytest.mark.parametrize(("seed", "across"), BERGS)
def test_the_ground_rises_from_the_sea_to_the_summit(seed, across):
    berg, cells = whole_berg(seed, across)
    sea, summit = cells["terrain"] == Terrain.WATER, cells[berg.summit.y, berg.summit.x]
    assert summit["terrain"] in SLOPES
    assert summit["elevation"] == cells["elevation"].max() == berg.height
    assert ((cells["elevation"] == 0) == sea).all()
    assert cells["elevation"][spread(sea) & np.isin(cells["terrain"], SLOPES)].max() <= 5


@pytest.mark.parametrize(("seed", "across"), BERGS)
def test_the_landing_is_a_slope_by_the_sea_with_room_about_it(seed, across):
    (berg, cells), room = whole_berg(seed, across), 5 if across >= 50 else 3
    x, y = berg.landing
    assert cells[y, x]["terrain"] in SLOPES and cells[y, x - 1]["terrain"] == Terrain.WATER
    assert np.isin(cells["terrain"][y - 1 : y + 2, x - 1 : x + 2], SLOPES).sum() >= room


@pytest.mark.parametrize(("seed", "across"), BERGS)
def test_the_summit_can_be_reached_past_every_wall_and_crevasse(seed, across):
    berg, cells = whole_berg(seed, across)
    passable = ~np.isin(cells["terrain"], [Terrain.WATER, Terrain.CREVASSE])
    reached = walk(berg.landing, passable, cells["wall_east"], cells["wall_south"])
    assert reached[berg.summit.y, berg.summit.x]


def test_slopes_form_regions():
    terrain = whole_berg(0, 600)[1]["terrain"]
    west, east = terrain[:, :-1], terrain[:, 1:]
    assert (east[west == Terrain.GRADUAL] == Terrain.GRADUAL).mean() > 0.6  # Scattered, it would be 0.2.


def test_the_relief_is_the_map_in_small():
    berg, cells = whole_berg(0, 600)
    relief = np.frombuffer(berg.relief, np.uint8).reshape(48, 48)
    rows, columns = ((2 * np.arange(48) + 1) * side // 96 for side in (berg.rows, berg.columns))
    elevation = cells["elevation"][np.ix_(rows, columns)]
    assert ((relief == 0) == (elevation == 0)).all()
    assert relief.max() == 255
    assert np.corrcoef(relief.ravel(), elevation.ravel())[0, 1] > 0.95


@pytest.mark.parametrize("across", [FIVE_MILES, 2 * FIVE_MILES])
@pytest.mark.parametrize("seed", [-(2**53), 2**53])
def test_a_huge_berg_stores_little_at_its_start(seed, across):
    berg, atlas = start_berg(seed, across)
    assert not atlas.chunks
    view = read(berg, atlas, berg.bounds.at(berg.landing).grown(15))
    assert view[15, 15]["terrain"] in SLOPES and view[15, 14]["terrain"] == Terrain.WATER
    assert sum(map(len, atlas.chunks.values())) < 40_000
    assert read(berg, atlas, berg.bounds.at(berg.summit))[0, 0]["elevation"] == berg.height
    assert msgspec.json.decode(msgspec.json.encode(berg), type=Berg) == berg
