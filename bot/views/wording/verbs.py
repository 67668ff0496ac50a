"""Each verb's label and refusals, and the words for what it does."""

import re
from collections.abc import Mapping
from typing import NamedTuple, assert_never

from bot.parsing.names import pick, tidy
from bot.rules.events import VerbEvent
from bot.rules.model.position import Depth
from bot.rules.verbs import carrying, escapes, fighting, first_aid, ice, own_turn, ropes
from bot.rules.verbs.registry import VERBS, AnyVerb
from bot.views.message import plural, span_of
from bot.views.wording.telling import Headline, Tag, Told


class VerbWords(NamedTuple):
    """In a label `{}` is the target. In a refusal `{who}` is whoever tried."""

    label: str
    in_water: Mapping[Depth, str] = frozendict()  # Other labels, by how deep the creature is.
    also_typed: tuple[str, ...] = ()
    said: str = ""  # As in "nobody for Lia to tie on to", if that is not its name.
    not_now: str = "{who} cannot do that now. /act lists what they can do."
    no_target: str = ""
    target_must: str = "The target option lists what is within reach."
    hope: str = "Try aid, or another way."
    is_everyday: bool = False  # The private controls give it a button, where there is room.


_NO_FACE = "There is no edge or face beside {who} for that. Get next to one with /move."
_NO_ICE = "There is no thin ice over or beside {who}. /act lists what they can do."
_NO_ROPE = "{who} has no rope to anyone who could be moved. Use /act throw or /act tie."
_NO_MOVE = "{who} has no earlier move to go by. Use /move."
_NO_ORDER = "{who} has no standing order. Give one with /move."


def words_for(verb: AnyVerb) -> VerbWords:
    match verb:
        case escapes.Swim():
            return VerbWords(
                "Swim to the opening",
                {Depth.UNDER: "Swim up", Depth.SURFACE: "Swim after the berg"},
                is_everyday=True,
                not_now="{who} is not under water. At the surface, swim with /move or use /act climb.",
            )
        case escapes.Climb():
            hope = "Try a friend's rope from above, pitons or aid."
            return VerbWords(
                "Climb to {}",
                dict.fromkeys(Depth, "Climb out"),
                is_everyday=True,
                no_target=_NO_FACE,
                hope=hope,
            )
        case escapes.Jump():
            return VerbWords(
                "Jump to {}",
                is_everyday=True,
                not_now="{who} is prone. Use /act stand to get up, or /move to crawl.",
                no_target="{who} is not at the lip of a crevasse with footing beyond. Get there with /move.",
                hope="With no run-up the DC is doubled; one takes a fresh round and 10 ft of clear ground.",
            )
        case escapes.Piton():
            busy = "{who} is already driving pitons, and goes on each round. /act stop gives it up."
            return VerbWords(
                "Drive pitons", is_everyday=True, also_typed=("pitons",), not_now=busy, no_target=_NO_FACE
            )
        case ice.Break():
            return VerbWords(
                "Break the ice at {}",
                {Depth.TRAPPED: "Break the ice"},
                ("break out",),
                no_target=_NO_ICE,
                hope="Try aid, or chop instead.",
            )
        case ice.Chop():
            return VerbWords("Chop the ice at {}", {Depth.TRAPPED: "Chop the ice"}, no_target=_NO_ICE)
        case ice.Gauge():
            return VerbWords(
                "Gauge the ice",
                is_everyday=True,
                no_target="There is no thin ice within 15 ft for {who} to gauge: there is none, it is marked "
                "already, or they have tried it. Move to other ice.",
                target_must="It must be a spot on the map, up to 30 ft away.",
            )
        case ropes.Haul():
            return VerbWords(
                "Haul {}",
                is_everyday=True,
                no_target=_NO_ROPE,
                target_must="They must be on the rope, and not carried.",
            )
        case ropes.Throw():
            must = "They must be conscious, within 50 ft, and not under the ice, carried or on the rope."
            return VerbWords(
                "Throw {} a rope",
                also_typed=("rope",),
                said="throw a rope to",
                target_must=must,
            )
        case ropes.Tie():
            must = "They must be within touch, or hold the rope already."
            return VerbWords("Tie on to {}", said="tie on to", target_must=must)
        case ropes.Fix():
            taken = (
                "{who} has nowhere to fix a rope: there is one here already, or no ground to hold a piton."
            )
            return VerbWords("Fix a rope", not_now=taken)
        case ropes.Untie():
            return VerbWords("Untie", is_everyday=True, not_now="{who} has no rope to anyone.")
        case first_aid.Stabilise():
            must = "They must be dying, within touch, and above water."
            return VerbWords("Stabilise {}", is_everyday=True, also_typed=("stabilize",), target_must=must)
        case first_aid.Aid():
            must = "They must be conscious, within 10 ft, on this side of the ice, and short of four helpers."
            return VerbWords("Aid {}", target_must=must)
        case carrying.Carry():
            must = "They must be no larger, within touch, and not in arms, the water or a crevasse below."
            return VerbWords("Carry {}", target_must=must)
        case carrying.Ride():
            return VerbWords(
                "Ride {}",
                also_typed=("mount",),
                target_must="It must be larger, within touch, and on its feet.",
            )
        case carrying.Drop():
            return VerbWords(
                "Put {} down",
                is_everyday=True,
                no_target="{who} is carrying nobody. /act lists what they can do.",
            )
        case carrying.Dismount():
            return VerbWords("Dismount", is_everyday=True, not_now="{who} is not riding or being carried.")
        case carrying.Hitch():
            must = "It must be an object on firm ground, within 10 ft of them, with room in its team."
            return VerbWords("Hitch up {}", said="hitch up", target_must=must)
        case carrying.Cut():
            far = "There is no harness within reach of {who}. Move next to it, on the same side of the ice."
            return VerbWords("Cut {} loose", is_everyday=True, no_target=far)
        case fighting.Glide():
            return VerbWords(
                "Glide under the ice",
                {Depth.TRAPPED: "Glide up through the ice"},
                ("surface", "rise", "dive"),
                is_everyday=True,
                not_now="That takes ice glide, and thin ice underfoot or overhead. Try /act break.",
            )
        case fighting.Other():
            return VerbWords("Attack or cast", also_typed=("attack", "cast", "standard"))
        case fighting.Full():
            return VerbWords("Full-round action", also_typed=("full attack",))
        case fighting.Delay():
            return VerbWords(
                "Delay until after {}",
                said="delay for",
                not_now="A turn can be delayed only under initiative, and before {who} has acted.",
                no_target="Nobody comes after {who} this round, so there is nobody to wait for.",
                target_must="They must come later this round.",
            )
        case own_turn.Continue():
            return VerbWords("Continue", not_now=_NO_ORDER)
        case own_turn.Risk():
            stuck = "That is for the head of a file that has found no safe way, which {who} is not."
            return VerbWords("Risk the ice", not_now=stuck)
        case own_turn.Back():
            return VerbWords("Back off", is_everyday=True, not_now=_NO_MOVE)
        case own_turn.Again():
            return VerbWords("Repeat last move", also_typed=("repeat",), not_now=_NO_MOVE)
        case own_turn.Prone():
            return VerbWords(
                "Go prone",
                is_everyday=True,
                not_now="{who} is prone. Use /act stand to get up, or /move to crawl.",
            )
        case own_turn.Stand():
            return VerbWords(
                "Stand up",
                is_everyday=True,
                not_now="{who} is already standing. /act lists what they can do.",
            )
        case own_turn.Stop():
            return VerbWords("Stop", not_now=_NO_ORDER)
        case own_turn.Done():
            return VerbWords("Done", also_typed=("pass",), not_now="{who} is already done for this round.")
        case _:
            assert_never(verb)


def tell(e: VerbEvent) -> Told:
    match e:
        case escapes.Hammering():
            return Told(t"{e.who} starts driving pitons: {span_of(60 * e.minutes)} of work.")
        case ice.Gauged():
            holds = t"{e.least}" if e.least is e.most else t"{e.least} to {e.most}"
            verdict = (
                f"It is too thin for them on {plural(e.too_thin, 'square')}"
                if e.too_thin
                else "All of it bears them"
            )
            return Told(t"{e.who} gauges the ice around {e.at}: it holds {holds}. {verdict}.")
        case ice.Unsure():
            return Told(t"{e.who} studies the ice, but is unsure.")
        case ice.Smashed():
            return Told(t"{e.who} smashes through the ice at {e.at}!", headline=Headline.ICE_BREAKS)
        case ice.Pounded():
            return Told(t"{e.who} pounds on the ice at {e.at}, and it holds.")
        case ice.Chopped():
            halved = " (halved under water)" if e.halved else ""
            weakened = " It is half gone: the break DC is 2 lower." if e.weakened else ""
            return Told(t"{e.who} chops at the ice at {e.at} for {e.damage}{halved}.{weakened}")
        case ice.ChoppedThrough():
            return Told(t"{e.who} chops through the ice at {e.at}!", headline=Headline.ICE_BREAKS)
        case ropes.ThrewRope():
            return Told(t"{e.who} throws {e.other} a rope.")
        case ropes.Tied():
            return Told(t"{e.who} is tied to {e.other}.")
        case ropes.FixedRope():
            return Told(t"{e.who} fixes a rope at {e.at}. A climb up to it or down from it is DC 5.")
        case ropes.Untied():
            return Told(t"{e.who} lets go of the rope.")
        case ropes.Hauled() if e.succeeded:
            return Told(t"{e.who} hauls on the rope to {e.other}.")
        case ropes.Hauled():
            return Told(t"{e.who} strains at the rope, but {e.other} does not budge.")
        case ropes.Gripped():
            return Told(t"{e.who} holds on." if e.succeeded else t"The rope slips from the grip of {e.who}!")
        case ropes.Pulled():
            return Told(t"{e.who} is pulled to {e.at}.")
        case ropes.PulledOut():
            return Told(t"{e.who} is dragged out onto {e.at}.", Tag.PROMPTS)
        case ropes.Hoisted():
            return Told(t"{e.who} is hoisted to {e.height} ft up the {e.top}-ft {e.face}.")
        case first_aid.Tended():
            return Told(
                t"{e.who} is stable." if e.succeeded else t"{e.who} is still dying, despite {e.other}."
            )
        case first_aid.OfferedAid():
            return Told(t"{e.who} will aid the next check by {e.other}.")
        case carrying.PickedUp():
            return Told(t"{e.who} picks up {e.other}.")
        case carrying.Mounted():
            return Told(t"{e.who} rides {e.other}.")
        case carrying.SetDown():
            return Told(t"{e.who} is set down at {e.at}.")
        case carrying.Hitched():
            return Told(t"{e.who} is hitched to {e.other}.")
        case carrying.CutLoose():
            return Told(t"{e.who} cuts {e.other} loose.")
        case fighting.Acted():
            return Told(t"{e.who} takes a {'full-round' if e.is_full_round else 'standard'} action.")
        case fighting.Delayed():
            return Told(t"{e.who} delays until after {e.other}.")
        case fighting.Glided():
            return Told(t"{e.who} glides {'down' if e.down else 'up'} through the ice at {e.at}.")
        case own_turn.LayDown():
            return Told(t"{e.who} lies flat.")
        case own_turn.Stopped():
            return Told(t"{e.who} stops.")
        case own_turn.Finished():
            return Told(t"{e.who} is done for the round.")
        case _:
            assert_never(e)


WORDS = frozendict({verb: words_for(verb) for verb in VERBS.values()})
SOMEONE = "…"


def read_verb(text: str) -> tuple[AnyVerb, str | None]:
    """By its name, or by its label with any target that is in it: Discord's client may send either."""
    typed = re.sub(r" \((?:[^()]*%|DC unknown)\)$", "", tidy(text))
    names: dict[str, AnyVerb] = {}
    for verb, words in WORDS.items():
        labels = (*words.in_water.values(), words.label)
        for label in labels:
            if match := re.fullmatch("(.+)".join(map(re.escape, label.split("{}"))), typed, re.IGNORECASE):
                return verb, next((target for target in match.groups() if target != SOMEONE), None)
        names |= dict.fromkeys(
            (verb.name, *words.also_typed, *(one for one in labels if "{}" not in one)), verb
        )
    return pick(text, names, "action", list(VERBS)), None
