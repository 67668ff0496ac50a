"""What the GM's actions tell."""

from typing import Annotated

from msgspec import Meta

from bot.rules.hazards.events import AboutSquare, Damage
from bot.rules.model.events import About, BaseEvent, UserId
from bot.rules.model.grid import Area, Direction, Square
from bot.rules.model.sizes import Size

Text = Annotated[str, Meta(max_length=1_000)]


# fmt: off
class Joined(AboutSquare): size: Size
class Removed(About): ...
class Edited(About): changes: Annotated[dict[Text, Text], Meta(max_length=40)]
class HandedOver(About): user: UserId | None
class Hurt(Damage): ...
class Healed(About): points: int
class RolledInitiative(About): ...
class Painted(BaseEvent): area: Area
class Reshaped(BaseEvent): area: Area
class Flooded(BaseEvent): feet_down: int
class Prepared(About): covered: int
class Recovered(About): points: int
class BreakupRolled(BaseEvent): ...
class CastOff(AboutSquare): ...

class Ruled(BaseEvent):
    ruling: Text
    value: int

class Waited(BaseEvent):
    minutes: int
    temperature: int
    cut_short: bool = False

class Weathered(About):
    damage: int
    failures: int
    saves: int

class Drifted(BaseEvent):
    days: int
    heading: Direction
    days_left: int = 0

class BergBroke(BaseEvent):
    across: int
    summit: Square

GmEvent = (
    Joined | Removed | Edited | HandedOver | Hurt | Healed | RolledInitiative | Ruled | Painted | Reshaped
    | Flooded | Waited | Prepared | Weathered | Recovered | Drifted | BreakupRolled | BergBroke | CastOff
)
# fmt: on
