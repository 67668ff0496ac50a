import pytest

from bot.parsing.places import read_area, read_goal, read_square
from bot.rules.model.actions import Heading
from bot.rules.model.errors import RefusedError, Why
from bot.rules.model.grid import Area, Direction, Square
from bot.rules.model.sites import Landmark
from tests.rules.scenes import refused

LAKE, BERG = Area(0, 0, 30, 30), Area(0, 0, 1_100, 1_100)
CREATURES = {"Brakka": 1, "Brann": 2, "Ox 1": 3, "Élodie": 4, "The Rock": 5}


@pytest.mark.parametrize("text", ["C7", "c7", "C 7", " c07 ", "Ｃ７", "c-7", "C,7"])
def test_a_square(text):
    assert read_square(text, LAKE) == Square(2, 6)


def test_columns_past_z_are_named_as_in_a_spreadsheet():
    assert [read_square(text, BERG).x for text in ("z1", "aa1", "zz1", "aaa1")] == [25, 26, 701, 702]


@pytest.mark.parametrize("text", ["", "7", "C", "7C", "C7.5", "C3:F9"])
def test_what_is_no_square_gets_an_example(text):
    with pytest.raises(RefusedError, match="such as C7"):
        read_square(text, LAKE)


@pytest.mark.parametrize("text", ["A0", "A31", "AE1"])
def test_a_square_off_the_map(text):
    with refused(Why.OFF_MAP):
        read_square(text, LAKE)


@pytest.mark.parametrize(
    "text", ["C3:F9", "f9:c3", "C9:F3", "c3-f9", "C3 – F9", "C3 to F9", "C 3 : F 9", "c3 f9"]
)
def test_an_area(text):
    assert read_area(text, LAKE) == Area(2, 2, 6, 9)


def test_one_square_or_the_whole_map_is_an_area():
    assert read_area("c7", LAKE) == Area(2, 6, 3, 7)
    assert read_area("All", LAKE) == LAKE


@pytest.mark.parametrize("text", ["", "C3:", "C3:F9:G1", "C:F", "C3, F9"])
def test_what_is_no_area_gets_an_example(text):
    with pytest.raises(RefusedError, match="C3:F9"):
        read_area(text, LAKE)


@pytest.mark.parametrize(
    ("text", "goal"),
    [
        *(
            (text, Heading(Direction.NE, 15))
            for text in ("ne 15", "NE 15 ft", "north-east 15'", "15 ft north east")
        ),
        ("northeast 3 squares", Heading(Direction.NE, 15)),
        *((text, Heading(Direction.E, 10)) for text in ("e 3 m", "east 3m", "3 metres east", "e 10.0 ft")),
        ("n 4,5 m", Heading(Direction.N, 15)),
        ("west", Heading(Direction.W, None)),
        ("e 15", Heading(Direction.E, 15)),
        ("E15", Square(4, 14)),
        ("E 7", Square(4, 6)),
        ("C 7", Square(2, 6)),
        ("hole", Landmark.HOLE),
        ("The Shore", Landmark.SHORE),
        ("SUMMIT", Landmark.SUMMIT),
        ("brak", 1),
        ("ox 1", 3),
        ("elodie", 4),
        ("the rock", 5),
    ],
)
@pytest.mark.parametrize("bounds", [LAKE, BERG], ids=["lake", "berg"])
def test_a_goal(text, goal, bounds):
    assert read_goal(text, bounds, CREATURES) == goal


@pytest.mark.parametrize(
    ("text", "cause"),
    [("bra", "Brakka or Brann"), ("ne 3", "less than one square"), ("tavern", r"\(ne 15\)")],
)
def test_a_goal_that_is_unclear(text, cause):
    with pytest.raises(RefusedError, match=cause):
        read_goal(text, LAKE, CREATURES)


def test_an_unknown_place_is_answered_with_those_that_this_map_has():
    with pytest.raises(RefusedError, match=r"Try summit or Ada\."):
        read_goal("xyzzy", Area(0, 0, 9, 9), {"Ada": 1}, [Landmark.SUMMIT])
