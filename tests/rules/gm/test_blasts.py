"""Blasts, from the ruling: ice has 3 hp an inch, and energy does half damage to it."""

import pytest

from bot.rules.gm.blasts import squares_of
from bot.rules.model import actions as do
from bot.rules.model.actions import Shape, Spread
from bot.rules.model.terrain import Terrain
from bot.rules.world.visibility import public_events
from tests.rules.scenes import area, sheet, square

MAP = area("A1:Z26")


def covered(feet, shape=Shape.BURST, toward=(0, 0)):
    return {one.name for one in squares_of(Spread(square("M13"), feet, shape, toward), MAP)}


def blast(game, damage, feet=5, full=False):
    return game.do(do.Blast(Spread(square("M13"), feet), damage, full))


@pytest.mark.parametrize(("feet", "squares"), [(5, 4), (10, 12), (15, 24), (20, 44), (30, 96)])
def test_a_burst_covers_the_squares_of_its_template(feet, squares):
    assert len(covered(feet)) == squares


def test_a_burst_starts_at_the_north_west_corner():
    assert covered(5) == {"L12", "M12", "L13", "M13"}


def test_a_cone_is_a_quarter_of_the_burst():
    assert covered(15, Shape.CONE, (1, 1)) == {"M13", "N13", "O13", "M14", "N14", "M15"}
    assert covered(15, Shape.CONE, (1, 0)) == {"M12", "M13", "N11", "N12", "N13", "N14", "O12", "O13"}


def test_a_line_is_one_square_wide():
    assert covered(20, Shape.LINE, (1, 0)) == {"M13", "N13", "O13", "P13"}
    assert covered(20, Shape.LINE, (-1, -1)) == {"L12", "K11", "J10"}


@pytest.mark.parametrize(("damage", "full", "left"), [(13, False, 400), (6, True, 400), (1, False, 600)])
def test_energy_does_half_damage_rounded_down(damage, full, left):
    game = sheet(6)
    blast(game, damage, full=full)
    assert game.cell("M13").thickness == left


def test_damage_adds_up_exactly_and_leaves_a_break_with_a_fragile_rim():
    game = sheet(1)
    for _ in range(3):
        assert game.cell("M13").terrain == Terrain.ICE
        blast(game, 2)
    assert game.cell("M13").terrain == Terrain.WATER
    assert game.cell("N14").fragile and not game.cell("O14").fragile


def test_shore_is_untouched():
    game = sheet(1)
    game.paint("M13", Terrain.SHORE)
    blast(game, 100)
    assert game.cell("M13").terrain == Terrain.SHORE


def test_only_the_gm_is_told_who_was_inside_and_what_is_left():
    thin, thick = sheet(30), sheet(60)
    thin.add("Yeti", "L12", hidden=True, owner=None)
    told = [blast(game, 12) for game in (thin, thick)]
    assert public_events(told[0]) == public_events(told[1])
    assert [who.name for who in told[0].of("blast_report")[0].inside] == ["Yeti"]
    assert thin["Yeti"].hp == 100
