"""What it takes to declare a verb: its cost, what it needs, its targets, its chance and what it does."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from enum import Enum, Flag, IntEnum, auto
from functools import cached_property

from bot.rules.model.actions import Target
from bot.rules.model.creature import Creature, Luck
from bot.rules.model.dice import Check
from bot.rules.model.errors import Why
from bot.rules.model.grid import SQUARE_FEET, Square, line
from bot.rules.model.position import Climb, Depth
from bot.rules.movement.climbing import climbs_in_reach
from bot.rules.movement.goals import visible_other
from bot.rules.movement.step_costs import Mover
from bot.rules.world import checks, teams
from bot.rules.world.scene import Scene
from bot.rules.world.visibility import Sight


class Cost(Enum):
    FREE = auto()
    MOVE = auto()
    STANDARD = auto()
    FULL_ROUND = auto()
    AS_IT_GOES = auto()  # A move action at the least, which the verb itself spends.


class Needs(Flag):
    NOTHING = 0
    HANDS = auto()
    OWN_FEET = auto()  # Not riding or carried.
    FOOTING = auto()  # Not in the water or on a face, itself or on its mount.
    MOBILITY = auto()
    A_ROLL = auto()  # It cannot take 10.


class Urgency(IntEnum):
    """The order in which verbs are offered."""

    ESCAPE = auto()
    CAUTION = auto()
    RESCUE = auto()
    OTHER = auto()


class Actor:
    """A creature and its surroundings as the players know them, which do not change while it is asked."""

    def __init__(self, sight: Sight, creature: Creature) -> None:
        self.sight, self.encounter, self.creature = sight, sight.encounter, creature

    @cached_property
    def mover(self) -> Mover:
        return Mover(self.sight, self.creature)

    @cached_property
    def climbs(self) -> list[Climb]:
        return climbs_in_reach(self.sight, self.creature)

    @cached_property
    def others(self) -> list[tuple[int, Creature]]:
        """Each with its distance: first whoever may need help, then the nearest."""
        creature = self.creature
        others = [
            one for one in self.encounter.creatures if one.id != creature.id and one.hidden == creature.hidden
        ]
        pairs = [(creature.feet_to(other), other) for other in others]
        return sorted(pairs, key=lambda pair: (not (pair[1].in_water or pair[1].climb), pair[0]))

    def chance(self, kind: Check, dc: int, luck: Luck) -> float:
        return checks.chance(self.encounter, self.creature, kind, dc, luck)

    def is_on_same_side_of_ice(self, other: Creature) -> bool:
        return self.creature.is_trapped == other.is_trapped and other.depth is not Depth.SUNK

    def can_touch(self, other: Creature) -> bool:
        """Alongside, with no ice, cliff, wall or crevasse's depth between them."""
        pair = [teams.bearer_of(self.encounter, one) for one in (self.creature, other)]
        if self.creature.feet_to(other) > SQUARE_FEET or not self.is_on_same_side_of_ice(other):
            return False
        if pair[0] is pair[1] or pair[0].climb or pair[1].climb:
            return pair[0] is pair[1]
        smaller, larger = sorted(pair, key=lambda one: one.size)
        toward = next(iter(line(smaller.at, larger.space.fit(smaller.at, smaller.size.span))), smaller.at)
        step = Mover(self.sight, smaller).step(smaller.at, toward)
        return step is not None and (step.climb is None or step.climb.is_out_of_water)


class Verb[T](ABC):
    """`T` is what it is aimed at. Mark each verb `@final`, so that mypy finds whatever it leaves out."""

    needs = Needs.OWN_FEET
    urgency = Urgency.OTHER
    is_worth_any_odds = False  # It is offered even with no chance at all.
    finds_routes = False  # Which may take a while.

    @property
    def name(self) -> str:
        return type(self).__name__.lower()

    @property
    @abstractmethod
    def cost(self) -> Cost: ...

    def obstacle(self, actor: Actor) -> Why | None:
        """What rules it out, whatever the target."""
        return None

    @abstractmethod
    def targets(self, actor: Actor) -> Sequence[T]:
        """Those in reach, best first."""

    @abstractmethod
    def aim_of(self, target: T) -> Target:
        """How an action names a target."""

    def named(self, actor: Actor, aim: Square | int) -> Sequence[T]:
        """The targets that an action could mean. A creature stands for its square."""
        square = visible_other(actor.sight, actor.creature, aim).at if isinstance(aim, int) else aim
        return [target for target in self.targets(actor) if self.aim_of(target) in (square, None)]

    def objection(self, actor: Actor, target: T) -> Why | None:
        """What rules out one target."""
        return None

    def chance(self, actor: Actor, target: T, luck: Luck) -> float | None:
        """The percentage on its button. None where there is no check, or its DC is not known."""
        return None

    @abstractmethod
    def perform(self, scene: Scene, creature: Creature, target: T) -> None: ...


class Untargeted(Verb[None]):
    def targets(self, actor: Actor) -> Sequence[None]:
        return [None]

    def aim_of(self, target: None) -> None:
        return None


class AtCreature(Verb[Creature]):
    reach = SQUARE_FEET

    def targets(self, actor: Actor) -> Sequence[Creature]:
        return [other for feet, other in actor.others if feet <= self.reach]

    def aim_of(self, target: Creature) -> int:
        return target.id

    def named(self, actor: Actor, aim: Square | int) -> Sequence[Creature]:
        if isinstance(aim, int):
            aim = visible_other(actor.sight, actor.creature, aim).id
        return [other for other in self.targets(actor) if aim in (other.id, other.at)]
