"""Sharing the processor, so that one table's heavy work does not hold up the others."""

import asyncio
import sys
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor

from bot.rules.events import Event
from bot.rules.model.actions import (
    Act,
    Action,
    Add,
    Affect,
    Drift,
    Edits,
    EndRound,
    Finish,
    Join,
    Remove,
    SetRulings,
    Wait,
)
from bot.rules.model.encounter import Encounter
from bot.rules.reducer import apply
from bot.rules.verbs.registry import VERBS
from bot.rules.world.atlas import Atlas

_CROWD = 12
_MANY_TURNS = 1_000
MANY_EVENTS = 100

# Each busy thread slows all the rest, so work that is known to be long takes turns here.
_LONG_WORK = ThreadPoolExecutor(2, "long-work")


def prepare_threads() -> None:
    """Short work must never wait for a thread, nor long for the interpreter's lock.

    A round gives up that lock hundreds of times, to SQLite, NumPy and sockets. By default, a busy thread
    then keeps it for 5 ms each time.
    """
    asyncio.get_running_loop().set_default_executor(ThreadPoolExecutor(64))
    sys.setswitchinterval(0.0002)


async def run_long[T](work: Callable[[], T]) -> T:
    return await asyncio.get_running_loop().run_in_executor(_LONG_WORK, work)


def is_crowded(encounter: Encounter) -> bool:
    """Then even a small action or message may take too long for the event loop."""
    return len(encounter.creatures) > _CROWD


async def go_through[T](events: list[Event], work: Callable[[list[Event]], T]) -> T:
    """A wait or a fast-forward tells thousands, which are too many to put into words on the event loop."""
    return await asyncio.to_thread(work, events) if len(events) > MANY_EVENTS else work(events)


async def resolve(encounter: Encounter, atlas: Atlas, action: Action) -> tuple[Encounter, list[Event]]:
    """Whatever may take long runs off the event loop. For the rest, the thread would cost more."""
    if _is_long(encounter, action):
        return await run_long(lambda: apply(encounter, atlas, action))
    if is_crowded(encounter) or not _is_quick(action):
        return await asyncio.to_thread(apply, encounter, atlas, action)
    return apply(encounter, atlas, action)


def _is_long(encounter: Encounter, action: Action) -> bool:
    if isinstance(action, EndRound):
        return action.rounds * len(encounter.creatures) > _MANY_TURNS
    return isinstance(action, Wait | Drift) and is_crowded(encounter)


def _is_quick(action: Action) -> bool:
    """It finds no route, and reads no terrain far from where someone already stands."""
    match action:
        case Act():
            return not VERBS[action.verb].finds_routes and len(action.creatures) == 1
        case Add():
            return action.count == 1 and action.at is None
        case Join():
            return action.at is None
        case Edits():
            return not any(edit.at for edit in action.edits)
    return isinstance(action, Affect | Remove | SetRulings | Finish)
