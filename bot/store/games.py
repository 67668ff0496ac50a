"""Games, their history, their log and their unsent posts."""

from base64 import b64decode
from collections.abc import Sequence

from msgspec import json, msgpack, structs

from bot.rules.events import Event
from bot.rules.model.encounter import Encounter
from bot.rules.world.visibility import public_events
from bot.store.database import Database
from bot.store.records import Entry, Game, Post, Record
from bot.terrain import atlas_for

UNDO_STEPS = 200

_GAME = """
    SELECT id, channel_id, guild_id, record, encounter
    FROM games JOIN steps ON game_id = id AND steps.step = games.step
"""
_LOG = """
    SELECT entry, step > :step OR EXISTS (
        SELECT 1 FROM log AS later INDEXED BY log_by_step
        WHERE later.game_id = log.game_id AND later.step = log.step AND later.id > log.id
    )
    FROM log INDEXED BY log_by_game WHERE game_id = :game AND public >= :public
        AND (:round IS NULL OR :round BETWEEN first_round AND last_round)
    ORDER BY id DESC LIMIT :most
"""


class Games:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def last_id(self) -> int:
        return await self._database.value("SELECT max(id) FROM games") or 0

    async def ids_in(self, channel_id: int) -> set[int]:
        rows = await self._database.run("SELECT id FROM games WHERE channel_id = ?", (channel_id,))
        return {game_id for (game_id,) in rows}

    async def latest_in(self, channel_id: int, *, skip: int = 0) -> Game | None:
        sql = f"{_GAME} WHERE channel_id = ? ORDER BY id DESC LIMIT 1 OFFSET ?"
        rows = await self._database.run(sql, (channel_id, skip))
        return await self._game(*rows[0]) if rows else None

    async def encounter_at(self, game: Game, step: int) -> Encounter | None:
        sql = "SELECT encounter FROM steps WHERE game_id = ? AND step = ?"
        stored = await self._database.value(sql, (game.id, step))
        return msgpack.decode(stored, type=Encounter) if stored else None

    async def save(
        self,
        game: Game,
        entry: Entry,
        *,
        new_step: bool,
        post: Post | None,
        closed_at: float | None,
        earlier: Sequence[Entry] = (),
    ) -> None:
        """Everything that one action changed, and what must be posted about it, or nothing."""
        record, chunks = game.record, _unstored(game)
        entries = [_log_row(old, None) for old in earlier if old.events]
        entries += [_log_row(entry, record.step if new_step else None)] if entry.events or new_step else []
        row = (
            *(game.id, game.channel_id, game.guild_id, record.step, msgpack.encode(record)),
            *(game.wake_at, closed_at, msgpack.encode(game.encounter), new_step, record.step - UNDO_STEPS),
            *(json.encode(chunks).decode(), json.encode(entries).decode()),
            *(record.posts, post and msgpack.encode(post.events)),
        )
        # An action that was under way as its game was erased must not bring the game back.
        sql = f"INSERT INTO saves SELECT {', '.join('?' * len(row))} WHERE ? OR ?1 IN (SELECT id FROM games)"
        await self._database.run(sql, (*row, new_step and record.step == 0))
        game.stored_chunks.update(chunks)

    async def keep_chunks(self, game: Game) -> None:
        """Store any terrain that was generated in order to be looked at."""
        if chunks := _unstored(game):
            sql = """
                INSERT OR IGNORE INTO chunks
                SELECT games.id, key, value FROM games, json_each(?) WHERE games.id = ?
            """
            await self._database.run(sql, (json.encode(chunks).decode(), game.id))
            game.stored_chunks.update(chunks)

    async def log(
        self, game: Game, *, public: bool, events: int | None = None, in_round: int | None = None
    ) -> list[Entry]:
        """Oldest first: all the entries, or enough of the latest to hold so many events."""
        asked = {
            "game": game.id,
            "step": game.record.step,
            "public": public,
            "round": in_round,
            "most": events or -1,
        }
        entries, found = [], 0
        for stored, undone in await self._database.run(_LOG, asked):
            entry = json.decode(stored, type=Entry)
            told = public_events(entry.events) if public else entry.events
            told = [event for event in told if in_round in (None, event.round)]
            entries.append(structs.replace(entry, events=told, undone=entry.undone or bool(undone)))
            found += len(told)
            if events and found >= events:
                break
        return entries[::-1]

    async def wake_times(self) -> dict[int, float]:
        return dict(
            await self._database.run("SELECT channel_id, wake_at FROM games WHERE wake_at IS NOT NULL")
        )

    async def unsent_posts(self) -> list[Post]:
        sql = """
            SELECT id, channel_id, guild_id, outbox.record, encounter, events
            FROM outbox JOIN games ON id = game_id ORDER BY id, number
        """
        rows = await self._database.run(sql)
        return [
            Post(await self._game(*game), msgpack.decode(events, type=list[Event])) for *game, events in rows
        ]

    async def mark_sent(self, post: Post) -> None:
        sql = "DELETE FROM outbox WHERE game_id = ? AND number <= ?"
        await self._database.run(sql, (post.game.id, post.game.record.posts))

    async def _game(self, game_id: int, channel_id: int, guild_id: int, record: bytes, stored: bytes) -> Game:
        rows = await self._database.run("SELECT key, cells FROM chunks WHERE game_id = ?", (game_id,))
        chunks = {key: b64decode(cells) for key, cells in rows}
        encounter = msgpack.decode(stored, type=Encounter)
        atlas = atlas_for(encounter.site, encounter.dice.seed, chunks)
        return Game(
            game_id, channel_id, guild_id, msgpack.decode(record, type=Record), encounter, atlas, set(chunks)
        )


def _unstored(game: Game) -> dict[int, bytes]:
    chunks = game.atlas.chunks
    if len(chunks) == len(game.stored_chunks):
        return {}
    return {key: cells for key, cells in chunks.copy().items() if key not in game.stored_chunks}


def _log_row(entry: Entry, step: int | None) -> tuple[int | None, int, int, bool, str]:
    rounds = [event.round for event in entry.events] or [0]
    is_public = any(not event.secret for event in entry.events)
    return step, min(rounds), max(rounds), is_public, json.encode(entry).decode()
