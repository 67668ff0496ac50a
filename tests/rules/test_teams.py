"""Up to eight pull one sled or wagon, at the slowest one's speed, each loading the ice where it stands."""

from itertools import pairwise

import pytest

from bot.rules.model import actions as do
from bot.rules.model.creature import Pace
from bot.rules.model.errors import Why
from bot.rules.model.sheet import Trait
from bot.rules.model.sizes import Size
from bot.rules.model.terrain import Terrain
from bot.rules.world import teams
from tests.rules.scenes import HOPELESS, SURE, berg, refused, sheet, square


def hitched(*speeds, size=Size.MEDIUM):
    """Dog 1 leads, and the rest follow in the order given. The ice costs nothing extra."""
    game = sheet(8, side=60)
    game.rule(slow_ice=False)
    game.add("Sled", "C5", Trait.OBJECT, size=Size.LARGE, speed=0)
    for number, speed in enumerate(speeds, 1):
        game.add(f"Dog {number}", "E5", speed=speed, size=size, perception=SURE, swim=SURE)
        game.act(f"Dog {number}", "hitch", "Sled")
    game.tick()
    return game


def names(game, name):
    return [one.name for one in teams.team_of(game.encounter, game[name])]


def feet(events):
    return sum(event.feet for event in events.of("moved"))


def test_eight_pull_in_file_and_a_ninth_cannot():
    game = hitched(*[40] * 8)
    assert names(game, "Sled") == [*(f"Dog {number}" for number in range(1, 9)), "Sled"]
    game.add("Spare", "E5")
    with refused(Why.BAD_TARGET):
        game.act("Spare", "hitch", "Sled")
    game.move("Dog 1", "U5")
    assert [one.at.x for one in teams.team_of(game.encounter, game["Sled"])] == [*range(20, 12, -1), 11]


@pytest.mark.parametrize("speeds", [(20, 50), (50, 20), (50, 20, 40)])
def test_a_team_goes_at_the_speed_of_its_slowest(speeds):
    assert feet(hitched(*speeds).move("Dog 1", "Z5")) == 2 * 20


def test_a_team_has_only_the_actions_that_all_of_it_has_left():
    game = hitched(30, 30)
    game.act("Dog 2", "other")
    assert feet(game.move("Dog 1", "Z5")) == 30


def test_pulling_spends_the_actions_of_the_whole_team():
    game = hitched(30, 30)
    game.move("Dog 1", "Z5")
    with refused(Why.NO_ACTIONS):
        game.act("Dog 2", "other")


def test_one_who_lies_down_holds_the_team_to_a_crawl():
    game = hitched(30, 30)
    game.act("Dog 2", "prone")
    with refused(Why.CANNOT_RUN):
        game.move("Dog 1", "Z5", Pace.RUN)
    assert feet(game.move("Dog 1", "Z5")) == 2 * 5


def test_each_loads_the_ice_where_it_stands():
    game = hitched(30, 30, 30)
    game.move("Dog 1", "M5")
    game.freeze(game.at("Dog 2"), 0.5)
    assert [event.who.name for event in game.tick().of("broke", "held", "groaned")] == ["Dog 2"]


@pytest.mark.parametrize("cut", ["Dog 1", "Dog 2", "Dog 3"])
def test_the_rest_pull_on_when_one_is_cut_loose(cut):
    game = hitched(30, 30, 30)
    rest = [name for name in names(game, "Sled") if name != cut]
    game.act(rest[0], "cut", game[cut].id)
    game.tick()
    game.move(rest[0], "M5")
    assert names(game, "Sled") == rest
    assert (game.at(cut), game["Sled"].at.x) == ("E5", 9)


def test_cutting_the_load_loose_frees_the_whole_team():
    game = hitched(30, 30, 30)
    game.act("Dog 2", "cut", "Sled")
    assert not any(one.puller for one in game.encounter.creatures)


def test_a_team_closes_up_after_any_turn():
    game = hitched(60, 60, 60, size=Size.LARGE)
    for goal in ("P16", "P6", "F12"):
        game.move("Dog 1", goal)
        game.tick()
        team = teams.team_of(game.encounter, game["Sled"])
        assert all(one.feet_to(other) <= teams.HARNESS_FEET for one, other in pairwise(team))


def test_a_party_sent_ashore_draws_its_sled_off_the_ice():
    game = hitched(30, 30)
    game.paint("P1:Z26", Terrain.SHORE)
    game.add("Ada", "E8")
    game.move("Dog 1+Ada", "P5")
    game.tick(2)
    assert all(one.at.x >= 15 for one in game.encounter.creatures)


def strung_out():
    game = hitched(30, 30, 30, size=Size.LARGE)
    game.move("Dog 1", "O5")
    game.tick()
    return game


@pytest.mark.parametrize(
    "take_out",
    [
        lambda game: game.act("Dog 1", "cut", game["Dog 2"].id),
        lambda game: game.do(do.Remove((game["Dog 2"].id,))),
        lambda game: game.do(do.Teleport((game["Dog 2"].id,), square("C20"))),
        lambda game: game.edit("Dog 2", hidden=True),
        lambda game: game.edit("Dog 2", at=square("C20")),
    ],
)
def test_a_harness_parts_at_a_gap_that_it_cannot_span(take_out):
    """Without the Large one between them, the other two are 15 ft apart."""
    game = strung_out()
    sled_was_at, events = game.at("Sled"), take_out(game)
    assert (names(game, "Sled"), game.at("Sled")) == (["Dog 3", "Sled"], sled_was_at)
    assert ("Dog 1", "Dog 3") in [(one.who.name, one.other.name) for one in events.of("came_loose")]


def test_a_leader_placed_far_from_a_sunken_sled_is_no_longer_hitched_to_it():
    game = strung_out()
    game.do(do.Paint(game["Sled"].space, Terrain.WATER))
    game.edit("Dog 1", at=square("T20"))
    assert names(game, "Sled") == ["Sled"]


def pulling_east(*traits, **numbers):
    game = berg()
    game.add("Sled", "B5", Trait.OBJECT, speed=0)
    game.add("Beast", "C5", *traits, **numbers)
    game.act("Beast", "hitch", "Sled")
    game.tick()
    return game


@pytest.mark.parametrize("terrain", [Terrain.CREVASSE, Terrain.CLIFF, Terrain.BOULDER])
def test_a_flier_cannot_tow_a_sled_where_only_it_can_go(terrain):
    game = pulling_east(Trait.FLYING)
    game.paint("F1:F26", terrain, 50)
    assert game.move("Beast", "L5").obstacles == ["blocked"]
    assert game.at("Sled") == "E5"


def test_a_sled_does_not_cross_a_crevasse_that_only_its_puller_spans():
    game = pulling_east(size=Size.LARGE)
    game.paint("H1:H26", Terrain.CREVASSE, 50)
    assert game.move("Beast", "L5").obstacles == ["blocked"]
    assert game.at("Sled") == "G5"


def test_a_levitating_sled_goes_wherever_its_flier_does():
    game = pulling_east(Trait.FLYING)
    game.paint("F1:F26", Terrain.CREVASSE, 50)
    game.do(do.Affect((game["Sled"].id,), "levitate", None))
    game.move("Beast", "L5")
    assert game.at("Sled") == "K5"


def test_a_team_that_cannot_move_says_so():
    assert hitched(30, 0).move("Dog 1", "Z5").obstacles == ["blocked"]


def test_a_passenger_looks_out_as_the_sled_goes_by():
    game = pulling_east(perception=HOPELESS)
    game.add("Ada", "B6", size=Size.SMALL, perception=SURE)
    game.act("Ada", "ride", "Sled")
    game.add("Yeti", "H9", owner=None, hidden=True)
    assert game.move("Beast", "L5").of("appeared")


def test_those_who_followed_a_scout_are_free_as_soon_as_it_leaves_off():
    game = sheet(60)
    game.add("Ada", "A5", survival=SURE)
    game.add("Bo", "A6")
    game.do(do.Scout((game["Ada"].id, game["Bo"].id), square("Z5")))
    assert game.act("Ada", "stop").of("held_back")
    assert game["Bo"].order is None


def test_a_big_follower_is_sent_no_further_than_it_fits():
    """Or the game could be exported and never imported."""
    game = sheet(60)
    game.add("Ada", "A5", survival=SURE)
    game.add("Horse", "A6", size=Size.LARGE)
    game.do(do.Scout((game["Ada"].id, game["Horse"].id), square("Z26")))
    assert game["Horse"].order.goal.name == "Y25"
