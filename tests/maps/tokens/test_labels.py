from hypothesis import given, settings
from hypothesis import strategies as st

from bot.maps import token_labels
from bot.maps.tokens.labels import token_colours
from tests.maps.scenes import creature


def label(*names):
    return list(token_labels([creature(n, name, (0, 0)) for n, name in enumerate(names, 1)]).values())


def test_labels_follow_names():
    assert label("Émile", "Ezren", "Wolf 12", "Frida", "frost giant", "雪") == [
        "E",
        "Ez",
        "W12",
        "F",
        "FG",
        "X",
    ]


def marks(creatures):
    labels = token_labels(creatures)
    return {id: (labels[id], colour) for id, colour in token_colours(creatures).items()}


def test_players_have_marks_and_colours_of_their_own_in_any_script():
    names = ["Мирослава", "雪女", "Ølaf", "שלג", "🐻", "Olga", "Merisiel", "Q"]
    party = [creature(8 * n, name, (0, 0), owner=n) for n, name in enumerate(names, 1)]
    labels, colours = zip(*marks(party).values(), strict=True)
    assert labels == ("Mi", "Xu", "Ol", "Sl", "Be", "Og", "Me", "Q")
    assert len(set(colours)) == 8


def test_a_players_mark_lasts_as_others_come_and_go():
    emile, ezren = creature(20, "Émile", (0, 0), owner=1), creature(30, "Ezren", (0, 0), owner=2)
    foes = [creature(n, name, (0, 0)) for n, name in enumerate(["Elk", "Ezra", "E Z"], 1)]
    latecomer = creature(6, "Ezekiel", (0, 0), owner=3)
    for company in ([emile, ezren], [*foes, ezren], [emile, *foes, ezren, latecomer]):
        assert marks(company)[30] == marks([ezren])[30]


def test_a_hidden_creature_does_not_change_the_labels_that_players_see():
    troll, tam = creature(1, "Troll", (0, 0), hidden=True), creature(2, "Tam", (0, 0))
    assert token_labels([troll, tam])[2] == token_labels([tam])[2]


@settings(derandomize=True, deadline=None, database=None, max_examples=20)
@given(st.lists(st.text(min_size=1, max_size=32), min_size=1, max_size=4))
def test_two_hundred_labels_are_short_distinct_and_drawable(names):
    labels = label(*(names * 200)[:200])
    assert len({one.upper() for one in labels}) == 200
    assert all(1 <= len(one) <= 3 and one.isascii() and one.isalnum() for one in labels)
