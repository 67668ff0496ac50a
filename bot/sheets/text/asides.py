"""The parts of a sheet that are not the character's own numbers: a companion, or itself while raging."""

import re
from itertools import islice, takewhile
from typing import NamedTuple

from bot.sheets.draft import ABILITIES, SKILLS, Draft
from bot.sheets.text.labels import ALTERED, ANY_LABEL, Figure, find_figures
from bot.sheets.text.markup import SPOILER_END, lower

_COMPANION = r"companion|familiar|eidolon|mount|steed|cohort|phantom|pet"
_COMPANION_HEADING = re.compile(
    rf"(?!sq |feats|special)\W*(?:[\w']+[ ,(-]+){{0,4}}(?:{_COMPANION})s?\b(?: ?[:(,-]|.{{0,30}}$)"
)
_BEAST = re.compile(r"[lnc][gne]? \w+ (?:animal|magical beast|vermin)\b")
_ALTERED_HEADING = re.compile(
    rf"\W*(?:(?!not)\w+ ){{0,2}}(?:{ALTERED})(?: stat\w*)?\W*(?:$|(?:ac|{ANY_LABEL})\W{{1,3}}\d)"
)
PUBLISHED = re.compile(r"cr:? ?\d.{0,100}xp")
_ANIMAL_MIND = re.compile(r"\bint(?:elligence)?:? [12]\b")
_MOST_HEADINGS = 12
_TELLING = ("hp", "str", "con", "fortitude", "reflex")


class Aside(NamedTuple):
    owner: str
    figures: list[Figure]


def split_asides(lines: str) -> tuple[str, list[Aside]]:
    """The character's own lines, and the rest."""
    rows, asides = lines.split("\n"), []
    low = lower(lines).split("\n")
    headings = list(
        islice(((at, owner) for at in range(len(low)) if (owner := _name_owner(low, at))), _MOST_HEADINGS)
    )
    figures = [find_figures(row) for row in low] if headings else []
    for start, owner in headings:
        end = _find_end(low, figures, start, is_companion=owner == "a companion") if rows[start] else start
        inside = [figure for row in figures[start:end] for figure in row]
        outside = [figure for row in (*figures[:start], *figures[end:]) for figure in row]
        if _disagree(inside, outside):
            asides.append(Aside(owner, inside))
            for at in range(start, end):
                rows[at], low[at], figures[at] = "", "", []
    return "\n".join(rows), asides


def note_asides(draft: Draft, asides: list[Aside]) -> None:
    for owner, figures in asides:
        for name, value in {figure.name: figure.value for figure in reversed(figures)}.items():
            if name in _TELLING and value != (draft.scores | draft.numbers).get(name):
                (draft.note_score if name in ABILITIES else draft.note)(
                    name, f"not the {value} given for {owner}"
                )


def _name_owner(low: list[str], at: int) -> str:
    row = low[at][:200]
    if _COMPANION_HEADING.match(row):
        # A book's notes on taking its animal as a companion leave no doubt whose numbers are whose.
        is_book = "starting statistics" in " ".join(low[at : at + 4]) and PUBLISHED.search(" ".join(low[:at]))
        return "" if is_book else "a companion"
    # A spoiler may be titled with only the name of an animal, whose Int is 1 or 2.
    if row.endswith(":") and SPOILER_END in (below := low[at + 1 : at + 40]):
        inside = below[: below.index(SPOILER_END)]
        if _ANIMAL_MIND.search(" ".join(takewhile(lambda line: not line.endswith(":"), inside))):
            return "a companion"
    # Hero Lab prints a familiar under its master, with no heading. A bestiary's next entry has XP.
    if _BEAST.match(row) and not any(line.startswith("xp") for line in low[max(at - 3, 0) : at]):
        return "a companion" if any("humanoid" in line for line in low[:at]) else ""
    return "rage or another form" if _ALTERED_HEADING.match(row) else ""


def _find_end(low: list[str], figures: list[list[Figure]], start: int, *, is_companion: bool) -> int:
    """An aside runs until the sheet gives one of its numbers again, or goes on with the character's."""
    if figures[start] and not is_companion:
        return start + 1
    earlier = {_kind(figure) for row in figures[:start] for figure in row}
    seen: set[str] = set()
    last = start
    for at in range(start, len(low)):
        kinds = {_kind(figure) for figure in figures[at] if not figure.in_brackets or at == start}
        is_new_part = "" in low[last:at] or not is_companion
        if low[at] == SPOILER_END:
            return at
        if not seen and "base statistics" in low[at]:
            return start
        if (
            not seen
            and at > start
            and (at > start + 8 or kinds == {"skills"} or _COMPANION_HEADING.match(low[at][:200]))
        ):
            return start
        if (kinds & seen) - {"skills"} or (seen and earlier and is_new_part and kinds - earlier):
            return next((gap for gap in range(last + 1, at) if not low[gap]), last + 1)
        if kinds:
            seen, last = seen | kinds, at
    return len(low) if is_companion else last + 1


def _kind(figure: Figure) -> str:
    return "skills" if figure.name in SKILLS else figure.name


def _disagree(inside: list[Figure], outside: list[Figure]) -> bool:
    """Whether the numbers under a heading differ from the rest. If not, they are the character's own."""
    given = [{one.value for one in outside if one.name == name and not one.in_brackets} for name in _TELLING]
    return any(
        values and one.name == name and one.value not in values
        for name, values in zip(_TELLING, given, strict=True)
        for one in inside
    )
