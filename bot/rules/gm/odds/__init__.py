"""The true chances, for the GM: of breaking the ice this round, and of getting across it."""

from bot.rules.gm.odds.crossings import (
    Crossing,
    best_crossing,
    crossings_by_pace,
    is_rope_in_the_way,
    movers_for,
)
from bot.rules.gm.odds.rolls import risks

__all__ = ["Crossing", "best_crossing", "crossings_by_pace", "is_rope_in_the_way", "movers_for", "risks"]
