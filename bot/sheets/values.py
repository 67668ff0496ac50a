"""Numbers, sizes and names as people and programs write them."""

import re
from string import capwords

from bot.parsing.names import tidy
from bot.rules.model.sheet import LONGEST_NAME
from bot.rules.model.sizes import Size

SIGNED = r"[+-]? ?\d{1,9}"
SIZES = "|".join(size.name.lower() for size in Size)
LONGEST_PHRASE = 20_000

_TYPOGRAPHY = {
    **dict.fromkeys("‐‑‒–—―−", "-"),
    **dict.fromkeys("\u00ad\u200b\ufeff", ""),
    **dict(zip("’ﬁﬂﬀ＋", ("'", "fi", "fl", "ff", "+"), strict=True)),
}
_TYPOGRAPHIC = re.compile(f"[{''.join(_TYPOGRAPHY)}]")
# Discord's "ansi" code blocks hold these.
_COLOUR_CODE = re.compile(r"\x1b\[[\d;]{0,20}m")
_NUMBER = re.compile(rf"({SIGNED})(?![\dd]|\.\d*[1-9])")
_THOUSANDS = re.compile(r"(?<=\d),(?=\d{3}\b)")
_SIZE_WORDS = {
    word: size
    for size, short in zip(
        Size, ("f", "d dim", "t", "s sm", "m med", "l lg", "h", "g grg", "c col"), strict=True
    )
    for word in (size.name.lower(), *short.split())
}


def straighten(text: str) -> str:
    """Swap a typesetter's dashes, quotes and ligatures for the keyboard's."""
    return _TYPOGRAPHIC.sub(lambda found: _TYPOGRAPHY[found[0]], _COLOUR_CODE.sub("", text))


def simplify(text: str) -> str:
    """One short, lower-case line with single spaces."""
    return " ".join(straighten(text[:LONGEST_PHRASE]).lower().split())


def to_int(signed: str) -> int:
    return int(re.sub(r"[\s,]", "", signed))


def read_number(text: str) -> int | None:
    """The whole number that the text starts with. Dice and fractions are not one."""
    found = _NUMBER.match(_THOUSANDS.sub("", simplify(text)))
    return to_int(found[1]) if found else None


def read_size(text: str) -> Size | None:
    word = re.match(r"[a-z]+", simplify(text))
    return _SIZE_WORDS.get(word[0]) if word else None


def count_hit_dice(text: str) -> int | None:
    """The number of Hit Dice: 5 for both "5 HD; 2d8+3d10+10" and "(2d8)+(3d10)+10"."""
    if stated := re.search(r"\b(\d{1,9}) ?hd\b", text):
        return int(stated[1])
    return sum(map(int, re.findall(r"\b(\d{1,9})d\d", text))) or None


def clean_name(text: str) -> str:
    """One visible line that fits a sheet; empty if nothing is left."""
    name = tidy(_COLOUR_CODE.sub("", text[: LONGEST_NAME * 20]))
    if name.isupper():
        name = re.sub(r"(?<=[-(\"])\w|(?<=\b\w')\w", lambda letter: letter[0].upper(), capwords(name))
    return tidy(name[:LONGEST_NAME])
