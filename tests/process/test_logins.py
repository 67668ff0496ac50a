"""Logging in through outages, and refusing a login that would do harm."""

import asyncio
import shutil
import ssl
import subprocess

import pytest

from tests.process.hall import assert_one_line

pytestmark = pytest.mark.slow


async def test_a_login_is_retried_through_passing_faults(standin, database):
    standin.faults.fail("GET /users/@me", 503)
    standin.faults.fail("PUT /applications/*", 403, code=40333)
    bot = await standin.start_bot("bot", "run", database=database)
    channel, gm = standin.add_guild().channels[0], standin.add_user("GM", roles=["GM"])
    assert (await gm.slash(channel, "help")).text
    assert await bot.stop() == 0
    assert "retrying in 1 s" in bot.output and "retrying in 2 s" in bot.output
    assert "Traceback" not in bot.output and "Unclosed" not in bot.output


async def test_a_stop_is_heeded_while_waiting_to_log_in(standin, database):
    standin.faults.drop("GET /gateway/bot", times=9)
    bot = await standin.start_bot("bot", "run", database=database, wait=False)
    await standin.wait_for(lambda: "retrying in" in bot.output, 60)
    assert await bot.stop() == 0 and "Traceback" not in bot.output


async def test_a_token_that_the_gateway_rejects_is_named(standin, floe):
    standin.gateway.rejects_token = True
    status, output = await floe("run")
    assert status == 1 and "Traceback" not in output and standin.token not in output
    assert output.splitlines()[-1].startswith("floe: Discord rejected DISCORD_TOKEN")


@pytest.mark.skipif(not shutil.which("openssl"), reason="openssl makes the certificate")
async def test_a_certificate_that_cannot_be_verified_is_named(standin, floe, tmp_path):
    key, certificate = tmp_path / "key.pem", tmp_path / "certificate.pem"
    command = "openssl req -x509 -newkey rsa:2048 -nodes -subj /CN=stand-in -keyout".split()  # noqa: SIM905
    await asyncio.to_thread(
        subprocess.run, [*command, key, "-out", certificate], check=True, capture_output=True
    )
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    context.load_cert_chain(certificate, key)
    async with await asyncio.start_server(lambda _, out: out.close(), "127.0.0.1", 0, ssl=context) as server:
        standin.url = f"https://127.0.0.1:{server.sockets[0].getsockname()[1]}"
        assert_one_line(await floe("run"), "Cannot verify Discord's certificate")


async def test_another_application_gets_the_database_only_when_it_is_handed_over(hall):
    channel, standin = await hall.open_table(), hall.standin
    await hall.bot.stop()
    first = standin.application["id"]

    async def assert_refused(**environment):
        bot = await standin.start_bot("bot", "run", database=hall.database, wait=False, **environment)
        assert_one_line((await bot.wait(60), bot.output), f"FLOE_HAND_OVER_TO={standin.application['id']}")

    standin.application["id"] = "777"
    await assert_refused()
    bot = await standin.start_bot("bot", "run", database=hall.database, FLOE_HAND_OVER_TO="777")
    await hall.gm.slash(channel, "gm tick")
    await hall.reach(channel, 2)
    await bot.stop()
    standin.application["id"] = first
    await assert_refused(FLOE_HAND_OVER_TO="777")
