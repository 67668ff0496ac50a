"""Aid, ropes, carrying, riding and sleds."""

import pytest

from bot.rules.gm import odds
from bot.rules.model.actions import Condition, Edit, Edits, FiveFootStep, Heading, Remove
from bot.rules.model.errors import Why
from bot.rules.model.grid import Direction
from bot.rules.model.position import Depth
from bot.rules.model.sheet import Trait
from bot.rules.model.sizes import Size
from bot.rules.model.terrain import Terrain
from tests.rules.scenes import HOPELESS, SURE, berg, hole, refused, sheet, square


def rescue(rope, **numbers):
    """Bo stands beside Ada's hole."""
    game = hole(swim=SURE, **numbers)
    game.add("Bo", "D5")
    game.act("Bo", rope, "Ada")
    game.tick()
    return game


@pytest.mark.parametrize(("dice", "bonus"), [((10, 10), 4), ((10, 9), 2), ((9, 9), 0)])
def test_each_aid_that_makes_dc_10_adds_two_when_the_check_is_made(dice, bonus):
    game = rescue("tie")
    for name, die in zip(("Cy", "Di"), dice, strict=True):
        game.add(name, "C5")
        assert game.act(name, "aid", "Bo", die=die).kinds == ["offered_aid"]
    assert game.act("Bo", "haul").of("hauled")[0].roll.modifier == bonus


def test_aid_lasts_through_the_next_round_and_never_takes_ten():
    game = rescue("tie")
    game.add("Cy", "C5")
    with refused(Why.NO_TAKE_TEN):
        game.act("Cy", "aid", "Bo", take_ten=True)
    game.act("Cy", "aid", "Bo")
    game.tick()
    assert game.fork(1).act("Bo", "haul").of("aided")
    game.tick()
    assert not game.act("Bo", "haul").of("aided")


@pytest.mark.parametrize(("die", "place"), [(15, None), (14, Depth.SURFACE)])
def test_hauling_is_dc_15(die, place):
    game = rescue("tie")
    assert game.act("Bo", "haul", die=die).dcs("strength") == [15]
    assert game["Ada"].depth is place


def test_a_victim_not_tied_on_needs_dc_10_to_hold_on():
    start = rescue("throw")
    for game in map(start.fork, range(12)):
        grip = game.act("Bo", "haul", die=15).rolls("strength")[1]
        assert bool(game.encounter.ropes) == (not game["Ada"].in_water) == (grip.total >= 10)


def test_hauling_brings_the_trapped_five_feet_toward_the_hole():
    game = rescue("tie")
    game.edit("Ada", at=square("E7"), condition=Condition.TRAPPED)
    game.act("Bo", "haul", die=15)
    assert game.at("Ada") == "E6"


def test_a_sled_is_hauled_onto_the_ice_and_not_under_it():
    game = hole(Trait.OBJECT, speed=0)
    game.add("Bo", "D5")
    game.act("Bo", "tie", "Ada")
    game.act("Bo", "haul", die=15)
    assert (game["Ada"].depth, game["Ada"].prone) == (None, False)


def test_climbing_out_on_a_held_rope_is_dc_5():
    game = rescue("throw")
    assert game.fork(1).act("Ada", "climb").dcs("climb") == [5]
    game.edit("Bo", damage=101)
    assert game.act("Ada", "climb").dcs("climb") == [20]


def test_a_rope_is_fifty_feet_long():
    game = sheet(8)
    game.add("Ada", "A1", speed=100)
    game.add("Bo", "A2")
    game.act("Bo", "tie", "Ada")
    assert game.move("Ada", "Z1").obstacles == ["rope taut"] and game.at("Ada") == "K1"


def test_nobody_is_lifted_out_of_the_water_or_reached_down_a_crevasse():
    assert "carry" not in rescue("tie").verbs("Bo")
    game = berg()
    game.paint("E1:E26", Terrain.CREVASSE, 50)
    game.add("Ada", "E5")
    game.add("Bo", "D5")
    assert "throw" in game.verbs("Bo")
    game.edit("Ada", hp=-1)
    assert game.verbs("Bo").isdisjoint({"carry", "tie", "stabilise"})


def test_a_rider_moves_with_its_mount_and_the_larger_counts():
    game = sheet(5)
    game.add("Horse", "E5", size=Size.LARGE, perception=HOPELESS)
    game.add("Ada", "D5", perception=HOPELESS)
    game.act("Ada", "ride")
    game.move("Horse", "H5")
    assert game.at("Ada") == "H5"
    assert [(risk.creature.name, risk.over) for risk in odds.risks(game.truth)] == [("Horse", 1)]
    with refused(Why.CARRIED):
        game.move("Ada", "A1")
    game.do(Remove((game["Horse"].id,)))
    assert game["Ada"].carrier is None


def test_whoever_is_carried_plunges_too():
    game = sheet(0.5)
    game.add("Ada", "E5")
    game.add("Cat", "F5", size=Size.TINY)
    assert "carry" not in game.verbs("Cat")
    game.act("Ada", "carry")
    assert game.tick().dcs("swim") == [15, 15]


def test_nobody_is_set_down_from_halfway_up_a_cliff():
    game = berg()
    game.paint("F1:F26", Terrain.CLIFF, 50)
    game.add("Ada", "E5", climb=SURE)
    game.add("Cat", "D5", size=Size.TINY)
    game.act("Ada", "carry")
    game.act("Ada", "climb")
    assert "drop" not in game.verbs("Ada") and "dismount" not in game.verbs("Cat")


def team():
    game = sheet(8)
    game.add("Mule", "E5", perception=SURE, swim=SURE, speed=50)
    game.add("Sled", "C5", Trait.OBJECT, size=Size.LARGE, speed=0)
    game.act("Mule", "hitch")
    game.tick()
    return game


def test_a_sled_follows_and_its_creak_stops_the_team():
    game = team()
    game.freeze("H1:Z26", 5)
    assert [event.other.name for event in game.move("Mule", "Z5").of("creaked")] == ["Sled"]
    assert (game.at("Mule"), game.at("Sled")) == ("I5", "G5")
    game.act("Mule", "back")
    assert game.at("Sled") == "E5" and not odds.risks(game.truth)


def test_a_sled_in_the_water_anchors_its_team_until_cut_loose():
    game = team()
    game.paint("C5:D6", Terrain.WATER)
    with refused(Why.IN_HARNESS):
        game.move("Mule", "G5")
    game.act("Mule", "cut")
    game.move("Mule", "G5")
    assert (game.at("Mule"), game.at("Sled")) == ("G5", "C5")


def test_a_rider_who_dismounts_gets_the_check_for_a_hidden_crevasse():
    game = berg()
    game.add("Pony", "E5")
    game.add("Pip", "E6", size=Size.SMALL, perception=SURE)
    game.act("Pip", "ride", "Pony")
    game.paint("D4:F4", Terrain.CREVASSE, 50, hidden=True)
    assert game.act("Pip", "dismount").kinds == ["saw_crevasse", "set_down"]


def test_ice_creaks_under_someone_who_is_hauled_onto_it():
    game = sheet(60)
    game.freeze("F5", 3)
    game.add("Ada", "G5", perception=SURE)
    game.add("Bo", "C5", strength=100)
    game.act("Bo", "throw", "Ada")
    game.act("Ada", "tie", "Bo")
    game.tick()
    assert game.act("Bo", "haul", "Ada").kinds[-1] == "creaked"


@pytest.mark.parametrize(
    ("rope", "strength", "is_held"), [("tie", 100, True), ("tie", 6, False), ("throw", 100, False)]
)
def test_a_tied_rope_and_a_strength_check_stop_a_fall_into_a_crevasse(rope, strength, is_held):
    game = berg()
    game.paint("G1:H26", Terrain.CREVASSE, 50, hidden=True)
    game.add("Ada", "E5", perception=HOPELESS)
    game.add("Bo", "D5", strength=strength)
    game.edit("Bo", bonus=0 if is_held or rope == "throw" else HOPELESS)
    game.act("Bo", rope, "Ada")
    events = game.move("Ada", "K5")
    assert (events.dcs("strength"), bool(events.of("fell"))) == ([15] * (rope == "tie"), not is_held)
    if is_held:
        assert (game["Ada"].climb.height, game["Ada"].hp) == (45, 100)
        game.tick()
        assert game.act("Ada", "climb", die=5).dcs("climb") == [5]
        assert game.at("Ada") == "F5"


def test_a_creature_with_no_hands_throws_no_rope():
    game = hole()
    game.add("Mule", "D5", Trait.NO_HANDS)
    assert game.verbs("Mule").isdisjoint({"throw", "tie", "chop"})
    with refused(Why.NO_HANDS):
        game.act("Mule", "throw", "Ada")


@pytest.mark.parametrize("wound", [{"damage": 101}, {"nonlethal": 101}, {"damage": 500}])
def test_a_carrier_who_drops_lets_go_and_a_friend_can_take_over(wound):
    game = sheet(60)
    for name, at in (("Ada", "C3"), ("Bo", "D3"), ("Wren", "C4")):
        game.add(name, at)
    game.act("Ada", "carry", "Wren")
    assert game.edit("Ada", **wound).of("spilled")
    game.act("Bo", "carry", "Wren")
    assert game["Wren"].carrier == game["Bo"].id


def test_nobody_rides_a_dead_horse():
    game = sheet(60)
    game.add("Horse", "C3", size=Size.LARGE)
    game.add("Ada", "E3")
    game.act("Ada", "ride", "Horse")
    game.edit("Horse", damage=500)
    assert game["Ada"].is_afoot and "ride" not in game.verbs("Ada")


def test_a_passenger_who_passes_out_can_be_lifted_off_the_sled():
    game = sheet(60)
    game.add("Sled", "C3", Trait.OBJECT, size=Size.LARGE)
    game.add("Ada", "E3")
    game.add("Bo", "B3")
    game.act("Ada", "ride", "Sled")
    game.edit("Ada", nonlethal=101)
    game.act("Bo", "carry", "Ada")
    assert game["Ada"].carrier == game["Bo"].id


def test_each_of_a_group_takes_a_five_foot_step_if_it_can():
    game = berg()
    game.add("Ada", "C3")
    game.add("Bo", "C5")
    game.move("Ada", "D3")
    told = game.do(FiveFootStep((game["Ada"].id, game["Bo"].id), Heading(Direction.E)))
    assert (game.at("Bo"), [one.why for one in told.of("left_out")]) == ("D5", [Why.MOVED_ALREADY])


def test_healing_a_group_passes_over_its_dead():
    game = sheet(60)
    for name, damage in (("Ada", 500), ("Bo", 30)):
        game.add(name)
        game.edit(name, damage=damage)
    told = game.do(Edits(tuple(Edit(one.id, healing=10) for one in game.encounter.creatures)))
    assert (game["Bo"].hp, [one.who.name for one in told.of("left_out")]) == (80, ["Ada"])
