"""Erasing games a little at a time, so that a large one holds up no other table."""

from bot.store.database import Database
from bot.store.records import NOWHERE

_ERASED = f"SELECT id FROM games WHERE channel_id = {NOWHERE} AND closed_at IS NOT NULL"
_BYTES_AT_ONCE = 2**18  # Of each table.
# Each table that can hold much of a game, with its large column.
_BULK = {
    "post_parts": "value",
    "outbox": "events",
    "undo_steps": "changes",
    "parts": "value",
    "chunks": "cells",
    "log": "entry",
    "steps": "encounter",
    "version_1_outbox": "encounter",
}


async def erase_games(database: Database, condition: str, value: object) -> list[int]:
    """Returns their channels. They leave those at once, and the next purge finishes what a kill cut short."""
    find = f"SELECT channel_id FROM games WHERE {condition}"
    hide = f"UPDATE games SET channel_id = {NOWHERE}, wake_at = NULL, closed_at = 0 WHERE {condition}"
    rows, _ = await database.transaction([(find, (value,)), (hide, (value,))])
    while erased := [game_id for (game_id,) in await database.run(f"{_ERASED} LIMIT 100")]:
        games = ", ".join(map(str, erased))
        bites = [(_delete_some(table, column, games), ()) for table, column in _BULK.items()]
        await database.transaction([*bites, (_delete_emptied(games), ())])
    return [channel_id for (channel_id,) in rows if channel_id != NOWHERE]


def _delete_emptied(games: str) -> str:
    empty = " AND ".join(f"NOT EXISTS (SELECT 1 FROM {table} WHERE game_id = games.id)" for table in _BULK)
    return f"DELETE FROM games WHERE id IN ({games}) AND {empty}"


def _delete_some(table: str, column: str, games: str) -> str:
    return f"""
        DELETE FROM {table} WHERE rowid IN (
            SELECT id FROM (
                SELECT id, sum(size) OVER (ORDER BY id) - size AS earlier FROM (
                    SELECT rowid AS id, coalesce(length({column}), 0) AS size
                    FROM {table} WHERE game_id IN ({games}) LIMIT 200
                )
            ) WHERE earlier < {_BYTES_AT_ONCE}
        )
    """
