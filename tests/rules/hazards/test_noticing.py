"""Noticing hidden creatures and crevasses, on lakes and bergs."""

import pytest

from bot.rules.model.actions import Condition, EndRound
from bot.rules.model.sizes import Size
from bot.rules.model.terrain import Terrain
from bot.rules.world.visibility import public_events
from tests.rules.scenes import HOPELESS, SURE, berg, sheet

SITES = pytest.mark.parametrize("site", [berg, lambda: sheet(60)], ids=["berg", "lake"])


def stalked(game, spotting, **numbers):
    game.encounter.spotting = spotting
    game.add("Ada", "A5", speed=10)
    game.add("Yeti", "Y5", owner=None, hidden=True, stealth=SURE, **numbers)
    return game


@SITES
def test_checks_come_on_entering_range_and_at_each_halving_and_none_alongside(site):
    game = stalked(site(), 80)
    game.move("Ada", "Y5")
    game.tick(30)
    sneaks, looks = game.log.rolls("stealth"), game.log.rolls("perception")
    assert [look.dc - sneak.total for sneak, look in zip(sneaks, looks, strict=True)] == [8, 4, 2, 1]
    assert (game.at("Ada"), game["Yeti"].hidden) == ("X5", False)


def test_ice_between_keeps_a_lurker_hidden_even_underfoot():
    game = stalked(sheet(60), 80, swim_speed=30, con=None)
    game.edit("Yeti", condition=Condition.TRAPPED)
    game.move("Ada", "Y5")
    game.tick(30)
    assert (game.at("Ada"), game["Yeti"].hidden) == ("Y5", True)


@SITES
@pytest.mark.parametrize("size", [Size.MEDIUM, Size.LARGE])
def test_a_fast_forward_stops_within_thirty_feet_and_tells_the_gm_alone(site, size):
    game = stalked(site(), 40, size=size)
    game.move("Ada", "Y5")
    events = game.do(EndRound(100))
    assert 10 < game["Ada"].feet_to(game["Yeti"]) <= 30
    assert events.of("drew_near")
    assert "Yeti" not in repr(public_events(events))


@pytest.mark.parametrize(
    ("rider", "horse", "falls"), [(40, HOPELESS, False), (HOPELESS, 40, False), (HOPELESS, HOPELESS, True)]
)
def test_rider_and_mount_each_check_for_a_hidden_crevasse(rider, horse, falls):
    game = berg()
    game.paint("H1:K26", Terrain.CREVASSE, 25, hidden=True)
    game.add("Horse", "C5", size=Size.LARGE, perception=horse)
    game.add("Ada", "B5", perception=rider)
    game.act("Ada", "ride", "Horse")
    events = game.move("Horse", "M5")
    assert events.dcs("perception") == [20, 20]
    assert len(events.of("fell")) == 2 * falls


def test_a_fast_forward_stops_for_a_lurker_that_is_passed_within_one_round():
    game = berg()
    game.encounter.spotting = 40
    game.add("Ada", "A5", speed=50)
    game.add("Yeti", "K10", owner=None, hidden=True, stealth=SURE)
    game["Ada"].turn.actions_used = 2
    game.move("Ada", "Z5")
    events = game.do(EndRound(100))
    assert (game.at("Ada"), [near.feet for near in events.of("drew_near")]) == ("U5", [30])
