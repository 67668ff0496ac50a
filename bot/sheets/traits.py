"""Traits, cold resistance and held breath, from the words that every format uses for them."""

import re
from typing import NamedTuple

from bot.rules.model.sheet import Trait
from bot.sheets.draft import Draft
from bot.sheets.speeds import infer_flying
from bot.sheets.values import simplify

ROUNDS_PER_MINUTE = 10


class Features(NamedTuple):
    """Each kind of text apart, since "cold" means one thing as a subtype and another as a weakness."""

    kind: str = ""  # Type and subtypes.
    who: str = ""  # Race and classes.
    senses: str = ""
    immunities: str = ""
    resistances: str = ""
    feats: str = ""
    qualities: str = ""
    constant_spells: str = ""
    gear: str = ""
    prose: str = ""
    speeds: str = ""
    environment: str = ""


_COLD = r"cold\b(?![ -](?:iron|weather|resist|\d))"
# Where to look, what for, the trait, and the reason if it is an inference. The first row to match wins.
_SIGNS = (
    ("senses", r"dark ?vision", Trait.DARKVISION, ""),
    ("senses", r"blind ?sense", Trait.BLINDSENSE, ""),
    ("immunities", _COLD, Trait.COLD_IMMUNITY, ""),
    ("qualities", rf"immun(?:e|ity) (?:to |\(){_COLD}|cold immunity", Trait.COLD_IMMUNITY, ""),
    ("feats", r"endurance(?<!bear's endurance)[bm]?\b", Trait.ENDURANCE, ""),
    ("kind", r"undead", Trait.UNDEAD, ""),
    ("kind", r"construct", Trait.CONSTRUCT, ""),
    ("kind", r"incorporeal", Trait.INCORPOREAL, ""),
    ("qualities", r"incorporeal(?=[,;]|$)", Trait.INCORPOREAL, ""),
    ("qualities", r"no breath\b", Trait.NO_BREATH, ""),
    ("qualities", r"ice[ -]?glide", Trait.ICE_GLIDE, ""),
    ("speeds", r"ice[ -]?glide", Trait.ICE_GLIDE, ""),
    ("speeds", r"burrow[^,;()]{0,20}(?:\([^()]{0,30})?\bice\b", Trait.ICE_GLIDE, "burrowing through ice"),
    ("qualities", r"ice[ -]burrow", Trait.ICE_GLIDE, "burrowing through ice"),
    ("senses", r"blind ?sight", Trait.BLINDSENSE, "blindsight"),
    ("senses", r"dragon senses", Trait.DARKVISION, "dragon senses"),
    ("senses", r"dragon senses", Trait.BLINDSENSE, "dragon senses"),
    ("senses", r"see in darkness", Trait.DARKVISION, "see in darkness"),
    ("kind", _COLD, Trait.COLD_IMMUNITY, "the cold subtype"),
    ("kind", r"undead|construct|elemental", Trait.NO_BREATH, "its type"),
    ("kind", r"aquatic|water\b", Trait.NO_BREATH, "its subtype, which breathes water"),
    ("qualities", r"amphibious|water ?breathing|breathes? water", Trait.NO_BREATH, "breathing water"),
    ("constant_spells", r"water breathing", Trait.NO_BREATH, "a constant spell"),
    ("constant_spells", r"endure elements", Trait.CONSTANT_ENDURE_ELEMENTS, "a constant spell"),
    ("constant_spells", r"water walk", Trait.WATER_WALK, "a constant spell"),
    ("constant_spells", r"feather fall", Trait.FEATHER_FALL, "a constant spell"),
    ("gear", r"cold-? ?weather (?:outfit|cloth)|outfit[ ,(]{1,3}cold", Trait.OUTFIT, "its gear"),
    ("gear", r"boots of the winterlands", Trait.CONSTANT_ENDURE_ELEMENTS, "boots of the winterlands"),
    ("gear", r"ring of feather fall", Trait.FEATHER_FALL, "its ring"),
    ("gear", r"ring of water walk", Trait.WATER_WALK, "its ring"),
    ("gear", r"necklace of adaptation", Trait.NO_BREATH, "a necklace of adaptation"),
)
_PATTERNS = [(place, re.compile(rf"\b(?:{sign})"), trait, why) for place, sign, trait, why in _SIGNS]
_DARK_SEEING_RACE = re.compile(
    r"\b(dwarf|duergar|orc|goblin|hobgoblin|kobold|drow|svirfneblin|aasimar|tiefling|dhampir|fetchling"
    r"|ifrit|oread|sylph|undine|ratfolk|changeling|wayang)\b"
)
_ENERGY = r"(?:acid|electricity|fire|sonic)"
_LISTED_RESISTANCE = re.compile(rf"\bcold(?:(?:,| and|, and) {_ENERGY}){{0,4}}[ :(]{{1,3}}(\d{{1,9}})")
_RESISTS_COLD = r"\b(?:cold resist(?:ance)?|resist(?:ance)?(?: to|,|:)? \(?cold)"
_NAMED_RESISTANCE = re.compile(rf"{_RESISTS_COLD}[ :()]{{1,3}}(\d{{1,9}})")
_RACIAL_RESISTANCE = re.compile(r"(?:celestial|fiendish|shadowy) resistance")
_MULTIPLES = {"two": 2, "three": 3, "four": 4, "five": 5, "six": 6, "eight": 8, "ten": 10}
_STATED_BREATH = re.compile(
    r"breath for (?:a number of )?(rounds|minutes) equal to "
    rf"(\d{{1,3}}|{'|'.join(_MULTIPLES)}) ?(?:times|x|×|\?)"
)


def read_features(draft: Draft, features: Features) -> None:
    """Call this once the scores and speeds are in the draft."""
    features = Features(*map(simplify, features))
    for place, pattern, trait, why in _PATTERNS:
        if trait not in draft.traits and pattern.search(getattr(features, place)):
            draft.traits.add(trait)
            draft.note("traits", why and f"{trait} from {why}")
    _read_resistance(draft, features)
    _read_breath(draft, features)
    _judge_icewalking(draft, features)
    _judge_climate(draft, features)
    infer_flying(draft)


def infer_darkvision(draft: Draft, race: str) -> None:
    """Go by the race, for sheets on which players seldom write their senses down."""
    if Trait.DARKVISION not in draft.traits and (found := _DARK_SEEING_RACE.search(simplify(race))):
        draft.traits.add(Trait.DARKVISION)
        draft.note("traits", f"darkvision from its race ({found[1]})")


def _read_resistance(draft: Draft, features: Features) -> None:
    amounts = _LISTED_RESISTANCE.findall(features.resistances) + _NAMED_RESISTANCE.findall(features.qualities)
    if amounts:
        draft.put("cold_resistance", max(map(int, amounts)))
    elif racial := _RACIAL_RESISTANCE.search(features.qualities):
        draft.put("cold_resistance", 5, f"the usual amount for {racial[0]}")
    elif re.search(_RESISTS_COLD, features.qualities) or re.search(_COLD, features.resistances):
        draft.note("cold_resistance", "it resists cold, but no amount is given")


def _read_breath(draft: Draft, features: Features) -> None:
    con = draft.scores.get("con")
    if not con or Trait.NO_BREATH in draft.traits or "hold breath" not in features.qualities:
        return
    if stated := _STATED_BREATH.search(features.prose):
        unit, multiple = stated[1], _MULTIPLES.get(stated[2]) or int(stated[2])
    elif re.search(
        "lizardfolk|crocodile|reptilian", f"{simplify(draft.name)} {features.who} {features.kind}"
    ):
        unit, multiple = "rounds", 4
    else:
        unit, multiple = "minutes", 6
    rounds = multiple * con * (ROUNDS_PER_MINUTE if unit == "minutes" else 1)
    draft.put("breath", rounds, f"hold breath: {'' if stated else 'taken as '}{multiple} × Con {unit}")


def _judge_climate(draft: Draft, features: Features) -> None:
    """A wolf of "cold or temperate forests" is no arctic animal."""
    climates = set(re.findall(r"\b(?:cold|arctic|temperate|warm|tropical)\b", features.environment))
    if re.search(r"\banimal\b", features.kind) and climates and climates <= {"cold", "arctic"}:
        draft.traits.add(Trait.COLD_ADAPTED)
        draft.note("traits", "cold-adapted, as an animal whose environment is cold")


def _judge_icewalking(draft: Draft, features: Features) -> None:
    """Two abilities share the name, and only the arctic druid's spares thin ice."""
    if not re.search(r"\bice[ -]?walking", features.qualities):
        return
    if "druid" in features.who:
        draft.traits.add(Trait.ICE_WALKING)
        draft.note("traits", "ice-walking, as an arctic druid does not break thin ice")
    else:
        draft.note("traits", "not ice-walking: its icewalking gives grip, but it still loads thin ice")
