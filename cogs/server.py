"""/server"""

import discord
from discord import Interaction, app_commands

from bot.discord_io import roles
from bot.discord_io.handlers import erasing
from bot.discord_io.interactions import player_in, where
from bot.discord_io.replies import Reply, openly
from bot.table import co_gms
from bot.views.gm import server
from cogs.base import FloeCog, answered


class Server(FloeCog):
    group = app_commands.Group(
        name="server",
        description="Floe's settings here",
        default_permissions=discord.Permissions(manage_guild=True),
    )

    @group.command(name="gm-role", description="Choose the role that may start encounters")
    @app_commands.describe(role="With none, any role named GM, DM, Game Master or Dungeon Master")
    @answered
    async def gm_role(self, interaction: Interaction, role: discord.Role | None = None) -> Reply:
        roles.require_manager(interaction)
        role_id = role.id if role else None
        await self.services.servers.set_gm_role(player_in(interaction).guild_id, role_id)
        return server.gm_role_message(role_id)

    @group.command(description="Become the GM of this channel's encounter. The channel is told")
    @answered
    async def takeover(self, interaction: Interaction) -> Reply:
        roles.require_manager(interaction)
        async with self.table.hold(where(interaction)) as game:
            return openly(await co_gms.take_over(self.table, game, interaction.user.id))

    @group.command(description="Erase everything that Floe keeps for this server")
    @answered
    async def forget(self, interaction: Interaction) -> Reply:
        return erasing.ask_to_confirm(self.services, interaction)
