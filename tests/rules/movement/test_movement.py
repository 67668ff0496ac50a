"""Costs, paces, standing orders, parties and turns."""

import pytest

from bot.rules.model.actions import Condition, EndRound, Finish, Heading, Push
from bot.rules.model.creature import Pace
from bot.rules.model.errors import Why
from bot.rules.model.grid import Direction
from bot.rules.model.sheet import Trait
from bot.rules.model.sites import Landmark
from bot.rules.model.sizes import Size
from bot.rules.model.terrain import Terrain
from bot.rules.world import turns
from tests.rules.scenes import HOPELESS, SURE, berg, refused, sheet, square


def on_ice(*traits, **numbers):
    game = sheet(60)
    game.add("Ada", "A1", *traits, **{"acrobatics": SURE} | numbers)
    return game


@pytest.mark.parametrize(
    ("slow_ice", "pace", "goal", "reached"),
    [
        (True, Pace.WALK, "Z1", "G1"),
        (True, Pace.WALK, "Z26", "E5"),
        (True, Pace.CRAWL, "Z1", "C1"),
        (True, Pace.CHARGE, "Z1", "G1"),
        (True, Pace.RUN, "Z1", "M1"),
        (False, Pace.WALK, "Z1", "M1"),
        (False, Pace.WALK, "Z26", "I9"),
        (False, Pace.RUN, "Z1", "Y1"),
    ],
)
def test_how_far_a_round_goes_at_speed_thirty(slow_ice, pace, goal, reached):
    game = on_ice()
    game.rule(slow_ice=slow_ice)
    game.move("Ada", goal, pace)
    assert game.at("Ada") == reached


@pytest.mark.parametrize("trait", [Trait.ICE_WALKING, Trait.WATER_WALK, Trait.FLYING])
def test_some_run_on_ice_at_full_speed_with_no_check(trait):
    game = on_ice(trait)
    assert not game.move("Ada", "Z1", Pace.RUN).rolls("acrobatics")
    assert game.at("Ada") == "Y1"


def test_a_full_round_always_buys_five_feet():
    game = on_ice(speed=5)
    game.move("Ada", "Z26")
    assert game.at("Ada") == "B2"


def test_a_heading_is_one_move_action_and_leaves_a_standard():
    game = on_ice()
    game.move("Ada", Heading(Direction.E))
    assert game.at("Ada") == "D1" and "gauge" in game.verbs("Ada")
    game.act("Ada", "again")
    assert game.at("Ada") == "G1" and "gauge" not in game.verbs("Ada")


def test_a_move_is_not_repeated_off_the_map_or_into_a_hole():
    game = on_ice()
    game.move("Ada", "B1")
    game.paint("C1", Terrain.WATER)
    with refused(Why.OVER_THE_EDGE):
        game.act("Ada", "again")
    game.act("Ada", "back")
    assert "again" not in game.verbs("Ada")


def test_dropping_is_free_and_standing_is_a_move_action():
    game = on_ice()
    game.act("Ada", "prone")
    game.move("Ada", "Z1", Pace.WALK)
    assert game.at("Ada") == "D1"


@pytest.mark.parametrize("pace", [Pace.RUN, Pace.CHARGE])
@pytest.mark.parametrize(("die", "prone"), [(10, False), (9, True)])
def test_hurrying_on_ice_is_dc_10_or_fall_prone(pace, die, prone):
    game = on_ice(acrobatics=0)
    assert game.move("Ada", "E1", pace, die=die).dcs("acrobatics") == [10]
    assert (game["Ada"].prone, game.at("Ada")) == (prone, "B1" if prone else "E1")


def test_what_forbids_a_run():
    game = on_ice()
    with refused(Why.SHORT_CHARGE):
        game.move("Ada", "B1", Pace.CHARGE)
    with refused(Why.NO_TAKE_TEN):
        game.move("Ada", "Z1", Pace.RUN, take_ten=True)
    game.move("Ada", "B1")
    with refused(Why.NO_FULL_ROUND):
        game.move("Ada", "Z1", Pace.RUN)
    game.tick()
    game.edit("Ada", condition=Condition.FATIGUED)
    with refused(Why.CANNOT_RUN):
        game.move("Ada", "Z1", Pace.RUN)


@pytest.mark.parametrize("condition", [Condition.FATIGUED, Condition.PRONE])
def test_a_standing_run_ends_when_the_runner_can_run_no_more(condition):
    game = on_ice()
    game.move("Ada", "Z1", Pace.RUN)
    game.tick()
    game.edit("Ada", condition=condition)
    assert game.tick().obstacles == ["blocked"] and game.at("Ada") == "M1"


def test_a_far_goal_is_a_standing_order_and_ticking_stops_on_arrival():
    game = on_ice()
    assert game.move("Ada", "S1").of("ordered")
    events = game.do(EndRound(50))
    assert (game.at("Ada"), len(events.of("round_ended")), len(events.of("arrived"))) == ("S1", 3, 1)


def test_a_route_goes_round_a_hole_unless_sent_into_it():
    game = on_ice(swim=SURE)
    game.paint("C1", Terrain.WATER)
    assert game.fork(1).move("Ada", "C1").of("plunged")
    game.move("Ada", "E1")
    assert game.at("Ada") == "E1"


def test_a_party_takes_separate_squares_and_halts_and_goes_on_together():
    game = sheet(8)
    game.freeze("K1:K26", 3)
    game.add("Ada", "A5", perception=SURE)
    game.add("Bo", "A6", size=Size.SMALL, speed=20)
    game.move("Ada+Bo", "T5")
    assert game.do(EndRound(50)).of("creaked")
    assert not (game["Ada"].has_order or game["Bo"].has_order)
    game.act("Ada", "continue")
    game.do(EndRound(50))
    assert game["Ada"].space.feet_to(game["Bo"].space) == 5 and game.at("Ada") == "T5"


def test_a_party_sent_to_the_foot_of_a_cliff_all_stays_below_it():
    game, names = berg(), ["Ada", "Bo", "Cy", "Di", "Ed", "Flo", "Gus"]
    game.paint("K1:Z26", Terrain.GRADUAL, elevation=160)
    for name in names:
        game.add(name, "A5")
    game.move("+".join(names), "J5")
    game.tick(2)
    assert not any(game[name].order for name in names)
    assert {game.cell(game.at(name)).elevation for name in names} == {100}


def test_bad_goals_are_refused():
    game = on_ice()
    for goal, why in [
        ("A1", Why.ALREADY_THERE),
        ("A40", Why.OFF_MAP),
        (Landmark.SUMMIT, Why.NO_LANDMARK),
        (Heading(Direction.N), Why.AT_THE_EDGE),
        (404, Why.GONE),
    ]:
        with refused(why):
            game.move("Ada", goal)
    game.do(Finish())
    with refused(Why.ENDED):
        game.tick()


def test_initiative_orders_the_turns():
    game = berg()
    game.add("Ada", initiative=HOPELESS)
    game.add("Bo", initiative=SURE)
    assert turns.whose_turn(game.encounter) is None
    assert [roll.modifier for roll in game.rule(initiative=True).rolls("initiative")] == [HOPELESS, SURE]
    assert turns.whose_turn(game.encounter).name == "Bo"
    game.act("Bo", "done")
    assert [turns.whose_turn(game.encounter)] == turns.still_to_act(game.encounter) == [game["Ada"]]


def test_newcomers_on_a_bare_sheet_stand_clear_of_each_others_holes():
    game = sheet(3)
    game.add("Wolf", count=6)
    wolves = game.encounter.creatures
    assert min(one.space.feet_to(other.space) for one in wolves for other in wolves if one is not other) >= 15


def test_a_creak_halts_only_the_party_that_was_sent_with_the_one_who_heard_it():
    game = sheet(60)
    game.freeze("J1", 0.5)
    for name, at, owner in (("Ada", "A1", 1), ("Bo", "A2", 1), ("Cy", "A20", 2), ("Di", "A21", 2)):
        game.add(name, at, owner=owner, perception=SURE)
    for party in ("Ada+Bo", "Cy+Di"):
        game.move(party, Heading(Direction.E, 100))
    game.tick(2)
    assert [game[name].has_order for name in ("Ada", "Bo", "Cy", "Di")] == [False, False, True, True]


def test_a_move_that_sets_out_from_a_creak_is_stopped_by_the_next_patch():
    game = on_ice(perception=SURE)
    for patch in ("B1:B3", "D1:D3"):
        game.freeze(patch, 3)
    game.move("Ada", Heading(Direction.E, 25))
    assert game.at("Ada") == "B1"
    game.act("Ada", "continue")
    assert game.at("Ada") == "D1"


@pytest.mark.parametrize(
    "interrupt",
    [
        lambda game: game.act("Ada", "stop"),
        lambda game: game.do(Push((game["Ada"].id,), square("A5"))),
    ],
)
def test_what_is_left_of_a_run_is_never_walked_at_a_runs_pace(interrupt):
    """A run is 120 ft and this one is stopped after 10. The rest is 55 ft at a walk."""
    game = sheet(60)
    game.rule(slow_ice=False)
    game.freeze("C5", 3)
    game.add("Ada", "A5", perception=SURE, acrobatics=SURE)
    game.move("Ada", "Z5", Pace.RUN)
    interrupt(game)
    assert game["Ada"].turn.feet_left == 55


def test_a_party_does_not_stop_with_the_one_that_its_first_member_went_on_to():
    game = sheet(60, side=60)
    game.freeze("A20:Z20", 3)
    for name, at in (("Ada", "A1"), ("Bo", "A2"), ("Cy", "C19")):
        game.add(name, at, perception=SURE)
    game.move("Ada+Bo", "Z1")
    assert game.move("Ada+Cy", "C26").of("creaked")
    assert game["Bo"].has_order and not game["Ada"].has_order


def test_nobody_jumps_into_a_boulder():
    game = berg()
    game.paint("A1:Z26", Terrain.GRADUAL, elevation=5)
    game.paint("F1:F26", Terrain.CREVASSE, 4)
    game.paint("G1:G26", Terrain.BOULDER)
    game.add("Ada", "E5", acrobatics=SURE)
    assert "jump" not in game.verbs("Ada")
