"""Reading each piece of a game. These may take long, so they run in a thread, on their own connection."""

import zlib
from base64 import b64decode
from collections.abc import Iterator
from contextlib import suppress
from sqlite3 import Connection

import msgspec
from msgspec import msgpack

from bot.rules.events import Event
from bot.rules.model.encounter import Encounter
from bot.rules.world.visibility import public_events
from bot.store.parts import Changes, Parts, joined
from bot.store.records import Board, Entry, Game, Post, Record, Saved, Timer
from bot.terrain import atlas_for

# What reading raises when the stored bytes are not as they were written.
DAMAGE = (msgspec.DecodeError, zlib.error, ValueError, KeyError, TypeError)
LAST_ROW = 2**63 - 1

# An entry is undone if its step is past the current one, or was taken again later.
_LOG = """
    SELECT id, entry, step > :step OR EXISTS (
        SELECT 1 FROM log AS later INDEXED BY log_by_step
        WHERE later.game_id = log.game_id AND later.step = log.step
            AND later.id > log.id AND later.id <= :last AND NOT later.continues
    )
    FROM log INDEXED BY log_by_game WHERE game_id = :game
"""


def parts(connection: Connection, game_id: int) -> Parts:
    return dict(connection.execute("SELECT name, value FROM parts WHERE game_id = ?", (game_id,)))


def undo_step(connection: Connection, game_id: int, step: int) -> Changes | None:
    sql = "SELECT changes FROM undo_steps WHERE game_id = ? AND step = ?"
    row = connection.execute(sql, (game_id, step)).fetchone()
    return msgpack.decode(row[0], type=Changes) if row else None


def post_parts(connection: Connection, game_id: int, number: int) -> Parts:
    """Of each part that has changed since the post, the value that was kept first."""
    sql = """
        SELECT name, value FROM post_parts JOIN (
            SELECT game_id, min(number) AS number, name FROM post_parts
            WHERE game_id = ? AND number >= ? GROUP BY name
        ) USING (game_id, number, name)
    """
    return parts(connection, game_id) | dict(connection.execute(sql, (game_id, number)))


def chunks(connection: Connection, game_id: int) -> dict[int, bytes]:
    rows = connection.execute("SELECT key, cells FROM chunks WHERE game_id = ?", (game_id,))
    return {key: b64decode(cells) for key, cells in rows}


def encounter_of(stored: Parts) -> Encounter:
    return msgspec.convert(joined(stored), Encounter)


def game(connection: Connection, game_id: int) -> Game | None:
    row = connection.execute("SELECT record FROM games WHERE id = ?", (game_id,)).fetchone()
    return _game(connection, game_id, row[0], parts(connection, game_id)) if row else None


def post(connection: Connection, game_id: int, number: int) -> Post | None:
    sql = "SELECT record, events FROM outbox WHERE game_id = ? AND number = ?"
    if (row := connection.execute(sql, (game_id, number)).fetchone()) is None:
        return None
    as_it_stood = _game(connection, game_id, row[0], post_parts(connection, game_id, number))
    return Post(as_it_stood, msgpack.decode(zlib.decompress(row[1]), type=list[Event]))


def running_timers(connection: Connection) -> dict[int, Timer]:
    timers = {}
    for channel_id, record in connection.execute("SELECT channel_id, record FROM games WHERE wake_at"):
        with suppress(*DAMAGE):
            if timer := msgpack.decode(record, type=Record).timer:
                timers[channel_id] = timer
    return timers


def encounter_at(connection: Connection, game: Game, step: int) -> Encounter | None:
    stored, now = parts(connection, game.id), game.record.step
    for number in range(now, step, -1) if step < now else range(now + 1, step + 1):
        if (changes := undo_step(connection, game.id, number)) is None:
            return None
        stored |= changes.before if step < now else changes.after
    return encounter_of(stored)


def events_of_step(connection: Connection, game_id: int, step: int) -> list[Event]:
    """As it was last taken."""
    sql = "SELECT entry, continues FROM log WHERE game_id = ? AND step = ? ORDER BY id DESC"
    events: list[Event] = []
    for stored, continues in connection.execute(sql, (game_id, step)):
        events[:0] = entry_of(stored).events
        if not continues:
            break
    return events


def whole_log(connection: Connection, game: Game, last: int = LAST_ROW) -> Iterator[Entry]:
    """Oldest first, up to the row `last`. Short reads let the write-ahead log be emptied meanwhile."""
    sql = f"{_LOG} AND id > :after AND id <= :last ORDER BY id LIMIT 100"
    asked = {"game": game.id, "step": game.record.step, "last": last, "after": 0}
    while rows := connection.execute(sql, asked).fetchall():
        yield from (entry_of(stored, undone) for _, stored, undone in rows)
        asked["after"] = rows[-1][0]


def latest_log(
    connection: Connection, game: Game, public: bool, in_round: int | None, skip: int, most: int
) -> list[Entry]:
    sql = f"""
        {_LOG} AND public >= :public AND (:round IS NULL OR :round BETWEEN first_round AND last_round)
        ORDER BY id DESC
    """
    asked = {"game": game.id, "step": game.record.step, "last": LAST_ROW, "public": public, "round": in_round}
    entries = []
    for _, stored, undone in connection.execute(sql, asked):
        entry = entry_of(stored, undone)
        told = public_events(entry.events) if public else entry.events
        told = [event for event in told if in_round in (None, event.round)]
        end, skip = max(0, len(told) - skip), max(0, skip - len(told))
        if wanted := told[max(0, end - most) : end]:
            entries.append(Entry(wanted, entry.user, entry.undone))
        if not (most := most - len(wanted)):
            break
    return entries[::-1]


def entry_of(stored: bytes, undone: bool = False) -> Entry:
    entry = msgpack.decode(zlib.decompress(stored), type=Entry)
    entry.undone |= bool(undone)
    return entry


def board_of(stored: bytes) -> Board:
    return msgpack.decode(zlib.decompress(stored), type=Board)


def _game(connection: Connection, game_id: int, record: bytes, stored: Parts) -> Game:
    sql = "SELECT channel_id, guild_id FROM games WHERE id = ?"
    channel_id, guild_id = connection.execute(sql, (game_id,)).fetchone()
    encounter = encounter_of(stored)
    atlas = atlas_for(encounter.site, encounter.dice.seed, chunks(connection, game_id)).for_looking()
    saved = Saved(encounter, atlas.chunks)
    return Game(game_id, channel_id, guild_id, msgpack.decode(record, type=Record), encounter, atlas, saved)
