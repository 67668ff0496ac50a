"""Who can hold a rope, from where, and how far it reaches."""

import pytest

from bot.rules.model.actions import Condition, RaiseWall
from bot.rules.model.errors import Why
from bot.rules.model.grid import Direction
from bot.rules.model.sheet import Trait
from bot.rules.model.sizes import Size
from bot.rules.model.terrain import Terrain
from bot.views.controls.advice import advice_for
from tests.rules.scenes import HOPELESS, SURE, area, berg, hole, refused, sheet, square


@pytest.mark.parametrize(
    ("traits", "numbers", "dc"),
    [
        ((), {"size": Size.DIMINUTIVE, "strength": 1}, 20),
        ((Trait.FLYING,), {"size": Size.DIMINUTIVE, "strength": 1, "fly_speed": 40}, 20),
        ((), {"size": Size.TINY, "strength": 18}, 20),
        ((), {"strength": 5}, 20),
        ((Trait.OBJECT,), {}, 20),
        ((), {"size": Size.SMALL, "strength": 6}, 5),
    ],
)
def test_a_holder_has_str_6_and_is_at_most_one_size_smaller(traits, numbers, dc):
    game = hole()
    game.add("Bo", "F5", *traits, **numbers)
    game.act("Ada", "tie", "Bo")
    assert game.act("Ada", "climb").dcs("climb") == [dc]


@pytest.mark.parametrize(
    ("size", "holders", "hauls"),
    [
        (Size.SMALL, 1, False),
        (Size.SMALL, 2, False),
        (Size.MEDIUM, 1, False),
        (Size.MEDIUM, 2, True),
        (Size.LARGE, 1, True),
    ],
)
def test_two_on_a_rope_count_as_one_size_larger(size, holders, hauls):
    game = sheet(60)
    game.paint("E5:G7", Terrain.WATER)
    game.add("Mammoth", "E5", size=Size.HUGE, swim=SURE)
    for name, at in [("Bo", "K5"), ("Cy", "K7")][:holders]:
        game.add(name, at, size=size, strength=6)
        game.act(name, "throw", "Mammoth")
    game.tick()
    assert ("haul" in game.verbs("Bo")) is hauls


@pytest.mark.parametrize(("holder_at", "dc"), [("D5", 15), ("F5", 5)])
def test_a_rope_helps_a_climb_only_from_above(holder_at, dc):
    game = berg()
    game.paint("F1:H26", Terrain.CLIFF, 30)
    game.add("Ada", "E5", climb=20)
    game.add("Bo", holder_at)
    game.act("Bo", "throw", "Ada")
    assert set(game.act("Ada", "climb").dcs("climb")) == {dc}
    game.act("Ada", "stop")
    game.tick()
    assert ("haul" in game.verbs("Bo")) is (dc == 5)


@pytest.mark.parametrize("mounted", [False, True])
def test_a_taut_rope_stops_a_jump(mounted):
    game = berg()
    game.paint("N1:O26", Terrain.CREVASSE, 50)
    game.add("Bo", "C5")
    game.add("Ada", "M5", acrobatics=SURE)
    game.act("Bo", "throw", "Ada")
    if mounted:
        game.add("Pip", "M6", size=Size.SMALL)
        game.act("Ada", "untie")
        game.tick()
        game.act("Bo", "throw", "Pip")
        game.act("Pip", "ride", "Ada")
    with refused(Why.ROPE_TAUT):
        game.act("Ada", "jump")
    assert game.move("Ada", "R5").obstacles == ["rope taut"]
    assert game.at("Ada") == "M5"


def test_a_fixed_rope_gives_the_last_climber_a_way_down_a_wall_and_back():
    game = berg()
    game.do(RaiseWall(area("F1:Z26"), Direction.W, 30))
    game.add("Ada", "F5", climb=4)
    game.act("Ada", "fix")
    for goal in ("E5", "F5"):
        game.move("Ada", goal)
        game.tick(3)
        assert (game.at("Ada"), game["Ada"].is_afoot) == (goal, True)
    assert set(game.log.dcs("climb")) == {5}


@pytest.mark.parametrize("way", ["carry", "haul"])
@pytest.mark.parametrize("depth", [25, 75])
def test_a_lone_rescuer_can_follow_the_advice_down_a_crevasse(way, depth):
    game = berg()
    game.paint("F1:G26", Terrain.CREVASSE, depth)
    game.add("Bo", "F5")
    game.edit("Bo", nonlethal=101)
    game.add("Ada", "E5", climb=4, strength=40)
    advice = advice_for(game.seen, game["Bo"]).lower()
    assert all(words in advice for words in ("fix a rope at the lip", "climb down", way))
    game.act("Ada", "fix")
    game.act("Ada", "climb", "F5")
    game.tick(7)
    game.act("Ada", "carry" if way == "carry" else "tie", "Bo")
    game.act("Ada", "climb", "E5")
    game.tick(7)
    for _ in range(depth // 5 if way == "haul" else 0):
        game.act("Ada", "haul", "Bo")
        game.tick()
    assert (game.at("Bo"), game["Bo"].climb) == ("E5", None)
    assert not game.log.of("fell")


@pytest.mark.parametrize("numbers", [{"speed": 0}, {"swim": HOPELESS, "climb": HOPELESS}])
def test_whoever_cannot_get_out_alone_is_told_what_help_it_needs(numbers):
    game = sheet(60)
    game.paint("C3:K9", Terrain.WATER)
    game.add("Ada", "G6", **numbers)
    assert "rope" in advice_for(game.seen, game["Ada"])


def test_a_horse_that_is_not_in_the_harness_cannot_cut_it():
    game = hole(Trait.NO_HANDS)
    game.add("Wagon", "F5", Trait.OBJECT)
    game.add("Mule", "G5", Trait.NO_HANDS)
    game.act("Mule", "hitch", "Wagon")
    assert "cut" in game.verbs("Mule") - game.verbs("Ada")
    game.edit("Ada", at=square("F5"), condition=Condition.TRAPPED)
    with refused(Why.BAD_TARGET):
        game.act("Ada", "cut", "Wagon")


def test_a_rope_fixed_to_a_tree_holds_a_swimmer_too_heavy_for_its_thrower():
    game = hole()
    game.paint("J5", Terrain.TREE)
    game.add("Pip", "I5", strength=4)
    game.act("Pip", "throw", "Ada")
    assert game.fork(1).act("Ada", "climb").dcs("climb") == [20]
    game.tick()
    assert game.act("Pip", "fix").of("fixed_rope")[0].at.name == "J5"
    assert game.act("Ada", "climb").dcs("climb") == [5]
