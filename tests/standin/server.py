"""The stand-in itself.

async with StandIn() as standin:
    channel = standin.add_guild().channels[0]
    bot = await standin.start_bot("bot", "run", database=tmp_path / "floe.db")
    reply = await standin.add_user("GM", roles=["GM"]).slash(channel, "thinice start")
    standin.faults.fail(SENDS, 503)
    await bot.restart()
"""

import asyncio
import mimetypes
import secrets
from urllib.parse import quote

from aiohttp import web

from tests.contract import check_request
from tests.standin.faults import Faults
from tests.standin.gateway import Gateway
from tests.standin.payloads import APPLICATION, make_id
from tests.standin.places import Guild
from tests.standin.process import ROOT, BotProcess
from tests.standin.routes import route_request
from tests.standin.users import User
from tests.standin.wire import ApiError, read_request, refuse, respond


class StandIn:
    def __init__(self, *, checked=True):
        """With `checked`, a request that breaks Discord's contract is refused, and fails the test at exit."""
        self.checked = checked
        self.deadline = 3  # Seconds in which an interaction must be answered.
        self.patience = 15  # Seconds that a user then waits for "thinking" to end.
        self.token = secrets.token_urlsafe(24)
        self.application = dict(APPLICATION)  # Change its id to act out another bot's token.
        self.gateway, self.faults = Gateway(self), Faults()
        self.guilds, self.channels, self.commands, self.replies, self.files = {}, {}, {}, {}, {}
        self.requests, self.breaches, self.bots = [], [], []
        self.changed = asyncio.Event()

    async def __aenter__(self):
        self.runner = web.ServerRunner(web.Server(self.serve, access_log=None), shutdown_timeout=0.1)
        await self.runner.setup()
        await web.TCPSite(self.runner, "127.0.0.1", 0, backlog=2048).start()
        port = self.runner.addresses[0][1]
        self.url, self.gateway_url = f"http://127.0.0.1:{port}", f"ws://127.0.0.1:{port}"
        return self

    async def __aexit__(self, kind, error, traceback):
        for bot in self.bots:
            await bot.kill()
            if error:
                error.add_note(f"The bot's output ended:\n{bot.output[-4000:]}")
        await self.runner.cleanup()
        assert not self.breaches, "\n".join(self.breaches)

    def add_guild(self, channels=1):
        """Add a server that has a role named GM and this many text channels."""
        guild = Guild(self, channels)
        self.guilds[guild.id] = guild
        self.gateway.dispatch("GUILD_CREATE", guild.describe())
        return guild

    def add_user(self, name, *, roles=(), **permissions):
        return User(self, name, roles=roles, **permissions)

    async def start_bot(self, *command, database, wait=True, folder=ROOT, **environment):
        """Run a module with its arguments. Without `wait`, do not expect it to log in. None unsets."""
        environment = {"DISCORD_TOKEN": self.token, "FLOE_DATABASE": database} | environment
        bot = BotProcess(self, command, environment, folder)
        self.bots.append(bot)
        await (bot.start() if wait else bot.spawn())
        return bot

    async def wait_for(self, find, seconds=10):
        """Wait until `find()` gives something true, trying after each request, login or line of output."""
        async with asyncio.timeout(seconds):
            while not (found := find()):
                await self.changed.wait()
        return found

    async def settle(self, seconds=0.1):
        """Wait until the bot has made no request for this long."""
        count = None
        while count != len(self.requests):
            count = len(self.requests)
            await asyncio.sleep(seconds)

    def announce_change(self):
        self.changed.set()
        self.changed.clear()

    def host_file(self, name, content):
        file_id = str(make_id())
        self.files[file_id] = content
        url = f"{self.url}/cdn/attachments/{file_id}/{quote(name)}"
        details = {"id": file_id, "filename": name, "size": len(content), "url": url, "proxy_url": url}
        return details | {"content_type": mimetypes.guess_type(name)[0]}

    async def serve(self, incoming):
        try:
            if incoming.path == "/":
                return await self.gateway.serve(incoming)
            if incoming.path.startswith("/cdn/"):
                content = self.files.get(incoming.path.split("/")[3])
                return web.Response(body=content, status=404 if content is None else 200)
            return await self.serve_api(incoming)
        except ConnectionError:  # The bot was killed in mid-request.
            return web.Response(status=400)

    async def serve_api(self, incoming):
        request = await read_request(incoming)
        if request.files and self.faults.upload_seconds:
            await asyncio.sleep(self.faults.upload_seconds)
        self.requests.append(request)
        fault = self.faults.take(request)
        response = self.answer(incoming, request) if fault.accepted else None
        self.announce_change()
        if fault.seconds:
            await asyncio.sleep(fault.seconds)
        if fault.drops:
            if incoming.transport:
                incoming.transport.write(fault.last_words)
            incoming.protocol.force_close()
            return web.Response()
        if fault.status:
            response = fault.build_refusal().response
        elif response is None:
            response = self.answer(incoming, request)
        request.status = response.status
        self.announce_change()
        return response

    def answer(self, incoming, request):
        try:
            self.admit(incoming, request)
            headers = self.faults.enforce_channel_limit(request)
            return respond(route_request(self, request), headers=headers)
        except ApiError as refusal:
            return refusal.response
        except AssertionError as breach:
            self.breaches.append(str(breach))
            return refuse(50035).response

    def admit(self, incoming, request):
        # An interaction's own token is its authority, and frees it from the global limit.
        if not request.path.startswith(("/interactions/", "/webhooks/")):
            if incoming.headers.get("Authorization") != f"Bot {self.token}":
                raise ApiError(401, 0, "401: Unauthorized")
            self.faults.enforce_global_limit()
        if self.checked:
            check_request(request.method, request.path, request.body, request.files)
        self.faults.enforce_upload_limit(request)
