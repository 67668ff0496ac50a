"""Effects and clocks."""

import pytest

from bot.rules.model import actions as do
from bot.rules.model.sheet import Trait
from bot.rules.model.sizes import Size
from tests.rules.scenes import hole, over_thin_ice, sheet, trapped


def affect(game, name, rounds=None, on=("Ada",)):
    return game.do(do.Affect(tuple(game[one].id for one in on), name, rounds and 6 * rounds))


@pytest.mark.parametrize("spell", ["fly", "levitate", "air walk"])
def test_a_spell_ends_just_before_the_ice_rolls_of_its_last_round(spell):
    game = over_thin_ice(Trait.FLYING)
    affect(game, spell, 2)
    game.edit("Ada", sheet=over_thin_ice()["Ada"].sheet)
    quiet, warned, ended = (game.tick().kinds for _ in range(3))
    assert "effect_ending" not in quiet and "effect_ending" in warned and "broke" not in quiet + warned
    assert ended.index("effect_ended") < ended.index("broke")


def test_a_fast_forward_stops_at_the_warning():
    game = sheet(60)
    game.add("Ada", "C3")
    affect(game, "haste", 5)
    assert len(game.do(do.EndRound(50)).of("round_ended")) == 5


def test_enlarging_loads_the_ice_as_large_and_wears_off_whole():
    game = sheet(5)
    game.add("Ada", "C3", perception=60)
    own = game["Ada"].sheet
    assert affect(game, "enlarge person").of("creaked")
    assert (game["Ada"].size, game["Ada"].sheet.strength) == (Size.LARGE, own.strength + 2)
    affect(game, "enlarge person", 0)
    assert game["Ada"].sheet == own


def test_water_walk_lifts_a_swimmer_out():
    game = hole()
    affect(game, "water walk", 1)
    assert not game["Ada"].in_water
    game.tick(2)
    assert game["Ada"].in_water


def test_water_breathing_stops_the_breath_clock():
    game = trapped()
    affect(game, "water breathing")
    game.tick(3)
    assert game["Ada"].breath.used == 0


def test_any_other_name_changes_nothing():
    game = hole()
    before = game["Ada"].sheet
    affect(game, "haste", 3)
    assert game["Ada"].sheet == before
