"""Each sentence of Iceberg Terrain that is played, with climbing, falling and jumping."""

import pytest

from bot.rules.book import iceberg
from bot.rules.model.actions import EndRound, RaiseWall, Spot
from bot.rules.model.creature import Pace
from bot.rules.model.dice import Dice
from bot.rules.model.errors import Why
from bot.rules.model.grid import Direction
from bot.rules.model.position import Depth
from bot.rules.model.sheet import Trait
from bot.rules.model.sites import BergKind
from bot.rules.model.sizes import Size
from bot.rules.model.terrain import Terrain
from bot.rules.world.visibility import public_events
from tests.rules.scenes import HOPELESS, SURE, area, berg, kind_of, refused, square


def facing(terrain, measure=0, *traits, columns="F1:F26", hidden=False, elevation=None, **numbers):
    """Ada is at E5, just west of a band from edge to edge."""
    game = berg()
    game.paint(columns, terrain, measure, hidden=hidden, elevation=elevation)
    game.add("Ada", "E5", *traits, **numbers)
    return game


def walled(height, **numbers):
    game = facing(Terrain.GRADUAL, columns="F1:Z26", elevation=100 + height, **numbers)
    game.do(RaiseWall(area("E1:E26"), Direction.E, height))
    return game


def hillside(first, change, **numbers):
    game = berg()
    for step, column in enumerate("FGHIJKLMNOPQ"):
        game.paint(f"{column}1:{column}26", Terrain.STEEP, elevation=first + change * step)
    game.add("Ada", "E5", **numbers)
    return game


def test_the_dice_of_a_berg():
    bergs = [iceberg.roll_figures(Dice(seed)) for seed in range(300)]
    assert {one.across for one in bergs} == set(range(50, 601, 50))
    assert {one.height for one in bergs} == set(range(25, 251, 25))
    assert all(one.depth == 25 * one.rolls[2].total and one.rolls[2].dice == "9d10" for one in bergs)
    assert iceberg.roll_figures(Dice(1), height=30).depth == 270


def test_kinds():
    kinds = [iceberg.roll_figures(Dice(1), across=feet).kind for feet in (99, 100, 2_000, 2_001)]
    assert kinds == ["growler", "standard", "standard", "super"]
    widths = [{iceberg.roll_figures(Dice(seed), kind).across for seed in range(200)} for kind in BergKind]
    assert widths == [{50}, set(range(100, 601, 50)), set(range(2_500, 7_501, 500))]
    with refused(Why.BERG_SIZE):
        iceberg.roll_figures(Dice(1), across=52_801)
    with refused(Why.BERG_KIND):
        iceberg.roll_figures(Dice(1), BergKind.GROWLER, across=300)


def test_a_cliff_is_five_ten_or_twenty_feet_deep():
    assert [5 * iceberg.cliff_squares(feet) for feet in (20, 30, 60, 70)] == [5, 10, 10, 20]


@pytest.mark.parametrize(("first", "change", "reached"), [(105, 5, "K5"), (95, -5, "Q5")])
def test_only_uphill_on_a_steep_slope_costs_double(first, change, reached):
    game = hillside(first, change)
    game.move("Ada", "Z5")
    assert game.at("Ada") == reached


@pytest.mark.parametrize(("die", "stumbles", "prone"), [(12, 0, False), (8, 1, False), (7, 1, True)])
def test_running_downhill_is_dc_12_or_stumble_on(die, stumbles, prone):
    game = hillside(95, -5)
    events = game.move("Ada", "P5", Pace.RUN, die=die)
    assert (events.dcs("acrobatics"), game["Ada"].prone) == ([12], prone)
    slides = events.rolls("stumble")
    assert [roll.dice for roll in slides] == ["1d2"] * stumbles
    assert game["Ada"].at.x == (5 + slides[0].total if stumbles else 15)


def test_a_stumble_can_end_in_the_sea():
    game = hillside(95, -5, swim=SURE)
    game.paint("G1:Z26", Terrain.WATER)
    assert game.move("Ada", "G5", Pace.CHARGE, die=1).kinds[-1] == "plunged"


@pytest.mark.parametrize(("size", "goal", "reached"), [(5, "Z5", "K5"), (5, "Z26", "I9"), (6, "Y5", "K5")])
def test_a_pool_costs_two_squares_or_three_on_a_diagonal_and_is_only_waded(size, goal, reached):
    game = facing(Terrain.POOL, 5, columns="F1:Z26", size=Size(size))
    with refused(Why.CANNOT_RUN):
        game.move("Ada", goal, Pace.RUN)
    game.move("Ada", goal)
    assert game.at("Ada") == reached
    assert not any(event.roll for event in game.tick(11))


def test_climbing_a_cliff_is_dc_15_at_quarter_speed_as_one_order():
    game = facing(Terrain.CLIFF, 30, climb=5)
    game.act("Ada", "climb", take_ten=True)
    assert (game.at("Ada"), game["Ada"].climb.height) == ("E5", 15)
    game.do(EndRound(9))
    assert (game.at("Ada"), game.log.dcs("climb")) == ("F5", [15] * 4)


def test_a_cliffs_top_is_walked_onto_from_ground_as_high():
    game = facing(Terrain.CLIFF, 30, elevation=100)
    assert game.move("Ada", "G5").kinds == ["moved"]


@pytest.mark.parametrize(("die", "falls"), [(11, False), (10, True)])
def test_failing_a_climb_by_five_is_a_fall_from_the_height_reached(die, falls):
    game = facing(Terrain.CLIFF, 60, speed=40)
    game.move("Ada", "F5", modifier=SURE)
    game.tick()
    game.act("Ada", "stop")
    game.edit("Ada", nonlethal=100)
    events = game.act("Ada", "climb", die=die)
    assert [roll.dice for roll in events.rolls("fall")] == ["2d6"] * falls
    assert (game["Ada"].prone, game["Ada"].climb is None) == (falls, falls)


def test_a_climber_who_passes_out_falls():
    game = facing(Terrain.CLIFF, 60, climb=SURE)
    game.act("Ada", "climb")
    assert game.edit("Ada", hp=50, nonlethal=51).rolls("fall")[0].dice == "1d6"


def test_an_ice_wall_is_dc_30_up_and_down():
    game = walled(10, climb=SURE)
    game.move("Ada", "F5")
    game.tick()
    game.move("Ada", "E5")
    assert (game.at("Ada"), game.log.dcs("climb")) == ("E5", [30] * 4)


def test_a_wall_blocks_cutting_the_corner():
    game = berg()
    game.do(RaiseWall(area("F5"), Direction.W, 20))
    game.add("Ada", "E5")
    assert game.move("Ada", "F6").of("moved")[0].feet == 10


def test_pitons_take_a_minute_each_five_feet_and_make_it_dc_15():
    game = walled(10)
    with refused(Why.HOPELESS):
        game.act("Ada", "climb")
    game.act("Ada", "piton")
    assert len(game.do(EndRound(99)).of("round_ended")) == 20
    assert game.act("Ada", "climb").dcs("climb")[0] == 15


def test_a_crevasse_is_dc_30_or_5_with_a_rope():
    game = facing(Terrain.CREVASSE, 50, climb=10)
    game.add("Bo", "F5", climb=10)
    assert game.fork(1).act("Bo", "climb", "E5").dcs("climb")[0] == 30
    game.act("Ada", "throw")
    game.act("Bo", "climb", "E5", take_ten=True)
    game.do(EndRound(99))
    assert (game.at("Bo"), game.log.dcs("climb")) == ("E5", [5] * 7)


def test_a_climb_that_is_continued_goes_on_taking_ten():
    game = facing(Terrain.CLIFF, 30, climb=5)
    game.add("Bo", "D9")
    game.move("Ada+Bo", "F5", take_ten=True)
    game.tick()
    assert game.act("Ada", "continue").rolls("climb")[0].source == "take 10"


def test_noticing_a_hidden_crevasse_is_dc_20_and_stops_at_the_lip():
    game = facing(Terrain.CREVASSE, 50, hidden=True, perception=SURE)
    assert game.seen.chart.cell(square("F20")).terrain == Terrain.GRADUAL
    assert (game.move("Ada", "H5").dcs("perception"), game.at("Ada")) == ([20], "E5")
    assert game.seen.chart.cell(square("F20")).terrain == Terrain.CREVASSE


@pytest.mark.parametrize(
    ("pace", "perception", "checks"), [("walk", HOPELESS, 1), ("run", SURE, 0), ("charge", SURE, 0)]
)
def test_missing_it_or_hurrying_is_a_fall(pace, perception, checks):
    game = facing(Terrain.CREVASSE, 50, hidden=True, perception=perception)
    events = game.move("Ada", "H5", Pace(pace))
    (damage,) = events.rolls("fall")
    assert (len(events.rolls("perception")), damage.dice) == (checks, "5d6")
    assert (game.at("Ada"), game["Ada"].hp, game["Ada"].prone) == ("F5", 100 - damage.total, True)
    assert game.seen.chart.cell(square("F20")).terrain == Terrain.CREVASSE


def test_a_swimmer_boarding_onto_a_crust_has_its_check_too():
    game = facing(Terrain.CREVASSE, 50, hidden=True, perception=SURE, swim=SURE)
    game.paint("A1:E26", Terrain.WATER)
    assert game.act("Ada", "climb", "F5", die=20).kinds == ["saw_crevasse"]


def test_everyone_on_a_crust_falls_with_it():
    game = berg()
    game.add("Ada", "F5")
    game.add("Bo", "F9")
    assert [one.who.name for one in game.paint("F1:F26", Terrain.CREVASSE, 50, hidden=True).of("fell")] == [
        "Ada",
        "Bo",
    ]


def test_hidden_crevasses_can_be_ruled_out():
    game = facing(Terrain.CREVASSE, 50, hidden=True)
    game.rule(hidden_crevasses=False)
    assert game.seen.chart.cell(square("F5")).terrain == Terrain.CREVASSE


@pytest.mark.parametrize(
    ("lip", "depth", "dice"),
    [
        (300, 5, []),
        (300, 25, ["2d6"]),
        (300, 250, ["20d6"]),
        (25, 25, []),
        (30, 50, ["1d3"]),
        (75, 100, ["2d3", "3d6"]),
    ],
)
def test_falls_onto_ice_and_into_water(lip, depth, dice):
    game = facing(Terrain.GRADUAL, columns="A1:Z26", elevation=lip, swim=SURE, hp=200)
    events = game.paint("E5", Terrain.CREVASSE, depth, hidden=True)
    assert [roll.dice for roll in events.rolls("fall")] == dice
    assert game["Ada"].nonlethal == sum(
        roll.total for roll in events.rolls("fall") if roll.dice.endswith("3")
    )
    assert game["Ada"].depth is (Depth.SURFACE if depth >= lip else None)


def test_feather_fall_cancels_the_damage():
    game = facing(Terrain.CREVASSE, 50, Trait.FEATHER_FALL, hidden=True)
    game.move("Ada", "H5", Pace.RUN)
    assert (game.at("Ada"), game["Ada"].hp, game["Ada"].prone) == ("F5", 100, False)


@pytest.mark.parametrize(
    ("ground", "increase"), [(Terrain.GRADUAL, 2), (Terrain.STEEP, 4), (Terrain.POOL, 3)]
)
@pytest.mark.parametrize(("run_up", "feet"), [(True, 10), (False, 20)])
def test_a_jump_is_the_width_doubled_without_a_run_up(ground, increase, run_up, feet):
    game = facing(Terrain.CREVASSE, 50, columns="F1:G26", speed=40)
    game.paint("E5", ground)
    if not run_up:
        game.paint("D1:D26", Terrain.WATER)
    (roll,) = game.act("Ada", "jump", die=20).rolls("acrobatics")
    assert (roll.dc, roll.modifier, game.at("Ada")) == (feet + increase, 4, "H5")


def test_a_jump_missed_by_four_allows_a_dc_20_reflex_save():
    start = facing(Terrain.CREVASSE, 50, columns="F1:G26", reflex=9)
    assert start.fork(1).act("Ada", "jump", die=7).kinds[:2] == ["jumped", "fell"]
    for game in map(start.fork, range(10)):
        (save,) = game.act("Ada", "jump", die=8).rolls("reflex")
        assert bool(game["Ada"].climb) == (game["Ada"].hp == 100) == (save.total >= 20)


@pytest.mark.parametrize(("elevation", "factor"), [(179, 1), (180, 2)])
def test_spotting_is_4d10_by_ten_feet_once_and_doubled_from_the_top_tenth(elevation, factor):
    game = berg(side=200)
    game.paint("A1", Terrain.GRADUAL, elevation=elevation)
    game.add("Ada", "A1", perception=100)
    (roll,) = game.do(Spot()).rolls("spotting")
    squares = factor * roll.total * 2
    game.add("Near", f"A{1 + squares}", hidden=True, owner=None, stealth=HOPELESS)
    game.add("Far", f"A{2 + squares}", hidden=True, owner=None, stealth=HOPELESS)
    events = game.do(Spot())
    assert roll.dice == "4d10" and not events.rolls("spotting")
    assert [(kind_of(event), event.who.name) for event in public_events(events)] == [("appeared", "Near")]


def test_each_watcher_gets_one_check_unbidden_against_stealth_and_distance():
    game = berg()
    game.add("Ada", "A1")
    game.add("Troll", "G1", hidden=True, owner=None, stealth=SURE)
    events = game.tick(3)
    assert events.dcs("perception") == [events.rolls("stealth")[0].total + 3]


@pytest.mark.parametrize("below", [Terrain.WATER, Terrain.ICE])
def test_high_ground_beside_the_sea_or_its_ice_is_a_cliff(below):
    game = facing(below, 6_000, climb=0)
    events = game.move("Ada", "F5", die=1)
    assert events.dcs("climb") == [15]
    assert [event.feet for event in events.of("fell")] == [100]


def test_pitons_are_not_driven_from_the_water_nor_begun_twice():
    flooded, dry = facing(Terrain.CREVASSE, 150), facing(Terrain.CREVASSE, 50)
    for game in (flooded, dry):
        game.edit("Ada", at=square("F5"))
    dry.act("Ada", "piton")
    assert "piton" not in flooded.verbs("Ada") | dry.verbs("Ada")


def test_the_gm_is_told_when_a_painted_crevasse_meets_the_sea():
    told = [berg().paint("F5", Terrain.CREVASSE, feet).of("flooded") for feet in (100, 150)]
    assert [[(event.feet_down, event.secret) for event in events] for events in told] == [[], [(100, True)]]
