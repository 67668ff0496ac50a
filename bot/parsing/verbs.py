"""What a creature is told to do."""

from bot.parsing.names import pick
from bot.rules.model.actions import Verb

_VERBS = {verb.value: verb for verb in Verb} | {
    "back off": Verb.BACK,
    "break out": Verb.BREAK,
    "climb out": Verb.CLIMB,
    "go prone": Verb.PRONE,
    "pass": Verb.DONE,
    "pitons": Verb.PITON,
    "repeat": Verb.AGAIN,
    "rope": Verb.THROW,
    "stabilize": Verb.STABILISE,
    "stand up": Verb.STAND,
}


def read_verb(text: str) -> Verb:
    return pick(text, _VERBS, "action")
