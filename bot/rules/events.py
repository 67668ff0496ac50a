"""Everything that can happen. Each subject declares its own events, and the views word every one."""

from bot.rules.gm.events import GmEvent
from bot.rules.hazards.events import HazardEvent
from bot.rules.model.events import TableEvent
from bot.rules.movement.events import MovementEvent
from bot.rules.verbs.carrying import CarryingEvent
from bot.rules.verbs.escapes import EscapeEvent
from bot.rules.verbs.fighting import FightingEvent
from bot.rules.verbs.first_aid import FirstAidEvent
from bot.rules.verbs.ice import IceEvent
from bot.rules.verbs.own_turn import TurnEvent
from bot.rules.verbs.ropes import RopeEvent

VerbEvent = EscapeEvent | IceEvent | RopeEvent | FirstAidEvent | CarryingEvent | FightingEvent | TurnEvent
Event = TableEvent | GmEvent | HazardEvent | MovementEvent | VerbEvent
