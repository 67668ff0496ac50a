"""Events as embeds: amber for warnings and red for breaks, each under a title that says the same."""

from itertools import accumulate

from discord import Embed

from bot.rules.events import Event
from bot.views.message import AMBER, ICE, RED, fit
from bot.views.wording.events import condensed, tell, told
from bot.views.wording.telling import Headline

_MOST_TOLD = 60
_MOST_RECALLED = 8


def story_embed(events: list[Event], room: int = 3_000) -> Embed:
    """In the order that it happened, under the title of the worst of it."""
    events = condensed(events)
    worst, text = _worst(events), story(events, room) or "Nothing changes."
    return Embed(title=worst and worst.title, description=text, colour=worst.colour if worst else ICE)


def headline_embeds(events: list[Event]) -> list[Embed]:
    """One for the warnings and one for the breaks, where there are any."""
    embeds = []
    for colour, room in ((AMBER, 700), (RED, 1_200)):
        news = [event for event in events if (headline := told(event).headline) and headline.colour == colour]
        if worst := _worst(news):
            embeds.append(
                Embed(title=worst.title, description=story(_by_creature(news), room), colour=colour)
            )
    return embeds


def story(events: list[Event], room: int) -> str:
    return fit([tell(event) for event in events[:_MOST_TOLD]], room, unlisted=len(events[_MOST_TOLD:]))


def latest_lines(events: list[Event], room: int) -> str:
    """The end of the story, where `story` gives its beginning."""
    lines = [tell(event) for event in events[-_MOST_RECALLED:]]
    count = sum(used <= room for used in accumulate(len(line) + 1 for line in reversed(lines)))
    return "\n".join(["…earlier: see /log."] * (count < len(events)) + lines[len(lines) - count :])


def _by_creature(events: list[Event]) -> list[Event]:
    """Each break is followed by its own plunge."""
    order = list(dict.fromkeys(event.creatures[-1:] for event in events))
    return sorted(events, key=lambda event: order.index(event.creatures[-1:]))


def _worst(events: list[Event]) -> Headline | None:
    headlines = {told(event).headline for event in events}
    return next((headline for headline in Headline if headline in headlines), None)
