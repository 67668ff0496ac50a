"""The map, the status and the log, by command or by button alike."""

from functools import partial

from discord import Interaction

from bot.discord_io.handlers.gm_actions import gm_game
from bot.discord_io.interactions import where
from bot.discord_io.replies import Replacement
from bot.discord_io.services import Services
from bot.table import name_lookup, permissions
from bot.table.table_view import view_of
from bot.views import button_ids, log, map_messages, status
from bot.views.message import Message


async def show_map(
    services: Services, interaction: Interaction, at: str | None = None, *, as_text: bool = False
) -> Message:
    game, user = await services.table.game(where(interaction)), interaction.user.id
    own = next((one.at for one in name_lookup.known_to(game, None) if one.owner == user), None)
    focus = own if at is None else name_lookup.focus_named(game, None, at)
    return await services.draw(game, lambda: map_messages.map_message(view_of(game), focus, as_text=as_text))


async def show_status(services: Services, interaction: Interaction, name: str | None = None) -> Message:
    game, user = await services.table.game(where(interaction)), interaction.user.id
    if name is None:
        shown = [one for one in name_lookup.known_to(game, user) if one.owner == user]
    else:
        shown = [] if permissions.is_party(game, user, name) else [name_lookup.named(game, user, name)]
    return await services.compose(game, lambda: status.status_message(view_of(game, user), shown, user))


async def press_status(
    services: Services, interaction: Interaction, control: button_ids.Status
) -> Message | Replacement:
    if control.page is None:
        return await show_status(services, interaction)
    game, user = await services.table.game(where(interaction)), interaction.user.id
    page = partial(status.status_message, view_of(game, user), [], user, control.page)
    return Replacement(await services.compose(game, page))


async def show_log(services: Services, interaction: Interaction, page: button_ids.LogPage) -> Message:
    game = await (gm_game(services, interaction) if page.secret else services.table.game(where(interaction)))
    skip, most = log.events_needed(page)
    entries = await services.table.games.log(
        game, public=not page.secret, in_round=page.round, skip=skip, most=most
    )
    return log.log_message(entries, page)


async def turn_log_page(
    services: Services, interaction: Interaction, page: button_ids.LogPage
) -> Replacement:
    return Replacement(await show_log(services, interaction, page))
