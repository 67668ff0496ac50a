"""Ways to make the REST routes misbehave. A route is a pattern such as "POST /channels/*/messages"."""

import math
import time
from collections import deque
from dataclasses import dataclass
from fnmatch import fnmatchcase

from tests.contract import MAX_FILE_BYTES
from tests.standin.wire import ApiError, describe_limit, refuse, refuse_for_rate

ALWAYS = math.inf
SENDS = "POST /channels/*/messages"
EDITS = "PATCH /channels/*/messages/*"
REPLY_EDITS = "PATCH /webhooks/*"
CALLBACKS = "POST /interactions/*"


@dataclass
class Fault:
    route: str = "*"
    times: float = 1
    accepted: bool = False  # The request takes effect first, and only its answer suffers.
    seconds: float = 0
    status: int | None = None
    code: int = 0
    retry_after: float = 0
    drops: bool = False
    last_words: bytes = b""

    def build_refusal(self):
        return refuse_for_rate(self.retry_after) if self.status == 429 else ApiError(self.status, self.code)


class Faults:
    def __init__(self):
        self.waiting = []
        self.global_limit = None  # Requests a second; Discord's is 50.
        self.admitted = deque()
        self.channel_limit = None  # (sends, seconds) in each channel; Discord's is thought to be (5, 5).
        self.windows = {}  # For each channel, when its window ends and how many sends it has left.
        self.upload_limit = MAX_FILE_BYTES
        self.upload_seconds = 0  # How long any request with files takes to arrive.

    def fail(self, route, status, *, code=0, retry_after=0.05, times=1, accepted=False):
        self.waiting.append(Fault(route, times, accepted, status=status, code=code, retry_after=retry_after))

    def drop(self, route, *, times=1, accepted=False, last_words=b""):
        self.waiting.append(Fault(route, times, accepted, drops=True, last_words=last_words))

    def delay(self, route, seconds, *, times=1, accepted=False):
        self.waiting.append(Fault(route, times, accepted, seconds))

    def clear(self):
        self.waiting.clear()

    def take(self, request):
        """Use up the first fault that matches, or give a harmless one."""
        for fault in self.waiting:
            if fault.times > 0 and matches(request, fault.route):
                fault.times -= 1
                return fault
        return Fault()

    def enforce_global_limit(self):
        if self.global_limit is None:
            return
        now = time.monotonic()
        while self.admitted and self.admitted[0] <= now - 1:
            self.admitted.popleft()
        if len(self.admitted) >= self.global_limit:
            raise refuse_for_rate(self.admitted[0] + 1 - now, is_global=True)
        self.admitted.append(now)

    def enforce_channel_limit(self, request):
        """Count a send or an edit against its channel, and give the headers that say what is left."""
        if self.channel_limit is None or not (matches(request, SENDS) or matches(request, EDITS)):
            return None
        (limit, seconds), now = self.channel_limit, time.monotonic()
        channel = request.path.split("/")[2]
        ends, left = self.windows.get(channel, (now, 0))
        if ends <= now:
            ends, left = now + seconds, limit
        if not left:
            raise refuse_for_rate(ends - now, limit=limit)
        self.windows[channel] = ends, left - 1
        return describe_limit(limit, left - 1, ends - now)

    def enforce_upload_limit(self, request):
        if any(len(content) > self.upload_limit for _, content in request.files):
            raise refuse(40005)


def matches(request, route):
    return fnmatchcase(f"{request.method} {request.path}", route)
