import numpy as np
import pytest

from bot.rules.model.terrain import Terrain
from bot.terrain import make_lake
from tests.terrain.survey import is_one_piece, read, spread, walk

SIZES = [(6, 6), (7, 12), (30, 30), (100, 60), (1_056, 6), (6, 1_056)]


def survey(seed, columns=30, rows=30, river=False, thickness=None):
    lake, atlas = make_lake(seed, columns=columns, rows=rows, river=river, thickness=thickness)
    cells = read(lake, atlas)
    return lake, cells, cells["terrain"] == Terrain.ICE


@pytest.mark.parametrize(("columns", "rows"), [(1, 1), (30, 30), (200, 3)])
def test_one_thickness_makes_a_sheet(columns, rows):
    lake, cells, ice = survey(1, columns, rows, thickness=(300, 300))
    assert lake.sheet and lake.landing == (columns // 2, rows // 2)
    assert ice.all() and (cells["thickness"] == 300).all()


@pytest.mark.parametrize(("columns", "rows"), SIZES)
@pytest.mark.parametrize("river", [False, True])
@pytest.mark.parametrize("seed", [-5, 2**53])
def test_ice_lies_between_shores_with_a_landing_on_the_west(seed, river, columns, rows):
    lake, cells, ice = survey(seed, columns, rows, river)
    x, y = lake.landing
    assert (cells["terrain"][~ice] == Terrain.SHORE).all()
    assert not ice[:, [0, -1]].any()
    assert ice.any(axis=1).all() if river else not ice[[0, -1]].any()
    assert y == rows // 2 and not ice[y, : x + 1].any() and ice[y, x + 1]
    assert is_one_piece(ice)


@pytest.mark.parametrize("river", [False, True])
@pytest.mark.parametrize("thickness", [(0, 1), (200, 500), (100, 60_000)])
def test_a_range_bounds_the_ice_and_leaves_the_shore_alone(river, thickness):
    lake, cells, ice = survey(3, river=river, thickness=thickness)
    usual, _, usual_ice = survey(3, river=river)
    assert thickness[0] <= cells["thickness"][ice].min() < cells["thickness"].max() <= thickness[1]
    assert lake.landing == usual.landing and (ice == usual_ice).all()


@pytest.mark.parametrize("river", [False, True])
def test_the_usual_ice_is_dangerous_but_a_careful_medium_party_can_cross(river):
    dangers, crossings = [], []
    for seed in range(40):
        _, cells, ice = survey(seed, river=river)
        thickness, shallows = cells["thickness"], ice & spread(~ice)
        assert thickness[shallows].mean() > 1.3 * thickness[ice & ~shallows].mean()
        dangers.append((thickness[ice] < 400).mean())
        safe = (thickness >= 400) | ~ice if river else (thickness >= 400) & ~shallows
        safe[:, :10] = safe[:, 20:] = True
        crossings.append(walk((0, 0), safe)[0, -1])
    assert min(dangers) > 0.03 and 0.12 < np.mean(dangers) < 0.35
    assert np.mean(crossings) > 0.7


def test_a_river_is_thinnest_over_its_current():
    thickness = np.mean([survey(seed, river=True)[1]["thickness"] for seed in range(20)], axis=(0, 1))
    assert thickness[13:17].mean() < 0.8 * thickness[[8, 21]].mean()
