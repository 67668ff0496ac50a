"""What happened, as data. Embeds, the log, the CSV and the tests all read these."""

from enum import StrEnum, auto
from typing import Annotated

from msgspec import Meta, Struct

from bot.rules.model.dice import Roll
from bot.rules.model.grid import Square
from bot.rules.model.sheet import LONGEST_NAME


class Happening(StrEnum):
    STARTED = auto()
    FIGURE_ROLLED = auto()
    JOINED = auto()
    REMOVED = auto()
    EDITED = auto()
    HANDED_OVER = auto()
    VANISHED = auto()
    PAINTED = auto()
    FLOODED = auto()
    RESHAPED = auto()
    RULED = auto()
    ENDED = auto()
    UNDONE = auto()
    REDONE = auto()
    REROLLED = auto()
    IMPORTED = auto()
    TAKEN_OVER = auto()
    SHARED = auto()
    UNSHARED = auto()
    INITIATIVE = auto()
    ROUND_ENDED = auto()
    TIMER_SET = auto()
    TIMER_STOPPED = auto()
    TIMER_PAUSED = auto()
    REMINDED = auto()

    WALKED = auto()
    CRAWLED = auto()
    RAN = auto()
    SWAM = auto()
    ORDERED = auto()
    ARRIVED = auto()
    BLOCKED = auto()
    ROPE_TAUT = auto()
    STOPPED = auto()
    HELD_BACK = auto()
    LAY_DOWN = auto()
    STOOD = auto()
    DONE = auto()
    KEPT_FOOTING = auto()
    SLIPPED = auto()
    STUMBLED = auto()
    SLID = auto()

    LISTENED = auto()
    CREAKED = auto()
    GROANED = auto()
    HELD = auto()
    BROKE = auto()
    STAYED_DRY = auto()
    GAUGED = auto()
    UNSURE = auto()
    SMASHED = auto()
    POUNDED = auto()
    CHOPPED = auto()
    CHOPPED_THROUGH = auto()

    PLUNGED = auto()
    SPLASHED = auto()
    DRAGGED_UNDER = auto()
    TRAPPED = auto()
    SWEPT_UNDER = auto()
    STROKED = auto()
    TROD_WATER = auto()
    FLOUNDERED = auto()
    WENT_UNDER = auto()
    SURFACED = auto()
    FOUND_WAY = auto()
    LOST = auto()
    CARRIED_OFF = auto()
    GAINED = auto()
    OUT_OF_AIR = auto()
    HELD_BREATH = auto()
    DROWNING = auto()

    CHILLED = auto()
    RESISTED_COLD = auto()
    FAILED_COLD = auto()
    FROSTBITTEN = auto()
    PREPARED = auto()
    EXPOSED = auto()
    WAITED = auto()
    WEATHERED = auto()
    RECOVERED = auto()
    HURT = auto()
    HEALED = auto()
    STAGGERED = auto()
    DISABLED = auto()
    PASSED_OUT = auto()
    DYING = auto()
    BLED = auto()
    STABILISED = auto()
    NOT_STABILISED = auto()
    WOKE = auto()
    SLEPT_ON = auto()
    DIED = auto()

    CLIMBED = auto()
    DESCENDED = auto()
    CLUNG = auto()
    LOST_GRIP = auto()
    CLIMBED_OUT = auto()
    OFF_THE_FACE = auto()
    TOO_HARD = auto()
    HAMMERING = auto()
    PITONED = auto()
    FELL = auto()
    FLOATED_DOWN = auto()
    LANDED_HARD = auto()
    SEARCHED = auto()
    SAW_CREVASSE = auto()
    CRUST_GAVE = auto()
    JUMPED = auto()
    JUMPED_SHORT = auto()
    CAUGHT_EDGE = auto()
    MISSED_EDGE = auto()

    OFFERED_AID = auto()
    AIDED = auto()
    TIED = auto()
    UNTIED = auto()
    THREW_ROPE = auto()
    HAULED = auto()
    STRAINED = auto()
    HELD_ROPE = auto()
    LOST_ROPE = auto()
    BELAYED = auto()
    FAILED_BELAY = auto()
    PULLED = auto()
    PULLED_OUT = auto()
    HOISTED = auto()
    PICKED_UP = auto()
    MOUNTED = auto()
    SET_DOWN = auto()
    HITCHED = auto()
    CUT_LOOSE = auto()

    DRIFTED = auto()
    BERG_HELD = auto()
    BERG_CRACKED = auto()
    BERG_BROKE = auto()
    CAST_OFF = auto()
    SPOTTING_SET = auto()
    SNEAKED = auto()
    LOOKED = auto()
    APPEARED = auto()


LONGEST_NOTE = 1_000

Who = Annotated[str, Meta(max_length=LONGEST_NAME)]


class Event(Struct, omit_defaults=True):
    """Names are kept as they were at the time. A public event can carry a secret roll."""

    kind: Happening
    round: int
    who: Who = ""
    other: Who = ""
    at: Square | None = None
    amount: Annotated[int, Meta(ge=-(2**63), le=2**63 - 1)] = 0
    note: Annotated[str, Meta(max_length=LONGEST_NOTE)] = ""
    roll: Roll | None = None
    secret: bool = False
