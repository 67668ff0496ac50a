"""One task for every stored timer, retry and purge."""

import asyncio
import logging
import math
from collections.abc import Coroutine
from typing import Any

import discord
from discord.ext import tasks

from bot.discord_io.services import Services
from bot.table import round_timer
from bot.table.deadlines import PURGE
from cogs.base import FloeCog

log = logging.getLogger(__name__)

RETRY_SECONDS = 30
# Few, so that a thousand rounds falling due leave the processor free for players.
ROUNDS_AT_ONCE = 2
_LONGEST_STUCK = 0.08
_BURST = 5
_SHORTEST_SLEEP = 0.001


class Scheduler(FloeCog):
    def __init__(self, client: discord.Client, services: Services) -> None:
        super().__init__(client, services)
        self._gate = asyncio.Semaphore(ROUNDS_AT_ONCE)
        self._passed = 0  # Rounds that have ended.
        self._next_slot = 0.0
        self._alarm: tasks.Loop[Any] | None = None
        self._alarm_at = math.inf

    async def cog_load(self) -> None:
        self.services.deadlines.on_change = self.services.retries.on_change = self._set_alarm
        self._set_alarm()
        self.services.keep(asyncio.create_task(round_timer.shorten_overlong_rounds(self.table)))

    async def cog_unload(self) -> None:
        self._cancel_alarm()

    def _set_alarm(self) -> None:
        """Bring the alarm forward if need be. One that rings early finds nothing due, and is set again."""
        times = (self.services.deadlines.next_time(), self.services.retries.next_time())
        when = min((one for one in times if one is not None), default=math.inf)
        if when < self._alarm_at and not self.services.is_closing:
            self._cancel_alarm()
            # A fresh loop each time, because a running one counts from a reading of the system clock.
            self._alarm = tasks.loop(seconds=max(when - self.services.now(), _SHORTEST_SLEEP))(self._wake)
            self._alarm_at = when
            self._alarm.start()

    def _cancel_alarm(self) -> None:
        if self._alarm:
            self._alarm.cancel()
        self._alarm, self._alarm_at = None, math.inf

    async def _wake(self) -> None:
        """Each channel gets a task of its own, so that none can hold up or stop another."""
        # A loop also runs once as it starts.
        if self.services.is_closing or not (self._alarm and self._alarm.current_loop):
            return
        self._cancel_alarm()
        now = self.services.now()
        for key in self.services.deadlines.take_due(now):
            self._spawn(key, self._purge() if key == PURGE else self._ring(key))
        for channel_id in self.services.retries.take_due(now):
            self._spawn(channel_id, self._resend(channel_id))
        self._set_alarm()

    def _spawn(self, key: int, work: Coroutine[Any, Any, None]) -> None:
        async def guarded() -> None:
            try:
                await work
            except Exception:
                log.exception("The timer for %s failed; retrying in %s s", key, RETRY_SECONDS)
                self.services.deadlines.bring_forward(key, self.services.now() + RETRY_SECONDS)

        self.services.keep(asyncio.create_task(guarded()))

    async def _ring(self, channel_id: int) -> None:
        """A slow round, or one whose table is busy, gives up its place at the gate and goes on outside."""
        async with self._gate:
            ringing = asyncio.create_task(self._end_round(channel_id))
            self.services.keep(ringing)
            is_prompt = await self._ends_promptly(ringing)
            if is_prompt and await ringing:
                await self._pace()
        if not is_prompt and await ringing:
            await self._pace()
        await self.services.outbox.flush(channel_id)

    async def _ends_promptly(self, ringing: asyncio.Task[bool]) -> bool:
        """False once the gate is stuck. While others get through, letting more in would slow them all."""
        passed = None
        while not ringing.done() and passed != self._passed:
            passed = self._passed
            await asyncio.wait([ringing], timeout=_LONGEST_STUCK)
        return ringing.done()

    async def _end_round(self, channel_id: int) -> bool:
        """Whether there is a post for it."""
        if await self.table.find(channel_id) is None:
            return False
        async with self.table.hold(channel_id) as game:
            outcome = await round_timer.ring(self.table, game)
            if outcome is None:
                self.services.deadlines.set(channel_id, game.wake_at)
        if outcome and outcome.post:
            await self.services.outbox.draw_ahead(channel_id)
        self._passed += 1
        return bool(outcome and outcome.post)

    async def _resend(self, channel_id: int) -> None:
        await self._pace()
        await self.services.outbox.flush(channel_id)

    async def _purge(self) -> None:
        await self.services.forget(await self.services.servers.purge(self.services.now()))
        await self.services.plan_purge()

    async def _pace(self) -> None:
        """Keep timed posts under Discord's limit, with room left for those that commands cause."""
        gap = 1 / self.services.settings.posts_per_second
        self._next_slot = max(self._next_slot, self.services.now() - _BURST * gap) + gap
        if (wait := self._next_slot - self.services.now()) > 0:
            await asyncio.sleep(wait)
