"""Ids, and the fixed parts of what Discord sends."""

from itertools import count

import discord

SERIAL = count()
LONG_AGO = "2020-01-01T00:00:00+00:00"
# What the invite link asks for: view, send, send in threads, embed, attach, history.
INVITED = discord.Permissions(274878024704)


def make_id():
    """A snowflake of this moment, since discord.py reads an interaction's age from its id."""
    return discord.utils.time_snowflake(discord.utils.utcnow()) + next(SERIAL) % 2**22


def describe_user(user_id, name):
    return {"id": str(user_id), "username": name, "discriminator": "0", "avatar": None}


def describe_member(user, role_ids=()):
    return {"user": user, "roles": [str(role_id) for role_id in role_ids], "joined_at": LONG_AGO, "flags": 0}


# Fixed, because a database belongs to one application.
BOT = describe_user(10**18, "Floe") | {"bot": True}
OWNER = describe_user(make_id(), "Owner")
APPLICATION = {
    "id": BOT["id"],
    "name": "Floe",
    "description": "",
    "icon": None,
    "bot_public": True,
    "bot_require_code_grant": False,
    "owner": OWNER,
    "verify_key": "",
    "flags": 0,
}
SESSION_LIMIT = {"total": 1000, "remaining": 1000, "reset_after": 0, "max_concurrency": 1}
