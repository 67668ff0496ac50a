"""Why Discord will not take a post, and what would let it through."""

from dataclasses import replace

from discord import Permissions

from bot.store.records import Trouble
from bot.views.message import AMBER, Message, card, joined

NEEDED = Permissions(view_channel=True, embed_links=True, attach_files=True)
GRANT = "Grant me {missing} in this channel."
MENTION_ME = "Mention me here, which adds me to this private thread."

_TIMER_PAUSED = "The timer is paused; /gm timer restarts it."
_NOTHING_MISSING = "I have every permission now, so I may have been timed out or removed from the server."
_HELD = "Nothing is lost: I try again at every command."
_TROUBLES = frozendict(
    {
        Trouble.NO_PERMISSION: "Discord refused my post here. {remedy} " + _HELD,
        Trouble.LOCKED: "This thread is locked, so I cannot post in it. Unlock it, or grant me Manage "
        "Threads. " + _HELD,
        Trouble.BLOCKED: "Discord refused a post for its content, so it is only in /log. If AutoMod blocks "
        "a creature's name, change it with /gm edit.",
        Trouble.TOO_LARGE: "Discord refused a post because its picture was too large for this server, so it "
        "is only in /log.",
        Trouble.CHANNEL_GONE: "Discord told me that this channel was gone.",
    }
)


def missing_permissions(granted: Permissions, *, in_thread: bool) -> list[str]:
    needed = NEEDED | Permissions(send_messages_in_threads=in_thread, send_messages=not in_thread)
    names = [
        name.replace("read_messages", "view_channel") for name, is_missing in needed & ~granted if is_missing
    ]
    return (
        []
        if granted.administrator
        else [name.replace("_", " ").title().replace(" In ", " in ") for name in names]
    )


def trouble_notice(trouble: Trouble, remedy: str | None, *, timer_paused: bool) -> Message:
    text = _TROUBLES[trouble].format(remedy=remedy or _NOTHING_MISSING)
    return card("⚠️ I could not post", joined(" ", text, timer_paused and _TIMER_PAUSED), AMBER)


def without_files(message: Message, trouble: Trouble | None) -> Message:
    """The rest of a reply whose upload failed, and the cause."""
    match trouble:
        case Trouble.TOO_LARGE:
            size = sum(len(file.data) for file in message.files)
            cause = f"{size / 1024:,.0f} KiB is too large for this server's upload limit"
        case None:
            cause = "Discord is not taking my uploads just now"
        case _:
            cause = "Discord refused the upload"
    notice = f"⚠️ I could not attach {', '.join(file.name for file in message.files)}: {cause}."
    embeds = [embed.copy().set_image(url=None) for embed in message.embeds]
    return replace(message, content=joined("\n", message.content, notice), embeds=embeds, files=[])
