"""Refusing to keep games on a disk that the host will wipe."""

import os
from collections.abc import Mapping
from pathlib import Path

from bot.settings import SetupError

# A variable that each host sets, and how to get a lasting disk there.
_HOSTS = {
    "RAILWAY_ENVIRONMENT_NAME": ("Railway", "Attach a volume to the service."),
    "FLY_APP_NAME": ("Fly", "Mount a volume and set FLOE_DATABASE to a file on it."),
    "RENDER": ("Render", "Add a disk and set FLOE_DATABASE to a file on it."),
    # Heroku and Dokku both set this one.
    "DYNO": (
        "This host",
        "On Dokku, add a storage mount and set FLOE_DATABASE to a file on it. "
        "Heroku has no lasting disk: use another host.",
    ),
    # The Dockerfile sets this one, so it covers every other host that runs the image.
    "FLOE_VOLUME": ("This container", "Mount a volume on its folder, as with `docker run -v floe:/data`."),
}


def require_lasting_disk(database: Path, environment: Mapping[str, str]) -> None:
    for variable, (host, remedy) in _HOSTS.items():
        if variable in environment and not _is_on_volume(database.resolve(), environment):
            raise SetupError(
                f"{host} wipes its disk on restart, so every game in {database} would be lost. {remedy}"
            )


def _is_on_volume(database: Path, environment: Mapping[str, str]) -> bool:
    if volume := environment.get("RAILWAY_VOLUME_MOUNT_PATH"):
        return database.is_relative_to(Path(volume).resolve())
    # Heroku mounts the app's own folder, and scratch folders are mounts too; none of them lasts.
    wiped = {Path(database.anchor), *map(Path, ("/app", "/tmp", "/dev", "/dev/shm", "/run"))}
    return any(os.path.ismount(folder) for folder in database.parents if folder not in wiped)
