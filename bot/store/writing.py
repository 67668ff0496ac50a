"""The statements that store each piece of a game."""

import zlib
from base64 import b64encode
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import batched, chain

from msgspec import msgpack

from bot.rules.events import Event
from bot.store.parts import Changes, Parts
from bot.store.records import Board, Entry, PostKey, Record

type Parameters = Sequence[object] | Mapping[str, object]
type Statement = tuple[str, Parameters]

EVENTS_IN_A_ROW = 100
_ROWS_AT_ONCE = 100


def parts(game_id: int, values: Parts) -> Iterator[Statement]:
    sql = "INSERT INTO parts VALUES {} ON CONFLICT DO UPDATE SET value = excluded.value"
    return _inserts(sql, ((game_id, *part) for part in values.items()))


def undo_step(game_id: int, step: int, changes: Changes) -> Statement:
    return "INSERT OR REPLACE INTO undo_steps VALUES (?, ?, ?)", (game_id, step, msgpack.encode(changes))


def chunks(game_id: int, packed: dict[int, bytes]) -> Iterator[Statement]:
    rows = ((game_id, key, b64encode(cells).decode()) for key, cells in packed.items())
    return _inserts("INSERT OR REPLACE INTO chunks VALUES {}", rows)


def post(game_id: int, record: Record, events: list[Event]) -> Statement:
    row = (game_id, record.posts, msgpack.encode(record), _compressed(events))
    return "INSERT INTO outbox VALUES (?, ?, ?, ?)", row


def board(key: PostKey, shown: Board) -> Statement:
    """Nothing is written if the game has been erased meanwhile."""
    sql = "INSERT OR REPLACE INTO boards SELECT id, ?, version, ? FROM games WHERE id = ?"
    return sql, (key.number, _compressed(shown), key.game_id)


def post_parts(game_id: int, number: int, values: Parts) -> Iterator[Statement]:
    """For the latest unsent post up to `number`, if any. A part that it already has is older, and stays."""
    sql = """
        INSERT OR IGNORE INTO post_parts SELECT game_id, number, column1, column2 FROM (VALUES {}), (
            SELECT game_id, number FROM outbox WHERE game_id = ? AND number <= ? ORDER BY number DESC LIMIT 1
        )
    """
    return _inserts(sql, values.items(), game_id, number)


def log(
    game_id: int, entries: Iterable[Entry], step: int | None = None, *, continues: bool = False
) -> Iterator[Statement]:
    """`step` is the step that the entry took, if any."""
    sql = "INSERT INTO log (game_id, step, continues, first_round, last_round, public, entry) VALUES {}"
    rows = (
        (game_id, step, continues or start > 0, *_log_columns(entry, start))
        for entry in entries
        for start in range(0, len(entry.events) or 1, EVENTS_IN_A_ROW)
    )
    return _inserts(sql, rows)


def _log_columns(entry: Entry, start: int) -> tuple[int, int, bool, bytes]:
    events = entry.events[start : start + EVENTS_IN_A_ROW]
    rounds = [event.round for event in events] or [0]
    is_public = any(not event.secret for event in events)
    return min(rounds), max(rounds), is_public, _compressed(Entry(events, entry.user, entry.undone))


def _compressed(value: object) -> bytes:
    return zlib.compress(msgpack.encode(value), 1)


def _inserts(sql: str, rows: Iterable[tuple[object, ...]], *last: object) -> Iterator[Statement]:
    """Many rows to a statement: `executemany` would queue for the interpreter again after each row."""
    for batch in batched(rows, _ROWS_AT_ONCE, strict=False):
        row = f"({', '.join('?' * len(batch[0]))})"
        yield sql.format(", ".join([row] * len(batch))), list(chain(*batch, last))
