"""Who gets to see the reply to an action. Anyone can read the options of a public one."""

from bot.discord_io.deferral import Reply
from bot.rules.model.creature import Creature
from bot.rules.world.visibility import public_events
from bot.table.table import Outcome
from bot.views import gm_screen
from bot.views.message import Message


def openly(outcome: Outcome) -> Reply:
    return outcome.post or gm_screen.receipt(public_events(outcome.events))


def behind_screen(outcome: Outcome) -> Message:
    """What the players should know is posted apart."""
    return gm_screen.receipt(outcome.events)


def on_behalf_of(actor: Creature, outcome: Outcome) -> Reply:
    return behind_screen(outcome) if actor.hidden else openly(outcome)
