"""What the channel is told, on a board that news renews, and what an actor is told in private."""

from itertools import chain, takewhile

from discord import Embed

from bot.maps import draw_berg, draw_map
from bot.rules.events import Event
from bot.rules.gm.events import Blasted, Narrated, Reshaped
from bot.rules.hazards.events import Appeared
from bot.rules.model.creature import Creature
from bot.rules.model.events import (
    GmChanged,
    Redone,
    Reminded,
    RoundEnded,
    RoundHeld,
    Started,
    TimerPaused,
    TimerSet,
    TurnBegan,
    Undone,
)
from bot.rules.movement.events import HeldBack
from bot.rules.world import turns
from bot.store.records import Board, Post
from bot.table.table_view import TableView
from bot.table.workers import MANY_EVENTS
from bot.views.channel import board, headlines
from bot.views.channel.summary import summary_message
from bot.views.controls import prompts
from bot.views.map_messages import draw_blast, planned_route
from bot.views.message import Message, joined
from bot.views.wording.events import condensed, tagged, told
from bot.views.wording.sites import site_words
from bot.views.wording.telling import Headline, Tag

_MOST_PINGS = 50
_LONGEST_EDIT = 300  # Events. An edit would show only the last few.
_NEWS_ROOM = 1_900
_STORY_ROOM = 900  # The account takes its share of this.
_ACCOUNT_ROOM = 500
_CALLS = (TurnBegan, Reminded)
_ANNOUNCEMENTS = (Appeared, Narrated, Blasted, GmChanged)


def is_news(post: Post) -> bool:
    """Whether it needs a new message, since an edit notifies nobody. Being stopped is the mover's affair."""
    return (
        post.game.encounter.ended
        or len(post.events) > _LONGEST_EDIT
        or any(map(_is_news, reversed(post.events)))
    )


def _is_news(event: Event) -> bool:
    _, tags, headline = told(event)
    is_alarm = headline not in (None, Headline.STOPPED)
    return is_alarm or bool(tags & (Tag.BOARD | Tag.PINGS)) or isinstance(event, _CALLS + _ANNOUNCEMENTS)


def post_message(view: TableView, events: list[Event], shown: Board | None = None) -> Message:
    """The board, just after these events. Unless `shown` says otherwise, they are all that it tells."""
    encounter, shown = view.sight.encounter, shown or Board(events)
    if encounter.ended:
        return summary_message(encounter, shown.opening)
    troubled = prompts.in_trouble(view, encounter.creatures)
    warned = _still_warned(view, [shown.opening, *shown.account])
    message = Message(_board_embeds(view, shown, troubled))
    _add_picture(view, message, events)
    message.rows = [*prompts.prompt_rows(view, troubled, warned), board.board_buttons(view)]
    called = _involved(view, tagged(events, Tag.PINGS))
    in_need = [one for one in troubled if one.in_water or not one.has_order]  # Not a climber under way.
    called += in_need * _any(events, RoundEnded) + warned * _any(events, RoundHeld)
    gms = view.gms if _any(events, TimerPaused) else ()
    return _pinging(message, [*gms, *(one.owner for one in called), *_awaited(view, events)])


def is_quickly_answered(view: TableView, events: list[Event]) -> bool:
    """A plight, a stop or a scene's aim brings buttons, and each may mean finding a route."""
    creatures = view.sight.encounter.creatures
    is_stopped = any(one.order and one.order.halted for one in creatures)
    return not (
        view.sight.encounter.plot
        or is_stopped
        or len(events) > MANY_EVENTS
        or prompts.in_trouble(view, creatures)
    )


def answer_message(view: TableView, events: list[Event]) -> Message:
    """For the actor alone: what came of it, and what to press next. The map is on the board."""
    encounter, involved = view.sight.encounter, _involved(view, events)
    if encounter.ended:
        return summary_message(encounter, events)
    troubled = prompts.in_trouble(view, involved)
    embeds = [headlines.story_embed(events), *prompts.trouble_embeds(view, troubled, events)]
    embeds[-1].set_footer(text=board.round_line(encounter))
    actor = next((encounter.find(who.id) for event in events for who in event.creatures), None)
    offers = prompts.prompt_rows(view, troubled, _warned(involved, events), actor)
    is_unfinished = any(one.can_act and not one.turn.done for one in involved)
    return Message(embeds, [*offers, board.turn_buttons(view)] if is_unfinished else [*offers])


def _awaited(view: TableView, events: list[Event]) -> list[int | None]:
    """Whoever must act, if this is a moment to call them."""
    encounter = view.sight.encounter
    is_called = _any(events, Reminded) or (view.is_slow and _any(events, RoundEnded, TimerSet))
    if in_turn := turns.whose_turn(encounter):
        return [in_turn.owner or view.gms[0]] if is_called or _any(events, TurnBegan, Undone, Redone) else []
    return [creature.owner for creature in turns.still_to_act(encounter)] if is_called else []


def _board_embeds(view: TableView, shown: Board, troubled: list[Creature]) -> list[Embed]:
    """The news for which it was posted, who is in trouble, and the board with the round so far."""
    opening, story, account = condensed(shown.opening), "", _account(shown)
    if not tagged(shown.opening, Tag.BOARD):
        news = [headlines.story_embed(opening, _NEWS_ROOM)] if opening else []
    elif len(opening) == 1 and _any(opening, Started):
        news, story = [], site_words(view.sight.encounter).setting
    else:
        news, rest = headlines.headline_embeds(opening), [one for one in opening if not told(one).headline]
        story = headlines.story(rest, _STORY_ROOM - len(account))
    news += prompts.trouble_embeds(view, troubled, _first_told_on(shown))
    return [*news, board.board_embed(view, joined("\n\n", story, account), is_under_news=bool(news))]


def _first_told_on(shown: Board) -> list[Event]:
    """Its news and what has been edited in since. The round's earlier posts had their advice elsewhere."""
    since = takewhile(lambda events: events != shown.opening, reversed(shown.account))
    return [*shown.opening, *chain(*since)]


def _account(shown: Board) -> str:
    told_here = [event for events in shown.account if events != shown.opening for event in condensed(events)]
    deeds: list[Event] = [event for event in told_here if not isinstance(event, _CALLS)]
    return f"**This round**\n{headlines.latest_lines(deeds, _ACCOUNT_ROOM)}" if deeds else ""


def _add_picture(view: TableView, message: Message, events: list[Event]) -> None:
    sight, news = view.sight, [one for one in events if told(one).headline or isinstance(one, Appeared)]
    subjects = [creature.at for creature in _involved(view, news)]
    actor = None if tagged(events, Tag.BOARD) else next(iter(_involved(view, events)), None)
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


def _still_warned(view: TableView, posts: list[list[Event]]) -> list[Creature]:
    """A prompt stays on the board until its own creature does something else. The latest come first."""
    warned, settled = list[Creature](), set[int]()
    for events in reversed(posts):
        involved = [one for one in _involved(view, events) if one.id not in settled]
        warned += _warned(involved, events)
        settled |= {one.id for one in involved}
    return warned


def _pinging(message: Message, users: list[int | None]) -> Message:
    """A mention pings only from a message's content, never from an embed."""
    message.pings = list(dict.fromkeys(filter(None, users)))[:_MOST_PINGS]
    message.content = " ".join(f"<@{user}>" for user in message.pings) or None
    return message
