"""encounter.json and rolls.csv."""

import csv
import io
import re
from hashlib import sha256
from json import detect_encoding
from typing import Any

import msgspec
from msgspec import Struct, json

from bot.rules.events import Event
from bot.rules.model.encounter import Encounter
from bot.rules.model.errors import RefusedError
from bot.rules.model.events import Happening
from bot.store.records import Entry, Game
from bot.table.import_checks import require_sound
from bot.table.new_games import Opening
from bot.terrain import atlas_for

FORMAT = "floe-encounter"
VERSION = 1
LARGEST_EXPORT = 9 * 1024 * 1024
LARGEST_IMPORT = 20 * 1024 * 1024  # Room for an export that was saved again as UTF-16.
MOST_PARTS = 2_000_000  # Decoding holds up every table, for a time that grows with these.
CSV_COLUMNS = ("round", "creature", "check", "dice", "rolled", "modifier", "total", "dc", "outcome")
_OUTCOMES = {True: "success", False: "failure", None: ""}
_SEND_INSTEAD = "Attach the encounter.json that /gm export made, as it was."


class Saved(Struct):
    encounter: Encounter
    chunks: dict[int, bytes]
    log: list[Entry]


class _Envelope(Struct):
    """Loosely typed, since other programs' files have fields of these names too."""

    format: Any = ""
    version: Any = 0
    checksum: Any = ""
    game: Any = None


def export_json(game: Game, log: list[Entry]) -> bytes:
    """If the whole log would not fit in an attachment, its older half is left out."""
    saved = Saved(game.encounter, dict(game.atlas.chunks), log)
    plain = msgspec.to_builtins(saved, order="deterministic", str_keys=True)
    data = json.encode(_Envelope(FORMAT, VERSION, _checksum(plain), plain))
    return export_json(game, log[(len(log) + 1) // 2 :]) if log and len(data) > LARGEST_EXPORT else data


def export_csv(log: list[Entry]) -> bytes:
    """Undone rolls never happened. Past the size of an attachment, the oldest rolls are left out."""
    text = io.StringIO()
    writer = csv.writer(text)
    writer.writerow(CSV_COLUMNS)
    for event in (event for entry in log if not entry.undone for event in entry.events):
        if roll := event.roll:
            dice = (roll.check, roll.dice, roll.rolled, roll.modifier, roll.total)
            writer.writerow((event.round, _as_text(event.who), *dice, roll.dc, _OUTCOMES[roll.success]))
    data = text.getvalue().encode()
    return export_csv(log[(len(log) + 1) // 2 :]) if len(data) > LARGEST_EXPORT else data


def read_export(data: bytes) -> tuple[Opening, list[Entry]]:
    envelope = _opened(data)
    try:
        saved = json.decode(json.encode(envelope.game), type=Saved)
        require_sound(saved.encounter, saved.chunks, saved.log)
        if envelope.checksum != _checksum(envelope.game):
            raise ValueError("it does not match its checksum")
    except (msgspec.DecodeError, ValueError, RecursionError) as error:
        raise RefusedError(f"That encounter is damaged: {str(error)[:200]}. {_SEND_INSTEAD}") from None
    encounter = saved.encounter
    encounter.ended = False
    atlas = atlas_for(encounter.site, encounter.dice.seed, saved.chunks)
    return Opening(encounter, atlas, [Event(Happening.IMPORTED, encounter.round)]), saved.log


def _opened(data: bytes) -> _Envelope:
    if sum(map(data.count, b",[{")) > MOST_PARTS:
        raise RefusedError(f"That file has too many parts to be an encounter. {_SEND_INSTEAD}")
    try:
        envelope = json.decode(data.decode(detect_encoding(data)), type=_Envelope)
    except UnicodeError:
        raise RefusedError(f"That file is not an encounter, or not saved as UTF-8. {_SEND_INSTEAD}") from None
    except msgspec.DecodeError, RecursionError:
        raise RefusedError(f"That file is damaged, or is not an encounter. {_SEND_INSTEAD}") from None
    if envelope.format != FORMAT:
        raise RefusedError(f"That file is not a Floe encounter. {_SEND_INSTEAD}")
    if not isinstance(envelope.version, int) or envelope.version < 1:
        raise RefusedError(f"That encounter is damaged: it has no version. {_SEND_INSTEAD}")
    if envelope.version > VERSION:
        raise RefusedError("That encounter was exported by a newer Floe. Ask this bot's host to upgrade it.")
    return envelope


def _checksum(plain: object) -> str:
    """Of the content, not the layout, so a file may be re-indented or re-encoded."""
    return sha256(json.encode(plain, order="sorted")).hexdigest()


def _as_text(name: str) -> str:
    """A spreadsheet would run a cell that starts like a formula. In some lands a semicolon starts one."""
    return re.sub(r"(^|;)(?= ?[=+@-])", r"\1'", name)
