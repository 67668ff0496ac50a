"""Why a file cannot serve, and what to send instead."""

import re
from collections.abc import Sequence

from bot.rules.model.errors import RefusedError
from bot.sheets.values import clean_name

WHAT_TO_SEND = (
    "Send a Pathfinder 1e stat block as text, or an export from Hero Lab (.por or XML), PCGen (XML), "
    "Myth-Weavers (JSON) or Foundry (JSON). Or type the numbers with /character new."
)
_COPY_THE_TEXT = "Open it, copy the stat block's text, and paste that."
_BINARY = (
    (rb"%PDF-", f"That is a PDF. {_COPY_THE_TEXT}"),
    (
        rb"\x89PNG|\xff\xd8\xff|GIF8[79]a|RIFF[\s\S]{4}WEBP|[\s\S]{4}ftyp(?:heic|avif)|II\*\x00",
        f"That is an image, and I cannot read pictures. {WHAT_TO_SEND}",
    ),
    (
        rb"\x1f\x8b|7z\xbc\xaf|Rar!\x1a",
        "That is a compressed archive. Unpack it, and send the character's own file.",
    ),
    (rb"\{\\rtf|\xd0\xcf\x11\xe0", f"That is a word processor's file. {_COPY_THE_TEXT}"),
)
_OTHER_GAMES = (
    (r"\b[ek]ac:? \d", "Starfinder"),
    (r"\bstr:? [+-]\d+,? dex:? [+-]\d", "Pathfinder 2e"),
    (r"\bchallenge:? [\d/]+ \(|\bpassive perception\b", "D&D 5e"),
    (r"\bbase attack/grapple\b|\blisten [+-]\d+,? spot [+-]\d", "D&D 3.5"),
)


def check_not_binary(data: bytes) -> None:
    for signature, message in _BINARY:
        if re.match(signature, data):
            raise RefusedError(message)


def check_game(lower_case_text: str) -> None:
    for sign, game in _OTHER_GAMES:
        if re.search(sign, lower_case_text):
            raise other_game(game)


def other_game(game: str) -> RefusedError:
    return RefusedError(f"That is a character for a different game system ({game}). {WHAT_TO_SEND}")


def several(names: Sequence[str] = ()) -> RefusedError:
    listed = f" ({', '.join(clean_name(name) or 'unnamed' for name in names[:5])})" if names else ""
    return RefusedError(
        f"That holds several characters{listed}, and I cannot tell which you mean. Send one at a time."
    )


def incomplete(layout: str, missing: str) -> RefusedError:
    return RefusedError(
        f"That {layout} has no {missing} that I can read, so it may be cut short or unfinished. "
        "Send the whole of it with that filled in, or type the numbers with /character new."
    )
