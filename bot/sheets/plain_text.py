"""Finding the one stat block in a text, without the formatting that it was copied with."""

import html
import re
from collections.abc import Iterator
from itertools import islice

from bot.rules.model.errors import RefusedError
from bot.sheets.draft import ABILITIES
from bot.sheets.phrases import LONGEST_PHRASE, straighten
from bot.sheets.refusals import WHAT_TO_SEND, check_game, incomplete, several

LAYOUT = "stat block"
# Long texts are worked through in pieces, so that no one call keeps other threads waiting.
_PIECE = 32_768
_SCORE = r"[ :]{0,3}(\d{1,9}(?:/\d{1,9})?|-{1,2}|n/a)(?: ?\([^()]{1,30}\))?[ ,;.]{0,3}"
_SCORES = re.compile("".join(f"{ability}[a-z]{{0,9}}{_SCORE}" for ability in ABILITIES))
_LINE_BREAK_TAG = re.compile(r"<(?:br|/p|/div|/h\d|hr)\b[^<>]{0,200}>", re.IGNORECASE)
_MARKUP = re.compile(
    r"[*_`#~]+|</?[a-zA-Z][^<>]{0,200}>|\]\([^()\s]{1,300}\)"
    r"|\[(?:/?(?i:b|i|u|url|size|color|spoiler|quote)(?:=[^][]{0,200})?\])?"
)
_BASE_ATTACK = re.compile(r"base at|bab")


def isolate_block(text: str) -> tuple[str, str, re.Match[str]]:
    """The text around the ability scores, the same as one lower-case line, and the scores in that line."""
    lines = "".join(_tidy(text[start : start + _PIECE]) for start in range(0, len(text), _PIECE))
    # Encoding keeps every offset, which str.lower does not.
    flat = lines.encode("ascii", "replace").lower().replace(b"\n", b" ").decode()
    found = list(islice(_find_scores(flat), 2))
    if len(found) > 1:
        raise several()
    if not found:
        raise _explain_absence(flat[:LONGEST_PHRASE])
    start, end = max(found[0] - LONGEST_PHRASE, 0), found[0] + LONGEST_PHRASE
    block = flat[start:end]
    return lines[start:end], block, next(_SCORES.finditer(block, found[0] - start))


def _tidy(piece: str) -> str:
    """Markdown, BBCode and HTML go; lines stay, with single spaces."""
    bare = _MARKUP.sub("", _LINE_BREAK_TAG.sub("\n", straighten(piece))).replace("|", " ")
    bare = re.sub(r"&\w{2,8};", lambda entity: html.unescape(entity[0]), bare)
    # A copy from Paizo's PDFs splits the "fl" ligature.
    bare = bare.replace(" f ly ", " fly ")
    # The brackets keep a space or line end at the piece's edge.
    lines = (" ".join(line.split()) for line in f"[{straighten(bare)}]".splitlines())
    return "\n".join(filter(None, (line.lstrip(">• ").removeprefix("- ") for line in lines)))[1:-1]


def _find_scores(flat: str) -> Iterator[int]:
    """Where each creature's scores start: not a companion's advancement, nor a barbarian's calmer self."""
    for start in range(0, len(flat), _PIECE):
        for found in _SCORES.finditer(flat, start, start + _PIECE + 400):
            if found.start() < start + _PIECE and not _is_aside(flat, found):
                yield found.start()


def _is_aside(flat: str, scores: re.Match[str]) -> bool:
    before = flat[max(scores.start() - 400, 0) : scores.start()].rstrip(": -")
    if before.endswith(" statistics") or _BASE_ATTACK.match(flat, scores.end()):
        return False
    return before.endswith("ability scores") or "base statistics" in before


def _explain_absence(flat: str) -> RefusedError:
    check_game(flat)
    if re.search(r"\b(?:hp|init|fort):? ?[+-]?\d", flat):
        return incomplete(LAYOUT, "line of six ability scores (Str, Dex, Con, Int, Wis, Cha)")
    return RefusedError(f"I found no stat block or character in that. {WHAT_TO_SEND}")
