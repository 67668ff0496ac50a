"""What no round may skip: the ice rolls and extreme cold."""

import pytest

from bot.rules.model.actions import SetRulings, Wait
from bot.rules.model.sheet import Trait
from bot.rules.model.sizes import Size
from tests.rules.scenes import SURE, berg, hole, sheet


@pytest.mark.parametrize("initiative", [False, True])
@pytest.mark.parametrize("company", ["", "Ada ride Horse", "Horse hitch Sled"])
def test_a_creak_holds_the_round_open_once_and_then_the_ice_is_rolled_for(company, initiative):
    game = sheet(60)
    game.rule(initiative=initiative)
    game.freeze("L1:Z26", 3)
    game.add("Horse", "C5", size=Size.LARGE, perception=SURE)
    game.add("Ada", "B5")
    game.add("Sled", "B6", Trait.OBJECT)
    if company:
        game.act(*company.split())
    game.move("Horse", "X5")
    while not game.tick().of("creaked"):
        assert game.encounter.round < 9
    open_round = game.encounter.round
    assert game.log.kinds[-1] == "round_held"
    assert [(roll.dc, roll.modifier) for roll in game.tick().rolls("ice")] == [(11, -8)]
    assert game.encounter.round == open_round + 1


@pytest.mark.parametrize(("temperature", "bites"), [(-40, 5), (-21, 5), (-20, 0)])
@pytest.mark.parametrize("hidden", [False, True])
def test_fifty_rounds_of_extreme_cold_are_five_minutes_of_it(temperature, bites, hidden):
    game = berg()
    game.add("Ada", "E5", hidden=hidden, fortitude=SURE)
    game.do(Wait(1, temperature))
    assert game.tick(50).dcs("fortitude") == list(range(16, 16 + bites))


def test_nobody_takes_the_cold_of_the_air_and_the_water_at_once():
    game = hole(swim=SURE)
    game.do(SetRulings(game.encounter.rulings, -40))
    assert len(game.tick(20).of("cold_save")) == 2
