"""One channel's unsent posts, in order."""

import asyncio
from collections import deque
from dataclasses import dataclass

from bot.discord_io.drafts import Draft
from bot.store.records import Post, PostKey
from bot.views.channel import posts

_MOST_IN_MEMORY = 10


@dataclass(eq=False)
class QueuedPost:
    key: PostKey
    post: Post | None  # If not, it is read from the store in its turn.
    can_wait: bool  # It is known to be no news, so it may be merged with later posts.


class PostQueue:
    def __init__(self) -> None:
        self.waiting: deque[QueuedPost] = deque()
        self.sending = asyncio.Lock()  # Whoever takes it flushes the channel afterwards.
        self.draft: Draft | None = None  # Drawn, but not yet sent.
        self.failures = 0

    def add(self, key: PostKey, post: Post | None) -> None:
        kept = post if len(self.waiting) < _MOST_IN_MEMORY else None
        self.waiting.append(QueuedPost(key, kept, can_wait=bool(post and not posts.is_news(post))))

    def remove_through(self, key: PostKey) -> None:
        while self.waiting and self.waiting[0].key <= key:
            self.waiting.popleft()
        self.draft = None

    def release_memory(self) -> None:
        """For a channel that may not take a post for days."""
        self.draft = None
        for queued in self.waiting:
            queued.post = None
