"""Kill or stop the real process under load, then hold the channels against the database."""

import asyncio
import random
import re
import signal
import sqlite3
import time
from contextlib import asynccontextmanager, closing
from itertools import count

import pytest

from bot.rules.gm.events import Hurt
from bot.rules.model.events import RoundEnded, TimerSet
from bot.store.database import examine
from tests.process.hall import (
    PATIENT_SECONDS,
    edits_in,
    open_hall,
    rounds_ended,
    rounds_shown,
    without_repeats,
)
from tests.standin.faults import CALLBACKS, EDITS, SENDS, matches

pytestmark = pytest.mark.slow

PROMISED_STOP_SECONDS = 2


class Load:
    """Four tables whose GM never rests, and two that only their timers move.

    Each GM sets the timer to a length never used before and then ends the round, so that
    every action can be found in the log.
    """

    def __init__(self, hall, channels):
        self.hall, self.channels = hall, channels
        self.minutes = count(2)
        self.answered = {channel.id: [] for channel in channels}

    @classmethod
    async def open(cls, hall):
        return cls(hall, [await hall.open_table(every="10s") for _ in range(6)])

    @asynccontextmanager
    async def running(self):
        players = [asyncio.create_task(self.play(channel)) for channel in self.channels[:4]]
        yield
        await self.hall.standin.settle(0.02)
        for player in players:
            assert player.cancel(), player.exception()

    async def play(self, channel):
        for minutes in self.minutes:
            for command, options in (("timer", {"every": f"{minutes} min"}), ("tick", {})):
                reply = await self.hall.gm.slash(channel, f"gm {command}", **options)
                if "I am restarting" in reply.text:
                    await asyncio.Event().wait()
                self.answered[channel.id].append((command, minutes * 60))

    async def audit(self):
        """Let the bot catch up, check every table, and give the number of posts that were repeated."""
        await self.hall.bot.start()
        for channel in self.channels:
            await self.hall.gm.slash(channel, "gm end")
        await self.hall.until(lambda: all("🏁" in channel.messages[-1].text for channel in self.channels))
        tables = list(zip(self.channels, await self.hall.read(self.channels), strict=True))
        assert examine(self.hall.database) == len(self.channels)
        assert "Traceback" not in self.hall.bot.output
        self.rounds = sum(game.encounter.round - 1 for _, (game, _) in tables)
        return sum(self.audit_table(channel, game, log) for channel, (game, log) in tables)

    def audit_table(self, channel, game, log):
        logged = list(actions_in(log))
        assert len(set(logged)) == len(logged)
        assert set(self.answered[channel.id]) <= set(logged)
        assert rounds_ended(log) == list(range(1, game.encounter.round))
        assert without_repeats(rounds_shown(channel)) == list(range(1, game.encounter.round + 1))
        # A kill between a deferral and its upload leaves "thinking" behind.
        posts = [post.text for post in channel.messages if not post.loading]
        assert len(without_repeats(posts)) == game.record.posts
        return len(posts) - game.record.posts


def actions_in(log):
    seconds = None
    for entry in log:
        for event in entry.events if entry.user else ():
            if isinstance(event, TimerSet):
                seconds = event.seconds
                yield "timer", seconds
            elif isinstance(event, RoundEnded):
                yield "tick", seconds


@pytest.mark.parametrize("kills", [4, pytest.param(200, marks=pytest.mark.soak)])
async def test_kills_lose_nothing(tmp_path, kills):
    chance = random.Random(kills)
    async with open_hall(tmp_path, checked=False) as hall:
        load = await Load.open(hall)
        await hall.bot.kill()
        for number in range(kills):
            # Otherwise it is the bot that has to recover the database.
            if number % 2:
                await hall.make_overdue(load.channels)
            is_starting = number % 10 == 9
            await (hall.bot.spawn() if is_starting else hall.bot.start())
            async with load.running():
                await asyncio.sleep(chance.uniform(0, 0.5 if is_starting else 0.25))
                assert await hall.bot.kill() == -signal.SIGKILL
        repeats = await load.audit()
    answered = sum(map(len, load.answered.values()))
    print(f"{kills} kills: {answered} answered actions, {load.rounds} rounds, {repeats} posts repeated")
    assert repeats <= kills * 4


@pytest.mark.parametrize("kills", [3, pytest.param(100, marks=pytest.mark.soak)])
async def test_kills_lose_no_edit_and_repeat_none(tmp_path, kills):
    """Every account that a board ever showed must be an unbroken stretch of the log."""
    chance, blows, answered = random.Random(kills), count(1), set()

    async def strike(channel):
        for blow in blows:
            await hall.gm.slash(channel, "gm edit", creature="Wall", damage=blow, healing=blow)
            answered.add(blow)

    def blows_in(text):
        return [int(blow) for blow in re.findall(r"takes (\d+)", text)]

    async with open_hall(tmp_path, checked=False, edits_per_minute=1_200) as hall:
        channels = [await hall.open_table() for _ in range(2)]
        for channel in channels:
            await hall.gm.slash(channel, "join", name="Wall")
            await hall.gm.slash(channel, "gm edit", creature="Wall", numbers="hp 9999", hp=9999)
        for _ in range(kills):
            strikers = [asyncio.create_task(strike(channel)) for channel in channels]
            await asyncio.sleep(chance.uniform(0.05, 0.3))
            assert await hall.bot.kill() == -signal.SIGKILL
            await hall.standin.settle(0.02)
            for striker in strikers:
                assert striker.cancel(), striker.exception()
            await hall.bot.start()
        with closing(sqlite3.connect(hall.database)) as database:
            async with asyncio.timeout(PATIENT_SECONDS):
                while database.execute("SELECT 1 FROM outbox").fetchall():
                    await hall.standin.settle()
        for channel, (_, log) in zip(channels, await hall.read(channels), strict=True):
            logged = [event.damage for entry in log for event in entry.events if isinstance(event, Hurt)]
            edits = [one for one in hall.standin.requests if matches(one, edits_in(channel))]
            for shown in filter(None, (blows_in(str(edit.body)) for edit in edits)):
                assert shown == logged[logged.index(shown[0]) :][: len(shown)]
            [board] = channel.messages
            assert blows_in(board.text)[-1] == logged[-1]
            answered -= set(logged)
    assert not answered
    print(f"{kills} kills: {next(blows)} actions")


async def time_stop(bot, number):
    started = time.monotonic()
    assert await bot.stop(number) == 0
    seconds = time.monotonic() - started
    print(f"{number.name}: {seconds:.2f} s")
    return seconds


async def test_a_signal_under_load_stops_it_cleanly(tmp_path):
    async with open_hall(tmp_path, checked=False) as hall:
        load = await Load.open(hall)
        await hall.bot.stop()
        for number in (signal.SIGTERM, signal.SIGINT):
            await hall.make_overdue(load.channels)
            await hall.bot.start()
            async with load.running():
                enough = len(hall.standin.requests) + 20
                await hall.until(lambda enough=enough: len(hall.standin.requests) > enough)
                assert await time_stop(hall.bot, number) < PROMISED_STOP_SECONDS
        await load.audit()


async def test_a_stuck_disk_and_a_stuck_request_do_not_hold_up_the_exit(hall):
    channel = await hall.open_table()
    hall.faults.delay(SENDS, 60)
    await hall.post_news(channel)
    await hall.until(lambda: not hall.faults.waiting[0].times)
    with closing(sqlite3.connect(hall.database)) as rival:
        rival.execute("BEGIN IMMEDIATE")
        stuck = asyncio.create_task(hall.gm.slash(channel, "gm tick"))
        await asyncio.sleep(0.1)
        assert await time_stop(hall.bot, signal.SIGTERM) < PROMISED_STOP_SECONDS
        stuck.cancel()
    await hall.bot.start()
    await channel.wait_for("Mule")


@pytest.mark.parametrize(("route", "rounds"), [(EDITS, [1]), (SENDS, [1, 1]), (CALLBACKS, [1, 1, 1])])
async def test_a_kill_just_after_discord_takes_a_post_repeats_only_a_reply(hall, route, rounds):
    channel = await hall.open_table()
    hall.faults.delay(route, 60, accepted=True)
    if route == EDITS:
        await hall.gm.slash(channel, "join", name="Mule")
    elif route == SENDS:
        await hall.post_news(channel)
    else:
        await hall.gm.slash(channel, "effect", name="Mule", lasts="1 hour")
    await channel.wait_for("Mule")
    await hall.bot.restart()
    await hall.standin.settle()
    await hall.gm.slash(channel, "gm tick")
    await hall.reach(channel, 2)
    assert rounds_shown(channel) == [*rounds, 2]


async def test_after_a_day_of_downtime_one_round_runs(hall):
    channel = await hall.open_table(every="10 min")
    await hall.restart_overdue([channel], seconds=86_400)
    await hall.reach(channel, 2)
    await hall.standin.settle()
    [(game, log)] = await hall.read([channel])
    assert rounds_ended(log) == [1]
    assert game.record.timer.deadline == pytest.approx(time.time() + 600, abs=60)
