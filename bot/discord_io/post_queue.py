"""One channel's unsent posts. Only the first may be sent, and only by whoever has taken it."""

import asyncio
from collections import deque
from dataclasses import dataclass, field

from bot.store.records import Post, PostKey
from bot.views.message import Message

_MOST_IN_MEMORY = 10


@dataclass(eq=False)
class QueuedPost:
    key: PostKey
    post: Post | None  # If not, it is read from the store in its turn.
    message: Message | None = None  # Once it is drawn.
    taken: bool = False
    is_first: asyncio.Event = field(default_factory=asyncio.Event)


class PostQueue:
    def __init__(self) -> None:
        self.waiting: deque[QueuedPost] = deque()
        self.failures = 0

    def add(self, key: PostKey, post: Post | None) -> None:
        self.waiting.append(QueuedPost(key, post if len(self.waiting) < _MOST_IN_MEMORY else None))
        self.waiting[0].is_first.set()

    def remove(self, queued: QueuedPost) -> None:
        if queued in self.waiting:
            self.waiting.remove(queued)
        if self.waiting:
            self.waiting[0].is_first.set()

    def release_memory(self) -> None:
        """For a channel that may not take a post for days. A message with no picture is small, and stays."""
        for queued in self.waiting:
            queued.post = None
            if queued.message and queued.message.files:
                queued.message = None

    def find(self, key: PostKey) -> QueuedPost | None:
        return next((queued for queued in reversed(self.waiting) if queued.key == key), None)

    def take_first(self) -> QueuedPost | None:
        return self._take(self.waiting[0]) if self.waiting else None

    def take(self, key: PostKey) -> QueuedPost | None:
        """Nothing if someone else has it, or if it is behind a post that nobody is sending."""
        queued = self.find(key)
        is_due = queued and (queued is self.waiting[0] or self.waiting[0].taken)
        return self._take(queued) if queued and is_due else None

    def _take(self, queued: QueuedPost) -> QueuedPost | None:
        if queued.taken:
            return None
        queued.taken = True
        return queued
