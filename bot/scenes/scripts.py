"""The form of a scene file, and the ready scenes."""

from functools import cache
from importlib.resources import files
from typing import Annotated, Any, Literal

from msgspec import Meta, Struct, convert, to_builtins, toml

from bot.parsing.decoding import decode_text
from bot.rules.model.creature import Side
from bot.rules.model.grid import SQUARE_FEET
from bot.rules.model.plot import Ending, Paragraph, Title
from bot.rules.model.sheet import Sheet
from bot.sheets.presets import PRESETS
from bot.table.new_games import NARROWEST_LAKE
from bot.terrain.chunks import SMALL_MAP

Positive = Annotated[int, Meta(ge=1)]
Feet = Annotated[int, Meta(ge=NARROWEST_LAKE, le=SMALL_MAP * SQUARE_FEET)]


class _Table(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True): ...


class LakeMap(_Table, frozen=True, tag_field="kind", tag="ice"):
    width: Feet
    length: Feet
    thickness: str
    river: bool = False


class BergMap(_Table, frozen=True, tag_field="kind", tag="berg"):
    across: Positive
    height: Positive


class Patch(_Table, frozen=True):
    """Ground laid over the generated map. Each of `count` patches draws its own square from `at`."""

    at: str
    paint: str  # A thickness, or a terrain's label.
    radius: Annotated[int, Meta(ge=0)] = 0
    count: Positive = 1
    depth: int = 0  # Of a crevasse.


class Part(_Table, frozen=True):
    """A creature or an object: a preset, with changes to any field of its sheet."""

    at: str
    preset: str
    changes: dict[str, Any] = {}
    count: Positive = 1
    side: Side = Side.ALLY
    under_ice: bool = False
    prone: bool = False
    rides: bool = False  # On the ward.

    def __post_init__(self) -> None:
        if self.preset not in PRESETS:
            raise ValueError(f"No preset is called {self.preset!r}")
        _ = self.sheet

    @property
    def sheet(self) -> Sheet:
        return convert(to_builtins(PRESETS[self.preset]) | self.changes, Sheet)


class Clock(_Table, frozen=True):
    name: Title
    rounds: Positive


class Script(_Table, frozen=True, kw_only=True):
    """An `at` is `landing`, `summit`, one of `places`, or an area in which the seed picks a square."""

    title: Title
    blurb: Title
    read_aloud: Paragraph
    aim: Paragraph
    notes: Annotated[tuple[Paragraph, ...], Meta(min_length=1, max_length=5)]
    safety: Literal["shore", "far shore", "landing"]
    map: LakeMap | BergMap
    ward: Part
    endings: dict[Ending, Paragraph]
    places: dict[str, str] = {}
    ground: tuple[Patch, ...] = ()
    creatures: tuple[Part, ...] = ()
    deadline: Clock | None = None
    hunt: Clock | None = None

    def __post_init__(self) -> None:
        needed = {Ending.WON, Ending.DEAD, Ending.FALLEN} | ({Ending.LATE} if self.deadline else set())
        if missing := needed - self.endings.keys():
            raise ValueError(f"Its endings lack {', '.join(sorted(missing))}")


def read_script(data: bytes) -> Script:
    """Raises msgspec.DecodeError, naming the line or the key at fault."""
    return toml.decode(decode_text(data), type=Script)


@cache
def ready_scripts() -> frozendict[str, Script]:
    """By title, in the order of their files' names."""
    found = [file for file in files(__package__).joinpath("ready").iterdir() if file.name.endswith(".toml")]
    scripts = [read_script(file.read_bytes()) for file in sorted(found, key=lambda file: file.name)]
    return frozendict({script.title: script for script in scripts})
