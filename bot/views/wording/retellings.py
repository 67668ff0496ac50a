"""Several ways to tell a creak, a groan, a break, a plunge and a fall. Each list runs from calm to tense.

Every telling keeps the plain words that say what happened, and adds nothing that a player could take for
a fact about the ice.
"""

from string.templatelib import Template

from bot.rules.hazards import events as on
from bot.rules.hazards.falls import FEET_PER_DIE
from bot.rules.model.position import Depth

_TENSE_TELLINGS = 3


def creak(e: on.Creaked) -> Template:
    if e.who == e.other:
        fact = t"{e.who} hears the ice creak and crack underfoot at {e.at}!"
    else:
        fact = t"The ice creaks and cracks under {e.other} at {e.at}! {e.who} hears it."
    return _nth(
        e.repeats,
        fact,
        t"A thin, high note rings out. {fact}",
        t"{fact} The sound runs a long way into the cold.",
        t"That sound again, sharp as a snapped bone. {fact}",
        t"{fact} Nobody breathes.",
    )


def groan(e: on.Groaned) -> Template:
    fact = t"Under {e.who} at {e.at}, the ice groans but holds"
    return _nth(
        e.repeats,
        t"{fact}.",
        t"{fact}, with a low note that is felt in the teeth.",
        t"Black water shifts below. {fact}.",
        t"{fact}. The silence afterwards is worse.",
        t"One long moan, like a ship's timbers. {fact}, this time.",
    )


def collapse(e: on.Broke) -> Template:
    fact = t"ice gives way under {e.who} at {e.at}!"
    return _nth(
        e.repeats,
        t"The {fact}",
        t"With a crack like a whip, the {fact}",
        t"A lurch, a grinding tilt, and the {fact}",
        t"It is happening again: the {fact}",
        t"There is no time even to shout. The {fact}",
    )


def plunge(e: on.Plunged) -> Template:
    if e.depth is Depth.SURFACE:
        fact = t"{e.who} plunges into the freezing water, and stays at the surface."
        return _nth(
            e.repeats,
            fact,
            t"{fact} The cold lands like a blow.",
            t"{fact} It burns like fire.",
            t"{fact} The cold goes straight to the bone.",
            t"{fact} Already the numbness is creeping in.",
        )
    fate = t"is trapped under the ice at {e.at}!" if e.depth is Depth.TRAPPED else t"goes under."
    fact = t"{e.who} plunges in and {fate}"
    return _nth(
        e.repeats,
        fact,
        t"{fact} The cold closes like a fist.",
        t"{fact} The world goes green, then black.",
        t"The water is waiting. {fact}",
        t"{fact} Above, it is suddenly very quiet.",
    )


def fall(e: on.Fell) -> Template:
    """A tumble that is too short to hurt is always told plainly."""
    fact = t"{e.who} falls {e.feet} ft to {e.at}!"
    return _nth(
        e.repeats if e.feet >= FEET_PER_DIE else 0,
        fact,
        t"Blue ice rushes past. {fact}",
        t"A scrape, then empty air. {fact}",
        t"{fact} Splinters of ice ring down long afterwards.",
        t"There is nothing to catch hold of. {fact} The echo is slow to die.",
    )


def _nth(repeats: int, *tellings: Template) -> Template:
    """Once all have been used, the tensest take turns."""
    calm = len(tellings) - _TENSE_TELLINGS
    return tellings[repeats if repeats < calm else calm + (repeats - calm) % _TENSE_TELLINGS]
