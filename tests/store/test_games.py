import asyncio
import sqlite3
from random import Random

import pytest

from bot.rules.model.actions import Act, Add, Affect, EndRound, Paint
from bot.rules.model.cells import chunk_key, open_water
from bot.rules.model.errors import RefusedError
from bot.rules.model.grid import Area, Square
from bot.rules.model.sheet import Sheet
from bot.rules.model.terrain import Terrain
from bot.settings import SetupError
from bot.store import writing
from bot.store.database import Database, examine
from bot.store.games import Games
from bot.store.records import Entry
from bot.store.servers import Servers
from bot.table import undo
from bot.table.deadlines import Deadlines
from bot.table.new_games import open_lake
from bot.table.table import Table
from tests.rules.random_play import play

CHANNEL, SERVER, GM = 10, 20, 30


@pytest.fixture
async def database(tmp_path):
    database = Database(tmp_path / "floe.sqlite3")
    await database.open()
    yield database
    await database.close()


@pytest.fixture
async def table(database):
    table, opening = (
        Table(Games(database), Deadlines(), lambda: 1000.0),
        open_lake(1, None, 30, 30, river=False),
    )
    await table.start((CHANNEL, SERVER), opening.encounter, opening.atlas, Entry(opening.events, GM))
    return table


async def tick(table):
    return await table.play(await table.game(CHANNEL), GM, EndRound())


async def test_a_save_that_fails_at_its_last_write_leaves_no_trace(database, table):
    await database.run("CREATE TRIGGER jam BEFORE INSERT ON outbox BEGIN SELECT raise(ABORT, 'jam'); END")
    with pytest.raises(sqlite3.Error, match="jam"):
        await tick(table)
    game = await table.game(CHANNEL)
    assert (game.encounter.round, len(await table.games.log(game, public=False))) == (1, 1)


async def test_an_action_under_way_does_not_bring_an_erased_game_back(database, table):
    await Servers(database).forget(SERVER)
    await tick(table)
    await table.forget(CHANNEL)
    assert await table.find(CHANNEL) is None
    assert await database.value("SELECT count(*) FROM log") == 0


async def test_striking_off_a_post_strikes_off_those_before_it(table):
    second, _ = await tick(table), await tick(table)
    await table.games.mark_sent(second.post.key)
    [key] = await table.games.unsent_posts()
    assert (await table.games.post(key)).game.encounter.round == 3


async def test_a_write_that_fails_takes_no_other_tasks_write_with_it(database):
    tables = ("servers VALUES (1, 1, NULL)", "missing VALUES (1)", "servers VALUES (3, 3, NULL)")
    failing = database.transaction([(f"INSERT INTO {table}", ()) for table in tables])
    failure, _ = await asyncio.gather(failing, Servers(database).set_gm_role(2, 2), return_exceptions=True)
    assert isinstance(failure, sqlite3.Error)
    assert await database.run("SELECT guild_id FROM servers") == [(2,)]


@pytest.mark.parametrize("kind", ["lake", "growler"])
async def test_every_step_and_unsent_post_is_read_back_as_it_stood(database, table, kind):
    (first, atlas, *_), *_ = played = list(play(kind, 3, 40))
    game = (await table.start((1, SERVER), first, atlas, Entry([], GM))).game
    history, posts, random = [first], [], Random(1)
    for _, atlas, _, after, events in played:
        if len(history) > 3 and random.random() < 0.2:
            steps, reroll = random.randint(1, 3), random.random() < 0.5
            outcome = await undo.undo(table, game, GM, steps, reroll=reroll)
            history[-steps:] = [outcome.game.encounter] * reroll
        else:
            outcome = await table.advance(game, after, atlas, Entry(events, GM))
            history.append(after)
        game = outcome.game
        posts += filter(None, [outcome.post])
    assert [await table.games.encounter_at(game, step) for step in range(len(history))] == history
    for post in posts:
        stored = await table.games.post(post.key)
        assert (stored.game.encounter, stored.events) == (post.game.encounter, post.events)
        await table.games.mark_sent(post.key)
    assert not await database.run("SELECT * FROM post_parts")


async def test_an_action_writes_about_what_it_changed(database, table):
    opening = open_lake(1, None, 2_000, 2_000, river=False)
    game = (await table.start((1, SERVER), opening.encounter, opening.atlas, Entry([], GM))).game
    for action in (Paint(Area(0, 0, 200, 200), Terrain.SHORE), Add(Sheet("Guard"), count=150)):
        game = (await table.play(game, GM, action)).game
    await database.scrub()
    await table.play(game, GM, Act((game.encounter.creatures[70].id,), "prone"))
    [(_, pages, _)] = await database.run("PRAGMA wal_checkpoint")
    assert 0 < pages < 20
    assert await database.value("SELECT length(changes) FROM undo_steps ORDER BY step DESC") < 500


async def test_ground_that_was_played_on_outlasts_its_generator(table, monkeypatch):
    opening = open_lake(1, None, 5_000, 5_000, river=False)
    game = (await table.start((1, SERVER), opening.encounter, opening.atlas, Entry([], GM))).game
    game = (await table.play(game, GM, Add(Sheet("Guard"), Square(500, 500)))).game
    played, seen = (game.atlas.chunk(chunk_key(at, at)) for at in (500, 800))
    monkeypatch.setattr("bot.terrain.draw_lake", lambda _, __, area: open_water(area.rows, area.columns))
    atlas = (await table.games.latest_in(1)).atlas
    assert (atlas.chunk(chunk_key(500, 500)) == played).all()
    assert (atlas.chunk(chunk_key(800, 800)) != seen).any()


async def test_a_long_entry_is_paged_and_undone_as_one(table, monkeypatch):
    monkeypatch.setattr(writing, "EVENTS_IN_A_ROW", 7)
    game = (await table.play(await table.game(CHANNEL), GM, Affect((), "Thaw", 3_600))).game
    game = (await table.play(game, GM, EndRound(30))).game

    async def rounds(game, **asked):
        entries = await table.games.log(game, public=True, **asked)
        return [(event.round, entry.undone) for entry in entries for event in entry.events]

    assert await rounds(game, skip=5, most=12) == [(number, False) for number in range(14, 26)]
    assert await rounds(game, in_round=9) == [(9, False)]
    game = (await undo.undo(table, game, GM, 1, reroll=True)).game
    assert await rounds(game, skip=2, most=30) == [(number, True) for number in range(1, 31)]


async def test_an_import_that_fails_half_way_leaves_nothing(database, table):
    def entries():
        yield from [Entry(opening.events)] * 5_000
        raise OSError

    opening = open_lake(1, None, 30, 30, river=False)
    with pytest.raises(OSError):
        await table.start((1, SERVER), opening.encounter, opening.atlas, Entry([], GM), entries())
    assert await database.run("SELECT (SELECT count(*) FROM games), count(*) FROM log") == [(1, 1)]


async def test_a_truncated_game_is_named_and_its_channel_can_start_again(database, table, caplog):
    opening = open_lake(1, None, 30, 30, river=False)
    await table.start((1, SERVER), opening.encounter, opening.atlas, Entry([], GM))
    await database.run("UPDATE parts SET value = substr(value, 1, 9) WHERE game_id = 1 AND name = 'rest'")
    with pytest.raises(SetupError, match=f"channel {CHANNEL} cannot be read"):
        examine(database.path)
    await database.close()
    await database.open()
    await database.inspection
    assert f"channel {CHANNEL} cannot be read" in caplog.text
    for channel in (1, CHANNEL):
        await table.forget(channel)
    assert await table.game(1)
    with pytest.raises(RefusedError, match="damaged"):
        await table.game(CHANNEL)
    await table.start((CHANNEL, SERVER), opening.encounter, opening.atlas, Entry([], GM))
    assert (await tick(table)).game.encounter.round == 2
