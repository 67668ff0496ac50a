"""The web server behind the page. It listens on loopback, at an address with a secret in it."""

import secrets
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import asdict
from pathlib import Path

import msgspec
import simcord
from aiohttp import web
from aiohttp.typedefs import Handler

from bot.practice.channel import Channel
from bot.practice.command_line import InputError, split_entries
from bot.practice.messages import Messages, is_picture
from bot.practice.suggestions import suggest

PAGE = Path(__file__).with_name("page")
# Ten files of Discord's 10 MiB, in base 64.
LARGEST_REQUEST = 140 * 2**20
HEADERS = {
    "Content-Security-Policy": "default-src 'self'; base-uri 'none'; frame-ancestors 'none'",
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
}


class Typed(msgspec.Struct):
    text: str
    files: list[tuple[str, bytes]] = []


class Pressed(msgspec.Struct):
    message: int
    control: str
    chosen: str | None = None


class Submitted(msgspec.Struct):
    form: str
    answers: dict[str, str]


@asynccontextmanager
async def serve(channel: Channel) -> AsyncIterator[str]:
    """Serve the channel's page, and give its address."""
    root, routes = f"/{secrets.token_urlsafe(16)}/", Routes(channel)
    app = web.Application(middlewares=[_guard], client_max_size=LARGEST_REQUEST)
    app.add_routes(
        [
            web.get(root, _page),
            web.get(root + r"{file:page\.(?:css|js)}", _page),
            web.get(root + "table", routes.table),
            web.get(root + "messages", routes.messages),
            web.get(root + r"files/{id:\d{1,20}}", routes.file),
            web.post(root + "suggest", routes.suggest),
            web.post(root + "send", routes.send),
            web.post(root + "press", routes.press),
            web.post(root + "submit", routes.submit),
        ]
    )
    runner = web.AppRunner(app, access_log=None)
    await runner.setup()
    try:
        await web.TCPSite(runner, "127.0.0.1", 0).start()
        yield f"http://127.0.0.1:{runner.addresses[0][1]}{root}"
    finally:
        await runner.cleanup()


@web.middleware
async def _guard(request: web.Request, handler: Handler) -> web.StreamResponse:
    """Refuse other sites, and put bad input into words."""
    origin = f"http://{request.host}"
    if request.url.host not in ("127.0.0.1", "localhost") or request.headers.get("Origin", origin) != origin:
        raise web.HTTPForbidden
    try:
        response = await handler(request)
    except (InputError, msgspec.DecodeError, simcord.SetupError, simcord.BackendError) as error:
        response = web.json_response({"error": str(error)}, status=400)
    response.headers.update(HEADERS)
    return response


async def _page(request: web.Request) -> web.FileResponse:
    return web.FileResponse(PAGE / request.match_info.get("file", "index.html"))


async def _read[T](request: web.Request, shape: type[T]) -> T:
    # Not strict, because JavaScript must send ids as strings.
    return msgspec.json.decode(await request.read(), type=shape, strict=False)


class Routes:
    def __init__(self, channel: Channel) -> None:
        self._channel, self._messages = channel, Messages(channel)

    async def table(self, _: web.Request) -> web.Response:
        members = [{"id": str(member.id), "name": member.name} for member in self._channel.members]
        return web.json_response({"channel": self._channel.handle.name, "members": members})

    async def messages(self, request: web.Request) -> web.Response:
        """The time, and the messages unless the page has this revision already."""
        viewer, revision = self._viewer(request), str(self._channel.revision)
        messages = None if request.query.get("revision") == revision else self._messages.seen_by(viewer)
        now = self._channel.env.now().timestamp()
        return web.json_response({"now": now, "revision": revision, "messages": messages})

    async def file(self, request: web.Request) -> web.Response:
        file = self._messages.files.get((self._viewer(request).id, int(request.match_info["id"])))
        if file is None:
            raise web.HTTPNotFound
        kind = file.content_type if is_picture(file) else "application/octet-stream"
        return web.Response(body=await file.read(), content_type=kind)

    async def suggest(self, request: web.Request) -> web.Response:
        found = await suggest(self._channel, self._viewer(request), (await _read(request, Typed)).text)
        return web.json_response({"suggestions": [asdict(one) for one in found]})

    async def send(self, request: web.Request) -> web.Response:
        """Send the first entry, and hand back the rest, so that a failure loses none of them."""
        typed = await _read(request, Typed)
        first, *rest = split_entries(typed.text)
        form = await self._channel.send(self._viewer(request), first, typed.files)
        return web.json_response({"form": form, "rest": "\n".join(rest)})

    async def press(self, request: web.Request) -> web.Response:
        pressed = await _read(request, Pressed)
        form = await self._channel.press(
            self._viewer(request), pressed.message, pressed.control, pressed.chosen
        )
        return web.json_response({"form": form})

    async def submit(self, request: web.Request) -> web.Response:
        submitted = await _read(request, Submitted)
        await self._channel.submit(self._viewer(request), submitted.form, submitted.answers)
        return web.json_response({})

    def _viewer(self, request: web.Request) -> simcord.MemberActor:
        for member in self._channel.members:
            if str(member.id) == request.query.get("viewer"):
                return member
        raise InputError("Nobody at this table has that id.")
