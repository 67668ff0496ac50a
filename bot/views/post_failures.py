"""Why Discord will not take a post, and what would let it through."""

from discord import Permissions

from bot.store.records import Trouble
from bot.views.message import AMBER, Message, card, joined

_TIMER_PAUSED = "The timer is paused; /gm timer restarts it."

NEEDED = Permissions(view_channel=True, embed_links=True, attach_files=True)
_TROUBLES = {
    Trouble.NO_PERMISSION: "Discord refused my post here. Grant me {missing} in this channel.",
    Trouble.LOCKED: "This thread is locked, so I cannot post in it. Unlock it, or grant me Manage Threads.",
    Trouble.BLOCKED: "Discord refused a post for its content, so it is only in /log. If AutoMod blocks a "
    "creature's name, change it with /gm edit.",
    Trouble.CHANNEL_GONE: "Discord told me that this channel was gone.",
}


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


def trouble_notice(trouble: Trouble, missing: list[str], *, timer_paused: bool) -> Message:
    wanted = ", ".join(missing) or "View Channel, Send Messages (in Threads), Embed Links and Attach Files"
    text = _TROUBLES[trouble].format(missing=wanted) + " Nothing is lost: I try again at every command."
    return card("⚠️ I could not post", joined(" ", text, timer_paused and _TIMER_PAUSED), AMBER)
