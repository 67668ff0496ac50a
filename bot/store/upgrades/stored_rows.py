"""Rewriting an older database's games and characters, each in a transaction, so that a kill loses nothing."""

import logging
import zlib
from collections.abc import Iterator
from itertools import chain, pairwise
from sqlite3 import Connection
from typing import Any

from msgspec import DecodeError, Raw, json, msgpack

from bot.store import reading, writing
from bot.store.parts import changes, joined
from bot.store.records import NOWHERE
from bot.store.upgrades import (
    MISFITS,
    VERSION,
    EventUpgrader,
    OldEntry,
    live_character,
    live_encounter,
    live_record,
    plain,
    upgraded,
)
from bot.store.upgrades.step import Plain
from bot.store.writing import Statement

log = logging.getLogger(__name__)

UNREADABLE = (*reading.DAMAGE, *MISFITS)


class OldGame:
    """A game's rows as plain data. Version 1 kept a whole encounter for each step and each post."""

    def __init__(self, connection: Connection, game_id: int, version: int) -> None:
        self._connection, self.id, self.version = connection, game_id, version
        [(self.step, record)] = self.rows("SELECT step, record FROM games WHERE id = ?")
        self.record = plain(msgpack.decode(record))

    def rows(self, sql: str, *more: object) -> list[Any]:
        return self._connection.execute(sql, (self.id, *more)).fetchall()

    def encounter(self) -> Any:
        if self.version == 1:
            return self._whole_step(self.step)
        return plain(joined(reading.parts(self._connection, self.id)))

    def history(self) -> Iterator[tuple[int, Plain]]:
        """Oldest first. A step's row is read before the step is given, so it may then be replaced."""
        if self.version == 1:
            for (step,) in self.rows("SELECT step FROM steps WHERE game_id = ? ORDER BY step"):
                try:
                    yield step, self._whole_step(step)
                except DecodeError:
                    log.error("Undo step %d of game %d is damaged, and is left out", step, self.id)
            return
        parts, step = reading.parts(self._connection, self.id), self.step
        while changed := reading.undo_step(self._connection, self.id, step):
            parts, step = parts | changed.before, step - 1
        yield step, plain(joined(parts))
        while step < self.record["last_step"] and (
            changed := reading.undo_step(self._connection, self.id, step + 1)
        ):
            parts, step = parts | changed.after, step + 1
            yield step, plain(joined(parts))

    def posts(self) -> Iterator[tuple[Plain, Plain, list[Raw]]]:
        """The record, the encounter and the events of each, oldest first."""
        table = "version_1_outbox" if self.version == 1 else "outbox"
        for (number,) in self.rows(f"SELECT number FROM {table} WHERE game_id = ? ORDER BY number"):
            [row] = self.rows(f"SELECT * FROM {table} WHERE game_id = ? AND number = ?", number)
            try:
                if self.version == 1:
                    encounter, events = msgpack.decode(row[3]), row[4]
                else:
                    encounter = joined(reading.post_parts(self._connection, self.id, number))
                    events = zlib.decompress(row[3])
                yield plain(msgpack.decode(row[2])), plain(encounter), msgpack.decode(events, type=list[Raw])
            except DecodeError, zlib.error:
                log.error("An unsent post of game %d is damaged, and is left out", self.id)

    def entry(self, row_id: int) -> OldEntry:
        with self._connection.blobopen("log", "entry", row_id, readonly=True) as blob:
            stored = blob.read()
        if self.version == 1:
            return json.decode(stored, type=OldEntry)
        return msgpack.decode(zlib.decompress(stored), type=OldEntry)

    def _whole_step(self, step: int) -> Any:
        [(stored,)] = self.rows("SELECT encounter FROM steps WHERE game_id = ? AND step = ?", step)
        return plain(msgpack.decode(stored))


def upgrade_rows(connection: Connection) -> None:
    """What cannot be read stays as it is, for damage.py to name."""
    sql = "SELECT id, version, channel_id FROM games WHERE version < ? AND channel_id != ?"
    if games := connection.execute(sql, (VERSION, NOWHERE)).fetchall():
        log.info("Upgrading %d stored games to version %d", len(games), VERSION)
    for game_id, version, channel_id in games:
        try:
            with connection:
                connection.execute("BEGIN IMMEDIATE")
                for statement in _rewrite(connection, OldGame(connection, game_id, version)):
                    connection.execute(*statement)
        except UNREADABLE as error:
            log.error("The game in channel %d cannot be upgraded, and is left alone: %r", channel_id, error)
    _upgrade_characters(connection)


def _upgrade_characters(connection: Connection) -> None:
    with connection:
        connection.execute("BEGIN")
        sql = "SELECT rowid, version, character FROM characters WHERE version < ?"
        for row_id, version, stored in connection.execute(sql, (VERSION,)):
            try:
                character = json.encode(live_character(version, json.decode(stored))).decode()
            except UNREADABLE as error:
                log.error("Saved character %d cannot be upgraded, and is left as it was: %r", row_id, error)
                continue
            update = "UPDATE characters SET character = ?, version = ? WHERE rowid = ?"
            connection.execute(update, (character, VERSION, row_id))


def _rewrite(connection: Connection, old: OldGame) -> Iterator[Statement]:
    """Each statement must be run before the next is asked for. The parts go last: the rest rely on them."""
    upgrader = EventUpgrader(old.version, old.encounter())
    encounter = live_encounter(old.version, old.encounter())
    yield from _rewrite_history(old)
    yield from _rewrite_posts(old)
    yield from _rewrite_log(old, upgrader)
    for key, cells in reading.chunks(connection, old.id).items():
        if (chunk := upgraded(old.version, "chunk", cells)) != cells:
            yield from writing.chunks(old.id, {key: chunk})
    for table in ("steps", "version_1_outbox", "parts"):
        yield f"DELETE FROM {table} WHERE game_id = ?", (old.id,)
    yield from writing.parts(old.id, changes(None, encounter).after)
    record = msgpack.encode(live_record(old.version, old.record))
    yield "UPDATE games SET record = ?, version = ? WHERE id = ?", (record, VERSION, old.id)


def _rewrite_history(old: OldGame) -> Iterator[Statement]:
    history = ((step, live_encounter(old.version, encounter)) for step, encounter in old.history())
    for (earlier, before), (step, after) in pairwise(history):
        if step == earlier + 1:
            yield writing.undo_step(old.id, step, changes(before, after))


def _rewrite_posts(old: OldGame) -> Iterator[Statement]:
    def live(record: Plain, encounter: Plain, stored: list[Raw]) -> tuple[Any, ...]:
        pages = EventUpgrader(old.version, encounter).pages(OldEntry(stored), msgpack.decode)
        events = [event for page in pages for event in page.events]
        return live_record(old.version, record), live_encounter(old.version, encounter), events

    now = (None, live_encounter(old.version, old.encounter()), None)
    posts = chain((live(*post) for post in old.posts()), [now])
    for (record, encounter, events), (_, following, _) in pairwise(posts):
        yield "DELETE FROM outbox WHERE game_id = ? AND number = ?", (old.id, record.posts)
        yield writing.post(old.id, record, events)
        yield from writing.post_parts(old.id, record.posts, changes(encounter, following).before)


def _rewrite_log(old: OldGame, upgrader: EventUpgrader) -> Iterator[Statement]:
    decode = json.decode if old.version == 1 else msgpack.decode
    rows = old.rows("SELECT id, step, continues FROM log WHERE game_id = ? ORDER BY id")
    for row_id, step, continues in rows:
        try:
            entry = old.entry(row_id)
        except DecodeError, zlib.error:
            log.error("An entry in the log of game %d is damaged, and is left out", old.id)
            entry = OldEntry([])
        for number, page in enumerate(upgrader.pages(entry, decode)):
            yield from writing.log(old.id, [page], step, continues=continues or number > 0)
        yield "DELETE FROM log WHERE id = ?", (row_id,)
