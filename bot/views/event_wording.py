"""Each event in words."""

from msgspec.structs import replace

from bot.rules.book.iceberg import MILES_A_DAY
from bot.rules.model.dice import Check, Roll, Source
from bot.rules.model.events import Event
from bot.rules.model.events import Happening as H
from bot.views.message import bold, plain, plural, span_of
from bot.views.rulings import ruling_in_words

WORDS = {
    H.STARTED: "The encounter begins.",
    H.FIGURE_ROLLED: "The berg is rolled.",
    H.JOINED: "{who} ({note}) arrives at {at}.",
    H.REMOVED: "{who} leaves the encounter.",
    H.EDITED: "✏️ The GM edits {who}: {note}.",
    H.HANDED_OVER: "✏️ <@{amount}> now acts for {who}.",
    H.VANISHED: "{who} slips out of sight.",
    H.PAINTED: "✏️ The GM paints {note}.",
    H.FLOODED: "The crevasse meets the sea as little as {amount} ft down. More elevation makes it deeper.",
    H.RESHAPED: "✏️ The GM changes the map at {note}.",
    H.RULED: "✏️ The GM rules: {ruling}.",
    H.ENDED: "The encounter ends.",
    H.UNDONE: "↩️ The GM undoes {steps}, back into round {round}. The dice go back too.",
    H.REDONE: "↪️ The GM redoes {steps}.",
    H.REROLLED: "🎲 The GM calls for a reroll: the dice from here on are fresh.",
    H.IMPORTED: "The encounter continues from an export.",
    H.TAKEN_OVER: "<@{amount}> takes over as GM of this encounter.",
    H.SHARED: "<@{amount}> is now a co-GM.",
    H.UNSHARED: "<@{amount}> is no longer a co-GM.",
    H.INITIATIVE: "{who} rolls initiative.",
    H.ROUND_ENDED: "Round {round} ends.",
    H.TIMER_SET: "⏱️ Each round now lasts {seconds}.",
    H.TIMER_STOPPED: "⏱️ The timer is off. Rounds end when the GM says.",
    H.TIMER_PAUSED: "⏸️ The timer is paused: {pause}",
    H.REMINDED: "⏰ The round ends soon.",
    H.WALKED: "{who} moves {amount} ft to {at}.",
    H.CRAWLED: "{who} crawls {amount} ft to {at}.",
    H.RAN: "{who} races {amount} ft to {at}.",
    H.SWAM: "{who} swims {amount} ft to {at}.",
    H.ORDERED: "{who} will keep going toward {at}, round by round.",
    H.ARRIVED: "{who} has arrived.",
    H.BLOCKED: "{who} stops at {at}: the way on is blocked.",
    H.ROPE_TAUT: "{who} stops at {at}: the rope is taut. Untie, or let the others catch up.",
    H.STOPPED: "{who} stops.",
    H.HELD_BACK: "{who} waits with the party.",
    H.LAY_DOWN: "{who} lies flat.",
    H.STOOD: "{who} stands up.",
    H.DONE: "{who} is done for the round.",
    H.KEPT_FOOTING: "{who} stays upright.",
    H.SLIPPED: "{who} slips and sprawls at {at}.",
    H.STUMBLED: "{who} stumbles on the slope at {at}.",
    H.SLID: "{who} skids on {amount} ft to {at}.",
    H.LISTENED: "{who} misses the creak under {other} at {at}.",
    H.CREAKED: "The ice creaks and cracks under {other} at {at}! {who} hears it.",
    H.GROANED: "Under {who} at {at}, it groans but holds.",
    H.HELD: "The ice under {who} at {at} holds.",
    H.BROKE: "The ice gives way under {who} at {at}!",
    H.STAYED_DRY: "{who} has footing left, and does not fall in.",
    H.GAUGED: "{who} gauges the ice around {at}: it holds {note}. {verdict}.",
    H.UNSURE: "{who} studies the ice, but is unsure.",
    H.SMASHED: "{who} smashes through the ice at {at}!",
    H.POUNDED: "{who} pounds on the ice at {at}, and it holds.",
    H.CHOPPED: "{who} chops at the ice at {at} for {amount}.",
    H.CHOPPED_THROUGH: "{who} chops through the ice at {at}!",
    H.PLUNGED: "{who} plunges into the freezing water, and stays at the surface.",
    H.SPLASHED: "{who} goes into the water at {at}. It floats unless the GM marks it sunk.",
    H.DRAGGED_UNDER: "{who} plunges in and goes under.",
    H.TRAPPED: "{who} plunges in and is trapped under the ice at {at}!",
    H.SWEPT_UNDER: "{who} is under the ice at {at}, trapped!",
    H.STROKED: "{who} swims strongly.",
    H.TROD_WATER: "{who} treads water.",
    H.FLOUNDERED: "{who} flounders and gets nowhere.",
    H.WENT_UNDER: "{who} goes under.",
    H.SURFACED: "{who} comes up for air at {at}.",
    H.FOUND_WAY: "{who} makes out the opening at {at}.",
    H.LOST: "{who} gropes in the dark and cannot find the opening.",
    H.CARRIED_OFF: "The water carries {who} {amount} ft to {at}.",
    H.GAINED: "{who} gains on the berg: {amount} ft astern.",
    H.OUT_OF_AIR: "{who} is out of air! Constitution checks begin next round.",
    H.HELD_BREATH: "{who} fights the urge to breathe.",
    H.DROWNING: "{who} breathes water and is drowning!",
    H.CHILLED: "The cold bites {who} for {amount}.",
    H.RESISTED_COLD: "{who} withstands the cold.",
    H.FAILED_COLD: "{who} succumbs to the cold.",
    H.FROSTBITTEN: "{who} takes {amount} nonlethal from the cold.",
    H.PREPARED: "{who} readies {amount} of the party for the weather: +4 on their saves.",
    H.EXPOSED: "Endure elements runs out for {who}.",
    H.WAITED: "⏳ {minutes} at {note}.",
    H.WEATHERED: "{who} fails {note} saves against the cold and takes {amount} damage.",
    H.RECOVERED: "{who} recovers {amount} damage.",
    H.HURT: "✏️ {who} takes {amount} {note} damage.",
    H.HEALED: "✏️ {who} is healed for {amount}.",
    H.STAGGERED: "{who} is staggered: one action a round.",
    H.DISABLED: "{who} is disabled at 0 hp.",
    H.PASSED_OUT: "{who} falls unconscious.",
    H.DYING: "{who} is dying at {amount} hp.",
    H.BLED: "{who} sinks to {amount} hp.",
    H.STABILISED: "{who} is stable.",
    H.NOT_STABILISED: "{who} is still dying, despite {other}.",
    H.WOKE: "{who} wakes.",
    H.SLEPT_ON: "{who} does not wake.",
    H.DIED: "☠️ {who} is dead.",
    H.CLIMBED: "{who} is {amount} ft up the {note}.",
    H.DESCENDED: "{who} climbs down the {note}, with {amount} ft to go.",
    H.CLUNG: "{who} scrabbles for a hold and gets nowhere.",
    H.LOST_GRIP: "{who} comes off the ice!",
    H.CLIMBED_OUT: "{who} climbs out and lies prone at {at}.",
    H.OFF_THE_FACE: "{who} reaches the {note} at {at}.",
    H.TOO_HARD: "{who} stops at {at}: that climb cannot succeed without a rope, pitons or aid.",
    H.HAMMERING: "{who} starts driving pitons: {minutes} of work.",
    H.PITONED: "{who} has pitoned the {note}: it is now DC 15.",
    H.FELL: "{who} falls {amount} ft to {at}!",
    H.FLOATED_DOWN: "{who} floats down {amount} ft to {at}.",
    H.LANDED_HARD: "{who} takes {amount} {note} damage.",
    H.SEARCHED: "{who} misses the crevasse at {at}.",
    H.SAW_CREVASSE: "{who} spots a crevasse under the crust at {at}, and stops at the lip.",
    H.CRUST_GAVE: "The crust gives way under {who} at {at}: a crevasse!",
    H.JUMPED: "{who} clears the crevasse and lands at {at}.",
    H.JUMPED_SHORT: "{who} jumps short!",
    H.CAUGHT_EDGE: "{who} catches the far edge and hangs there.",
    H.MISSED_EDGE: "{who} snatches at the edge and misses.",
    H.OFFERED_AID: "{who} will aid the next check by {other}.",
    H.AIDED: "{who} lends {other} a hand.",
    H.TIED: "{who} is tied to {other}.",
    H.UNTIED: "{who} lets go of the rope.",
    H.THREW_ROPE: "{who} throws {other} a rope.",
    H.HAULED: "{who} hauls on the rope to {other}.",
    H.STRAINED: "{who} strains at the rope, but {other} does not budge.",
    H.HELD_ROPE: "{who} holds on.",
    H.LOST_ROPE: "The rope slips from the grip of {who}!",
    H.BELAYED: "{who} braces, and the rope holds {other}!",
    H.FAILED_BELAY: "The rope runs through the hands of {who}.",
    H.PULLED: "{who} is pulled to {at}.",
    H.PULLED_OUT: "{who} is dragged out onto {at}.",
    H.HOISTED: "{who} is hoisted to {amount} ft up the {note}.",
    H.PICKED_UP: "{who} picks up {other}.",
    H.MOUNTED: "{who} rides {other}.",
    H.SET_DOWN: "{who} is set down at {at}.",
    H.HITCHED: "{who} is hitched to {other}.",
    H.CUT_LOOSE: "{who} cuts {other} loose.",
    H.DRIFTED: "🧭 {days} adrift: {miles} to the {note}.",
    H.BERG_HELD: "The berg holds together in the warm water.",
    H.BERG_CRACKED: "The warm water does its work: a 1 breaks it up.",
    H.BERG_BROKE: "You are left on a piece {amount} ft across, with its summit at {at}.",
    H.CAST_OFF: "{who} is thrown into the sea at {at}.",
    H.SPOTTING_SET: "The spotting distance is {amount} ft, doubled from high ground.",
    H.SNEAKED: "{who} tries to stay hidden.",
    H.LOOKED: "{who} {note} {other}.",
    H.APPEARED: "👁️ {who} comes into view at {at}!",
}
_OF_ITSELF = {
    H.CREAKED: "{who} hears the ice creak and crack underfoot at {at}!",
    H.LISTENED: "{who} misses the creak underfoot at {at}.",
}
_WITH_NO_AMOUNT = {
    H.HANDED_OVER: "✏️ The GM now acts for {who}.",
    H.PREPARED: "{who} finds no way to ready the party for the weather.",
    H.WEATHERED: "{who} comes through the cold unharmed.",
}
_CHECKS = {
    Check.BREAKUP: "Holding together",
    Check.BREATH: "Con",
    Check.STABILISE: "Con",
    Check.WAKE: "Con",
    Check.ICE: "Ice d20",
}
_SOURCES = {Source.TAKEN: " (take 10)", Source.TYPED: " (typed die)"}
_MOVES = {H.WALKED, H.CRAWLED, H.RAN, H.SWAM, H.CARRIED_OFF}
_ROUTINE = {H.TROD_WATER, H.STROKED, H.FLOUNDERED, H.CLUNG, H.CLIMBED, H.DESCENDED, H.KEPT_FOOTING, H.GAINED}
_SUMMED_UP = {H.CHILLED, H.RESISTED_COLD, H.FAILED_COLD, H.FROSTBITTEN, H.SLEPT_ON}


class _Blanks(dict[str, object]):
    """Works out only the blanks that a sentence has."""

    def __init__(self, event: Event) -> None:
        self.event = event

    def __missing__(self, blank: str) -> object:
        event, amount = self.event, self.event.amount
        match blank:
            case "who" | "other":
                return bold(getattr(event, blank))
            case "at":
                return event.at.name if event.at else "?"
            case "note":
                return plain(event.note)
            case "seconds" | "minutes":
                return span_of(amount * (60 if blank == "minutes" else 1))
            case "steps" | "days":
                return plural(amount, blank[:-1])
            case "miles":
                return plural(amount * MILES_A_DAY, "mile")
            case "verdict":
                return (
                    f"It is too thin for them on {plural(amount, 'square')}"
                    if amount
                    else "All of it bears them"
                )
            case "ruling":
                return ruling_in_words(event.note, amount)
            case "pause":
                return _why_paused(event)
        return getattr(event, blank)


def tell(event: Event) -> str:
    """A roll gets a line of its own, where a phone will not break it in two."""
    words = _OF_ITSELF.get(event.kind) if event.who == event.other else None
    words = words or (None if event.amount else _WITH_NO_AMOUNT.get(event.kind))
    sentence = (words or WORDS[event.kind]).format_map(_Blanks(event))
    return f"{sentence}\n`{arithmetic(event.roll)}`" if event.roll else sentence


def arithmetic(roll: Roll) -> str:
    """Such as: Swim 7 + 2 = 9 vs DC 15."""
    name = _CHECKS.get(roll.check, roll.check.title())
    text = f"{name} {roll.rolled}" if roll.dice == "1d20" else f"{name} {roll.dice} = {roll.rolled}"
    if roll.modifier or roll.dice == "1d20":
        text += f" {'−' if roll.modifier < 0 else '+'} {abs(roll.modifier)} = {roll.total}"
    if roll.dc is not None:
        natural = roll.success != (roll.total >= roll.dc)
        text += f" vs DC {roll.dc}" + (f" (natural {roll.rolled})" if natural else "")
    situational = f" ({roll.situational:+} situational)" if roll.situational else ""
    return text + _SOURCES.get(roll.source, "") + situational


def condensed(events: list[Event]) -> list[Event]:
    """For a post: a wait's saves as their summary, and several rounds of travel as one line each."""
    kinds = {event.kind for event in events}
    skipped = {H.ROUND_ENDED, H.BERG_HELD} | (_SUMMED_UP if H.WAITED in kinds else set())
    rounds = [event.round for event in events if event.kind is H.ROUND_ENDED]
    kept: dict[object, Event] = {}
    for number, event in enumerate(events):
        if event.kind in _MOVES and len(rounds) > 1:
            earlier = kept.pop((event.kind, event.who), None)
            kept[event.kind, event.who] = replace(
                event, amount=event.amount + (earlier.amount if earlier else 0)
            )
        elif event.kind not in skipped and not (
            event.kind in _ROUTINE and rounds and event.round < rounds[-1]
        ):
            kept[number] = event
    return list(kept.values())


def _why_paused(event: Event) -> str:
    if event.note == "idle":
        return "nobody has acted for ten rounds."
    who = bold(event.who) if event.who else "someone"
    return (
        f"{who} could drown or die this round, and their player has not acted. The GM ends this one by hand."
    )
