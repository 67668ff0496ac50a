import numpy as np
import pytest

from bot.rules.model.cells import Cell
from bot.rules.model.grid import Area, Square
from bot.rules.model.terrain import Terrain
from bot.rules.world.relief import has_pool
from bot.terrain.berg.blocks import Block
from tests.terrain.survey import (
    FIVE_MILES,
    SEEDS,
    SLOPES,
    features,
    is_one_piece,
    read,
    start_berg,
    view_berg,
)


def crevasses(seeds, across):
    return [one for seed in seeds for one in features(view_berg(seed, across)[1], Terrain.CREVASSE)]


def length_of(own):
    squares = np.argwhere(own)
    return 5 * (1 + np.hypot(*(squares[:, None] - squares).T).max())


@pytest.mark.parametrize("seeds", SEEDS)
@pytest.mark.parametrize("across", [600, FIVE_MILES])
def test_crevasses_have_the_dimensions_of_their_dice(across, seeds):
    lengths, widths, depths = [], [], []
    for near, own, crevasse in crevasses(seeds, across):
        assert 5 <= crevasse["width"] <= 30
        if Terrain.WATER not in near["terrain"]:
            lengths.append(length_of(own))
            if not crevasse["crust"]:
                assert is_one_piece(own) and 25 <= lengths[-1] <= 330
                assert own.sum() * 25 / (lengths[-1] - crevasse["width"] / 2) == pytest.approx(
                    crevasse["width"], rel=0.3, abs=5
                )
        widths.append(crevasse["width"])
        depths.append(crevasse["drop"])
    assert np.mean(lengths) == pytest.approx(165, rel=0.1)
    assert np.mean(widths) == pytest.approx(17.5, rel=0.1)
    assert set(depths) == {25, 50, 75, 100}


@pytest.mark.parametrize("seeds", SEEDS)
@pytest.mark.parametrize("across", [600, FIVE_MILES])
def test_one_crevasse_in_three_is_hidden_and_some_dry_ones_hold_a_pool(across, seeds):
    found = [Cell(*one.item()) for _, _, one in crevasses(seeds, across)]
    assert np.mean([one.crust > 0 for one in found]) == pytest.approx(1 / 3, abs=0.1)
    dry = [one for one in found if one.drop < one.elevation]
    assert 0.1 < np.mean([has_pool(one) for one in dry]) < 0.6
    assert not any(has_pool(one) for one in found if one not in dry)


def test_plots_that_share_their_open_crevasses_do_not_share_hidden_ones():
    berg, atlas = start_berg(3, FIVE_MILES)
    corners = (Square(2_384 + east, 1_744) for east in (0, 128, 384))
    one, next_door, twin = (read(berg, atlas, Area.at(corner, 128)) for corner in corners)
    cracks = [
        (cells["terrain"] == Terrain.CREVASSE) & (cells["crust"] == 0) for cells in (one, next_door, twin)
    ]
    assert (cracks[0] == cracks[2]).all() and (cracks[0] != cracks[1]).any()
    hidden = one["crust"] > 0
    assert np.count_nonzero(twin["crust"][hidden]) < np.count_nonzero(hidden) / 4


def test_every_border_between_chunks_is_crossed_by_some_crevasse():
    berg, atlas = start_berg(1, 2_500)
    cells = read(berg, atlas)
    ids = cells["feature"] * (cells["terrain"] == Terrain.CREVASSE)
    for view in (ids, ids.T):
        assert all(((view[at] == view[at - 1]) & (view[at] > 0)).any() for at in range(128, 321, 32))


@pytest.mark.parametrize(("seed", "across"), [(0, 600), (1, 600), (0, 1_000)])
def test_under_their_crusts_a_berg_looks_as_if_it_had_no_hidden_crevasses(seed, across, monkeypatch):
    berg, cells = view_berg(seed, across)
    seen, crusted = cells.copy(), cells["crust"] > 0
    assert crusted.any() and np.isin(cells["crust"][crusted], SLOPES).all()
    seen["terrain"][crusted] = cells["crust"][crusted]
    for secret in ("crust", "drop", "width", "feature"):
        seen[secret][crusted] = 0
    monkeypatch.setattr(Block, "_hide_crevasses", lambda *_: None)
    plain, atlas = start_berg(seed, across)
    assert plain == berg and (read(plain, atlas) == seen).all()


@pytest.mark.parametrize("across", [300, FIVE_MILES])
def test_only_features_have_numbers_and_none_is_a_painted_ones(across):
    cells = view_berg(1, across)[1]
    is_feature = np.isin(cells["terrain"], [Terrain.CLIFF, Terrain.CREVASSE, Terrain.POOL])
    assert ((cells["feature"] > 0) == is_feature).all()
    assert cells["feature"].max() < 2**31
