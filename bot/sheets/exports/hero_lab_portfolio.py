"""Hero Lab's .por files: a zip of stat blocks or, from older versions, one XML document."""

import zlib
from io import BytesIO
from xml.etree.ElementTree import Element, SubElement
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile, ZipInfo

from bot.parsing.decoding import decode_text
from bot.rules.model.errors import RefusedError
from bot.sheets.draft import Draft
from bot.sheets.exports.hero_lab import read_hero_lab
from bot.sheets.exports.json_and_xml import parse_xml
from bot.sheets.refusals import WHAT_TO_SEND, incomplete, several
from bot.sheets.text.stat_block import read_stat_block

LAYOUT = "Hero Lab portfolio"
LARGEST_UNPACKED = 5 * 1024 * 1024
_MOST_CHARACTERS = 50


def read_zipped_portfolio(data: bytes) -> Draft:
    try:
        with ZipFile(BytesIO(data)) as archive:
            exports = _unpack(archive, _list_files(archive, "statblocks_xml/"))
            blocks = [] if exports else _unpack(archive, _list_text_blocks(archive))
    except BadZipFile, zlib.error, EOFError, RuntimeError, ValueError, OverflowError:
        raise RefusedError(
            "That zip or .por file is cut short, damaged or locked. Save it again and attach the whole file."
        ) from None
    if not exports and not blocks:
        raise RefusedError(f"That is a zip archive, but not a Hero Lab .por portfolio. {WHAT_TO_SEND}")
    if blocks:
        return _read_only_block(blocks)
    document = Element("document")
    public = SubElement(document, "public")
    for export in exports:
        public.extend(parse_xml(export).iterfind("public/character"))
    draft = read_hero_lab(document)
    draft.layout = LAYOUT
    return draft


def read_xml_portfolio(document: Element) -> Draft:
    """Read the hero's stat block. A familiar's lies deeper, under its master, and is passed over."""
    return _read_only_block([block.text or "" for block in document.iterfind("portfolio/hero/statblock")])


def _read_only_block(blocks: list[str]) -> Draft:
    if not blocks:
        raise incomplete(LAYOUT, "stat block")
    if len(blocks) > 1:
        raise several([block.strip().partition("\n")[0].partition("\t")[0] for block in blocks])
    draft = read_stat_block(blocks[0])
    draft.layout = LAYOUT
    return draft


def _list_files(archive: ZipFile, folder: str) -> list[ZipInfo]:
    return [file for file in archive.infolist() if folder in file.filename.lower() and not file.is_dir()]


def _list_text_blocks(archive: ZipFile) -> list[ZipInfo]:
    """Only the index tells a familiar's block from its master's."""
    index = _unpack(archive, _list_files(archive, "index.xml")[:1])
    minions = {
        block.get("filename") for text in index for block in parse_xml(text).iterfind(".//minions//statblock")
    }
    files = _list_files(archive, "statblocks_text/")
    return [file for file in files if file.filename.rpartition("/")[2] not in minions]


def _unpack(archive: ZipFile, files: list[ZipInfo]) -> list[str]:
    if len(files) > _MOST_CHARACTERS:
        raise several()
    if sum(file.file_size for file in files) > LARGEST_UNPACKED:
        raise RefusedError(
            "That portfolio unpacks to over 5 MB. Save the one character in a portfolio of its own."
        )
    if any(file.compress_type not in (ZIP_STORED, ZIP_DEFLATED) for file in files):
        raise BadZipFile
    # Reading no more than the stated size holds the cap even if that size is false.
    return [decode_text(archive.open(file).read(file.file_size)) for file in files]
