"""What every event has, and the events of the table itself. The rest are declared beside their rules."""

import re
from enum import StrEnum
from typing import Annotated, ClassVar, NamedTuple

from msgspec import Meta, Struct

from bot.rules.model.dice import Roll
from bot.rules.model.plot import Paragraph
from bot.rules.model.sheet import LONGEST_NAME

UserId = Annotated[int, Meta(ge=0, le=2**63 - 1)]


class Who(NamedTuple):
    """A creature, with the name that it had at the time."""

    id: int
    name: Annotated[str, Meta(max_length=LONGEST_NAME)]


def _snake_case(name: str) -> str:
    return re.sub(r"(?<!^)(?=[A-Z])", "_", name).lower()


class BaseEvent(Struct, kw_only=True, omit_defaults=True, tag_field="kind", tag=_snake_case):
    """A public event can carry a secret roll."""

    round: int = 0  # `Scene.tell` fills it in.
    roll: Roll | None = None
    secret: bool = False
    of_foes: bool = False  # Only foes are in it, so it raises no alarm.
    repeats: Annotated[int, Meta(ge=0)] = 0  # If it is recurring: how many like it the players were told of.

    is_recurring: ClassVar = False  # Its words change as it repeats.

    @property
    def creatures(self) -> tuple[Who, ...]:
        """Its subject comes first."""
        return ()

    @property
    def succeeded(self) -> bool:
        return bool(self.roll and self.roll.success)

    @property
    def needs_decision(self) -> bool:
        """Whether it stops a fast-forward."""
        return False


class About(BaseEvent):
    who: Who

    @property
    def creatures(self) -> tuple[Who, ...]:
        return (self.who,)


class Between(About):
    other: Who

    @property
    def creatures(self) -> tuple[Who, ...]:
        return self.who, self.other


class Pause(StrEnum):
    PERIL = "peril"
    IDLE = "idle"
    FAULT = "fault"


class GmChange(StrEnum):
    TOOK_OVER = "took over"
    SHARED = "shared"
    UNSHARED = "unshared"


class Deed(StrEnum):
    """What an undone step was, as far as the players know."""

    END = "end"
    REROLL = "reroll"
    TIME = "time"
    ROUND = "round"
    ARRIVAL = "arrival"
    REMOVAL = "removal"
    MAP = "map"
    EDIT = "edit"
    EFFECT = "effect"
    RULING = "ruling"
    NARRATION = "narration"
    MOVE = "move"
    DONE = "done"
    ACTION = "action"


# fmt: off
class Started(BaseEvent): ...
class FigureRolled(BaseEvent): ...
class Imported(BaseEvent): ...
class RoundEnded(BaseEvent): ...
class RoundHeld(BaseEvent): needs_decision = True
class Ended(BaseEvent): ...
class Rerolled(BaseEvent): ...
class TimerSet(BaseEvent): seconds: int
class TimerStopped(BaseEvent): ...
class Reminded(BaseEvent): ...
class Aided(Between): ...
class TurnBegan(About): ...

class StoodIn(About):
    """A GM acted for a player's creature, and for so many others."""
    others: int = 0

class Retraced(BaseEvent):
    """The deed is that of the furthest step. There is none if the players saw nothing of it."""
    steps: int
    deed: Deed | None = None
    doer: Who | None = None

class Undone(Retraced): ...
class Redone(Retraced): ...

class TimerPaused(BaseEvent):
    why: Pause
    victim: Who | None = None

class Concluded(BaseEvent):
    won: bool
    words: Paragraph
    needs_decision = True

class GmChanged(BaseEvent):
    user: UserId
    change: GmChange

TableEvent = (
    Started | FigureRolled | Imported | RoundEnded | RoundHeld | Ended | Undone | Redone | Rerolled
    | TimerSet | TimerStopped | TimerPaused | Reminded | Aided | TurnBegan | StoodIn | GmChanged | Concluded
)
# fmt: on
