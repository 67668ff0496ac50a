"""Refusing a button from an earlier round, or from before an undo."""

from typing import NamedTuple

from bot.rules.model.errors import RefusedError
from bot.store.records import Game


class Stamp(NamedTuple):
    epoch: int
    round: int


class StaleError(RefusedError):
    def __init__(self, cause: str) -> None:
        super().__init__(f"{cause} Nothing changed. Use the latest message, or /map.")
        self.cause = cause


def stamp_of(game: Game) -> Stamp:
    return Stamp(game.record.epoch, game.encounter.round)


def require_current(game: Game, stamp: Stamp) -> None:
    if stamp.epoch != game.record.epoch:
        raise StaleError("That button is from before an undo or a new encounter.")
    if stamp.round != game.encounter.round:
        raise StaleError(
            f"That button is from round {stamp.round}, and it is now round {game.encounter.round}."
        )
