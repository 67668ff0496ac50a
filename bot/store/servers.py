"""Each server's GM role, the application that owns the database, and erasing what is no longer needed."""

from bot.store.database import Database
from bot.store.erasing import erase_games

KEPT_SECONDS = 30 * 24 * 60 * 60
# What members have saved, and how much of it one transaction erases.
_ROWS_AT_ONCE = {"characters": 500, "scenes": 1}


class Servers:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def gm_role(self, guild_id: int) -> int | None:
        role: int | None = await self._database.value(
            "SELECT gm_role_id FROM servers WHERE guild_id = ?", (guild_id,)
        )
        return role

    async def set_gm_role(self, guild_id: int, role_id: int | None) -> None:
        sql = "INSERT INTO servers VALUES (?1, ?2, NULL) ON CONFLICT DO UPDATE SET gm_role_id = ?2"
        await self._database.run(sql, (guild_id, role_id))

    async def known(self) -> set[int]:
        tables = ("games", "servers", *_ROWS_AT_ONCE)
        sql = " UNION ".join(f"SELECT guild_id FROM {table}" for table in tables)
        return {guild_id for (guild_id,) in await self._database.run(sql)}

    async def left(self) -> set[int]:
        rows = await self._database.run("SELECT guild_id FROM servers WHERE left_at IS NOT NULL")
        return {guild_id for (guild_id,) in rows}

    async def timed_channels(self, guild_id: int) -> list[int]:
        sql = "SELECT channel_id FROM games WHERE guild_id = ? AND wake_at IS NOT NULL"
        return [channel_id for (channel_id,) in await self._database.run(sql, (guild_id,))]

    async def mark_left(self, guild_id: int, now: float) -> None:
        sql = """
            INSERT INTO servers VALUES (?, NULL, ?)
            ON CONFLICT DO UPDATE SET left_at = coalesce(left_at, excluded.left_at)
        """
        await self._database.run(sql, (guild_id, now))

    async def mark_present(self, guild_id: int) -> None:
        await self._database.run("UPDATE servers SET left_at = NULL WHERE guild_id = ?", (guild_id,))

    async def forget(self, guild_id: int) -> list[int]:
        """Erase a server. Returns the channels that had games."""
        channels = await erase_games(self._database, "guild_id = ?", guild_id)
        for table, rows in _ROWS_AT_ONCE.items():
            some = f"SELECT rowid FROM {table} WHERE guild_id = ? LIMIT {rows}"
            sql = f"DELETE FROM {table} WHERE rowid IN ({some}) RETURNING 1"
            while await self._database.run(sql, (guild_id,)):
                pass
        await self._database.run("DELETE FROM servers WHERE guild_id = ?", (guild_id,))
        await self._database.scrub()
        return channels

    async def purge(self, now: float) -> list[int]:
        """Erase games that ended, and servers that were left, 30 days ago. Returns their channels."""
        cutoff = (now - KEPT_SECONDS,)
        channels = await erase_games(self._database, "closed_at <= ?", *cutoff)
        for (guild_id,) in await self._database.run(
            "SELECT guild_id FROM servers WHERE left_at <= ?", cutoff
        ):
            channels += await self.forget(guild_id)
        await self._database.scrub()
        return channels

    async def next_purge(self) -> float | None:
        sql = "SELECT min(at) FROM (SELECT closed_at AS at FROM games UNION ALL SELECT left_at FROM servers)"
        since: float | None = await self._database.value(sql)
        return None if since is None else since + KEPT_SECONDS

    async def applications(self) -> set[int]:
        """Those that have used this database. Only Floe 1.0.0 let there be more than one."""
        return {one for (one,) in await self._database.run("SELECT application_id FROM synced_commands")}

    async def hand_to(self, application_id: int) -> None:
        await self._database.run("INSERT OR IGNORE INTO synced_commands VALUES (?, '')", (application_id,))
        await self._database.run("DELETE FROM synced_commands WHERE application_id != ?", (application_id,))

    async def synced_digest(self, application_id: int) -> str | None:
        sql = "SELECT digest FROM synced_commands WHERE application_id = ?"
        digest: str | None = await self._database.value(sql, (application_id,))
        return digest

    async def set_synced_digest(self, application_id: int, digest: str) -> None:
        await self._database.run(
            "INSERT OR REPLACE INTO synced_commands VALUES (?, ?)", (application_id, digest)
        )
