"""Erasing a server's data at an admin's word."""

from discord import Interaction

from bot.discord_io.interactions import player_in
from bot.discord_io.replies import Replacement
from bot.discord_io.roles import require_manager
from bot.discord_io.services import Services
from bot.rules.model.errors import RefusedError
from bot.views import button_ids
from bot.views.gm import server
from bot.views.message import Message

_SECONDS_TO_CONFIRM = 300


def ask_to_confirm(services: Services, interaction: Interaction) -> Message:
    require_manager(interaction)
    return server.forget_warning(round(services.now()) + _SECONDS_TO_CONFIRM)


async def erase_server(
    services: Services, interaction: Interaction, forget: button_ids.Forget
) -> Replacement:
    require_manager(interaction)
    if services.now() > forget.until:
        raise RefusedError("That confirmation has lapsed. Nothing changed. Use /server forget again.")
    await services.forget(await services.servers.forget(player_in(interaction).guild_id))
    return Replacement(server.forgotten_message())
