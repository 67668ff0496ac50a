"""Names: tidying a new one, and finding the one that was meant."""

import unicodedata
from collections.abc import Mapping, Sequence
from difflib import get_close_matches
from functools import lru_cache

from bot.rules.model.errors import RefusedError
from bot.rules.model.sheet import LONGEST_NAME

_PLAIN_MARKS = str.maketrans("-‐‑–—_‘’ʼ“”", "      '''\"\"")
_JOINERS = "\u200c\u200d"  # Part of Persian spelling, and of compound emoji.
_BLANKS = "\u115f\u1160\u2800\u3164\uffa0"  # Letters and symbols that are drawn as nothing.
_MOST_LISTED = 8


def quoted(text: str) -> str:
    """Someone's own words, short enough to repeat in a refusal."""
    return f"“{tidy(text)[:40]}”"


def tidy(text: str) -> str:
    """One line, without the controls that would reorder or hide the text around it. Empty if invisible."""
    kept = "".join(filter(_is_allowed, " ".join(text.split())))
    is_visible = any(
        unicodedata.category(character)[0] not in "MZ" for character in set(kept) - set(_JOINERS)
    )
    return unicodedata.normalize("NFC", " ".join(kept.split())) if is_visible else ""


def is_clean(text: str) -> bool:
    """Whether it could have been typed, give or take the spaces around a number that was added."""
    return tidy(text).split() == text.split() and all(map(_is_allowed, text))


def read_name(text: str) -> str:
    name = tidy(text)
    if not 0 < len(name) <= LONGEST_NAME:
        raise RefusedError(f"A name needs from 1 to {LONGEST_NAME} visible characters.")
    return name


def _is_allowed(character: str) -> bool:
    is_control = unicodedata.category(character) in ("Cc", "Cf", "Cs", "Zl", "Zp")
    return character in _JOINERS or not (is_control or character in _BLANKS)


@lru_cache(maxsize=1024)
def fold(text: str) -> str:
    """The text without case, accents, hyphens or a phone's curly quotes, for comparing."""
    letters = unicodedata.normalize("NFKD", tidy(text).translate(_PLAIN_MARKS))
    return "".join(c for c in letters if not unicodedata.combining(c)).casefold()


def matches(text: str, names: list[str]) -> list[str]:
    """The names that match exactly, or else loosely, or else by their start, or else by a later word's."""
    exact, wanted = tidy(text).casefold(), fold(text)
    if same := [name for name in names if name.casefold() == exact]:
        return same
    folded = {name: fold(name) for name in names} if wanted else {}
    return (
        [name for name, key in folded.items() if key == wanted]
        or [name for name, key in folded.items() if key.startswith(wanted)]
        or [name for name, key in folded.items() if f" {wanted}" in key]
    )


def pick[T](text: str, choices: Mapping[str, T], kind: str, examples: Sequence[str] = ()) -> T:
    """The one choice that the text matches. A refusal offers near misses, `examples` or the choices."""
    found = matches(text, list(choices))
    if len({id(choices[name]) for name in found}) == 1:
        return choices[found[0]]
    if found:
        raise RefusedError(f"{quoted(text)} could be {_listed(found)}. Type more of the name.")
    near = get_close_matches(tidy(text)[:64], choices, n=3) or list(examples or choices)
    advice = f"Try {_listed(near)}." if near else "There are none yet."
    raise RefusedError(f"No {kind} is called {quoted(text)}. {advice}")


def _listed(names: list[str]) -> str:
    shown = names[:_MOST_LISTED] + ["another"] * (len(names) > _MOST_LISTED)
    return " or ".join(filter(None, [", ".join(shown[:-1]), shown[-1]]))
