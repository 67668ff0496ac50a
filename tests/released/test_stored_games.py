"""Ten games that 1.0.0 stored and exported: each is opened whole, plays on, undoes and exports."""

import json
import logging
import sqlite3
from base64 import b64decode
from contextlib import asynccontextmanager, closing

import pytest
from msgspec import json as typed_json

from bot.rules.model.actions import EndRound
from bot.rules.model.events import Pause
from bot.store import reading, upgrades, writing
from bot.store.characters import Characters, Player
from bot.store.database import Database, examine
from bot.store.games import Games
from bot.store.records import Trouble
from bot.store.upgrades import live_character, live_encounter, live_record
from bot.store.upgrades.step import Step
from bot.table import undo
from bot.table.deadlines import Deadlines
from bot.table.exporting import plain_files
from bot.table.table import Table
from bot.table.table_view import view_of
from bot.views import button_ids, log
from bot.views.channel import posts
from tests.guards.exports import files_of, imported
from tests.released.stored import EXPORTED, GAMES, GM, HERE, SERVER, rows, unpack_database


@pytest.fixture
def old(tmp_path):
    return unpack_database(tmp_path / "old.db")


@pytest.fixture
def path(tmp_path):
    return unpack_database(tmp_path / "floe.db")


@asynccontextmanager
async def opened(path):
    database = Database(path)
    try:
        await database.open()
        table = Table(Games(database), Deadlines(), lambda: 0.0)
        await table.open()
        yield database, table
    finally:
        await database.close()


def live_events(encounter, events):
    entry = typed_json.decode(json.dumps({"events": events}), type=upgrades.OldEntry)
    pages = upgrades.EventUpgrader(1, encounter).pages(entry, typed_json.decode)
    return [event for page in pages for event in page.events]


async def check_all_is_kept(old, path):
    async with opened(path) as (database, table):
        for game_id, step, record in rows(old, "SELECT id, step, record FROM games"):
            game = await database.read(lambda connection, game_id=game_id: reading.game(connection, game_id))
            steps = dict(rows(old, "SELECT step, encounter FROM steps WHERE game_id = ?", game_id))
            entries = rows(old, "SELECT entry FROM log WHERE game_id = ? ORDER BY id", game_id)
            assert [(one.user, one.events) for one in (await table.games.whole_log(game))()] == [
                (one.get("user"), live_events(steps[step], one["events"])) for (one,) in entries
            ]
            assert game.record == live_record(1, record)
            for number in {*list(steps)[::7], step, max(steps)}:
                assert await table.games.encounter_at(game, number) == live_encounter(1, steps[number])
            chunks = rows(old, "SELECT key, cells FROM chunks WHERE game_id = ?", game_id)
            assert game.atlas.chunks == {key: b64decode(cells) for key, cells in chunks}

        unsent = [await table.games.post(key) for key in await table.games.unsent_posts()]
        assert len(unsent) == 6
        owed = rows(old, "SELECT record, events, encounter FROM outbox ORDER BY game_id, number")
        for post, (record, events, encounter) in zip(unsent, owed, strict=True):
            assert (post.game.record, post.events) == (live_record(1, record), live_events(encounter, events))
            assert post.game.encounter == live_encounter(1, encounter)
            assert posts.post_message(view_of(post.game), post.events).embeds

        for user, character in rows(old, "SELECT user_id, character FROM characters"):
            assert live_character(1, character) in await Characters(database).of(Player(SERVER, user))


async def test_every_step_entry_post_and_character_is_kept(old, path):
    assert examine(path) == len(GAMES)
    await check_all_is_kept(old, path)
    assert examine(path) == len(GAMES)


@pytest.mark.thorough
async def test_an_upgrade_that_is_cut_short_is_finished_at_the_next_start(old, path, monkeypatch):
    def parts(game_id, values, write=writing.parts):
        if game_id == 4:
            raise OSError("Killed")
        return write(game_id, values)

    with monkeypatch.context() as patch, pytest.raises(Exception, match="Killed"):
        patch.setattr(writing, "parts", parts)
        await check_all_is_kept(old, path)
    assert [version for (version,) in rows(path, "SELECT version FROM games")] == [2] * 3 + [1] * 7
    await check_all_is_kept(old, path)


@pytest.mark.thorough
async def test_a_later_version_reaches_every_piece_of_an_upgraded_game(old, path, monkeypatch):
    async with opened(path):
        pass
    step = Step(
        encounter=lambda encounter: encounter | {"temperature": encounter["round"] % 100},
        events=lambda events, _: [event | {"round": event["round"] + 1} for event in events],
        record=lambda record: record | {"epoch": 77},
        character=lambda character: character | {"assumed": {}},
    )
    monkeypatch.setattr(upgrades, "STEPS", [*upgrades.STEPS, step])
    for module in ("database", "games", "characters", "upgrades.stored_rows"):
        monkeypatch.setattr(f"bot.store.{module}.VERSION", upgrades.VERSION + 1)
    await check_all_is_kept(old, path)


async def test_each_game_plays_on_undoes_and_exports(old, path):
    async with opened(path) as (_, table):
        games = {
            GAMES[game_id - 1]: channel for game_id, channel in rows(old, "SELECT id, channel_id FROM games")
        }
        assert (await table.game(games["paused"])).record.timer.paused is Pause.IDLE
        assert (await table.game(games["held"])).record.trouble is Trouble.NO_PERMISSION
        lake = await table.game(games["lake"])
        assert (await undo.redo(table, lake, GM, 1)).game.encounter.round == lake.encounter.round + 1
        for channel in set(games.values()):
            before = await table.game(channel)
            outcome = await table.play(before, GM, EndRound())
            assert (
                outcome.game.encounter.round + outcome.game.encounter.held_open == before.encounter.round + 1
            )
            assert posts.post_message(view_of(outcome.game), outcome.post.events).embeds
            game = (await undo.undo(table, outcome.game, GM, 1, reroll=False)).game
            assert game.encounter == before.encounter
            whole_log = await table.games.whole_log(game)
            opening, entries = imported(plain_files(game, whole_log)["encounter.json"])
            assert (opening.encounter, entries) == (game.encounter, list(whole_log()))
            for entry in entries:
                assert log.log_message([entry], button_ids.LogPage(0, None, True)).embeds


@pytest.mark.parametrize("name", EXPORTED)
def test_an_export_is_the_stored_game_with_the_same_rolls(old, name):
    sql = "SELECT encounter FROM games JOIN steps ON game_id = id AND steps.step = games.step WHERE id = ?"
    [(stored,)] = rows(old, sql, GAMES.index(name) + 1)
    (encounter, atlas, _), entries = imported((HERE / f"1.0.0-{name}.json").read_bytes())
    assert encounter == live_encounter(1, stored | {"ended": False})
    assert files_of(encounter, atlas, entries)["rolls.csv"] == (HERE / f"1.0.0-{name}.csv").read_bytes()


async def test_the_log_still_knows_what_was_undone(old, path):
    async with opened(path) as (_, table):
        [(channel,)] = rows(old, "SELECT channel_id FROM games WHERE id = 1")
        game = await table.game(channel)
        rolls = plain_files(game, await table.games.whole_log(game))["rolls.csv"]
    assert rolls == (HERE / "1.0.0-lake.csv").read_bytes()


async def test_a_truncated_game_is_named_and_left_as_it_was_while_the_rest_are_upgraded(path, caplog):
    with closing(sqlite3.connect(path)) as connection, connection:
        connection.execute("UPDATE steps SET encounter = substr(encounter, 1, 99) WHERE game_id = 2")
        connection.execute(
            "UPDATE steps SET encounter = substr(encounter, 1, 9) WHERE (game_id, step) = (1, 5)"
        )
    channels = dict(rows(path, "SELECT id, channel_id FROM games"))
    with pytest.raises(
        Exception, match=f"channel {channels[1]} cannot be read.*channel {channels[2]} cannot"
    ):
        examine(path)
    with caplog.at_level(logging.ERROR):
        async with opened(path) as (_, table):
            lake = await table.game(channels[1])
            assert await table.find(channels[2]) is None
            assert await table.games.encounter_at(lake, 6) and not await table.games.encounter_at(lake, 4)
    assert f"channel {channels[2]} cannot be upgraded" in caplog.text
    assert rows(path, "SELECT game_id, count(*) FROM steps GROUP BY game_id") == [(2, 46)]
