"""Limiting how many commands and clicks one user sends, and how often a channel's board is edited."""

from collections import Counter, OrderedDict


class Throttle:
    def __init__(self, per_second: int) -> None:
        self._per_minute = 60 * per_second
        self._minute, self._counts = 0, Counter[int]()

    def allows(self, user_id: int, now: float) -> bool:
        if (minute := int(now // 60)) != self._minute:
            self._minute, self._counts = minute, Counter()
        self._counts[user_id] += 1
        return self._counts[user_id] <= self._per_minute


class EditPace:
    """Two at once, and then one for each gap. New messages count too, but never wait."""

    def __init__(self, per_minute: int) -> None:
        self._gap = 60 / per_minute
        self._due = OrderedDict[int, float]()  # By channel, with the longest idle first.

    def next_edit_at(self, channel_id: int) -> float:
        return self._due.get(channel_id, 0)

    def count(self, channel_id: int, now: float) -> None:
        self._due[channel_id] = min(max(self._due.pop(channel_id, 0) + self._gap, now), now + self._gap)
        while next(iter(self._due.values())) + self._gap < now:
            self._due.popitem(last=False)
