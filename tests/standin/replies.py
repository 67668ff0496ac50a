"""One interaction, and everything that the bot answers to it."""

import asyncio
import re
import time

from tests.standin.payloads import make_id
from tests.standin.wire import refuse

MESSAGE, THINKING, DEFERRED_UPDATE, UPDATE, CHOICES, FORM = 4, 5, 6, 7, 8, 9
MENTIONS = re.compile(r"(<@\d+> ?)+")


class UnansweredError(AssertionError):
    """The user would see "The application did not respond", or "thinking" for ever."""


class Reply:
    def __init__(self, channel, source=None):
        self.id = make_id()
        self.token = f"token{self.id}"
        self.channel = channel
        self.source = source  # The message whose button or menu was used.
        self.kind = None  # The type of the callback.
        self.message = self.form = self.choices = None
        self.followups = []
        # Those made with this token, and those made in this channel until its next interaction.
        self.requests = []
        self.sent_at = time.perf_counter()
        self.acknowledged_seconds = None  # To the first answer, which may be a deferral.
        self.seconds = None  # To the first answer other than "thinking".
        self.acknowledged, self.completed = asyncio.Event(), asyncio.Event()

    @property
    def text(self):
        return "\n".join(message.text for message in [self.message, *self.followups] if message)

    @property
    def private(self):
        return self.message.private

    async def wait(self):
        standin = self.channel.standin
        for event, seconds in ((self.acknowledged, standin.deadline), (self.completed, standin.patience)):
            try:
                async with asyncio.timeout(seconds):
                    await event.wait()
            except TimeoutError:
                raise UnansweredError(f"no answer in {seconds} s; requests: {self.requests}") from None
        return self

    def accept_callback(self, request):
        if self.kind:
            raise refuse(40060)
        if time.perf_counter() - self.sent_at > self.channel.standin.deadline:
            raise refuse(10062)
        self.kind = request.body["type"]
        self.show(request.body.get("data") or {}, request.files)
        self.acknowledged_seconds = time.perf_counter() - self.sent_at
        self.acknowledged.set()
        # Mentions alone stand in for a deferral, since an edit notifies nobody.
        only_pings = self.kind == MESSAGE and MENTIONS.fullmatch(self.message.text)
        if self.kind not in (THINKING, DEFERRED_UPDATE) and not only_pings:
            self.complete()
        return self.describe_callback()

    def show(self, data, files):
        if self.kind in (MESSAGE, THINKING):
            self.message = self.channel.post(data, files)
            self.message.loading = self.kind == THINKING
        elif self.kind in (UPDATE, DEFERRED_UPDATE):
            self.message = self.source
            self.message.edit(data, files)
        elif self.kind == CHOICES:
            self.choices = data["choices"]
        elif self.kind == FORM:
            self.form = data

    def follow_up(self, request):
        assert not (self.message and self.message.loading), "a follow-up must not finish a deferral"
        self.followups.append(self.channel.post(request.body, request.files))
        return self.followups[-1]

    def edit(self, message_id, request):
        message = self.find_message(message_id)
        message.edit(request.body, request.files)
        self.complete()
        return message

    def find_message(self, message_id):
        if message_id != "@original":
            return self.channel.find_message(message_id)
        if not self.message:
            raise refuse(10008)
        return self.channel.find_message(self.message.id)

    def complete(self):
        self.seconds = self.seconds or time.perf_counter() - self.sent_at
        self.completed.set()

    def describe_callback(self):
        interaction, resource = {"id": str(self.id)}, {"type": self.kind}
        if self.message:
            interaction["response_message_id"] = str(self.message.id)
            interaction["response_message_loading"] = self.message.loading
            interaction["response_message_ephemeral"] = self.message.private
        if self.kind in (MESSAGE, UPDATE):
            resource["message"] = self.message.describe()
        return {"interaction": interaction, "resource": resource}
