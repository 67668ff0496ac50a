"""A ready scene can be played to its ending by the first button on the board."""

import pytest

from bot.rules.model.plot import Ending
from bot.scenes.scripts import ready_scripts
from tests.club import labels, text_of
from tests.scenes.joining import join_by_menu

CHILD, WOLVES, BELL, SLEDGE, WRECK = SCRIPTS = list(ready_scripts().values())
MOST_PRESSES = 150
ALWAYS_THERE = ("My turn", "Done", "Join", "End round")


async def play(club, cast, *, timed=False):
    """`cast` has the user who plays each adventurer. Every press must be accepted."""
    for name, user in cast.items():
        await join_by_menu(club, user, name)
    for _ in range(MOST_PRESSES):
        encounter, board = (await club.game()).encounter, club.last_post
        if encounter.plot.ending:
            return encounter.plot.ending
        if (first := labels(board)[0]) not in ALWAYS_THERE:
            await club.press(cast.get(first.partition(":")[0], club.gm), board, first)
        elif encounter.rulings.initiative and "'s turn" in text_of(board):
            await club.press(club.gm, board, "Done")
        elif timed:
            await club.env.advance_time(61)
        else:
            await club.press(club.gm, board, "End round")
    raise AssertionError(f"The first button leads nowhere: {text_of(club.last_post)}")


@pytest.mark.parametrize(
    ("script", "seed"), [(CHILD, 0), (SLEDGE, 0), (WRECK, 0)], ids=lambda one: getattr(one, "title", one)
)
async def test_a_gm_alone_wins_with_nothing_but_first_buttons(club, script, seed):
    await club.run(club.gm, "scene start", name=script.title, seed=seed)
    assert await play(club, {"Brynja": club.gm}) is Ending.WON


@pytest.mark.slow
@pytest.mark.parametrize("manner", ["by hand", "timed", "initiative"])
@pytest.mark.parametrize("script", SCRIPTS, ids=lambda script: script.title)
async def test_three_players_reach_an_ending_that_undo_and_redo_repeat(club, script, manner):
    seed = 918273645 + len(manner)
    await club.run(club.gm, "scene start", name=script.title, seed=seed)
    if manner == "timed":
        await club.run(club.gm, "gm timer", every="60s")
    if manner == "initiative":
        await club.run(club.gm, "gm rules", initiative=True)
    cast = dict(zip(("Ukko", "Pim", "Saelith"), club.players, strict=False))
    ending = await play(club, cast, timed=manner == "timed")
    ended = (await club.game()).encounter
    await club.run(club.gm, "gm undo")
    assert (await club.game()).encounter.plot.ending is None
    await club.run(club.gm, "gm redo")
    assert (await club.game()).encounter == ended

    seen = "\n".join(text_of(one) for player in club.players for one in club.channel.history(viewer=player))
    secrets = [
        str(seed),
        *script.notes,
        *(words for one, words in script.endings.items() if one is not ending),
    ]
    assert script.endings[ending][:40] in seen and not [one for one in secrets if one[:40] in seen]
