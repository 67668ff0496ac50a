"""Breath, drowning, cold water, nonlethal damage and dying."""

import pytest
from msgspec.structs import replace

from bot.rules.model.actions import Condition, EndRound
from bot.rules.model.creature import Health
from bot.rules.model.errors import Why
from bot.rules.model.position import Depth
from bot.rules.model.sheet import Trait
from tests.rules.scenes import HOPELESS, SURE, hole, over_thin_ice, refused, sheet, square, trapped


def ashore(**numbers):
    game = sheet(60)
    game.add("Ada", "E5", **{"hp": 10} | numbers)
    return game


@pytest.mark.parametrize(("numbers", "rounds"), [({"con": 16}, 32), ({"breath": 5}, 5)])
def test_breath_lasts_twice_con_from_the_round_after_the_plunge(numbers, rounds):
    game = over_thin_ice(swim=HOPELESS, **numbers)
    game.edit("Ada", bonus=30)
    assert not game.tick(1 + rounds).rolls("breath")
    assert game.tick(3).dcs("breath") == [10, 11, 12]


def test_running_out_of_air_by_exertion_is_announced():
    assert trapped(breath=1).act("Ada", "break", die=1).of("out_of_air")


def test_drowning_is_unconscious_then_dying_then_dead():
    game = trapped(breath=1)
    game.edit("Ada", bonus=HOPELESS)
    game.tick()
    stages = [game.tick() and (game["Ada"].health, game["Ada"].hp) for _ in range(3)]
    assert stages == [(Health.UNCONSCIOUS, 0), (Health.DYING, -1), (Health.DEAD, -1)]


def test_the_unconscious_go_under_check_at_once_and_drown_sooner():
    game = hole()
    assert game.edit("Ada", hp=5, nonlethal=6, bonus=HOPELESS).of("went_under")
    assert game.tick().dcs("breath") == [10]
    assert game["Ada"].hp == -1
    assert game.tick().health == ["dead"]


def test_a_rope_holds_the_unconscious_up():
    game = hole()
    game.add("Bo", "D5")
    game.act("Bo", "tie", "Ada")
    game.edit("Ada", hp=5, nonlethal=6)
    assert game["Ada"].depth is Depth.SURFACE


def test_air_ends_the_drowning_and_the_dying_goes_on():
    game = trapped(breath=1, inches=8)
    game.edit("Ada", bonus=HOPELESS)
    game.tick(3)
    game.edit("Ada", at=square("J10"))
    assert game.tick().dcs("stabilise") == [10]
    assert game["Ada"].health is not Health.DEAD


@pytest.mark.parametrize("trait", [Trait.NO_BREATH, Trait.UNDEAD, Trait.CONSTRUCT])
def test_some_never_drown(trait):
    assert not trapped(trait, con=1).tick(9).rolls("breath")


def test_endurance_helps_breath_and_cold_and_an_outfit_helps_cold():
    events = trapped(Trait.ENDURANCE, Trait.OUTFIT, breath=9, con=12, fortitude=2).tick(10)
    assert [events.rolls(check)[0].modifier for check in ("breath", "fortitude")] == [1 + 4, 2 + 4 + 5]


def test_cold_water_bites_every_ten_rounds_across_dips_with_a_rising_dc():
    game = hole(swim=SURE, fortitude=HOPELESS)
    game.tick(6)
    game.edit("Ada", at=square("J10"))
    game.tick(5)
    game.edit("Ada", at=square("E5"))
    assert not game.tick(3).rolls("cold")
    lethal, nonlethal = game.tick().rolls("cold")
    assert (lethal.dice, nonlethal.dice) == ("1d6", "1d4")
    assert (game["Ada"].hp, game["Ada"].nonlethal) == (100 - lethal.total, nonlethal.total)
    assert game.tick(10).dcs("fortitude") == [16]
    assert game.log.rolls("swim")[-1].modifier == SURE - 1


def test_warmth_resets_the_dc_and_healing_ends_the_fatigue():
    game = hole(swim=SURE, fortitude=HOPELESS)
    game.tick(10)
    game.edit("Ada", at=square("J10"), condition=Condition.WARM)
    assert game["Ada"].fatigued
    game.edit("Ada", at=square("E5"), healing=4)
    assert not game["Ada"].fatigued
    assert game.tick(10).dcs("fortitude") == [15]


@pytest.mark.parametrize("trait", [Trait.COLD_IMMUNITY, Trait.ENDURE_ELEMENTS])
def test_protection_skips_the_cold_but_not_the_drowning(trait):
    events = trapped(trait, breath=9).tick(10)
    assert events.rolls("breath") and not events.rolls("cold")


@pytest.mark.parametrize(("counts", "taken_off"), [(True, 2), (False, 0)])
def test_resistance_comes_off_each_roll_unless_ruled_out(counts, taken_off):
    game = hole(swim=SURE, cold_resistance=2)
    game.rule(cold_resistance=counts)
    rolls = game.tick(40).rolls("cold")
    assert 100 - game["Ada"].hp + game["Ada"].nonlethal == sum(
        max(0, one.rolled - taken_off) for one in rolls
    )


@pytest.mark.parametrize(
    ("damage", "nonlethal", "health", "hp"),
    [
        (4, 5, Health.WELL, 6),
        (4, 6, Health.STAGGERED, 6),
        (4, 7, Health.UNCONSCIOUS, 6),
        (0, 13, Health.UNCONSCIOUS, 7),
        (10, 0, Health.DISABLED, 0),
        (11, 0, Health.DYING, -1),
        (21, 0, Health.DYING, -11),
        (22, 0, Health.DEAD, -12),
    ],
)
def test_damage_and_condition(damage, nonlethal, health, hp):
    game = ashore(con=12)
    game.edit("Ada", damage=damage, nonlethal=nonlethal)
    assert (game["Ada"].health, game["Ada"].hp) == (health, hp)


def test_the_unliving_ignore_nonlethal_damage_and_are_destroyed_at_zero():
    game = ashore(con=None)
    assert not game.edit("Ada", nonlethal=50).health
    assert game.edit("Ada", damage=10).health == ["dead"]
    with refused(Why.PAST_HEALING):
        game.edit("Ada", healing=5)


@pytest.mark.parametrize(("harm", "at"), [({"nonlethal": 10}, "I5"), ({"damage": 10}, "G5")])
def test_the_staggered_have_one_action_and_the_disabled_half_speed_too(harm, at):
    game = ashore(speed=40)
    game.edit("Ada", **harm)
    game.move("Ada", "Z5")
    assert game.at("Ada") == at


def test_a_standard_action_costs_the_disabled_a_hit_point():
    game = ashore()
    game.edit("Ada", damage=10)
    assert game.act("Ada", "gauge").health == ["dying"]


def test_the_dying_check_from_the_next_round_and_a_natural_twenty_succeeds():
    start = ashore(con=30)
    start.edit("Ada", damage=35)
    assert not start.tick().rolls("stabilise")
    for game in map(start.fork, range(60)):
        (roll,) = game.tick().rolls("stabilise")
        assert (roll.modifier, roll.dc) == (10 - 25, 10)
        assert (game["Ada"].stable, game["Ada"].hp) == ((True, -25) if roll.rolled == 20 else (False, -26))


def test_first_aid_is_dc_15_and_any_healing_stabilises():
    game = ashore()
    game.add("Bo", "F5", count=2)
    game.edit("Ada", damage=15)
    assert game.act("Bo 1", "stabilise", die=14).of("tended")
    healed = game.fork(1)
    healed.edit("Ada", healing=1)
    game.edit("Bo 2", at=square("D5"))
    game.act("Bo 2", "stabilise", die=15)
    assert game["Ada"].health is healed["Ada"].health is Health.STABLE


def test_the_order_at_a_rounds_end():
    game = over_thin_ice(swim=SURE)
    game.edit("Ada", at=square("A1"))
    game.add("Cy", "M5", breath=9, con=40)
    game.add("Di", "M9", con=40)
    game.edit("Cy", condition=Condition.TRAPPED)
    game.tick(8)
    game.edit("Di", hp=-1)
    game.tick()
    game.edit("Ada", at=square("J10"))
    checks = [event.roll.check for event in game.tick() if event.roll]
    assert list(dict.fromkeys(checks)) == ["breath", "cold", "fortitude", "stabilise", "ice", "swim"]


def test_several_rounds_stop_at_the_first_decision():
    game = trapped(con=3)
    game.edit("Ada", owner=None)
    assert len(game.do(EndRound(50)).of("round_ended")) == 6
    assert game.encounter.seconds == 36


def test_one_that_is_made_an_object_no_longer_lies_prone():
    game = ashore()
    game.act("Ada", "prone")
    game.edit("Ada", sheet=replace(game["Ada"].sheet, traits=frozenset({Trait.OBJECT})))
    assert not game["Ada"].prone
