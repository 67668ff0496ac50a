"""A channel's messages in the shape that the page draws. Only keys ending in `_html` hold markup."""

from functools import cache, partial
from typing import Any

import discord
from simcord import MemberActor

from bot.practice.channel import Channel
from bot.practice.markdown import to_html

BOT_NAME = "Floe"


class Messages:
    def __init__(self, channel: Channel) -> None:
        assert channel.env.bot.user
        self._channel = channel
        self._names = {member.id: member.name for member in channel.members}
        self._names |= {role.id: role.name for role in channel.roles}
        self._names |= {channel.handle.id: channel.handle.name or "", channel.env.bot.user.id: BOT_NAME}
        self._html = cache(partial(to_html, names=self._names))
        # The files that each viewer has been shown, by the ids of both.
        self.files: dict[tuple[int, int], discord.Attachment] = {}

    def seen_by(self, viewer: MemberActor) -> list[dict[str, Any]]:
        history = self._channel.handle.history(viewer=viewer)
        self.files |= {(viewer.id, file.id): file for message in history for file in message.attachments}
        return [self._message(message, viewer) for message in history]

    def _message(self, message: discord.Message, viewer: MemberActor) -> dict[str, Any]:
        files = {
            file.filename: {
                "name": file.filename,
                "url": f"files/{file.id}?viewer={viewer.id}",
                "alt": file.description or file.filename,
                "is_picture": is_picture(file),
            }
            for file in message.attachments
        }
        embeds = [self._embed(embed, files) for embed in message.embeds]
        return {
            "id": str(message.id),
            "author": self._names.get(message.author.id, message.author.name),
            "is_bot": message.author.bot,
            "sent_at": message.created_at.timestamp(),
            "caption": self._channel.captions.get(message.id),
            "is_edited": message.edited_at is not None,
            "is_private": message.flags.ephemeral,
            "is_ping": viewer.id in message.raw_mentions,
            "content_html": self._html(message.content),
            "embeds": embeds,
            "files": list(files.values()),
            "rows": [row.to_dict() for row in message.components],
        }

    def _embed(self, embed: discord.Embed, files: dict[str, Any]) -> dict[str, Any]:
        """Takes the pictures that it shows out of `files`."""
        return {
            "colour": embed.colour and str(embed.colour),
            "author": embed.author.name,
            "title_html": self._html(embed.title),
            "description_html": self._html(embed.description),
            "fields": [
                {"name_html": self._html(one.name), "value_html": self._html(one.value), "inline": one.inline}
                for one in embed.fields
            ],
            "picture": files.pop((embed.image.url or "").rpartition("/")[2], None),
            "footer": embed.footer.text,
        }


def is_picture(file: discord.Attachment) -> bool:
    return file.content_type in ("image/png", "image/jpeg", "image/gif", "image/webp")
