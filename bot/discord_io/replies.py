"""The kinds of reply, and who gets to see each. Anyone can read the options of a public one."""

from collections.abc import Iterator
from dataclasses import dataclass

from bot.rules.model.creature import Creature
from bot.rules.world.visibility import public_events
from bot.store.records import Post
from bot.table import permissions
from bot.table.table import Outcome
from bot.table.workers import go_through
from bot.views.gm import gm_screen
from bot.views.message import Form, Message
from bot.views.wording.events import tagged
from bot.views.wording.telling import Tag


@dataclass(frozen=True)
class Public:
    """A reply for the whole channel that changed nothing."""

    message: Message


@dataclass(frozen=True)
class Replacement:
    """A reply that takes the place of the private message that was clicked."""

    message: Message


@dataclass(frozen=True)
class WithAside:
    """A post, and then a private word to the GM about what the players are not told."""

    post: Post
    aside: Message


# A bare message is private. News is the reply itself, if it is next in its channel's line.
# Any other post is told to the actor in private, and to the channel on its board.
type Reply = Message | Public | Replacement | Form | Post | WithAside | Iterator[Message]


def openly(outcome: Outcome) -> Reply:
    return outcome.post or gm_screen.receipt(public_events(outcome.events))


async def openly_for_gm(outcome: Outcome) -> Reply:
    secrets = await go_through(
        [event for event in outcome.events if event.secret], lambda events: tagged(events, Tag.FOR_THE_GM)
    )
    return WithAside(outcome.post, gm_screen.aside(secrets)) if outcome.post and secrets else openly(outcome)


async def behind_screen(outcome: Outcome) -> Message:
    """What the players should know is posted apart."""
    return await go_through(outcome.events, gm_screen.receipt)


async def on_behalf_of(
    outcome: Outcome, user: int, actors: list[Creature], names: str | None = None
) -> Reply:
    """A GM's is private if an actor was hidden or is now, or if the `names` typed could mean one that is."""
    game = outcome.game
    if user not in game.record.gms:
        return openly(outcome)
    after = filter(None, (game.encounter.find(one.id) for one in actors))
    is_secret = any(one.hidden for one in (*actors, *after)) or permissions.includes_foes(game, user, names)
    return await (behind_screen if is_secret else openly_for_gm)(outcome)
