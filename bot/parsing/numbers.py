"""A character's numbers and traits as typed: "hp 30, swim +5" and "darkvision, -flying"."""

import re
from collections.abc import Mapping
from typing import Any

import msgspec
from msgspec.structs import asdict

from bot.parsing.names import pick, quoted
from bot.rules.model.errors import RefusedError
from bot.rules.model.sheet import Sheet, Trait
from bot.rules.model.sizes import Size

# Each number on a sheet, by the name that people know it by.
LABELS = {
    "hp": "hp",
    "level": "Level",
    "strength": "Str",
    "con": "Con",
    "speed": "Speed",
    "swim_speed": "Swim speed",
    "climb_speed": "Climb speed",
    "fly_speed": "Fly speed",
    "fortitude": "Fort",
    "reflex": "Ref",
    "initiative": "Init",
    "swim": "Swim",
    "climb": "Climb",
    "perception": "Perception",
    "survival": "Survival",
    "acrobatics": "Acrobatics",
    "stealth": "Stealth",
    "heal": "Heal",
    "cold_resistance": "Cold resistance",
    "breath": "Breath",
}
SIZES = {size.name.lower(): size for size in Size}

_FIELDS = {field.replace("_", " "): field for field in LABELS} | {
    label: field for field, label in LABELS.items()
}
_FIELDS |= {
    "max hp": "hp",
    "hit points": "hp",
    "constitution": "con",
    "hit dice": "level",
    "resist cold": "cold_resistance",
}
# "AC" must not be taken for the start of "Acrobatics".
_NOT_NEEDED = {"ac", "bab", "cmb", "cmd", "cr", "dex", "int", "wis", "cha", "will"}
_TRAITS = {trait.value: trait for trait in Trait} | {
    "outfit": Trait.OUTFIT,
    "immune to cold": Trait.COLD_IMMUNITY,
}
_PAIR = re.compile(
    r"([a-z][a-z _]*?) ?[:=]? ?([+-]? ?\d{1,9}|-|none)(?: ?(ft|feet)\b\.?| rounds)?(?:[ ,;]+|\.?$)"
)
# A sense's range, as in "darkvision 60 ft.", changes nothing here.
_BETWEEN_TRAITS = re.compile(r"[,;]| and | (?=[+-])|(?:(?<=vision)|(?<=sense)) \d+ ?(?:ft\.?|feet)?")
_DASHES = str.maketrans("–—−\n·", "---;;")


def read_numbers(text: str) -> dict[str, int | None]:
    """Numbers by the sheet's field names. A dash gives None, as for a missing score in a stat block."""
    rest = " ".join(text.translate(_DASHES).casefold().split()).strip(" ,;")
    numbers: dict[str, int | None] = {}
    while rest:
        match = _PAIR.match(rest)
        if not match:
            raise RefusedError(
                f"I cannot read {quoted(rest)}. Give names and whole numbers, such as hp 30, Swim +5."
            )
        field = _field(match[1], in_feet=bool(match[3]))
        if field in numbers:
            raise RefusedError(f"{LABELS[field]} is given twice. Give it once; a speed is like swim 20 ft.")
        numbers[field] = None if match[2] in ("-", "none") else int(match[2].replace(" ", ""))
        rest = rest[match.end() :]
    return numbers


def _field(name: str, *, in_feet: bool) -> str:
    """As in a stat block, "swim 20 ft" is a speed and "Swim +5" a skill."""
    if name in _NOT_NEEDED:
        raise RefusedError(f"The ice does not care about {quoted(name)}. Leave it out and send the rest.")
    field = pick(name, _FIELDS, "number")
    if not in_feet or field.endswith("speed"):
        return field
    if f"{field}_speed" not in LABELS:
        raise RefusedError(f"{LABELS[field]} is not measured in feet. Give the number alone.")
    return f"{field}_speed"


def read_traits(text: str, current: frozenset[Trait]) -> frozenset[Trait]:
    """Add each trait that is named, or with a minus take it away. "none" clears them all."""
    traits = set(current)
    for word in filter(None, map(str.strip, _BETWEEN_TRAITS.split(text.translate(_DASHES).casefold()))):
        if word == "none":
            traits.clear()
        else:
            trait = pick(word.lstrip("+- "), _TRAITS, "trait")
            (traits.discard if word.startswith("-") else traits.add)(trait)
    return frozenset(traits)


def changed(sheet: Sheet, changes: Mapping[str, Any]) -> Sheet:
    """The sheet with some fields replaced, each within its range."""
    try:
        return msgspec.convert(asdict(sheet) | dict(changes), Sheet)
    except msgspec.ValidationError as error:
        field = str(error).rpartition("$.")[2].strip("`")
        limit = re.search(r"([<>])= (-?\d+)", str(error))
        rule = f"at {'most' if limit[1] == '<' else 'least'} {limit[2]}" if limit else "a whole number"
        raise RefusedError(f"{LABELS.get(field, field)} must be {rule}.") from None


def read_options(numbers: str | None = None, **given: object) -> dict[str, object]:
    """The fields that a command's options fill in."""
    return read_numbers(numbers or "") | {field: value for field, value in given.items() if value is not None}


def revised(sheet: Sheet, numbers: str | None = None, traits: str | None = None, **given: object) -> Sheet:
    """The sheet with whichever options were filled in."""
    return changed(
        sheet, read_options(numbers, **given) | {"traits": read_traits(traits or "", sheet.traits)}
    )
