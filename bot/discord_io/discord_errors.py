"""Telling Discord's passing refusals from its lasting ones, and retrying those that pass."""

import asyncio
from collections.abc import Awaitable, Callable

import aiohttp
import discord

from bot.store.records import Trouble

NETWORK_FAULTS = (discord.HTTPException, aiohttp.ClientError, OSError, TimeoutError)
ALREADY_ANSWERED = 40060
NO_ACCESS = 50001
_RETRY_AFTER_SECONDS = (0, 0.4, 1)

# Blocked on the way, sending disabled for now, and uploads limited. None is a missing permission.
_PASSING = (40333, 40004, 400001)
_LASTING = frozendict(
    {
        10003: Trouble.CHANNEL_GONE,
        10004: Trouble.CHANNEL_GONE,
        40005: Trouble.TOO_LARGE,
        50083: Trouble.LOCKED,
        160005: Trouble.LOCKED,
        200000: Trouble.BLOCKED,
        200001: Trouble.BLOCKED,
        240000: Trouble.BLOCKED,
    }
)


def lasting_trouble(error: BaseException) -> Trouble | None:
    """None if the same request may well succeed later."""
    if not isinstance(error, discord.HTTPException) or error.code in _PASSING:
        return None
    if error.code in _LASTING:
        return _LASTING[error.code]
    match error.status:
        case 413:
            return Trouble.TOO_LARGE
        case 400:
            return Trouble.BLOCKED
        case 403 | 404 if error.code:  # With no code, it came from a proxy and not from Discord.
            return Trouble.NO_PERMISSION
    return None


async def retrying(request: Callable[[], Awaitable[object]]) -> None:
    """Repeat a request through a passing fault, for as long as a user would wait."""
    for delay in _RETRY_AFTER_SECONDS:
        try:
            await request()
            return
        except NETWORK_FAULTS as error:
            if lasting_trouble(error):
                raise
        await asyncio.sleep(delay)
    await request()
