"""Every button, menu and form. Each is checked afresh, exactly as its command would be."""

from collections.abc import Awaitable, Callable
from typing import Any

from discord import Interaction, InteractionType
from discord.ext import commands

from bot.discord_io import components
from bot.discord_io.answering import answer
from bot.discord_io.handlers import (
    erasing,
    gm_actions,
    joining,
    odds,
    saved_characters,
    starting,
    turn_buttons,
    viewing,
)
from bot.discord_io.replies import Reply
from bot.views import button_ids
from cogs.base import FloeCog


class Buttons(FloeCog):
    @commands.Cog.listener()
    async def on_interaction(self, interaction: Interaction) -> None:
        if interaction.type in (InteractionType.component, InteractionType.modal_submit):
            await answer(self.services, interaction, lambda: self._press(interaction))

    async def _press(self, interaction: Interaction) -> Reply:
        data: Any = interaction.data
        control = button_ids.control_in(data["custom_id"])
        if isinstance(control, button_ids.Pick):
            control = button_ids.control_in(next(iter(data.get("values", ())), ""))
        if interaction.type is InteractionType.component and type(control) in _BUTTONS:
            return await _BUTTONS[type(control)](self.services, interaction, control)
        if interaction.type is InteractionType.modal_submit and type(control) in _FORMS:
            return await _FORMS[type(control)](
                self.services, interaction, control, components.answers_in(data)
            )
        raise button_ids.unrecognised()


_BUTTONS: dict[type, Callable[..., Awaitable[Reply]]] = {
    button_ids.Join: lambda services, interaction, _: joining.offer(services, interaction),
    button_ids.JoinAs: joining.join_as,
    button_ids.ShowMap: lambda services, interaction, _: viewing.show_map(services, interaction),
    button_ids.Status: viewing.press_status,
    button_ids.Pad: turn_buttons.open_pad,
    button_ids.Done: turn_buttons.finish_turn,
    button_ids.Do: turn_buttons.do,
    button_ids.Go: turn_buttons.go,
    button_ids.Seek: turn_buttons.seek,
    button_ids.AskWhere: turn_buttons.ask_where,
    button_ids.Tick: gm_actions.end_round,
    button_ids.Resume: gm_actions.resume_timer,
    button_ids.Send: odds.send,
    button_ids.LogPage: viewing.turn_log_page,
    button_ids.StartBerg: starting.start_or_reroll,
    button_ids.Forget: erasing.erase_server,
    button_ids.Revise: saved_characters.open_editor,
}
_FORMS: dict[type, Callable[..., Awaitable[Reply]]] = {
    button_ids.AskWhere: turn_buttons.go_where_typed,
    button_ids.Revise: saved_characters.save_edits,
    button_ids.Paste: saved_characters.import_pasted,
}
