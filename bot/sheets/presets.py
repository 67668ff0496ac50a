"""Ready-made creatures and objects. A skill that the Bestiary leaves out gets the untrained figure."""

import re

from bot.parsing.names import fold
from bot.rules.model.sheet import Sheet, Trait
from bot.rules.model.sizes import Size
from bot.sheets.draft import KEY_ABILITIES, SKILLS, Draft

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
    "Bunyip":      (Size.MEDIUM,     (13, 16, 13, 11), ( 32,  5, 10,  5,  7,  8)),
    "Charda":      (Size.SMALL,      (16, 15, 19, 12), ( 85,  9, 20,  7, 10, 13)),
    "Draugr":      (Size.MEDIUM,     (17, 10, None, 10), (19, 3, 30,  2,  1,  6)),
    "Ice Troll":   (Size.LARGE,      (19, 18, 16, 10), ( 45,  6, 30,  8,  8,  9)),
    "Small Ice Elemental": (Size.SMALL,  (12,  8, 13, 11), (13,  2, 20,  4,  2,  5)),
    "Ice Elemental":       (Size.MEDIUM, (16, 10, 15, 11), (30,  4, 20,  6,  4,  7)),
    "Large Ice Elemental": (Size.LARGE,  (20, 12, 17, 11), (68,  8, 20,  9,  7, 11)),
    "Huge Ice Elemental":  (Size.HUGE,   (24, 16, 19, 11), (95, 10, 20, 11, 10, 13)),
}
# Level 3, with a full first Hit Die, the average rounded up after it, and favored class hit points.
_ADVENTURERS = {
    #                                  Str Dex Con Wis   hp Lvl Spd Fort Ref Per  Armor check penalty
    "Brynja the Fighter": (Size.MEDIUM, (17, 13, 14, 12), (31, 3, 30, 5, 2, 1), 3),  # Human, breastplate.
    "Dorrec the Cleric":  (Size.MEDIUM, (14, 10, 16, 17), (30, 3, 20, 6, 1, 3), 6),  # Dwarf, scale, shield.
    "Pim the Rogue":      (Size.SMALL,  (10, 18, 12, 12), (24, 3, 20, 3, 8, 9), 0),  # Halfling, leather.
    "Saelith the Wizard": (Size.MEDIUM, ( 8, 16, 11, 12), (17, 3, 30, 1, 4, 6), 0),  # Elf.
    "Ukko the Barbarian": (Size.MEDIUM, (18, 14, 15, 10), (35, 3, 30, 5, 3, 0), 3),  # Half-orc, hide.
    "Nettle the Ranger":  (Size.SMALL,  (12, 16, 14, 14), (31, 3, 20, 5, 6, 10), 1),  # Gnome, studded.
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
    "Bunyip": {"swim_speed": 50, "swim": 9, "stealth": 10},
    "Charda": {"swim_speed": 60, "swim": 18, "stealth": 18, "survival": 10},
    "Draugr": {"swim_speed": 30, "swim": 11, "climb": 9, "stealth": 6},
    "Ice Troll": {"survival": 4},
    "Small Ice Elemental": {"swim_speed": 60, "swim": 9, "stealth": 8},
    "Ice Elemental": {"swim_speed": 60, "swim": 11, "stealth": 7},
    "Large Ice Elemental": {"swim_speed": 60, "initiative": 5, "swim": 13, "stealth": 8},
    "Huge Ice Elemental": {"swim_speed": 60, "initiative": 7, "swim": 15, "stealth": 8},
}
# What ranks, class skills, race and feats add. Three ranks in a class skill are 6.
_TRAINING = {
    "Brynja the Fighter": {"swim": 6, "climb": 6, "survival": 6, "initiative": 4},
    "Dorrec the Cleric": {"heal": 6},
    "Pim the Rogue": {"swim": 6, "climb": 8, "acrobatics": 8, "stealth": 6},
    "Saelith the Wizard": {"swim": 1, "initiative": 4},
    "Ukko the Barbarian": {"swim": 6, "climb": 6, "survival": 6, "acrobatics": 6},
    "Nettle the Ranger": {"swim": 6, "climb": 6, "survival": 6, "stealth": 6, "heal": 6},
}
_ELEMENTALS = {name for name in _BESTIARY if name.endswith("Elemental")}
_WATER_BREATHERS = {"Bunyip", "Charda", "Draugr", *_ELEMENTALS}
_MONSTERS_WITH_HANDS = {"Yeti", "Frost Giant", "Ice Troll", "Charda", "Draugr", *_ELEMENTALS}
_TRAITS = {
    Trait.ENDURANCE: {
        "Horse",
        "Heavy Horse",
        "Pony",
        "Aurochs",
        "Polar Bear",
        "Mastodon",
        "Orca",
        "Nettle the Ranger",
    },
    Trait.COLD_IMMUNITY: {"Winter Wolf", "Yeti", "Frost Giant", "Ice Troll", "Charda", *_ELEMENTALS},
    Trait.COLD_ADAPTED: {"Polar Bear", "Orca", "Mammoth"},
    Trait.DARKVISION: {
        "Winter Wolf",
        "Yeti",
        "Ice Troll",
        *_WATER_BREATHERS,
        "Dorrec the Cleric",
        "Ukko the Barbarian",
    },
    Trait.NO_HANDS: _BESTIARY.keys() - _MONSTERS_WITH_HANDS,
    Trait.NO_BREATH: _WATER_BREATHERS,
    Trait.ICE_GLIDE: _ELEMENTALS,
    Trait.UNDEAD: {"Draugr"},
    Trait.OUTFIT: set(_ADVENTURERS),
    Trait.BLINDSENSE: {"Bat", "Orca"},
}
_STAND_INS = {
    "Mule": "Pony",
    "Donkey": "Pony",
    "Ox": "Aurochs",
    "Sled Dog": "Riding Dog",
    "Mammoth": "Mastodon",
}


def _start_draft(name: str, size: Size, scores: tuple[int | None, ...], numbers: tuple[int, ...]) -> Draft:
    model = _STAND_INS.get(name, name)
    draft = Draft("preset", name, size, dict(zip(_NUMBERS, numbers, strict=True)))
    draft.scores.update(zip(_SCORES, scores, strict=True))
    draft.traits.update(trait for trait, owners in _TRAITS.items() if name in owners or model in owners)
    return draft


def _make_creature(name: str) -> Sheet:
    model = _STAND_INS.get(name, name)
    size, scores, numbers = _BESTIARY[model]
    draft = _start_draft(name, size, scores, numbers)
    if size <= Size.TINY:
        # The familiars' entry has them swim and climb with Dexterity.
        draft.numbers.update(swim=draft.modifier("dex"), climb=draft.modifier("dex"))
    draft.numbers.update(_ALSO_PRINTED.get(model, {}))
    return draft.finish().sheet


def _make_adventurer(name: str) -> Sheet:
    size, scores, numbers, check_penalty = _ADVENTURERS[name]
    draft = _start_draft(name, size, scores, numbers)
    for field in KEY_ABILITIES.keys() - draft.numbers.keys():
        untrained, _ = draft.estimate_untrained(field)
        penalty = check_penalty if SKILLS.get(field) in ("str", "dex") else 0
        draft.put(field, untrained + _TRAINING[name].get(field, 0) - penalty)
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
# The keys of the presets that start as foes. The rest start as allies.
FOES = frozenset(
    name.lower()
    for name in (
        "Wolf",
        "Winter Wolf",
        "Polar Bear",
        "Orca",
        "Mastodon",
        "Mammoth",
        "Bunyip",
        *_MONSTERS_WITH_HANDS,
    )
)
# Ready-made player characters, keyed as the presets are.
ADVENTURERS: dict[str, Sheet] = {name.lower(): _make_adventurer(name) for name in _ADVENTURERS}


def label_of(sheet: Sheet) -> str:
    return f"{sheet.name} ({sheet.size.label})"


_OTHER_NAMES = {fold(label_of(sheet)): key for key, sheet in PRESETS.items()} | {
    fold(form.format(PRESETS[key].size.label)): key
    for key in map(str.lower, _ELEMENTALS)
    for form in ("{} ice elemental", "ice elemental ({})", "ice elemental, {}")
}


def key_for(text: str) -> str:
    """A preset's key if the text is its label, which Discord may send instead, or names its size."""
    return _OTHER_NAMES.get(fold(text), text)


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
