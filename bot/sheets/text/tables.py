"""Putting each number after its label, where a sheet has them in rows or the other way round."""

import re

from bot.sheets.text.labels import ANY_LABEL, LABELS

_SAVE_INITIALS = re.compile(
    r"\b(?:f/r/w\b|saves:?(?= ?[+-]?\d+/[+-]?\d+/))"
    r"|\bf:? ?([+-]\d+)[ ,;/]+r:? ?([+-]\d+)[ ,;/]+w:? ?(?=[+-]\d)",
    re.IGNORECASE,
)
_HEADER = rf"(?:{ANY_LABEL}|ac|touch|cmb|cmd|bab|speed)\b"
_CELL = r"[+-]?\d{1,4}\b(?: ?\([^()]{1,12}\)| ft\.?)?"
_ROWS = re.compile(
    rf"\b((?>{_HEADER}[\s/,]{{0,3}}){{3,}}+)(?:[\s:)]|-(?!\d))*+((?>{_CELL}[\s/,]{{0,3}}){{0,16}})",
    re.IGNORECASE,
)
_SCORE = "|".join(LABELS[name] for name in ("str", "dex", "con", "int", "wis", "cha"))
_SAVE = "|".join(LABELS[name] for name in ("fortitude", "reflex", "will"))
_BACKWARDS = re.compile(
    rf"(?:\b\d\d? (?:{_SCORE})\b[\s,;/]{{0,3}}+){{6}}(?![:(+-]|\d+(?![\d/]* ?(?:hp|ac)\b))"
    rf"|(?:[+-]\d\d? (?:{_SAVE})\b[\s,;/]{{0,3}}+){{3}}(?![:(+\d-])"
    r"|\bskills(?: ?\([^()]{1,30}\))?[\s:]{1,4}(?:[+-]\d\d? [a-z][^\d\n+,;-]{1,40}+[\s,;]{0,3}+){2,}(?!\d)"
    r"|(?:^[+-]\d\d? [a-z].{1,80}(?:\n|\Z)){3,}"
    r"|(?:^|(?<=\()|(?<=[,;] ))\d{1,4}(?:/\d{1,4})? (?:hp|hit points)\b(?! ?[:=]| \d++(?! ac))",
    re.IGNORECASE | re.MULTILINE,
)
_DASH_AFTER_LABEL = re.compile(r"\b(?:str|strength|hp|hit points) ?- ?\d", re.IGNORECASE)


def put_labels_first(lines: str) -> str:
    if _DASH_AFTER_LABEL.search(lines) and re.search(r"(?i)\b(?:dex|dexterity|fort|fortitude) ?- ?\d", lines):
        # No score is negative, so on this sheet a lone dash is a colon.
        lines = re.sub(r"(?<=[A-Za-z])(?: - |-(?=\d)|- )(?=[+-]?\d)", ": ", lines)
    lines = _SAVE_INITIALS.sub(
        lambda found: f"Fort {found[1]}, Ref {found[2]}, Will " if found[1] else "Fort/Ref/Will", lines
    )
    return _BACKWARDS.sub(_swap, _ROWS.sub(_pair_up, lines))


def _pair_up(rows: re.Match[str]) -> str:
    labels = re.findall(_HEADER, rows[1], re.IGNORECASE)
    cells = re.findall(_CELL, rows[2])
    if len(cells) < len(labels):
        return rows[0]
    if len(cells) > len(labels) and labels[0].lower().startswith("str"):
        # The signed ones are modifiers.
        cells = [cell for cell in cells if cell[0].isdigit()]
    return ", ".join(f"{label} {cell}" for label, cell in zip(labels, cells, strict=False)) + "\n"


def _swap(run: re.Match[str]) -> str:
    """Turn "+2 Climb" into "Climb +2", except in a list of racial traits, which holds no totals."""
    above = run.string[max(run.start() - 60, 0) : run.start()]
    if run[0][0] in "+-" and re.search(r"(?i)racial|traits?\W*$|bonuses|modifiers", above):
        return run[0]
    return re.sub(r"(?i)([+-]?[\d/]*\d) (hit points|[a-z]+)", r"\2 \1", run[0])
