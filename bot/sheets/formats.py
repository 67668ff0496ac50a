"""Recognising a format from its content, and handing it to its reader."""

import re

from bot.rules.model.errors import RefusedError
from bot.sheets.draft import Draft, Reading
from bot.sheets.foundry import read_foundry
from bot.sheets.hero_lab import read_hero_lab
from bot.sheets.myth_weavers import read_myth_weavers
from bot.sheets.pcgen import read_pcgen
from bot.sheets.refusals import WHAT_TO_SEND, check_not_binary, other_game, several
from bot.sheets.stat_block import read_stat_block
from bot.sheets.trees import Node, parse_json, parse_xml

LARGEST_FILE = 5 * 1024 * 1024
# Chatter or a code fence may come before an export, but not this much of it.
_OPENING = 2000
_EXPORT = re.compile(
    r'<(?:\?xml|document\b|character\b)|(?:\[\s{0,99})?\{\s{0,99}"|\A\s*(?:\[\[\[|\{\s*\Z)', re.I
)


def check_file(data: bytes) -> None:
    """Refuse a file that is too long, or of a kind that holds no plain text."""
    _check_length(len(data))
    check_not_binary(data)


def read_text(text: str) -> Reading:
    """Read pasted text in any of the formats, or raise RefusedError."""
    _check_length(len(text))
    text = text.strip("\ufeff \t\r\n")
    opening = text[:_OPENING].lower()
    _check_opening(opening)
    export = _EXPORT.search(text[:_OPENING])
    if not export or "<html" in opening:
        return read_stat_block(text).finish()
    read = _read_xml if export[0].startswith("<") else _read_json
    return read(text[export.start() :]).finish()


def _check_length(length: int) -> None:
    if length > LARGEST_FILE:
        raise RefusedError(
            "That is over 5 MB. Export one character without pictures, or paste its stat block."
        )


def _check_opening(opening: str) -> None:
    if not opening:
        raise RefusedError(f"That is empty. {WHAT_TO_SEND}")
    if "pcgversion:" in opening:
        raise RefusedError(
            "That is a PCGen .pcg save, which holds no totals. In PCGen, choose File > Export, "
            "pick the csheet_fantasy_generic_export.xml template, and send the XML that it makes."
        )


def _read_xml(text: str) -> Draft:
    # What follows the last tag is chatter, or the end of a code fence.
    root = parse_xml(text[: text.rfind(">") + 1])
    if root.tag == "document" and root.find("public") is not None:
        return read_hero_lab(root)
    party = [entry for entry in (root, *root.iterfind("character")) if entry.find("basics") is not None]
    if len(party) > 1:
        raise several([entry.findtext("basics/name", "") for entry in party])
    if party:
        return read_pcgen(party[0])
    raise RefusedError(f"That XML is not a character export from Hero Lab or PCGen. {WHAT_TO_SEND}")


def _read_json(text: str) -> Draft:
    root = _unwrap(parse_json(text))
    if (
        "skill01" in root
        or ("str" in root and "hp" in root and "fort" in root)
        or "_meta_sheet_data_version" in root
    ):
        return read_myth_weavers(root)
    if ("name" in root or "items" in root) and (root["system"] | root["data"]).keys:
        return read_foundry(root)
    if "build" in root:
        raise other_game("Pathfinder 2e")
    raise RefusedError(f"That JSON is not a character export from Myth-Weavers or Foundry. {WHAT_TO_SEND}")


def _unwrap(root: Node) -> Node:
    entries = root.children
    if len(entries) > 1 and "name" in entries[0]:
        raise several([entry["name"].text for entry in entries[:5]])
    return entries[0] if entries else root
