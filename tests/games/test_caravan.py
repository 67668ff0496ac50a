"""Five characters, four horses and two wagons cross half a mile of lake, through the real commands."""

import re

import pytest

from bot.rules.model.terrain import Terrain
from bot.rules.world import footing
from bot.rules.world.visibility import gm_sight
from tests.club import labels, text_of

SLOW = pytest.mark.slow


async def gather(club, **lake):
    await club.run(club.gm, "thinice start", **lake)
    for player, name in zip(club.players, ("Brakka", "Lia", "Pip", "Oren"), strict=True):
        await club.run(player, "join", name=name)
    await club.run(club.gm, "gm add", name="Nettle the Ranger")
    await club.run(club.gm, "gm edit", creature="Lia", numbers="Survival +10")
    await club.run(club.gm, "gm add", name="Wagon", count=2)
    for wagon, first in ("Wagon 1", 1), ("Wagon 2", 3):
        await club.run(club.gm, "gm add", name="Horse", count=2, at=(await club.creature(wagon)).at.name)
        await club.run(
            club.gm, "act", action="hitch", creature=f"Horse {first}, Horse {first + 1}", target=wagon
        )


async def travel(club, **pace):
    """The GM's commands from the move on, and the post that each made."""
    posts = [await club.run(club.gm, "move", to="far shore", creature="party", **pace)]
    while len(posts) < 6 and any(one.has_order for one in (await club.game()).encounter.creatures):
        before = len(club.posts())
        posts.append(await club.run(club.gm, "gm tick", rounds=200))
        assert len(club.posts()) == before + 1
    return posts


async def assert_all_across(club):
    game = await club.game()
    sight = gm_sight(game.encounter, game.atlas)
    assert len(game.encounter.creatures) == 11
    for one in game.encounter.creatures:
        assert one.at.x > 0.7 * game.encounter.site.columns and not one.order, one.name
        assert {cell.terrain for cell in footing.cells_under(sight.chart, one)} == {Terrain.SHORE}, one.name


@pytest.mark.parametrize(
    ("seed", "thickness"),
    [
        (1, "5-20 in"),
        *(pytest.param(seed, "5-20 in", marks=SLOW) for seed in range(2, 6)),
        *(pytest.param(seed, "4-14 in", marks=SLOW) for seed in range(1, 4)),
        *(pytest.param(seed, None, marks=SLOW) for seed in range(1, 6)),
    ],
)
async def test_a_caravan_crosses_half_a_mile_in_six_commands_at_most(club, seed, thickness):
    await gather(club, width=2640, length=2640, seed=seed, **{"thickness": thickness} if thickness else {})
    posts = await travel(club, pace="scout")
    await assert_all_across(club)
    summary = text_of(posts[1])
    assert re.search(r"Lia\*\* leads the file [\d,]+ ft in \d+ minutes.*, with \d+ detours.*30 °F", summary)
    assert "gauges" not in summary and "moves" not in summary
    assert not [roll for roll in await club.rolls() if roll["check"] in ("ice", "perception")]


async def test_an_ordinary_party_move_brings_the_animals_wagons_and_riders(club):
    await gather(club, width=300, length=200, thickness="7-9 in", seed=1)
    await club.run(club.gm, "gm edit", creature="Pip", at=(await club.creature("Wagon 1")).at.name)
    await club.run(club.gm, "act", action="ride", creature="Pip", target="Wagon 1")
    await travel(club)
    await assert_all_across(club)


async def test_with_no_safe_way_the_choice_is_offered_as_buttons(club):
    await gather(club, width=300, length=100, thickness="7-9 in", water="river", seed=1)
    await club.run(club.gm, "thinice paint", area="AD1:AD20", thickness="5 in")
    stop = (await travel(club, pace="scout"))[-1]
    assert "no way on is known to hold Large" in text_of(stop)
    assert "Choose another goal, or risk the ice" in text_of(stop) and "Lia: Continue" not in labels(stop)
    await club.press(club.players[1], stop, "Lia: Risk the ice")
    assert (await club.creature("Horse 1")).has_order


@pytest.mark.parametrize(
    ("cause", "first"),
    [("no safe way", "Lia: Risk the ice"), ("creak", "Lia: Back off"), ("foe", "Lia: Continue")],
)
async def test_a_gm_who_plays_alone_keeps_a_stopped_files_buttons(club, cause, first):
    gm, run = club.gm, club.run
    await run(gm, "thinice start", thickness="9 in", width=300, length=40, seed=1)
    await run(gm, "gm add", name="Mule", at="B5")
    await run(gm, "gm add", name="Lia", at="C5", numbers="Survival +12, Perception +40")
    if cause == "foe":
        await run(gm, "gm add", name="Wolf", at="AK5", hidden=True, side="foe")
    else:
        await run(gm, "thinice paint", area="M1:O8", thickness="3 in")
    await run(gm, "move", to="BG5", creature="party", pace="scout")
    stop = await run(gm, "gm tick", rounds=100)
    if cause == "creak":
        await club.press(gm, stop, "Lia: Risk the ice")
    assert first in labels(club.last_post)
    await run(gm, "gm tick")
    board = await run(gm, "gm undo")
    assert first in labels(board) and "Mule: Continue" not in labels(board)
    await club.press(gm, board, first)
