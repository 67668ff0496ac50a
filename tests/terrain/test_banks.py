"""Where players arrive and where the far shore is, on rivers that run any way and on drawn maps."""

import numpy as np
import pytest

from bot.rules.model.grid import OFFSETS, Area, Direction, Square
from bot.rules.model.sites import Landmark
from bot.rules.model.terrain import Terrain
from bot.rules.movement.goals import find_landmark
from bot.rules.world.visibility import players_sight
from bot.table.new_games import open_lake
from tests.maps.scenes import drawn


def reach(start, within):
    found, edge = {start}, [start]
    for square in edge:
        near = {square.toward(way) for way in Direction} & within - found
        found |= near
        edge += near
    return found


@pytest.mark.parametrize("flow", Direction)
@pytest.mark.parametrize("feet", [(150, 150), (30, 30), (200, 60), (60, 200)])
def test_a_river_runs_with_its_current_between_the_landing_and_the_far_shore(flow, feet):
    for seed in range(3):
        sight = players_sight(*open_lake(seed, None, *feet, river=None, current=flow)[:2])
        site, bounds = sight.encounter.site, sight.chart.bounds
        land = {at for at in bounds.squares() if sight.chart.cell(at).terrain == Terrain.SHORE}
        far = find_landmark(sight, Landmark.FAR_SHORE, site.landing)
        assert site.landing in land and far in land - reach(site.landing, land)
        assert not land.issuperset(Area.at(site.landing).grown(1).clipped(bounds).squares())
        assert np.dot(np.subtract(far, site.landing), OFFSETS[flow]) == 0
        assert site.current(Direction.S).direction is flow


@pytest.mark.parametrize(
    ("rows", "landing", "far"),
    [
        ("==33== ==33== ==33==", "B2", "E2"),
        ("===== 33333 3~333 =====", "C1", "C4"),
        ("===== =333= =333= =====", "A3", "E3"),
        ("=*33@= =*33@= =*33@=", "A2", "F2"),
        ("=3=33= =3=33= =3333=", "A2", "F2"),
        ("33333 33333 33333 =====", "C4", "C1"),
        ("333 3~3 333", "A2", "C2"),
    ],
    ids=["north-south", "east-west", "pond", "wooded banks", "island", "beach", "no shore"],
)
def test_a_drawn_map_has_a_landing_and_a_far_shore(rows, landing, far):
    sight = players_sight(*drawn(rows.replace(" ", "\n").encode()))
    start = sight.encounter.site.landing
    assert (start.name, find_landmark(sight, Landmark.FAR_SHORE, start).name) == (landing, far)


def test_the_far_shore_is_land_even_from_where_the_ice_runs_off_the_map():
    sight = players_sight(*drawn(b"==333\n==33=\n==33="))
    assert find_landmark(sight, Landmark.FAR_SHORE, Square(2, 0)).name == "E2"
