"""What the channel is told: one message for each action or round."""

from discord import Embed

from bot.maps import draw_berg, draw_map
from bot.rules.events import Event
from bot.rules.gm.events import Blasted, Reshaped
from bot.rules.hazards.events import Appeared
from bot.rules.model.creature import Creature
from bot.rules.model.events import (
    Redone,
    Reminded,
    RoundEnded,
    RoundHeld,
    Started,
    TimerPaused,
    TurnBegan,
    Undone,
)
from bot.rules.movement.events import HeldBack
from bot.rules.world import turns
from bot.table.table_view import TableView
from bot.views import board, headlines, prompts
from bot.views.map_messages import draw_blast, planned_route
from bot.views.message import AMBER, Button, Menu, Message, card
from bot.views.summary import summary_message
from bot.views.wording.events import condensed, tagged, told
from bot.views.wording.sites import site_words
from bot.views.wording.telling import Tag

_MOST_PINGS = 50


def has_picture(events: list[Event]) -> bool:
    return any(told(event).tags & (Tag.BOARD | Tag.MAP) for event in reversed(events))


def is_quiet(events: list[Event]) -> bool:
    return not (
        tagged(events, Tag.BOARD) or _any(events, Appeared) or any(told(one).headline for one in events)
    )


def post_message(view: TableView, events: list[Event]) -> Message:
    encounter = view.sight.encounter
    if encounter.ended:
        return summary_message(encounter, events)
    if _any(events, Reminded):
        return _reminder(view)
    is_board, involved = bool(tagged(events, Tag.BOARD)), _involved(view, events)
    troubled = prompts.in_trouble(view, encounter.creatures if is_board else involved)
    message = Message((_round_embeds if is_board else _action_embeds)(view, events, troubled))
    if has_picture(events):
        _add_picture(view, message, events, None if is_board else next(iter(involved), None))
    warned = _warned(involved, events)
    message.rows = [*prompts.prompt_rows(view, troubled, warned), board.board_buttons(view)]
    called = _involved(view, tagged(events, Tag.PINGS))
    called += troubled * _any(events, RoundEnded) + warned * _any(events, RoundHeld)
    gms = view.gms if _any(events, TimerPaused) else ()
    return _pinging(message, [*gms, *(one.owner for one in called), *_next_up(view, events)])


def brief_message(view: TableView, events: list[Event]) -> Message:
    """A line or two, so that a player's private controls do not scroll away."""
    encounter = view.sight.encounter
    is_anothers_turn = encounter.rulings.initiative or not turns.still_to_act(encounter)
    rows: list[list[Button] | Menu] = [board.board_buttons(view)] if is_anothers_turn else []
    return _pinging(Message(_action_embeds(view, events, []), rows), _next_up(view, events))


def _next_up(view: TableView, events: list[Event]) -> list[int | None]:
    """Under initiative, whoever the turn has just passed to."""
    in_turn = turns.whose_turn(view.sight.encounter)
    return [_played_by(view, in_turn)] if in_turn and _any(events, TurnBegan, Undone, Redone) else []


def _played_by(view: TableView, creature: Creature) -> int:
    return creature.owner or view.gms[0]


def _round_embeds(view: TableView, events: list[Event], troubled: list[Creature]) -> list[Embed]:
    events = condensed(events)
    if len(events) == 1 and _any(events, Started):
        story = site_words(view.sight.encounter).setting
    else:
        story = headlines.story([event for event in events if not told(event).headline], 900)
    alarms = [*headlines.headline_embeds(events), *prompts.trouble_embeds(view, troubled)]
    return [*alarms, board.board_embed(view, story)]


def _action_embeds(view: TableView, events: list[Event], troubled: list[Creature]) -> list[Embed]:
    embeds = [headlines.story_embed(events), *prompts.trouble_embeds(view, troubled)]
    embeds[-1].set_footer(text=board.round_line(view.sight.encounter))
    return embeds


def _add_picture(view: TableView, message: Message, events: list[Event], actor: Creature | None) -> None:
    sight, news = view.sight, [one for one in events if told(one).headline or isinstance(one, Appeared)]
    subjects = [creature.at for creature in _involved(view, news)]
    if _any(events, Started) and site_words(sight.encounter).has_portrait:
        message.show(draw_berg(sight), "berg")
    elif blast := next((one.spread for one in events if isinstance(one, Blasted)), None):
        message.show(draw_blast(sight, blast))
    elif actor:
        message.show(draw_map(sight, actor.at, planned_route(actor), include=subjects))
    else:
        painted = next((one.area.corner for one in events if isinstance(one, Reshaped)), None)
        message.show(draw_map(sight, painted, include=subjects))


def _any(events: list[Event], *kinds: type[Event]) -> bool:
    return any(isinstance(event, kinds) for event in events)


def _involved(view: TableView, events: list[Event]) -> list[Creature]:
    ids = {who.id for event in events if not isinstance(event, TurnBegan) for who in event.creatures}
    return [creature for creature in view.sight.encounter.creatures if creature.id in ids]


def _warned(involved: list[Creature], events: list[Event]) -> list[Creature]:
    """Whoever was stopped, then whoever stopped with them."""
    stopped = {event.creatures[-1].id for event in tagged(events, Tag.PROMPTS)}
    waiting = {event.who.id for event in events if isinstance(event, HeldBack)}
    warned = [
        one for one in involved if one.in_party and (one.id in stopped or (one.order and one.order.halted))
    ]
    return sorted(warned, key=lambda one: one.id in waiting)


def _reminder(view: TableView) -> Message:
    encounter = view.sight.encounter
    message = card(f"⏰ Round {encounter.round} ends soon", board.timer_line(view), AMBER)
    message.embeds[0].set_footer(text=board.waiting_line(encounter))
    message.rows = [board.board_buttons(view)]
    if in_turn := turns.whose_turn(encounter):
        return _pinging(message, [_played_by(view, in_turn)])
    return _pinging(message, [creature.owner for creature in turns.still_to_act(encounter)])


def _pinging(message: Message, users: list[int | None]) -> Message:
    """A mention pings only from a message's content, never from an embed."""
    message.pings = list(dict.fromkeys(filter(None, users)))[:_MOST_PINGS]
    message.content = " ".join(f"<@{user}>" for user in message.pings) or None
    return message
