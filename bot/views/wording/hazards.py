"""What the ice, the water and the cold do, in words."""

from typing import assert_never

from bot.rules.hazards import events as on
from bot.rules.hazards.effects import SPELLS
from bot.rules.model.creature import Health
from bot.rules.model.encounter import ROUND_SECONDS
from bot.views.message import plural, span_of
from bot.views.wording import retellings
from bot.views.wording.telling import Headline, Tag, Told


def tell(e: on.HazardEvent) -> Told:
    match e:
        case on.Creaked():
            return Told(retellings.creak(e), Tag.PROMPTS, Headline.CREAK)
        case on.MissedCreak():
            where = t"underfoot" if e.who == e.other else t"under {e.other}"
            return Told(t"{e.who} misses the creak {where} at {e.at}.")
        case on.Groaned():
            return Told(retellings.groan(e), Tag.PROMPTS, Headline.CREAK)
        case on.Held():
            return Told(t"The ice under {e.who} at {e.at} holds.")
        case on.Broke():
            return Told(retellings.collapse(e), headline=Headline.ICE_BREAKS)
        case on.StayedDry():
            return Told(t"{e.who} has footing left, and does not fall in.", headline=Headline.ICE_BREAKS)
        case on.Splashed():
            words = t"{e.who} goes into the water at {e.at}. It floats unless the GM marks it sunk."
            return Told(words, headline=Headline.PLUNGE)
        case on.Plunged():
            return Told(retellings.plunge(e), Tag.PINGS, Headline.PLUNGE)
        case on.SweptUnder():
            return Told(t"{e.who} is under the ice at {e.at}{'.' if e.of_foes else ', trapped!'}", Tag.PINGS)
        case on.WentUnder():
            return Told(t"{e.who} goes under.")
        case on.SwimCheck():
            stroke = "swims strongly" if e.succeeded else "flounders and gets nowhere"
            return Told(t"{e.who} {'treads water' if e.treading else stroke}.", Tag.ROUTINE)
        case on.Surfaced():
            return Told(t"{e.who} comes up for air at {e.at}.")
        case on.SoughtOpening() if e.succeeded:
            return Told(t"{e.who} makes out the opening at {e.at}.")
        case on.SoughtOpening():
            return Told(t"{e.who} gropes in the dark and cannot find the opening.")
        case on.CarriedOff():
            return Told(t"The water carries {e.who} {e.feet} ft to {e.at}.")
        case on.Gained():
            return Told(t"{e.who} gains on the berg, which is {e.feet_behind} ft off.", Tag.ROUTINE)
        case on.OutOfAir():
            return Told(
                t"{e.who} is out of air! Constitution checks begin next round.", headline=Headline.NO_AIR
            )
        case on.BreathCheck() if e.succeeded:
            return Told(t"{e.who} fights the urge to breathe.")
        case on.BreathCheck():
            return Told(t"{e.who} breathes water and is drowning!", headline=Headline.DANGER)
        case on.Chilled() if e.nonlethal:
            return Told(t"{e.who} takes {e.damage} nonlethal from the cold.", Tag.SUMMED_UP)
        case on.Chilled():
            return Told(t"The cold bites {e.who} for {e.damage}.", Tag.SUMMED_UP)
        case on.ColdSave():
            return Told(t"{e.who} {'withstands' if e.succeeded else 'succumbs to'} the cold.", Tag.SUMMED_UP)
        case on.Exposed():
            return Told(t"Endure elements runs out for {e.who}.")
        case on.HealthChanged():
            return _health(e)
        case on.Bled():
            return Told(t"{e.who} is stable." if e.succeeded else t"{e.who} sinks to {e.hp} hp.")
        case on.TriedToWake():
            return Told(t"{e.who} wakes.") if e.succeeded else Told(t"{e.who} does not wake.", Tag.SUMMED_UP)
        case on.Fell():
            return Told(retellings.fall(e), Tag.PINGS, Headline.FALL)
        case on.FloatedDown():
            return Told(t"{e.who} floats down {e.feet} ft to {e.at}.")
        case on.LandedHard():
            return Told(t"{e.who} takes {damage_in_words(e)}.", headline=Headline.FALL)
        case on.MissedCrevasse():
            return Told(t"{e.who} misses the crevasse at {e.at}.")
        case on.SawCrevasse():
            words = t"{e.who} spots a crevasse under the crust at {e.at}, and stops at the lip."
            return Told(words, Tag.PROMPTS, Headline.HIDDEN_CREVASSE)
        case on.CrustGave():
            return Told(
                t"The crust gives way under {e.who} at {e.at}: a crevasse!", Tag.PINGS, Headline.CREVASSE
            )
        case on.Belayed() if e.succeeded:
            return Told(t"{e.who} braces, and the rope holds {e.other}!", headline=Headline.FALL)
        case on.Belayed():
            return Told(t"The rope runs through the hands of {e.who}.", headline=Headline.FALL)
        case on.Spilled():
            return Told(t"{e.other} can carry {e.who} no longer.")
        case on.CameLoose():
            return Told(
                t"The {'harness' if e.harness else 'rope'} between {e.who} and {e.other} comes loose."
            )
        case on.SpottingSet():
            return Told(t"The spotting distance is {e.feet} ft, doubled from high ground.")
        case on.Sneaked():
            return Told(t"{e.who} tries to stay hidden.")
        case on.Looked():
            return Told(t"{e.who} {'notices' if e.succeeded else 'misses'} {e.other}.")
        case on.DrewNear():
            return Told(
                t"The fast-forward stopped: {e.who} came {e.feet} ft from {e.other}, who is still hidden.",
                Tag.FOR_THE_GM,
            )
        case on.Appeared():
            return Told(t"👁️ {e.who} comes into view at {e.at}!")
        case on.Vanished():
            return Told(t"{e.who} slips out of sight.")
        case on.EffectBegan():
            return _effect_began(e)
        case on.EffectEnding() if e.on:
            return Told(t"⏳ One round is left of {e.name} on {e.on}.", Tag.PINGS, Headline.RUNNING_OUT)
        case on.EffectEnding():
            return Told(t"⏳ {e.name}: one round is left.", Tag.PINGS, Headline.RUNNING_OUT)
        case on.EffectEnded() if e.on:
            return Told(t"✨ {e.on} no longer has {e.name}.")
        case on.EffectEnded():
            return Told(t"⌛ {e.name}: the clock has run out.", headline=Headline.TIME_UP)
        case _:
            assert_never(e)


def time_in_words(seconds: int) -> str:
    """Up to two minutes, in rounds."""
    rounds = -(-seconds // ROUND_SECONDS)
    return plural(rounds, "round") if rounds < 20 else span_of(seconds // 60 * 60)


def _effect_began(e: on.EffectBegan) -> Told:
    lasting = "" if e.seconds is None else time_in_words(e.seconds)
    if e.on is None:
        return Told(t"⏳ The clock starts: {e.name}, in {lasting}.", Tag.BOARD)
    remark = "" if e.name in SPELLS else " It is a label, and changes no numbers here."
    return Told(t"✨ {e.on} has {e.name}{lasting and f' for {lasting}'}.{remark}")


def damage_in_words(e: on.Damage) -> str:
    return f"{e.damage} {'nonlethal' if e.nonlethal else 'lethal'} damage"


def _health(e: on.HealthChanged) -> Told:
    strikes = Tag.PINGS | Tag.FOR_THE_GM
    match e.health:
        case Health.STAGGERED:
            return Told(t"{e.who} is staggered: one action a round.")
        case Health.DISABLED:
            return Told(t"{e.who} is disabled at 0 hp.")
        case Health.UNCONSCIOUS:
            return Told(t"{e.who} falls unconscious.", strikes, Headline.DANGER)
        case Health.DYING:
            return Told(t"{e.who} is dying at {e.hp} hp.", strikes, Headline.DANGER)
        case Health.DEAD if e.is_object:
            return Told(t"{e.who} is destroyed.", Tag.FOR_THE_GM)
        case Health.DEAD:
            return Told(t"☠️ {e.who} is dead.", strikes, Headline.DANGER)
        case Health.WELL | Health.STABLE:
            return Told(t"{e.who} is {e.health}.")
