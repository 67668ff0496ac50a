"""A creature or object in an encounter, and what follows from its numbers."""

from enum import StrEnum
from typing import Annotated

from msgspec import Meta, Struct, field

from bot.rules.model.grid import Area, Square
from bot.rules.model.sheet import Bonus, Sheet, Trait
from bot.rules.model.sizes import Size

Count = Annotated[int, Meta(ge=0, le=10**12)]
Feet = Annotated[float, Meta(ge=0, le=100_000)]
UserId = Annotated[int, Meta(ge=0, le=2**63 - 1)]


class Place(StrEnum):
    AFOOT = "afoot"
    SWIMMING = "swimming"
    SUBMERGED = "submerged"
    TRAPPED = "trapped"


class Health(StrEnum):
    WELL = "well"
    STAGGERED = "staggered"
    DISABLED = "disabled"
    UNCONSCIOUS = "unconscious"
    STABLE = "stable"
    DYING = "dying"
    DEAD = "dead"


class Pace(StrEnum):
    WALK = "walk"
    CRAWL = "crawl"
    RUN = "run"
    CHARGE = "charge"


class Face(StrEnum):
    EDGE = "edge"
    CLIFF = "cliff"
    WALL = "ice wall"
    CREVASSE = "crevasse"


class Task(StrEnum):
    TRAVEL = "travel"
    SURFACE = "surface"
    PITONS = "pitons"


class Luck(Struct, frozen=True, omit_defaults=True):
    """What a person brings to a check: a situational modifier, taking 10, or a die from a real table."""

    modifier: Bonus = 0
    take_ten: bool = False
    die: Annotated[int, Meta(ge=1, le=20)] | None = None


class Order(Struct, omit_defaults=True):
    """A standing order, carried on at the end of each round."""

    goal: Square
    task: Task = Task.TRAVEL
    pace: Pace = Pace.WALK
    route: Annotated[list[Square], Meta(max_length=2_000)] = []
    take_ten: bool = False
    party: int | None = None  # Shared by those who were sent together.
    halted: bool = False  # Something happened; it waits to be told to continue.
    rounds_worked: Count = 0


class Climb(Struct, frozen=True):
    """A face between the climber's square and `to`. `height` is the climber's, above the `foot`."""

    face: Face
    to: Square
    foot: Square
    dc: Bonus
    top: Feet
    down: bool = False
    height: Feet = 0


class Aid(Struct, frozen=True):
    """Help that is waiting for the next check, since only then is the skill known."""

    helper: int
    round: Count
    luck: Luck = Luck()


class Turn(Struct, omit_defaults=True):
    """What a creature has done this round."""

    actions_used: Annotated[int, Meta(ge=0, le=2)] = 0
    standard_used: bool = False
    feet_left: Feet = 0
    odd_diagonal: bool = False
    run_up: Feet = 0
    swam: bool | None = None  # The result of the round's one Swim check.
    crossed: Annotated[list[Square], Meta(max_length=2_000)] = []
    plunged: bool = False
    dropped: bool = False
    acted: bool = False
    done: bool = False


class Creature(Struct, omit_defaults=True):
    id: Annotated[int, Meta(ge=1, le=2**40)]
    sheet: Sheet
    at: Square  # The north-west square of its space.
    hp: Annotated[int, Meta(ge=-100_000, le=9999)]
    owner: UserId | None = None  # None is the GM.
    hidden: bool = False
    load_size: Size | None = None
    bonus: Bonus = 0  # The GM's modifier to all its checks.
    place: Place = Place.AFOOT
    prone: bool = False
    climb: Climb | None = None
    carrier: int | None = None
    puller: int | None = None
    astern: Count = 0  # Feet that the berg has left it behind, past the edge of the map.
    sunk: bool = False

    nonlethal: Count = 0
    frostbitten: bool = False
    tired: bool = False
    stable: bool = False
    awake: bool = False  # Conscious again, though still below 0 hp.
    killed: bool = False

    breath_used: Count = 0
    breath_checks: Count = 0
    drowning: Annotated[int, Meta(ge=0, le=2)] = 0
    knows_way: bool = False
    wet_rounds: Count = 0
    cold_saves: Count = 0
    exposure: Count = 0  # Minutes in the cold air since its last save.
    warm: bool = False
    rest: Count = 0  # Minutes waited since it was last warmed.
    endures_until: Count = 0  # Like `prepared_until`, a second on the game clock.
    prepared_until: Count = 0

    turn: Turn = field(default_factory=Turn)
    deeds: Count = 0  # How often it has acted, so that a button works only once.
    initiative: int | None = None
    order: Order | None = None
    last_move: tuple[Square, Square] | None = None
    came_from: Square | None = None
    aids: list[Aid] = []
    unsure_of: list[Square] = []
    sought_by: list[int] = []  # For a hidden creature, those who have had their check to notice it.

    @property
    def name(self) -> str:
        return self.sheet.name

    @property
    def size(self) -> Size:
        return self.sheet.size

    @property
    def space(self) -> Area:
        return self.space_at(self.at)

    def space_at(self, corner: Square) -> Area:
        return Area.at(corner, self.sheet.size.span)

    def feet_to(self, other: Creature) -> int:
        return self.space.feet_to(other.space)

    def has(self, *any_of: Trait) -> bool:
        return not self.sheet.traits.isdisjoint(any_of)

    @property
    def is_object(self) -> bool:
        return Trait.OBJECT in self.sheet.traits

    @property
    def is_living(self) -> bool:
        return self.sheet.con is not None and not self.has(Trait.UNDEAD, Trait.CONSTRUCT, Trait.OBJECT)

    @property
    def health(self) -> Health:
        if self.killed or (self.hp <= 0 and (not self.is_living or self.hp <= -(self.sheet.con or 0))):
            return Health.DEAD
        if self.hp < 0 and not self.awake:
            return Health.STABLE if self.stable else Health.DYING
        if self.drowning or self.nonlethal > max(self.hp, 0):
            return Health.UNCONSCIOUS
        if self.hp <= 0:
            return Health.DISABLED
        return Health.STAGGERED if self.nonlethal == self.hp else Health.WELL

    @property
    def can_act(self) -> bool:
        return not self.is_object and self.health in (Health.WELL, Health.STAGGERED, Health.DISABLED)

    @property
    def fatigued(self) -> bool:
        return self.is_living and (self.frostbitten or self.tired)

    @property
    def aloft(self) -> bool:
        return self.has(Trait.INCORPOREAL) or (self.has(Trait.FLYING) and self.can_act)

    @property
    def sinks(self) -> bool:
        return not (self.aloft or self.has(Trait.WATER_WALK))

    @property
    def in_water(self) -> bool:
        return self.place is not Place.AFOOT

    @property
    def under_water(self) -> bool:
        return self.place in (Place.SUBMERGED, Place.TRAPPED)

    @property
    def in_play(self) -> bool:
        """Whether anything can still happen to it."""
        return not self.is_object and self.health is not Health.DEAD

    @property
    def has_order(self) -> bool:
        return self.order is not None and not self.order.halted
