"""Requests as they arrive, and refusals as Discord words them."""

import re
import time
from dataclasses import dataclass, field

import msgspec
from aiohttp import web

ERRORS = {
    10003: (404, "Unknown Channel"),
    10008: (404, "Unknown Message"),
    10015: (404, "Unknown Webhook"),
    10062: (404, "Unknown interaction"),
    40005: (413, "Request entity too large"),
    40060: (400, "Interaction has already been acknowledged."),
    50001: (403, "Missing Access"),
    50013: (403, "Missing Permissions"),
    50035: (400, "Invalid Form Body"),
    50083: (400, "Thread is archived"),
    160005: (403, "Thread is locked"),
}
FILENAME = re.compile(rb'filename="([^"]*)"')


@dataclass
class Request:
    method: str
    path: str
    body: object
    files: list = field(repr=False)  # (name, bytes) pairs
    at: float = field(default_factory=time.perf_counter)
    status: int | None = None  # None until answered, and for good if the connection is dropped


class ApiError(Exception):
    def __init__(self, status, code=0, message="Refused", headers=None, **fields):
        self.response = respond({"code": code, "message": message, **fields}, status, headers)


def refuse(code):
    status, message = ERRORS[code]
    return ApiError(status, code, message)


def describe_limit(limit, remaining, seconds):
    headers = {"Bucket": "sends", "Limit": limit, "Remaining": remaining}
    headers |= {"Reset-After": seconds, "Reset": time.time() + seconds}
    return {f"X-RateLimit-{name}": str(value) for name, value in headers.items()}


def refuse_for_rate(seconds, *, is_global=False, limit=5):
    # Without Via, discord.py takes a 429 for a Cloudflare ban and does not retry.
    headers = {"Via": "1.1 google", "Retry-After": str(int(seconds) + 1)}
    if is_global:
        headers |= {"X-RateLimit-Scope": "global", "X-RateLimit-Global": "true"}
    else:
        headers |= {"X-RateLimit-Scope": "user"} | describe_limit(limit, 0, seconds)
    fields = {"retry_after": seconds, "global": is_global}
    return ApiError(429, 0, "You are being rate limited.", headers, **fields)


def respond(payload, status=200, headers=None):
    if payload is None:
        return web.Response(status=204)
    body = msgspec.json.encode(payload)
    return web.Response(body=body, status=status, headers=headers, content_type="application/json")


async def read_request(incoming):
    raw = await incoming.content.read()
    boundary = incoming.headers.get("Content-Type", "").partition("boundary=")[2].strip('"')
    text, files = split_multipart(raw, boundary) if boundary else (raw, [])
    path = incoming.path.removeprefix("/api/v10")
    return Request(incoming.method, path, msgspec.json.decode(text) if text else None, files)


def split_multipart(raw, boundary):
    """Split the whole body at once, which costs far less than aiohttp's streaming reader."""
    text, files = b"", []
    for part in raw.split(b"--" + boundary.encode())[1:-1]:
        head, _, content = part.removesuffix(b"\r\n").partition(b"\r\n\r\n")
        if name := FILENAME.search(head):
            files.append((name[1].decode(), content))
        else:
            text = content
    return text, files
