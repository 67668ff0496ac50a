"""Everything that can be done to an encounter. Creatures are named by id."""

from enum import StrEnum
from typing import Annotated, NamedTuple

from msgspec import UNSET, Meta, Struct, UnsetType

from bot.rules.model.creature import Luck, Pace, Side
from bot.rules.model.encounter import Rulings
from bot.rules.model.grid import SQUARE_FEET, Area, Direction, Square
from bot.rules.model.sheet import Sheet
from bot.rules.model.sites import Landmark
from bot.rules.model.sizes import Size
from bot.rules.model.terrain import Terrain

WIDEST_BLAST = 400
Offset = Annotated[int, Meta(ge=-25_000, le=25_000)]


class Condition(StrEnum):
    STANDING = "standing"
    PRONE = "prone"
    SWIMMING = "swimming"
    TRAPPED = "trapped"
    WARM = "warm"
    EXPOSED = "exposed"
    FATIGUED = "fatigued"
    RESTED = "rested"
    STABLE = "stable"
    DEAD = "dead"
    SUNK = "sunk"


class Heading(Struct, frozen=True):
    direction: Direction
    feet: int | None = None  # None is as far as one move action goes.


Goal = Square | Heading | Landmark | int
Target = Square | int | None


class Move(Struct, frozen=True):
    creatures: tuple[int, ...]
    goal: Goal
    pace: Pace | None = None
    luck: Luck = Luck()


class Scout(Struct, frozen=True):
    """In file, behind whoever is best at Survival."""

    creatures: tuple[int, ...]
    goal: Goal
    luck: Luck = Luck()


class FiveFootStep(Struct, frozen=True):
    creatures: tuple[int, ...]
    goal: Goal
    luck: Luck = Luck()


class Teleport(Struct, frozen=True):
    """The first creature casts it, and the rest come along."""

    creatures: tuple[int, ...]
    goal: Goal
    luck: Luck = Luck()


class Push(Struct, frozen=True):
    creatures: tuple[int, ...]
    goal: Goal


class Chase(Struct, frozen=True):
    """Go after the nearest of the party, round after round."""

    creatures: tuple[int, ...]


class Plan(NamedTuple):
    creature: int
    pace: Pace
    route: tuple[Square, ...]
    stops: tuple[int, ...]  # The steps taken by the end of each round.


class Follow(Struct, frozen=True):
    """Go by exactly these routes, ending each round as planned."""

    plans: tuple[Plan, ...]

    @property
    def creatures(self) -> tuple[int, ...]:
        return tuple(plan.creature for plan in self.plans)


class Affect(Struct, frozen=True):
    """With no creatures it is a clock. With no seconds it lasts until it is ended, and 0 seconds ends it."""

    creatures: tuple[int, ...]
    name: str
    seconds: int | None


class Act(Struct, frozen=True):
    creatures: tuple[int, ...]
    verb: str  # A name in the registry of verbs.
    target: Target = None
    luck: Luck = Luck()


class Join(Struct, frozen=True):
    sheet: Sheet
    owner: int
    at: Square | None = None


class Add(Struct, frozen=True):
    sheet: Sheet
    at: Square | None = None
    count: int = 1
    owner: int | None = None
    hidden: bool = False
    load_size: Size | None = None
    side: Side = Side.ALLY
    under_ice: bool = False


class Edit(Struct, frozen=True):
    creature: int
    sheet: Sheet | None = None
    at: Square | None = None
    owner: int | UnsetType | None = UNSET
    hidden: bool | None = None
    load_size: Size | None = None
    bonus: int | None = None
    hp: int | None = None
    damage: int = 0
    nonlethal: int = 0
    healing: int = 0
    condition: Condition | None = None
    side: Side | None = None
    initiative: int | None = None


class Edits(Struct, frozen=True):
    edits: tuple[Edit, ...]
    note: str = ""  # The GM's own words for it.


class Remove(Struct, frozen=True):
    creatures: tuple[int, ...]


class Paint(Struct, frozen=True):
    """`measure` is the ice's thickness, a cliff's height or a crevasse's depth."""

    area: Area
    terrain: Terrain
    measure: int = 0
    hidden: bool = False
    elevation: int | None = None


class Shatter(Struct, frozen=True):
    """Break the ice in an area, leaving the ice around it fragile."""

    area: Area


class Thicken(Struct, frozen=True):
    """Add to the thickness of whatever ice is in an area, or with a negative change thin it."""

    area: Area
    change: int


class Shape(StrEnum):
    BURST = "burst"
    CONE = "cone"
    LINE = "line"


class Spread(Struct, frozen=True):
    """The area of a blast, from the north-west corner of a square."""

    at: Square
    feet: Annotated[int, Meta(ge=SQUARE_FEET, le=WIDEST_BLAST)]
    shape: Shape = Shape.BURST
    toward: tuple[Offset, Offset] = (0, 0)  # The slope from that corner: so far east for so far south.


class Blast(Struct, frozen=True):
    spread: Spread
    damage: int
    full: bool = False


class RaiseWall(Struct, frozen=True):
    """Along one side of an area. A height of 0 takes the wall away."""

    area: Area
    side: Direction
    height: int


class EndRound(Struct, frozen=True):
    rounds: int = 1


class Wait(Struct, frozen=True):
    minutes: int
    temperature: int | None = None
    shelter: bool | None = None


class Drift(Struct, frozen=True):
    days: int
    warm: bool = False
    heading: Direction | None = None


class Spot(Struct, frozen=True):
    pass


class SetRulings(Struct, frozen=True):
    rulings: Rulings
    temperature: int | None = None


class Finish(Struct, frozen=True):
    pass


# An action's type says who may take it.
CreatureAction = Move | Scout | Act | FiveFootStep | Teleport
Painting = Paint | Shatter | Thicken | RaiseWall
GmAction = (
    Add
    | Edits
    | Remove
    | Push
    | Chase
    | Follow
    | Painting
    | Blast
    | EndRound
    | Wait
    | Drift
    | Spot
    | SetRulings
    | Finish
)
Action = CreatureAction | Join | Affect | GmAction
