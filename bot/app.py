"""The bot: an unconnected client with its cogs."""

import json
import logging
from hashlib import sha256

import discord
from discord import app_commands
from discord.ext import commands

from bot.discord_io.services import Services
from bot.settings import Settings, SetupError
from cogs import COGS

log = logging.getLogger(__name__)

# View, send, send in threads, embed, attach and read history.
INVITE_PERMISSIONS = discord.Permissions(274878024704)


class Floe(commands.AutoShardedBot):
    def __init__(self, settings: Settings) -> None:
        super().__init__(
            command_prefix=(),
            help_command=None,
            intents=discord.Intents(guilds=True),
            allowed_mentions=discord.AllowedMentions.none(),
            allowed_contexts=app_commands.AppCommandContext(guild=True),
            allowed_installs=app_commands.AppInstallationType(guild=True),
            max_messages=None,
        )
        self.services = Services(self, settings)

    async def setup_hook(self) -> None:
        assert self.application_id
        await self.services.open()
        await self._claim_database(self.application_id)
        for cog in COGS:
            await self.add_cog(cog(self, self.services))
        await self._sync_if_changed(self.application_id)
        log.info(
            "Invite me: %s", discord.utils.oauth_url(self.application_id, permissions=INVITE_PERMISSIONS)
        )

    async def close(self) -> None:
        """Safe to call twice, and on a bot that never connected."""
        await self.services.close()
        for name in list(self.cogs):
            await self.remove_cog(name)
        if self.shards:
            await super().close()
        else:
            await self.http.close()

    async def _claim_database(self, application_id: int) -> None:
        """Another application would count every server as left, and in time erase its games."""
        settings, owners = self.services.settings, await self.services.servers.applications()
        if owners and application_id not in owners and settings.hand_over_to != str(application_id):
            raise SetupError(
                f"{settings.database_path} belongs to Discord application {min(owners)}, but DISCORD_TOKEN "
                f"is for {application_id}. Correct the token, or give this bot its own FLOE_DATABASE. "
                f"To move the games to it, set FLOE_HAND_OVER_TO={application_id}."
            )
        if owners != {application_id}:
            await self.services.servers.hand_to(application_id)

    async def _sync_if_changed(self, application_id: int) -> None:
        """Discord allows 200 command creations a day, which a restarting host would soon use up."""
        payload = [command.to_dict(self.tree) for command in self.tree.get_commands()]
        digest = sha256(json.dumps(payload, sort_keys=True).encode()).hexdigest()
        if (
            digest != await self.services.servers.synced_digest(application_id)
            or not await self.tree.fetch_commands()
        ):
            await self.tree.sync()
            await self.services.servers.set_synced_digest(application_id, digest)
            log.info("Synced %d commands", len(payload))


def create_bot(settings: Settings) -> Floe:
    return Floe(settings)
