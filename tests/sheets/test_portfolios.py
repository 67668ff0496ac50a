"""Hero Lab's .por files, zipped and not."""

from io import BytesIO
from zipfile import ZIP_BZIP2, ZIP_DEFLATED, ZipFile

import pytest

from bot.rules.model.errors import RefusedError
from bot.sheets import read_file, read_text
from bot.sheets.exports.hero_lab_portfolio import LARGEST_UNPACKED
from tests.sheets.expected import edit, load

MASTER, FAMILIAR, EXPORT = load("hero_lab.txt"), load("book.txt"), load("hero_lab.xml")
INDEX = '<document><minions><character><statblock filename="1_1.txt"/></character></minions></document>'


def zipped(files, method=ZIP_DEFLATED):
    with ZipFile(data := BytesIO(), "w", method) as archive:
        for name, text in files.items():
            archive.writestr(name, text)
    return data.getvalue()


def test_the_xml_of_the_only_player_character_is_preferred():
    ally = edit("hero_lab.xml", 'role="pc"', 'role="npc"', "Ferry Pilot", "Deckhand")
    files = {"statblocks_text/1.txt": MASTER, "statblocks_xml/1.xml": ally, "statblocks_xml/2.xml": EXPORT}
    assert read_file(zipped(files)).sheet == read_text(EXPORT).sheet


def test_a_familiars_text_is_passed_over():
    files = {"index.xml": INDEX, "statblocks_text/1_1.txt": FAMILIAR, "statblocks_text/1.txt": MASTER}
    assert read_file(zipped(files)).sheet == read_text(MASTER).sheet


def test_an_old_portfolio_is_one_xml_document():
    hero = f"<hero><statblock>{MASTER}</statblock><minion><statblock>{FAMILIAR}</statblock></minion></hero>"
    portfolio = (
        f'<?xml version="1.0" encoding="ISO-8859-1"?><document><portfolio>{hero}</portfolio></document>'
    )
    assert read_file(portfolio.encode("cp1252")).sheet == read_text(MASTER).sheet


REFUSED = {
    "several characters": zipped({"statblocks_text/1.txt": MASTER, "statblocks_text/2.txt": FAMILIAR}),
    "unpacks to over": zipped({"statblocks_xml/1.xml": " " * (LARGEST_UNPACKED + 1)}),
    "not a Hero Lab": zipped({"word/document.xml": "<a/>"}),
    "cut short": zipped({"statblocks_text/1.txt": MASTER})[:200],
    "damaged": zipped({"statblocks_text/1.txt": MASTER}, ZIP_BZIP2),
}


@pytest.mark.parametrize("cause", REFUSED)
def test_a_refusal_names_the_cause(cause):
    with pytest.raises(RefusedError, match=cause):
        read_file(REFUSED[cause])


def test_no_damaged_byte_crashes_the_reader():
    whole = zipped({"statblocks_text/1.txt": "Al\nhp 9, Str 12, Con 14"})
    for at in range(4, len(whole)):
        try:
            assert read_file(whole[:at] + b"\xff" + whole[at + 1 :]).sheet.hp == 9
        except RefusedError:
            continue
