import pytest

from bot.rules.model.terrain import Terrain
from tests.terrain.survey import FIVE_MILES, features, is_one_piece, spread, view_berg


@pytest.mark.parametrize(("seed", "across"), [(0, 600), (3, 600), (5, 300), (0, 1_000), (1, FIVE_MILES)])
def test_a_pool_is_small_shallow_level_and_no_higher_than_its_bank(seed, across):
    widths = set()
    for near, own, pool in features(view_berg(seed, across)[1], Terrain.POOL):
        assert 1 <= pool["drop"] <= 5
        assert is_one_piece(own)
        assert near["elevation"][spread(own)].min() == near["elevation"][own].max()
        widths.add(5 * (max(own.shape) - 2))
    assert len(widths) > 2 and widths <= {5, 10, 15, 20, 25, 30}
