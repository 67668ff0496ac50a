import sqlite3

import pytest

from bot.rules.model.actions import EndRound
from bot.store.database import Database
from bot.store.games import Games
from bot.store.records import Entry
from bot.store.servers import Servers
from bot.table.deadlines import Deadlines
from bot.table.new_games import open_lake
from bot.table.table import Table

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
    await table.games.mark_sent(second.post)
    assert [post.game.encounter.round for post in await table.games.unsent_posts()] == [3]
