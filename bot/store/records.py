"""What is stored besides an encounter. None of it is undone by an undo."""

from dataclasses import dataclass, replace
from enum import StrEnum
from typing import NamedTuple

from msgspec import Struct, structs

from bot.rules.events import Event
from bot.rules.model.encounter import Encounter
from bot.rules.model.events import Pause
from bot.rules.model.sheet import Sheet
from bot.rules.world.atlas import Atlas

NOWHERE = 0  # The channel of a game that is still being written, or is being erased.


class Trouble(StrEnum):
    """Why Discord will not take this table's posts."""

    NO_PERMISSION = "no permission"
    LOCKED = "locked"
    BLOCKED = "blocked"
    TOO_LARGE = "too large"
    CHANNEL_GONE = "channel gone"


class Timer(Struct, frozen=True):
    every: int
    deadline: float
    ends_early: bool = True
    remind_at: float | None = None
    paused: Pause | None = None
    someone_acted: bool = False
    idle_rounds: int = 0

    @property
    def wake_at(self) -> float | None:
        return None if self.paused else self.remind_at or self.deadline


class Record(Struct, frozen=True):
    gms: tuple[int, ...]
    epoch: int = 1  # Counts the channel's starts and undos, each of which retires the older buttons.
    step: int = 0
    last_step: int = 0
    posts: int = 0
    timer: Timer | None = None
    trouble: Trouble | None = None


class Entry(Struct, omit_defaults=True):
    """One action in the log. It has no user if the timer took it."""

    events: list[Event]
    user: int | None = None
    undone: bool = False


class Character(Struct, frozen=True):
    sheet: Sheet
    assumed: dict[str, str] = {}  # Why a field is a guess, until the player edits it.


class Saved(NamedTuple):
    """What the database holds of a game, from which a save tells what has changed."""

    encounter: Encounter
    chunks: dict[int, bytes]


@dataclass(frozen=True)
class Game:
    """A game at one moment. An action makes a new one, so a reader needs no lock."""

    id: int
    channel_id: int
    guild_id: int
    record: Record
    encounter: Encounter
    atlas: Atlas
    saved: Saved | None = None

    def amended(self, **changes: object) -> Game:
        """With these changes to its record."""
        return replace(self, record=structs.replace(self.record, **changes))

    @property
    def wake_at(self) -> float | None:
        return self.record.timer.wake_at if self.record.timer else None


class PostKey(NamedTuple):
    channel_id: int
    game_id: int
    number: int


@dataclass(frozen=True)
class Post:
    """Public events that must reach the channel, with the game as it stood."""

    game: Game
    events: list[Event]

    @property
    def key(self) -> PostKey:
        return PostKey(self.game.channel_id, self.game.id, self.game.record.posts)
