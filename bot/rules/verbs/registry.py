"""Every verb, by name. Each subject's file lists its own."""

from typing import get_args

from bot.rules.verbs.carrying import CarryingVerb
from bot.rules.verbs.escapes import EscapeVerb
from bot.rules.verbs.fighting import FightingVerb
from bot.rules.verbs.first_aid import FirstAidVerb
from bot.rules.verbs.ice import IceVerb
from bot.rules.verbs.own_turn import TurnVerb
from bot.rules.verbs.ropes import RopeVerb

AnyVerb = EscapeVerb | IceVerb | RopeVerb | FirstAidVerb | CarryingVerb | FightingVerb | TurnVerb

_EACH: list[AnyVerb] = [kind() for kind in get_args(AnyVerb)]
VERBS = frozendict({verb.name: verb for verb in sorted(_EACH, key=lambda verb: verb.urgency)})
