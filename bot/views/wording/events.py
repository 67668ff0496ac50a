"""Any event in words, with the arithmetic of its roll."""

from msgspec.structs import replace

from bot.rules.events import Event
from bot.rules.gm.events import GmEvent, Waited
from bot.rules.hazards.events import CarriedOff, HazardEvent
from bot.rules.model.dice import Check, Roll, Source
from bot.rules.model.events import RoundEnded, TableEvent
from bot.rules.movement.events import Arrived, Detoured, HeldBack, Moved, MovementEvent, Travelled
from bot.rules.verbs.ice import Gauged, Unsure
from bot.views.wording import gm, hazards, movement, verbs
from bot.views.wording.telling import Headline, Tag, Told, render

_CHECKS = {
    Check.BREAKUP: "Holding together",
    Check.BREATH: "Con",
    Check.STABILISE: "Con",
    Check.WAKE: "Con",
    Check.ICE: "Ice d20",
}
_OF_THE_SCENE = (Headline.ICE_BREAKS, Headline.CREVASSE)
_MARCHING = (Moved, Gauged, Unsure, Detoured, HeldBack, Arrived)
_SOURCES = {Source.TAKEN: " (take 10)", Source.TYPED: " (typed die)"}


def told(event: Event) -> Told:
    """What befalls only foes raises no alarm, and calls nobody."""
    words, tags, headline = _told(event)
    if event.of_foes:
        return Told(words, tags & ~(Tag.PINGS | Tag.PROMPTS), headline if headline in _OF_THE_SCENE else None)
    return Told(words, tags, headline)


def _told(event: Event) -> Told:
    if isinstance(event, HazardEvent):
        return hazards.tell(event)
    if isinstance(event, MovementEvent):
        return movement.tell(event)
    if isinstance(event, GmEvent):
        return gm.tell(event)
    return gm.tell_of_table(event) if isinstance(event, TableEvent) else verbs.tell(event)


def tagged(events: list[Event], tags: Tag) -> list[Event]:
    return [event for event in events if told(event).tags & tags]


def tell(event: Event) -> str:
    """A roll gets a line of its own, where a phone will not break it in two."""
    sentence = render(told(event).words)
    return f"{sentence}\n`{arithmetic(event.roll)}`" if event.roll else sentence


def arithmetic(roll: Roll) -> str:
    """Such as: Swim 7 + 2 = 9 vs DC 15."""
    name = _CHECKS.get(roll.check, roll.check.title())
    dice = "" if roll.dice == "1d20" else f" {roll.dice}{':' if roll.modifier else ' ='}"
    text = f"{name}{dice} {roll.rolled}"
    if roll.modifier or roll.dice == "1d20":
        total = str(roll.total).replace("-", "−")
        text += f" {'−' if roll.modifier < 0 else '+'} {abs(roll.modifier)} = {total}"
    if roll.dc is not None:
        natural = roll.success != (roll.total >= roll.dc)
        text += f" vs DC {roll.dc}" + (f" (natural {roll.rolled})" if natural else "")
    situational = f" ({roll.situational:+} situational)" if roll.situational else ""
    return text + _SOURCES.get(roll.source, "") + situational


def summed_up(events: list[Event]) -> list[Event]:
    """Without the thousands of saves and steps that the summary of a wait or a march stands for."""
    if not any(isinstance(one, Waited | Travelled) for one in events):
        return events
    in_file = {who for one in events if isinstance(one, Travelled) for who in one.file}
    events = [one for one in events if not (isinstance(one, _MARCHING) and one.who in in_file)]
    return [one for one in events if Tag.SUMMED_UP not in told(one).tags]


def condensed(events: list[Event]) -> list[Event]:
    """For a post: a wait or a march as its summary, and other rounds of travel as one line each."""
    events, skipped = summed_up(events), Tag.LOG_ONLY
    rounds = [event.round for event in events if isinstance(event, RoundEnded)]
    kept: dict[object, Event] = {}
    for number, event in enumerate(events):
        if isinstance(event, Moved | CarriedOff) and len(rounds) > 1:
            journey = event.who, event.gait if isinstance(event, Moved) else None
            earlier = kept.pop(journey, None)
            kept[journey] = replace(event, feet=event.feet + getattr(earlier, "feet", 0))
        elif not told(event).tags & (
            skipped | Tag.ROUTINE if rounds and event.round < rounds[-1] else skipped
        ):
            kept[number] = event
    return list(kept.values())
