import pytest

from bot.parsing.names import matches, pick, read_name
from bot.rules.model.errors import RefusedError

NAMES = {"Lia": 1, "Liara": 2, "Sir Oren": 3, "Zoë": 4, "Zoe": 5, "🐻": 6}


@pytest.mark.parametrize(
    ("text", "meant"),
    [
        ("lia", 1),
        ("LIAR", 2),
        ("oren", 3),
        ("sir-oren", 3),
        ("ZOË", 4),
        ("zoe", 5),
        ("🐻", 6),
        (" Lia\u200e", 1),
    ],
)
def test_a_name_in_any_case_or_by_a_unique_prefix(text, meant):
    assert pick(text, NAMES, "creature") == meant


@pytest.mark.parametrize(("text", "cause"), [("li", "Lia or Liara"), ("Lya", "Try Lia"), ("", "No creature")])
def test_an_unclear_name_gets_the_candidates(text, cause):
    with pytest.raises(RefusedError, match=cause):
        pick(text, NAMES, "creature")


@pytest.mark.parametrize(
    ("typed", "name"),
    [
        ("  Sir\n Oren ", "Sir Oren"),
        ("Sir \u202e Oren", "Sir Oren"),
        ("Zoe\u200e\u0308", "Zoë"),
        ("👩\u200d🚀", "👩\u200d🚀"),
        ("علی\u200cرضا", "علی\u200cرضا"),
        ("氷" * 32, "氷" * 32),
    ],
)
def test_a_new_name_keeps_what_can_be_seen(typed, name):
    assert read_name(typed) == name


@pytest.mark.parametrize(
    "typed", ["", " ", "\u200b", "\u200d \u200d", "\u3164", "\u2800", "\u0301", "x" * 33]
)
def test_an_invisible_or_long_name_is_refused(typed):
    with pytest.raises(RefusedError, match="1 to 32"):
        read_name(typed)


@pytest.mark.parametrize(
    ("typed", "name"), [("D’Arcy", "D'Arcy"), ("d'arcy", "D’Arcy"), ("Jo–Ann", "Jo-Ann")]
)
def test_a_phones_punctuation_matches_a_keyboards(typed, name):
    assert matches(typed, [name, "Darcy"]) == [name]
