"""The stated chances against simulated play, and the routes that /move finds."""

from itertools import pairwise
from math import sqrt

import pytest

from bot.rules.book.iceberg import roll_figures
from bot.rules.gm import odds
from bot.rules.model.actions import EndRound
from bot.rules.model.creature import Pace
from bot.rules.model.dice import Check, Dice
from bot.rules.model.encounter import Encounter
from bot.rules.model.sites import Landmark
from bot.rules.model.terrain import Terrain
from bot.rules.movement import pathfinding
from bot.rules.world import checks
from bot.terrain import make_berg
from tests.rules.scenes import SURE, Game, berg, chance_of, hole, sheet, square, trapped


def assert_frequency(game, succeeds, chance, trials=300):
    """Within three and a half standard deviations."""
    assert 0 < chance < 1
    share = sum(bool(succeeds(game.fork(seed))) for seed in range(trials)) / trials
    assert abs(share - chance) < 3.5 * sqrt(chance * (1 - chance) / trials)


def test_the_risk_of_a_break():
    game = sheet(3)
    game.add("Ada")
    assert_frequency(game, lambda one: one.tick().of("broke"), odds.risks(game.truth)[0].chance)


def aided_haul():
    game = hole()
    game.add("Bo", "D5", strength=14)
    game.add("Cy", "C5")
    game.act("Bo", "throw", "Ada")
    game.edit("Ada", bonus=4)
    game.tick()
    game.act("Cy", "aid", "Bo")
    return game, "Bo", "haul", game["Ada"].id, "pulled_out"


def known_break():
    game = trapped(strength=20)
    game.act("Ada", "break", die=1)
    game.tick()
    return game, "Ada", "break", square("H5"), "smashed"


def jump():
    game = berg()
    game.paint("F1:G26", Terrain.CREVASSE, 50)
    game.add("Ada", "E5", speed=20)
    return game, "Ada", "jump", square("H5"), "jumped"


def swim_in_the_dark():
    return trapped(at="F5", perception=2), "Ada", "swim", None, "moved"


def climb_out():
    return hole(climb=7), "Ada", "climb", square("F5"), "climbed_out"


@pytest.mark.parametrize("scene", [aided_haul, known_break, jump, swim_in_the_dark, climb_out])
def test_the_chance_of_an_act(scene):
    game, name, verb, target, success = scene()
    chance = chance_of(game.seen, game[name], verb, target)
    assert_frequency(
        game,
        lambda one: any(kind.succeeded or not kind.roll for kind in one.act(name, verb, target).of(success)),
        chance,
    )


def test_the_chance_of_breaking_unknown_ice_is_not_given():
    game = trapped()
    assert chance_of(game.seen, game["Ada"], "break", square("H5")) is None


def test_a_route_finds_the_end_of_a_long_crevasse():
    game = berg(side=70)
    game.paint("V3:W64", Terrain.CREVASSE, 50)
    game.add("Ada", "U35")
    assert pathfinding.find_route(game.seen, game["Ada"], square("Y35"))[-1] == square("Y35")


@pytest.mark.parametrize("goal", ["Z13", "Z20", "P1", "A26", "B10"])
def test_routes_on_open_ice_are_straight(goal):
    game = sheet(8)
    game.add("Ada", "C13")
    start, end = game["Ada"].at, square(goal)
    dx, dy = end.x - start.x, end.y - start.y
    for route in (
        pathfinding.find_route(game.seen, game["Ada"], end),
        odds.best_crossing(game.truth, [game["Ada"]], end, Pace.WALK).plans[0].route,
    ):
        assert route[-1] == end and len(route) == max(abs(dx), abs(dy))
        assert all(abs(dx * (y - start.y) - dy * (x - start.x)) <= len(route) for x, y in route)
        assert all(max(abs(a.x - b.x), abs(a.y - b.y)) == 1 for a, b in pairwise(route))


@pytest.mark.parametrize(("across", "seed"), [(50, 1), (95, 2), (200, 3), (350, 11), (600, 35), (2_100, 6)])
def test_a_decent_climber_gets_from_the_landing_to_the_summit(across, seed):
    site, atlas = make_berg(seed, roll_figures(Dice(seed), across=across))
    game = Game(Encounter(site, Dice(seed)), atlas)
    game.add("Ada", climb=8, perception=SURE)
    game.move("Ada", Landmark.SUMMIT, take_ten=True)
    while game["Ada"].order:
        assert not game.log.obstacles
        game.do(EndRound(200)) if game["Ada"].has_order else game.act("Ada", "continue")
    assert game["Ada"].at == site.summit


@pytest.mark.parametrize(("cliff", "climbs"), [("F1:F20", False), ("F1:F26", True)])
def test_a_route_risks_a_fall_only_where_there_is_no_way_round(cliff, climbs):
    game = berg()
    game.paint(cliff, Terrain.CLIFF, 30)
    game.add("Ada", "E5", climb=4)
    route = pathfinding.find_route(game.seen, game["Ada"], square("H5"))
    assert route[-1] == square("H5")
    assert any(game.cell(at.name).terrain == Terrain.CLIFF for at in route) == climbs


@pytest.mark.parametrize("survival", range(-8, 9, 2))
def test_aid_leaves_a_sure_check_exactly_sure(survival):
    """A scout takes 10, and a climber goes unwarned, only on a chance of exactly 1."""
    game = sheet(8)
    game.add("Ada", "C3", survival=SURE)
    for name, at, better in ("Bo", "C4", 0), ("Cy", "D3", 1), ("Di", "B3", 3):
        game.add(name, at, survival=survival + better)
        game.act(name, "aid", "Ada")
    assert checks.chance(game.encounter, game["Ada"], Check.SURVIVAL, 20) == 1
