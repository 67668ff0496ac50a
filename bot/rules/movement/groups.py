"""A command to several creatures: each does what it can, and the rest are named."""

from collections.abc import Callable, Iterable

from bot.rules.model.creature import Creature
from bot.rules.model.errors import RuleError, Why
from bot.rules.movement.events import LeftOut
from bot.rules.world.scene import Scene

_OF_THE_COMMAND = (Why.OFF_MAP, Why.NO_LANDMARK, Why.GONE)
_NOT_WORTH_TELLING = (Why.IS_OBJECT, Why.ALREADY_THERE)


def for_each_who_can[T](
    scene: Scene, group: Iterable[Creature], do: Callable[[Creature], T], verb: str | None = None
) -> list[T]:
    """`do` must raise any RuleError before it changes anything. The command is refused only if nobody can."""
    done, refusals, is_unseen = [], [], True
    for creature in group:
        was_hidden = creature.hidden
        try:
            done.append(do(creature))
            is_unseen &= was_hidden
        except RuleError as error:
            if error.why in _OF_THE_COMMAND:
                raise
            refusals.append((creature, error.with_traceback(None)))  # That would hold the whole scene.
    if refusals and not done:
        raise next((error for _, error in refusals if error.why is not Why.IS_OBJECT), refusals[0][1])
    for creature, refusal in refusals:
        if refusal.why not in _NOT_WORTH_TELLING:
            # To the players, a command that only the hidden carried out was never given.
            scene.tell(LeftOut(creature.who, refusal.why, verb, secret=is_unseen))
    return done
