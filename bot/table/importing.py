"""Reading an export of any version. It is decoded in pieces, since one long call stops every table."""

import zlib
from collections.abc import Iterator
from hashlib import sha256
from typing import IO, Any, NamedTuple
from zipfile import BadZipFile, ZipFile

import msgspec
from msgspec import Raw, Struct, json

from bot.parsing.decoding import decode_text
from bot.rules.model import events
from bot.rules.model.errors import RefusedError
from bot.store import upgrades
from bot.store.records import Entry
from bot.store.upgrades import EventUpgrader, OldEntry
from bot.table import import_checks
from bot.table.exporting import CHUNKS, ENCOUNTER, FORMAT, LOG
from bot.table.new_games import Opening
from bot.terrain import atlas_for

LARGEST_IMPORT = 20 * 2**20  # Of each file. Room for an export that was saved again as UTF-16.
_LARGEST_ENCOUNTER = 32 * 2**20  # Within an archive.
_LARGEST_UNPACKED = 4 * 2**30
_LONGEST_LINE = 2**20
_MOST_VALUES = 2_000_000
_SMALL_PIECE = 2**16
_SEND_INSTEAD = "Attach the encounter.json, or all of the encounter.zip, that /gm export made, as it was."


class Imported(NamedTuple):
    opening: Opening
    log: Iterator[Entry]  # Read lazily from the file, which must stay open.


class _Envelope(Struct):
    """Loosely typed, since other programs' files have fields of these names too."""

    format: Any = ""
    version: Any = 0
    checksum: Any = ""
    game: Raw = Raw(b"null")


class _Game(Struct):
    encounter: dict[str, Any]
    chunks: dict[int, bytes]
    log: list[Raw]


def is_archive(file: IO[bytes]) -> bool:
    file.seek(0)
    return file.read(2) == b"PK"


def read_export(file: IO[bytes]) -> Imported:
    """Check the whole file and return its game, or raise RefusedError."""
    try:
        if is_archive(file):
            zipped = ZipFile(file)
            return _read(_unzipped_encounter(zipped), zipped)
        file.seek(0)
        return _read(file.read(LARGEST_IMPORT), None)
    except BadZipFile, zlib.error, EOFError, NotImplementedError, OSError:
        raise RefusedError(f"That archive is damaged, or lacks a part. {_SEND_INSTEAD}") from None
    except (*upgrades.MISFITS, RuntimeError) as error:
        raise RefusedError(f"That encounter is damaged: {str(error)[:200]}. {_SEND_INSTEAD}") from None


def _read(data: bytes, zipped: ZipFile | None) -> Imported:
    envelope = _read_envelope(data)
    version, game = envelope.version, json.decode(envelope.game, type=_Game)
    upgrader = EventUpgrader(version, game.encounter)
    encounter = upgrades.live_encounter(version, game.encounter)
    import_checks.require_sound(encounter)

    chunks = game.chunks
    for line in _lines(zipped, CHUNKS):
        chunks.update([json.decode(line, type=tuple[int, bytes])])
        import_checks.require_room_for(chunks)
    chunks = {key: upgrades.upgraded(version, "chunk", cells) for key, cells in chunks.items()}
    import_checks.require_sound_terrain(encounter, chunks)

    def entries() -> Iterator[Entry]:
        for source in (game.log, _lines(zipped, LOG)):
            for line in source:
                yield from upgrader.pages(json.decode(line, type=OldEntry), json.decode)

    for entry in entries():
        import_checks.require_sound_entry(entry)
    if envelope.checksum != _checksum(envelope.game):
        raise ValueError("it does not match its checksum")
    encounter.ended = False
    atlas = atlas_for(encounter.site, encounter.dice.seed, chunks)
    return Imported(Opening(encounter, atlas, [events.Imported(round=encounter.round)]), entries())


def _unzipped_encounter(zipped: ZipFile) -> bytes:
    sizes = {member.filename: member.file_size for member in zipped.infolist()}
    if not sizes.keys() >= {ENCOUNTER, CHUNKS, LOG}:
        raise RefusedError(f"That archive is not a Floe encounter. {_SEND_INSTEAD}")
    if sizes[ENCOUNTER] > _LARGEST_ENCOUNTER or sum(sizes.values()) > _LARGEST_UNPACKED:
        raise ValueError("it holds more than any game could")
    with zipped.open(ENCOUNTER) as member:
        return member.read(_LARGEST_ENCOUNTER)


def _lines(zipped: ZipFile | None, name: str) -> Iterator[bytes]:
    if zipped:
        with zipped.open(name) as member:
            yield from iter(lambda: member.readline(_LONGEST_LINE), b"")


def _read_envelope(data: bytes) -> _Envelope:
    if sum(data.count(mark) for mark in b",[{") > _MOST_VALUES:
        raise RefusedError(f"That file has too many parts to be an encounter. {_SEND_INSTEAD}")
    try:
        envelope = json.decode(decode_text(data), type=_Envelope)
    except msgspec.DecodeError, RecursionError, UnicodeError:
        raise RefusedError(f"That file is damaged, or is not an encounter. {_SEND_INSTEAD}") from None
    if envelope.format != FORMAT:
        raise RefusedError(f"That file is not a Floe encounter. {_SEND_INSTEAD}")
    if not isinstance(envelope.version, int) or envelope.version < 1:
        raise ValueError("it has no version")
    if envelope.version > upgrades.VERSION:
        raise RefusedError("That encounter was exported by a newer Floe. Ask this bot's host to upgrade it.")
    return envelope


def _checksum(game: Raw) -> str:
    """Hash the content and not the layout, so that a file may be re-indented or re-encoded."""
    return sha256(_sorted_json(game, depth=4)).hexdigest()


def _sorted_json(value: Raw, depth: int) -> Raw:
    """Sort the keys. A large value is done in pieces, down to `depth`, so that no one call is long."""
    if depth and len(value) > _SMALL_PIECE:
        match json.decode(value, type=dict[str, Raw] | list[Raw] | str):
            case dict(fields):
                return Raw(json.encode({key: _sorted_json(fields[key], depth - 1) for key in sorted(fields)}))
            case list(items):
                return Raw(json.encode([_sorted_json(item, depth - 1) for item in items]))
    return Raw(json.encode(json.decode(value), order="sorted"))
