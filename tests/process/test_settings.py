import os
from pathlib import Path

import pytest

from bot.env_file import read_env_file
from bot.hosting import require_lasting_disk
from bot.settings import Settings, SetupError

SAVED = "# Floe’s settings\nDISCORD_TOKEN=abc.DEF-1_2\nFLOE_DATABASE=/données/floe.sqlite3\n"
# What each host sets in a running service.
HOSTS = {
    "Heroku": {"DYNO": "worker.1"},
    "Dokku": {"DYNO": "worker.1", "PORT": ""},
    "Railway": {"RAILWAY_ENVIRONMENT_NAME": "production"},
    "Fly": {"FLY_APP_NAME": "floe"},
    "Render": {"RENDER": "true"},
}


@pytest.fixture
def read(tmp_path, monkeypatch):
    def read(content, **environment):
        monkeypatch.setattr(os, "environ", environment)
        (tmp_path / ".env").write_bytes(content)
        read_env_file(tmp_path / ".env")
        return Settings.from_environment(environment)

    return read


@pytest.fixture
def mounts(monkeypatch):
    monkeypatch.setattr(os.path, "ismount", lambda path: str(path) in ("/", "/app", "/tmp", "/data"))


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
def test_an_env_file_reads_the_same_however_it_was_saved(read, encoding, line_end):
    settings = read(SAVED.replace("\n", line_end).encode(encoding))
    assert settings == Settings(Path("/données/floe.sqlite3"), "abc.DEF-1_2")


@pytest.mark.parametrize("value", ["='abc'", '="abc"', " = abc  ", "=abc # the bot's"])
@pytest.mark.parametrize("start", ["", "export "])
def test_a_token_may_be_quoted_or_spaced(read, start, value):
    assert read(f"{start}DISCORD_TOKEN{value}".encode("utf-8-sig")).token == "abc"


def test_the_environment_wins_over_the_file_and_the_token_is_never_shown(read):
    settings = read(SAVED.encode(), DISCORD_TOKEN="real")
    assert settings.token == "real" and "real" not in repr(settings)


def test_the_example_file_changes_no_default(read):
    example = Path(__file__).parents[2] / ".env.example"
    assert read(example.read_bytes()) == read(b"")


@pytest.mark.parametrize(
    ("content", "words"),
    [
        (rb'FLOE_DATABASE="C:\games\floe.sqlite3"', "single quotes"),
        (b"FLOE_POSTS_PER_SECOND=0", "FLOE_POSTS_PER_SECOND must be a whole number"),
        (b"FLOE_POSTS_PER_SECOND=000000019999999", "FLOE_POSTS_PER_SECOND must be a whole number"),
        (b"FLOE_ACTIONS_PER_SECOND=many", "FLOE_ACTIONS_PER_SECOND must be a whole number"),
        (bytes(range(256)), "Save it as UTF-8"),
    ],
)
def test_a_bad_setting_is_refused_by_name(read, content, words):
    with pytest.raises(SetupError, match=words):
        read(content)


@pytest.mark.parametrize("host", HOSTS)
@pytest.mark.parametrize("folder", ["/app/.local/share/floe", "/tmp", "/root", "/data/../app"])
def test_a_disk_that_the_host_wipes_is_refused(mounts, host, folder):
    require_lasting_disk(Path(folder, "floe.sqlite3"), {})
    with pytest.raises(SetupError, match=f"(?s)(?=.*{host})(?=.*wipes its disk)"):
        require_lasting_disk(Path(folder, "floe.sqlite3"), HOSTS[host])


@pytest.mark.parametrize("host", ["Dokku", "Fly", "Render"])
def test_a_mounted_volume_is_accepted(mounts, host):
    assert require_lasting_disk(Path("/data/games/floe.sqlite3"), HOSTS[host]) is None


def test_on_railway_the_database_goes_to_the_volume():
    environment = HOSTS["Railway"] | {"RAILWAY_VOLUME_MOUNT_PATH": "/vault"}
    path = Settings.from_environment(environment).database_path
    assert path == Path("/vault/floe.sqlite3")
    require_lasting_disk(path, environment)
    with pytest.raises(SetupError, match="Railway"):
        require_lasting_disk(Path("/elsewhere/floe.sqlite3"), environment)


def test_the_image_keeps_its_database_on_a_volume_or_refuses_to_start(monkeypatch):
    dockerfile = (Path(__file__).parents[2] / "Dockerfile").read_text()
    [line] = [line for line in dockerfile.splitlines() if line.startswith("ENV ")]
    image = dict(pair.split("=") for pair in line.split()[1:])
    path = Settings.from_environment(image).database_path
    monkeypatch.setattr(os.path, "ismount", lambda _: False)
    with pytest.raises(SetupError, match="Mount a volume"):
        require_lasting_disk(path, image)
    monkeypatch.setattr(os.path, "ismount", lambda folder: folder == Path("/data"))
    require_lasting_disk(path, image)
    on_railway = Settings.from_environment(image | {"RAILWAY_VOLUME_MOUNT_PATH": "/vault"})
    assert on_railway.database_path.parent == Path("/vault")
