"""A game as the channel, or one user, may see it."""

from dataclasses import dataclass

from bot.rules.world.visibility import Sight, acting_sight, players_sight
from bot.store.records import Game, Timer
from bot.table.round_timer import is_slow
from bot.table.stale_buttons import Stamp, stamp_of


@dataclass(frozen=True)
class TableView:
    """All that player-facing code is given."""

    sight: Sight
    stamp: Stamp
    timer: Timer | None
    gms: tuple[int, ...]
    is_slow: bool = False


def view_of(game: Game, user: int | None = None) -> TableView:
    """For the channel, or for one user, who also sees hidden creatures if a GM."""
    see = acting_sight if user in game.record.gms else players_sight
    return TableView(
        see(game.encounter, game.atlas), stamp_of(game), game.timer, game.record.gms, is_slow(game)
    )
