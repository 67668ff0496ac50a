"""What only an encounter's GM does, by command or by button alike."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from discord import Interaction

from bot.discord_io.interactions import where
from bot.discord_io.replies import Reply, behind_screen, openly, openly_for_gm
from bot.discord_io.services import Services
from bot.rules.model.actions import Action, Blast, EndRound, Painting
from bot.rules.model.errors import RefusedError
from bot.rules.world.visibility import gm_sight
from bot.store.records import Game
from bot.table import permissions, round_timer
from bot.table.stale_buttons import StaleError, require_current
from bot.table.table import Outcome
from bot.views import button_ids, map_messages
from bot.views.message import Message


async def gm_game(services: Services, interaction: Interaction) -> Game:
    game = await services.table.game(where(interaction))
    permissions.require_gm(game, interaction.user.id)
    return game


@asynccontextmanager
async def gm_holding(services: Services, interaction: Interaction) -> AsyncIterator[Game]:
    async with services.table.hold(where(interaction)) as game:
        permissions.require_gm(game, interaction.user.id)
        yield game


async def play(services: Services, interaction: Interaction, *actions: Action) -> Outcome:
    async with services.table.hold(where(interaction)) as game:
        return await services.table.play(game, interaction.user.id, *actions)


async def repaint(services: Services, interaction: Interaction, *actions: Painting) -> Message:
    outcome = await play(services, interaction, *actions)
    game, receipt = outcome.game, await behind_screen(outcome)
    sight = gm_sight(game.encounter, game.atlas)
    return await services.draw(game, lambda: map_messages.with_map(receipt, sight, actions[0].area.corner))


async def blast(services: Services, interaction: Interaction, action: Blast) -> Message:
    outcome = await play(services, interaction, action)
    game, receipt = outcome.game, await behind_screen(outcome)
    sight = gm_sight(game.encounter, game.atlas)
    return await services.draw(game, lambda: receipt.show(map_messages.draw_blast(sight, action.spread)))


async def end_round(services: Services, interaction: Interaction, tick: button_ids.Tick) -> Reply:
    async with gm_holding(services, interaction) as game:
        require_current(game, tick.stamp)
        if tick.held_open != game.encounter.held_open:
            raise StaleError("The round was held open by a warning since that button appeared.")
        return await openly_for_gm(await services.table.play(game, interaction.user.id, EndRound()))


async def resume_timer(services: Services, interaction: Interaction, resume: button_ids.Resume) -> Reply:
    async with gm_holding(services, interaction) as game:
        require_current(game, resume.stamp)
        timer, user = game.record.timer, interaction.user.id
        if not (timer and timer.paused):
            raise RefusedError("The timer is not paused. Nothing changed.")
        return openly(
            await round_timer.set_timer(services.table, game, user, timer.every, ends_early=timer.ends_early)
        )
