"""Whether the bot can post in the channel where it was asked."""

import discord
from discord import Interaction

from bot.discord_io.discord_errors import NETWORK_FAULTS, NO_ACCESS
from bot.discord_io.interactions import where
from bot.rules.model.errors import RefusedError
from bot.views.channel import post_failures


async def require_access(interaction: Interaction) -> None:
    if needed := await remedy(interaction):
        raise RefusedError(f"I cannot post rounds here. {needed} Then try again.")


async def remedy(interaction: Interaction) -> str | None:
    """What someone must do before the bot can post here, if anything."""
    in_thread = isinstance(interaction.channel, discord.Thread)
    if missing := post_failures.missing_permissions(interaction.app_permissions, in_thread=in_thread):
        return post_failures.GRANT.format(missing=", ".join(missing))
    return post_failures.MENTION_ME if await _is_outside_thread(interaction) else None


async def _is_outside_thread(interaction: Interaction) -> bool:
    """Commands arrive from a private thread that the bot is not in, and nothing in them says so."""
    if isinstance(interaction.channel, discord.Thread) and interaction.channel.is_private():
        try:
            await interaction.client.fetch_channel(where(interaction))
        except NETWORK_FAULTS as error:
            return isinstance(error, discord.Forbidden) and error.code == NO_ACCESS
    return False
