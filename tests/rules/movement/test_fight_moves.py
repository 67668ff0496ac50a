"""Pushes, steps, teleports and life under the ice."""

import pytest

from bot.rules.model import actions as do
from bot.rules.model.creature import Side
from bot.rules.model.errors import Why
from bot.rules.model.position import Depth
from bot.rules.model.sheet import Sheet, Trait
from bot.rules.model.terrain import Terrain
from bot.rules.world import turns
from bot.rules.world.visibility import public_events
from tests.rules.scenes import SURE, berg, refused, sheet, square, trapped


def send(game, kind, name, to):
    return game.do(kind((game[name].id,), square(to)))


def ada_on(game, **numbers):
    game.add("Ada", "C3", **numbers)
    return game


def lurker_under(game, at, *traits):
    elemental = Sheet("Lurker", swim_speed=60, hp=100, traits=frozenset({Trait.NO_BREATH, *traits}))
    game.do(do.Add(elemental, square(at), side=Side.FOE, under_ice=True))
    return game


def test_a_push_costs_nothing_and_stops_at_a_tree():
    game = ada_on(sheet(60))
    game.paint("F3", Terrain.TREE)
    send(game, do.Push, "Ada", "H3")
    assert (game.at("Ada"), turns.actions_left(game["Ada"])) == ("E3", 2)


def test_a_push_into_a_hole_is_a_plunge():
    game = ada_on(sheet(60))
    game.paint("E3", Terrain.WATER)
    assert send(game, do.Push, "Ada", "H3").of("plunged")


def test_a_pushed_creature_gets_no_check_to_see_a_crevasse():
    game = ada_on(berg(), perception=SURE)
    game.paint("E1:E9", Terrain.CREVASSE, 50, hidden=True)
    told = send(game, do.Push, "Ada", "F3")
    assert told.of("fell") and not told.rolls("perception")


def test_a_step_is_free_and_is_the_rounds_only_movement():
    game = ada_on(sheet(60))
    with refused(Why.NO_STEP_THERE):
        send(game, do.FiveFootStep, "Ada", "D3")
    game.rule(slow_ice=False)
    send(game, do.FiveFootStep, "Ada", "D3")
    assert (game.at("Ada"), turns.actions_left(game["Ada"])) == ("D3", 2)
    with refused(Why.STEPPED):
        game.move("Ada", "E3")
    game.tick()
    game.move("Ada", "E3")
    with refused(Why.MOVED_ALREADY):
        send(game, do.FiveFootStep, "Ada", "F3")


def test_a_teleport_is_a_standard_action_that_leaves_the_rope_behind():
    game = ada_on(sheet(60))
    game.add("Bo", "C4")
    game.act("Bo", "tie", "Ada")
    send(game, do.Teleport, "Ada", "Z26")
    assert (game.at("Ada"), game.encounter.ropes) == ("Z26", [])
    with refused(Why.NO_STANDARD):
        game.act("Ada", "other")


@pytest.mark.parametrize("verb", ["other", "full"])
def test_an_attack_under_water_costs_a_round_of_breath(verb):
    game = trapped()
    game.act("Ada", verb)
    game.tick()
    assert game["Ada"].breath.used == 2


def test_a_lurker_holds_its_place_in_a_current_unseen():
    game = lurker_under(sheet(8, river=True), "M5")
    assert [event for event in public_events(game.tick(3)) if event.creatures] == []
    assert (game.at("Lurker"), game["Lurker"].depth) == ("M5", Depth.TRAPPED)


def test_ice_glide_comes_up_and_leaves_no_hole():
    game = lurker_under(sheet(8), "M5", Trait.ICE_GLIDE)
    assert game.act("Lurker", "glide").of("appeared")
    assert game["Lurker"].is_afoot and game.cell("M5").terrain == Terrain.ICE


def test_without_ice_glide_it_must_break_through():
    game = lurker_under(sheet(3), "M5")
    assert "glide" not in game.verbs("Lurker")
    assert game.act("Lurker", "break", modifier=SURE).of("appeared")
    assert game.cell("M5").terrain == Terrain.WATER


def test_a_chaser_follows_the_nearest_of_the_party_round_after_round():
    game = lurker_under(ada_on(sheet(60)), "Z26")
    game.add("Bo", "T20")
    game.do(do.Chase((game["Lurker"].id,)))
    game.edit("Bo", at=square("T10"))
    game.tick()
    assert game["Lurker"].feet_to(game["Bo"]) <= 5 and game["Lurker"].hidden


def test_a_route_goes_round_trees_and_a_flier_over_them():
    game = ada_on(sheet(60), speed=60)
    game.add("Owl", "C4", Trait.FLYING, fly_speed=60)
    game.paint("E1:E6", Terrain.BOULDER)
    assert game.move("Owl", "G4").of("moved")[0].feet == 20
    assert game.move("Ada", "G3").of("moved")[0].feet > 40
