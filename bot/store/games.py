"""Games, their history, their log and their unsent posts."""

import asyncio
import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from dataclasses import replace
from itertools import chain
from sqlite3 import SQLITE_CONSTRAINT_FOREIGNKEY, Connection, IntegrityError
from typing import Concatenate

from msgspec import msgpack

from bot.rules.events import Event
from bot.rules.model.encounter import Encounter
from bot.rules.model.errors import RefusedError
from bot.store import reading, writing
from bot.store.database import Database, read_only
from bot.store.erasing import erase_games
from bot.store.parts import Changes, changes
from bot.store.records import NOWHERE, Board, Entry, Game, Post, PostKey, Saved, Timer
from bot.store.upgrades import VERSION
from bot.store.writing import Statement

UNDO_STEPS = 200

# An action that was under way must not bring back a game that is being erased.
_UPDATE = f"""
    UPDATE games SET channel_id = :channel, step = :step, record = :record, wake_at = :wake_at,
        closed_at = CASE WHEN :closed_at IS NOT NULL THEN coalesce(closed_at, :closed_at) END
    WHERE id = :id AND (channel_id != {NOWHERE} OR closed_at IS NULL)
"""


class DamagedError(RefusedError):
    def __init__(self) -> None:
        super().__init__(
            "What is stored of this encounter is damaged. Nothing changed. This bot's host can restore "
            "a backup, or a GM can start another encounter here, or use /gm import."
        )


class Games:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def last_id(self) -> int:
        return await self._database.value("SELECT max(id) FROM games") or 0

    async def ids_in(self, channel_id: int) -> set[int]:
        rows = await self._database.run("SELECT id FROM games WHERE channel_id = ?", (channel_id,))
        return {game_id for (game_id,) in rows}

    async def latest_in(self, channel_id: int, *, skip: int = 0) -> Game | None:
        return await self._read(_latest_in, channel_id, skip)

    async def encounter_at(self, game: Game, step: int) -> Encounter | None:
        return await self._read(reading.encounter_at, game, step)

    async def events_of_step(self, game: Game, step: int) -> list[Event]:
        return await self._read(reading.events_of_step, game.id, step)

    async def save(
        self,
        game: Game,
        entry: Entry,
        *,
        new_step: bool,
        post: Post | None,
        closed_at: float | None,
        earlier: Iterable[Entry] = (),
        previous: Encounter | None = None,
    ) -> Game:
        """All that one action changed, and what must be posted about it, or nothing.

        `earlier` is the log that a new game brings. `previous` is the encounter one step back.
        """
        saved = game.saved or await self._stage(game, earlier)
        changed = changes(saved.encounter, game.encounter)
        to_write = chain(
            writing.parts(game.id, changed.after),
            writing.post_parts(game.id, game.record.posts, changed.before),
            writing.chunks(game.id, _new_chunks(game, saved)),
            _undo_step(game, previous, changed) if previous else (),
            _story(game, entry, new_step, post),
        )
        is_long = len(entry.events) > writing.EVENTS_IN_A_ROW
        statements = await asyncio.to_thread(lambda: [*to_write]) if is_long else [*to_write]
        row = {"id": game.id, "channel": game.channel_id, "step": game.record.step}
        times = {"wake_at": game.wake_at, "closed_at": closed_at}
        try:
            update = (_UPDATE, row | times | {"record": msgpack.encode(game.record)})
            await self._database.transaction([update, *statements])
        except IntegrityError as error:
            if error.sqlite_errorcode != SQLITE_CONSTRAINT_FOREIGNKEY:  # Which means that the game is erased.
                raise
        return replace(game, saved=Saved(game.encounter, game.atlas.chunks))

    async def log(
        self, game: Game, *, public: bool, in_round: int | None = None, skip: int = 0, most: int = sys.maxsize
    ) -> list[Entry]:
        """The latest `most` events before the last `skip`, oldest first."""
        return await self._read(reading.latest_log, game, public, in_round, skip, most)

    async def whole_log(self, game: Game) -> Callable[[], Iterator[Entry]]:
        """A way for a thread to go through the log as it now stands, however the game goes on."""
        last = await self._database.value("SELECT max(id) FROM log WHERE game_id = ?", (game.id,))

        def entries() -> Iterator[Entry]:
            with read_only(self._database.path) as connection:
                yield from reading.whole_log(connection, game, last or 0)

        return entries

    async def wake_times(self) -> dict[int, float]:
        return dict(
            await self._database.run("SELECT channel_id, wake_at FROM games WHERE wake_at IS NOT NULL")
        )

    async def running_timers(self) -> dict[int, Timer]:
        """By channel."""
        return await self._read(reading.running_timers)

    async def unsent_posts(self) -> list[PostKey]:
        sql = """
            SELECT channel_id, id, number FROM outbox JOIN games ON id = game_id
            WHERE channel_id != ? AND version = ? ORDER BY id, number
        """
        return [PostKey(*row) for row in await self._database.run(sql, (NOWHERE, VERSION))]

    async def post(self, key: PostKey) -> Post | None:
        return await self._read(reading.post, key.game_id, key.number)

    async def mark_sent(self, key: PostKey, board: Board | None = None) -> None:
        """This post and all before it. `board` is the message that now shows them."""
        sent = ("DELETE FROM outbox WHERE game_id = ? AND number <= ?", (key.game_id, key.number))
        await self._database.transaction([sent, writing.board(key, board)] if board else [sent])

    async def board_before(self, key: PostKey) -> Board | None:
        """None if it missed a post, is of an older version or is damaged. A new one takes its place."""
        sql = "SELECT board FROM boards WHERE game_id = ? AND number = ? AND version = ?"
        stored = await self._database.value(sql, (key.game_id, key.number - 1, VERSION))
        with suppress(*reading.DAMAGE):
            return reading.board_of(stored) if stored else None
        return None

    async def _stage(self, game: Game, earlier: Iterable[Entry]) -> Saved:
        """A new game may be large. It is written a little at a time, and is in no channel until saved."""
        sql = "INSERT INTO games (id, channel_id, guild_id, step, record, version) VALUES (?, ?, ?, 0, '', ?)"
        statements = chain(
            [(sql, (game.id, NOWHERE, game.guild_id, VERSION))],
            writing.parts(game.id, changes(None, game.encounter).after),
            writing.chunks(game.id, game.atlas.chunks),
            writing.log(game.id, (entry for entry in earlier if entry.events)),
        )
        try:
            await self._database.write_gradually(statements)
        except Exception:
            await erase_games(self._database, "id = ?", game.id)
            raise
        return Saved(game.encounter, game.atlas.chunks)

    async def _read[**P, T](
        self, read: Callable[Concatenate[Connection, P], T], *args: P.args, **kwargs: P.kwargs
    ) -> T:
        try:
            return await self._database.read(lambda connection: read(connection, *args, **kwargs))
        except reading.DAMAGE as error:
            raise DamagedError from error


def _new_chunks(game: Game, saved: Saved) -> dict[int, bytes]:
    chunks = game.atlas.chunks
    if len(chunks) == len(saved.chunks):
        return {}
    return {key: cells for key, cells in chunks.items() if key not in saved.chunks}


def _latest_in(connection: Connection, channel_id: int, skip: int) -> Game | None:
    sql = "SELECT id, version FROM games WHERE channel_id = ? ORDER BY id DESC LIMIT 1 OFFSET ?"
    for game_id, version in connection.execute(sql, (channel_id, skip)).fetchall():
        if version != VERSION:
            raise DamagedError
        return reading.game(connection, game_id)
    return None


def _undo_step(game: Game, previous: Encounter, since_saved: Changes) -> Iterator[Statement]:
    """Steps that were undone stay until they are taken again, so no action has many to delete."""
    is_saved = game.saved and game.saved.encounter is previous
    step = game.record.step
    yield writing.undo_step(game.id, step, since_saved if is_saved else changes(previous, game.encounter))
    if step > UNDO_STEPS:
        yield "DELETE FROM undo_steps WHERE game_id = ? AND step <= ?", (game.id, step - UNDO_STEPS)


def _story(game: Game, entry: Entry, new_step: bool, post: Post | None) -> Iterator[Statement]:
    if entry.events or new_step:
        yield from writing.log(game.id, [entry], game.record.step if new_step else None)
    if post:
        yield writing.post(game.id, game.record, post.events)
