import pytest

from bot.rules.model.dice import Check, Roll, Source
from bot.rules.model.errors import Why
from bot.rules.events import Event
from bot.rules.model.events import Happening
from bot.rules.model.grid import Square
from bot.views.wording import refusals
from bot.views import event_wording
from bot.views.message import fit, percent, span_of


def test_every_refusal_has_words():
    assert set(refusals.WORDS) == set(Why)


@pytest.mark.parametrize("kind", Happening)
def test_every_happening_makes_a_sentence(kind):
    sentence = event_wording.tell(Event(kind, 1, "Lia", "Pip", Square(2, 6), 5, "note"))
    assert sentence.endswith((".", "!"))
    assert "{" not in sentence


@pytest.mark.parametrize(
    ("roll", "expected"),
    [
        (Roll(Check.SWIM, "1d20", 7, 2, 15, False), "Swim 7 + 2 = 9 vs DC 15"),
        (Roll(Check.ICE, "1d20", 12, -4, 11, False), "Ice d20 12 − 4 = 8 vs DC 11"),
        (Roll(Check.FALL, "5d6", 17), "Fall 5d6 = 17"),
        (Roll(Check.FORTITUDE, "1d20", 1, 20, 15, False), "Fortitude 1 + 20 = 21 vs DC 15 (natural 1)"),
        (
            Roll(Check.CLIMB, "1d20", 10, 2, 5, True, 2, Source.TAKEN),
            "Climb 10 + 2 = 12 vs DC 5 (take 10) (+2 situational)",
        ),
    ],
)
def test_arithmetic(roll, expected):
    assert event_wording.arithmetic(roll) == expected


@pytest.mark.parametrize("count", range(0, 40, 3))
def test_lines_are_cut_to_fit_and_the_rest_are_counted(count):
    text = fit(["x" * 19] * count, 200)
    shown = text.count("x" * 19)
    assert len(text) <= 200
    assert shown == count or text.endswith(f"…and {count - shown} more: see /log.")


def test_a_chance_is_never_rounded_to_a_certainty():
    assert [percent(one) for one in (0, 0.0001, 0.7, 0.9999, 1)] == [
        "0%",
        "under 0.1%",
        "70%",
        "over 99.9%",
        "100%",
    ]


def test_spans_of_time():
    assert [span_of(one) for one in (10, 5400, 86_400)] == ["10 seconds", "1 hour 30 minutes", "1 day"]
