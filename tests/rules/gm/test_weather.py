"""Waiting in the cold, and days adrift."""

import pytest

from bot.rules.model.actions import Drift, Shatter, Wait
from bot.rules.model.creature import Health
from bot.rules.model.errors import Why
from bot.rules.model.grid import Direction
from bot.rules.model.sheet import Trait
from bot.rules.model.sites import BergKind
from bot.rules.model.terrain import Terrain
from tests.rules.scenes import HOPELESS, SURE, area, berg, hole, kind_of, refused, sheet, trapped

HOUR = 60


def camp(*traits, **numbers):
    game = berg()
    game.add("Ada", "E5", *traits, **{"survival": HOPELESS, "hp": 2_000} | numbers)
    return game


@pytest.mark.parametrize(
    ("temperature", "traits", "saves", "bonus", "die"),
    [
        (39, [], 2, 0, "1d6"),
        (0, [Trait.OUTFIT], 2, 5, "1d6"),
        (-1, [], 12, 0, "1d6"),
        (-20, [], 12, 0, "1d6"),
        (-20, [Trait.OUTFIT], 2, 5, "1d6"),
        (-21, [Trait.OUTFIT], 120, 5, "1d4"),
        (-51, [Trait.ENDURE_ELEMENTS], 120, 0, "1d4"),
    ],
)
def test_the_bands_of_cold(temperature, traits, saves, bonus, die):
    events = camp(*traits, fortitude=-30).do(Wait(2 * HOUR, temperature))
    assert events.dcs("fortitude") == list(range(15, 15 + saves))
    assert {roll.modifier for roll in events.rolls("fortitude")} == {bonus - 30}
    assert {event.roll.dice for event in events.of("chilled") if event.nonlethal} == {die}
    assert [event.roll.dice for event in events.of("chilled") if not event.nonlethal] == ["1d6"] * saves * (
        die == "1d4"
    )


def test_only_a_natural_twenty_makes_a_hopeless_save_and_only_a_one_fails_a_sure_one():
    for fortitude, faces in ((HOPELESS, {20}), (100, set(range(2, 21)))):
        rolls = [
            roll
            for seed in range(4)
            for roll in camp(fortitude=fortitude).fork(seed).do(Wait(60, -30)).rolls("fortitude")
        ]
        assert {roll.rolled for roll in rolls if roll.success} == faces


@pytest.mark.parametrize(
    ("temperature", "traits", "numbers"),
    [
        (40, [], {}),
        (-50, [Trait.ENDURE_ELEMENTS], {}),
        (-90, [Trait.COLD_IMMUNITY], {}),
        (-90, [], {"cold_resistance": 10}),
    ],
)
def test_who_has_nothing_to_fear(temperature, traits, numbers):
    assert camp(*traits, **numbers).do(Wait(24 * HOUR, temperature)).kinds == ["waited"]


def test_short_waits_add_up():
    game = camp()
    assert [len(game.do(Wait(minutes, -5)).rolls("fortitude")) for minutes in (7, 7, 7, 9)] == [0, 1, 1, 1]


def test_survival_gives_four_to_one_more_per_point_once_a_day():
    game = camp(survival=6)
    game.add("Bo", count=12, survival=HOPELESS, hp=2_000)
    for tried in map(game.fork, range(6)):
        events = tried.do(Wait(2 * HOUR))
        (roll,) = events.rolls("survival")
        assert sum(save.modifier for save in events.rolls("fortitude")) == 2 * 4 * max(0, roll.total - 14)


def test_a_wait_stops_when_someone_drops():
    game = camp(hp=10, fortitude=HOPELESS)
    (waited,) = game.do(Wait(8 * HOUR, -5)).of("waited")
    assert game["Ada"].health is Health.UNCONSCIOUS
    assert game.encounter.seconds == 60 * waited.minutes == 600 * len(game.log.rolls("fortitude"))


def test_a_wait_stops_when_endure_elements_runs_out():
    game = camp(Trait.ENDURE_ELEMENTS)
    assert game.do(Wait(48 * HOUR, -5)).kinds == ["waited", "exposed"]
    assert game.encounter.seconds // 3_600 == 24


def test_shelter_heals_nonlethal_by_the_hour_and_wounds_by_the_night():
    game = camp(hp=50, level=3)
    game.edit("Ada", damage=10, nonlethal=20)
    assert not game.do(Wait(2 * HOUR, -30, shelter=True)).rolls("fortitude")
    assert (game["Ada"].hp, game["Ada"].nonlethal) == (40, 14)
    game.do(Wait(6 * HOUR))
    assert (game["Ada"].hp, game["Ada"].nonlethal) == (43, 0)


@pytest.mark.parametrize(("shelter", "lost"), [(True, 0), (False, 2)])
def test_the_stable_try_to_wake_hourly_and_weaken_untended(shelter, lost):
    game = camp(hp=10)
    game.edit("Ada", damage=14, healing=1, bonus=HOPELESS)
    assert game.do(Wait(2 * HOUR, 50, shelter)).dcs("wake") == [10, 10]
    assert game["Ada"].hp == -3 - lost


def test_time_cannot_be_skipped_while_someone_is_in_peril():
    thin = sheet(3)
    thin.add("Ada")
    for game, why in (hole(), Why.WAITING_IN_WATER), (thin, Why.WAITING_ON_THIN_ICE):
        with refused(why):
            game.do(Wait(10))


def test_drifting_is_ten_miles_a_day_with_no_saves():
    game = camp()
    assert game.do(Drift(3, warm=True, heading=Direction.E)).kinds == ["drifted"]
    assert (game.encounter.seconds, game.encounter.heading, game.at("Ada")) == (3 * 24 * 3_600, "east", "E5")


def test_a_super_berg_breaks_up_one_warm_day_in_four_and_never_in_cold_water():
    game = berg(kind=BergKind.SUPER)
    assert not game.do(Drift(99)).rolls("breakup")
    rolls = [roll for seed in range(20) for roll in game.fork(seed).do(Drift(99, warm=True)).rolls("breakup")]
    assert {(roll.dice, roll.rolled) for roll in rolls if not roll.success} == {("1d4", 1)}


def test_play_goes_on_on_the_piece_with_most_of_the_party():
    game = berg(side=300, kind=BergKind.SUPER)
    game.add("Cy", "C290", swim=SURE)
    game.add("Ada", "C90", count=2)
    game.paint("D91", Terrain.POOL, 5)
    game.do(Drift(99, warm=True))
    assert (game.at("Ada 1"), game.cell("D91").terrain) == ("C90", Terrain.POOL)
    assert game["Cy"].in_water and game.cell("C290").terrain == Terrain.WATER
    assert game.truth.chart.cell(game["Cy"].at.toward(Direction.N)).terrain == Terrain.GRADUAL


def test_constant_endure_elements_never_runs_out():
    game = camp(Trait.CONSTANT_ENDURE_ELEMENTS)
    events = game.do(Wait(72 * HOUR, -30))
    assert [(kind_of(event), event.minutes) for event in events] == [("waited", 72 * HOUR)]


@pytest.mark.parametrize("passing", [Wait(HOUR), Drift(1)])
def test_a_swim_speed_does_not_let_a_players_character_wait_out_the_cold_sea(passing):
    game = berg()
    game.paint("A1:C3", Terrain.WATER)
    game.add("Seal", "A1", owner=None, swim_speed=30)
    game.add("Ada", "B2", Trait.COLD_IMMUNITY, swim_speed=30)
    game.do(passing)
    game.add("Bo", "C3", swim_speed=30)
    with refused(Why.WAITING_IN_WATER):
        game.do(passing)


def test_nobody_waits_out_drowning():
    with refused(Why.WAITING_IN_WATER):
        trapped(Trait.COLD_IMMUNITY, swim_speed=15).do(Wait(HOUR))


@pytest.mark.parametrize(("minutes", "is_fragile"), [(1, True), (2, False)])
def test_ice_firms_up_during_a_wait(minutes, is_fragile):
    """It broke in the first of the wait's rounds, and is fragile for the 15 after that."""
    game = sheet(60)
    game.rule(fragile_rounds=15)
    game.do(Shatter(area("E5")))
    game.do(Wait(minutes))
    assert bool(game.cell("E6").fragile) == is_fragile
