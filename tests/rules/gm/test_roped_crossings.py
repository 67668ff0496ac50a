"""A party that is roped together arrives as the odds say, with no rope going taut."""

import random
from itertools import pairwise

import pytest

from bot.rules.model.actions import Follow, Paint
from bot.rules.model.cells import INCH
from bot.rules.model.creature import Pace
from bot.rules.model.grid import Area, Square
from bot.rules.model.sheet import Trait
from bot.rules.model.sites import Landmark
from bot.rules.model.sizes import Size
from bot.rules.model.terrain import Terrain
from tests.marks import mostly_slow
from tests.rules.gm.test_crossings import RULINGS, crossing, lake, musher, rider, sledder, walker
from tests.rules.scenes import HOPELESS, SURE, berg, sheet, square


def rope_up(game, **places):
    """Each is tied to the one before, and then put in its place."""
    for name, other in pairwise(places):
        game.edit(other, at=game[name].at)
        game.act(other, "tie", name)
        game.edit(other, at=square(places[other]))
    assert len(game.encounter.ropes) == len(places) - 1
    game.tick()


def pair(game, ada, bo, traits=(), **numbers):
    """Ada and Bo on one rope. The traits and numbers are Bo's."""
    game.add("Ada", ada, perception=HOPELESS, climb=SURE, acrobatics=SURE)
    game.add("Bo", ada, *traits, **{"perception": HOPELESS, "climb": SURE, "acrobatics": SURE} | numbers)
    rope_up(game, Ada=ada, Bo=bo)


def test_a_rider_waits_for_the_walker_on_her_rope(follow):
    game = sheet(14, side=60)
    rider(game, "A5", speed=50)
    game.add("Bo", "A5", speed=20)
    rope_up(game, Ada="A5", Bo="A4")
    found = crossing(game, Square(44, 4), names="Ada+Bo")
    assert found.chance == 1 == follow(game, found)
    assert found.rounds in (11, 12)  # 220 ft or a little more, at 20 ft a round.


def test_all_go_round_where_one_must(follow):
    """The horse could dash 40 ft over the thin ice, but not Bo."""
    game = sheet(14, side=40)
    game.freeze("K1:R30", 1)
    rider(game, "A5", speed=50)
    game.add("Bo", "A5", speed=20)
    rope_up(game, Ada="A5", Bo="A4")
    found = crossing(game, "Z5", names="Ada+Bo")
    assert all(max(at.y for at in plan.route) >= 29 for plan in found.plans)
    assert found.chance == 1 == follow(game, found)


def test_one_dashes_over_ice_that_holds_only_the_slow_halfling(follow):
    game = sheet(8, side=60)
    game.do(Paint(Area(45, 0, 50, 60), Terrain.ICE, 3 * INCH))
    pair(game, "C5", "C6", size=Size.SMALL, speed=20)
    found = crossing(game, Square(56, 4), names="Ada+Bo")
    assert found.chance == 1 == follow(game, found)


def test_the_one_in_front_does_not_wait_on_thin_ice(follow):
    game = sheet(8)
    pair(game, "C5", "K5")
    game.freeze("K5", 3)
    found = crossing(game, "Y5", names="Ada+Bo")
    assert found.chance == 1 == follow(game, found)


@pytest.mark.parametrize("bo", [{"size": Size.LARGE}, {"traits": [Trait.FLYING]}], ids=str)
def test_each_gets_over_a_crevasse_in_its_own_way(bo, follow):
    game = berg()
    game.paint("J1:K26", Terrain.CREVASSE, 50)
    pair(game, "C5", "C7", **bo)
    found = crossing(game, "X5", names="Ada+Bo")
    assert found.chance == 1 == follow(game, found)


@pytest.mark.parametrize("names", ["Ada+Bo", "Bo+Ada"])
def test_all_take_the_ramp_that_the_poor_climber_needs(names, follow):
    game = berg()
    game.paint("M1:Z26", Terrain.GRADUAL, elevation=130)
    for at, feet in ("J26", 108), ("K26", 116), ("L26", 124):
        game.paint(at, Terrain.GRADUAL, elevation=feet)
    pair(game, "J2", "J3", climb=4)
    found = crossing(game, "P2", names=names)
    assert found.chance == 1 == follow(game, found)


def test_those_on_another_rope_do_not_stop_with_them():
    game = berg()
    game.paint("M1:Z12", Terrain.GRADUAL, elevation=160)
    pair(game, "C2", "C3", climb=5)
    game.add("Cy", "C24")
    game.add("Di", "C24")
    game.act("Di", "tie", "Cy")
    plans = crossing(game, "P2", names="Ada+Bo").plans + crossing(game, "Z24", names="Cy+Di").plans
    game.do(Follow(plans))
    game.tick(4)
    assert game.log.of("hesitated") and not (game["Cy"].order or game["Di"].order)


def test_after_a_pause_at_a_climb_they_keep_to_the_plan():
    game = berg(side=60)
    game.do(Paint(Area(16, 0, 60, 60), Terrain.GRADUAL, elevation=160))
    pair(game, "C5", "C6", climb=5)
    game.do(Follow(crossing(game, Square(55, 4), names="Ada+Bo").plans))
    while not game.log.of("hesitated"):
        game.tick()
    game.tick(2)
    game.edit("Bo", bonus=SURE)
    game.act("Bo", "continue")
    for _ in range(20):
        assert all(game[name].order.stops for name in ("Ada", "Bo") if game[name].order)
        game.tick()
    assert not (game.log.obstacles or game["Ada"].order or game["Bo"].order)


def test_a_rope_to_one_who_is_already_there_still_limits_the_route():
    game = sheet(8)
    game.paint("E1:E22", Terrain.WATER)
    pair(game, "C2", "G2")
    assert crossing(game, "G2", names="Bo+Ada") is None


@pytest.mark.parametrize("seed", mostly_slow(range(60), 6))
def test_following_the_routes_gives_their_chance(seed, follow):
    rng = random.Random(seed)
    game = sheet(60, side=30)
    rng.choice([walker, walker, rider, sledder, musher])(game, "F15", speed=rng.choice([20, 30, 60]))
    places, at = {"Ada": game.at("Ada")}, game["Ada"].at
    for name in ("Bo", "Cy", "Di")[: rng.randint(1, 3)]:
        game.add(name, "A1", size=rng.choice([Size.SMALL, Size.MEDIUM]), speed=rng.choice([15, 30, 40]))
        at = Square(max(at.x + rng.randint(-4, 2), 0), at.y + rng.randint(-4, 4))
        places[name] = at.name
    rope_up(game, **places)
    for _ in range(12):
        corner = Square(rng.randrange(27), rng.randrange(20))
        game.freeze(f"{corner.name}:{Square(corner.x + 2, corner.y + 9).name}", rng.choice([3, 5]))
    game.rule(**rng.choice([*RULINGS, {"initiative": True}]))
    if rng.random() < 0.5:
        game.act("Bo", rng.choice(["prone", "other"]))
    found = crossing(game, Square(27, rng.randrange(28)), names="+".join(places))
    assert found.chance == pytest.approx(follow(game, found))


@pytest.mark.parametrize("pace", [Pace.CRAWL, Pace.RUN])
def test_other_paces_keep_the_rope_slack_too(pace, follow):
    game = sheet(3)
    game.freeze("A1:B26", 8)
    pair(game, "A5", "A6", speed=15)
    found = crossing(game, "X5", pace, names="Ada+Bo")
    assert found.chance == pytest.approx(follow(game, found))


@pytest.mark.thorough
def test_far_across_a_lake(follow):
    game = lake(7, side=260, thickness=(2 * INCH, 9 * INCH))
    rider(game, None, speed=50, perception=HOPELESS)
    game.add("Bo", perception=HOPELESS)
    rope_up(game, Ada=game.at("Ada"), Bo=game.at("Ada"))
    found = crossing(game, Landmark.FAR_SHORE, names="Ada+Bo")
    assert found.chance == 1 == follow(game, found)


@pytest.mark.parametrize("is_planned", [True, False])
def test_the_first_up_a_cliff_waits_for_the_last(is_planned):
    game = berg()
    game.paint("F1:Z26", Terrain.GRADUAL, elevation=160)
    game.add("Ada", "C5", climb=SURE, speed=60)
    game.add("Bo", "C5", climb=SURE, speed=10)
    rope_up(game, Ada="C5", Bo="C6")
    if is_planned:
        game.do(Follow(crossing(game, "Y5", names="Ada+Bo").plans))
    else:
        game.move("Ada+Bo", "Y5")
    assert not game.tick(30).obstacles
    assert not game["Ada"].order and not game["Bo"].order


def test_two_who_hold_each_other_back_are_told_so():
    """Each makes for the nearer end of the trees."""
    game = sheet(8)
    game.paint("F3:F24", Terrain.TREE)
    pair(game, "E9", "E18")
    assert game.move("Ada+Bo", "G13").obstacles == ["rope taut"]
