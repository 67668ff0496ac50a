"""When each channel's timer or retry is next due. The deadlines themselves are in the database."""

from collections.abc import Callable
from heapq import heapify, heappop, heappush

PURGE = 0  # The key of the purge, which no channel has.


class Deadlines:
    def __init__(self) -> None:
        self.on_change: Callable[[], None] = lambda: None
        self._times: dict[int, float] = {}
        self._heap: list[tuple[float, int]] = []

    def set_all(self, times: dict[int, float]) -> None:
        self._times.update(times)
        self._heap = [(when, key) for key, when in self._times.items()]
        heapify(self._heap)
        self.on_change()

    def set(self, key: int, when: float | None) -> None:
        if when is None:
            self._times.pop(key, None)
        elif self._times.get(key) != when:
            self._times[key] = when
            heappush(self._heap, (when, key))
            self.on_change()

    def bring_forward(self, key: int, when: float) -> None:
        self.set(key, min(when, self._times.get(key, when)))

    def next_time(self) -> float | None:
        while self._heap and self._times.get(self._heap[0][1]) != self._heap[0][0]:
            heappop(self._heap)
        return self._heap[0][0] if self._heap else None

    def take_due(self, now: float) -> list[int]:
        due = []
        while (when := self.next_time()) is not None and when <= now:
            due.append(heappop(self._heap)[1])
            del self._times[due[-1]]
        return due
