"""A big creature stands on any footing in its space, though its north-west corner may overhang a drop."""

import pytest

from bot.rules.model import actions as do
from bot.rules.model.grid import Direction
from bot.rules.model.sizes import Size
from bot.rules.model.terrain import Terrain
from tests.rules.scenes import berg, sheet


def beside_a_hole():
    game = sheet(60)
    game.paint("A1:E26", Terrain.WATER)
    return game


def astride_a_crevasse():
    game = berg()
    game.paint("E1:E26", Terrain.CREVASSE, 50)
    return game


def on_a_cliff():
    game = berg()
    game.paint("F1:Z26", Terrain.CLIFF, 50)
    return game


BRINKS = pytest.mark.parametrize("brink", [beside_a_hole, astride_a_crevasse, on_a_cliff])


def mounted(brink):
    """The horse covers E5:F6, and only column F is firm."""
    game = brink()
    game.add("Horse", "E5", size=Size.LARGE)
    game.add("Ada", "G5")
    game.act("Ada", "ride", "Horse")
    game.tick()
    return game


@BRINKS
@pytest.mark.parametrize(
    "get_off",
    [
        lambda game: game.act("Ada", "dismount"),
        lambda game: game.act("Horse", "drop"),
        lambda game: game.do(do.Remove((game["Horse"].id,))),
        lambda game: game.do(do.Push((game["Ada"].id,), do.Heading(Direction.E, 10))),
    ],
)
def test_a_rider_gets_off_onto_the_ground_that_its_mount_stands_on(brink, get_off):
    game = mounted(brink)
    get_off(game)
    assert game["Ada"].is_afoot and game.at("Ada")[0] in "FG"


@BRINKS
def test_a_rope_is_fixed_in_the_firm_part_of_a_space(brink):
    (fixed,) = mounted(brink).act("Horse", "fix")
    assert fixed.at.name[0] == "F"
