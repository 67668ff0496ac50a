"""What each release stored must open whole, and play on. The files are never made again."""

import shutil
from pathlib import Path

import pytest

from bot.rules.model.actions import EndRound
from bot.rules.model.events import Started
from bot.rules.model.position import Depth
from bot.rules.model.sheet import Trait
from bot.rules.movement.events import Moved
from bot.rules.reducer import apply
from bot.store.characters import Characters, Player
from bot.store.database import Database, examine
from bot.store.games import Games
from bot.store.servers import Servers
from bot.table import undo
from bot.table.deadlines import Deadlines
from bot.table.exporting import plain_files
from bot.table.table import Table
from bot.table.table_view import view_of
from bot.views.channel.posts import post_message
from tests.guards.exports import imported

HERE = Path(__file__).parent
SERVER, LAKE, ROLE, GM, PLAYER, CO_GM, BERG = (1456074443980800000 + n for n in (14, 17, 18, 20, 22, 23, 26))


@pytest.fixture
async def database(tmp_path):
    database = Database(shutil.copy(HERE / "1.0.0.db", tmp_path))
    await database.open()
    yield database
    await database.close()


@pytest.fixture
async def table(database):
    table = Table(Games(database), Deadlines(), lambda: 0.0)
    await table.open()
    return table


async def test_the_server_and_its_characters_are_kept(database):
    [character] = await Characters(database).of(Player(SERVER, PLAYER))
    sheet = character.sheet
    assert (sheet.name, sheet.hp, sheet.con, sheet.swim, sheet.speed) == ("Brakka", 31, 16, -20, 30)
    assert sheet.traits == {Trait.DARKVISION}
    assert await Servers(database).gm_role(SERVER) == ROLE
    assert examine(database.path) == 2


async def test_a_lake_keeps_its_creatures_timer_log_and_history(table):
    game = await table.game(LAKE)
    assert [(one.name, one.at.name, one.depth, one.owner) for one in game.encounter.creatures] == [
        ("Brakka", "J7", Depth.TRAPPED, PLAYER),
        ("Zoë", "G8", None, CO_GM),
    ]
    assert (game.record.gms, game.record.timer.every, len(game.encounter.ropes)) == ((GM, CO_GM), 86_400, 1)
    assert LAKE in await table.games.wake_times()
    rolls = plain_files(game, await table.games.whole_log(game))["rolls.csv"]
    assert b"1,Brakka,ice,1d20,14,-12,2,11,failure" in rolls
    game = (await undo.redo(table, game, GM, 1)).game
    assert game.encounter.round == 3
    game = (await undo.undo(table, game, GM, 2, reroll=False)).game
    again = await table.play(game, GM, EndRound())
    assert [event.roll.total for event in again.events if event.roll] == [2, -6]


async def test_an_unsent_post_is_still_owed(table):
    [key] = await table.games.unsent_posts()
    post = await table.games.post(key)
    assert post.game.channel_id == BERG
    assert "Sled" in post_message(view_of(post.game), post.events).embeds[0].description


async def test_an_export_goes_on_as_the_game_that_it_came_from(table):
    (encounter, atlas, _), log = imported((HERE / "1.0.0.json").read_bytes())
    assert [(one.name, one.at.name, one.hidden) for one in encounter.creatures] == [
        ("Zoë", "AY285", False),
        ("Yeti", "JY162", True),
    ]
    assert isinstance(log[0].events[-1], Started)
    stored = await table.game(BERG)
    assert atlas.chunks.items() <= stored.atlas.chunks.items()
    _, events = apply(encounter, atlas, EndRound(2))
    assert events == (await table.play(stored, GM, EndRound(2))).events
    assert any(isinstance(event, Moved) for event in events)
