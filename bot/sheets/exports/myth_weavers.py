"""Myth-Weavers' JSON: one flat table of whatever the player typed in each box."""

import re

from bot.sheets.draft import ABILITIES, Draft
from bot.sheets.exports.json_and_xml import Node
from bot.sheets.refusals import other_game
from bot.sheets.speeds import read_speeds
from bot.sheets.traits import Features, infer_darkvision, read_features
from bot.sheets.values import read_number, read_size, simplify

LAYOUT = "Myth-Weavers JSON"
_BOXES = {"hp": "hp", "level": "level", "fortitude": "fort", "reflex": "reflex", "initiative": "init"}


def read_myth_weavers(sheet: Node) -> Draft:
    if "strength" in sheet and "fort" not in sheet:
        raise other_game("it has no Fortitude save")
    draft = Draft(LAYOUT, sheet["name"].text, read_size(sheet["size"].text))
    for name, box in _BOXES.items():
        _read_box(draft, name, simplify(sheet[box].text))
    for ability in ABILITIES:
        _read_score(draft, sheet, ability)
    rows = [key for key in sheet.keys if re.fullmatch(r"skill\d+", key)]
    draft.put_skills({simplify(sheet[row].text).strip("*.: "): sheet[f"{row}mod"].text for row in rows})
    read_speeds(draft, sheet["speed"].text)
    _read_notes(draft, sheet)
    return draft


def _read_box(draft: Draft, name: str, typed: str) -> None:
    """A box with several figures, such as "12/20" or "3/2", needs a choice."""
    figures = [int(figure) for figure in re.findall(r"\d{1,9}", typed)]
    if len(figures) < 2 or re.fullmatch(r"\d+(?:,\d{3}|\.0+)", typed):
        draft.put(name, read_number(typed))
    elif name == "hp" and re.fullmatch(r"\d+ ?/ ?\d+", typed):
        draft.put(name, max(figures), "the larger of the two figures in its box")
    else:
        draft.put(name, read_number(typed), "the first of several figures in its box")


def _read_score(draft: Draft, sheet: Node, ability: str) -> None:
    draft.put_score(ability, sheet[ability].text)
    # The sheet works its totals out from the temporary score, when there is one.
    temporary = sheet[f"{ability}temp"].number
    if temporary and temporary != draft.scores.get(ability):
        draft.scores[ability] = temporary
        draft.note_score(ability, "the temporary score, which the sheet's totals use")
    elif re.search(r"\d\D+\d", sheet[ability].text[:100]):
        draft.note_score(ability, "the first of several figures in its box")


def _read_notes(draft: Draft, sheet: Node) -> None:
    """These boxes hold plans and remarks too, so whatever is found in them is put up for checking."""
    notes = _join_boxes(sheet, r"feat[a-z]*\d+|damagered|__txt_char_traits")
    who = f"{sheet['race'].text} {sheet['class'].text}"
    gear = _join_boxes(sheet, r"gear\d+")
    read_features(
        draft, Features(who=who, senses=notes, feats=notes, qualities=notes, gear=gear, prose=notes)
    )
    if draft.traits:
        draft.note("traits", "picked out of the sheet's free text")
    if "cold_resistance" in draft.numbers:
        draft.note("cold_resistance", "picked out of the sheet's free text")
    infer_darkvision(draft, sheet["race"].text)


def _join_boxes(sheet: Node, names: str) -> str:
    return "; ".join(sheet[key].text for key in sheet.keys if re.fullmatch(names, key))
