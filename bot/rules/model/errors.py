"""The errors that a user is meant to read. Either means that nothing was changed."""

from enum import Enum, auto


class RefusedError(Exception):
    """Input that cannot be used. The message, in plain text, gives the cause and the way forward."""


class Why(Enum):
    """Why the rules forbid something. The views put each into words."""

    ENDED = auto()
    GONE = auto()
    FULL = auto()
    OFF_MAP = auto()
    NO_ROOM = auto()
    TOO_MUCH_PAINT = auto()
    NO_SLOPE = auto()
    NAME_TAKEN = auto()
    NOT_A_BERG = auto()
    BERG_SIZE = auto()
    BERG_KIND = auto()
    WAITING_IN_WATER = auto()
    WAITING_ON_A_FACE = auto()
    WAITING_TO_DIE = auto()
    WAITING_ON_THIN_ICE = auto()
    WRONG_PLACE = auto()
    PAST_HEALING = auto()

    IS_OBJECT = auto()
    HELPLESS = auto()
    NOT_ITS_TURN = auto()
    NO_ACTIONS = auto()
    NO_STANDARD = auto()
    NO_FULL_ROUND = auto()
    ALREADY_DONE = auto()
    NO_TAKE_TEN = auto()
    NO_REAL_DICE = auto()
    TWO_KINDS_OF_LUCK = auto()
    HOPELESS = auto()

    CARRIED = auto()
    ANCHORED = auto()
    NO_SPEED = auto()
    ALREADY_THERE = auto()
    AT_THE_EDGE = auto()
    NO_ROUTE = auto()
    NO_LANDMARK = auto()
    TOO_FAR_FOR_ODDS = auto()
    CANNOT_RUN = auto()
    SHORT_CHARGE = auto()
    NOBODY_TO_MOVE = auto()
    NO_ORDER = auto()
    NOT_MOVED = auto()
    OVER_THE_EDGE = auto()

    NEEDS_FOOTING = auto()
    NO_HANDS = auto()
    ALREADY_AT_IT = auto()
    ALREADY_PRONE = auto()
    NOT_PRONE = auto()
    NOT_UNDER = auto()
    SWAM_ALREADY = auto()
    NO_OPENING = auto()
    UNDER_ICE = auto()
    NOTHING_TO_CLIMB = auto()
    NOTHING_TO_JUMP = auto()
    NO_ICE_IN_REACH = auto()
    NOTHING_TO_GAUGE = auto()
    GAUGE_TOO_FAR = auto()

    NO_TARGET = auto()
    WHICH_TARGET = auto()
    BAD_TARGET = auto()
    NO_ROPE = auto()
    NOT_CARRYING = auto()
    NOT_HITCHED = auto()


class RuleError(Exception):
    def __init__(self, why: Why, **details: object) -> None:
        super().__init__(why, details)
        self.why = why
        self.details = details


def require(condition: object, why: Why, /, **details: object) -> None:
    if not condition:
        raise RuleError(why, **details)
