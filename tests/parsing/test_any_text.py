"""Any text gives a value in its range or a refusal, and never another error."""

from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bot.parsing.measures import read_seconds, read_thickness_range
from bot.parsing.names import is_clean, pick, read_name
from bot.parsing.numbers import revised
from bot.parsing.places import read_area, read_goal, read_square
from bot.rules.model.errors import RefusedError, RuleError
from bot.rules.model.grid import Area
from bot.rules.model.sheet import Sheet

MAP = Area(0, 0, 30, 30)
LONGEST_OPTION = 6_000
PIECES = [
    *"0179 .,:;/-+'\"½²٣\u200e\u0301ce",
    *("ft", "in", "to", "ne", "min", "h", "hp", "swim", "none", "sq", "a ", "99999999999999999999"),
]
TEXTS = st.text(max_size=40) | st.lists(st.sampled_from(PIECES), max_size=7).map("".join)
PROMISES = [
    lambda text: all(0 < end <= 60_000 for end in read_thickness_range(text)),
    lambda text: read_seconds(text, "60s") >= 0,
    lambda text: MAP.covers(Area.at(read_square(text, MAP))),
    lambda text: MAP.covers(read_area(text, MAP)),
    lambda text: read_goal(text, MAP, {"Lia": 1}) is not None,
    lambda text: is_clean(name := read_name(text)) and read_name(name) == name,
    lambda text: pick(text, {"Lia": 1, "Cee": 2}, "creature") in (1, 2),
    lambda text: revised(Sheet("Lia"), numbers=text).hp >= 1,
    lambda text: revised(Sheet("Lia"), traits=text).name == "Lia",
]


def read_every_way(text):
    for promise in PROMISES:
        with suppress(RefusedError, RuleError):
            assert promise(text)


@settings(derandomize=True, deadline=None, database=None, max_examples=300)
@given(TEXTS)
def test_any_text(text):
    read_every_way(text)


@pytest.mark.parametrize("piece", ["9", " ", "a ", "1 ft ", "1h", "l 1 ", "fly,", "a1:", "\u0301", "ﷺ"])
def test_the_longest_text_that_discord_sends(piece):
    read_every_way((piece * LONGEST_OPTION)[: LONGEST_OPTION - 1] + "!")
