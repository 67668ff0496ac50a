"""The plunge, swimming, the way out from under the ice, and currents."""

import pytest

from bot.rules.model.actions import Condition, Heading
from bot.rules.model.errors import Why
from bot.rules.model.grid import Direction
from bot.rules.model.position import Depth
from bot.rules.model.sheet import Trait
from bot.rules.model.sizes import Size
from bot.rules.model.terrain import Terrain
from tests.rules.scenes import HOPELESS, SURE, berg, hole, over_thin_ice, refused, sheet, square, trapped


def test_any_failure_of_the_dc_15_plunge_traps_the_creature_under_the_nearest_ice():
    start = over_thin_ice()
    for game in map(start.fork, range(40)):
        (roll,) = game.tick().rolls("swim")
        expected = (Depth.SURFACE, 0) if roll.total >= 15 else (Depth.TRAPPED, 5)
        assert (game["Ada"].depth, game["Ada"].space.feet_to(start["Ada"].space)) == expected


def test_a_river_traps_downstream_and_carries_on():
    game = over_thin_ice(river=True, swim=HOPELESS)
    game.tick()
    assert game.at("Ada") == "J11"
    game.tick()
    assert game.at("Ada") == "J13"


def test_a_swim_speed_takes_ten_on_the_plunge_and_needs_no_more_checks():
    game = over_thin_ice(swim=8, swim_speed=30)
    assert [(roll.total, roll.source) for roll in game.tick(3).rolls("swim")] == [(18, "take 10")]


@pytest.mark.parametrize(("river", "dc"), [(False, 10), (True, 15)])
def test_a_swimmer_checks_once_a_round_unbidden(river, dc):
    game = hole(river=river, swim=SURE)
    assert game.tick(2).dcs("swim") == [dc, dc]
    assert game.at("Ada") == "E5"


def test_a_current_sweeps_whoever_went_under_beneath_the_ice():
    game = hole(river=True, swim=HOPELESS)
    assert game.tick().kinds[:3] == ["went_under", "carried_off", "swept_under"]


@pytest.mark.parametrize(
    ("die", "at", "place"),
    [(10, "H5", Depth.SURFACE), (6, "E5", Depth.SURFACE), (5, "E5", Depth.UNDER)],
)
def test_swimming_is_half_speed_a_round_and_failing_by_five_goes_under(die, at, place):
    game = hole()
    game.paint("E5:P5", Terrain.WATER)
    game.move("Ada", "P5", die=die)
    assert not game.tick().rolls("swim")
    assert (game.at("Ada"), game["Ada"].depth) == (at, place)


def test_nobody_takes_ten_in_the_water_even_in_a_party():
    game = hole()
    game.add("Bo", "J10")
    with refused(Why.NO_TAKE_TEN):
        game.act("Ada", "climb", take_ten=True)
    with refused(Why.NO_TAKE_TEN):
        game.move("Ada+Bo", "M5", take_ten=True)


@pytest.mark.parametrize("trait", [Trait.DARKVISION, Trait.BLINDSENSE, Trait.LIGHT])
def test_whoever_can_see_finds_the_opening(trait):
    game = trapped(trait)
    assert not game.act("Ada", "swim", die=10).rolls("perception")
    assert (game.at("Ada"), game["Ada"].depth) == ("E5", Depth.SURFACE)


def test_in_the_dark_the_opening_is_dc_15_and_one_more_per_ten_feet():
    game = trapped(at="K5", perception=HOPELESS)
    assert game.act("Ada", "swim").dcs("perception") == [18, 18]
    assert game.at("Ada") == "K5"


def test_the_gm_can_rule_that_the_opening_is_always_found():
    game = trapped(perception=HOPELESS, swim=SURE)
    game.rule(dark_water=False)
    assert game.act("Ada", "swim").of("surfaced")


def test_a_rope_shows_the_way():
    game = hole(perception=HOPELESS, swim=SURE)
    game.add("Bo", "D5")
    game.act("Bo", "tie", "Ada")
    game.edit("Ada", at=square("G5"), condition=Condition.TRAPPED)
    assert game.act("Ada", "swim").of("surfaced")


def test_with_no_opening_there_is_only_breaking_out():
    game = trapped()
    game.freeze("E5", 3)
    assert game.verbs("Ada") == {"break", "chop", "other", "full", "done"}


def test_breaking_out_costs_a_round_of_breath_and_can_be_retried():
    game = trapped(strength=14, size=Size.LARGE)
    game.act("Ada", "break", die=17)
    game.tick()
    assert (game["Ada"].depth, game["Ada"].breath.used) == (Depth.TRAPPED, 2)
    game.act("Ada", "break", die=18)
    assert (game["Ada"].depth, game["Ada"].breath.used) == (Depth.SURFACE, 0)
    assert game.cell("I6").terrain == Terrain.WATER and game.cell("J7").fragile


def test_a_break_known_to_be_impossible_is_refused():
    game = trapped(inches=8)
    game.act("Ada", "break")
    game.tick()
    with refused(Why.HOPELESS):
        game.act("Ada", "break")
    assert game.act("Ada", "break", modifier=10, die=20).of("smashed")


def test_breaking_from_above_frees_whoever_is_below():
    game = trapped(inches=5)
    game.add("Bo", "I5", strength=20)
    game.act("Bo", "break", die=20)
    assert game["Ada"].depth is Depth.SURFACE


@pytest.mark.parametrize(("chopper", "share"), [("Ada", 2), ("Bo", 1)])
def test_chopping_is_three_hit_points_an_inch_and_half_damage_under_water(chopper, share):
    game = trapped(inches=8, strength=14)
    game.add("Bo", "I5", strength=14)
    while game["Ada"].depth is Depth.TRAPPED:
        game.act(chopper, "chop")
        game.tick()
    blows = [(roll.rolled + 2) // share for roll in game.log.rolls("chop")]
    assert sum(blows[:-1]) < 24 <= sum(blows)


@pytest.mark.parametrize(("die", "place"), [(20, None), (19, Depth.SURFACE), (15, Depth.UNDER)])
def test_climbing_out_is_a_dc_20_move_action_that_ends_prone(die, place):
    game = hole()
    game.act("Ada", "climb", "F5", die=die)
    assert (game["Ada"].depth, game["Ada"].prone, game["Ada"].turn.actions_used) == (place, die == 20, 1)


def test_the_edge_may_go_again_but_climbing_and_crawling_clear_fit_in_a_round():
    start = sheet(3)
    start.add("Ada", "E5", swim=SURE, climb=SURE)
    while not start["Ada"].in_water:
        start.tick()
    start.act("Ada", "climb", "F5")
    assert start.fork(1).tick().rolls("ice")[0].modifier == -4
    start.move("Ada", Heading(Direction.E))
    assert start.at("Ada") == "G5" and not start.tick().rolls("ice")


def test_from_under_ice_that_touches_the_break_the_climb_is_dc_20_with_nothing_to_find():
    game = trapped(at="F5", swim=HOPELESS, perception=HOPELESS)
    assert [event.roll.dc for event in game.fork(1).act("Ada", "climb", die=1)] == [20]
    game.act("Ada", "climb", "F5", die=20)
    assert (game["Ada"].prone, game["Ada"].in_water, game["Ada"].turn.actions_used) == (True, False, 1)
    with refused(Why.UNDER_ICE):
        trapped(at="G5").act("Ada", "climb")


def at_sea(**numbers):
    """The berg heads south, with open sea on its north side."""
    game = berg()
    game.paint("A1:Z4", Terrain.WATER)
    game.add("Ada", "E4", **numbers)
    return game


def test_the_sea_is_rough_and_traps_nobody():
    game = at_sea(swim=HOPELESS)
    assert game.tick().dcs("swim") == [15]
    assert game["Ada"].depth is Depth.UNDER


def test_the_berg_moves_off_five_feet_a_round_and_can_be_chased():
    game = at_sea(swim=SURE)
    game.add("Bo", "E9")
    game.tick(7)
    assert (game.at("Ada"), game["Ada"].astern, game.at("Bo")) == ("E1", 20, "E9")
    assert "throw" not in game.verbs("Bo")
    game.act("Ada", "swim")
    assert game["Ada"].astern == 5


@pytest.mark.parametrize(("terrain", "dc"), [(Terrain.STEEP, 20), (Terrain.CLIFF, 15)])
def test_boarding_a_slope_is_dc_20_and_a_cliff_has_its_own(terrain, dc):
    game = at_sea()
    game.paint("E5", terrain, 20, elevation=20 if terrain is Terrain.CLIFF else 3)
    assert game.act("Ada", "climb", "E5", die=12).dcs("climb")[0] == dc


def test_a_skirt_of_thin_ice_traps_as_on_a_lake():
    game = at_sea(swim=HOPELESS)
    game.freeze("A1:Z4", 0.5)
    game.edit("Ada", at=square("E2"))
    game.tick()
    assert game["Ada"].depth is Depth.TRAPPED
