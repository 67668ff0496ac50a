"""Opening, migrating, checking and copying the database."""

import asyncio
import logging
import os
import sqlite3
from collections.abc import Callable, Iterable, Iterator
from contextlib import closing
from functools import partial
from importlib.resources import files
from itertools import batched
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import aiosqlite
from filelock import FileLock, Timeout

from bot.settings import SetupError
from bot.store import damage
from bot.store.records import NOWHERE
from bot.store.upgrades import VERSION
from bot.store.upgrades.stored_rows import upgrade_rows
from bot.store.writing import Parameters, Statement

log = logging.getLogger(__name__)

APPLICATION_ID = int.from_bytes(b"Floe")
MIGRATIONS = sorted(
    (file for file in files("bot.store").joinpath("migrations").iterdir() if file.name.endswith(".sql")),
    key=lambda file: file.name,
)
OLDEST_SQLITE = (3, 35, 0)  # The first with RETURNING.

_SETTINGS = """
    PRAGMA journal_mode = WAL;
    PRAGMA journal_size_limit = 8000000;
    PRAGMA synchronous = FULL;
    PRAGMA foreign_keys = ON;
    PRAGMA secure_delete = ON;
"""
_BYTES_AT_ONCE = 2**18
_SCRUB_TRIES = 50

type Row = tuple[Any, ...]


class Database:
    """Tasks that share a connection share its transaction, so they take turns at the one that writes."""

    def __init__(self, path: Path) -> None:
        self.path = Path(path).resolve()
        self._lock = FileLock(f"{self.path}.lock", thread_local=False)
        self._turn = asyncio.Lock()
        self._connection: aiosqlite.Connection | None = None
        self.inspection: asyncio.Task[None] | None = None

    async def open(self) -> None:
        """Take the database for this process alone, and bring it up to date."""
        try:
            _require_usable(self.path)
            self.path.parent.mkdir(parents=True, exist_ok=True)
            self._lock.acquire(blocking=False)
            await asyncio.to_thread(_bring_up_to_date, self.path)
            # Any write begins a transaction, so none can slip through after a full disk has ended one.
            self._connection = await aiosqlite.connect(self.path, isolation_level="IMMEDIATE")
            await self._connection.executescript(_SETTINGS)
            # A game that a kill left half written is due to be purged.
            await self.run("UPDATE games SET closed_at = 0 WHERE channel_id = ?", (NOWHERE,))
        except Timeout:
            raise SetupError(f"Another Floe is already using {self.path}. Stop it first.") from None
        except (OSError, sqlite3.Error) as error:
            raise SetupError(f"Cannot use {self.path}: {error}. Check FLOE_DATABASE.") from None
        # Thousands of games take a while to look through, and play need not wait for that.
        self.inspection = asyncio.create_task(self._name_damaged_games())
        await asyncio.wait([self.inspection], timeout=0.05)

    async def close(self) -> None:
        if self.inspection:
            self.inspection.cancel()
        connection, self._connection = self._connection, None
        if connection:
            await connection.close()
        self._lock.release(force=True)

    async def run(self, sql: str, parameters: Parameters = ()) -> list[Row]:
        """One statement, durable by the time it returns."""
        return (await self.transaction([(sql, parameters)]))[0]

    async def value(self, sql: str, parameters: Parameters = ()) -> Any:
        rows = await self.run(sql, parameters)
        return rows[0][0] if rows else None

    async def transaction(self, statements: Iterable[Statement]) -> list[list[Row]]:
        """All of them or none. They are queued together, which saves a wait for each. Returns their rows."""
        async with self._turn:
            if (connection := self._connection) is None:
                raise sqlite3.ProgrammingError("The database is closed.")
            try:
                results = await asyncio.gather(*(connection.execute_fetchall(*one) for one in statements))
                if connection.in_transaction:
                    await connection.commit()
            except BaseException:
                if self._connection:
                    await connection.rollback()
                raise
        return [[tuple(row) for row in rows] for rows in results]

    async def write_gradually(self, statements: Iterator[Statement]) -> None:
        """In as many short transactions as it takes. The statements are made in a thread."""
        while batch := await asyncio.to_thread(_take_some, statements):
            await self.transaction(batch)

    async def read[T](self, read: Callable[[sqlite3.Connection], T]) -> T:
        """Run a function on a snapshot, in a thread. However long it takes, no write waits for it."""

        def on_snapshot() -> T:
            with read_only(self.path) as connection:
                connection.execute("BEGIN")
                return read(connection)

        return await asyncio.to_thread(on_snapshot)

    async def scrub(self) -> None:
        """Deleted rows are overwritten in the database, but linger in its write-ahead log until this."""
        for _ in range(_SCRUB_TRIES):
            async with self._turn:
                if await asyncio.to_thread(_empty_write_ahead_log, self.path):
                    return
            await asyncio.sleep(0.1)

    async def _name_damaged_games(self) -> None:
        for game_ids in batched(await self.read(damage.game_ids), 100, strict=False):
            for fault in await self.read(partial(damage.damage_to, game_ids, thorough=False)):
                log.error("%s is damaged: %s. The other games go on.", self.path, fault)


def read_only(path: Path) -> closing[sqlite3.Connection]:
    return closing(sqlite3.connect(f"{path.absolute().as_uri()}?mode=ro", uri=True))


def schema_version(path: Path) -> int:
    """Read without writing, so that a database which is refused stays untouched."""
    with read_only(path) as connection:
        (version,) = connection.execute("PRAGMA user_version").fetchone()
        (owner,) = connection.execute("PRAGMA application_id").fetchone()
        (tables,) = connection.execute("SELECT count(*) FROM sqlite_master").fetchone()
        if tables and owner != APPLICATION_ID:
            raise SetupError(
                f"{path} is another program's database. Set FLOE_DATABASE to a file of Floe's own."
            )
        if owner == APPLICATION_ID and (version > len(MIGRATIONS) or _holds_a_newer_form(connection)):
            raise SetupError(f"{path} was written by a newer Floe. Upgrade Floe to open it.")
    return int(version)


def examine(path: Path) -> int:
    """The number of encounters in a sound database, which need not exist yet. Safe while the bot runs."""
    _require_usable(path)
    if not (path.exists() and schema_version(path)):
        return 0
    with read_only(path) as connection:
        connection.execute("BEGIN")
        faults = [fault for (fault,) in connection.execute("PRAGMA integrity_check") if fault != "ok"]
        faults += [f"a row of {row[0]} has no game" for row in connection.execute("PRAGMA foreign_key_check")]
        games = [] if faults else damage.game_ids(connection)
        if faults := faults[:1] or damage.damage_to(games, connection, thorough=True):
            raise SetupError(f"{path} is damaged: {'; '.join(faults)}. Restore a backup.")
        return len(games)


def back_up(path: Path, copy: Path) -> None:
    """A consistent copy, safe while the bot runs."""
    if not path.exists():
        raise SetupError(f"There is no database at {path} yet.")
    if copy.exists():
        raise SetupError(f"{copy} already exists. Give another name.")
    try:
        # Half a copy never bears the name of a backup.
        with TemporaryDirectory(dir=copy.parent) as folder, read_only(path) as connection:
            draft = Path(folder, copy.name)
            connection.execute("VACUUM INTO ?", (str(draft),))
            draft.rename(copy)
    except (OSError, sqlite3.Error) as error:
        raise SetupError(f"Cannot copy {path} to {copy}: {error}. Check the folder and its disk.") from None


def _require_usable(path: Path) -> None:
    if sqlite3.sqlite_version_info < OLDEST_SQLITE:
        found, needed = (".".join(map(str, one)) for one in (sqlite3.sqlite_version_info, OLDEST_SQLITE))
        raise SetupError(f"This Python has SQLite {found}, and Floe needs {needed} or later. Upgrade it.")
    for needed_file in (path, Path(f"{path}-wal"), Path(f"{path}-shm"), path.parent):
        if needed_file.exists() and not os.access(needed_file, os.W_OK):
            raise SetupError(f"{needed_file} is read-only. Let the user that runs Floe write to it.")


def _holds_a_newer_form(connection: sqlite3.Connection) -> bool:
    if not connection.execute("SELECT 1 FROM pragma_table_info('games') WHERE name = 'version'").fetchall():
        return False
    sql = "SELECT 1 FROM games WHERE version > :ours UNION SELECT 1 FROM characters WHERE version > :ours"
    return bool(connection.execute(sql, {"ours": VERSION}).fetchall())


def _bring_up_to_date(path: Path) -> None:
    version = schema_version(path) if path.exists() else 0
    with closing(sqlite3.connect(path, isolation_level=None)) as connection:
        # A power cut may lose the last of this work, which is then done again.
        connection.executescript(f"{_SETTINGS} PRAGMA synchronous = NORMAL;")
        for number, migration in enumerate(MIGRATIONS[version:], start=version + 1):
            stamp = f"PRAGMA application_id = {APPLICATION_ID}; PRAGMA user_version = {number};"
            connection.executescript(f"BEGIN; {migration.read_text('utf-8')} {stamp} COMMIT;")
        upgrade_rows(connection)


def _empty_write_ahead_log(path: Path) -> bool:
    """False if someone is reading it. To wait for them here would hold up every write."""
    with closing(sqlite3.connect(path, timeout=0)) as connection:
        is_busy, *_ = connection.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchone()
    return not is_busy


def _take_some(statements: Iterator[Statement]) -> list[Statement]:
    taken, size = [], 0
    while size < _BYTES_AT_ONCE and (statement := next(statements, None)):
        taken.append(statement)
        size += sum(len(value) if isinstance(value, bytes | str) else 8 for value in statement[1])
    return taken
