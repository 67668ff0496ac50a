from typing import get_args

import pytest
from msgspec import inspect

from bot.rules.events import Event
from bot.rules.model.actions import Spread
from bot.rules.model.dice import Check, Roll, Source
from bot.rules.model.errors import Why
from bot.rules.model.events import BaseEvent, Who
from bot.rules.model.grid import Area, Square
from bot.rules.verbs.declaration import Verb
from bot.rules.verbs.registry import VERBS
from bot.views.channel.board import waiting_line
from bot.views.message import fit, percent, span_of
from bot.views.wording import events as event_wording
from tests.rules.scenes import sheet

SAMPLES = {Who: Who(1, "*Lia*"), Square: Square(2, 6), Area: Area(0, 0, 2, 2), Why: Why.NO_ACTIONS}
SAMPLES[Spread] = Spread(Square(2, 6), 20)


def sample(kind):
    match kind:
        case inspect.UnionType():
            return sample(kind.types[0])
        case inspect.ListType():
            return [sample(kind.item_type)]
        case inspect.StructType():
            return SAMPLES[kind.cls]
        case inspect.NamedTupleType() | inspect.EnumType():
            return SAMPLES.get(kind.cls) or next(iter(kind.cls))
    return {inspect.DictType: {"hp": "5"}, inspect.StrType: "Text.", inspect.FloatType: 0.5}.get(
        type(kind), 5
    )


def leaves(base):
    return {leaf for kind in base.__subclasses__() for leaf in leaves(kind)} or {base}


def test_every_event_and_verb_that_is_declared_is_listed():
    assert leaves(BaseEvent) == set(get_args(Event))
    assert leaves(Verb) == set(map(type, VERBS.values()))


@pytest.mark.parametrize("kind", get_args(Event))
def test_every_event_makes_a_sentence_in_which_names_stay_text(kind):
    fields = [field for field in inspect.type_info(kind).fields if field.required]
    sentence = event_wording.tell(kind(**{field.name: sample(field.type) for field in fields}))
    assert sentence.endswith((".", "!")) and "{" not in sentence
    assert "*Lia*" not in sentence.replace(r"\*Lia\*", "")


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


def test_a_right_to_left_name_does_not_reorder_the_boards_footer():
    game = sheet(60)
    game.add("مريم", "C3", owner=1)
    assert waiting_line(game.encounter) == "Still to act: \u2068مريم\u2069"
