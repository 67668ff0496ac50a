"""A party in file behind its scout, who gauges as it goes and leads round ice that is too thin.

The head of the file is the scout, or its mount or team.
"""

from bot.rules.verbs.scouting.members import files_under_way, head_of, is_at_dead_end
from bot.rules.verbs.scouting.orders import drop_out_if_unled, go_on, march, set_out, sum_up

__all__ = [
    "drop_out_if_unled",
    "files_under_way",
    "go_on",
    "head_of",
    "is_at_dead_end",
    "march",
    "set_out",
    "sum_up",
]
