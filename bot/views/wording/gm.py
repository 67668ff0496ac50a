"""What the GM and the table do, in words."""

from string.templatelib import Template
from typing import assert_never

from bot.rules.book.iceberg import MILES_A_DAY
from bot.rules.gm import events as on
from bot.rules.model import events as table
from bot.rules.model.cells import INCH
from bot.views.message import a_or_an, joined, plural, span_of
from bot.views.wording.hazards import damage_in_words
from bot.views.wording.rulings import ruling_in_words
from bot.views.wording.telling import Headline, Tag, Told

_GM_CHANGES = {
    table.GmChange.TOOK_OVER: "takes over as GM of this encounter",
    table.GmChange.SHARED: "is now a co-GM",
    table.GmChange.UNSHARED: "is no longer a co-GM",
}
_DEEDS = {
    table.Deed.END: "the end of the encounter",
    table.Deed.REROLL: "the reroll",
    table.Deed.TIME: "the passing of time",
    table.Deed.ROUND: "the end of the round",
    table.Deed.ARRIVAL: "arrival",
    table.Deed.REMOVAL: "removal",
    table.Deed.MAP: "the change to the map",
    table.Deed.EDIT: "changes",
    table.Deed.EFFECT: "effect",
    table.Deed.RULING: "the ruling",
    table.Deed.NARRATION: "the narration",
    table.Deed.MOVE: "move",
    table.Deed.DONE: "Done",
    table.Deed.ACTION: "action",
}
_ENDS = (table.Deed.END, table.Deed.ROUND)


def tell(e: on.GmEvent) -> Told:
    match e:
        case on.Joined():
            return Told(t"{e.who} ({e.size}) arrives at {e.at}.")
        case on.Removed():
            return Told(t"{e.who} leaves the encounter.")
        case on.Edited():
            changes = ", ".join(
                f"{field.replace('_', ' ')} {value}".strip() for field, value in e.changes.items()
            )
            tags = Tag.LOG_ONLY if e.is_narrated else Tag.NONE
            return Told(t"✏️ The GM edits {e.who}: {changes[:1_000]}.", tags)
        case on.Narrated():
            return Told(t"📜 {e.words}")
        case on.Blasted(spread=spread):
            result = " The ice gives way!" if e.breaks_ice else ""
            size = f"{a_or_an(spread.feet).title()} {spread.feet}-ft"
            words = t"🔥 {size} {spread.shape} strikes at {spread.at}.{result}"
            return Told(words, headline=Headline.ICE_BREAKS if e.breaks_ice else None)
        case on.BlastReport():
            return _blast_report(e)
        case on.FoesSatOut():
            return Told(
                t"{plural(e.count, 'foe')} took no part in the wait, and no harm from it.", Tag.FOR_THE_GM
            )
        case on.HandedOver():
            return Told(t"✏️ {t'{e.user:mention}' if e.user else 'The GM'} now acts for {e.who}.")
        case on.Hurt():
            return Told(t"✏️ {e.who} takes {damage_in_words(e)}.")
        case on.Healed():
            return Told(t"✏️ {e.who} is healed for {e.points}.")
        case on.RolledInitiative():
            return Told(t"{e.who} rolls initiative.")
        case on.Ruled():
            return Told(t"✏️ The GM rules: {ruling_in_words(e.ruling, e.value)}.")
        case on.Painted():
            return Told(t"✏️ The GM paints {e.area}.")
        case on.Reshaped():
            return Told(t"✏️ The GM changes the map at {e.area}.")
        case on.Flooded():
            return Told(
                t"The crevasse meets the sea as little as {e.feet_down} ft down. More elevation deepens it."
            )
        case on.Waited():
            rest = " The wait stops there, short of what was asked." if e.cut_short else ""
            return Told(t"⏳ {span_of(60 * e.minutes)} at {e.temperature} °F.{rest}", Tag.BOARD)
        case on.Prepared() if e.covered:
            return Told(t"{e.who} readies {e.covered} of the party for the weather: +4 on their saves.")
        case on.Prepared():
            return Told(t"{e.who} finds no way to ready the party for the weather.")
        case on.Weathered() if e.damage:
            return Told(
                t"{e.who} fails {e.failures} of {e.saves} saves against the cold and takes {e.damage} damage."
            )
        case on.Weathered():
            return Told(t"{e.who} comes through the cold unharmed.")
        case on.Recovered():
            return Told(t"{e.who} recovers {e.points} damage.")
        case on.Drifted():
            miles = plural(e.days * MILES_A_DAY, "mile")
            rest = (
                f" The drift stops there, with {plural(e.days_left, 'day')} not passed."
                if e.days_left
                else ""
            )
            return Told(t"🧭 {plural(e.days, 'day')} adrift: {miles} to the {e.heading}.{rest}", Tag.BOARD)
        case on.BreakupRolled() if e.succeeded:
            return Told(t"The berg holds together in the warm water.", Tag.LOG_ONLY)
        case on.BreakupRolled():
            return Told(t"The warm water does its work: a 1 breaks it up.")
        case on.BergBroke():
            words = t"You are left on a piece {e.across} ft across, with its summit at {e.summit}."
            return Told(words, headline=Headline.BERG_BREAKS)
        case on.CastOff():
            return Told(t"{e.who} is thrown into the sea at {e.at}.", Tag.PINGS, Headline.PLUNGE)
        case _:
            assert_never(e)


def _blast_report(e: on.BlastReport) -> Told:
    inches = " to ".join(dict.fromkeys(f"{end / INCH:.3g}" for end in (e.thinnest, e.thickest)))
    ice = joined(
        " ",
        f"The ice takes {e.damage} damage." if e.broken or e.thickest else "There is no thin ice there.",
        e.broken and f"It breaks on {plural(e.broken, 'square')}.",
        e.thickest and f"What is left is {inches} in thick.",
    )
    names = ", ".join(who.name for who in e.inside)[:1_500]
    inside = f"Inside: {names}. Enter their damage with /gm edit." if names else "Nobody is inside."
    return Told(t"{ice} {inside}")


def _steps_retraced(e: table.Retraced, reach: str) -> Template:
    if e.deed is None:
        return t"{plural(e.steps, 'step')}" if e.steps > 1 else t"a step taken behind the screen"
    noun = _DEEDS[e.deed]
    if noun.startswith("the "):
        deed = t"{e.doer}'s last action and {noun}" if e.doer and e.deed in _ENDS else t"{noun}"
    else:
        deed = t"{e.doer}'s {noun}" if e.doer else t"the last {noun}"
    return t"{e.steps} steps, {reach} {deed}" if e.steps > 1 else deed


def tell_of_table(e: table.TableEvent) -> Told:
    match e:
        case table.Started():
            return Told(t"The encounter begins.", Tag.BOARD)
        case table.FigureRolled():
            return Told(t"The berg is rolled.")
        case table.Imported():
            return Told(t"The encounter continues from an export.", Tag.BOARD)
        case table.RoundEnded():
            return Told(t"Round {e.round} ends.", Tag.BOARD | Tag.LOG_ONLY)
        case table.RoundHeld():
            return Told(
                t"Round {e.round} stays open, to act on that warning. The ice is tested when it ends.",
                Tag.BOARD,
            )
        case table.Ended():
            return Told(t"The encounter ends.", Tag.LOG_ONLY)
        case table.Concluded(won=True):
            return Told(t"🏆 {e.words}")
        case table.Concluded():
            return Told(t"{e.words}\nPlay on, or finish with `/gm end`.", Tag.BOARD, Headline.LOST)
        case table.Undone():
            what = t"{_steps_retraced(e, 'from')}, back into round {e.round}"
            return Told(t"↩️ The GM undoes {what}. The dice go back too.", Tag.BOARD)
        case table.Redone():
            return Told(t"↪️ The GM redoes {_steps_retraced(e, 'up to')}.", Tag.BOARD)
        case table.StoodIn():
            return Told(t"🎭 The GM acts for {e.who}{f' and {e.others} more' if e.others else ''}.")
        case table.Rerolled():
            return Told(t"🎲 The GM calls for a reroll: the dice from here on are fresh.")
        case table.GmChanged():
            return Told(t"{e.user:mention} {_GM_CHANGES[e.change]}.")
        case table.TimerSet():
            return Told(t"⏱️ Each round now lasts {span_of(e.seconds)}.", Tag.BOARD)
        case table.TimerStopped():
            return Told(t"⏱️ The timer is off. Rounds end when the GM says.")
        case table.TimerPaused(why=table.Pause.IDLE):
            return Told(t"⏸️ The timer is paused: nobody has acted for ten rounds.", headline=Headline.PAUSED)
        case table.TimerPaused():
            peril = t"{e.victim or 'someone'} could drown or die this round, and their player has not acted"
            return Told(
                t"⏸️ The timer is paused: {peril}. The GM ends this one by hand.", headline=Headline.PAUSED
            )
        case table.Reminded():
            return Told(t"⏰ Round {e.round} ends soon.")
        case table.TurnBegan():
            return Told(t"▶️ {e.who} is up.", Tag.ROUTINE)
        case table.Aided():
            return Told(t"{e.who} lends {e.other} a hand.")
        case _:
            assert_never(e)
