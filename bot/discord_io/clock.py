"""The time, for timers and retries."""

import math
import time

import discord


class Clock:
    """Follows the system clock forward, as after a suspend, but keeps counting if it is set back."""

    def __init__(self) -> None:
        self._origin = -math.inf

    def now(self) -> float:
        wall, elapsed = discord.utils.utcnow().timestamp(), time.monotonic()
        self._origin = max(self._origin, wall - elapsed)
        return self._origin + elapsed
