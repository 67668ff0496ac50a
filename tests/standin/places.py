"""Servers, channels and threads, with what can go wrong in them."""

import discord

from tests.standin.messages import Message
from tests.standin.payloads import BOT, INVITED, LONG_AGO, OWNER, describe_member, make_id
from tests.standin.wire import refuse

TEXT, DIRECT, THREAD, PRIVATE_THREAD = 0, 1, 11, 12


class Guild:
    def __init__(self, standin, channels):
        self.standin = standin
        self.id = make_id()
        self.roles = {"@everyone": self.id, "GM": make_id()}
        self.channels = []
        self.channels += [Channel(standin, self) for _ in range(channels)]

    def add_role(self, name):
        self.roles[name] = make_id()
        self.announce("GUILD_ROLE_CREATE", {"guild_id": str(self.id), "role": self.describe_role(name)})
        return self.roles[name]

    def add_channel(self, parent=None, *, private=False):
        """Add a text channel, or a thread of `parent`. The bot is not in a private thread until mentioned."""
        channel = Channel(self.standin, self, parent, private=private)
        self.channels.append(channel)
        channel.announce("CREATE")
        return channel

    def delete(self):
        """Delete the server, or remove the bot from it: the bot cannot tell which."""
        for channel in self.channels:
            del self.standin.channels[channel.id]
        del self.standin.guilds[self.id]
        self.announce("GUILD_DELETE", {"id": str(self.id)})

    def announce(self, event, data):
        self.standin.gateway.dispatch(event, data)

    def describe_role(self, name):
        permissions = INVITED.value if name == "@everyone" else 0
        return {"id": str(self.roles[name]), "name": name, "permissions": str(permissions)}

    def describe(self):
        return {
            "id": str(self.id),
            "name": "Server",
            "owner_id": OWNER["id"],
            "member_count": 1,
            "members": [describe_member(BOT)],
            "roles": [self.describe_role(name) for name in self.roles],
            "channels": [channel.describe() for channel in self.channels if not channel.parent],
            "threads": [
                one.describe() for one in self.channels if one.parent and one.has_bot and not one.archived
            ],
        }


class Channel:
    """A text channel; with a parent, a thread; with no guild, a direct message."""

    def __init__(self, standin, guild=None, parent=None, *, private=False):
        self.standin, self.guild, self.parent = standin, guild, parent
        self.id = make_id()
        self.archived = self.locked = False
        self.private, self.has_bot = private, not private
        self.granted = INVITED
        self.messages_by_id = {}
        self.nonces = {}  # Clear this to act out an outage longer than Discord remembers them.
        self.latest_reply = None
        standin.channels[self.id] = self

    @property
    def messages(self):
        """What everyone can see, oldest first."""
        return [message for message in self.messages_by_id.values() if not message.private]

    @property
    def permissions(self):
        """The bot's permissions here."""
        return (self.parent or self).granted

    async def wait_for(self, text, seconds=10):
        """Wait for a public message that contains this text, and give the latest."""
        found = await self.standin.wait_for(lambda: [m for m in self.messages if text in m.text], seconds)
        return found[-1]

    def set_permissions(self, **permissions):
        """Take or restore the bot's permissions, as in `embed_links=False`. Threads follow their parent."""
        channel = self.parent or self
        channel.granted = discord.Permissions(channel.granted.value, **permissions)
        channel.announce("UPDATE")

    def set_thread(self, *, archived=False, locked=False):
        self.archived, self.locked = archived, locked
        self.announce("UPDATE")

    def mention_bot(self):
        self.has_bot = True
        self.announce("CREATE")
        member = {"id": str(self.id), "user_id": BOT["id"], "join_timestamp": LONG_AGO, "flags": 0}
        self.announce_members(added_members=[member])

    def remove_bot(self):
        self.announce_members(removed_member_ids=[BOT["id"]])
        self.has_bot = False

    def delete(self):
        for channel in [self, *(thread for thread in self.guild.channels if thread.parent is self)]:
            self.guild.channels.remove(channel)
            del self.standin.channels[channel.id]
        self.announce("DELETE")

    def announce(self, change):
        if self.has_bot:
            self.guild.announce(f"{'THREAD' if self.parent else 'CHANNEL'}_{change}", self.describe())

    def announce_members(self, **change):
        thread = {"id": str(self.id), "guild_id": str(self.guild.id), "member_count": 1}
        self.guild.announce("THREAD_MEMBERS_UPDATE", thread | change)

    def post(self, body, files=()):
        message = Message(self, body, files)
        self.messages_by_id[message.id] = message
        return message

    def send(self, body, files):
        """An ordinary send, which unlike a reply is subject to permissions and may carry a nonce."""
        self.require_permissions(body, files)
        if body.get("enforce_nonce") and body.get("nonce") in self.nonces:
            return self.nonces[body["nonce"]]
        if self.archived:
            self.set_thread(archived=False)
        message = self.post(body, files)
        if message.nonce is not None:
            self.nonces[message.nonce] = message
        return message

    def require_permissions(self, body, files):
        if self.locked:
            raise refuse(160005)
        held = self.permissions
        may_send = held.send_messages_in_threads if self.parent else held.send_messages
        if not may_send or (body.get("embeds") and not held.embed_links) or (files and not held.attach_files):
            raise refuse(50013)

    def find_message(self, message_id):
        if int(message_id) not in self.messages_by_id:
            raise refuse(10008)
        return self.messages_by_id[int(message_id)]

    def describe(self):
        if not self.guild:
            return {"id": str(self.id), "type": DIRECT}
        common = {"id": str(self.id), "guild_id": str(self.guild.id), "name": "table"}
        if not self.parent:
            denied = {"id": BOT["id"], "type": 1, "allow": "0", "deny": str((INVITED & ~self.granted).value)}
            overwrites = [] if self.granted == INVITED else [denied]
            return common | {"type": TEXT, "position": 0, "permission_overwrites": overwrites}
        state = {"archived": self.archived, "locked": self.locked}
        state |= {"auto_archive_duration": 1440, "archive_timestamp": LONG_AGO}
        common |= {"parent_id": str(self.parent.id), "owner_id": OWNER["id"]}
        common["type"] = PRIVATE_THREAD if self.private else THREAD
        return common | {"message_count": 0, "member_count": 0, "thread_metadata": state}
