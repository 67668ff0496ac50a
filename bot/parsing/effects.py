"""The name of an effect, and how long it lasts."""

import re

from bot.parsing.measures import read_seconds, simplify
from bot.parsing.names import fold, quoted, tidy
from bot.rules.hazards.effects import SPELLS
from bot.rules.model.creature import LONGEST_EFFECT
from bot.rules.model.encounter import ROUND_SECONDS
from bot.rules.model.errors import RefusedError

LONGEST_DAYS = 365
_EXAMPLES = "3 rounds, 5 min, 2 hours or off"
_OTHER_NAMES = {
    "flying": "fly",
    "enlarge": "enlarge person",
    "reduce": "reduce person",
    "resist energy (cold)": "resist cold",
    "resist energy cold": "resist cold",
}
# Without spaces, so that "waterwalk" and "water-walk" are the spell too.
_SPELLS = {
    typed.replace(" ", ""): spell
    for typed, spell in (dict(zip(SPELLS, SPELLS, strict=True)) | _OTHER_NAMES).items()
}


def read_effect(text: str) -> str:
    """A spell's own name, however it was typed. Any other name stays as it is."""
    name = tidy(text)
    if not 0 < len(name) <= LONGEST_EFFECT:
        raise RefusedError(f"An effect's name needs from 1 to {LONGEST_EFFECT} visible characters.")
    return _SPELLS.get(fold(name).replace(" ", ""), name)


def read_duration(text: str) -> int:
    """In seconds. 0 ends the effect."""
    plain = simplify(text)
    if plain in ("off", "end", "stop", "0"):
        return 0
    rounds = re.fullmatch(r"(?:for )?(\d+|a|one) ?(?:r|rds?|rnds?|rounds?)\.?", plain)
    if rounds:
        seconds = ROUND_SECONDS * (int(rounds[1]) if rounds[1].isdigit() else 1)
    else:
        seconds = read_seconds(text, _EXAMPLES)
    if not ROUND_SECONDS <= seconds <= LONGEST_DAYS * 24 * 60 * 60:
        raise RefusedError(f"An effect lasts from 1 round to {LONGEST_DAYS} days, not {quoted(text)}.")
    return seconds
