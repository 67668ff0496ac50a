"""The one task that wakes for every timer, on the real clock."""

import asyncio
import time

from bot.app import create_bot
from bot.discord_io.services import now
from bot.settings import Settings
from cogs.scheduler import Scheduler


async def test_a_deadline_put_off_just_as_it_rings_delays_no_other(database):
    bot = create_bot(Settings(database_path=database))
    ticks, deadlines = Scheduler(bot, bot.services), bot.services.deadlines
    await bot.services.open()
    await bot.add_cog(ticks)
    try:
        await asyncio.sleep(0.01)
        deadlines.set(1, now() + 0.02)
        asyncio.get_running_loop().call_later(0.03, deadlines.set, 1, now() + 3600)
        # With the loop held up, the alarm goes off and the deadline moves before the task can run.
        time.sleep(0.05)  # noqa: ASYNC251
        await asyncio.sleep(0.05)
        deadlines.set(2, soon := now() + 60)
        assert abs(ticks.wake.next_iteration.timestamp() - soon) < 1
    finally:
        await bot.close()
