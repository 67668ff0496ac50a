"""Taking off the formatting that a text was copied with, and finding the part that holds a character."""

import html
import re

from bot.sheets.refusals import several
from bot.sheets.values import LONGEST_PHRASE, straighten

# A forum's spoiler ends with this line, and begins with a line of its title.
SPOILER_END = "[end]"
# Long texts are worked through in pieces, so that no one call keeps other threads waiting.
_PIECE = 32_768
_LINE_BREAK_TAG = re.compile(r"<(?:br|/p|/div|/h\d|/tr|/li|hr)\b[^<>]{0,200}>", re.IGNORECASE)
_SPOILER = re.compile(r"\[(?:(/)spoiler|spoiler=\"?([^][\"]{0,200})\"?)\]", re.IGNORECASE)
_MARKUP = re.compile(
    r"[*_`#~]+|'{2,5}(?<!\d'')|={2,}|</?[a-zA-Z][^<>]{0,200}>|\[(?=[^][]{0,200}\]\()|\]\([^()\s]{1,300}\)"
    r"|\[\[|\]\]|\[/?(?i:[biu]?|url|size|color|spoiler|quote|ooc|list|bigger|smaller)(?:=[^][]{0,200})?\]"
)
_CELL_EDGE = re.compile(r"\|-?|</t[dh]>|\[/?t[dhr]\]|!!", re.IGNORECASE)
_SCORES = re.compile(r"str[a-z]{0,5}[\s:]{0,3}[\d-].{0,40}?dex.{0,40}?con", re.DOTALL)


def to_plain_lines(text: str) -> str:
    """The text around the ability scores, without Markdown, BBCode, wiki markup or HTML."""
    lines = "".join(_tidy(text[start : start + _PIECE]) for start in range(0, len(text), _PIECE))
    low, first = lower(lines), None
    for start in range(0, len(low), _PIECE):
        for found in _SCORES.finditer(low, start, start + _PIECE + 200):
            first = found.start() if first is None else first
            if found.start() > first + LONGEST_PHRASE:
                raise several()
    middle = first or 0
    return lines[max(middle - LONGEST_PHRASE, 0) : middle + LONGEST_PHRASE]


def lower(text: str) -> str:
    """Lower-case ASCII with every offset kept, which str.lower does not promise."""
    return text.encode("ascii", "replace").lower().decode()


def _tidy(piece: str) -> str:
    broken = _LINE_BREAK_TAG.sub("\n", straighten(piece))
    broken = _SPOILER.sub(lambda tag: f"\n{SPOILER_END if tag[1] else f'{tag[2]}:'}\n", broken)
    bare = _MARKUP.sub("", _CELL_EDGE.sub(" ", broken))
    bare = re.sub(r"&\w{2,8};", lambda entity: html.unescape(entity[0]), bare)
    # A copy from Paizo's PDFs splits the "fl" ligature.
    bare = bare.replace(" f ly ", " fly ")
    # The brackets keep a space or line end at the piece's edge.
    lines = (" ".join(line.split()) for line in f"[{straighten(bare)}]".splitlines())
    joined = "\n".join(line.lstrip(">• ").removeprefix("- ") for line in lines)[1:-1]
    return re.sub(r"\n{3,}", "\n\n", joined)
