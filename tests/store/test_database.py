import os
import sqlite3
from contextlib import closing

import pytest

from bot.settings import SetupError
from bot.store import database
from bot.store.database import Database, back_up, examine, schema_version
from bot.store.servers import Servers


@pytest.fixture
async def path(tmp_path):
    """A closed database in which server 1 has GM role 2."""
    opened = Database(tmp_path / "new folder" / "floe?#%.sqlite3")
    await opened.open()
    await Servers(opened).set_gm_role(1, 2)
    await opened.close()
    return opened.path


@pytest.fixture
def add_migration(tmp_path, monkeypatch):
    def add_migration(sql):
        (tmp_path / "next.sql").write_text(sql)
        monkeypatch.setattr(database, "MIGRATIONS", [*database.MIGRATIONS, tmp_path / "next.sql"])

    return add_migration


async def query(path, sql="SELECT * FROM servers"):
    opened = Database(path)
    try:
        await opened.open()
        return await opened.run(sql)
    finally:
        await opened.close()


def tamper(path, sql):
    with closing(sqlite3.connect(path)) as connection:
        connection.executescript(sql)


async def test_a_migration_runs_once_and_keeps_the_data(path, add_migration):
    version = schema_version(path)
    add_migration("ALTER TABLE servers ADD COLUMN colour DEFAULT 'blue';")
    assert await query(path) == await query(path) == [(1, 2, None, "blue")]
    assert schema_version(path) == version + 1


async def test_a_migration_that_fails_changes_nothing(path, add_migration, monkeypatch):
    add_migration("DELETE FROM servers; DROP TABLE missing;")
    with pytest.raises(SetupError, match="no such table"):
        await query(path)
    monkeypatch.undo()
    assert await query(path) == [(1, 2, None)]


@pytest.mark.parametrize(
    ("sql", "words"),
    [("PRAGMA user_version = 999", "newer Floe"), ("PRAGMA application_id = 7", "another program")],
)
async def test_a_newer_or_foreign_database_is_refused_untouched(path, sql, words):
    tamper(path, f"PRAGMA journal_mode = DELETE; {sql}")
    before = path.read_bytes()
    with pytest.raises(SetupError, match=words):
        await query(path)
    assert path.read_bytes() == before


async def test_a_newer_database_that_crashed_is_refused_with_its_log_untouched(path, tmp_path):
    crashed = [tmp_path / "crashed", tmp_path / "crashed-wal"]
    with closing(sqlite3.connect(path)) as connection:
        connection.execute("PRAGMA user_version = 999")
        before = [path.read_bytes(), path.with_name(f"{path.name}-wal").read_bytes()]
    for file, content in zip(crashed, before, strict=True):
        file.write_bytes(content)
    with pytest.raises(SetupError, match="newer Floe"):
        await query(crashed[0])
    assert [file.read_bytes() for file in crashed] == before


async def test_a_text_file_or_a_folder_is_refused(tmp_path):
    (tmp_path / "notes").write_text("Buy rope")
    (tmp_path / "folder").mkdir()
    for name in ("notes", "folder"):
        with pytest.raises(SetupError, match="Check FLOE_DATABASE"):
            await query(tmp_path / name)
    assert (tmp_path / "notes").read_text() == "Buy rope"


async def test_games_of_a_newer_version_are_refused(path):
    tamper(path, "INSERT INTO games VALUES (1, 1, 1, 0, '', NULL, NULL, 999)")
    with pytest.raises(SetupError, match="newer Floe"):
        await query(path)


async def check_both_name(path, words):
    with pytest.raises(SetupError, match=words):
        examine(path)
    with pytest.raises(SetupError, match=words):
        await query(path)


async def test_an_old_sqlite_is_named_even_before_there_is_a_database(tmp_path, monkeypatch):
    monkeypatch.setattr(sqlite3, "sqlite_version_info", (3, 34, 1))
    await check_both_name(tmp_path / "new", "SQLite 3.34.1, and Floe needs 3.35")


async def test_a_read_only_file_is_named(path, monkeypatch):
    path.chmod(0o444)
    # Root may write to anything, so answer as for the file's owner.
    monkeypatch.setattr(os, "access", lambda file, _: bool(file.stat().st_mode & 0o200))
    await check_both_name(path, "sqlite3 is read-only")


async def test_the_lock_holds_through_a_link(path, tmp_path):
    (tmp_path / "link").symlink_to(path)
    first = Database(path)
    await first.open()
    try:
        with pytest.raises(SetupError, match="Another Floe"):
            await query(tmp_path / "link")
    finally:
        await first.close()


def test_examining_finds_damage(path):
    assert examine(path) == 0
    tamper(path, "INSERT INTO steps VALUES (1, 0, '')")
    with pytest.raises(SetupError, match="damaged"):
        examine(path)


async def test_a_backup_overwrites_nothing_and_leaves_no_half_copy(path, tmp_path):
    folder = tmp_path / "backups"
    with pytest.raises(SetupError, match="Cannot copy"):
        back_up(path, folder / "copy")
    folder.mkdir()
    back_up(path, folder / "copy")
    with pytest.raises(SetupError, match="already exists"):
        back_up(path, folder / "copy")
    path.write_bytes(path.read_bytes()[:5000])
    with pytest.raises(SetupError, match="Cannot copy"):
        back_up(path, folder / "another")
    assert [file.name for file in folder.iterdir()] == ["copy"]
    assert await query(folder / "copy") == [(1, 2, None)]
