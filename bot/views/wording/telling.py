"""An event in words, with what it asks of the post that carries it."""

from enum import Enum, Flag, auto
from string.templatelib import Interpolation, Template
from typing import NamedTuple

from bot.rules.model.events import Who
from bot.rules.model.grid import Area, Square
from bot.rules.model.sizes import Size
from bot.views.message import AMBER, RED, bold, plain


class Headline(Enum):
    """Worst first. The worst in a post gives its embed a title and a colour."""

    LOST = "🏴 The scene is lost", RED
    ICE_BREAKS = "💥 The ice breaks!", RED
    BERG_BREAKS = "💥 The berg breaks up!", RED
    CREVASSE = "💥 Crevasse!", RED
    FALL = "💥 A fall!", RED
    PLUNGE = "💥 Into the water!", RED
    DANGER = "🚨 In mortal danger", RED
    CREAK = "⚠️ The ice creaks", AMBER
    HIDDEN_CREVASSE = "⚠️ Hidden crevasse", AMBER
    NO_AIR = "⚠️ Out of air", AMBER
    TIME_UP = "⌛ Time is up", AMBER
    RUNNING_OUT = "⏳ Running out", AMBER
    STOPPED = "⚠️ Stopped", AMBER
    PAUSED = "⏸️ Timer paused", AMBER

    def __init__(self, title: str, colour: int) -> None:
        self.title, self.colour = title, colour


class Tag(Flag):
    NONE = 0
    BOARD = auto()  # The post is a new board.
    PROMPTS = auto()  # Its creature gets buttons for what to do next.
    PINGS = auto()  # Its creature's player is called.
    ROUTINE = auto()  # In a fast-forward it is told only for the last round.
    SUMMED_UP = auto()  # After a wait, the summary stands for it.
    LOG_ONLY = auto()
    FOR_THE_GM = auto()  # If it is secret, the GM is told it privately beside the public post.


class Told(NamedTuple):
    words: Template
    tags: Tag = Tag.NONE
    headline: Headline | None = None


def render(template: Template) -> str:
    """Names come out in bold and squares by name. Any other text stays text, whoever typed it."""
    return "".join(part if isinstance(part, str) else _shown(part) for part in template)


def _shown(blank: Interpolation[object]) -> str:
    match blank.value:
        case Who(name=name):
            return bold(name)
        case Square() | Area() as place:
            return place.name
        case Size() as size:
            return size.label
        case Template() as clause:
            return render(clause)
        case value:
            return (
                f"<@{value}>" if blank.format_spec == "mention" else plain(format(value, blank.format_spec))
            )
