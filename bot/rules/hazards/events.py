"""What the hazards can do. Where a roll has two outcomes, one event tells both."""

from typing import Annotated

from msgspec import Meta

from bot.rules.model.creature import LONGEST_EFFECT, Health
from bot.rules.model.events import About, BaseEvent, Between, Who
from bot.rules.model.grid import Square
from bot.rules.model.position import Depth


# fmt: off
class AboutSquare(About): at: Square

class Peril(AboutSquare): needs_decision = True

class MissedCreak(Between): at: Square
class Held(AboutSquare): ...
class Groaned(Peril): is_recurring = True
class Broke(Peril): is_recurring = True
class StayedDry(About): ...
class Splashed(AboutSquare): ...
class SweptUnder(Peril): ...
class WentUnder(About): needs_decision = True
class SwimCheck(About): treading: bool = False
class Surfaced(AboutSquare): was_trapped: bool = False
class SoughtOpening(AboutSquare): ...
class CarriedOff(AboutSquare): feet: int
class Gained(About): feet_behind: int
class OutOfAir(About): needs_decision = True
class ColdSave(About): ...
class Exposed(About): needs_decision = True
class Bled(About): hp: int
class TriedToWake(About): ...
class FloatedDown(AboutSquare): feet: int
class MissedCrevasse(AboutSquare): ...
class SawCrevasse(Peril): ...
class CrustGave(AboutSquare): ...
class Spilled(Between): needs_decision = True  # `who` was carried by `other`.
class Belayed(Between): needs_decision = True
class SpottingSet(BaseEvent): feet: int
class Sneaked(About): ...
class Looked(Between): ...
class DrewNear(Between): feet: int
class Appeared(Peril): ...
class Vanished(About): ...

class Creaked(Between):
    """`who` hears it, under `other`."""
    at: Square
    needs_decision = is_recurring = True

class Plunged(Peril):
    depth: Depth
    is_recurring = True

class Fell(Peril):
    feet: int
    is_recurring = True

class BreathCheck(About):
    @property
    def needs_decision(self) -> bool:
        return not self.succeeded

class Damage(About):
    damage: int
    nonlethal: bool = False

class Chilled(Damage): ...
class LandedHard(Damage): ...

class HealthChanged(About):
    health: Health
    hp: int
    is_object: bool = False
    needs_decision = True

class CameLoose(Between):
    harness: bool = False
    needs_decision = True

class OfEffect(BaseEvent):
    """With nobody, it is one of the GM's clocks."""
    on: Who | None
    name: Annotated[str, Meta(max_length=LONGEST_EFFECT)]

    @property
    def creatures(self) -> tuple[Who, ...]:
        return (self.on,) if self.on else ()

class EffectBegan(OfEffect): seconds: int | None
class EffectEnding(OfEffect): needs_decision = True
class EffectEnded(OfEffect): needs_decision = True

HazardEvent = (
    Creaked | MissedCreak | Held | Groaned | Broke | StayedDry | Splashed | Plunged | SweptUnder | WentUnder
    | SwimCheck | Surfaced | SoughtOpening | CarriedOff | Gained | OutOfAir | BreathCheck | Chilled | ColdSave
    | Exposed | HealthChanged | Bled | TriedToWake | Fell | FloatedDown | LandedHard | MissedCrevasse
    | SawCrevasse | CrustGave | Belayed | CameLoose | SpottingSet | Sneaked | Looked | DrewNear
    | Appeared | Vanished | Spilled | EffectBegan | EffectEnding | EffectEnded
)
# fmt: on
