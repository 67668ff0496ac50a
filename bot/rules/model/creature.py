"""A creature or object in an encounter, and what follows from its numbers."""

from enum import StrEnum
from typing import Annotated

from msgspec import Meta, Struct, field

from bot.rules.model.events import UserId, Who
from bot.rules.model.grid import Area, Square
from bot.rules.model.position import STANDING, Afoot, Carried, Climb, Count, Depth, Feet, InWater, Position
from bot.rules.model.sheet import Bonus, Sheet, Trait
from bot.rules.model.sizes import Size

LONGEST_EFFECT = 60
MOST_EFFECTS = 12
LEVITATE = "levitate"
LONGEST_ROUTE = 50_000


class Health(StrEnum):
    WELL = "well"
    STAGGERED = "staggered"
    DISABLED = "disabled"
    UNCONSCIOUS = "unconscious"
    STABLE = "stable"
    DYING = "dying"
    DEAD = "dead"


class Side(StrEnum):
    ALLY = "ally"
    FOE = "foe"


class Pace(StrEnum):
    WALK = "walk"
    CRAWL = "crawl"
    RUN = "run"
    CHARGE = "charge"

    @property
    def is_hurried(self) -> bool:
        return self in (Pace.RUN, Pace.CHARGE)


class Task(StrEnum):
    TRAVEL = "travel"
    SURFACE = "surface"
    PITONS = "pitons"
    CHASE = "chase"
    SCOUT = "scout"
    FOLLOW = "follow"


IN_FILE = (Task.SCOUT, Task.FOLLOW)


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
    route: Annotated[list[Square], Meta(max_length=LONGEST_ROUTE)] = []
    take_ten: bool = False
    party: int | None = None  # Shared by those who were sent together.
    halted: bool = False  # Something happened; it waits to be told to continue.
    rounds_worked: Count = 0
    # If the GM's odds planned it: how many squares of the route are left at the end of each round to come.
    stops: Annotated[list[Count], Meta(max_length=LONGEST_ROUTE)] = []
    dares: Square | None = None  # The far side of the one climb, jump or stretch of ice to risk.
    tracks: Annotated[list[Square], Meta(max_length=LONGEST_ROUTE)] = []  # Its last steps, for its loads.
    hoped_from: Square | None = None  # Where a scout was last told to go on, and how far it has walked since.
    feet_walked: Count = 0

    @property
    def goes_on(self) -> bool:
        """A chase needs no telling to continue."""
        return self.task is Task.CHASE or not self.halted


class AidOffer(Struct, frozen=True):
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
    moved: bool = False
    stepped: bool = False  # It took a 5-foot step.
    done: bool = False


class Breath(Struct, omit_defaults=True):
    """What has happened since a creature last had air."""

    used: Count = 0
    checks: Count = 0
    drowning: Annotated[int, Meta(ge=0, le=2)] = 0
    knows_way: bool = False


class Cold(Struct, omit_defaults=True):
    """What the cold has done to a creature since it was last warm."""

    rounds: Count = 0  # In the water, or in air of extreme cold.
    saves: Count = 0
    exposure: Count = 0  # Minutes waited in cold air since its last save.
    warm: bool = False
    rest: Count = 0  # Minutes waited since it was last warmed.
    endures_until: Count = 0  # Like `prepared_until`, a second on the game clock.
    prepared_until: Count = 0


class Effect(Struct, frozen=True):
    """A spell or a label on a creature, or one of the GM's clocks."""

    name: Annotated[str, Meta(min_length=1, max_length=LONGEST_EFFECT)]
    until: Count | None  # A second on the game clock.


Effects = Annotated[list[Effect], Meta(max_length=MOST_EFFECTS)]


class Creature(Struct, omit_defaults=True):
    id: Annotated[int, Meta(ge=1, le=2**40)]
    sheet: Sheet
    at: Square  # The north-west square of its space. Only `displace` changes this and `position`.
    hp: Annotated[int, Meta(ge=-100_000, le=9999)]
    owner: UserId | None = None  # None is the GM.
    hidden: bool = False
    side: Side = Side.ALLY
    load_size: Size | None = None
    bonus: Bonus = 0  # The GM's modifier to all its checks.
    position: Position = STANDING
    puller: int | None = None  # Whoever is next ahead of it in harness.
    effects: Effects = []
    natural: Sheet | None = None  # Its own sheet, while effects change `sheet`.

    nonlethal: Count = 0
    frostbitten: bool = False
    tired: bool = False
    stable: bool = False
    awake: bool = False  # Conscious again, though still below 0 hp.
    killed: bool = False
    breath: Breath = field(default_factory=Breath)
    cold: Cold = field(default_factory=Cold)

    turn: Turn = field(default_factory=Turn)
    deeds: Count = 0  # How often it has acted, so that a button works only once.
    initiative: int | None = None
    tie_break: Annotated[float, Meta(ge=-1_000, le=1_000)] | None = None  # If not its initiative modifier.
    order: Order | None = None
    last_move: tuple[Square, Square] | None = None
    came_from: Square | None = None
    aids: list[AidOffer] = []
    unsure_of: list[Square] = []
    sought_from: dict[int, Count] = {}  # If hidden: how far off each watcher was at its last check, by id.

    @property
    def name(self) -> str:
        return self.sheet.name

    @property
    def who(self) -> Who:
        return Who(self.id, self.sheet.name)

    @property
    def size(self) -> Size:
        return self.sheet.size

    @property
    def own_sheet(self) -> Sheet:
        return self.natural or self.sheet

    @property
    def load(self) -> Size:
        """The size that it weighs on the ice, which grows and shrinks with it."""
        return self.load_size.shifted(self.size - self.own_sheet.size) if self.load_size else self.size

    @property
    def in_party(self) -> bool:
        return self.side is Side.ALLY and not self.hidden

    @property
    def breathes(self) -> bool:
        return self.is_living and not self.has(Trait.NO_BREATH)

    @property
    def lives_under_ice(self) -> bool:
        return self.sheet.swim_speed > 0 and not self.breathes and self.can_act

    @property
    def space(self) -> Area:
        return self.space_at(self.at)

    def space_at(self, corner: Square) -> Area:
        return Area.at(corner, self.sheet.size.span)

    def feet_to(self, other: Creature) -> int:
        return self.space.feet_to(other.space) + abs(self.astern - other.astern)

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
        if self.breath.drowning or self.nonlethal > max(self.hp, 0):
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
        """Flying takes a will, but levitation holds up the helpless and objects too."""
        return self.has(Trait.INCORPOREAL) or (
            self.has(Trait.FLYING)
            and (self.can_act or any(effect.name == LEVITATE for effect in self.effects))
            and not self.is_trapped
        )

    @property
    def sinks(self) -> bool:
        return not (self.aloft or self.has(Trait.WATER_WALK))

    @property
    def prone(self) -> bool:
        return isinstance(self.position, Afoot) and self.position.prone

    @property
    def is_afoot(self) -> bool:
        return isinstance(self.position, Afoot)

    @property
    def climb(self) -> Climb | None:
        return self.position if isinstance(self.position, Climb) else None

    @property
    def carrier(self) -> int | None:
        return self.position.carrier if isinstance(self.position, Carried) else None

    @property
    def water(self) -> InWater | None:
        if isinstance(self.position, Carried):
            return self.position.water
        return self.position if isinstance(self.position, InWater) else None

    @property
    def depth(self) -> Depth | None:
        return water.depth if (water := self.water) else None

    @property
    def astern(self) -> int:
        return water.astern if (water := self.water) else 0

    @property
    def in_water(self) -> bool:
        return self.water is not None

    @property
    def under_water(self) -> bool:
        return self.depth not in (None, Depth.SURFACE)

    @property
    def is_trapped(self) -> bool:
        return self.depth is Depth.TRAPPED

    @property
    def in_play(self) -> bool:
        """Whether anything can still happen to it."""
        return not self.is_object and self.health is not Health.DEAD

    @property
    def has_order(self) -> bool:
        return self.order is not None and not self.order.halted
