import pytest

from bot.parsing.measures import read_seconds, read_thickness, read_thickness_range
from bot.rules.model.errors import RefusedError

# In hundredths of an inch. 8 cm is 3.1496 in.
THICKNESSES = {
    300: [
        "3",
        "3in",
        '3"',
        "3 Inches",
        " 3  IN. ",
        "3”",
        "3″",
        "3-inch",
        "3 in thick",
        "３ in",
        "3\u00a0in",
        "3.0",
    ],
    1800: [
        "1.5 ft",
        "1,5 ft",
        "1 1/2 feet",
        "1½ ft",
        "1 ft 6 in",
        "1'6\"",
        "1'-6\"",
        "1 foot, 6 inches",
        "1.5’",
    ],
    150: ["1 1/2 in", "1-1/2 in", "1½", "1.5", "3/2"],
    50: [".5", "0,5 in", "1/2", '½"'],
    314: ["8 cm", "8CM", "80 mm", "0.08 m", "8 centimetres"],
    3600: ["3 ft", "3'", "3" + " " * 80 + "ft"],
}
SECONDS = {
    60: ["60s", "60 sec", "1 min", "1m", "a minute", "every 60 seconds", "every minute"],
    600: ["10 min", "10 Minutes", "10min.", "for 10 mins"],
    5_400: [
        "1.5 h",
        "1,5 hours",
        "1h30m",
        "1 hour 30 minutes",
        "1 hour and 30 minutes",
        "1 1/2 hours",
        "1½ h",
    ],
    1_800: ["half an hour", "1/2 hour"],
    3_600: ["an hour", "1 hr"],
    86_400: ["1 day", "1d", "24h", "A day"],
    1_209_600: ["14 days", "2 weeks"],
}


def spellings(table):
    return [(text, value) for value, texts in table.items() for text in texts]


@pytest.mark.parametrize(("text", "hundredths"), spellings(THICKNESSES))
def test_a_thickness_as_people_type_it(text, hundredths):
    assert read_thickness(text) == hundredths


@pytest.mark.parametrize("text", ["2-8 in", "2–8", "2 to 8 inches", '2"-8"', "2in - 8in", "8-2", "2..8"])
def test_a_range(text):
    assert read_thickness_range(text) == (200, 800)


def test_the_ends_of_a_range_share_a_unit_unless_each_has_its_own():
    assert read_thickness_range("1-2 ft") == (1200, 2400)
    assert read_thickness_range("6 in to 2 ft") == (600, 2400)
    assert read_thickness_range("1/2-1 1/2 in") == (50, 150)
    assert read_thickness_range("1'-2'") == (1200, 2400)


def test_rounding_never_reaches_the_next_row_of_the_table():
    assert read_thickness("3.999") < 400
    assert read_thickness("0.001") > 0
    assert read_thickness("48.001") > read_thickness("4 ft")


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        *((text, "not a thickness") for text in ("abc", "", "-3", "3 kg", "1/0", "1e3", "nan", "3 4")),
        ("0." + "0" * 57 + "1 ft", "not a thickness"),
        ("0", "just over 0"),
        ("51 ft", "50 ft"),
        ("2-8 in", "is a range"),
        ("1,500 mm", "thousands or decimals"),
    ],
)
def test_a_bad_thickness_is_refused_with_its_cause_and_an_example(text, cause):
    with pytest.raises(RefusedError, match=f"{cause}.*(Try|Write)"):
        read_thickness(text)


@pytest.mark.parametrize(("text", "seconds"), spellings(SECONDS))
def test_a_length_of_time_as_people_type_it(text, seconds):
    assert read_seconds(text, "60s") == seconds


@pytest.mark.parametrize(
    "text", ["5", "1:30", "soon", "", "-5 min", "1.2.3 s", "1,000 s", "5-10 min", "1h30", "1/0 h", "1h 1h"]
)
def test_an_ambiguous_time_is_refused_with_an_example(text):
    with pytest.raises(RefusedError, match="Try 60s"):
        read_seconds(text, "60s")
