"""Applying the rules without holding up the other tables."""

import asyncio

from bot.rules.events import Event
from bot.rules.model.actions import Act, Action, Add, Edits, Finish, Remove, SetRulings, Verb
from bot.rules.model.encounter import Encounter
from bot.rules.reducer import apply
from bot.rules.world.atlas import Atlas

_FINDS_ROUTES = (Verb.CONTINUE, Verb.AGAIN, Verb.BACK, Verb.SWIM)


async def resolve(encounter: Encounter, atlas: Atlas, action: Action) -> tuple[Encounter, list[Event]]:
    """Whatever may take long runs off the event loop. For the rest, the thread would cost more."""
    if _is_quick(action):
        return apply(encounter, atlas, action)
    return await asyncio.to_thread(apply, encounter, atlas, action)


def _is_quick(action: Action) -> bool:
    """It finds no route, and reads no terrain far from where someone already stands."""
    match action:
        case Act():
            return action.verb not in _FINDS_ROUTES
        case Add():
            return action.count == 1 and action.at is None
        case Edits():
            return not any(edit.at for edit in action.edits)
    return isinstance(action, Remove | SetRulings | Finish)
