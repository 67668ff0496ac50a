"""Noticing when a server or a channel goes away, or comes back."""

import discord
from discord.ext import commands

from bot.discord_io.services import now
from bot.store.records import Trouble
from bot.store.servers import KEPT_SECONDS
from bot.table.deadlines import PURGE
from cogs.base import FloeCog


class Presence(FloeCog):
    @commands.Cog.listener()
    async def on_ready(self) -> None:
        """Catch up on servers that were left or rejoined while the bot was down."""
        present, left = {guild.id for guild in self.client.guilds}, await self.services.servers.left()
        for guild_id in await self.services.servers.known() - present - left:
            await self._leave(guild_id)
        for guild_id in left & present:
            await self.services.servers.mark_present(guild_id)
        # Only now, or a server that invited the bot back during the downtime would be erased.
        await self.services.plan_purge()

    @commands.Cog.listener()
    async def on_guild_remove(self, guild: discord.Guild) -> None:
        await self._leave(guild.id)

    @commands.Cog.listener("on_guild_join")
    @commands.Cog.listener("on_guild_available")
    async def on_guild_join(self, guild: discord.Guild) -> None:
        if self.client.is_ready():
            await self.services.servers.mark_present(guild.id)

    @commands.Cog.listener()
    async def on_guild_channel_delete(self, channel: discord.abc.GuildChannel) -> None:
        await self.services.outbox.note_trouble(channel.id, Trouble.CHANNEL_GONE)

    @commands.Cog.listener()
    async def on_raw_thread_delete(self, thread: discord.RawThreadDeleteEvent) -> None:
        await self.services.outbox.note_trouble(thread.thread_id, Trouble.CHANNEL_GONE)

    async def _leave(self, guild_id: int) -> None:
        await self.services.servers.mark_left(guild_id, now())
        self.services.deadlines.bring_forward(PURGE, now() + KEPT_SECONDS)
        for channel_id in await self.services.servers.timed_channels(guild_id):
            await self.services.outbox.note_trouble(channel_id, Trouble.NO_PERMISSION)
