"""Thicknesses and lengths of time."""

import re
import unicodedata
from fractions import Fraction
from math import ceil, floor, isfinite

import pytimeparse2

from bot.parsing.names import quoted
from bot.rules.book.thin_ice import TABLE
from bot.rules.model.cells import INCH
from bot.rules.model.errors import RefusedError
from bot.rules.model.sites import THICKEST_ICE

_INCHES_IN = {
    r'in|ins|inch|inches|"|\'\'': Fraction(1),
    r"ft|foot|feet|'": Fraction(12),
    r"mm|millimet(?:er|re)s?": Fraction(10, 254),
    r"cm|centimet(?:er|re)s?": Fraction(100, 254),
    r"m|met(?:er|re)s?": Fraction(10_000, 254),
}
_NUMBER = r"(?:(?P<whole>\d+) )?(?P<fraction>\d+/0*[1-9]\d*)|(?P<decimal>\d+(?:[.,]\d*)?|[.,]\d+)"
_AMOUNT = re.compile(rf"(?:{_NUMBER}) ?-?(?P<unit>[a-z\"']*)\.?")
_FEET_AND_INCHES = re.compile(r"(\d+ ?(?:ft|foot|feet|'))[.,]? ?(\d.*)")
_JOINING_HYPHEN = re.compile(r"^(\d+(?=-\d+/\d)|\d+'(?=-[\d.]+\"$))-")  # As in 1-1/2 and 1'-6".
_PLAIN = str.maketrans(
    {"″": '"', "“": '"', "”": '"', "′": "'", "’": "'", "‘": "'", "–": "-", "—": "-", "−": "-"}
)
_TIME_SPELLINGS = {
    r"^(?:every|for) ": "",
    r"^half an? ": "0.5 ",
    r"^(?:an? )?(?=[a-z])": "1 ",
    r" and ": " ",
    r"(?<=\d),(?=\d{1,2}(?!\d))": ".",
}
_TIME_PART = r"(?:\d+(?:\.\d+)?|\.\d+) ?[a-z]+,? ?"
_LONGEST_TEXT = 60
_THICKNESS_EXAMPLES = "Try 3 in, 1.5 ft, 8 cm or 1 1/2 in."


def simplify(text: str) -> str:
    """Lower case, with plain marks. Overlong text becomes empty, since its start alone could mislead."""
    spaced = re.sub(r"(?=[¼-¾⅐-⅞])", " ", text.translate(_PLAIN))
    plain = " ".join(unicodedata.normalize("NFKC", spaced).replace("⁄", "/").casefold().split())
    return plain if len(plain) <= _LONGEST_TEXT else ""


def read_thickness(text: str) -> int:
    """One thickness, in hundredths of an inch. A bare number is inches."""
    thinnest, thickest = read_thickness_range(text)
    if thinnest != thickest:
        raise RefusedError(f"{quoted(text)} is a range, and this takes one thickness. {_THICKNESS_EXAMPLES}")
    return thinnest


def read_thickness_range(text: str) -> tuple[int, int]:
    """One thickness, or two such as "2-8 in". The first takes the second's unit if it has none."""
    plain = _JOINING_HYPHEN.sub(r"\1 ", simplify(text).removesuffix(" thick"))
    ends = [_amount(end, text) for end in re.split(r" ?(?:-(?= ?[\d.])|\bto\b|\.\.) ?", plain, maxsplit=1)]
    unit = ends[-1][1] or Fraction(1)
    low, high = (_hundredths(number * (own or unit), text) for number, own in (ends[0], ends[-1]))
    return min(low, high), max(low, high)


def _amount(plain: str, typed: str) -> tuple[Fraction, Fraction | None]:
    """A number, and the inches in its unit."""
    if both := _FEET_AND_INCHES.fullmatch(plain):
        (feet, _), (rest, unit) = _amount(both[1], typed), _amount(both[2], typed)
        return feet * 12 + rest * (unit or 1), Fraction(1)
    match = _AMOUNT.fullmatch(plain)
    units = [inches for names, inches in _INCHES_IN.items() if match and re.fullmatch(names, match["unit"])]
    if not match or (match["unit"] and not units):
        raise RefusedError(f"{quoted(typed)} is not a thickness. {_THICKNESS_EXAMPLES}")
    if re.fullmatch(r"[1-9]\d{0,2},\d{3}", match["decimal"] or ""):
        raise RefusedError(
            f"The comma in {quoted(typed)} could mark thousands or decimals. Write 1.5 or 1500."
        )
    return _number(match), units[0] if units else None


def _number(match: re.Match[str]) -> Fraction:
    return Fraction(match["fraction"] or match["decimal"].replace(",", ".")) + int(match["whole"] or 0)


def _hundredths(inches: Fraction, typed: str) -> int:
    """Convert inches, rounding so as never to cross into another row of the thin ice table."""
    exact = inches * INCH
    if not 0 < exact <= THICKEST_ICE:
        raise RefusedError(
            f"Ice can be from just over 0 to 50 ft thick, not {quoted(typed)}. {_THICKNESS_EXAMPLES}"
        )
    return ceil(exact) if exact > TABLE[-1].thinnest - 1 else max(1, floor(exact))


def read_seconds(text: str, examples: str) -> int:
    """A length of time. A number needs its unit: "5" could be seconds, minutes or days."""
    plain = simplify(text).removesuffix(".")
    for loose, strict in _TIME_SPELLINGS.items():
        plain = re.sub(loose, strict, plain)
    plain = re.sub(
        r"(?:(?P<whole>\d+) )?(?P<fraction>\d+/[1-9]\d*)", lambda m: f"{float(_number(m)):f}", plain
    )
    if re.search(r"\d$", plain):
        raise RefusedError(f"{quoted(text)} needs a unit. Try {examples}.")
    seconds = pytimeparse2.parse(plain) if re.fullmatch(rf"(?:{_TIME_PART})+", plain) else None
    if not isinstance(seconds, int | float) or not isfinite(seconds):
        raise RefusedError(f"{quoted(text)} is not a length of time. Try {examples}.")
    return round(seconds)
