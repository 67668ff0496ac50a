"""Ready-made creatures and objects. A skill that the Bestiary leaves out gets the untrained figure."""

import re

from bot.parsing.names import fold
from bot.rules.model.sheet import Sheet, Trait
from bot.rules.model.sizes import Size
from bot.sheets.draft import Draft

_SCORES = ("str", "dex", "con", "wis")
_NUMBERS = ("hp", "level", "speed", "fortitude", "reflex", "perception")

# fmt: off
_BESTIARY = {
    #                                 Str Dex Con Wis    hp  HD  Spd Fort Ref Per
    "Horse":       (Size.LARGE,      (16, 14, 17, 13), ( 15,  2, 50,  6,  5,  6)),
    "Heavy Horse": (Size.LARGE,      (20, 18, 21, 17), ( 19,  2, 50,  8,  7,  8)),
    "Pony":        (Size.MEDIUM,     (13, 13, 14, 11), ( 13,  2, 40,  5,  4,  5)),
    "Aurochs":     (Size.LARGE,      (23, 10, 17, 11), ( 22,  3, 40,  6,  3,  9)),
    "Dog":         (Size.SMALL,      (13, 13, 15, 12), (  6,  1, 40,  4,  3,  8)),
    "Riding Dog":  (Size.MEDIUM,     (15, 15, 15, 12), ( 13,  2, 40,  5,  5,  8)),
    "Bat":         (Size.DIMINUTIVE, ( 1, 15,  6, 14), (  2,  1,  5,  0,  4,  6)),
    "Cat":         (Size.TINY,       ( 3, 15,  8, 12), (  3,  1, 30,  1,  4,  5)),
    "Fox":         (Size.TINY,       ( 9, 15, 13, 12), (  5,  1, 40,  3,  4,  8)),
    "Hawk":        (Size.TINY,       ( 6, 17, 11, 14), (  4,  1, 10,  2,  5, 14)),
    "Raven":       (Size.TINY,       ( 2, 15,  8, 15), (  3,  1, 10,  1,  4,  6)),
    "Toad":        (Size.DIMINUTIVE, ( 1, 12,  6, 15), (  2,  1,  5,  0,  3,  5)),
    "Wolf":        (Size.MEDIUM,     (13, 15, 15, 12), ( 13,  2, 50,  5,  5,  8)),
    "Elk":         (Size.MEDIUM,     (14, 17, 16, 15), ( 15,  2, 50,  6,  8,  7)),
    "Polar Bear":  (Size.LARGE,      (25, 17, 23, 16), ( 52,  5, 40, 10,  7,  8)),
    "Winter Wolf": (Size.LARGE,      (20, 13, 18, 13), ( 57,  6, 50,  9,  6, 11)),
    "Yeti":        (Size.LARGE,      (19, 12, 15, 12), ( 45,  6, 40,  6,  6, 10)),
    "Frost Giant": (Size.LARGE,      (29,  9, 21, 14), (133, 14, 40, 14,  3, 10)),
    "Mastodon":    (Size.HUGE,       (34, 12, 21, 13), (133, 14, 40, 14, 10, 24)),
    "Orca":        (Size.HUGE,       (27, 15, 16, 15), ( 67,  9,  0,  9,  8, 19)),
}
# House numbers, from Fine to Colossal.
_GENERIC_STR = ( 1,  2,  4,  8, 10, 18, 26, 34,  42)
_GENERIC_CON = (10, 10, 10, 10, 10, 14, 18, 22,  26)
_GENERIC_HP =  ( 1,  2,  4,  6, 10, 25, 60, 120, 200)
# fmt: on
_ALSO_PRINTED = {
    "Riding Dog": {"acrobatics": 6},
    "Bat": {"fly_speed": 40},
    "Cat": {"climb": 6, "stealth": 14},
    "Hawk": {"fly_speed": 60},
    "Raven": {"fly_speed": 40},
    "Toad": {"stealth": 21},
    "Wolf": {"stealth": 6},
    "Polar Bear": {"swim_speed": 20, "swim": 19, "survival": 8},
    "Winter Wolf": {"initiative": 5, "stealth": 4, "survival": 5},
    "Yeti": {"climb_speed": 30, "climb": 21, "stealth": 1},
    "Frost Giant": {"climb": 13, "stealth": 5},
    "Orca": {"swim_speed": 80, "initiative": 6, "swim": 28, "breath": 960},
}
_TRAITS = {
    Trait.ENDURANCE: {"Horse", "Heavy Horse", "Pony", "Aurochs", "Polar Bear", "Mastodon", "Orca"},
    Trait.COLD_IMMUNITY: {"Winter Wolf", "Yeti", "Frost Giant"},
    Trait.COLD_ADAPTED: {"Polar Bear", "Orca", "Mammoth"},
    Trait.DARKVISION: {"Winter Wolf", "Yeti"},
    Trait.NO_HANDS: _BESTIARY.keys() - {"Yeti", "Frost Giant"},
    Trait.BLINDSENSE: {"Bat", "Orca"},
}
_STAND_INS = {
    "Mule": "Pony",
    "Donkey": "Pony",
    "Ox": "Aurochs",
    "Sled Dog": "Riding Dog",
    "Mammoth": "Mastodon",
}


def _make_creature(name: str) -> Sheet:
    model = _STAND_INS.get(name, name)
    size, scores, numbers = _BESTIARY[model]
    draft = Draft("preset", name, size, dict(zip(_NUMBERS, numbers, strict=True)))
    draft.scores.update(zip(_SCORES, scores, strict=True))
    draft.traits.update(trait for trait, owners in _TRAITS.items() if name in owners or model in owners)
    if size <= Size.TINY:
        # The familiars' entry has them swim and climb with Dexterity.
        draft.numbers.update(swim=draft.modifier("dex"), climb=draft.modifier("dex"))
    draft.numbers.update(_ALSO_PRINTED.get(model, {}))
    return draft.finish().sheet


def _make_generic(size: Size, strength: int, con: int, hp: int) -> Sheet:
    draft = Draft("preset", f"{size.label} Creature", size, {"hp": hp}, {"str": strength, "con": con})
    return draft.finish().sheet


def _make_object(name: str, hp: int) -> Sheet:
    return Sheet(name, Size.LARGE, speed=0, hp=hp, strength=None, con=None, traits=frozenset({Trait.OBJECT}))


_SHEETS = [
    _make_object("Sled", hp=30),
    _make_object("Wagon", hp=60),
    *map(_make_creature, [*_STAND_INS, *_BESTIARY]),
    *map(_make_generic, Size, _GENERIC_STR, _GENERIC_CON, _GENERIC_HP, strict=False),
]
PRESETS: dict[str, Sheet] = {sheet.name.lower(): sheet for sheet in _SHEETS}


def label_of(sheet: Sheet) -> str:
    return f"{sheet.name} ({sheet.size.label})"


def key_for(text: str) -> str:
    """A preset's key if the text is its label, which Discord's client may send in the key's place."""
    return next((key for key, sheet in PRESETS.items() if fold(label_of(sheet)) == fold(text)), text)


def preset_in(name: str) -> Sheet | None:
    """The preset that a name ends with, in the singular or the plural: "pack horse", "dogs" or "Wolf 2"."""
    words = re.sub(r"[ #]*\d+$", "", fold(name))
    forms = {
        words,
        words.removesuffix("s"),
        words.removesuffix("es"),
        words.removesuffix("en"),
        re.sub("ves$", "f", words),
    }
    found = [key for key in PRESETS if any(f" {form}".endswith(f" {key}") for form in forms)]
    return PRESETS[max(found, key=len)] if found else None
