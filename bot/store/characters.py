"""Saved characters, by player and server."""

from typing import NamedTuple

from msgspec import json

from bot.rules.model.errors import RefusedError
from bot.store.database import Database
from bot.store.records import Character
from bot.store.upgrades import VERSION

MOST_CHARACTERS = 25


class Player(NamedTuple):
    guild_id: int
    user_id: int


class Characters:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def of(self, player: Player) -> list[Character]:
        """The last one used comes first."""
        sql = """
            SELECT character FROM characters WHERE guild_id = ? AND user_id = ? AND version = ?
            ORDER BY used DESC
        """
        rows = await self._database.run(sql, (*player, VERSION))
        return [json.decode(stored, type=Character) for (stored,) in rows]

    async def save(self, player: Player, character: Character) -> None:
        """It replaces any of the same name, and becomes the last one used."""
        sql = """
            INSERT OR REPLACE INTO characters
            SELECT :guild_id, :user_id, :name, :character, last_used + 1, :version FROM (
                SELECT coalesce(max(used), 0) AS last_used, count(*) AS others FROM characters
                WHERE guild_id = :guild_id AND user_id = :user_id AND name != :name
            ) WHERE others < :most RETURNING name
        """
        if not await self._database.run(
            sql, player._asdict() | _fields(character) | {"most": MOST_CHARACTERS, "version": VERSION}
        ):
            raise RefusedError(
                f"You can keep {MOST_CHARACTERS} characters here. Make room with /character delete."
            )

    async def touch(self, player: Player, character: Character) -> None:
        sql = """
            UPDATE characters
            SET used = 1 + (SELECT max(used) FROM characters WHERE guild_id = ?1 AND user_id = ?2)
            WHERE guild_id = ?1 AND user_id = ?2 AND name = ?3
        """
        await self._database.run(sql, (*player, _fields(character)["name"]))

    async def change(self, player: Player, old: Character, new: Character) -> None:
        """It becomes the last one used."""
        sql = """
            UPDATE OR IGNORE characters SET name = :name, character = :character,
                used = 1 + (
                    SELECT max(used) FROM characters WHERE guild_id = :guild_id AND user_id = :user_id
                )
            WHERE guild_id = :guild_id AND user_id = :user_id AND name = :old RETURNING name
        """
        if not await self._database.run(sql, player._asdict() | _fields(new) | {"old": _fields(old)["name"]}):
            raise RefusedError(f"You already have a character named {new.sheet.name}. Choose another name.")

    async def delete(self, player: Player, character: Character) -> None:
        sql = "DELETE FROM characters WHERE guild_id = ? AND user_id = ? AND name = ?"
        await self._database.run(sql, (*player, _fields(character)["name"]))


def _fields(character: Character) -> dict[str, str]:
    return {"name": character.sheet.name.casefold(), "character": json.encode(character).decode()}
