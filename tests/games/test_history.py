"""Undo, redo and the log."""

from contextlib import suppress
from random import Random

import pytest

from bot.rules.model.errors import RuleError
from bot.store.records import Entry
from bot.table import undo
from tests.club import labels, text_of
from tests.marks import mostly_slow
from tests.rules.random_play import KINDS, new_game, random_action


@pytest.mark.parametrize("kind", mostly_slow(KINDS, 2))
@pytest.mark.thorough
async def test_any_run_of_actions_undoes_to_the_exact_earlier_state(club, kind):
    table, channel, rng = club.env.bot.services.table, club.channel.id, Random(kind)
    table.on_post = lambda post: None
    game = (await table.start((channel, club.guild.id), *new_game(kind, 1), Entry([], 1))).game
    states = [game.encounter]
    while len(states) <= 120:
        action = random_action(rng, game.encounter, game.atlas)
        with suppress(RuleError):
            game = (await table.play(game, 1, action)).game
            states.append(game.encounter)
        if game.encounter.ended or (len(states) > 3 and rng.random() < 0.05):
            steps = rng.randint(1, min(3, len(states) - 1))
            game = (await undo.undo(table, game, 1, steps, reroll=False)).game
            del states[-steps:]
            assert game.encounter == states[-1]
    await table.forget(channel)
    game = await table.game(channel)
    for earlier in reversed(states[:-1]):
        game = (await undo.undo(table, game, 1, 1, reroll=False)).game
        assert game.encounter == earlier
    assert (await undo.redo(table, game, 1, len(states) - 1)).game.encounter == states[-1]


@pytest.fixture
async def crowd(club):
    await club.run(club.gm, "thinice start", thickness="3 in", seed=1)
    await club.run(club.gm, "gm add", name="Guard", count=6)
    await club.run(club.gm, "gm tick")
    return club


async def test_undo_restores_the_dice_across_a_restart(crowd):
    rolls = await crowd.rolls()
    await crowd.restart()
    told = await crowd.run(crowd.gm, "gm undo")
    assert not told.ephemeral
    assert all(roll["check"] != "ice" for roll in await crowd.rolls())
    await crowd.run(crowd.gm, "gm tick")
    assert await crowd.rolls() == rolls


async def test_each_reroll_gives_fresh_dice(crowd):
    seen = [await crowd.rolls()]
    for _ in range(2):
        assert "reroll" in text_of(await crowd.run(crowd.gm, "gm undo", reroll=True))
        await crowd.run(crowd.gm, "gm tick")
        assert await crowd.rolls() not in seen
        seen.append(await crowd.rolls())


async def test_the_log_keeps_what_was_undone_and_redo_brings_it_back(crowd):
    await crowd.run(crowd.gm, "gm undo")
    log = text_of(await crowd.run(crowd.players[0], "log"))
    assert "(undone) ~~The ice gives way" in log
    assert "The GM undoes the end of the round" in log
    await crowd.run(crowd.gm, "gm redo")
    assert "(undone)" not in text_of(await crowd.run(crowd.players[0], "log"))


async def test_a_new_action_leaves_nothing_to_redo(crowd):
    await crowd.run(crowd.gm, "gm undo")
    await crowd.run(crowd.gm, "gm remove", creature="Guard 1")
    assert "nothing to redo" in await crowd.refused(crowd.gm, "gm redo")
    assert "Only 2" in await crowd.refused(crowd.gm, "gm undo", steps=3)


async def test_the_end_can_be_undone(crowd):
    await crowd.run(crowd.gm, "gm end")
    assert "has ended" in await crowd.refused(crowd.gm, "gm tick")
    await crowd.run(crowd.gm, "gm undo")
    await crowd.run(crowd.gm, "gm tick")
    assert (await crowd.game()).encounter.round == 3


async def test_an_ended_encounter_can_be_exported_after_the_next_has_begun(crowd):
    rolls = (await crowd.export())["rolls.csv"]
    await crowd.run(crowd.gm, "gm end")
    await crowd.run(crowd.gm, "thinice start")
    reply = await crowd.run(crowd.gm, "gm export", previous=True)
    assert await reply.attachments[1].read() == rolls


async def test_the_log_pages_back_to_the_start_and_finds_a_round(crowd):
    for _ in range(6):
        await crowd.run(crowd.gm, "gm tick")
    page = await crowd.run(crowd.gm, "log", secret=True)
    text = text_of(page)
    while "Older" in labels(page):
        page = await crowd.press(crowd.gm, page, "Older")
        text += text_of(page)
    assert text.count(" vs DC ") == sum(bool(roll["dc"]) for roll in await crowd.rolls())
    assert "The encounter begins" in text
    lines = (await crowd.run(crowd.gm, "log", round=3)).embeds[0].description.splitlines()
    assert {line.split()[0] for line in lines} == {"`R3`"}
