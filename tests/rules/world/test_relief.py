import numpy as np
import pytest

from bot.rules.model.cells import CELL, Cell, open_water
from bot.rules.model.terrain import Terrain
from bot.rules.world.relief import Step, find_steps

SLOPE, CLIFF, SEA, CREVASSE = Terrain.STEEP, Terrain.CLIFF, Terrain.WATER, Terrain.CREVASSE


@pytest.mark.parametrize(
    ("low", "high", "feet", "wall", "steepest", "kind"),
    [
        (SLOPE, SLOPE, 10, 0, 10, Step.WALK),
        (SLOPE, SLOPE, 11, 0, 10, Step.CLIFF),
        (SLOPE, SLOPE, 40, 0, 40, Step.WALK),
        (SLOPE, CLIFF, 9, 0, 10, Step.WALK),
        (SLOPE, CLIFF, 10, 0, 40, Step.CLIFF),
        (CLIFF, SLOPE, 10, 0, 10, Step.WALK),
        (SEA, SLOPE, 9, 0, 40, Step.WALK),
        (SEA, SLOPE, 10, 0, 40, Step.CLIFF),
        (SLOPE, CLIFF, 40, 40, 10, Step.WALL),
        (CREVASSE, CLIFF, 40, 40, 10, Step.CREVASSE),
        (CREVASSE, CREVASSE, 3, 0, 10, Step.WALK),
        (SEA, CREVASSE, 0, 0, 10, Step.WALK),
    ],
)
def test_a_step_is_the_same_kind_up_and_down(low, high, feet, wall, steepest, kind):
    cells, foot = open_water(3, 4), 0 if low is Terrain.WATER else 100
    cells[1, 1] = Cell(low, elevation=foot + feet * (low is Terrain.CREVASSE), drop=feet, wall_east=wall)
    cells[1, 2] = Cell(high, elevation=foot + feet)
    up, down = find_steps(cells, 1, 0, steepest), find_steps(cells, -1, 0, steepest)
    assert (up.kind[0, 0], down.kind[0, 1], up.rise[0, 0], down.rise[0, 1]) == (kind, kind, feet, -feet)


def test_steps_are_measured_between_floors():
    cells = np.full((3, 3), np.array(Cell(SLOPE, elevation=30), CELL))
    cells[1, 0] = Cell(CREVASSE, elevation=30, drop=50)
    cells[1, 2]["elevation"], cells[1, 1]["wall_east"] = 70, 40
    steps = {
        way: [one.item() for one in find_steps(cells, *way, 10)] for way in ((-1, 0), (1, 0), (1, -1), (0, 1))
    }
    assert steps == {
        (-1, 0): [Step.CREVASSE, -30],
        (1, 0): [Step.WALL, 40],
        (1, -1): [Step.WALK, 0],
        (0, 1): [Step.WALK, 0],
    }
