"""What a button, a menu choice or a form means. All of it is in its id, so it outlives a restart.

An id is a claim, never a permission: whoever sends one is checked as for a command.
"""

from enum import StrEnum
from typing import Annotated

import msgspec
from msgspec import Meta, Struct, json

from bot.rules.model.creature import Pace
from bot.rules.model.dice import LARGEST_SEED
from bot.rules.model.errors import RefusedError
from bot.rules.model.grid import Direction, Square
from bot.rules.model.sites import Landmark
from bot.table.new_games import BergWish
from bot.table.stale_buttons import Stamp

Count = Annotated[int, Meta(ge=0, le=10**9)]


class Stride(StrEnum):
    MOVE = "one move"
    STEP = "5 ft"
    FAR = "keep going"
    RUN = "run"


class _Control(Struct, frozen=True, array_like=True, tag=str.lower):
    pass


class Join(_Control, frozen=True):
    pass


class JoinAs(_Control, frozen=True):
    character: str | None  # None is a commoner with the player's own name.


class ShowMap(_Control, frozen=True):
    pass


class Status(_Control, frozen=True):
    page: Count | None = None  # Of everyone. With none, it is the user's own creatures.


class Pad(_Control, frozen=True):
    creature: int | None = None
    stride: Stride = Stride.MOVE


class Done(_Control, frozen=True):
    stamp: Stamp
    in_turn: int | None = None  # Under initiative, the creature whose turn it was.


class Tick(_Control, frozen=True):
    stamp: Stamp
    held_open: bool = False  # So that a double click cannot both hold a round open and end it.


class Resume(_Control, frozen=True):
    stamp: Stamp


class Cue(Struct, frozen=True, array_like=True):
    """One creature at one moment. It is spent as soon as the creature does anything."""

    stamp: Stamp
    creature: int
    deeds: int


class Do(_Control, frozen=True):
    cue: Cue
    verb: str
    target: Square | int | None = None
    take_ten: bool = False


class Go(_Control, frozen=True):
    cue: Cue
    direction: Direction
    stride: Stride
    pressed_at: float = 0  # When this arrow was last pressed, if that drew these controls.


class Seek(_Control, frozen=True):
    cue: Cue
    goal: Landmark | Square | int


class AskWhere(_Control, frozen=True):
    """Opens a form for where to go, and is that form."""

    cue: Cue


class Send(_Control, frozen=True):
    """Along the route that /gm odds found, at that step of the game."""

    epoch: Count
    step: Count
    creatures: bytes
    goal: Square
    pace: Pace


class Pick(_Control, frozen=True):
    """A menu. The choice is itself a control."""


class LogPage(_Control, frozen=True):
    skip: Count
    round: Count | None
    secret: bool
    is_newer: bool = False  # It starts with the last `skip` events, instead of ending before them.


class Paste(_Control, frozen=True):
    pass


class Revise(_Control, frozen=True):
    """Opens the form for a saved character, and is that form."""

    key: int


class Forget(_Control, frozen=True):
    until: float


class StartBerg(_Control, frozen=True):
    """With a seed it starts the previewed berg; without one it previews another."""

    wish: BergWish
    seed: Annotated[int, Meta(ge=-LARGEST_SEED - 1, le=LARGEST_SEED + 1)] | None = None


Control = (
    Join
    | JoinAs
    | ShowMap
    | Status
    | Pad
    | Done
    | Tick
    | Resume
    | Do
    | Go
    | Seek
    | AskWhere
    | Send
    | Pick
    | LogPage
    | Paste
    | Revise
    | Forget
    | StartBerg
)
_DECODER: json.Decoder[Control] = json.Decoder(Control)


def id_of(control: Control) -> str:
    return json.encode(control).decode()


def control_in(custom_id: str) -> Control:
    try:
        return _DECODER.decode(custom_id)
    except msgspec.DecodeError, UnicodeError:
        raise unrecognised() from None


def unrecognised() -> RefusedError:
    return RefusedError("I do not recognise that button. Nothing changed. Try /map for fresh ones.")
