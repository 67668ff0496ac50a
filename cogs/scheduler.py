"""One task for every stored timer, retry and purge."""

import asyncio
import logging
from collections.abc import Coroutine
from typing import Any

import discord
from discord.ext import tasks

from bot.discord_io.services import Services, now
from bot.table import clockwork
from bot.table.deadlines import PURGE
from cogs.base import FloeCog

log = logging.getLogger(__name__)

IDLE_SECONDS = 30 * 24 * 60 * 60
RETRY_SECONDS = 30
# Few, so that a thousand rounds falling due leave the processor free for players.
ROUNDS_AT_ONCE = 2
_BURST = 5


class Scheduler(FloeCog):
    def __init__(self, client: discord.Client, services: Services) -> None:
        super().__init__(client, services)
        self._gate = asyncio.Semaphore(ROUNDS_AT_ONCE)
        self._next_slot = 0.0

    async def cog_load(self) -> None:
        self.services.deadlines.on_change = self.services.retries.on_change = self._bring_alarm_forward
        self.wake.start()

    async def cog_unload(self) -> None:
        self.wake.cancel()

    @tasks.loop(seconds=IDLE_SECONDS)
    async def wake(self) -> None:
        """Each channel gets a task of its own, so that none can hold up or stop another."""
        if self.services.is_closing:
            self.wake.stop()
            return
        for key in self.services.deadlines.take_due(now()):
            self._spawn(key, self._purge() if key == PURGE else self._ring(key))
        for channel_id in self.services.retries.take_due(now()):
            self._spawn(channel_id, self._resend(channel_id))
        self._set_alarm(now() + IDLE_SECONDS)

    def _bring_alarm_forward(self) -> None:
        """Never later: put off just as it rings, the loop could not be woken before the new time."""
        if self.wake.next_iteration:
            self._set_alarm(self.wake.next_iteration.timestamp())

    def _set_alarm(self, latest: float) -> None:
        """The loop counts its interval from when it last ran."""
        if self.wake.next_iteration and self.wake.seconds is not None:
            last_ran = self.wake.next_iteration.timestamp() - self.wake.seconds
            times = (self.services.deadlines.next_time(), self.services.retries.next_time(), latest)
            self.wake.change_interval(seconds=max(0, min(filter(None, times)) - last_ran))

    def _spawn(self, key: int, work: Coroutine[Any, Any, None]) -> None:
        async def guarded() -> None:
            try:
                await work
            except Exception:
                log.exception("The timer for %s failed; retrying in %s s", key, RETRY_SECONDS)
                self.services.deadlines.bring_forward(key, now() + RETRY_SECONDS)

        self.services.keep(asyncio.create_task(guarded()))

    async def _ring(self, channel_id: int) -> None:
        async with self._gate:
            if await self.table.find(channel_id) is None:
                return
            async with self.table.hold(channel_id) as game:
                outcome = await clockwork.ring(self.table, game)
                if outcome is None:
                    self.services.deadlines.set(channel_id, game.wake_at)
            if outcome and outcome.post:
                await self.services.outbox.draw_ahead(outcome.post)
                await self._pace()
        await self.services.outbox.flush(channel_id)

    async def _resend(self, channel_id: int) -> None:
        await self._pace()
        await self.services.outbox.flush(channel_id)

    async def _purge(self) -> None:
        await self.services.forget(await self.services.servers.purge(now()))
        await self.services.plan_purge()

    async def _pace(self) -> None:
        """Keep timed posts under Discord's limit, with room left for those that commands cause."""
        gap = 1 / self.services.settings.posts_per_second
        self._next_slot = max(self._next_slot, now() - _BURST * gap) + gap
        if (wait := self._next_slot - now()) > 0:
            await asyncio.sleep(wait)
