"""One channel's unsent posts. Only the first may be sent, and only by whoever has taken it."""

import asyncio
from collections import deque
from dataclasses import dataclass, field

from bot.store.records import Post
from bot.views.message import Message


@dataclass(eq=False)
class QueuedPost:
    post: Post
    message: Message | None = None  # Once it is drawn.
    taken: bool = False
    is_first: asyncio.Event = field(default_factory=asyncio.Event)


class PostQueue:
    def __init__(self) -> None:
        self.waiting: deque[QueuedPost] = deque()
        self.failures = 0

    def add(self, post: Post) -> None:
        self.waiting.append(QueuedPost(post))
        self.waiting[0].is_first.set()

    def remove(self, queued: QueuedPost) -> None:
        if queued in self.waiting:
            self.waiting.remove(queued)
        if self.waiting:
            self.waiting[0].is_first.set()

    def find(self, post: Post) -> QueuedPost | None:
        return next((queued for queued in reversed(self.waiting) if queued.post is post), None)

    def take_first(self) -> QueuedPost | None:
        return self.take(self.waiting[0].post) if self.waiting else None

    def take(self, post: Post) -> QueuedPost | None:
        """Nothing if someone else has it, or if it is behind a post that nobody is sending."""
        queued = self.find(post)
        if queued is None or queued.taken or not (queued is self.waiting[0] or self.waiting[0].taken):
            return None
        queued.taken = True
        return queued
