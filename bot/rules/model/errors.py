"""The errors that a user is meant to read. Either means that nothing was changed."""

from enum import StrEnum, auto


class RefusedError(Exception):
    """Input that cannot be used. The message, in plain text, gives the cause and the way forward."""


class Why(StrEnum):
    """Why the rules forbid something. The views put each into words."""

    ENDED = auto()
    GONE = auto()
    FULL = auto()
    OFF_MAP = auto()
    NO_ROOM = auto()
    NO_ROOM_TO_GROW = auto()
    NO_JOINING_THERE = auto()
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
    DEADLY_EDIT = auto()
    NO_ICE_TO_BE_UNDER = auto()
    TOO_MANY_EFFECTS = auto()
    NO_SUCH_EFFECT = auto()

    IS_OBJECT = auto()
    HELPLESS = auto()
    NOT_ITS_TURN = auto()
    TURN_OVER = auto()
    NO_ACTIONS = auto()
    NO_STANDARD = auto()
    NO_FULL_ROUND = auto()
    NO_TAKE_TEN = auto()
    NO_REAL_DICE = auto()
    TWO_KINDS_OF_LUCK = auto()
    NEEDS_FOOTING = auto()
    NO_HANDS = auto()

    CARRIED = auto()
    IN_HARNESS = auto()
    ROPE_TAUT = auto()
    NO_SPEED = auto()
    NO_MOVEMENT = auto()
    ALREADY_THERE = auto()
    ALREADY_GOING = auto()
    AT_THE_EDGE = auto()
    NO_ROUTE = auto()
    NO_LANDMARK = auto()
    CANNOT_RUN = auto()
    SHORT_CHARGE = auto()
    OVER_THE_EDGE = auto()
    STEPPED = auto()
    MOVED_ALREADY = auto()
    NO_STEP_THERE = auto()
    IN_THE_WAY = auto()
    NOT_A_FOE = auto()
    NOTHING_TO_SCOUT = auto()
    SCOUTING_UNSEEN = auto()
    SWAM_ALREADY = auto()
    NO_OPENING = auto()
    UNDER_ICE = auto()
    CANNOT_HOLD = auto()
    NOT_ABOVE = auto()

    # Each verb's wording says what these mean for that verb.
    NOT_NOW = auto()
    NO_TARGET = auto()
    BAD_TARGET = auto()
    WHICH_TARGET = auto()
    HOPELESS = auto()


class RuleError(Exception):
    def __init__(self, why: Why, **details: object) -> None:
        super().__init__(why, details)
        self.why = why
        self.details = details


def require(condition: object, why: Why, /, **details: object) -> None:
    if not condition:
        raise RuleError(why, **details)
