"""A message as data, and the means to keep it within Discord's limits."""

from dataclasses import dataclass, field
from itertools import accumulate
from typing import NamedTuple
from unicodedata import bidirectional

from discord import ButtonStyle, Embed

from bot.maps import Picture
from bot.views.button_ids import Control

AMBER = 0xF0A020
RED = 0xD83030
DEEP_BLUE = 0x1848A8
ICE = 0x9CD0E8
SLATE = 0x607080

MOST_ROWS = 5
MOST_IN_ROW = 5
MOST_CHOICES = 25
_MOST_IN_EMBEDS = 6_000

_ESCAPES = str.maketrans({symbol: f"\\{symbol}" for symbol in "\\*_~`|[]<>"} | {"@": "@\u200b"})


class Button(NamedTuple):
    label: str
    control: Control
    style: ButtonStyle = ButtonStyle.secondary
    enabled: bool = True


class Menu(NamedTuple):
    placeholder: str
    control: Control
    choices: list[tuple[str, Control]]


class File(NamedTuple):
    name: str
    data: bytes
    alt: str | None = None


class Field(NamedTuple):
    label: str
    text: str = ""
    hint: str | None = None
    long: bool = False
    required: bool = True


class Form(NamedTuple):
    title: str
    control: Control
    fields: list[Field]


@dataclass
class Message:
    embeds: list[Embed] = field(default_factory=list)
    rows: list[list[Button] | Menu] = field(default_factory=list)
    files: list[File] = field(default_factory=list)
    content: str | None = None
    pings: list[int] = field(default_factory=list)

    def show(self, picture: Picture, stem: str = "map") -> Message:
        """Put a picture in the last embed."""
        name = f"{stem}.{picture.extension}"
        self.files.append(File(name, picture.data, picture.alt))
        self.embeds[-1].set_image(url=f"attachment://{name}")
        return self


def card(title: str | None, text: str, colour: int = ICE) -> Message:
    return Message([Embed(title=title, description=text, colour=colour)])


def plain(text: str) -> str:
    """Someone's text, shown as typed: no formatting, links or mentions."""
    return text.translate(_ESCAPES).replace("://", ":\u200b//").replace(".gg/", ".gg\u200b/")


def bold(name: str) -> str:
    return f"**{isolated(plain(name))}**"


def isolated(name: str) -> str:
    """A right-to-left name would otherwise reorder the numbers beside it."""
    is_right_to_left = not name.isascii() and any(bidirectional(letter) in ("R", "AL") for letter in name)
    return f"\u2068{name}\u2069" if is_right_to_left else name


def joined(separator: str, *parts: object) -> str:
    """The parts that are text, leaving out those that are empty, None or False."""
    return separator.join(part for part in parts if part and isinstance(part, str))


def fit(lines: list[str], room: int, more: str = "/log", unlisted: int = 0) -> str:
    """As many lines as there is room for, and where to find the rest. `unlisted` were never even written."""
    if not unlisted and sum(map(len, lines)) + len(lines) <= room:
        return "\n".join(lines)
    count = sum(used <= room - 30 - len(more) for used in accumulate(len(line) + 1 for line in lines))
    return "\n".join([*lines[:count], f"…and {len(lines) - count + unlisted} more: see {more}."])


def fit_together(embeds: list[Embed]) -> list[Embed]:
    """Each part keeps to its own room, but all at once can pass Discord's limit. The longest gives way."""
    if (excess := sum(map(len, embeds)) - _MOST_IN_EMBEDS) <= 0:
        return embeds
    shorter = [embed.copy() for embed in embeds]
    longest = max(shorter, key=len)
    text = longest.description or ""
    longest.description = fit(text.split("\n"), len(text) - excess)
    return shorter


def percent(chance: float) -> str:
    """Never rounded to a certainty that it is not."""
    if 0 < chance < 0.001 or 0.999 < chance < 1:
        return "under 0.1%" if chance < 0.5 else "over 99.9%"
    return f"{round(chance * 100, 1):g}%"


def plural(count: float, noun: str) -> str:
    return f"{count:,g} {noun}{'' if count == 1 else 's'}"


def a_or_an(number: float) -> str:
    """As in "an 18-ft cliff"."""
    return "an" if int(number) in (11, 18) or str(number).startswith("8") else "a"


def span_of(seconds: int) -> str:
    parts = []
    for noun, length in (("day", 86_400), ("hour", 3_600), ("minute", 60), ("second", 1)):
        count, seconds = divmod(seconds, length)
        parts += [plural(count, noun)] if count else []
    return " ".join(parts[:2]) or "no time"
