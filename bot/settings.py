"""Everything that a host can set."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path

import platformdirs

DATABASE_NAME = "floe.sqlite3"


class SetupError(Exception):
    """The bot cannot start. The message is one line with the cause and the remedy."""


@dataclass(frozen=True)
class Settings:
    database_path: Path
    token: str = field(default="", repr=False)
    posts_per_second: int = 40
    actions_per_second: int = 20
    edits_per_minute: int = 30
    hand_over_to: str = ""  # The id of the application that may take the database from another.

    @classmethod
    def from_environment(cls, environment: Mapping[str, str]) -> Settings:
        return cls(
            database_path=_database_path(environment),
            token=environment.get("DISCORD_TOKEN", "").strip(),
            posts_per_second=_count(environment, "FLOE_POSTS_PER_SECOND", cls.posts_per_second),
            actions_per_second=_count(environment, "FLOE_ACTIONS_PER_SECOND", cls.actions_per_second),
            edits_per_minute=_count(environment, "FLOE_EDITS_PER_MINUTE", cls.edits_per_minute),
            hand_over_to=environment.get("FLOE_HAND_OVER_TO", "").strip(),
        )


def _database_path(environment: Mapping[str, str]) -> Path:
    given = environment.get("FLOE_DATABASE", "").strip()
    volume = environment.get("RAILWAY_VOLUME_MOUNT_PATH") or environment.get("FLOE_VOLUME")
    if any(character < " " for character in given):
        raise SetupError("FLOE_DATABASE holds a control character. Put a Windows path in single quotes.")
    folder = Path(volume) if volume else platformdirs.user_data_path("floe", appauthor=False)
    return Path(given or folder / DATABASE_NAME).expanduser()


def _count(environment: Mapping[str, str], name: str, default: int) -> int:
    text = environment.get(name, "").strip() or str(default)
    if not (text.isdecimal() and len(text) <= 8 and 0 < int(text) <= 1_000_000):
        raise SetupError(f"{name} must be a whole number from 1 to 1000000, such as {default}.")
    return int(text)
