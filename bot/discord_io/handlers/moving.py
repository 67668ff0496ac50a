"""/move: working out what kind of move is meant, and for whom."""

from contextlib import suppress
from dataclasses import replace

from discord import Interaction

from bot.discord_io.interactions import where
from bot.discord_io.replies import Reply, behind_screen, on_behalf_of
from bot.discord_io.services import Services
from bot.parsing.names import fold
from bot.rules.model.actions import Action, Chase, FiveFootStep, Move, Push, Scout, Teleport
from bot.rules.model.creature import Creature, Luck, Pace
from bot.rules.model.errors import RefusedError, RuleError
from bot.store.records import Game
from bot.table import name_lookup, permissions
from bot.table.table_view import view_of
from bot.views.preview import preview_message
from bot.views.wording.refusals import refusal

_QUARRY = ("party", "the party", "nearest", "chase")


async def move(
    services: Services,
    interaction: Interaction,
    to: str,
    pace: str | None,
    names: str | None,
    luck: Luck,
    *,
    preview: bool,
) -> Reply:
    user = interaction.user.id
    async with services.table.hold(where(interaction)) as game:
        if pace == "pushed" and user not in game.record.gms:
            raise RefusedError("Only the GM says how far a creature is pushed. Tell them what you rolled.")
        movers = permissions.actors(game, user, names)
        if pace not in ("pushed", "teleport"):
            movers = [permissions.steered_by(game, user, one) for one in movers]
        # The hidden move apart from the rest, whose steps would otherwise give them away.
        bands = [[one for one in movers if one.hidden is hidden] for hidden in (False, True)]
        actions = [_action(game, user, band, to, pace, luck) for band in bands if band]
        if not preview:
            try:
                return await on_behalf_of(
                    await services.table.play(game, user, *actions), user, movers, names
                )
            except RuleError as error:
                if len(actions) == 1:
                    raise
                return await _move_either_band(services, game, user, actions, error)
    planned = actions[0]
    if not isinstance(planned, Move):
        raise RefusedError("A preview shows a route, and that move has none to show. Leave out preview.")
    return await services.draw(game, lambda: preview_message(view_of(game, user).sight, movers[0], planned))


async def _move_either_band(
    services: Services, game: Game, user: int, actions: list[Action], error: RuleError
) -> Reply:
    """The seen and the hidden do not hold each other up. The GM is told why the rest stayed."""
    for action in actions:
        with suppress(RuleError):
            receipt = await behind_screen(await services.table.play(game, user, action))
            return replace(receipt, content=refusal(error).content)
    raise error


def _action(game: Game, user: int, movers: list[Creature], to: str, pace: str | None, luck: Luck) -> Action:
    ids = tuple(dict.fromkeys(one.id for one in movers))
    is_name = any(fold(one.name) == fold(to) for one in name_lookup.known_to(game, user))
    if fold(to) in _QUARRY and not is_name and user in game.record.gms and pace in (None, "walk"):
        return Chase(ids)
    goal = name_lookup.goal_named(game, movers[0], to)
    match pace:
        case "scout":
            return Scout(ids, goal, luck)
        case "step":
            return FiveFootStep(ids, goal, luck)
        case "teleport":
            return Teleport(ids, goal, luck)
        case "pushed":
            return Push(ids, goal)
    return Move(ids, goal, Pace(pace) if pace else None, luck)
