"""A person at a Discord client. Each action returns its Reply, or raises UnansweredError.

Use asyncio.gather for many at once. Nothing that a real client would refuse is refused here, so that
a test can forge ids and values.
"""

import discord

from tests.standin.payloads import APPLICATION, INVITED, describe_member, describe_user, make_id
from tests.standin.places import Channel
from tests.standin.replies import Reply

COMMAND, COMPONENT, AUTOCOMPLETE, SUBMIT = 2, 3, 4, 5
BUTTON, MENU, TEXT_INPUT = 2, 3, 4
USER_OPTION, ROLE_OPTION, FILE_OPTION = 6, 8, 11


class User:
    def __init__(self, standin, name, *, roles=(), **permissions):
        """`roles` are names, and `permissions` are such as `manage_guild=True`."""
        self.standin, self.name, self.roles = standin, name, list(roles)
        self.id = make_id()
        self.permissions = discord.Permissions(INVITED.value, **permissions)
        self.direct_messages = Channel(standin)

    async def slash(self, channel, command, /, **options):
        """Give a User for a user option, a name for a role, and (name, bytes) for a file."""
        return await self.interact(channel, COMMAND, self.build_command(channel, command, options))

    async def autocomplete(self, channel, command, focused, typed="", /, **options):
        data = self.build_command(channel, command, options | {focused: typed}, focused)
        return await self.interact(channel, AUTOCOMPLETE, data)

    async def click(self, message, label=None, *, custom_id=None, channel=None):
        data = {"component_type": BUTTON, "custom_id": custom_id or message.find_custom_id(label)}
        return await self.interact(channel or message.channel, COMPONENT, data, message)

    async def select(self, message, values, placeholder=None, *, custom_id=None, channel=None):
        data = {"component_type": MENU, "custom_id": custom_id or message.find_custom_id(placeholder)}
        return await self.interact(channel or message.channel, COMPONENT, data | {"values": values}, message)

    async def submit(self, opened, values, *, custom_id=None, channel=None):
        """Submit the form that a Reply opened. `values` are by label or custom_id; the rest keep theirs."""
        unused = dict(values)
        rows = [fill_row(row, unused) for row in opened.form["components"]]
        assert not unused, f"the form has no input for {list(unused)}"
        data = {"custom_id": custom_id or opened.form["custom_id"], "components": rows}
        return await self.interact(channel or opened.channel, SUBMIT, data, opened.source)

    async def interact(self, channel, kind, data, message=None, **overrides):
        """Send any interaction at all. `overrides` replace fields of the payload."""
        reply = channel.latest_reply = Reply(channel, message)
        self.standin.replies[reply.token] = reply
        payload = self.describe_interaction(reply) | {"type": kind, "data": data} | overrides
        self.standin.gateway.dispatch("INTERACTION_CREATE", payload)
        return await reply.wait()

    def build_command(self, channel, command, values, focused=None):
        name, *subcommands = command.split()
        spec = self.standin.commands[name]
        data = branch = {"id": spec["id"], "name": name, "type": 1, "resolved": {}}
        for subcommand in subcommands:
            spec = find_option(spec, subcommand)
            branch["options"] = [{"name": subcommand, "type": spec["type"]}]
            branch = branch["options"][0]
        branch["options"] = []
        for key, value in values.items():
            kind = find_option(spec, key)["type"]
            sent = self.resolve(channel.guild, kind, value, data["resolved"])
            branch["options"].append({"name": key, "type": kind, "value": sent, "focused": key == focused})
        return data

    def resolve(self, guild, kind, value, resolved):
        """Users, roles and files travel as ids, with their details alongside."""
        if kind == USER_OPTION:
            group, details = "users", describe_user(value.id, value.name)
            resolved.setdefault("members", {})[details["id"]] = value.describe_in(guild)
        elif kind == ROLE_OPTION:
            group, details = "roles", guild.describe_role(value)
        elif kind == FILE_OPTION:
            group, details = "attachments", self.standin.host_file(*value)
        else:
            return value
        resolved.setdefault(group, {})[details["id"]] = details
        return details["id"]

    def describe_in(self, guild):
        role_ids = [guild.roles[name] for name in self.roles if name in guild.roles]
        member = describe_member(describe_user(self.id, self.name), role_ids)
        return member | {"permissions": str(self.permissions.value)}

    def describe_interaction(self, reply):
        channel, guild = reply.channel, reply.channel.guild
        payload = {"id": str(reply.id), "token": reply.token, "application_id": APPLICATION["id"]}
        payload |= {
            "version": 1,
            "attachment_size_limit": self.standin.faults.upload_limit,
            "context": 0 if guild else 1,
        }
        payload |= {"channel": channel.describe(), "app_permissions": str(channel.permissions.value)}
        if reply.source:
            payload["message"] = reply.source.describe()
        if guild:
            return payload | {"guild_id": str(guild.id), "member": self.describe_in(guild)}
        return payload | {"user": describe_user(self.id, self.name)}


def find_option(spec, name):
    options = {option["name"]: option for option in spec.get("options", ())}
    assert name in options, f"{spec['name']} has no {name}, only {list(options)}"
    return options[name]


def fill_row(row, values):
    """Answer the input in one label."""
    field = row.get("component", {})
    if "custom_id" not in field:
        return {"type": row["type"]}
    key = field["custom_id"] if field["custom_id"] in values else row.get("label")
    answer = {"type": field["type"], "custom_id": field["custom_id"]}
    if field["type"] == TEXT_INPUT:
        answer["value"] = values.pop(key, field.get("value") or "")
    else:
        defaults = [option["value"] for option in field.get("options", ()) if option.get("default")]
        answer["values"] = values.pop(key, defaults)
    return {"type": row["type"], "component": answer}
