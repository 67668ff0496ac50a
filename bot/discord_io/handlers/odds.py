"""/gm odds, and its buttons that send creatures along the route."""

import asyncio

from discord import Interaction

from bot.discord_io.handlers.gm_actions import gm_game, gm_holding
from bot.discord_io.replies import Reply, behind_screen
from bot.discord_io.services import Services
from bot.rules.gm import odds
from bot.rules.model.actions import Follow
from bot.rules.model.creature import Creature, Pace
from bot.rules.model.errors import RefusedError
from bot.rules.movement import goals
from bot.rules.world.visibility import gm_sight
from bot.store.records import Game
from bot.table import name_lookup, permissions
from bot.views import button_ids
from bot.views.gm.odds import crossing_message, odds_message
from bot.views.message import Message


async def show_odds(services: Services, interaction: Interaction, names: str | None, to: str | None) -> Reply:
    game = await gm_game(services, interaction)
    sight = gm_sight(game.encounter, game.atlas)
    if to is None:
        return await services.compose(game, lambda: odds_message(sight))
    movers = odds.movers_for(sight, permissions.actors(game, interaction.user.id, names))
    movers.sort(key=game.encounter.creatures.index)
    goal = name_lookup.goal_named(game, movers[0], to)

    def view() -> Message:
        square, marks = goals.locate(sight, movers[0], goal, Pace.WALK), _marks_for(game, movers)
        epoch, step = game.record.epoch, game.record.step
        return crossing_message(
            sight, movers, square, lambda pace: button_ids.Send(epoch, step, marks, square, pace)
        )

    return await services.draw(game, view)


async def send(services: Services, interaction: Interaction, button: button_ids.Send) -> Reply:
    """A route is too long for a button's id. The same game gives the same route, so it is found again."""
    game = await gm_game(services, interaction)
    _require_unchanged(game, button)
    sight, marked = gm_sight(game.encounter, game.atlas), _marked(game, button.creatures)
    if not marked:
        raise button_ids.unrecognised()
    movers = odds.movers_for(sight, marked)
    goal = goals.locate(sight, movers[0], button.goal, Pace.WALK)
    crossing = await asyncio.to_thread(odds.best_crossing, sight, movers, goal, button.pace)
    if crossing is None:
        raise button_ids.unrecognised()
    async with gm_holding(services, interaction) as game:
        _require_unchanged(game, button)
        return await behind_screen(
            await services.table.play(game, interaction.user.id, Follow(crossing.plans))
        )


def _require_unchanged(game: Game, button: button_ids.Send) -> None:
    if (game.record.epoch, game.record.step) != (button.epoch, button.step):
        raise RefusedError("The game has moved on since those odds. Nothing changed. Ask /gm odds again.")


def _marks_for(game: Game, movers: list[Creature]) -> bytes:
    """One bit for each creature in the encounter, so that any party fits in a button's id."""
    bits = sum(1 << game.encounter.creatures.index(one) for one in movers)
    return bits.to_bytes(bits.bit_length() // 8 + 1)


def _marked(game: Game, marks: bytes) -> list[Creature]:
    return [one for bit, one in enumerate(game.encounter.creatures) if int.from_bytes(marks) >> bit & 1]
