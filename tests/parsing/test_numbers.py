import pytest

from bot.parsing.numbers import read_numbers, read_traits, revised
from bot.rules.model.errors import RefusedError
from bot.rules.model.sheet import Sheet, Trait


@pytest.mark.parametrize(
    ("text", "numbers"),
    [
        ("hp 30, Swim +5", {"hp": 30, "swim": 5}),
        ("HP: 30; fort=4\nRef −1.", {"hp": 30, "fortitude": 4, "reflex": -1}),
        ("str 18 con 14 perc+7", {"strength": 18, "con": 14, "perception": 7}),
        ("hp 30 · Str 18", {"hp": 30, "strength": 18}),
        ("Con —, Str 12", {"con": None, "strength": 12}),
        ("swim speed 20, speed 40 ft.", {"swim_speed": 20, "speed": 40}),
        ("Speed 30 ft., swim 20 ft., climb 10 feet", {"speed": 30, "swim_speed": 20, "climb_speed": 10}),
        ("resist cold 5, breath 60 rounds", {"cold_resistance": 5, "breath": 60}),
        ("", {}),
    ],
)
def test_numbers_as_people_type_them(text, numbers):
    assert read_numbers(text) == numbers


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("hp lots", "such as hp 30"),
        ("hp 1.5", "whole numbers"),
        ("hp 1,000", "whole numbers"),
        ("s 5", "could be"),
        ("luck 5", "No number is called"),
        ("swim 5, swim 20", "Swim is given twice"),
        ("hp 30 ft", "not measured in feet"),
        ("hp 0", "hp must be at least 1"),
        ("Swim +101", "Swim must be at most 100"),
        ("hp -", "hp must be a whole number"),
    ],
)
def test_bad_numbers_are_refused_with_the_cause(text, cause):
    with pytest.raises(RefusedError, match=cause):
        revised(Sheet("Lia"), text)


@pytest.mark.parametrize(
    ("text", "traits"),
    [
        ("Darkvision, outfit", {Trait.FLYING, Trait.DARKVISION, Trait.OUTFIT}),
        ("cold weather outfit; ice walking", {Trait.FLYING, Trait.OUTFIT, Trait.ICE_WALKING}),
        ("darkvision 60 ft. and endurance", {Trait.FLYING, Trait.DARKVISION, Trait.ENDURANCE}),
        ("+undead −fly", {Trait.UNDEAD}),
        ("none, no breath", {Trait.NO_BREATH}),
        ("", {Trait.FLYING}),
    ],
)
def test_traits_are_added_and_taken_away(text, traits):
    assert read_traits(text, frozenset({Trait.FLYING})) == traits


@pytest.mark.parametrize(("text", "cause"), [("endur", "could be"), ("darkvison", "Try darkvision")])
def test_an_unclear_trait_gets_the_candidates(text, cause):
    with pytest.raises(RefusedError, match=cause):
        read_traits(text, frozenset())
