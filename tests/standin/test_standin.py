import asyncio
import io
import sqlite3
from contextlib import closing

import pytest
import pytest_asyncio
from PIL import Image

from tests.standin.faults import CALLBACKS, SENDS
from tests.standin.launch import guard_sockets, require_loopback
from tests.standin.replies import UnansweredError
from tests.standin.server import StandIn
from tests.standin.wire import ApiError, Request

shares_bot = pytest.mark.asyncio(loop_scope="module")


@pytest_asyncio.fixture(scope="module", loop_scope="module")
async def standin(tmp_path_factory):
    async with StandIn() as standin:
        standin.gateway.heartbeat_seconds = 0.5
        await standin.start_bot("tests.standin.sample_bot", database=tmp_path_factory.mktemp("bot") / "db")
        yield standin


@pytest.fixture
def channel(standin):
    return standin.add_guild().channels[0]


@pytest.fixture
def gm(standin):
    return standin.add_user("GM", roles=["GM"])


@pytest.fixture
def post(gm, channel):
    async def post(target=channel, **options):
        return (await gm.slash(gm.direct_messages, "sample post", channel=str(target.id), **options)).text

    return post


@shares_bot
async def test_the_floor_attaches_a_palette_picture(gm, channel):
    reply = await gm.slash(channel, "picture", width=64, height=48)
    picture = Image.open(io.BytesIO(reply.message.files["map.png"]))
    assert (picture.mode, picture.size) == ("P", (64, 48))
    assert [request.status for request in reply.requests] == [200]
    assert await channel.wait_for("Saved.") is reply.message


@shares_bot
async def test_the_bot_sees_roles_permissions_and_direct_messages(standin, gm, channel):
    admin = standin.add_user("Admin", manage_guild=True)
    reply = await gm.slash(channel, "sample who", other=admin, role="GM")
    assert reply.text == "['@everyone', 'GM'] (False, True) Admin GM"
    channel.set_permissions(attach_files=False)
    assert (await admin.slash(channel, "sample who")).text == "['@everyone'] (True, False) None None"
    assert (await gm.slash(gm.direct_messages, "sample who")).text.startswith("[] (False")


@shares_bot
async def test_buttons_menus_forms_and_autocomplete(gm, channel):
    message = (await gm.slash(channel, "sample controls")).message
    await gm.select(message, ["run"], "Pace")
    assert message.content == "run"
    opened = await gm.click(message, "Open")
    assert (await gm.submit(opened, {"Name": "Brakka"})).text == "Brakka Medium"
    suggested = await gm.autocomplete(channel, "sample post", "nonce", "ab")
    assert suggested.choices == [{"name": "AB", "value": "ab"}]


@shares_bot
async def test_a_deferral_fixes_the_privacy_of_the_reply_but_not_of_a_follow_up(gm, channel):
    reply = await gm.slash(channel, "sample read", file=("sheet.txt", b"Str 18"))
    assert (reply.message.text, reply.private) == ("Str 18", True)
    assert [await channel.wait_for("Done")] == channel.messages == reply.followups


@shares_bot
async def test_late_and_second_answers_are_refused(standin, gm, channel, monkeypatch):
    with pytest.raises(ApiError) as second:
        (await gm.slash(channel, "floor")).accept_callback(Request("POST", "", {"type": 5}, []))
    assert b"40060" in second.value.response.body
    monkeypatch.setattr(standin, "deadline", 0.05)
    standin.faults.delay(CALLBACKS, 0.1)
    with pytest.raises(UnansweredError):
        await gm.slash(channel, "floor")
    await standin.wait_for(lambda: "10062" in standin.bots[0].output)


@shares_bot
async def test_faults_and_nonces(standin, channel, post):
    standin.faults.fail(SENDS, 503)
    standin.faults.drop(SENDS)
    assert [await post(), await post(), channel.messages] == ["503 0", "dropped", []]
    standin.faults.drop(SENDS, accepted=True)
    assert (await post(nonce="a"), len(channel.messages)) == ("dropped", 1)
    standin.faults.fail(SENDS, 429)
    assert (await post(nonce="a"), len(channel.messages)) == ("ok", 1)
    assert channel.messages[0].files == {"map.png": b"\r\n--" * 10_000}
    assert channel.messages[0].attachments[0]["description"] == "A map"


@shares_bot
async def test_the_global_limit_holds_a_send_back(standin, channel, post, monkeypatch):
    monkeypatch.setattr(standin.faults, "global_limit", 2)
    assert await post(count=3) == "ok"
    statuses = [request.status for request in standin.requests if str(channel.id) in request.path]
    assert (statuses[:3], len(channel.messages)) == ([200, 200, 429], 3)


@shares_bot
async def test_threads_archive_and_lock(gm, channel, post):
    thread = channel.guild.add_channel(parent=channel)
    await post(thread)
    board = thread.messages[0]
    thread.set_thread(archived=True)
    assert (await gm.slash(thread, "sample edit", message=str(board.id))).text == "400 50083"
    assert (await post(thread), thread.archived) == ("ok", False)
    assert ((await gm.slash(thread, "sample edit", message=str(board.id))).text, board.files) == ("ok", {})
    board.delete()
    assert (await gm.slash(thread, "sample edit", message=str(board.id))).text == "404 10008"
    thread.set_thread(locked=True)
    assert await post(thread) == "403 160005"


@shares_bot
async def test_lost_permissions_channels_and_servers(channel, post):
    channel.set_permissions(attach_files=False)
    assert await post() == "403 50013"
    channel.set_permissions(view_channel=False)
    assert await post() == "403 50001"
    channel.delete()
    assert await post() == "404 10003"
    other = channel.guild.add_channel()
    channel.guild.delete()
    assert await post(other) == "404 10003"


@shares_bot
async def test_a_resume_replays_what_was_missed(standin, gm, channel):
    _, reply = await asyncio.gather(standin.gateway.reconnect(), gm.slash(channel, "floor"))
    assert (reply.text, standin.gateway.resumes, standin.gateway.identifies) == ("Saved.", 1, 1)
    heartbeats = standin.gateway.heartbeats
    await standin.wait_for(lambda: standin.gateway.heartbeats > heartbeats)


async def test_the_floor_keeps_every_answered_write_through_a_kill(tmp_path):
    async with StandIn() as standin:
        channels, user = standin.add_guild(20).channels, standin.add_user("Player")
        bot = await standin.start_bot("benchmarks.floor", database=tmp_path / "db")
        await asyncio.gather(*(user.slash(channel, "floor") for channel in channels))
        await bot.restart()
        await user.slash(channels[0], "floor")
    with closing(sqlite3.connect(tmp_path / "db")) as database:
        assert database.execute("SELECT count(*) FROM actions").fetchone() == (21,)


@pytest.mark.parametrize(("token", "complaint"), [({"DISCORD_TOKEN": "wrong"}, "401"), ({}, "4004")])
async def test_a_token_is_rejected_at_login_or_at_the_gateway(tmp_path, token, complaint):
    async with StandIn() as standin:
        standin.gateway.rejects_token = True
        bot = await standin.start_bot("benchmarks.floor", database=tmp_path / "db", wait=False, **token)
        assert await bot.wait() == 1
        assert complaint in bot.output


def test_the_launcher_allows_only_loopback():
    # The guards are called as plain functions: nothing is looked up or connected to.
    require_loopback("127.0.0.1")
    for event, arguments in [("connect", (None, ("192.0.2.1", 443))), ("getaddrinfo", ("host.invalid",))]:
        with pytest.raises(PermissionError, match="not a loopback address"):
            guard_sockets(f"socket.{event}", arguments)
