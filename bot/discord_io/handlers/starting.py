"""Starting an encounter, or previewing one."""

import asyncio
from collections.abc import Iterable

from discord import Interaction

from bot.discord_io.channel_access import require_access
from bot.discord_io.interactions import player_in, where
from bot.discord_io.replies import Replacement
from bot.discord_io.roles import may_start
from bot.discord_io.services import Services
from bot.rules.model.errors import RefusedError
from bot.rules.world.visibility import gm_sight
from bot.store.records import Entry
from bot.table import new_games
from bot.table.new_games import BergWish, Opening
from bot.table.table import require_free
from bot.views import button_ids
from bot.views.gm import gm_screen
from bot.views.gm.server import HOW_TO_START
from bot.views.message import Message


async def require_open_table(services: Services, interaction: Interaction) -> None:
    """Checked before the work of making a map, and again as it is started."""
    if not await may_start(services, interaction):
        chosen = await services.servers.gm_role(player_in(interaction).guild_id)
        role = interaction.guild and chosen and interaction.guild.get_role(chosen)
        name = f"the {role.name} role" if role else "the GM role" if chosen else "a role named GM"
        raise RefusedError(HOW_TO_START.format(role=name))
    require_free(await services.table.find(where(interaction)))
    await require_access(interaction)


async def start(
    services: Services, interaction: Interaction, opening: Opening, log: Iterable[Entry] = ()
) -> Message:
    place = (where(interaction), player_in(interaction).guild_id)
    entry = Entry(opening.events, interaction.user.id)
    game = (await services.table.start(place, opening.encounter, opening.atlas, entry, log)).game
    return await services.draw(
        game, lambda: gm_screen.start_message(gm_sight(game.encounter, game.atlas), opening.events)
    )


async def open_berg(
    services: Services, interaction: Interaction, wish: BergWish, seed: int | None, *, preview: bool
) -> Message:
    await require_open_table(services, interaction)
    opening = await asyncio.to_thread(new_games.open_berg, new_games.seed_or_secret(seed), wish)
    if not preview:
        return await start(services, interaction, opening)
    return await asyncio.to_thread(
        gm_screen.berg_preview, gm_sight(opening.encounter, opening.atlas), opening.events, wish
    )


async def start_or_reroll(
    services: Services, interaction: Interaction, berg: button_ids.StartBerg
) -> Replacement:
    return Replacement(
        await open_berg(services, interaction, berg.wish, berg.seed, preview=berg.seed is None)
    )
