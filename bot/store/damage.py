"""Finding stored games that cannot be read. SQLite's own check sees only that their bytes are there."""

import zlib
from collections.abc import Callable, Iterable
from sqlite3 import Connection, Row
from typing import Any

from msgspec import Raw, json, msgpack

from bot.store import reading
from bot.store.records import NOWHERE
from bot.store.upgrades import live_encounter, live_record
from bot.store.upgrades.stored_rows import UNREADABLE, OldGame


def game_ids(connection: Connection) -> list[int]:
    rows = connection.execute("SELECT id FROM games WHERE channel_id != ?", (NOWHERE,))
    return [game_id for (game_id,) in rows]


def damage_to(games: Iterable[int], connection: Connection, *, thorough: bool) -> list[str]:
    """What is wrong with each as it stands or, if `thorough`, with its history, log, posts and terrain."""
    return [fault for game_id in games if (fault := _fault_in(connection, game_id, thorough))]


def _fault_in(connection: Connection, game_id: int, thorough: bool) -> str | None:
    cursor = connection.execute("SELECT * FROM games WHERE id = ? AND channel_id != ?", (game_id, NOWHERE))
    if (row := cursor.fetchone()) is None:
        return None
    columns = dict(Row(cursor, row))
    version = columns.get("version", 1)  # The first schema has no such column.
    try:
        game = OldGame(connection, game_id, version)
        live_record(version, game.record)
        live_encounter(version, game.encounter())
        if thorough:
            _read_the_rest(connection, game)
    except UNREADABLE as error:
        return f"the game in channel {columns['channel_id']} cannot be read ({error})"
    return None


def _read_the_rest(connection: Connection, game: OldGame) -> None:
    def unzipped(stored: bytes) -> object:
        return msgpack.decode(zlib.decompress(stored), type=Raw)

    readers: dict[str, Callable[[Any], object]] = (
        {"encounter FROM steps": msgpack.decode, "entry FROM log": lambda text: json.decode(text, type=Raw)}
        if game.version == 1
        else {
            "changes FROM undo_steps": msgpack.decode,
            "entry FROM log": unzipped,
            "events FROM outbox": unzipped,
        }
    )
    for source, read in readers.items():
        for (stored,) in connection.execute(f"SELECT {source} WHERE game_id = ?", (game.id,)):
            read(stored)
    for cells in reading.chunks(connection, game.id).values():
        zlib.decompress(cells)
