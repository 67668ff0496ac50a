"""The server answers its own page, and nothing else."""

import aiohttp
import pytest
from yarl import URL

from bot.practice.markdown import to_html
from bot.practice.server import serve
from tests.browser import club_channel


@pytest.fixture
async def client(club):
    async with serve(club_channel(club)) as address, aiohttp.ClientSession(address) as client:
        yield client


async def test_other_sites_are_refused(club, client):
    async def status(path="send", **headers):
        reply = await client.post(path, params={"viewer": club.gm.id}, json={"text": "Hi"}, headers=headers)
        return reply.status

    assert await status(Origin="http://other.invalid") == await status(Origin="null") == 403
    assert await status(Host="other.invalid") == 403
    assert await status(URL("/send")) == 404
    assert not club.posts()
    assert await status() == 200
    assert club.last_post.content == "Hi"


async def test_bad_requests_are_explained_and_post_nothing(club, client):
    for path, body in [
        ("send", {"text": 1}),
        ("send", {"text": "x" * 5000}),
        ("send", {"text": "/gm tick rounds:0"}),
        ("press", {"message": "1", "control": "x"}),
        ("submit", {"form": "x", "answers": {}}),
    ]:
        reply = await client.post(path, params={"viewer": club.gm.id}, json=body)
        assert reply.status == 400 and (await reply.json())["error"], body
    assert not club.posts()


async def test_a_private_picture_is_served_to_its_viewer_alone(club, client):
    [truth] = (await club.run(club.gm, "thinice start")).attachments
    for viewer, status in ((club.gm, 200), (club.players[0], 404)):
        await client.get("messages", params={"viewer": viewer.id})
        assert (await client.get(f"files/{truth.id}", params={"viewer": viewer.id})).status == status


@pytest.mark.parametrize(
    ("text", "html"),
    [
        ("**a**\n<@1>", '<strong>a</strong><br>\n<span class="mention">@&lt;b&gt;</span>'),
        ("`<@1>` \\<@1>", "<code>&lt;@1&gt;</code> &lt;@1&gt;"),
        ("-# <i>*a*", "<small>&lt;i&gt;<em>a</em></small>"),
        ("[a](javascript:b) &lt;", "[a](javascript:b) &amp;lt;"),
    ],
)
def test_markdown_is_drawn_and_html_is_not(text, html):
    assert to_html(text, {1: "<b>"}) == f"<p>{html}</p>\n"
