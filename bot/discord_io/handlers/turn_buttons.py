"""Playing a creature by buttons."""

from discord import ActionRow, Button, Interaction

from bot.discord_io.interactions import is_on_private_message, where
from bot.discord_io.replies import Replacement, Reply, on_behalf_of
from bot.discord_io.services import Services
from bot.rules.events import Event
from bot.rules.model.actions import Act, Heading, Move
from bot.rules.model.creature import Creature, Luck, Pace
from bot.rules.model.errors import RefusedError, Why, require
from bot.rules.model.grid import SQUARE_FEET
from bot.rules.verbs.registry import VERBS
from bot.rules.world import turns
from bot.rules.world.visibility import public_events
from bot.store.records import Game
from bot.table import name_lookup, permissions
from bot.table.stale_buttons import StaleError, require_current
from bot.table.table_view import view_of
from bot.views import button_ids
from bot.views.button_ids import Cue, Stride
from bot.views.channel.summary import summary_message
from bot.views.controls import turn_controls
from bot.views.message import plain

type _Cued = button_ids.Do | button_ids.Go | button_ids.Seek | button_ids.AskWhere

_FEET = {Stride.STEP: SQUARE_FEET, Stride.FAR: 60 * SQUARE_FEET}
_DOUBLE_TAP_SECONDS = 0.5


async def open_pad(services: Services, interaction: Interaction, control: button_ids.Pad) -> Replacement:
    game, user = await services.table.game(where(interaction)), interaction.user.id
    require(not game.encounter.ended, Why.ENDED)
    if control.creature is None:
        creature = permissions.steered_by(game, user, _first_to_control(game, user))
    else:
        creature = permissions.actor(game, user, control.creature)
    return await _pad(services, game, user, creature, control.stride, [])


def _first_to_control(game: Game, user: int) -> Creature:
    """A GM need not say which, since the controls can switch to another."""
    able = _controllable(game, user)
    is_obvious = turns.whose_turn(game.encounter) or not able or able[0].owner == user
    return permissions.default_actor(game, user) if is_obvious else able[0]


def _controllable(game: Game, user: int) -> list[Creature]:
    """The user's own come first and, for a GM, the players' last."""
    able = [one for one in permissions.commanded_by(game, user) if one.can_act]
    return sorted(able, key=lambda one: (one.owner != user, one.owner is not None))


async def finish_turn(services: Services, interaction: Interaction, done: button_ids.Done) -> Reply:
    user = interaction.user.id
    async with services.table.hold(where(interaction)) as game:
        require_current(game, done.stamp)
        finishing = _finishing(game, user, done)
        outcome = await services.table.play(game, user, Act(tuple(one.id for one in finishing), "done"))
    return await on_behalf_of(outcome, user, finishing)


def _finishing(game: Game, user: int, done: button_ids.Done) -> list[Creature]:
    """All of a player's creatures at once, unless they take turns."""
    commanded, in_turn = permissions.commanded_by(game, user), turns.whose_turn(game.encounter)
    if in_turn and in_turn in commanded:
        if in_turn.id != done.in_turn and len(commanded) > 1:
            raise StaleError(f"It has become {in_turn.name}'s turn since that button appeared.")
        return [in_turn]
    own = [one for one in commanded if one.owner == user and not one.hidden]
    if not own and len(commanded) > 1:
        raise RefusedError(
            "Done is for players. Press End round, or finish one creature's turn with /act done."
        )
    unfinished = [one for one in own if one.can_act and not one.turn.done]
    return unfinished if unfinished and not in_turn else [permissions.default_actor(game, user)]


async def do(services: Services, interaction: Interaction, control: button_ids.Do) -> Reply:
    if control.verb not in VERBS:
        raise button_ids.unrecognised()
    action = Act((control.cue.creature,), control.verb, control.target, Luck(take_ten=control.take_ten))
    return await _press(services, interaction, control, action)


async def go(services: Services, interaction: Interaction, control: button_ids.Go) -> Reply:
    heading = Heading(control.direction, _FEET.get(control.stride))
    action = Move((control.cue.creature,), heading, Pace.RUN if control.stride is Stride.RUN else None)
    return await _press(services, interaction, control, action, control.stride)


async def seek(services: Services, interaction: Interaction, control: button_ids.Seek) -> Reply:
    return await _press(services, interaction, control, Move((control.cue.creature,), control.goal))


async def ask_where(services: Services, interaction: Interaction, ask: button_ids.AskWhere) -> Reply:
    _on_cue(await services.table.game(where(interaction)), interaction.user.id, ask.cue)
    return turn_controls.destination_form(ask)


async def go_where_typed(
    services: Services, interaction: Interaction, ask: button_ids.AskWhere, answers: list[str]
) -> Reply:
    game = await services.table.game(where(interaction))
    mover = permissions.actor(game, interaction.user.id, ask.cue.creature)
    return await _press(
        services, interaction, ask, Move((mover.id,), name_lookup.goal_named(game, mover, answers[0]))
    )


async def _press(
    services: Services,
    interaction: Interaction,
    control: _Cued,
    action: Move | Act,
    stride: Stride = Stride.MOVE,
) -> Reply:
    """On a public prompt the reply is the post. On private controls it is those, brought up to date."""
    user, is_private, cue = interaction.user.id, is_on_private_message(interaction), control.cue
    try:
        async with services.table.hold(where(interaction)) as game:
            actor = _on_cue(game, user, cue)
            if isinstance(control, button_ids.Go) and _is_double_tap(control, services.table.now()):
                raise StaleError("That looked like a double tap.")
            outcome = await services.table.play(game, user, action)
    except StaleError as stale:
        if not is_private:
            raise
        fresh = await open_pad(services, interaction, button_ids.Pad(cue.creature, stride))
        fresh.message.content = plain(f"{stale.cause} Nothing changed, and these buttons are fresh.")
        return fresh
    if not is_private:
        return await on_behalf_of(outcome, user, [actor])
    game = outcome.game
    if game.encounter.ended:
        return Replacement(summary_message(view_of(game).sight.encounter, public_events(outcome.events)))
    events = outcome.events if actor.hidden else public_events(outcome.events)
    press = turn_controls.Press(control, round(services.table.now(), 2), *_in_top_row(interaction, control))
    return await _pad(services, game, user, name_lookup.by_id(game, user, actor.id), stride, events, press)


def _is_double_tap(arrow: button_ids.Go, now: float) -> bool:
    """The first tap has already redrawn the arrow, so its cue is fresh."""
    return abs(now - arrow.pressed_at) < _DOUBLE_TAP_SECONDS


def _in_top_row(interaction: Interaction, control: _Cued) -> tuple[int | None, str]:
    """The pressed button's place in the top row of its message, and its label."""
    row = next(iter(interaction.message.components if interaction.message else ()), None)
    for slot, button in enumerate(row.children if isinstance(row, ActionRow) else ()):
        if isinstance(button, Button) and button.custom_id == button_ids.id_of(control):
            return slot, button.label or ""
    return None, ""


def _on_cue(game: Game, user: int, cue: Cue) -> Creature:
    creature = permissions.actor(game, user, cue.creature)
    require_current(game, cue.stamp)
    if creature.deeds != cue.deeds:
        raise StaleError(f"{creature.name} has already acted since that button appeared.")
    return creature


async def _pad(
    services: Services,
    game: Game,
    user: int,
    creature: Creature,
    stride: Stride,
    events: list[Event],
    press: turn_controls.Press | None = None,
) -> Replacement:
    view = view_of(game, user if creature.hidden else None)
    others = [one for one in _controllable(game, user) if one is not creature]
    return Replacement(
        await services.draw(
            game, lambda: turn_controls.pad_message(view, creature, stride, others, events, press)
        )
    )
