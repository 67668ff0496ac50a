import numpy as np
import pytest

from bot.rules.model.terrain import Terrain
from tests.terrain.survey import FIVE_MILES, SEEDS, descents, view_berg

pytestmark = pytest.mark.parametrize("seeds", SEEDS)


def cliff_steps(cells):
    """For each step down a cliff: its real height, and the height that its square states."""
    found = []
    for step in descents(cells):
        down = step.on_surface & (step.top["terrain"] == Terrain.CLIFF) & (step.wall == 0) & (step.feet >= 10)
        found.append([step.feet[down], step.top["drop"][down]])
    return np.concatenate(found, axis=1)


@pytest.mark.parametrize("across", [50, 100, 300, 600, 1_000, FIVE_MILES])
def test_no_fall_from_a_cliff_exceeds_its_drop(across, seeds):
    for seed in seeds:
        berg, cells = view_berg(seed, across)
        real, stated = cliff_steps(cells)
        assert (real <= stated).all()
        assert 10 <= stated.min() <= stated.max() <= min(100, berg.height)


@pytest.mark.parametrize(("across", "whole"), [(300, 0.6), (600, 0.7), (FIVE_MILES, 0.7)])
def test_a_cliff_is_as_tall_as_1d10_gives_except_where_a_ramp_cuts_it(across, whole, seeds):
    heights = [cliff_steps(view_berg(seed, across)[1])[0] for seed in seeds]
    assert np.mean([np.mean(feet % 10 == 0) for feet in heights]) > whole
    if across >= 600:
        assert set(np.concatenate(heights)) >= set(range(10, 101, 10))


def test_a_growlers_cliff_reaches_a_height_that_1d10_gives(seeds):
    assert np.mean([cliff_steps(view_berg(seed, 50)[1])[0].max() % 10 == 0 for seed in seeds]) >= 0.8


@pytest.mark.parametrize("across", [600, FIVE_MILES])
def test_a_cliff_is_as_deep_on_the_map_as_its_height_demands(across, seeds):
    squares, brinks = np.zeros(3), np.zeros(3)
    for seed in seeds:
        cells = view_berg(seed, across)[1]
        # The mean of the brinks with and without corners is a fair length for a line on any heading.
        drops = {step.direction: (step.feet >= 10) & (step.wall == 0) for step in descents(cells)}
        straight = [down for direction, down in drops.items() if 0 in direction]
        length = np.any([*drops.values()], axis=0) / 2 + np.any(straight, axis=0) / 2
        cells = cells[1:-1, 1:-1]
        band, is_cliff = np.searchsorted([30, 61], cells["drop"], "right"), cells["terrain"] == Terrain.CLIFF
        squares += np.bincount(band[is_cliff], minlength=3)
        brinks += np.bincount(band[is_cliff], length[is_cliff], minlength=3)
    assert squares / brinks == pytest.approx([1, 2, 4], rel=0.25)


@pytest.mark.parametrize(
    ("across", "dice"), [(300, range(10, 81, 10)), (600, range(10, 81, 10)), (FIVE_MILES, range(20, 201, 10))]
)
def test_a_wall_is_a_real_step_of_a_height_that_its_dice_give(across, dice, seeds):
    shares = []
    for seed in seeds:
        cells = view_berg(seed, across)[1]
        walled = 0
        for walls, elevation in (
            (cells["wall_east"].T, cells["elevation"].T),
            (cells["wall_south"], cells["elevation"]),
        ):
            built = walls[:-1] > 0
            assert (abs(np.diff(elevation.astype(int), axis=0))[built] == walls[:-1][built]).all()
            assert set(walls[walls > 0]) <= set(dice)
            walled += built.sum()
        shares.append(walled / (2 * np.count_nonzero(cells["terrain"])))
    assert np.mean(shares) == pytest.approx(0.02, abs=0.006 if across >= 600 else 0.013)
