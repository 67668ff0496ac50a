"""Changing who runs an encounter."""

from bot.rules.model.errors import RefusedError
from bot.rules.model.events import GmChange, GmChanged
from bot.store.records import Entry, Game
from bot.table.table import Outcome, Table

MOST_GMS = 10


async def share(table: Table, game: Game, user: int, other: int, *, remove: bool) -> Outcome:
    gms = game.record.gms
    if remove and (other not in gms or other == gms[0]):
        raise RefusedError("They are not a co-GM here. The first GM stays until /server takeover.")
    if not remove and (other in gms or len(gms) >= MOST_GMS):
        raise RefusedError(f"They are already a GM here, or the table has its {MOST_GMS} GMs.")
    gms = tuple(gm for gm in gms if gm != other) if remove else (*gms, other)
    event = GmChanged(other, GmChange.UNSHARED if remove else GmChange.SHARED, round=game.encounter.round)
    return await table.commit(game.amended(gms=gms), Entry([event], user))


async def take_over(table: Table, game: Game, user: int) -> Outcome:
    event = GmChanged(user, GmChange.TOOK_OVER, round=game.encounter.round)
    return await table.commit(game.amended(gms=(user,)), Entry([event], user))
