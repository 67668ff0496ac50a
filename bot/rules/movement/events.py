"""What can happen on the way."""

from enum import StrEnum

from bot.rules.hazards.events import AboutSquare, Peril
from bot.rules.model.errors import Why
from bot.rules.model.events import About, BaseEvent, Between, Who
from bot.rules.model.position import Face
from bot.rules.model.sizes import Size


class Gait(StrEnum):
    WALK = "walk"
    CRAWL = "crawl"
    RUN = "run"
    SWIM = "swim"


class Obstacle(StrEnum):
    BLOCKED = "blocked"
    ROPE_TAUT = "rope taut"
    TOO_HARD = "too hard"


# fmt: off
class Ordered(AboutSquare): ...
class Arrived(AboutSquare): ...
class Halted(Peril): obstacle: Obstacle
class HeldBack(About): ...
class Stood(About): ...
class KeptFooting(About): ...
class Slipped(Peril): ...
class Stumbled(Peril): ...
class Skid(AboutSquare): feet: int = 0
class Slid(Skid): ...
class Pushed(Skid): ...
class Sidestepped(AboutSquare): ...
class Teleported(AboutSquare): ...
class Chasing(About): ...
class CaughtUp(Between): needs_decision = True
class Clung(About): ...
class LostGrip(About): ...
class ClimbedOut(Peril): ...
class WadedOut(AboutSquare): ...
class OffTheFace(AboutSquare): down: bool
class Pitoned(About): face: Face
class Jumped(AboutSquare): ...
class GrabbedAtEdge(About): ...
class FellIn(AboutSquare): load: Size
class LeftBehind(About): ...
class Detoured(AboutSquare): ...
class TookTheLongWay(About): ...
class NothingUnderWay(BaseEvent): ...

class NoSafeWay(Peril):
    load: Size
    can_look_further: bool

class Travelled(About):
    """What a fast-forward came to, for the file behind this scout."""
    feet: int
    seconds: int
    detours: int
    feet_to_go: int
    temperature: int
    cold_damage: int
    has_arrived: bool = False
    file: tuple[Who, ...] = ()  # Everyone in it, whose steps this stands for.

class Moved(AboutSquare):
    gait: Gait
    feet: int = 0

class Hesitated(Peril):
    """Before a climb, or with no height a jump, from which a fall would hurt."""
    face: Face
    dc: int
    chance_of_fall: float
    top: int = 0
    down: bool = False

class Climbed(About):
    face: Face
    top: int
    height: int
    down: bool = False
    before_fall: bool = False  # It is told with the fall that follows, and so ahead of it.

class LeftOut(About):
    """One of a party who could not do as the rest did. With no verb, that was to move."""
    why: Why
    verb: str | None = None

MovementEvent = (
    Moved | Ordered | Arrived | Halted | HeldBack | LeftOut | Stood | KeptFooting | Slipped | Stumbled | Slid
    | Hesitated | Climbed | Clung | LostGrip | ClimbedOut | WadedOut | OffTheFace | Pitoned
    | Jumped | GrabbedAtEdge | Pushed | Sidestepped | Teleported | Chasing | CaughtUp
    | FellIn | LeftBehind | Detoured | TookTheLongWay | NoSafeWay | Travelled | NothingUnderWay
)
# fmt: on
