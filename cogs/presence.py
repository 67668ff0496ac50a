"""Noticing when a server or a channel goes away, or comes back."""

import asyncio

import discord
from discord.ext import commands

from bot.discord_io.services import Services
from bot.store.records import Trouble
from bot.store.servers import KEPT_SECONDS
from bot.table.deadlines import PURGE
from cogs.base import FloeCog


class Presence(FloeCog):
    def __init__(self, client: discord.Client, services: Services) -> None:
        super().__init__(client, services)
        self._before_gap: dict[int, list[discord.Guild]] = {}
        self._gone: set[int] = set()
        self._catching_up = asyncio.Lock()

    @commands.Cog.listener()
    async def on_shard_disconnect(self, shard_id: int) -> None:
        self._before_gap[shard_id] = [guild for guild in self.client.guilds if guild.shard_id == shard_id]

    @commands.Cog.listener()
    async def on_shard_connect(self, shard_id: int) -> None:
        """A fresh login replaces each server in discord.py's cache, and leaves behind any that has gone."""
        for guild in self._before_gap.pop(shard_id, ()):
            if self.client.get_guild(guild.id) is guild:
                self._gone.add(guild.id)
            else:
                self._gone.discard(guild.id)

    @commands.Cog.listener()
    async def on_shard_ready(self, shard_id: int) -> None:
        """Catch up on servers that were left or rejoined while the bot was down or the shard was away."""
        async with self._catching_up:
            known, left = await self.services.servers.known(), await self.services.servers.left()
            present = {guild.id for guild in self.client.guilds} - self._gone
            for guild_id in known - present - left:
                if (guild_id >> 22) % (self.client.shard_count or 1) == shard_id:
                    await self._leave(guild_id)
            for guild_id in left & present:
                await self.services.servers.mark_present(guild_id)

    @commands.Cog.listener()
    async def on_ready(self) -> None:
        """Purge only after catching up, or a server that invited the bot back would be erased."""
        async with self._catching_up:
            await self.services.plan_purge()

    @commands.Cog.listener()
    async def on_guild_remove(self, guild: discord.Guild) -> None:
        await self._leave(guild.id)

    @commands.Cog.listener("on_guild_join")
    @commands.Cog.listener("on_guild_available")
    async def on_guild_join(self, guild: discord.Guild) -> None:
        self._gone.discard(guild.id)
        if self.client.is_ready():
            await self.services.servers.mark_present(guild.id)

    @commands.Cog.listener()
    async def on_thread_join(self, thread: discord.Thread) -> None:
        """Someone mentioned the bot in a private thread, so its held posts can go."""
        if self.services.outbox.has_unsent(thread.id):
            self.services.retries.set(thread.id, self.services.now())

    @commands.Cog.listener()
    async def on_guild_channel_delete(self, channel: discord.abc.GuildChannel) -> None:
        await self.services.outbox.note_trouble(channel.id, Trouble.CHANNEL_GONE)

    @commands.Cog.listener()
    async def on_raw_thread_delete(self, thread: discord.RawThreadDeleteEvent) -> None:
        await self.services.outbox.note_trouble(thread.thread_id, Trouble.CHANNEL_GONE)

    async def _leave(self, guild_id: int) -> None:
        now = self.services.now()
        await self.services.servers.mark_left(guild_id, now)
        self.services.deadlines.bring_forward(PURGE, now + KEPT_SECONDS)
        for channel_id in await self.services.servers.timed_channels(guild_id):
            await self.services.outbox.note_trouble(channel_id, Trouble.NO_PERMISSION)
