"""What one version of the stored form must say about the one before."""

from collections.abc import Callable
from typing import Any, NamedTuple

type Plain = dict[str, Any]


def _unchanged[T](value: T, *_: object) -> T:
    return value


class Step(NamedTuple):
    """Each function may change its first argument in place, and returns the result."""

    encounter: Callable[[Plain], Plain] = _unchanged
    # Given some of one action's events, in order, and the encounter before this step, which it only reads.
    events: Callable[[list[Plain], Plain], list[Plain]] = _unchanged
    record: Callable[[Plain], Plain] = _unchanged
    character: Callable[[Plain], Plain] = _unchanged
    chunk: Callable[[bytes], bytes] = _unchanged  # Generated terrain. Edited terrain is in the encounter.
