"""Saved scenes, by GM and server. One of an older version is upgraded as it is read."""

import asyncio
from sqlite3 import Connection
from typing import NamedTuple

from msgspec import msgpack

from bot.rules.model.encounter import Encounter
from bot.rules.model.errors import RefusedError
from bot.store import upgrades
from bot.store.characters import Player
from bot.store.database import Database

MOST_SCENES = 20
LARGEST_SCENE = 4 * 2**20
_ONE = "guild_id = ? AND user_id = ? AND key = ?"


class Prep(NamedTuple):
    encounter: Encounter
    chunks: dict[int, bytes]


class Scenes:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def names(self, gm: Player) -> list[str]:
        sql = "SELECT name FROM scenes WHERE guild_id = ? AND user_id = ? ORDER BY key"
        return [name for (name,) in await self._database.run(sql, gm)]

    async def save(self, gm: Player, name: str, prep: Prep) -> None:
        """It replaces any of the same name."""
        packed = await asyncio.to_thread(msgpack.encode, prep)
        if len(packed) > LARGEST_SCENE:
            raise RefusedError(
                f"A scene holds {LARGEST_SCENE // 2**20} MB, and this is more. Keep it with /gm export."
            )
        sql = """
            INSERT OR REPLACE INTO scenes SELECT ?1, ?2, ?3, ?4, ?5, ?6
            WHERE (SELECT count(*) FROM scenes WHERE guild_id = ?1 AND user_id = ?2 AND key != ?3) < ?7
            RETURNING key
        """
        if not await self._database.run(
            sql, (*gm, name.casefold(), name, upgrades.VERSION, packed, MOST_SCENES)
        ):
            raise RefusedError(f"You can keep {MOST_SCENES} scenes here. Make room with /scene delete.")

    async def load(self, gm: Player, name: str) -> Prep:
        def read(connection: Connection) -> Prep:
            sql = f"SELECT version, prep FROM scenes WHERE {_ONE}"
            try:
                ((version, packed),) = connection.execute(sql, (*gm, name.casefold()))
                if version > upgrades.VERSION:
                    raise RefusedError("A newer Floe saved that scene. Ask this bot's host to upgrade it.")
                encounter, chunks = msgpack.decode(packed)
                return Prep(
                    upgrades.live_encounter(version, upgrades.plain(encounter)),
                    {key: upgrades.upgraded(version, "chunk", cells) for key, cells in chunks.items()},
                )
            except upgrades.MISFITS:
                raise RefusedError("I cannot read that scene. Save it again, or use /scene delete.") from None

        return await self._database.read(read)

    async def delete(self, gm: Player, name: str) -> None:
        await self._database.run(f"DELETE FROM scenes WHERE {_ONE}", (*gm, name.casefold()))
