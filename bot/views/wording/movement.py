"""Walking, swimming, climbing and jumping, in words."""

from string.templatelib import Template
from typing import assert_never

from bot.rules.model.errors import RuleError
from bot.rules.movement import events as on
from bot.rules.movement.climbing import PITON_DC
from bot.views.message import a_or_an, percent, plural, span_of
from bot.views.wording.refusals import in_words
from bot.views.wording.telling import Headline, Tag, Told

_GAITS = {on.Gait.WALK: "moves", on.Gait.CRAWL: "crawls", on.Gait.RUN: "races", on.Gait.SWIM: "swims"}


def tell(e: on.MovementEvent) -> Told:
    match e:
        case on.Moved():
            return Told(t"{e.who} {_GAITS[e.gait]} {e.feet} ft to {e.at}.")
        case on.Ordered():
            return Told(t"{e.who} will keep going toward {e.at}, round by round.")
        case on.Arrived():
            return Told(t"{e.who} has arrived.")
        case on.Halted():
            return Told(t"{e.who} stops at {e.at}: {_obstacle(e.obstacle)}.", Tag.PROMPTS, Headline.STOPPED)
        case on.Hesitated():
            feat = (
                f"{e.top}-ft {e.face} to climb {'down' if e.down else 'up'}" if e.top else "crevasse to jump"
            )
            risk = f"DC {e.dc}, with a {percent(e.chance_of_fall)} chance of a fall"
            return Told(
                t"{e.who} stops at {e.at}, at {a_or_an(e.top)} {feat}: {risk}. Continue to risk it.",
                Tag.PROMPTS,
                Headline.STOPPED,
            )
        case on.HeldBack():
            return Told(t"{e.who} waits with the party.")
        case on.LeftOut():
            return Told(t"{in_words(RuleError(e.why, who=e.who.name, verb=e.verb))}")
        case on.Stood():
            return Told(t"{e.who} stands up.")
        case on.KeptFooting():
            return Told(t"{e.who} stays upright.", Tag.ROUTINE)
        case on.Slipped():
            return Told(t"{e.who} slips and sprawls at {e.at}.", Tag.PROMPTS)
        case on.Stumbled():
            return Told(t"{e.who} stumbles on the slope at {e.at}.")
        case on.Slid():
            return Told(t"{e.who} skids on {e.feet} ft to {e.at}.")
        case on.Pushed() if e.feet:
            return Told(t"{e.who} is pushed {e.feet} ft to {e.at}.")
        case on.Pushed():
            return Told(t"{e.who} is shoved at {e.at}.")
        case on.Sidestepped():
            return Told(t"{e.who} takes a 5-foot step to {e.at}.")
        case on.Teleported():
            return Told(t"{e.who} teleports to {e.at}.")
        case on.Chasing():
            return Told(t"{e.who} gives chase.")
        case on.CaughtUp():
            return Told(t"{e.who} closes with {e.other}.", Tag.FOR_THE_GM)
        case on.Climbed() if e.before_fall:
            return Told(t"{e.who} is {e.height} ft up the {e.top}-ft {e.face}.", headline=Headline.FALL)
        case on.Climbed() if e.down:
            rest = f", with {e.height} ft to go" if e.height else ""
            return Told(t"{e.who} climbs down the {e.top}-ft {e.face}{rest}.", Tag.ROUTINE)
        case on.Climbed():
            return Told(t"{e.who} is {e.height} ft up the {e.top}-ft {e.face}.", Tag.ROUTINE)
        case on.Clung():
            return Told(t"{e.who} scrabbles for a hold and gets nowhere.", Tag.ROUTINE)
        case on.LostGrip():
            return Told(t"{e.who} comes off the ice!", headline=Headline.FALL)
        case on.ClimbedOut():
            return Told(t"{e.who} climbs out and lies prone at {e.at}.", Tag.PROMPTS)
        case on.WadedOut():
            return Told(t"{e.who} wades ashore at {e.at}.")
        case on.OffTheFace():
            return Told(t"{e.who} reaches the {'foot' if e.down else 'top'} at {e.at}.")
        case on.Pitoned():
            return Told(t"{e.who} has pitoned the {e.face}: it is now DC {PITON_DC}.")
        case on.Jumped() if e.succeeded:
            return Told(t"{e.who} clears the crevasse and lands at {e.at}.")
        case on.Jumped():
            return Told(t"{e.who} jumps short!", headline=Headline.FALL)
        case on.GrabbedAtEdge():
            fate = (
                "catches the far edge and hangs there" if e.succeeded else "snatches at the edge and misses"
            )
            return Told(t"{e.who} {fate}.", headline=Headline.FALL)
        case on.FellIn():
            return Told(t"{e.who} leads the file toward {e.at}, seeking ice that holds {e.load}.")
        case on.LeftBehind():
            return Told(t"{e.who} stays behind: nobody is hitched to it.")
        case on.Detoured():
            return Told(t"{e.who} turns aside at {e.at}.")
        case on.TookTheLongWay():
            return Told(t"{e.who} gives up on the ice ahead, and takes the long way over proven ground.")
        case on.NoSafeWay():
            choice = "Continue to look further" if e.can_look_further else "Choose another goal"
            return Told(
                t"{e.who} stops at {e.at}: no way on is known to hold {e.load}. {choice}, or risk the ice.",
                Tag.PROMPTS,
                Headline.STOPPED,
            )
        case on.Travelled():
            return Told(_stretch(e))
        case on.NothingUnderWay():
            return Told(
                t"Nothing is under way, so the rounds stop here. To pass time, use /gm wait.", Tag.FOR_THE_GM
            )
        case _:
            assert_never(e)


def _stretch(e: on.Travelled) -> Template:
    detours = plural(e.detours, "detour") if e.detours else "no detours"
    rest = f", and {e.feet_to_go:,} ft still to go" if e.feet_to_go else ""
    harm = f"does {e.cold_damage} damage in all" if e.cold_damage else "harms nobody"
    end = " Everyone has arrived." if e.has_arrived else ""
    way = f"{e.feet:,} ft in {span_of(e.seconds)}, with {detours}{rest}"
    return t"🧭 {e.who} leads the file {way}. At {e.temperature} °F, the cold {harm}.{end}"


def _obstacle(obstacle: on.Obstacle) -> str:
    match obstacle:
        case on.Obstacle.BLOCKED:
            return "the way on is blocked"
        case on.Obstacle.ROPE_TAUT:
            return "the rope is taut. Untie, or let the others catch up"
        case on.Obstacle.TOO_HARD:
            return "that climb cannot succeed without a rope from above, pitons or aid"
