"""What a creature may do. This one list feeds the buttons, the autocomplete and the refusals."""

from collections.abc import Iterator
from enum import Enum, auto
from itertools import islice
from typing import NamedTuple

from msgspec.structs import replace

from bot.rules import goals, obstacles, turns
from bot.rules.checks import NO_LUCK, may_take_ten
from bot.rules.model.actions import Target, Verb
from bot.rules.model.creature import Creature, Luck
from bot.rules.model.errors import RuleError, Why, require
from bot.rules.paces import HURRIED
from bot.rules.prospects import chance_of
from bot.rules.targets import Reach
from bot.rules.world.visibility import Sight


class Cost(Enum):
    FREE = auto()
    MOVE = auto()
    STANDARD = auto()
    AS_IT_GOES = auto()  # A move action at the least, which the deed itself spends.


class Option(NamedTuple):
    verb: Verb
    target: Target = None


_VERBS_COSTING = {
    Cost.FREE: "prone done stop untie drop continue again back",
    Cost.MOVE: "tie carry ride dismount hitch",
    Cost.STANDARD: "break chop gauge haul throw stabilise cut aid",
    Cost.AS_IT_GOES: "swim climb piton jump stand",
}
COSTS = {Verb(verb): cost for cost, verbs in _VERBS_COSTING.items() for verb in verbs.split()}
_AIMED_AT_SQUARES = {Verb.CLIMB, Verb.PITON, Verb.JUMP, Verb.BREAK, Verb.CHOP, Verb.GAUGE}
_NO_TARGET = {
    Verb.CLIMB: Why.NOTHING_TO_CLIMB,
    Verb.PITON: Why.NOTHING_TO_CLIMB,
    Verb.JUMP: Why.NOTHING_TO_JUMP,
    Verb.BREAK: Why.NO_ICE_IN_REACH,
    Verb.CHOP: Why.NO_ICE_IN_REACH,
    Verb.HAUL: Why.NO_ROPE,
    Verb.DROP: Why.NOT_CARRYING,
    Verb.CUT: Why.NOT_HITCHED,
}


def options(sight: Sight, creature: Creature, verbs: tuple[Verb, ...] = tuple(Verb)) -> list[Option]:
    """Everything legal now, most urgent first. Of several squares, only the best is listed."""
    reach = Reach(sight, creature)
    return [
        Option(verb, target)
        for verb in verbs
        for target in islice(legal_targets(reach, verb), 1 if verb in _AIMED_AT_SQUARES else None)
    ]


def legal_targets(reach: Reach, verb: Verb) -> Iterator[Target]:
    sight, creature = reach.sight, reach.creature
    if _obstacle(sight, creature, verb) is None:
        yield from (target for target in reach.targets_for(verb) if _has_hope(sight, creature, verb, target))


def choose(sight: Sight, creature: Creature, verb: Verb, target: Target, luck: Luck) -> Target:
    """The target that an act will use. Raises RuleError if the act is not legal."""
    details = {"who": creature.name, "verb": verb}
    if isinstance(target, int) and verb in _AIMED_AT_SQUARES:
        target = goals.visible_other(sight, creature, target).at
    if why := _obstacle(sight, creature, verb, target):
        raise RuleError(why, **details)
    resumes_run = verb is Verb.CONTINUE and creature.order is not None and creature.order.pace in HURRIED
    require_luck(creature, luck, hurrying=verb is Verb.AID or resumes_run)
    if verb is Verb.GAUGE:
        return target
    found = Reach(sight, creature).targets_for(verb)
    require(found, _NO_TARGET.get(verb, Why.NO_TARGET), **details)
    if target is None or found == [None]:
        require(len(found) == 1 or verb in _AIMED_AT_SQUARES, Why.WHICH_TARGET, **details)
        target = found[0]
    require(target in found, Why.BAD_TARGET, **details)
    require(_has_hope(sight, creature, verb, target, replace(luck, die=None)), Why.HOPELESS, **details)
    return target


def require_luck(creature: Creature, luck: Luck, *, hurrying: bool) -> None:
    require(not (luck.take_ten and luck.die), Why.TWO_KINDS_OF_LUCK)
    require(
        not luck.take_ten or may_take_ten(creature, hurrying=hurrying), Why.NO_TAKE_TEN, who=creature.name
    )


def _has_hope(sight: Sight, creature: Creature, verb: Verb, target: Target, luck: Luck = NO_LUCK) -> bool:
    # A hopeless swimmer must still try: there is nothing else to do, and a rope may come.
    return verb is Verb.SWIM or chance_of(sight, creature, verb, target, luck) != 0


def _obstacle(sight: Sight, creature: Creature, verb: Verb, target: Target = None) -> Why | None:
    return (
        obstacles.in_general(sight, creature, verb)
        or _lack_of_actions(creature, COSTS[verb])
        or obstacles.in_particular(sight, creature, verb, target)
    )


def _lack_of_actions(creature: Creature, cost: Cost) -> Why | None:
    if cost is not Cost.FREE and not turns.actions_left(creature):
        return Why.NO_ACTIONS
    return Why.NO_STANDARD if cost is Cost.STANDARD and creature.turn.standard_used else None
