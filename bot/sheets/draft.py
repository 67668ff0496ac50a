"""A character while it is being read: every reader fills in a draft, and the draft accounts for the gaps."""

from dataclasses import dataclass, field

import msgspec
from msgspec.inspect import IntType, StructType, UnionType, type_info

from bot.rules.model.errors import RefusedError
from bot.rules.model.sheet import Sheet, Trait, ability_modifier
from bot.rules.model.sizes import Size
from bot.sheets.refusals import other_game
from bot.sheets.values import clean_name, read_number, simplify

ABILITIES = ("str", "dex", "con", "int", "wis", "cha")
SKILLS = {
    "swim": "str",
    "climb": "str",
    "perception": "wis",
    "survival": "wis",
    "acrobatics": "dex",
    "stealth": "dex",
    "heal": "wis",
}
KEY_ABILITIES = {"fortitude": "con", "reflex": "dex", "initiative": "dex", **SKILLS}
_KEPT_SCORES = {"str": "strength", "con": "con"}
MOVEMENT_BONUS = 8
STEALTH_PER_SIZE = 4


class Reading(msgspec.Struct, frozen=True):
    """`assumed` gives the reason for each field of the sheet that is not simply a printed value."""

    sheet: Sheet
    layout: str
    assumed: dict[str, str]


@dataclass
class Draft:
    layout: str
    name: str = ""
    size: Size | None = None
    # By the names of the sheet's fields.
    numbers: dict[str, int] = field(default_factory=dict)
    # By three-letter names. None is the stat block's dash.
    scores: dict[str, int | None] = field(default_factory=dict)
    traits: set[Trait] = field(default_factory=set)
    assumed: dict[str, str] = field(default_factory=dict)

    def put(self, name: str, number: int | None, reason: str = "") -> None:
        """Record a number, if there is one, with the reason if it was not simply printed."""
        if number is not None:
            self.numbers[name] = number
            self.note(name, reason)

    def note(self, name: str, reason: str) -> None:
        if reason:
            self.assumed[name] = f"{self.assumed[name]}; {reason}" if name in self.assumed else reason

    def note_score(self, ability: str, reason: str) -> None:
        """Only Str and Con are kept, so a note on another score is dropped."""
        if ability in _KEPT_SCORES:
            self.note(_KEPT_SCORES[ability], reason)

    def put_score(self, ability: str, text: str) -> None:
        """Programs print a missing score as a dash, a star or a zero."""
        score = read_number(text)
        if score is not None or simplify(text) in ("-", "--", "*", "n/a", "none"):
            self.scores[ability] = score or None

    def put_skills(self, totals: dict[str, str]) -> None:
        """Take what the hazards need from a whole list of skills, by lower-case name."""
        if "perception" not in totals and totals.keys() & {"spot", "listen"}:
            raise other_game("D&D 3.5")
        if totals.keys() >= {"computers", "piloting"}:
            raise other_game("Starfinder")
        for skill in SKILLS:
            self.put(skill, read_number(totals.get(skill, "")))

    def modifier(self, ability: str) -> int:
        return ability_modifier(self.scores.get(ability))

    def bodily_bonus(self, skill: str) -> int:
        """What size gives to Stealth, and a swim or climb speed to its skill."""
        if skill == "stealth":
            return STEALTH_PER_SIZE * (Size.MEDIUM - (self.size or Size.MEDIUM))
        return MOVEMENT_BONUS if self.numbers.get(f"{skill}_speed") else 0

    def finish(self) -> Reading:
        self._fill_gaps()
        numbers = {name: self.scores[ability] for ability, name in _KEPT_SCORES.items()} | self.numbers
        for name, number in numbers.items():
            _check_range(name, number)
        fields = {"name": self.name, "size": self.size, "traits": self.traits, **numbers}
        return Reading(msgspec.convert(fields, Sheet), self.layout, self.assumed)

    def _fill_gaps(self) -> None:
        self.name = clean_name(self.name)
        if not self.name:
            self.name, self.assumed["name"] = "Unnamed", "no name found"
        if self.size is None:
            self.size, self.assumed["size"] = Size.MEDIUM, "not listed: Medium"
        for ability in _KEPT_SCORES:
            if ability not in self.scores:
                self.scores[ability] = 10
                self.note_score(ability, "not listed: 10")
        for name, usual in (("speed", 30), ("level", 1)):
            if name not in self.numbers:
                self.put(name, usual, f"not listed: {usual}")
        if "hp" not in self.numbers:
            level = self.numbers["level"]
            guess = max(5 + level * (5 + self.modifier("con")), level)
            self.put("hp", guess, "not listed: a guess from level and Con")
        for name in KEY_ABILITIES:
            if name not in self.numbers:
                self.put(name, *self.estimate_untrained(name))

    def estimate_untrained(self, name: str) -> tuple[int, str]:
        ability, bonus = KEY_ABILITIES[name], self.bodily_bonus(name)
        reason = f"not listed: {ability.title()} modifier" if ability in self.scores else "not listed: +0"
        if bonus:
            reason += f", {bonus:+} for {'size' if name == 'stealth' else f'a {name} speed'}"
        return self.modifier(ability) + bonus, reason


def _list_ranges() -> dict[str, IntType]:
    sheet = type_info(Sheet)
    assert isinstance(sheet, StructType)
    return {
        each.name: kind
        for each in sheet.fields
        for kind in (each.type.types if isinstance(each.type, UnionType) else [each.type])
        if isinstance(kind, IntType)
    }


_RANGES = _list_ranges()


def _check_range(name: str, number: int | None) -> None:
    lowest, highest = _RANGES[name].ge or 0, _RANGES[name].le or 0
    if number is not None and not lowest <= number <= highest:
        raise RefusedError(
            f"I read {name.replace('_', ' ')} as {number}, but it must be from {lowest} to {highest}. "
            "Correct it and send it again, or type the numbers with /character new."
        )
