"""A party in file behind its scout, and when a fast-forward stops."""

from random import Random

import pytest

from bot.rules.model import actions as do
from bot.rules.model.cells import raw
from bot.rules.model.dice import Source
from bot.rules.model.errors import Why
from bot.rules.model.grid import Area, Square
from bot.rules.model.sheet import Trait
from bot.rules.model.sizes import Size
from bot.rules.model.terrain import Terrain
from bot.rules.verbs import scouting
from bot.rules.world.visibility import public_events
from tests.marks import mostly_slow
from tests.rules.scenes import HOPELESS, SURE, berg, hole, refused, sheet, square

STRAINS = ("creaked", "missed_creak", "held", "groaned", "broke")


def caravan(seed=1, *, survival=10, wagon=Size.LARGE):
    """Bo, Ada the scout, and two horses with a wagon, on the west shore of 8-inch ice."""
    game = sheet(8, seed=seed, side=40)
    game.do(do.Paint(Area(0, 0, 7, 40), Terrain.SHORE))
    game.add("Bo", "F12", speed=20, perception=SURE)
    game.add("Ada", "G13", survival=survival)
    game.add("Wagon", "A13", Trait.OBJECT, size=wagon, speed=0, owner=None)
    for name in "Lead", "Wheel":
        game.add(name, "C13", size=Size.LARGE, speed=50, owner=None, survival=HOPELESS)
        game.act(name, "hitch", "Wagon")
    game.tick()
    return game


def scout(game, names="Bo+Ada+Lead", goal=Square(36, 12)):  # noqa: B008 - a tuple
    return game.do(do.Scout(tuple(game[name].id for name in names.split("+")), goal))


def fast_forward(game):
    return game.do(do.EndRound(200))


def rounds_passed(game):
    return len(game.do(do.EndRound(30)).of("round_ended"))


def scatter_thin_ice(game, rng):
    for _ in range(14):
        at = Square(rng.randrange(7, 30), rng.randrange(2, 26))
        game.do(do.Paint(Area.at(at, rng.randint(1, 4)), Terrain.ICE, rng.choice((50, 500))))


def test_the_best_at_survival_leads_and_takes_ten_only_when_that_is_enough():
    for survival, source in (10, Source.TAKEN), (9, Source.ROLLED):
        gauges = scout(caravan(survival=survival)).of("gauged", "unsure")
        assert [(one.who.name, one.roll.source, one.roll.dc) for one in gauges] == [("Ada", source, 20)]


@pytest.mark.parametrize("seed", range(8))
def test_nobody_sets_foot_on_ice_that_would_not_hold_them(seed):
    """A wagon that cut a corner would make the ice creak, heard or not."""
    game = caravan(seed)
    scatter_thin_ice(game, Random(seed))
    scout(game)
    (summary,) = fast_forward(game).of("travelled")
    assert summary.has_arrived and not game.log.of(*STRAINS)
    assert all(one.feet_to(game["Ada"]) <= 50 for one in game.encounter.creatures)


def test_the_file_keeps_to_its_slowest():
    game = caravan()
    game.add("Snail", "G12", speed=10)
    scout(game, "Ada+Snail")
    game.tick(8)
    assert game["Snail"].at.x <= 6 + 2 * 9  # Two squares of ice a round.
    assert game["Ada"].feet_to(game["Snail"]) <= 30


def test_a_scout_who_rides_gauges_from_the_saddle():
    game = caravan()
    game.edit("Ada", at=square("E13"))
    game.act("Ada", "ride", "Lead")
    scout(game, "Bo+Lead")
    fast_forward(game)
    assert {one.who.name for one in game.log.of("gauged")} == {"Ada"}
    assert game["Lead"].at == Square(36, 12)


@pytest.mark.parametrize("size", [Size.LARGE, Size.HUGE])
@pytest.mark.parametrize("seed", mostly_slow(range(12), 2))
def test_a_scout_on_the_wagon_leads_all_the_way(seed, size):
    game = caravan(seed, wagon=size)
    game.freeze("H1:AN40", 30)
    scatter_thin_ice(game, Random(seed))
    game.edit("Ada", at=game["Wagon"].at)
    game.act("Ada", "ride", "Wagon")
    scout(game, "Bo+Lead", Square(35, 30))
    assert fast_forward(game).of("travelled")[0].has_arrived
    assert {one.who.name for one in game.log.of("gauged", "detoured", "travelled")} == {"Ada"}


def test_a_scout_on_foot_gauges_for_one_wider_than_its_reach():
    game = sheet(60, side=40)
    game.add("Ada", "H8", survival=10)
    game.add("Worm", "A1", size=Size.COLOSSAL)
    scout(game, "Ada+Worm", Square(30, 30))
    assert fast_forward(game).of("travelled")[0].has_arrived


def long_team_with_a_passenger(tied):
    """Cy rides the wagon, behind five horses."""
    game = caravan()
    for name in "Third", "Fourth", "Fifth":
        game.add(name, "A13", size=Size.LARGE, speed=50, owner=None, survival=HOPELESS)
        game.act(name, "hitch", "Wagon")
    game.add("Cy", "A13", size=Size.SMALL)
    game.act("Cy", "ride", "Wagon")
    game.edit(tied, at=square("B12"))
    game.act(tied, "tie", "Cy")
    game.freeze("H1:AN40", 30)
    game.tick()
    scout(game)
    return game


def test_one_who_is_tied_to_a_passenger_walks_behind_the_wagon():
    assert fast_forward(long_team_with_a_passenger("Bo")).of("travelled")[0].has_arrived


def test_a_file_that_is_longer_than_its_rope_is_told_so_and_goes_on_once_untied():
    game = long_team_with_a_passenger("Ada")
    assert fast_forward(game).obstacles == ["rope taut"]
    game.act("Ada", "untie")
    game.tick()
    game.act("Ada", "continue")
    assert fast_forward(game).of("travelled")[0].has_arrived


def test_a_roped_party_keeps_going():
    game = caravan()
    game.act("Ada", "tie", "Bo")
    scout(game)
    assert fast_forward(game).of("travelled")[0].has_arrived


def barred():
    game = caravan()
    game.do(do.Paint(Area(15, 0, 16, 40), Terrain.ICE, 500))
    return game


def test_it_is_the_heaviest_load_that_must_be_held():
    light, heavy = barred(), barred()
    scout(light, "Bo+Ada")
    scout(heavy)
    assert fast_forward(light).of("travelled")[0].has_arrived
    assert [one.load for one in fast_forward(heavy).of("no_safe_way")] == [Size.LARGE]
    assert not heavy.log.of(*STRAINS)


def test_with_no_safe_way_the_file_waits_until_it_is_told_to_risk_the_ice():
    game = barred()
    scout(game)
    assert "risk" not in game.verbs("Ada")
    fast_forward(game)
    assert not any(one.has_order for one in game.encounter.creatures)
    game.act("Ada", "risk")
    fast_forward(game)
    assert game["Ada"].at.x > 15
    assert [one.other.name for one in game.log.of("creaked")] == ["Lead"]


@pytest.mark.parametrize(("side", "can_look_further"), [(12, False), (200, True)])
def test_a_stop_says_whether_there_is_ice_left_to_try(side, can_look_further):
    game = sheet(8, side=side)
    game.do(do.Paint(Area(6, 0, 9, side), Terrain.ICE, 300))
    game.add("Ada", "C5", survival=10)
    scout(game, "Ada", square("K5"))
    assert [one.can_look_further for one in fast_forward(game).of("no_safe_way")] == [can_look_further]
    assert scouting.is_at_dead_end(game.encounter, game["Ada"]) is not can_look_further
    stopped_at = game["Ada"].at
    game.act("Ada", "continue")
    game.tick(2)
    assert (game["Ada"].at != stopped_at) is can_look_further


def test_a_scout_who_cannot_tell_leads_nobody_onto_the_ice():
    game = caravan(survival=HOPELESS + 1)
    scout(game, "Ada+Lead")
    assert fast_forward(game).of("no_safe_way")
    assert all(one.space.right <= 7 for one in game.encounter.creatures)


def test_a_creak_stops_the_whole_file_and_one_word_sends_it_on():
    game = caravan()
    scout(game)
    game.tick(3)
    game.freeze(game["Bo"].order.route[0].name, 3)
    assert len(fast_forward(game).of("creaked", "round_held")) == 2
    assert not any(one.has_order for one in game.encounter.creatures)
    game.act("Bo", "continue")
    assert all(game[name].has_order for name in ("Ada", "Bo", "Lead"))


def test_a_foe_that_comes_into_view_stops_the_file():
    game = caravan()
    game.add("Wolf", "Z14", hidden=True, owner=None, stealth=HOPELESS)
    scout(game)
    fast_forward(game)
    assert game.log.of("appeared") and game["Ada"].at.x < 25


def test_the_file_ends_when_its_scout_leaves_it():
    game = caravan()
    scout(game)
    game.act("Ada", "stop")
    game.tick()
    assert not any(one.order for one in game.encounter.creatures)


def test_a_wagon_with_no_team_is_named():
    game = caravan()
    game.act("Lead", "cut", "Wagon")
    assert [one.who.name for one in scout(game).of("left_behind")] == ["Wagon"]


def test_scouting_is_refused_on_a_berg_and_to_the_hidden():
    afloat, lake = berg(), caravan()
    afloat.add("Ada", "C3")
    lake.add("Wolf", "Z30", hidden=True, owner=None)
    with refused(Why.NOTHING_TO_SCOUT):
        scout(afloat, "Ada", square("K3"))
    with refused(Why.SCOUTING_UNSEEN):
        scout(lake, "Wolf")


def test_the_summary_adds_up_the_stretch():
    game = caravan()
    game.do(do.SetRulings(game.encounter.rulings, -30))
    scout(game, "Ada", Square(39, 12))
    start = game["Ada"].at.x
    game["Ada"].cold.rounds = 8
    events = fast_forward(game)
    (summary,) = events.of("travelled")
    assert (summary.feet, summary.detours) == (5 * (39 - start), 0)
    assert summary.seconds == 6 * len(events.of("round_ended"))
    assert summary.cold_damage == 100 - game["Ada"].hp + game["Ada"].nonlethal > 0


def test_ten_minutes_of_rounds_in_severe_cold_call_for_a_save():
    game = sheet(8)
    game.add("Ada", "C3")
    game.do(do.SetRulings(game.encounter.rulings, -10))
    assert not game.tick(99).of("cold_save")
    assert game.tick().dcs("fortitude") == [15]


@pytest.mark.parametrize("survival", [10, 6])
@pytest.mark.parametrize("seed", mostly_slow(range(3)))
@pytest.mark.thorough
def test_twins_that_differ_only_in_ice_that_is_never_gauged_are_scouted_alike(seed, survival):
    def journey(game):
        events = public_events([*scout(game), *fast_forward(game)])
        return events, game.seen.encounter, raw(game.seen.chart.window(game.seen.chart.bounds)).tobytes()

    rng, game = Random(seed), caravan(seed, survival=survival)
    scatter_thin_ice(game, rng)
    twin = game.fork(seed)
    twin.encounter = game.encounter
    seen = journey(game)
    unknown = sorted(game.squares_where(lambda cell: cell.terrain == Terrain.ICE and not cell.gauged))
    for at in unknown:
        twin.do(do.Paint(Area.at(at), Terrain.ICE, rng.choice((50, 500, 3_000))))
    assert unknown and journey(twin) == seen


def test_a_fast_forward_with_nothing_under_way_passes_one_round():
    game = caravan()
    game.add("Cy", "M13")
    assert rounds_passed(game) == 1
    assert game.log.kinds[-1] == "nothing_under_way"


@pytest.mark.parametrize("on", [(), ("Ada",)])
def test_a_fast_forward_runs_down_a_clock_or_an_effect(on):
    game = caravan()
    game.do(do.Affect(tuple(game[name].id for name in on), "Bless", 600))
    assert rounds_passed(game) == 30


def test_a_fast_forward_goes_on_for_someone_in_the_water():
    assert rounds_passed(hole(swim=SURE, fortitude=SURE)) == 30


def test_a_fast_forward_goes_on_until_ice_that_may_break_does():
    passed = set()
    for seed in range(10):
        game = sheet(3, seed=seed)
        game.add("Ada", "C3", perception=HOPELESS)
        passed.add(rounds_passed(game))
        assert game.log.of("broke")
    assert max(passed) > 1
