"""What every cog shares: the stores, the table, the outbox and the clock."""

import asyncio
from collections.abc import Callable
from weakref import WeakValueDictionary

import discord

from bot.discord_io.clock import Clock
from bot.discord_io.outbox import Outbox
from bot.discord_io.throttle import EditPace, Throttle
from bot.settings import Settings
from bot.store.characters import Characters
from bot.store.database import Database
from bot.store.games import Games
from bot.store.records import Game
from bot.store.scenes import Scenes
from bot.store.servers import Servers
from bot.table.deadlines import PURGE, Deadlines
from bot.table.table import Table
from bot.table.workers import is_crowded
from bot.views.message import Message

GRACE_SECONDS = 0.8


class Services:
    def __init__(self, client: discord.Client, settings: Settings) -> None:
        self.settings = settings
        self.database = Database(settings.database_path)
        self.characters = Characters(self.database)
        self.scenes = Scenes(self.database)
        self.servers = Servers(self.database)
        self.deadlines, self.retries = Deadlines(), Deadlines()
        self.now = Clock().now
        self.table = Table(Games(self.database), self.deadlines, self.now)
        self.outbox = Outbox(client, self.table, self.retries, EditPace(settings.edits_per_minute))
        self.table.on_post = self.outbox.accept
        self.busy: set[asyncio.Task[object]] = set()
        self._drawing = WeakValueDictionary[int, asyncio.Lock]()
        self.is_closing = False
        self.throttle = Throttle(settings.actions_per_second)

    async def open(self) -> None:
        await self.database.open()
        await self.table.open()
        await self.outbox.open()

    async def close(self) -> None:
        """Give work in hand a moment to finish. Whatever is cut short is in the outbox, or never happened."""
        self.is_closing = True
        if tasks := self.busy - {asyncio.current_task()}:
            for unfinished in (await asyncio.wait(tasks, timeout=GRACE_SECONDS))[1]:
                unfinished.cancel()
        await self.database.close()

    def keep(self, task: asyncio.Task[object] | None) -> None:
        if task:
            self.busy.add(task)
            task.add_done_callback(self.busy.discard)

    async def draw(self, game: Game, view: Callable[[], Message]) -> Message:
        """Off the event loop, and one at a time for each table, so that none can take every thread."""
        async with self._drawing.setdefault(game.channel_id, asyncio.Lock()):
            return await asyncio.to_thread(view)

    async def compose(self, game: Game, view: Callable[[], Message]) -> Message:
        """For words alone, which need a thread only in a crowd."""
        return await self.draw(game, view) if is_crowded(game.encounter) else view()

    async def forget(self, channel_ids: list[int]) -> None:
        """After games were erased from the store."""
        for channel_id in channel_ids:
            await self.table.forget(channel_id)
            await self.outbox.drop_erased(channel_id)

    async def plan_purge(self) -> None:
        if when := await self.servers.next_purge():
            self.deadlines.bring_forward(PURGE, when)
