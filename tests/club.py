"""The real bot in a simulated server, with a GM, four players and an admin."""

import csv
import io
import math
from contextlib import asynccontextmanager

import discord
import simcord

from bot.app import create_bot
from bot.settings import Settings
from tests.contract import check_request

# So that each action is on the board by the time that it is answered.
UNPACED = math.inf


@asynccontextmanager
async def open_club(database_path, edits_per_minute=UNPACED):
    """On leaving, every request that the bot made is checked against Discord's contract."""
    settings = Settings(database_path=database_path, edits_per_minute=edits_per_minute)
    # Not simcord.run, which must be left in the context that entered it, as a fixture cannot be.
    env = simcord.Env(create_bot(settings), shard_count=1, settle_timeout=30)
    try:
        await env.start()
        club = Club(env, settings)
        await env.settle()
        yield club
    finally:
        await env.shutdown()
        await env.bot.close()
    env.raise_errors()
    for request in env.http_requests:
        check_request(request.method, request.path, request.json)


class Club:
    def __init__(self, env, settings):
        self.env, self.settings = env, settings
        self.guild = env.create_guild("Club")
        self.channel = self.guild.create_text_channel("lake")
        self.gm_role = self.guild.create_role("GM")
        admins = self.guild.create_role("Admin", permissions=discord.Permissions(manage_guild=True))
        self.gm, self.admin = self.member("GM", self.gm_role), self.member("Admin", admins)
        self.players = [self.member(f"Player {number}") for number in (1, 2, 3, 4)]

    def member(self, name, *roles):
        return self.guild.add_member(self.env.create_user(name), roles=roles)

    async def run(self, user, command, /, channel=None, **options):
        """The reply to a command that must be accepted."""
        return accepted(await user.slash(channel or self.channel, command, **options))

    async def join(self, user, at, /, channel=None, **options):
        """A player joins, and the GM puts the newcomer on a square."""
        await self.run(user, "join", channel=channel, **options)
        name = (await self.game(channel)).encounter.creatures[-1].name
        return await self.run(self.gm, "gm edit", channel=channel, creature=name, at=at)

    async def refused(self, user, command, /, channel=None, **options):
        """The text of a refusal, which must be private and change nothing."""
        before = await self.game(channel)
        text = refusal(await user.slash(channel or self.channel, command, **options))
        after = await self.game(channel)
        assert (before and (before.record, before.encounter)) == (after and (after.record, after.encounter))
        return text

    async def press(self, user, message, label):
        """Click the button whose label starts so."""
        return accepted(await user.click(message, custom_id=button(message, label)["custom_id"]))

    async def suggest(self, user, command, option, typed="", /, **filled):
        return [
            one["value"] for one in await user.autocomplete(self.channel, command, option, typed, **filled)
        ]

    async def restart(self):
        await self.env.bot.close()
        await self.env.restart_bot(create_bot(self.settings))

    async def game(self, channel=None):
        return await self.env.bot.services.table.find((channel or self.channel).id)

    async def creature(self, name, channel=None):
        return next(one for one in (await self.game(channel)).encounter.creatures if one.name == name)

    async def export(self, channel=None):
        reply = await self.run(self.gm, "gm export", channel=channel)
        return {file.filename: await file.read() for file in reply.attachments}

    async def rolls(self, channel=None):
        return list(csv.DictReader(io.StringIO((await self.export(channel))["rolls.csv"].decode())))

    def posts(self, channel=None):
        """What everyone in the channel can see."""
        return [message for message in (channel or self.channel).history() if not message.flags.ephemeral]

    @property
    def last_post(self):
        return self.posts()[-1]


def accepted(result):
    assert result.acknowledged
    assert result.response.embeds, result.response.content
    return result.response


def refusal(result):
    reply = result.response
    assert reply.ephemeral and not reply.embeds, text_of(reply)
    return reply.content


def text_of(message):
    parts = [message.content]
    for embed in message.embeds:
        parts += [embed.title, embed.description, embed.footer.text]
    return "\n".join(filter(None, parts))


def components(message):
    rows = [row if isinstance(row, dict) else row.to_dict() for row in message.components]
    return [component for row in rows for component in row["components"]]


def labels(message):
    return [component["label"] for component in components(message) if "label" in component]


def button(message, label):
    found = [one for one in components(message) if one.get("label", "").startswith(label)]
    assert found, f"No {label!r} among {labels(message)}"
    return found[0]
