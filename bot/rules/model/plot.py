"""What makes an encounter a scene: its words, whom the party must bring where, and how it can end."""

from enum import StrEnum
from typing import Annotated, Self

from msgspec import Meta, Struct
from msgspec.structs import replace

from bot.rules.model.grid import Area

Title = Annotated[str, Meta(min_length=1, max_length=60)]
Paragraph = Annotated[str, Meta(min_length=1, max_length=400)]


class Ending(StrEnum):
    WON = "won"
    LATE = "late"  # The deadline ran out.
    CAUGHT = "caught"  # A foe ended a round within reach of the party.
    SOAKED = "soaked"  # The ward is in the water.
    DEAD = "dead"  # The ward is dead, destroyed or sunk.
    FALLEN = "fallen"  # No player's creature can act.


class Plot(Struct, frozen=True, kw_only=True, omit_defaults=True):
    title: Title
    read_aloud: Paragraph
    aim: Paragraph
    notes: Annotated[tuple[Paragraph, ...], Meta(max_length=5)]  # Secret, like `endings`.
    endings: dict[Ending, Paragraph]  # A scene can end only in the ways that it has words for.
    ward: int  # The creature or object to be brought to safety.
    safety: Area  # Any land within it.
    deadline: Title | None = None  # Like `hunt`, the name of a clock.
    hunt: Title | None = None  # When it runs out, the foes give chase.
    ending: Ending | None = None

    def without_secrets(self) -> Self:
        return replace(self, notes=(), endings={})
