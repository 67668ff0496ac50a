import numpy as np
import pytest

from bot.rules.model.terrain import Terrain
from bot.terrain import berg as berg_module
from bot.terrain.crevasses import add_crevasses
from tests.terrain.surveying import (
    SLOPES,
    features,
    is_one_piece,
    read,
    spread,
    start_berg,
    super_berg_view,
    whole_berg,
)


@pytest.fixture(params=[(0, 600), (3, 600), (5, 300), (1, 100), (0, 1_000), None], ids=str)
def view(request):
    return whole_berg(*request.param) if request.param else super_berg_view(1, "summit", 200)


def test_only_features_have_ids(view):
    _, cells = view
    is_feature = np.isin(cells["terrain"], [Terrain.CLIFF, Terrain.CREVASSE, Terrain.POOL])
    assert ((cells["feature"] > 0) == is_feature).all()
    assert cells["feature"].max() < 2**31


def test_a_cliff_is_a_band_as_deep_as_its_height_demands(view):
    berg, cells = view
    for near, own, cliff in features(cells, Terrain.CLIFF):
        assert cliff["drop"] in {min(feet, berg.height) for feet in range(10, 101, 10)}
        assert is_one_piece(own)
        around = spread(own) & ~own
        above = ~own & (near["elevation"] >= cliff["elevation"])
        assert (around & above).any() and (around & ~above).any()
        # No square is further from the top than the cliff is deep, and a deep cliff is no mere line.
        depth = 4 if cliff["drop"] > 60 else 2 if cliff["drop"] >= 30 else 1
        from_top = abs(np.argwhere(own)[:, None] - np.argwhere(above)).max(axis=2).min(axis=1)
        assert depth // 2 <= from_top.max() <= depth


def test_a_crevasse_has_rolled_dimensions(view):
    for near, own, crevasse in features(view[1], Terrain.CREVASSE):
        assert crevasse["drop"] in (25, 50, 75, 100) and 5 <= crevasse["width"] <= 30
        assert is_one_piece(own)
        length = np.hypot(*(side - 2 for side in own.shape))
        assert length <= 300 / 5 + 6
        if length >= 20 and Terrain.WATER not in near["terrain"]:
            assert own.sum() / length == pytest.approx(crevasse["width"] / 5, abs=1.3)


def test_a_pool_is_small_shallow_and_no_higher_than_its_bank(view):
    for near, own, pool in features(view[1], Terrain.POOL):
        assert 1 <= pool["drop"] <= 5 and max(own.shape) - 2 <= 6
        assert is_one_piece(own)
        assert near["elevation"][spread(own)].min() == near["elevation"][own].max()


def test_walls_stand_at_steps_on_one_border_in_fifty(view):
    berg, cells = view
    lowest, highest = (20, 200) if berg.across > 2_000 else (10, 80)
    rolled = {0} | {min(feet, berg.height) for feet in range(lowest, highest + 1, 10)}
    walled = 0
    for walls, elevation in (
        (cells["wall_east"].T, cells["elevation"].T),
        (cells["wall_south"], cells["elevation"]),
    ):
        assert set(np.unique(walls)) <= rolled
        assert (elevation[:-1] != elevation[1:])[walls[:-1] > 0].all()
        walled += np.count_nonzero(walls)
    assert walled / (2 * np.count_nonzero(cells["terrain"])) == pytest.approx(0.02, abs=0.006)


def test_one_crevasse_in_three_is_hidden():
    views = (whole_berg(seed, 600)[1] for seed in range(40))
    hidden = [one["crust"] > 0 for cells in views for _, _, one in features(cells, Terrain.CREVASSE)]
    assert np.mean(hidden) == pytest.approx(1 / 3, abs=0.06)


@pytest.mark.parametrize(("seed", "across"), [(0, 600), (1, 600), (0, 1_000)])
def test_under_their_crusts_a_berg_looks_as_if_it_had_no_hidden_crevasses(seed, across, monkeypatch):
    berg, cells = whole_berg(seed, across)
    seen, crusted = cells.copy(), cells["crust"] > 0
    assert crusted.any() and np.isin(cells["crust"][crusted], SLOPES).all()
    seen["terrain"][crusted] = cells["crust"][crusted]
    for secret in ("crust", "drop", "width", "feature"):
        seen[secret][crusted] = 0

    def add_open_crevasses(plot, hidden):
        if not hidden:
            add_crevasses(plot, hidden=False)

    monkeypatch.setattr(berg_module, "add_crevasses", add_open_crevasses)
    plain, atlas = start_berg(seed, across)
    assert plain == berg and (read(plain, atlas) == seen).all()
