"""Replies with files, when the upload is slow or refused."""

import asyncio

import pytest

from tests.process.hall import rounds_shown, sends_to
from tests.standin.faults import ALWAYS, REPLY_EDITS

pytestmark = pytest.mark.slow


async def ask_for_files(hall):
    """A private reply, a public one, a post, and one that replaces a private message."""
    channel, elsewhere = await hall.open_table(), hall.guild.add_channel()
    preview = await hall.gm.slash(elsewhere, "iceberg start", kind="growler", preview=True)
    reroll = preview.message.controls[-1]["custom_id"]
    return channel, lambda: asyncio.gather(
        hall.gm.slash(channel, "gm export"),
        hall.gm.slash(channel, "iceberg roll", kind="growler"),
        hall.gm.slash(channel, "gm tick"),
        hall.gm.click(preview.message, custom_id=reroll),
    )


async def test_a_slow_upload_is_deferred_first_and_a_refused_one_is_explained(hall):
    channel, ask = await ask_for_files(hall)
    hall.standin.deadline, hall.faults.upload_seconds = 3, 3.1
    replies = await ask()
    assert all(reply.message.files and not reply.followups for reply in replies)
    assert [reply.private for reply in replies] == [True, False, False, True]

    hall.faults.upload_seconds, hall.faults.upload_limit = 0, 10
    for reply in await ask():
        assert "too large" in reply.text and reply.message.embeds and not reply.message.files
        assert "attachment://" not in str(reply.message.embeds)
    await hall.standin.settle()
    assert rounds_shown(channel) == [1, 2, 3]


async def test_a_passing_refusal_of_an_upload_is_retried_and_then_told(hall):
    channel = await hall.open_table()
    hall.faults.drop(REPLY_EDITS)
    hall.faults.fail(REPLY_EDITS, 403, code=400001)
    assert (await hall.gm.slash(channel, "gm export")).message.files
    hall.faults.fail(REPLY_EDITS, 403, code=400001, times=4)
    assert "not taking my uploads" in (await hall.gm.slash(channel, "gm export")).text

    hall.faults.fail(sends_to(channel), 413, code=40005, times=ALWAYS)
    told = await hall.post_news(channel)
    await hall.until(lambda: "too large" in told.text)
    assert "AutoMod" not in told.text


async def test_a_post_whose_picture_cannot_be_sent_still_pings(hall):
    channel, player = hall.guild.add_channel(), hall.standin.add_user("Player")
    await hall.gm.slash(channel, "thinice start", thickness="24 in")
    await player.slash(channel, "join")
    await hall.gm.slash(channel, "thinice paint", area="A1:Z26", thickness="0.1 in")
    hall.faults.upload_limit = 10
    replies = [await hall.gm.slash(channel, "gm tick") for _ in range(3)]
    pinging = [reply for reply in replies if f"<@{player.id}>" in reply.text]
    assert pinging
    for reply in pinging:
        response = next(request for request in reply.requests if not request.files)
        assert response.body["data"]["allowed_mentions"]["users"] == [player.id]
