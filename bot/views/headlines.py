"""Events as embeds: amber for warnings and red for breaks, each under a title that says the same."""

from discord import Embed

from bot.rules.model.events import Event
from bot.rules.model.events import Happening as H
from bot.views.event_wording import condensed, tell
from bot.views.message import AMBER, ICE, RED, fit

# The first of these to have happened gives the embed its title.
BREAKS = {
    H.BROKE: "💥 The ice breaks!",
    H.BERG_BROKE: "💥 The berg breaks up!",
    H.CRUST_GAVE: "💥 Crevasse!",
    H.FELL: "💥 A fall!",
    **dict.fromkeys((H.SMASHED, H.CHOPPED_THROUGH, H.STAYED_DRY), "💥 The ice breaks!"),
    **dict.fromkeys((H.TRAPPED, H.PLUNGED, H.DRAGGED_UNDER, H.SPLASHED, H.CAST_OFF), "💥 Into the water!"),
    **dict.fromkeys(
        (H.LOST_GRIP, H.BELAYED, H.FAILED_BELAY, H.LANDED_HARD, H.JUMPED_SHORT, H.MISSED_EDGE), "💥 A fall!"
    ),
    **dict.fromkeys((H.DROWNING, H.DIED, H.DYING, H.PASSED_OUT), "🚨 In mortal danger"),
}
WARNINGS = {
    **dict.fromkeys((H.CREAKED, H.GROANED), "⚠️ The ice creaks"),
    H.SAW_CREVASSE: "⚠️ Hidden crevasse",
    H.OUT_OF_AIR: "⚠️ Out of air",
    **dict.fromkeys((H.BLOCKED, H.ROPE_TAUT, H.TOO_HARD), "⚠️ Stopped"),
    H.TIMER_PAUSED: "⏸️ Timer paused",
}
_MOST_TOLD = 60


def story_embed(events: list[Event]) -> Embed:
    """In the order that it happened, under the title of the worst of it."""
    text = story(condensed(events), 3_000) or "Nothing changes."
    for titles, colour in ((BREAKS, RED), (WARNINGS, AMBER)):
        if title := _title(titles, events):
            return Embed(title=title, description=text, colour=colour)
    return Embed(description=text, colour=ICE)


def headline_embeds(events: list[Event]) -> list[Embed]:
    """One for the warnings and one for the breaks, where there are any."""
    embeds = []
    for titles, colour, room in ((WARNINGS, AMBER, 700), (BREAKS, RED, 1_200)):
        if told := _by_creature([event for event in events if event.kind in titles]):
            embeds.append(Embed(title=_title(titles, told), description=story(told, room), colour=colour))
    return embeds


def is_headline(event: Event) -> bool:
    return event.kind in BREAKS or event.kind in WARNINGS


def story(events: list[Event], room: int) -> str:
    return fit([tell(event) for event in events[:_MOST_TOLD]], room, unlisted=len(events[_MOST_TOLD:]))


def _by_creature(events: list[Event]) -> list[Event]:
    """Each break is followed by its own plunge."""
    order = {name: number for number, name in enumerate(dict.fromkeys(event.who for event in events))}
    return sorted(events, key=lambda event: order[event.who])


def _title(titles: dict[H, str], events: list[Event]) -> str | None:
    kinds = {event.kind for event in events}
    return next((title for kind, title in titles.items() if kind in kinds), None)
