"""Each layout, and the same file as people really save and paste it."""

import re
import textwrap
import unicodedata

import pytest

from bot.sheets import read_file, read_text
from tests.sheets.expected import expect, load

PILOT = ("Ferry Pilot Zoë", "medium")
PILOT_TRAITS = "darkvision endurance outfit*"
# fmt: off
EXPECTED = {
    "book.txt": ("stat block", *expect("Floe Stalker", "large",
        "30 40 10 0 | 42 5 21 16 | 7 3 -1 | 20 13* 9 1* -1* -1 1* | 0 128*",
        "darkvision cold_immunity endurance")),
    "pdf_copy.txt": ("stat block", *expect("Drowned Lamp", "small",
        "0 0 0 30 | 19 3 - - | 3 4 3 | 0* 0* 7 1* 3* 16 1* | 10 -",
        "darkvision blindsense undead incorporeal no_breath flying*")),
    "hero_lab.txt": ("stat block", *expect("Sled Driver Åse", "medium",
        "20* 0 0 0 | 49 5 16* 16 | 9 4 1 | 3 5 8 10 -3 1* 6 | 0 -", "darkvision endurance outfit*")),
    "pathbuilder.txt": ("stat block", *expect("Lake Witch", "small",
        "20 0 0 0 | 24 4 6 12 | 2 3 2 | -1 -2* 3 1* 2* 6* 8 | 0 -", "feather_fall*")),
    "hero_lab.xml": ("Hero Lab XML", *expect(*PILOT,
        "20 15 0 0 | 38 4 16 14 | 6 5 3 | 13 5 7 8 2 -1 1 | 5 -", PILOT_TRAITS)),
    "pcgen.xml": ("PCGen XML", *expect(*PILOT,
        "20 15 0 0 | 38 4 16 14 | 6 5 3 | 13 5 7 8 2 -1 1 | 5 -", PILOT_TRAITS)),
    "myth_weavers.json": ("Myth-Weavers JSON", *expect(*PILOT,
        "20 15 0 0 | 38 4 16 14 | 6 5 3 | 13 5 7 8 2 -1 1 | 5* -", PILOT_TRAITS)),
    "foundry.json": ("Foundry JSON", *expect(*PILOT,
        "20* 15 0 0 | 38* 4 16* 14 | 6* 5* 3* | 13* 5* 7* 8* 2* -1* 1* | 5 -", PILOT_TRAITS)),
}
# fmt: on
BLOCKS = [name for name in EXPECTED if name.endswith(".txt")]
CHATTER = (
    "Here is mine! Down to hp 3 with speed 10, Init +9, Fort +1 Ref +1 Will +1 against a Huge dragon:\n\n"
)
LABELS = r"\b(Init|Senses|AC|hp|Fort|Ref|Will|Speed|Str|Dex|Con|Int|Wis|Cha|Feats|Skills|Immune)\b"
PASTES = {
    "one line": lambda text: text.replace("\n", " "),
    "CRLF": lambda text: text.replace("\n", "\r\n"),
    "CR": lambda text: text.replace("\n", "\r"),
    "blank lines": lambda text: text.replace("\n", "\n\n"),
    "chatter": lambda text: f"{CHATTER}{text}\nThanks!",
    "code fence": lambda text: f"```\n{text}```",
    "decomposed accents": lambda text: unicodedata.normalize("NFD", text),
}
BLOCK_PASTES = {
    "upper case": str.upper,
    "non-breaking spaces": lambda text: text.replace(" ", "\u00a0"),
    "tabs": lambda text: text.replace(" ", "\t"),
    "minus signs": lambda text: re.sub("[-–]", "−", text),
    "Markdown": lambda text: "## " + re.sub(LABELS, r"**\1**", text),
    "links": lambda text: re.sub(LABELS, r"[\1](https://example.com/a)", text),
    "quoted": lambda text: textwrap.indent(text, "> "),
    "colour codes": lambda text: re.sub(LABELS, "\x1b[1m\\1\x1b[0m", text),
    "colons": lambda text: re.sub(LABELS, r"\1:", text),
    "BBCode": lambda text: re.sub(LABELS, r"[b]\1[/b]", text),
    "web page": lambda text: "<html>" + re.sub(LABELS, r"<b>\1</b>", text).replace("\n", "<br/>"),
    "narrow column": lambda text: "\n".join(textwrap.fill(line, 30) for line in text.splitlines()),
    "after a long story": lambda text: "The ice was thin that year.\n" * 3000 + text,
}


@pytest.mark.parametrize("name", EXPECTED)
def test_fixture_reads_as_written(name):
    reading = read_text(load(name))
    assert (reading.layout, reading.sheet, set(reading.assumed)) == EXPECTED[name]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("name", EXPECTED)
def test_encoding_changes_nothing(name, encoding):
    assert read_file(load(name).encode(encoding)) == read_text(load(name))


@pytest.mark.parametrize("paste", PASTES)
@pytest.mark.parametrize("name", EXPECTED)
def test_way_of_pasting_changes_nothing(name, paste):
    assert read_text(PASTES[paste](load(name))).sheet == EXPECTED[name][1]


@pytest.mark.parametrize("paste", BLOCK_PASTES)
@pytest.mark.parametrize("name", BLOCKS)
def test_formatting_of_a_block_changes_nothing(name, paste):
    assert read_text(BLOCK_PASTES[paste](load(name))).sheet == EXPECTED[name][1]
