"""Choosing the character's ability scores, where a text lists them more than once."""

import re

from bot.sheets.draft import ABILITIES, Draft
from bot.sheets.refusals import several
from bot.sheets.text.labels import ALTERED, Figure, describe_others

type Scores = dict[str, Figure]

_WIDEST_GAP = 90
_BASE_ATTACK = re.compile(r"(?:/\d+)?(?: ?\([^()]{1,30}\))?\W{0,4}(?:base\sat|bab)")
_SECOND_SET = re.compile(
    rf"\b(?:{ALTERED}|base|starting|original|rolled|point.buy|before \w+|companion|familiar)\b"
    r"[a-z ]{0,20}\W*$"
)


def read_scores(draft: Draft, low: str, figures: list[Figure]) -> tuple[int, int]:
    """Put the character's scores in the draft, and return where in the text they start and end."""
    runs = _group(figures)
    # A table of skills names abilities too, but never Con.
    sets = [run for run in runs if len(run) > 3 and "con" in run]
    if not sets:
        chosen = {
            name: figure for run in reversed(runs) for name, figure in run.items() if not figure.in_brackets
        }
        rivals = runs
    else:
        rivals = [run for run in sets if not _is_printed_aside(low, run)] or sets
        chosen = _choose(low, rivals, figures)
    for name, figure in chosen.items():
        draft.scores[name] = figure.value or None
        draft.note_score(name, figure.doubt)
        draft.note_score(
            name, describe_others({run[name].value for run in rivals if name in run} - {figure.value})
        )
    return _span(chosen) if sets else (0, 0)


def _group(figures: list[Figure]) -> list[Scores]:
    runs: list[Scores] = []
    end = -_WIDEST_GAP
    for figure in figures:
        if figure.name in ABILITIES:
            if not runs or figure.name in runs[-1] or figure.start - end > _WIDEST_GAP:
                runs.append({})
            elif figure.name == "str" and len(runs[-1]) < 3:
                # A list of scores opens with Strength, so what came just before is no part of it.
                runs.append({})
            runs[-1][figure.name], end = figure, figure.end
    return runs


def _span(run: Scores) -> tuple[int, int]:
    return min(one.start for one in run.values()), max(one.end for one in run.values())


def _is_in_stat_block(low: str, run: Scores) -> bool:
    return bool(_BASE_ATTACK.match(low, _span(run)[1]))


def _text_before(low: str, run: Scores) -> str:
    start = _span(run)[0]
    return " ".join(low[max(start - 400, 0) : start].split()).rstrip(": -")


def _is_printed_aside(low: str, run: Scores) -> bool:
    """Whether these are a book's scores for a companion, or an NPC's base statistics."""
    before = _text_before(low, run)
    if before.endswith(" statistics") and not before.endswith("base statistics"):
        return False
    is_advancement = before.endswith("ability scores") and "starting statistics" in before
    return not _is_in_stat_block(low, run) and (is_advancement or "base statistics" in before)


def _choose(low: str, sets: list[Scores], figures: list[Figure]) -> Scores:
    own = [run for run in sets if not _SECOND_SET.search(_text_before(low, run)[-60:])] or sets[:1]
    in_blocks = [run for run in own if _is_in_stat_block(low, run)]
    differences = sum(len({run[name].value for run in own if name in run}) > 1 for name in ABILITIES)
    has_two_bodies = any(sum(one.name == name for one in figures) > 1 for name in ("hp", "fortitude"))
    if len(in_blocks) > 1 or (differences > 3 and has_two_bodies):
        raise several()
    return (in_blocks or own)[0]
