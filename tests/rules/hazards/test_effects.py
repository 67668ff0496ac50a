"""Effects and clocks."""

import pytest

from bot.rules.model import actions as do
from bot.rules.model.errors import Why
from bot.rules.model.sheet import Trait
from bot.rules.model.sizes import Size
from bot.rules.model.terrain import Terrain
from tests.rules.scenes import SURE, berg, hole, over_thin_ice, refused, sheet, trapped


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


@pytest.mark.parametrize("terrain", [Terrain.CLIFF, Terrain.BOULDER])
def test_it_grows_away_from_what_is_beside_it(terrain):
    game = berg() if terrain is Terrain.CLIFF else sheet(60)
    game.paint("E1:H9", terrain, 30)
    game.add("Ada", "D3")
    affect(game, "enlarge person")
    assert game["Ada"].space.name == "C3:D4"


def test_it_shrinks_onto_the_ice_and_not_into_the_water():
    game = sheet(60)
    game.paint("C1:C9", Terrain.WATER)
    game.add("Ada", "C3", size=Size.LARGE)
    affect(game, "reduce person")
    assert (game.at("Ada"), game["Ada"].in_water) == ("D3", False)


def test_a_swimmer_grows_only_where_the_hole_has_room():
    game = hole()
    with refused(Why.NO_ROOM_TO_GROW):
        affect(game, "enlarge person")
    game.paint("D4:E5", Terrain.WATER)
    affect(game, "enlarge person")
    assert (game.at("Ada"), game["Ada"].under_water) == ("D4", False)


def over_a_crevasse():
    game = berg()
    game.paint("E1:E9", Terrain.CREVASSE, 50)
    game.add("Ada", "D3", hp=1000)
    affect(game, "fly")
    game.move("Ada", "E3")
    return game


def test_growing_is_no_way_out_of_a_crevasse():
    game = over_a_crevasse()
    affect(game, "fly", 0)
    with refused(Why.NO_ROOM_TO_GROW):
        affect(game, "enlarge person")


def test_a_flier_floats_down_a_crevasse_when_the_spell_ends():
    assert [event.feet for event in affect(over_a_crevasse(), "fly", 0).of("floated_down")] == [50]


def test_a_flier_that_is_knocked_out_falls_down_a_crevasse_once():
    game = over_a_crevasse()
    game.edit("Ada", hp=500, nonlethal=600)
    game.edit("Ada", damage=1)
    assert [event.feet for event in game.log.of("fell")] == [50]


def test_levitation_takes_away_neither_swimming_nor_air_walk():
    game = trapped(Trait.DARKVISION, at="F5", swim=SURE)
    affect(game, "levitate")
    game.move("Ada", "E5")
    assert not game["Ada"].in_water
    affect(game, "air walk")
    game.tick()
    game.move("Ada", "E8")
    assert game.at("Ada") == "E8"


@pytest.mark.parametrize(("spell", "holds_up"), [("levitate", True), ("fly", False), ("air walk", False)])
def test_only_levitation_holds_up_the_unconscious(spell, holds_up):
    game = over_thin_ice()
    game.edit("Ada", nonlethal=101)
    affect(game, spell)
    assert bool(game.tick().of("broke")) != holds_up


def test_an_order_stops_when_a_spell_takes_all_speed_away():
    game = sheet(60)
    game.add("Ada", "A5")
    game.move("Ada", "Z5")
    game.tick()
    affect(game, "levitate")
    assert game.tick().obstacles == ["blocked"]
