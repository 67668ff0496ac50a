"""The stated chances against simulated play, and routes against an exhaustive search."""

from itertools import pairwise
from math import sqrt

import pytest

from bot.rules.book.iceberg import roll_figures
from bot.rules.gm import odds
from bot.rules.gm.odds import safest_route
from bot.rules.model.actions import EndRound
from bot.rules.model.cells import INCH
from bot.rules.model.creature import Pace
from bot.rules.model.dice import Dice
from bot.rules.model.encounter import Encounter
from bot.rules.model.errors import Why
from bot.rules.model.grid import Direction, Square
from bot.rules.model.sheet import Trait
from bot.rules.model.sites import Landmark
from bot.rules.model.sizes import Size
from bot.rules.model.terrain import Terrain
from bot.rules.movement import pathfinding
from bot.terrain import make_berg, make_lake
from tests.rules.scenes import HOPELESS, SURE, Game, berg, chance_of, hole, refused, sheet, square, trapped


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


@pytest.mark.parametrize(
    ("pace", "inches", "band", "crossed", "chance"),
    [
        (Pace.WALK, 3, "E1:K26", False, 0.3),
        (Pace.WALK, 3, "E1:G26", True, 0.3),
        (Pace.CRAWL, 1, "C1:D26", False, 0.3),
        (Pace.RUN, 3, "E1:K26", False, 0.8),
    ],
)
def test_the_chance_of_a_crossing(pace, inches, band, crossed, chance):
    game = sheet(8)
    game.rule(test_crossed_ice=crossed)
    game.freeze(band, inches)
    game.add("Ada", "A5", perception=HOPELESS, acrobatics=5)
    found = odds.crossing(game.truth, game["Ada"], safest_route(game.truth, game["Ada"], square("L5")), pace)

    def gets_across(one):
        return not any(
            one.move("Ada", at, pace).of("slipped") or one.tick().of("broke") for at in found.stops
        )

    assert found.chance == pytest.approx(chance)
    assert_frequency(game, gets_across, chance, trials=100)


def test_a_crossing_counts_the_sled():
    game = sheet(5)
    game.freeze("A1:H26", 8)
    game.add("Mule", "G5", speed=20)
    game.add("Sled", "E5", Trait.OBJECT, size=Size.LARGE)
    game.act("Mule", "hitch", "Sled")
    route = pathfinding.straight_route(game.truth, game["Mule"], square("K5"))
    # The mule is safe on 5 inches. Its Large sled ends the one round on it, one size over.
    assert odds.crossing(game.truth, game["Mule"], route, Pace.WALK).chance == pytest.approx(0.3)


def test_a_run_cannot_turn_a_corner_within_a_round():
    game = sheet(8)
    game.add("Ada", "A1", acrobatics=SURE)
    route = [square(at) for at in ("B1", "C1", "C2", "C3")]
    assert len(odds.crossing(game.truth, game["Ada"], route, Pace.WALK).stops) == 1
    assert len(odds.crossing(game.truth, game["Ada"], route, Pace.RUN).stops) == 2


def fewest_thin_squares(game, goal):
    """Flood the map, letting in one more square too thin for a Medium creature at a time."""
    chart = game.truth.chart
    thin = game.squares_where(lambda cell: cell.terrain == Terrain.ICE and cell.thickness < 4 * INCH)
    unreached, frontier, count = set(chart.bounds.squares()), [game["Ada"].at], 0
    while True:
        beyond = []
        for here in frontier:
            for there in unreached & {here.toward(direction) for direction in Direction}:
                unreached.remove(there)
                (beyond if there in thin else frontier).append(there)
        if goal in frontier:
            return count, thin
        frontier, count = beyond, count + 1


@pytest.mark.parametrize("river", [False, True])
@pytest.mark.parametrize(("seed", "columns"), [*((seed, 30) for seed in range(8)), (1, 150), (5, 180)])
def test_the_safest_route_is_as_good_as_an_exhaustive_search(seed, columns, river):
    site, atlas = make_lake(seed, columns=columns, rows=columns // 5 + 24, river=river, thickness=None)
    game, goal = Game(Encounter(site, Dice(seed)), atlas), Square(columns - 1, seed * 4)
    game.add("Ada")
    fewest, thin = fewest_thin_squares(game, goal)
    route = safest_route(game.truth, game["Ada"], goal)
    assert route[-1] == goal and len(thin.intersection(route)) == fewest


def test_the_safest_route_keeps_out_of_the_water_unless_it_can_be_spanned():
    game = sheet(60)
    game.paint("M1:M26", Terrain.WATER)
    game.add("Ada", "C5")
    game.add("Ox", "C9", size=Size.LARGE)
    assert safest_route(game.truth, game["Ada"], square("Z5")) == []
    assert safest_route(game.truth, game["Ox"], square("Z26"))[-1] == square("Y25")


def test_the_odds_of_a_crossing_of_over_a_thousand_feet_are_refused():
    game = sheet(8, side=300)
    game.add("Ada", "A1")
    assert len(safest_route(game.truth, game["Ada"], Square(200, 0))) == 200
    with refused(Why.TOO_FAR_FOR_ODDS):
        safest_route(game.truth, game["Ada"], Square(201, 0))


def test_a_route_finds_the_end_of_a_long_crevasse():
    game = berg(side=70)
    game.paint("V3:W64", Terrain.CREVASSE, 50)
    game.add("Ada", "U35")
    assert pathfinding.find_route(game.seen, game["Ada"], square("Y35"))[-1] == square("Y35")


def test_the_safest_route_goes_the_long_way_round():
    game = sheet(8)
    game.freeze("M1:M25", 3)
    game.add("Ada", "L1")
    assert square("M26") in safest_route(game.truth, game["Ada"], square("N1"))


@pytest.mark.parametrize("goal", ["Z13", "Z20", "P1", "A26", "B10"])
def test_routes_on_open_ice_are_straight(goal):
    game = sheet(8)
    game.add("Ada", "C13")
    start, end = game["Ada"].at, square(goal)
    dx, dy = end.x - start.x, end.y - start.y
    for route in (
        pathfinding.find_route(game.seen, game["Ada"], end),
        safest_route(game.truth, game["Ada"], end),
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
