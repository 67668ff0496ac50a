"""The `floe` command."""

import argparse
import asyncio
import os
import sqlite3
import sys
import tempfile
from datetime import UTC, datetime
from importlib.util import find_spec
from pathlib import Path

from bot.env_file import read_env_file
from bot.hosting import require_lasting_disk
from bot.running import run_until_stopped
from bot.settings import Settings, SetupError
from bot.store import database
from bot.views.message import plural

NO_TOKEN = "DISCORD_TOKEN is not set. Put your bot's token in .env, or try `floe practice`, which needs none."


def main() -> None:
    arguments = _parser().parse_args()
    try:
        read_env_file(Path(".env"))
        settings = Settings.from_environment(os.environ)
        match arguments.command or _choose_command(settings):
            case "run":
                run(settings)
            case "practice":
                practice()
            case "doctor":
                doctor(settings)
            case "backup":
                backup(settings, arguments.file)
    except SetupError as error:
        sys.exit(f"floe: {error}")
    except UnicodeEncodeError:
        sys.exit("floe: A setting or a path holds a letter that this locale lacks. Set PYTHONUTF8=1.")
    except (sqlite3.Error, OSError) as error:
        sys.exit(f"floe: {error}. Check FLOE_DATABASE and the disk that it is on.")


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="floe", description="With no command: run if a token is set, else practice."
    )
    commands = parser.add_subparsers(dest="command")
    commands.add_parser("run", help="connect to Discord")
    commands.add_parser("practice", help="play in a browser, with no token")
    commands.add_parser("doctor", help="check the settings and the database, without connecting")
    backup = commands.add_parser("backup", help="copy the database, even while the bot runs")
    backup.add_argument("file", nargs="?", type=Path, help="default: a dated file beside the database")
    return parser


def _choose_command(settings: Settings) -> str:
    command = "run" if settings.token else "practice"
    print(
        f"DISCORD_TOKEN is {'set' if settings.token else 'not set'}, so this is `floe {command}`.", flush=True
    )
    return command


def run(settings: Settings) -> None:
    _require_token(settings)
    require_lasting_disk(settings.database_path, os.environ)
    run_until_stopped(settings)


def practice() -> None:
    if find_spec("simcord") is None:
        raise SetupError('The practice table needs an extra. In the checkout, run: pip install ".[practice]"')
    from bot.practice.running import practise

    asyncio.run(practise())


def doctor(settings: Settings) -> None:
    """Reports every check, and fails if any does."""
    failures = 0
    for name, examine in (
        ("token", _examine_token),
        ("disk", _examine_disk),
        ("database", _examine_database),
    ):
        try:
            print(f"ok    {name}: {examine(settings)}")
        except (SetupError, sqlite3.Error, OSError) as error:
            failures += 1
            print(f"FAIL  {name}: {error}")
    sys.exit(bool(failures))


def backup(settings: Settings, file: Path | None) -> None:
    path = settings.database_path
    copy = file or path.with_stem(f"{path.stem}-{datetime.now(UTC):%Y%m%d-%H%M%S}")
    database.back_up(path, copy)
    print(f"Copied {path} to {copy}")


def _require_token(settings: Settings) -> None:
    if not settings.token:
        raise SetupError(NO_TOKEN)
    if not (settings.token.isascii() and settings.token.isprintable()) or " " in settings.token:
        raise SetupError("DISCORD_TOKEN holds a space or a stray character. Set it to the token alone.")


def _examine_token(settings: Settings) -> str:
    _require_token(settings)
    return "set (only Discord can say whether it is valid)"


def _examine_disk(settings: Settings) -> str:
    require_lasting_disk(settings.database_path, os.environ)
    folder = next(parent for parent in settings.database_path.resolve().parents if parent.exists())
    with tempfile.TemporaryFile(dir=folder):
        return f"{folder} is writable"


def _examine_database(settings: Settings) -> str:
    path = settings.database_path
    encounters = plural(database.examine(path), "encounter")
    return f"{path} is sound, with {encounters}" if path.exists() else f"{path} will be created"


if __name__ == "__main__":
    main()
