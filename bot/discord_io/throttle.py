"""Limiting how many commands and clicks one user sends."""

from collections import Counter


class Throttle:
    def __init__(self, per_second: int) -> None:
        self._per_minute = 60 * per_second
        self._minute, self._counts = 0, Counter[int]()

    def allows(self, user_id: int, now: float) -> bool:
        if (minute := int(now // 60)) != self._minute:
            self._minute, self._counts = minute, Counter()
        self._counts[user_id] += 1
        return self._counts[user_id] <= self._per_minute
