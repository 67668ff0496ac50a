"""A line of speeds, such as "30 ft. (20 ft. in armor), swim 15 ft."."""

import re

from bot.rules.model.sheet import Trait
from bot.sheets.draft import Draft
from bot.sheets.values import simplify

_MODE = r"(swim|climb|fly|flight|burrow|jet|walk|land)(?:ming|ing)?"
_FEET = r"(?<!\d)(\d{1,9})(?: ?(?:ft\b\.?|feet|'))?"
_MODE_FIRST = re.compile(rf"\b{_MODE}(?: speed)?[ :(=]{{0,3}}{_FEET}")
_MODE_LAST = re.compile(rf"{_FEET}[ (]{{0,2}}{_MODE}\b")
_ENDS_WITH_MODE = re.compile(rf"{_MODE_LAST.pattern}\)?(?: speed)?(?: \([a-z]+\))?\.?$")
_ARMOR = r"(?:armou?r|barding|plate|mail)"
_ARMORED = re.compile(
    rf"{_FEET}[ (]{{0,2}}(?:(?:in |with |w/ ?)(?!no |o )(?:[a-z-]+ ){{0,2}}{_ARMOR}|armou?red)"
)
_ARMOR_FIRST = re.compile(rf"\b(?:(?:in|with) {_ARMOR}|armou?red):? (\d[^();]{{0,60}})")
_ALL_IN_ARMOR = re.compile(
    rf"[(;] ?((?=[^();]*{_MODE}\b)[^();]{{1,80}}?) (?:in|with) (?!no )(?:[a-z-]+ ){{0,2}}{_ARMOR}"
)
_OTHER_UNIT = re.compile(r"\b(\d{1,4}(?:[.,]\d)?) ?(m|meters?|metres?|sq|squares?)\b(?!\))")
_WHERE = re.compile(r"(?<=burrow) \([a-z ]{1,40}\)")  # As in "burrow (ice only) 20 ft.".
_LONGEST_LINE = 600
_FIELDS = {"swim": "swim_speed", "climb": "climb_speed", "fly": "fly_speed", "flight": "fly_speed"}


def read_speeds(draft: Draft, text: str) -> None:
    line, converted = _OTHER_UNIT.subn(_convert_to_feet, _WHERE.sub("", simplify(text)[:_LONGEST_LINE]))
    line = _ARMOR_FIRST.sub(r"\1 in armor", line)
    if both := _ALL_IN_ARMOR.search(line):
        _read_both_sets(draft, line[: both.start()], both[1])
        return
    modes, rest = _split_modes(line)
    for mode, feet in reversed(modes):
        if mode in _FIELDS:
            draft.put(_FIELDS[mode], int(feet), "converted to feet" if converted else "")
    land = " ".join([*(feet for mode, feet in modes if mode in ("walk", "land")), rest])
    _read_land_speed(draft, land, has_other_modes=bool(modes))
    if converted:
        draft.note("speed", "converted to feet")


def _read_both_sets(draft: Draft, unarmored: str, armored: str) -> None:
    """As in "40 ft., swim 30 ft. (30 ft., swim 20 ft. in armor)"."""
    read_speeds(draft, unarmored)
    slowed = Draft(draft.layout)
    read_speeds(slowed, armored)
    for name, feet in slowed.numbers.items():
        if feet:
            draft.put(name, feet, "the speed in armor")


def infer_flying(draft: Draft) -> None:
    """Only a creature that cannot walk starts in the air. The rest start where the ice matters."""
    if draft.numbers.get("fly_speed") and draft.numbers.get("speed") == 0:
        draft.traits.add(Trait.FLYING)
        draft.note("traits", "flying, as it has a fly speed and no land speed")


def slow_for_armor(speed: int) -> int:
    return speed - speed // 15 * 5


def _convert_to_feet(found: re.Match[str]) -> str:
    amount = float(found[1].replace(",", "."))
    return f"{5 * round(amount / 1.5 if found[2].startswith('m') else amount)} ft."


def _split_modes(line: str) -> tuple[list[tuple[str, str]], str]:
    """The named speeds, and the text that is left."""
    if _ENDS_WITH_MODE.search(line) and not _MODE_FIRST.match(line):
        return [(mode, feet) for feet, mode in _MODE_LAST.findall(line)], _MODE_LAST.sub("", line)
    return _MODE_FIRST.findall(line), _MODE_FIRST.sub("|", line)


def _read_land_speed(draft: Draft, text: str, has_other_modes: bool) -> None:
    own, _, others = text.partition("|")
    figures = [int(feet) for feet in re.findall(_FEET, re.sub(r"\(\d+ squares\)", "", own))]
    if not figures:
        doubt = "no land speed comes first" if re.search(r"\d", others) else ""
        draft.put("speed", 0 if has_other_modes else None, doubt)
    elif (armored := _ARMORED.search(own)) or (
        (armored := _ARMORED.search(others)) and int(armored[1]) == slow_for_armor(figures[0])
    ):
        draft.put("speed", int(armored[1]), "the speed in armor")
    elif len(set(figures)) > 1 or re.search(_ARMOR, others):
        draft.put("speed", figures[0], "the first of several speeds listed")
    else:
        draft.put("speed", figures[0], "not a multiple of 5: is it in feet?" if figures[0] % 5 else "")
