"""The `floe` command as a host meets it."""

import asyncio
import runpy
import sqlite3
import sys
from contextlib import closing

import pytest

import bot as package
from bot.app import create_bot
from bot.settings import Settings
from bot.store.database import examine
from tests.process.hall import assert_one_line, open_games, rounds_shown

pytestmark = pytest.mark.slow


@pytest.mark.parametrize(
    ("environment", "words"),
    [
        ({"DISCORD_TOKEN": None}, "DISCORD_TOKEN is not set"),
        ({"DISCORD_TOKEN": "mistaken"}, "Discord rejected DISCORD_TOKEN"),
        ({"DISCORD_TOKEN": "Bot mistaken"}, "the token alone"),
        ({"DYNO": "worker.1", "database": "/tmp/floe-never-made.sqlite3"}, "wipes its disk"),
        ({"FLOE_VOLUME": "/tmp/floe-never-made", "database": None}, "This container wipes its disk"),
    ],
)
async def test_a_start_that_cannot_work_is_one_line(floe, environment, words):
    result = await floe("run", **environment)
    assert_one_line(result, words)
    assert "mistaken" not in result[1]


async def test_a_second_process_refuses_to_start_and_disturbs_nothing(hall):
    channel = await hall.open_table()
    second = await hall.standin.start_bot("bot", "run", database=hall.database, wait=False)
    assert_one_line((await second.wait(), second.output), "Another Floe is already using")
    await hall.gm.slash(channel, "gm tick")
    await hall.reach(channel, 2)
    assert hall.standin.gateway.identifies == 1


async def test_commands_are_synced_only_when_they_changed(hall):
    def count_syncs():
        return sum(request.method == "PUT" for request in hall.standin.requests)

    await hall.bot.restart()
    assert count_syncs() == 1
    await hall.bot.stop()
    with closing(sqlite3.connect(hall.database, isolation_level=None)) as connection:
        connection.execute("UPDATE synced_commands SET digest = 'of an older version'")
    await hall.bot.start()
    assert count_syncs() == 2
    await hall.until(lambda: hall.bot.output.count("Invite me: https://discord.com/oauth2/authorize?") == 3)
    assert "permissions=274878024704" in hall.bot.output


async def test_a_bare_floe_with_a_token_runs_from_any_folder_on_one_database(standin, tmp_path):
    home, folders = tmp_path / "home", [tmp_path / "one", tmp_path / "two"]
    unset = dict.fromkeys(("database", "DISCORD_TOKEN", "XDG_DATA_HOME"))
    for folder in folders:
        folder.mkdir()
        (folder / ".env").write_text(f"DISCORD_TOKEN={standin.token}\n")
        bot = await standin.start_bot("bot", folder=folder, HOME=home, **unset)
        assert await bot.stop() == 0
        assert "so this is `floe run`" in bot.output
    [database] = tmp_path.rglob("floe.sqlite3")
    assert database.is_relative_to(home)


async def test_a_bare_floe_with_no_token_opens_the_practice_table(standin, database, tmp_path):
    bot = await standin.start_bot("bot", database=database, folder=tmp_path, wait=False, DISCORD_TOKEN=None)
    await standin.wait_for(lambda: "is at http://127.0.0.1:" in bot.output, 60)
    assert await bot.stop() == 0
    assert "so this is `floe practice`" in bot.output and "Traceback" not in bot.output
    assert not database.exists() and not standin.requests


async def test_doctor_reports_every_check_and_connects_to_nothing(standin, floe, database):
    database.write_text("A shopping list")
    status, output = await floe("doctor", DISCORD_TOKEN=None)
    assert (status, [line.split()[0] for line in output.splitlines()]) == (1, ["FAIL", "ok", "FAIL"])
    assert not standin.requests


async def test_doctor_and_backup_work_during_play_and_the_backup_restores(hall, floe, tmp_path):
    channel, copy = await hall.open_table(), tmp_path / "copy.sqlite3"
    chores = asyncio.gather(floe("doctor"), floe("backup", copy))
    while not chores.done():
        await hall.gm.slash(channel, "gm tick")
    (doctor_status, report), (backup_status, _) = await chores
    assert (doctor_status, backup_status, examine(copy)) == (0, 0, 1)
    assert "is sound, with 1 encounter" in report
    async with open_games(copy) as games:
        saved = (await games.latest_in(channel.id)).encounter.round
    await hall.bot.stop()
    await hall.standin.start_bot("bot", "run", database=copy)
    await hall.gm.slash(channel, "gm end")
    await hall.gm.slash(channel, "gm undo")
    await hall.until(lambda: "🏁" in channel.messages[-2].text)
    assert rounds_shown(channel)[-1] == saved


async def test_a_bot_that_never_started_closes_twice(database):
    bot = create_bot(Settings(database_path=database))
    await bot.close()
    await bot.close()
    assert not database.exists()


async def test_a_running_bot_closes_twice_and_releases_its_database(club):
    await club.run(club.gm, "thinice start")
    await club.env.bot.close()
    await club.env.bot.close()
    async with open_games(club.settings.database_path) as games:
        assert await games.latest_in(club.channel.id)


def test_an_older_python_gets_one_line(monkeypatch):
    with monkeypatch.context() as patch, pytest.raises(SystemExit, match=r"^floe: Floe needs Python 3\.15"):
        patch.setattr(sys, "version_info", (3, 14, 9))
        runpy.run_path(package.__file__)
