"""Finding a labelled number, however it is written: "Fort +6", "Swim (-)2", "Reflex save: 1 + 2 = 3"."""

import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from bot.rules.model.sheet import ability_modifier
from bot.sheets.draft import ABILITIES, SKILLS, Draft
from bot.sheets.values import to_int

LABELS = {
    "str": "str(?:ength)?",
    "dex": "dex(?:terity)?",
    "con": "con(?:st(?:itution)?)?",
    "int": "int(?:el[a-z]{0,8})?",
    "wis": "wis(?:dom)?",
    "cha": "cha(?:r|risma)?|chr",
    "hp": "hps?|hit ?points|health",
    "level": "level|lvl",
    "fortitude": "fort(?:itude)?",
    "reflex": "ref(?:l|lex|lexes)?",
    "will": "will",
    "initiative": "init(?:iative)?|ini",
    **{skill: skill for skill in SKILLS},
    "perception": "perception|percep|perc|per",
    "acrobatics": "acrobatics|acro",
}
ANY_LABEL = "|".join(LABELS.values())
_UNSIGNED = {*ABILITIES, "hp", "level"}
_LABEL = re.compile(
    rf"(?<![a-z])(?:{'|'.join(f'(?P<{name}>{words})' for name, words in LABELS.items())})(?![a-z])"
)
BRACKETS = re.compile(r"\([^()]{0,200}\)|\[[^][\n]{0,200}\]")
_SIGN = r"(?:\(?[+-]\)?\s?)"
_DIGITS = r"\d{1,9}(?:,\d{3}\b)?(?!\d|d\d|\.\d|%|(?:st|nd|rd|th)\b|'|\s?(?:ft|feet)\b|/day)"
# What may stand between a label and its number.
_FILLER = (
    r"(?>[\s:=]|\.(?=\.| ?[+:-])|(?<=\.)\.|-(?= ?[+-] ?\d)"
    r"|(?:saving throw|save|modifier|mod|bonus|total|score|maximum|max)\b"
    r"|[(\[]?(?:str|dex|con|wis)\b[)\]]?(?=[ :=]{1,3}[+-]?\d)(?<!\n...)"
    r"|[(\[][^()[\]\n]{1,60}[)\]](?= ?[:=]? ?[+-] ?\d| ?[:=] ?\d| \d+(?![^\n,;]))){0,30}?"
)
_BONUS = re.compile(
    rf"{_FILLER}(?P<open>[(\[] ?)?(?P<number>{_SIGN}?{_DIGITS})"
    r"(?(open)(?![^()[\]\n]{0,60}[)\]] ?(?:[+-]\d|\d+(?![^\n,;]))))"
)
_AMOUNT = re.compile(
    r"(?>[\s:=.-]|(?:total|score|maximum|max)\b|\([^()\n]{1,40}\)(?= ?[:=]? ?\d)"
    r"|\d{1,3}d\d{1,3}(?: ?[+-] ?\d{1,4}(?:d\d{1,3})?){0,9}"
    rf"|[+-]\d(?= ?[(\[]\d)){{0,8}}?"
    rf"(?P<open>[(\[] ?)?(?<![\dd+])(?<!\+ )(?<![\d ]-(?=\d))(?P<number>{_DIGITS})"
)
_NO_SCORE = re.compile(r"[\s:]{0,3}(?:-{1,2}(?! ?\d)|n/a|none)")
# These make it a feat's, a spell's or a passing number.
_QUALIFIED = re.compile(
    r"\b(?:great|improved|lightning|iron|focus|caster|spell|next|at|current|temp|temporary|nonlethal|of)\.? $"
)
_CONDITION = re.compile(
    r" (?:vs|against|when|while|to|on|in|for|if|bonus|racial bonus|rounds?)\b(?! armou?r| ?[:=])"
)
_WORKINGS = re.compile(
    r"(?![ )\]]*=)[^=]*(?:=|total:?) ?([+-]? ?\d{1,4})[ .)]*$|[ ,]*total:? ?([+-]? ?\d{1,4})"
)
_AFTER_RANKS = re.compile(r" ?ranks?[ ,:)]*\(?([+-] ?\d{1,4})\)?[ .,]*$")
_IN_ARMOR = re.compile(r" ?[(/,] ?([+-]? ?\d{1,4}) (?:in|with|w/) ?(?:armou?r|acp)\b")
_SPEED_LINE = re.compile(r"(?:speed|spd|move|movement)(?:[^a-z\n]|ft|feet|swim|climb|fly|burrow|land)*+\Z")
# An ability's name, and the like, may be part of a sum.
_NEXT_STATEMENT = re.compile(
    r";|, (?!total)"
    r"|(?<![a-z])(?!str|dex|con|int|wis|cha|base|rank|class|total|racial|trait|feat|misc)[a-z]+:? ?[+-]?\d"
)
_SECOND = re.compile(r" ?(?:/|of|out of|->) ?(\d{1,9})")
ALTERED = r"rag(?:e|ing|ed)|bloodrag(?:e|ing)|mutagen|enlarged|buffed|wild ?shaped?|[a-z]+ form"


class Figure(NamedTuple):
    name: str
    value: int | None  # None is a score's dash.
    start: int
    end: int
    doubt: str = ""  # Which was taken, where the label has several numbers.
    in_brackets: bool = False


def find_figures(low: str) -> list[Figure]:
    """Every labelled number in a lower-case text, in order."""
    bracketed = {at for found in BRACKETS.finditer(low) for at in range(*found.span())}
    return [figure._replace(in_brackets=figure.start in bracketed) for figure in _scan(low)]


def _scan(low: str) -> Iterator[Figure]:
    for label in _LABEL.finditer(low):
        name, start = label.lastgroup or "", label.start()
        if _QUALIFIED.search(low, max(start - 12, 0), start):
            continue
        if name in ABILITIES and (dash := _NO_SCORE.match(low, label.end())):
            yield Figure(name, None, start, dash.end())
        elif found := (_AMOUNT if name in _UNSIGNED else _BONUS).match(low, label.end()):
            rest = low[found.end() : found.end() + 120].partition("\n")[0]
            if _is_before_its_label(low, start) or (
                name in ("swim", "climb") and _is_speed(low, start, found["number"])
            ):
                continue
            if chosen := _choose(name, found, rest):
                yield Figure(name, chosen[0], start, found.end(), chosen[1])


def _is_before_its_label(low: str, label: int) -> bool:
    """In a list such as "+2 Perception / +2 Climb", the number after a label is the next line's."""
    opens_line = re.search(r"\n[+-]\d+ $", low[max(label - 6, 0) : label])
    return bool(opens_line and re.match(r"[a-z]+\n[+-]\d+ [a-z]", low[label : label + 30]))


def _is_speed(low: str, label: int, number: str) -> bool:
    """As in "Speed 30, swim 15"."""
    return number.isdigit() and bool(_SPEED_LINE.search(low, max(label - 60, 0), label))


def _choose(name: str, found: re.Match[str], rest: str) -> tuple[int, str] | None:
    """The label's own number, given what follows it on the line."""
    first = to_int(re.sub(r"[()]", "", found["number"]))
    own = _NEXT_STATEMENT.split(BRACKETS.sub("", rest), maxsplit=1)[0]
    if name not in _UNSIGNED and _CONDITION.match(rest):
        return None
    if (total := _WORKINGS.match(own)) and not (name in ABILITIES and _LABEL.search(own)):
        return to_int(total[1] or total[2]), ""
    if re.match(r" ?ranks?\b", rest):
        total = _AFTER_RANKS.match(re.split(r";|, (?=[a-z])", rest)[0])
        return (to_int(total[1]), "the figure after its ranks") if total else None
    if armored := _IN_ARMOR.match(rest):
        return to_int(armored[1]), "the total in armor"
    second = _SECOND.match(rest)
    if re.match(rf"[^,;a-z]{{0,12}}\d[^,;a-z]{{0,8}}(?:(?:when|while|in|with|if) )?(?:{ALTERED})\b", rest):
        return first, "the first figure, not the raging or altered one"
    if second and name == "hp":
        return max(first, int(second[1])), f"the larger of {first} and {second[1]}"
    if second and name in ABILITIES and int(second[1]) != ability_modifier(first):
        # Hero Lab prints 14/16 for a score that an item raises.
        return int(second[1]), f"the second figure of {first}/{second[1]}"
    return first, _describe_doubt(name, found, rest)


def _describe_doubt(name: str, found: re.Match[str], rest: str) -> str:
    if name in ABILITIES:
        other = re.match(r" ?[(\[]?([+-]? ?\d{1,2})(?![\d ]*(?:p|build))", rest)
        modifier = ability_modifier(to_int(found["number"]))
        is_second_score = other and to_int(other[1]) != modifier and not re.match(r" ?\(\d+ ?[+-]", rest)
        return "the first of several figures" if is_second_score else ""
    if re.match(r" ?[+/] ?[+-]?\d| -?\d+(?![\dd]| ?[a-z])| (?:base|class) ?\+", rest):
        return "the first of several figures"
    if name not in SKILLS and re.match(r" ?\([+-]?\d+\)", rest):
        return "the figure outside the brackets"
    if name not in _UNSIGNED and found["open"] and found["number"].isdigit():
        return "the figure in brackets, which may be its ranks"
    if name not in _UNSIGNED and re.search(r"[a-z] ?- \d+$", found.string[found.start() - 1 : found.end()]):
        return "its dash is read as a minus"
    return ""


def take(draft: Draft, figures: Iterable[Figure], rivals: Iterable[Figure] = ()) -> None:
    """Put the first figure of one name in the draft, and say so if the sheet disagrees with itself."""
    listed = sorted(figures, key=lambda figure: figure.in_brackets)
    if listed:
        first = listed[0]
        others = {one.value for one in (*listed, *rivals) if not one.in_brackets} - {first.value}
        draft.put(first.name, first.value, first.doubt)
        draft.note(first.name, describe_others(others))


def describe_others(values: Iterable[int | None]) -> str:
    listed = sorted(value for value in values if value is not None)[:3]
    return f"the sheet also gives {' and '.join(map(str, listed))}" if listed else ""
