"""Recognising a format from its content, and handing it to its reader."""

import re

from bot.parsing.decoding import decode_text
from bot.rules.model.errors import RefusedError
from bot.sheets.draft import Draft, Reading
from bot.sheets.exports.foundry import read_foundry
from bot.sheets.exports.hero_lab import read_hero_lab
from bot.sheets.exports.hero_lab_portfolio import read_xml_portfolio, read_zipped_portfolio
from bot.sheets.exports.json_and_xml import Node, parse_json, parse_xml
from bot.sheets.exports.myth_weavers import read_myth_weavers
from bot.sheets.exports.pcgen import read_pcgen
from bot.sheets.refusals import WHAT_TO_SEND, check_not_binary, incomplete, other_game, several
from bot.sheets.text.stat_block import read_stat_block

LARGEST_FILE = 5 * 1024 * 1024
# Chatter or a code fence may come before an export, but not this much of it.
_OPENING = 2000
_EXPORT = re.compile(
    r'<(?:\?xml|document\b|character\b)|(?:\[\s{0,99})?\{\s{0,99}"|\A\s*(?:\[\[\[|\{\s*\Z)', re.I
)


def read_file(data: bytes) -> Reading:
    """Read an attached file in any of the formats, or raise RefusedError."""
    _check_length(len(data))
    if data.startswith((b"PK\x03\x04", b"PK\x05\x06")):
        return read_zipped_portfolio(data).finish()
    check_not_binary(data)
    text = decode_text(data)
    try:
        return read_text(text)
    except RefusedError:
        if "\0" not in text:
            raise
        raise RefusedError(
            f"That file is not text that I can read: save it as UTF-8. {WHAT_TO_SEND}"
        ) from None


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
    draft = read(text[export.start() :])
    if not draft.scores and "hp" not in draft.numbers:
        raise incomplete(draft.layout, "hit points or ability scores")
    return draft.finish()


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
    if root.find("portfolio") is not None:
        return read_xml_portfolio(root)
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
    root = entries[0] if entries else root
    # Myth-Weavers' own download wraps the sheet, sometimes as a string of JSON.
    sheet = root["sheet_data.jsondata"] | root["jsondata"] | root["sheet_data"]
    if isinstance(sheet.value, str):
        sheet = parse_json(sheet.value.strip())
    return sheet if sheet.keys else root
