"""The alarm that wakes for every timer, on the real clock."""

import asyncio
import time
from datetime import UTC, datetime, timedelta
from types import SimpleNamespace

import discord
import pytest
from discord.ext import tasks
from msgspec.structs import replace

from bot.app import create_bot
from bot.settings import Settings
from bot.store.records import Entry
from cogs.scheduler import Scheduler
from tests.process.hall import SAFE_ICE, open_games


@pytest.fixture
async def services(database):
    bot = create_bot(Settings(database_path=database))
    await bot.services.open()
    await bot.add_cog(Scheduler(bot, bot.services))
    yield bot.services
    await bot.close()


@pytest.fixture
def rung(monkeypatch):
    rung = asyncio.Queue()
    monkeypatch.setattr(Scheduler, "_ring", lambda _, channel_id: rung.put(channel_id))
    return lambda: asyncio.wait_for(rung.get(), 10)


def shift_clock(monkeypatch, hours):
    """For discord.py's own sleeping too."""

    class Shifted(datetime):
        @classmethod
        def now(cls, tz=UTC):
            return datetime.now(tz) + timedelta(hours=hours)

    for module in (discord.utils, tasks):
        monkeypatch.setattr(
            module, "datetime", SimpleNamespace(**vars(module.datetime) | {"datetime": Shifted})
        )


async def test_a_deadline_put_off_just_as_it_rings_delays_no_other(services, rung):
    services.deadlines.set(1, services.now() + 0.02)
    asyncio.get_running_loop().call_later(0.015, services.deadlines.set, 1, services.now() + 3600)
    await asyncio.sleep(0.001)
    # With the loop held up, the alarm goes off and the deadline moves before the task can run.
    time.sleep(0.05)  # noqa: ASYNC251
    await asyncio.sleep(0.05)
    services.deadlines.set(2, services.now() + 0.02)
    assert await rung() == 2


async def test_timers_keep_time_when_the_clock_goes_back(services, rung, monkeypatch):
    services.deadlines.set(1, services.now() + 0.05)
    services.deadlines.set(2, services.now() + 0.15)
    await asyncio.sleep(0.01)
    shift_clock(monkeypatch, -1)
    services.deadlines.set(3, services.now() + 0.25)
    services.deadlines.set(4, services.now() + 600)
    assert [await rung() for _ in range(3)] == [1, 2, 3]
    assert services.deadlines.next_time() == pytest.approx(services.now() + 600, abs=30)


async def test_the_clock_is_followed_forward_as_after_a_suspend(services, monkeypatch):
    before = services.now()
    shift_clock(monkeypatch, 1)
    assert services.now() == pytest.approx(before + 3600, abs=30)


async def test_a_deadline_stored_before_the_clock_went_back_is_one_round_away(club):
    await club.run(club.gm, "thinice start", **SAFE_ICE)
    await club.run(club.gm, "gm timer", every="60s")
    await club.env.bot.close()
    async with open_games(club.settings.database_path) as games:
        game = await games.latest_in(club.channel.id)
        timer = replace(game.record.timer, deadline=game.record.timer.deadline + 3600)
        await games.save(game.amended(timer=timer), Entry([]), new_step=False, post=None, closed_at=None)
    await club.restart()
    await club.env.advance_time(61)
    assert (await club.game()).encounter.round == 2
