"""Floe works from a wheel and from a git address, away from the checkout. Nothing is downloaded."""

import subprocess
import sys

import pytest

from tests.standin.process import ROOT

pytestmark = pytest.mark.slow


def run_python(*arguments, **options):
    done = subprocess.run([sys.executable, *arguments], capture_output=True, text=True, **options)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def build_wheel(folder):
    run_python("-m", "build", "--no-isolation", "--outdir", folder, ROOT)
    return next(folder.glob("floe_bot-*.whl"))


def name_repository(_):
    return f"git+{ROOT.as_uri()}"


@pytest.fixture(params=[build_wheel, name_repository])
def site(request, tmp_path):
    site, offline = tmp_path / "site", ["--no-index", "--no-deps", "--no-build-isolation"]
    run_python("-m", "pip", "install", *offline, "--target", site, request.param(tmp_path / "dist"))
    where = "import bot.store, cogs; print(*bot.store.__path__, *cogs.__path__, sep='\\n')"
    away = {"cwd": tmp_path, "env": {"PYTHONPATH": str(site), "HOME": str(tmp_path), "DISCORD_TOKEN": "any"}}
    assert run_python("-c", where, **away).splitlines() == [str(site / "bot/store"), str(site / "cogs")]
    assert "will be created" in run_python(site / "bin/floe", "doctor", **away)
    page = "bot/practice/page"
    assert {file.name for file in (site / page).iterdir()} == {file.name for file in (ROOT / page).iterdir()}
    return site


async def test_an_installed_floe_migrates_and_draws_a_map(standin, site, database, tmp_path):
    channel, gm = standin.add_guild().channels[0], standin.add_user("GM", roles=["GM"])
    bot = await standin.start_bot("bot", "run", database=database, folder=tmp_path, PYTHONPATH=site)
    await gm.slash(channel, "thinice start")
    [picture] = (await channel.wait_for("Round 1")).files.values()
    assert picture.startswith(b"\x89PNG")
    assert await bot.stop() == 0
