"""The best route against an exhaustive search of real play, and its chance against following it."""

import random
from heapq import heappop, heappush
from itertools import count
from math import prod

import pytest

from bot.rules.book.iceberg import roll_figures
from bot.rules.gm import odds
from bot.rules.gm.odds.detours import with_detours
from bot.rules.gm.odds.far_routes import leaders_route
from bot.rules.gm.odds.stops import journey_along
from bot.rules.gm.odds.surveys import Surveys, place_of
from bot.rules.gm.odds.traveller import Traveller
from bot.rules.model.actions import EndRound, Follow, Paint, Plan
from bot.rules.model.cells import INCH
from bot.rules.model.creature import Pace, Turn
from bot.rules.model.dice import Dice
from bot.rules.model.encounter import Encounter
from bot.rules.model.errors import Why
from bot.rules.model.grid import Area, Direction, Square, line
from bot.rules.model.sheet import Trait
from bot.rules.model.sites import Lake, Landmark
from bot.rules.model.sizes import Size
from bot.rules.model.terrain import Terrain
from bot.rules.movement import goals
from bot.rules.world import footing
from bot.rules.world.atlas import Atlas
from bot.terrain import make_berg, make_lake
from bot.terrain.berg.summit import roll_crown
from tests.marks import mostly_slow
from tests.rules.scenes import HOPELESS, SURE, Game, berg, refused, sheet, square

RULINGS = [{}, {"test_crossed_ice": True}, {"first_size_penalty": False}, {"slow_ice": False}]


def crossing(game, goal, pace=Pace.WALK, names="Ada"):
    movers = odds.movers_for(game.truth, [game[name] for name in names.split("+")])
    goal = goals.locate(game.truth, movers[0], square(goal) if type(goal) is str else goal, pace)
    return odds.best_crossing(game.truth, movers, goal, pace)


def lake(seed, *, side=30, river=False, thickness=None):
    site, atlas = make_lake(seed, columns=side, rows=side, river=river, thickness=thickness)
    return Game(Encounter(site, Dice(seed)), atlas)


def walker(game, at, **numbers):
    game.add("Ada", at, **numbers)


def rider(game, at, **numbers):
    game.add("Horse", at, size=Size.LARGE, **numbers)
    game.add("Ada", game.at("Horse"), perception=HOPELESS)
    game.act("Ada", "ride", "Horse")


def sledder(game, at, dogs=1, size=Size.LARGE, **numbers):
    """Ada rides a sled."""
    game.add("Sled", at, Trait.OBJECT, size=size)
    for name in ("Dog", "Husky", "Laika")[:dogs]:
        game.add(name, game.at("Sled"), **numbers)
        game.act(name, "hitch", "Sled")
    game.add("Ada", game.at("Sled"), size=Size.SMALL, perception=HOPELESS)
    game.act("Ada", "ride", "Sled")


def light_sledder(game, at, **numbers):
    sledder(game, at, size=Size.MEDIUM, **numbers)


def musher(game, at, **numbers):
    sledder(game, at, dogs=3, **numbers)


def patchwork(seed, columns, rows, inches):
    """Each square has a thickness of its own."""
    game, rng = sheet(8), random.Random(seed)
    game.encounter.site = Lake(columns=columns, rows=rows, landing=Square(0, 0), sheet=True)
    for at in game.encounter.site.bounds.squares():
        game.freeze(at.name, rng.choice(inches))
    return game


def best_by_playing(game, mover, goal, pace):
    """Try every step and every end of a round through the rules that play, likeliest first."""
    tickets, seen = count(), set()
    waiting = [(-1.0, next(tickets), game.encounter, False)]
    while waiting:
        chance, _, encounter, has_ended = heappop(waiting)
        now = Game(encounter, game.atlas)
        creature, truth = encounter.find(mover), now.truth
        if has_ended and creature.at == goal:
            return -chance
        turn, team = creature.turn, [one for one in encounter.creatures if one.is_afoot]
        overloads = [[at for at in one.turn.crossed if footing.overload(truth, one, at)] for one in team]
        state = repr([[one.at for one in team], overloads, creature.prone])
        state += repr([turn.actions_used, turn.feet_left, turn.odd_diagonal])
        if state in seen:
            continue
        seen.add(state)
        rested = encounter.copy()
        for one in rested.creatures:
            one.turn = Turn()
        holds = prod(1 - risk.chance for risk in odds.risks(truth))
        heappush(waiting, (chance * holds, next(tickets), rested, True))
        for there in map(creature.at.toward, Direction) if creature.at != goal else ():
            if encounter.site.bounds.covers(creature.space_at(there)):
                after = Game(encounter, game.atlas)
                after.do(Follow((Plan(mover, pace, (there,), (1,)),)))
                if after.encounter.find(mover).at == there:
                    heappush(waiting, (chance, next(tickets), after.encounter, False))
    return 0


@pytest.mark.parametrize("rulings", RULINGS, ids=str)
@pytest.mark.parametrize(
    ("who", "pace", "rows", "inches"),
    [
        (walker, Pace.WALK, 3, (1, 3, 3, 3, 3, 5)),
        (walker, Pace.CRAWL, 2, (0.5, 1, 1, 1, 3)),
        (rider, Pace.WALK, 4, (5, 8, 8, 8)),
        (light_sledder, Pace.WALK, 2, (3, 3, 5)),
    ],
)
def test_no_way_of_playing_beats_the_best_route(who, pace, rows, inches, rulings, follow):
    columns = 4 if who is light_sledder else 6
    game = patchwork(len(str(rulings)), columns, rows, inches)
    who(game, "A1", speed=10, perception=HOPELESS)
    game.rule(**rulings)
    found = crossing(game, Square(columns - 1, rows - 1), pace)
    (plan,) = found.plans
    assert found.is_best
    assert found.chance == pytest.approx(best_by_playing(game, plan.creature, plan.route[-1], pace))
    assert found.chance == pytest.approx(follow(game, found))


@pytest.mark.parametrize("rulings", mostly_slow(RULINGS, 2), ids=str)
@pytest.mark.parametrize("who", [walker, rider, sledder, musher])
@pytest.mark.thorough
def test_following_the_route_gives_its_chance(who, rulings, follow):
    game = lake(len(str(rulings)), side=16, river=True, thickness=(2 * INCH, 7 * INCH))
    who(game, None, perception=SURE)
    game.rule(**rulings)
    found = crossing(game, Landmark.FAR_SHORE)
    assert found.chance == pytest.approx(follow(game, found))


@pytest.mark.parametrize("rulings", RULINGS[:2], ids=str)
def test_a_partys_chance_is_that_all_arrive(rulings, follow):
    game = sheet(3)
    game.rule(**rulings)
    game.add("Ada", "A5")
    game.add("Bo", "A5", speed=20)
    game.add("Pip", "A6", size=Size.SMALL)
    found = crossing(game, "J5", names="Ada+Bo+Pip")
    assert len({plan.route[-1] for plan in found.plans}) == 3 and not found.is_best
    assert found.chance == pytest.approx(follow(game, found))


def test_two_who_cross_thin_ice_apart_are_each_rolled_for(follow):
    game = sheet(8)
    game.rule(test_crossed_ice=True)
    game.freeze("C1:C26", 3)
    game.add("Ada", "B2")
    game.add("Bo", "B24")
    found = crossing(game, "Z13", names="Ada+Bo")
    assert found.chance == pytest.approx(follow(game, found)) == pytest.approx(0.3**2)


def test_a_rider_has_the_chance_of_the_horse():
    """Large on 5 inches holds 30% of the time, and 100 ft of ice at 50 ft a round takes two rounds."""
    game = sheet(5)
    rider(game, "A5", speed=50)
    game.encounter.find(game["Horse"].id).turn = Turn()
    assert crossing(game, "U5").chance == pytest.approx(0.3**2)


def test_thin_ice_is_dashed_across_between_safe_stops():
    game = lake(8, river=True, thickness=(2 * INCH, 6 * INCH))
    game.add("Ada", "E16")
    assert crossing(game, Landmark.FAR_SHORE).chance == 1


def test_with_an_action_spent_it_waits_for_a_whole_round(follow):
    game = sheet(8)
    game.freeze("C1:G26", 3)
    game.add("Ada", "B5")
    game.act("Ada", "gauge")
    found = crossing(game, "H5")
    assert found.plans[0].stops == (0, 6) and found.chance == follow(game, found) == 1


def test_the_prone_stand_up_first(follow):
    game = sheet(3)
    game.add("Ada", "B5")
    game.act("Ada", "prone")
    found = crossing(game, "F5")
    # Standing leaves 15 ft of ice this round, so one of the two rounds ends upright short of the goal.
    assert found.chance == pytest.approx(0.3**2) == follow(game, found)


def test_a_run_takes_a_check_each_round_and_waits_for_a_whole_one(follow):
    game = sheet(8)
    game.add("Ada", "A5", acrobatics=5)
    game.act("Ada", "gauge")
    found = crossing(game, "U5", Pace.RUN)
    assert found.chance == pytest.approx(0.8**2) and found.plans[0].stops == (0, 12, 20)
    game.edit("Ada", bonus=SURE)
    assert follow(game, found) == 1


def test_a_fast_forward_goes_on_through_the_creaks_that_a_plan_allows_for():
    game = sheet(14, side=60)
    for strip in "M1:M60", "AA1:AA60", "AM1:AM60":
        game.freeze(strip, 1)
    game.add("Ada", "A5", perception=SURE)
    game.do(Follow(crossing(game, Square(55, 4)).plans))
    assert len(game.do(EndRound(200)).of("creaked")) == 3 and game["Ada"].at == Square(55, 4)


def test_a_plan_is_followed_past_its_goal_and_back():
    game = sheet(8)
    sledder(game, "A5")
    game.tick()
    route = tuple(map(square, ["B5", "C5", "D5", "E5", "D5"]))
    game.do(Follow((Plan(game["Dog"].id, Pace.WALK, route, (5,)),)))
    assert (game.at("Dog"), game.at("Sled")) == ("D5", "C5")


def test_a_plan_lapses_once_a_stop_is_missed():
    game = sheet(8)
    game.add("Ada", "A5")
    game.do(Follow(crossing(game, "Z5").plans))
    game.tick()
    game.act("Ada", "gauge")
    game.tick()
    assert game["Ada"].has_order and not game["Ada"].order.stops


def test_a_route_keeps_out_of_the_water_unless_it_can_be_spanned():
    game = sheet(60)
    game.paint("M1:M26", Terrain.WATER)
    game.add("Ada", "C5")
    game.add("Ox", "C9", size=Size.LARGE)
    assert crossing(game, "Z5") is None
    assert crossing(game, "Z26", names="Ox").plans[0].route[-1] == square("Y25")


def test_a_route_goes_the_long_way_round(follow):
    game = sheet(8)
    game.rule(test_crossed_ice=True)
    game.freeze("M1:M25", 3)
    game.add("Ada", "L1")
    found = crossing(game, "N1")
    assert square("M26") in found.plans[0].route and follow(game, found) == 1


def test_a_route_goes_round_a_hidden_crevasse(follow):
    game = berg()
    game.paint("F1:F9", Terrain.CREVASSE, 50, hidden=True)
    game.add("Ada", "C5", perception=HOPELESS)
    assert follow(game, crossing(game, "J5")) == 1


def test_a_rope_to_someone_who_stays_limits_the_route():
    game = sheet(8)
    game.add("Ada", "A5")
    game.add("Bo", "A6")
    game.act("Bo", "tie", "Ada")
    assert crossing(game, "H5").chance == 1 and crossing(game, "Z5") is None


def test_a_jump_is_counted_and_made_with_its_run_up():
    game = berg()
    game.paint("F1:G26", Terrain.CREVASSE, 50)
    game.add("Ada", "C5", acrobatics=3)
    found = crossing(game, "K5")
    assert found.chance == pytest.approx(0.6)  # DC 10, and 2 for the slope.
    game.edit("Ada", bonus=SURE)
    game.do(Follow(found.plans))
    assert [jump.roll.dc for jump in game.tick(found.rounds).of("jumped")] == [12]
    assert game.at("Ada") == "K5"


def test_the_way_up_a_berg_can_be_followed():
    site, atlas = make_berg(3, roll_figures(Dice(3), across=400))
    game = Game(Encounter(site, Dice(3)), atlas)
    game.add("Ada", climb=8)
    found = crossing(game, Landmark.SUMMIT)
    game.edit("Ada", bonus=SURE)
    game.do(Follow(found.plans))
    game.tick(found.rounds + 20)
    assert found.feats and game["Ada"].at == site.summit


def test_a_long_crossing_is_bounded_but_its_chance_is_exact(follow):
    game = sheet(3, side=300)
    game.add("Ada", "A1", perception=HOPELESS, speed=120)
    found = crossing(game, Square(240, 0))
    assert not found.is_best
    assert found.chance == pytest.approx(0.3**10) == follow(game, found)


@pytest.mark.parametrize("who", [rider, musher])
def test_far_off_the_heavy_go_round_by_the_shore(who, follow):
    """Ice under 6 inches does not hold a Large load, and the shore always does."""
    game = lake(7, side=260, thickness=(2 * INCH, 5 * INCH))
    who(game, None, speed=120, perception=HOPELESS)
    found = crossing(game, Landmark.FAR_SHORE)
    assert found.is_best and found.chance == 1 == follow(game, found)


def test_a_party_far_from_its_goal_shares_a_route(follow):
    game = sheet(8, side=140)
    game.do(Paint(Area(40, 0, 80, 130), Terrain.ICE, INCH))
    for name, size, speed in ("Ada", Size.MEDIUM, 90), ("Bo", Size.MEDIUM, 120), ("Pip", Size.SMALL, 60):
        game.add(name, "B5", size=size, speed=speed)
    game.add("Ox", "A9", size=Size.LARGE, speed=120)
    found = crossing(game, Square(135, 4), names="Ada+Bo+Pip+Ox")
    assert found.chance == 1 == follow(game, found)


@pytest.mark.parametrize(("gap", "chance"), [(1, 1), (0, (14 / 16) ** 3)])
def test_far_off_on_a_berg_it_climbs_only_if_it_must(gap, chance):
    """30 ft is four checks. After the first, 14 faces of the die gain and 2 fall."""
    game = berg(side=240)
    for top in 0, 120:
        game.do(Paint(Area(220, top, 240, top + 120), Terrain.GRADUAL, elevation=130))
    for step in range(3 * gap):
        game.do(Paint(Area.at(Square(217 + step, 239)), Terrain.GRADUAL, elevation=108 + 8 * step))
    game.add("Ada", "B5", climb=8)
    assert crossing(game, Square(230, 4)).chance == pytest.approx(chance)


def test_a_narrow_load_is_not_sent_over_a_gap_that_only_its_leader_spans(follow):
    game = berg()
    game.paint("M1:M20", Terrain.CREVASSE, 50)
    game.add("Sled", "B5", Trait.OBJECT)
    game.add("Ada", "C5", size=Size.LARGE)
    game.act("Ada", "hitch", "Sled")
    assert follow(game, crossing(game, "V5")) == 1


def far_berg(*strips):
    """Too long to search square by square, with water on the strips."""
    game = berg(side=240)
    for strip in strips:
        game.do(Paint(strip, Terrain.WATER))
    return game


@pytest.mark.parametrize("who", [sledder, light_sledder])
@pytest.mark.parametrize("side", [-6, 6])
def test_far_off_on_a_berg_a_team_threads_a_narrow_bridge(who, side, follow):
    """It comes at the bridge from one side, so a sled that cut the corner would be in the water."""
    game = far_berg(Area(100, 0, 104, 120), Area(100, 121, 104, 240))
    who(game, Square(2, 120 + 15 * side).name, speed=120)
    assert follow(game, crossing(game, Square(230, 120 + 15 * side))) == 1


def test_far_off_on_a_berg_a_narrow_load_goes_round_what_its_leader_spans(follow):
    game = far_berg()
    for x in range(20, 220, 30):
        game.do(Paint(Area(x, 0, x + 1, 40), Terrain.CREVASSE, 50))
    game.add("Sled", "B5", Trait.OBJECT)
    game.add("Ada", "C5", size=Size.LARGE, speed=120)
    game.act("Ada", "hitch", "Sled")
    assert follow(game, crossing(game, Square(230, 4))) == 1


@pytest.mark.parametrize(("inches", "is_bent"), [(30, True), (3, False)])
def test_a_route_is_bent_for_a_sled_only_over_ice_that_holds(inches, is_bent):
    """As the dog turns the corner of the water, the sled would swing into it."""
    game = sheet(inches, side=30)
    sledder(game, "P11")
    game.paint("L12:U21", Terrain.WATER)
    corner = list(map(place_of, [*line(square("P11"), square("K11")), *line(square("K11"), square("K20"))]))
    one = Traveller(Surveys(game.truth), game["Dog"], square("K20"), Pace.WALK)
    assert not journey_along(one, corner)
    assert bool(journey_along(one, with_detours(one, corner).route)) is is_bent


def channel_with_a_far_gap(inches, gap):
    """The way across is at the far end, so it first leads away from the goal."""
    game = sheet(inches, side=60)
    game.do(Paint(Area(30, 0, 32, 52), Terrain.WATER))
    game.do(Paint(Area(30, 52, 32, 60), Terrain.ICE, gap * INCH))
    return game


@pytest.mark.thorough
def test_a_party_with_little_effort_each_still_finds_the_way_round(follow):
    game, names = channel_with_a_far_gap(14, gap=1), [f"Guard{letter}" for letter in "abcdefghijkl"]
    for name in names:
        game.add(name, "Z3", speed=60)
    found = crossing(game, Square(38, 3), names="+".join(names))
    assert found.chance == 1 == follow(game, found)


def test_a_far_walk_may_set_out_from_thin_ice():
    game = channel_with_a_far_gap(14, gap=14)
    game.freeze("Z3", 3)
    game.add("Ada", "Z3", perception=HOPELESS)
    one = Traveller(Surveys(game.truth), game["Ada"], Square(38, 3), Pace.WALK)
    assert leaders_route(one, one.start, one.goal)[-1] == one.goal


def test_a_flier_tows_its_load_round_trees(follow):
    game = sheet(14, side=80)
    game.paint("P1:P25", Terrain.TREE)
    game.freeze("W1:X80", 1)
    game.add("Sled", "C6", Trait.OBJECT)
    game.add("Ada", "C6", Trait.FLYING, perception=HOPELESS)
    game.act("Ada", "hitch", "Sled")
    found = crossing(game, Square(72, 5))
    assert found.chance == 1 == follow(game, found)


def test_nonsense_is_refused():
    game = sheet(8)
    game.add("Ada", "A1")
    game.add("Sled", "C3", Trait.OBJECT)
    with refused(Why.ALREADY_THERE):
        crossing(game, "A1")
    with refused(Why.IS_OBJECT):
        crossing(game, "H5", names="Sled")
    game.edit("Ada", damage=200)
    with refused(Why.HELPLESS):
        crossing(game, "H5")


@pytest.mark.parametrize("seed", mostly_slow([101, 100, 105, 108, 129]))
@pytest.mark.thorough
def test_miles_from_the_summit_the_only_check_is_the_cliff_that_rings_it(seed):
    site, atlas = make_berg(seed, roll_figures(Dice(seed), across=5 * 5_280))
    game, crown = Game(Encounter(site, Dice(seed)), atlas), roll_crown(seed, site)
    game.add("Ada", climb=8)
    feats = crossing(game, Landmark.SUMMIT).feats
    assert [feat.climb.top for feat in feats] == ([crown.height] if crown else [])


@pytest.mark.parametrize("terrain", [Terrain.WATER, Terrain.CREVASSE])
def test_a_goal_that_cannot_be_reached_is_given_up_without_reading_all_round_it(terrain):
    game, goal, read = berg(side=2_000), Square(300, 1_000), set()
    game.do(Paint(Area.at(goal).grown(1), terrain, 50))
    game.add("Ada", "B1000")
    chunk = game.atlas.chunk(0)
    game.atlas = Atlas(lambda key: read.add(key) or {key: chunk}).for_looking()
    assert crossing(game, goal) is None
    assert len(read) < 60 * 9  # Blocks of nine chunks, of the 441 that there are.


def test_a_goal_on_a_knoll_beyond_a_long_lead_of_water_is_reached():
    """30 ft is four checks. After the first, 14 faces of the die gain and 2 fall."""
    game, goal = berg(side=1_000), Square(300, 500)
    for top in range(200, 800, 100):
        game.do(Paint(Area(292, top, 295, top + 100), Terrain.WATER))
    game.do(Paint(Area.at(goal).grown(1), Terrain.GRADUAL, elevation=130))
    game.add("Ada", "B500", climb=8)
    assert crossing(game, goal).chance == pytest.approx((14 / 16) ** 3)


@pytest.mark.parametrize(("seed", "goal"), [(16, Square(2_292, 1_167)), (18, Square(1_654, 972))])
@pytest.mark.thorough
def test_a_poor_climber_has_a_route_wherever_a_good_one_has(seed, goal):
    site, atlas = make_berg(seed, roll_figures(Dice(seed), across=13_000))
    game = Game(Encounter(site, Dice(seed)), atlas)
    game.add("Ada", climb=8)
    game.add("Bo", climb=3)
    assert 0 < crossing(game, goal, names="Bo").chance < crossing(game, goal).chance < 1


def test_a_flier_goes_straight_however_far_across_a_berg():
    site, atlas = make_berg(1, roll_figures(Dice(1), across=4_000))
    game = Game(Encounter(site, Dice(1)), atlas)
    game.add("Ada", None, Trait.FLYING)
    (x, y), [plan] = game["Ada"].at, crossing(game, Landmark.SUMMIT).plans
    assert len(plan.route) == max(abs(site.summit.x - x), abs(site.summit.y - y)) > 200


@pytest.mark.parametrize(
    ("seed", "side", "who"),
    [
        (102, 100, musher),
        pytest.param(501, 500, rider, marks=pytest.mark.slow),
        pytest.param(1057, 1056, musher, marks=pytest.mark.slow),
    ],
)
def test_over_a_wide_river_the_one_sure_line_of_dashes_is_found(seed, side, who, follow):
    game = lake(seed, side=side, river=True)
    who(game, None, speed=50 if who is rider else 40, perception=HOPELESS)
    found = crossing(game, Landmark.FAR_SHORE)
    assert found.is_best and found.chance == 1 == follow(game, found)


@pytest.mark.slow
def test_a_horse_finds_the_sure_way_over_a_wide_river(follow):
    game = lake(304, side=200, river=True)
    game.add("Ada", size=Size.LARGE, speed=50)
    found = crossing(game, Landmark.FAR_SHORE)
    assert found.chance == 1 == follow(game, found)


@pytest.mark.thorough
def test_each_pace_is_sent_by_the_route_that_was_shown():
    """The button finds its route again, without having first searched at the other paces."""
    game = lake(2, side=400, river=True, thickness=(INCH // 2, 7 * INCH))
    game.add("Ada")
    goal = goals.locate(game.truth, game["Ada"], Landmark.FAR_SHORE, Pace.WALK)
    shown = odds.crossings_by_pace(game.truth, [game["Ada"]], goal)
    assert shown == {pace: crossing(game, goal, pace) for pace in (Pace.WALK, Pace.CRAWL, Pace.RUN)}
