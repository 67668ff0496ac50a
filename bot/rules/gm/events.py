"""What the GM's actions tell."""

from typing import Annotated

from msgspec import Meta

from bot.rules.hazards.events import AboutSquare, Damage
from bot.rules.model.actions import Spread
from bot.rules.model.encounter import MOST_CREATURES
from bot.rules.model.events import About, BaseEvent, UserId, Who
from bot.rules.model.grid import Area, Direction, Square
from bot.rules.model.sizes import Size

Text = Annotated[str, Meta(max_length=1_000)]


# fmt: off
class Joined(AboutSquare): size: Size
class Removed(About): ...
class Narrated(BaseEvent): words: Text
class HandedOver(About): user: UserId | None
class Hurt(Damage): ...
class Healed(About): points: int
class RolledInitiative(About): ...
class Painted(BaseEvent): area: Area
class Reshaped(BaseEvent): area: Area
class Flooded(BaseEvent): feet_down: int
class Prepared(About): covered: int
class Recovered(About): points: int
class FoesSatOut(BaseEvent): count: int
class BreakupRolled(BaseEvent): ...
class CastOff(AboutSquare): ...

class Edited(About):
    changes: Annotated[dict[Text, Text], Meta(max_length=40)]
    is_narrated: bool = False

class Blasted(BaseEvent):
    spread: Spread
    breaks_ice: bool

class BlastReport(BaseEvent):
    """For the GM: what the ice took, what is left of it, and who was inside."""
    damage: int
    thinnest: int
    thickest: int
    broken: int
    inside: Annotated[list[Who], Meta(max_length=MOST_CREATURES)]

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
    | Narrated | Blasted | BlastReport | FoesSatOut
)
# fmt: on
