"""Writing an export: encounter.json and rolls.csv or, for a large game, an archive. All of it is streamed."""

import csv
import io
import re
from collections.abc import Callable, Iterable, Iterator
from hashlib import sha256
from tempfile import TemporaryFile
from typing import IO, NamedTuple
from zipfile import ZIP_DEFLATED, ZipFile

from msgspec import Raw, json, to_builtins

from bot.rules.model.encounter import Encounter
from bot.store.records import Entry, Game
from bot.store.upgrades import VERSION

FORMAT = "floe-encounter"
LARGEST_FILE = 9 * 2**20
ENCOUNTER, ROLLS, ARCHIVE = "encounter.json", "rolls.csv", "encounter.zip"
CHUNKS, LOG = "chunks.jsonl", "log.jsonl"  # In an archive, these hold the bulk of encounter.json.
CSV_COLUMNS = ("round", "creature", "check", "dice", "rolled", "modifier", "total", "dc", "outcome")
_OUTCOMES = {True: "success", False: "failure", None: ""}

type Log = Callable[[], Iterable[Entry]]  # Each call reads the log from its start.


class Part(NamedTuple):
    name: str
    data: bytes
    number: int
    out_of: int


def plain_files(game: Game, log: Log) -> dict[str, bytes] | None:
    """encounter.json and rolls.csv by name, or None if they would be too large to attach."""
    encounter = _encounter_json(game.encounter, game.atlas.chunks, log(), LARGEST_FILE)
    if encounter is None:
        return None
    rolls = io.StringIO()
    write_rolls(rolls, log())
    return {ENCOUNTER: encounter, ROLLS: rolls.getvalue().encode()}


def archive(game: Game, log: Log) -> IO[bytes]:
    """Zip the game into a temporary file, which `archive_parts` reads and closes."""
    file = TemporaryFile()  # noqa: SIM115
    with ZipFile(file, "w", ZIP_DEFLATED) as zipped:
        zipped.writestr(ENCOUNTER, _encounter_json(game.encounter, {}, []) or b"")
        for name, lines in ((CHUNKS, game.atlas.chunks.items()), (LOG, log())):
            with zipped.open(name, "w", force_zip64=True) as member:
                member.writelines(json.encode(line) + b"\n" for line in lines)
        with io.TextIOWrapper(zipped.open(ROLLS, "w", force_zip64=True), "utf-8", newline="") as rolls:
            write_rolls(rolls, log())
    return file


def archive_parts(file: IO[bytes]) -> Iterator[Part]:
    """Cut the archive into parts that are small enough to attach."""
    with file:
        count = len(range(0, file.seek(0, io.SEEK_END), LARGEST_FILE))
        file.seek(0)
        for number in range(1, count + 1):
            name = f"{ARCHIVE}.{number:03}" if count > 1 else ARCHIVE
            yield Part(name, file.read(LARGEST_FILE), number, count)


def write_rolls(file: IO[str], log: Iterable[Entry]) -> None:
    """Write rolls.csv, leaving out the rolls that were undone."""
    writer = csv.writer(file)
    writer.writerow(CSV_COLUMNS)
    for event in (event for entry in log if not entry.undone for event in entry.events):
        if roll := event.roll:
            dice = (roll.check, roll.dice, roll.rolled, roll.modifier, roll.total)
            roller = _escape_formula(event.creatures[0].name) if event.creatures else ""
            writer.writerow((event.round, roller, *dice, roll.dc, _OUTCOMES[roll.success]))


def _encounter_json(
    encounter: Encounter, chunks: dict[int, bytes], log: Iterable[Entry], most_bytes: float = float("inf")
) -> bytes | None:
    """None if the file would pass `most_bytes`. Keys are sorted, since the checksum is defined that way."""
    room = most_bytes - sum(map(len, [*chunks.values(), *encounter.edits.values()]))
    entries = []
    for entry in log:
        if room < 0:
            break
        entries.append(_sorted_json(entry))
        room -= len(entries[-1])
    if room < 0:
        return None
    game = json.encode({"chunks": _sorted_json(chunks), "encounter": _sorted_json(encounter), "log": entries})
    checksum = sha256(game).hexdigest()
    data = json.encode({"format": FORMAT, "version": VERSION, "checksum": checksum, "game": Raw(game)})
    return data if len(data) <= most_bytes else None


def _sorted_json(value: object) -> Raw:
    return Raw(json.encode(to_builtins(value, order="deterministic", str_keys=True), order="sorted"))


def _escape_formula(name: str) -> str:
    """Keep a spreadsheet from running a name. In some locales a semicolon starts a new cell."""
    return re.sub(r"(^|;)(?= ?[=+@-])", r"\1'", name)
