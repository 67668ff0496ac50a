"""What the channel is told: one message for each action or round."""

from collections.abc import Iterable

from discord import Embed

from bot.maps import draw_berg, draw_map
from bot.rules import turns
from bot.rules.model.creature import Creature
from bot.rules.model.events import Event
from bot.rules.model.events import Happening as H
from bot.rules.model.sites import Berg
from bot.table.table_view import TableView
from bot.views import board, headlines, prompts
from bot.views.event_wording import condensed
from bot.views.map_messages import planned_route
from bot.views.message import AMBER, Button, Menu, Message, card
from bot.views.summary import summary_message

_NEW_BOARD = {H.STARTED, H.IMPORTED, H.ROUND_ENDED, H.UNDONE, H.REDONE, H.WAITED, H.DRIFTED, H.TIMER_SET}
_CHANGES_THE_MAP = {
    *(H.RESHAPED, H.APPEARED, H.GAUGED, H.SAW_CREVASSE, H.CREAKED, *headlines.BREAKS),
    *(H.WALKED, H.CRAWLED, H.RAN, H.SWAM, H.JUMPED, H.CLIMBED_OUT, H.OFF_THE_FACE, H.PULLED, H.PULLED_OUT),
}
_STOPS = {H.CREAKED, H.GROANED, H.SAW_CREVASSE, H.CLIMBED_OUT, H.PULLED_OUT, H.ROPE_TAUT, H.SLIPPED}
_CALLS_ITS_PLAYER = {
    *(H.TRAPPED, H.PLUNGED, H.DRAGGED_UNDER, H.SWEPT_UNDER, H.FELL, H.CRUST_GAVE, H.CAST_OFF),
    *(H.PASSED_OUT, H.DYING, H.DIED),
}
_MOST_PINGS = 50


def has_picture(events: list[Event]) -> bool:
    return any(event.kind in _NEW_BOARD or event.kind in _CHANGES_THE_MAP for event in events)


def is_quiet(events: list[Event]) -> bool:
    return not any(headlines.is_headline(one) or one.kind in (*_NEW_BOARD, H.APPEARED) for one in events)


def post_message(view: TableView, events: list[Event]) -> Message:
    encounter, kinds = view.sight.encounter, {event.kind for event in events}
    if encounter.ended:
        return summary_message(encounter, events)
    if kinds == {H.REMINDED}:
        return _reminder(view)
    is_board = not kinds.isdisjoint(_NEW_BOARD)
    involved = _named(view, (name for event in events for name in (event.who, event.other)))
    troubled = prompts.in_trouble(view, encounter.creatures if is_board else involved)
    message = Message((_round_embeds if is_board else _action_embeds)(view, events, troubled))
    if has_picture(events):
        _add_picture(view, message, events, None if is_board else next(iter(involved), None))
    message.rows = [
        *prompts.prompt_rows(view, troubled, _warned(involved, events)),
        board.board_buttons(view),
    ]
    stricken = _named(view, (event.who for event in events if event.kind in _CALLS_ITS_PLAYER))
    players = [one.owner for one in stricken + (troubled if H.ROUND_ENDED in kinds else [])]
    return _pinging(
        message, [*(view.gms if H.TIMER_PAUSED in kinds else ()), *players, *_next_up(view, events)]
    )


def brief_message(view: TableView, events: list[Event]) -> Message:
    """A line or two, so that a player's private controls do not scroll away."""
    encounter = view.sight.encounter
    is_anothers_turn = encounter.rulings.initiative or not turns.still_to_act(encounter)
    rows: list[list[Button] | Menu] = [board.board_buttons(view)] if is_anothers_turn else []
    return _pinging(Message(_action_embeds(view, events, []), rows), _next_up(view, events))


def _next_up(view: TableView, events: list[Event]) -> list[int | None]:
    """Under initiative, whoever the turn has just passed to."""
    in_turn = turns.whose_turn(view.sight.encounter)
    if in_turn is None or in_turn.turn.acted:
        return []
    is_new_order = any(event.kind in (H.ROUND_ENDED, H.INITIATIVE) for event in events)
    someone_acted = any(one.turn.acted for one in _named(view, (event.who for event in events)))
    return [_played_by(view, in_turn)] if is_new_order or someone_acted else []


def _played_by(view: TableView, creature: Creature) -> int:
    return creature.owner or view.gms[0]


def _round_embeds(view: TableView, events: list[Event], troubled: list[Creature]) -> list[Embed]:
    events = condensed(events)
    if [event.kind for event in events] == [H.STARTED]:
        story = board.scene_setting(view.sight.encounter)
    else:
        story = headlines.story([event for event in events if not headlines.is_headline(event)], 900)
    alarms = [*headlines.headline_embeds(events), *prompts.trouble_embeds(view, troubled)]
    return [*alarms, board.board_embed(view, story)]


def _action_embeds(view: TableView, events: list[Event], troubled: list[Creature]) -> list[Embed]:
    embeds = [headlines.story_embed(events), *prompts.trouble_embeds(view, troubled)]
    embeds[-1].set_footer(text=board.round_line(view.sight.encounter))
    return embeds


def _add_picture(view: TableView, message: Message, events: list[Event], actor: Creature | None) -> None:
    sight = view.sight
    if events[-1].kind is H.STARTED and isinstance(sight.encounter.site, Berg):
        message.show(draw_berg(sight), "berg.png")
    elif actor:
        message.show(draw_map(sight, actor.at, planned_route(actor)))
    else:
        message.show(draw_map(sight, next((event.at for event in events if event.kind is H.RESHAPED), None)))


def _named(view: TableView, names: Iterable[str]) -> list[Creature]:
    wanted = set(names)
    return [creature for creature in view.sight.encounter.creatures if creature.name in wanted]


def _warned(involved: list[Creature], events: list[Event]) -> list[Creature]:
    """Whoever was stopped, then whoever stopped with them."""
    stopped = {event.other or event.who for event in events if event.kind in _STOPS}
    waiting = {event.who for event in events if event.kind is H.HELD_BACK}
    warned = [one for one in involved if one.name in stopped or (one.order and one.order.halted)]
    return sorted(warned, key=lambda one: one.name in waiting)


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
