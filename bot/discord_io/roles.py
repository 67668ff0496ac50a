"""What a member may do in a server, apart from any one table."""

import discord
from discord import Interaction

from bot.discord_io.interactions import player_in
from bot.discord_io.services import Services
from bot.rules.model.errors import RefusedError

GM_ROLE_NAMES = {"gm", "dm", "game master", "dungeon master"}


def manages_server(interaction: Interaction) -> bool:
    return interaction.permissions.manage_guild or interaction.permissions.administrator


def require_manager(interaction: Interaction) -> None:
    if not manages_server(interaction):
        raise RefusedError("That takes the Manage Server permission. Ask one of this server's admins.")


async def may_start(services: Services, interaction: Interaction) -> bool:
    if manages_server(interaction):
        return True
    roles = interaction.user.roles if isinstance(interaction.user, discord.Member) else []
    chosen = await services.servers.gm_role(player_in(interaction).guild_id)
    return any(
        role.id == chosen if chosen else role.name.strip().casefold() in GM_ROLE_NAMES for role in roles
    )
