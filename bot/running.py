"""`floe run`: the life of the process, from login to exit."""

import asyncio
import logging
import os
import textwrap
import threading
import time

import aiohttp
import discord

from bot.app import create_bot
from bot.discord_io.discord_errors import NETWORK_FAULTS, lasting_trouble
from bot.settings import Settings, SetupError
from bot.signals import call_on_stop

log = logging.getLogger(__name__)

BAD_TOKEN = (
    "Discord rejected DISCORD_TOKEN. Reset the token on the developer portal's Bot page and set the new one."
)
BAD_CERTIFICATE = (
    "Cannot verify Discord's certificate ({cause}). With python.org's macOS build, run Install "
    "Certificates.command. Otherwise check the date, or set SSL_CERT_FILE to a bundle that you trust."
)
LONGEST_STOP_SECONDS = 1.5
# At most 288 logins a day. Discord resets the token at 1,000.
LONGEST_RETRY_SECONDS = 300
_AUTHENTICATION_FAILED = 4004
# The gateway's other codes for a login that can never work: bad shards, version or intents.
_FATAL_CLOSES = range(4010, 4015)


class _Redacting(logging.Formatter):
    """Takes the token out of each log line, since some of aiohttp's errors print a request's headers."""

    def __init__(self, token: str) -> None:
        super().__init__("%(asctime)s %(levelname)s %(name)s: %(message)s")
        self._token = token

    def format(self, record: logging.LogRecord) -> str:
        return super().format(record).replace(self._token, "[token]")


def run_until_stopped(settings: Settings) -> None:
    discord.utils.setup_logging(level=logging.INFO, formatter=_Redacting(settings.token))
    # This logger would announce each login, and that voice is not installed.
    logging.getLogger("discord.client").setLevel(logging.ERROR)
    asyncio.run(_serve(settings))


async def _serve(settings: Settings) -> None:
    connection = asyncio.create_task(_stay_connected(settings))
    call_on_stop(lambda: _stop(connection))
    await asyncio.wait([connection])
    if not connection.cancelled():
        connection.result()


async def _stay_connected(settings: Settings) -> None:
    """Wait out an outage here, because hosts give up on a process that keeps exiting."""
    delay = 1
    while True:
        started = time.monotonic()
        try:
            return await _connect(settings)
        except (*NETWORK_FAULTS, discord.ClientException, discord.GatewayNotFound) as error:
            if cause := _lasting_cause(error):
                raise SetupError(cause) from None
            if time.monotonic() - started > LONGEST_RETRY_SECONDS:
                delay = 1
            log.warning("Cannot reach Discord (%s); retrying in %s s", _one_line(error), delay)
        await asyncio.sleep(delay)
        delay = min(2 * delay, LONGEST_RETRY_SECONDS)


async def _connect(settings: Settings) -> None:
    bot = create_bot(settings)
    try:
        await bot.start(settings.token)
    finally:
        await bot.close()


def _lasting_cause(error: Exception) -> str | None:
    """Why the login can never work, or None if waiting may mend it."""
    match error:
        case discord.LoginFailure():
            return BAD_TOKEN
        case discord.ConnectionClosed(code=code) if code == _AUTHENTICATION_FAILED:
            return BAD_TOKEN
        case discord.ConnectionClosed(code=code):
            return f"Discord closed the connection with code {code}." if code in _FATAL_CLOSES else None
        case aiohttp.ClientConnectorCertificateError():
            return BAD_CERTIFICATE.format(cause=_one_line(error.certificate_error))
    is_lasting = isinstance(error, discord.ClientException) or lasting_trouble(error)
    return f"Cannot start with Discord: {_one_line(error)}" if is_lasting else None


def _one_line(error: Exception) -> str:
    """Shorten an error, since a proxy's refusal can be a whole web page."""
    return textwrap.shorten(str(error), 200) or "no answer"


def _stop(connection: asyncio.Task[None]) -> None:
    """Close the bot, and exit shortly even if a socket or a thread is stuck. That loses nothing."""
    connection.cancel()
    timer = threading.Timer(LONGEST_STOP_SECONDS, os._exit, [0])
    timer.daemon = True
    timer.start()
