"""What a creature can do now, each with the chance of success that its button shows."""

from collections.abc import Iterable, Iterator
from typing import Any, NamedTuple

from bot.rules.model.actions import Target
from bot.rules.model.creature import Creature, Luck
from bot.rules.verbs.declaration import Actor, Verb
from bot.rules.verbs.refusals import why_not
from bot.rules.verbs.registry import VERBS, AnyVerb
from bot.rules.world.checks import NO_LUCK
from bot.rules.world.visibility import Sight


class Option(NamedTuple):
    verb: AnyVerb
    target: Target
    chance: float | None


def options(sight: Sight, creature: Creature, verbs: Iterable[AnyVerb] = VERBS.values()) -> list[Option]:
    """Most urgent first. Of several squares, only the best is listed."""
    actor, found = Actor(sight, creature), []
    for verb in verbs:
        for option in each_target(actor, verb):
            found.append(option)
            if not isinstance(option.target, int):
                break
    return found


def each_target(actor: Actor, verb: AnyVerb, luck: Luck = NO_LUCK) -> Iterator[Option]:
    rule: Verb[Any] = verb
    for target in () if why_not(actor, rule) else rule.targets(actor):
        if rule.objection(actor, target) is None:
            chance = rule.chance(actor, target, luck)
            if chance != 0 or rule.is_worth_any_odds:
                yield Option(verb, rule.aim_of(target), chance)
