import msgspec
import numpy as np
import pytest

from bot.rules.model.grid import Area
from bot.rules.model.sites import Berg
from bot.rules.model.terrain import Terrain
from tests.marks import mostly_slow
from tests.terrain.survey import (
    FIVE_MILES,
    SEEDS,
    SLOPES,
    can_reach_summit,
    descents,
    is_one_piece,
    limit_of,
    read,
    start_berg,
    view_berg,
    whole_berg,
)

TERRAINS = [Terrain.CLIFF, Terrain.CREVASSE, Terrain.POOL, Terrain.GRADUAL, Terrain.STEEP]
GROWLER, STANDARD, SUPER = [10, 0, 0, 50, 40], [15, 5, 5, 20, 55], [20, 5, 10, 15, 50]
BERGS = [(seed, across) for across in (15, 20, 50, 95, 100, 300, 600) for seed in range(8)] + [(0, 1_000)]


def shares(cells):
    counts = np.bincount(cells["terrain"].ravel(), minlength=8)[TERRAINS]
    return 100 * counts / counts.sum()


@pytest.mark.parametrize("seeds", SEEDS)
@pytest.mark.parametrize(
    ("across", "column"),
    [
        *((across, GROWLER) for across in (50, 95)),
        *((across, STANDARD) for across in (100, 150, 300, 600, 1_000)),
        (FIVE_MILES, SUPER),
    ],
)
@pytest.mark.thorough
def test_shares_follow_the_table(across, column, seeds):
    if across == FIVE_MILES:  # A view holds only a few of its terraces, so views vary more than bergs do.
        seeds = range(seeds.start, seeds.stop + 30)
    found = np.array([shares(view_berg(seed, across)[1]) for seed in seeds])
    assert found.mean(axis=0) == pytest.approx(column, abs=2)
    assert np.median(abs(found - column).max(axis=1)) <= 2


def test_a_growler_has_no_crevasse_pool_or_wall():
    for seed in range(10):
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
    assert summit["terrain"] in SLOPES or across < 50
    assert summit["elevation"] == cells["elevation"].max() == berg.height
    assert ((cells["elevation"] == 0) == sea).all()


@pytest.mark.parametrize(("seed", "across"), BERGS)
def test_the_landing_is_a_low_slope_by_the_sea_with_room_about_it(seed, across):
    (berg, cells), room = whole_berg(seed, across), 5 if across >= 50 else 3
    x, y = berg.landing
    assert cells[y, x]["terrain"] in SLOPES and cells[y, x - 1]["terrain"] == Terrain.WATER
    assert cells[y, x]["elevation"] < 10
    assert np.isin(cells["terrain"][y - 1 : y + 2, x - 1 : x + 2], SLOPES).sum() >= room


@pytest.mark.parametrize("across", [650, 900, 1_400, 2_001])
def test_a_berg_of_a_few_blocks_has_a_landing_on_any_seed(across):
    for seed in range(60):
        berg, _ = start_berg(seed, across)
        assert abs(berg.landing.y - berg.rows / 2) < 0.3 * berg.rows


def assert_only_faces_are_steep(berg, cells):
    for step in descents(cells):
        ordinary = step.on_surface & (step.top["terrain"] != Terrain.CLIFF) & (step.wall == 0)
        assert step.feet[ordinary].max() <= limit_of(berg)
        assert step.feet[ordinary & (step.foot["terrain"] == Terrain.WATER)].max(initial=0) < 10


@pytest.mark.parametrize("seeds", SEEDS)
@pytest.mark.parametrize("across", [50, 100, 300, 600, 1_000, FIVE_MILES])
@pytest.mark.thorough
def test_no_ordinary_step_is_over_its_limit(across, seeds):
    for seed in seeds:
        assert_only_faces_are_steep(*view_berg(seed, across))


@pytest.mark.parametrize("size", mostly_slow([(2_100, 1_000), (1_000, 500), (5_000, 2_000)]), ids=str)
@pytest.mark.thorough
def test_the_blocks_of_a_tall_berg_meet_with_no_step_over_the_limit(size):
    for seed in range(4):
        berg, atlas = start_berg(seed, *size)
        assert_only_faces_are_steep(berg, read(berg, atlas, Area.at(berg.summit).grown(200)))


@pytest.mark.parametrize(
    ("across", "height"), [(15, 5), (15, 2_000), (100, 10), (600, 5), (600, 19), (600, 300), (800, 2_000)]
)
@pytest.mark.thorough
def test_a_berg_of_the_gms_own_figures_is_sound(across, height):
    for seed in range(3):
        berg, cells = whole_berg(seed, across, height)
        assert cells[berg.summit.y, berg.summit.x]["elevation"] == cells["elevation"].max() == height
        assert_only_faces_are_steep(berg, cells)
        assert can_reach_summit(berg, cells, climbing=True)


@pytest.mark.parametrize(
    ("across", "height", "feet"), [(500, 250, 10), (600, 25, 10), (400, 250, 14), (50, 250, 145)]
)
def test_the_steepest_step_grows_only_on_a_berg_taller_than_half_its_width(across, height, feet):
    assert start_berg(1, across, height)[0].steepest_step == feet


@pytest.mark.parametrize("seeds", SEEDS)
@pytest.mark.parametrize("across", [50, 100, 150, 300, 600])
@pytest.mark.thorough
def test_there_is_always_a_way_up_with_no_dc_above_15(across, seeds):
    assert [seed for seed in seeds if not can_reach_summit(*whole_berg(seed, across), climbing=True)] == []


@pytest.mark.parametrize("seed", mostly_slow(range(10)))
@pytest.mark.thorough
def test_a_super_berg_has_a_way_up_across_all_its_blocks(seed):
    assert can_reach_summit(*whole_berg(seed, 2_500), climbing=True)


@pytest.mark.parametrize(("count", "within"), [(44, 0.15), pytest.param(330, 0.07, marks=pytest.mark.slow)])
@pytest.mark.thorough
def test_about_half_of_standard_summits_take_a_check(count, within):
    bergs = (whole_berg(seed, 100 + seed % 11 * 50) for seed in range(count))
    assert np.mean([can_reach_summit(*berg, climbing=False) for berg in bergs]) == pytest.approx(
        0.5, abs=within
    )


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
    assert np.corrcoef(relief.ravel(), elevation.ravel())[0, 1] > 0.95


@pytest.mark.parametrize("across", [FIVE_MILES, 2 * FIVE_MILES])
@pytest.mark.parametrize("seed", [-(2**53), 2**53])
def test_a_huge_berg_stores_little_at_its_start(seed, across):
    berg, atlas = start_berg(seed, across)
    assert not atlas.chunks
    view = read(berg, atlas, berg.bounds.at(berg.landing).grown(15))
    assert view[15, 15]["terrain"] in SLOPES and view[15, 14]["terrain"] == Terrain.WATER
    assert sum(map(len, atlas.chunks.values())) < 80_000
    assert read(berg, atlas, berg.bounds.at(berg.summit))[0, 0]["elevation"] == berg.height
    assert msgspec.json.decode(msgspec.json.encode(berg), type=Berg) == berg
