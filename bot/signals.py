"""Stopping when the host, or Ctrl+C, says so."""

import asyncio
import signal
from collections.abc import Callable

_STOPS = (signal.SIGINT, signal.SIGTERM)


def call_on_stop(callback: Callable[[], object]) -> None:
    """Run the callback on the loop at the first SIGINT or SIGTERM. Windows lacks loop.add_signal_handler."""
    loop = asyncio.get_running_loop()

    def handle(*_: object) -> None:
        for number in _STOPS:
            signal.signal(number, signal.SIG_IGN)
        loop.call_soon_threadsafe(callback)

    for number in _STOPS:
        signal.signal(number, handle)
