"""Why something was not done, and the way forward."""

from bot.rules.model.actions import Verb
from bot.rules.model.errors import RefusedError, RuleError, Why
from bot.views.message import Message, plain

WORDS = {
    Why.ENDED: "This encounter has ended. The GM can bring it back with /gm undo, or start a new one.",
    Why.GONE: "That creature is no longer in the encounter. /status lists who is.",
    Why.FULL: "An encounter holds at most {most} such creatures. The GM can make room with /gm remove.",
    Why.OFF_MAP: "{square} is off the map, which covers {map}. /map shows the coordinates.",
    Why.NO_ROOM: "This map is too small for a {size} creature. Start a larger one.",
    Why.TOO_MUCH_PAINT: "Paint at most 200 squares a side at a time, and about 640 a side in all.",
    Why.NO_SLOPE: "A hidden crevasse needs a slope to hide under. Choose an area that has some.",
    Why.NAME_TAKEN: "There is already a creature named {who}. Choose another name.",
    Why.NOT_A_BERG: "That is for icebergs, and this encounter is on thin ice. Use the /thinice commands.",
    Why.BERG_SIZE: "A berg can be from {least:,} to {most:,} ft {measure}. Ten miles across is the limit.",
    Why.BERG_KIND: "{across:,} ft across makes a {kind} berg: a growler is under 100 ft and a super "
    "berg over 2,000 ft. Leave out kind or across.",
    Why.WAITING_IN_WATER: "{who} is in the water, where every round counts. Use /gm tick, or move them out "
    "with /gm edit.",
    Why.WAITING_ON_A_FACE: "{who} is part-way up a climb. Use /gm tick, or move them with /gm edit.",
    Why.WAITING_TO_DIE: "{who} is dying, so every round counts. Use /act stabilise, /gm tick, or "
    "/gm edit to make them stable.",
    Why.WAITING_ON_THIN_ICE: "The ice under {who} may break any round. Use /gm tick, or move them off it.",
    Why.WRONG_PLACE: "{who} cannot be {condition} where they are. Give a square too, with the at option.",
    Why.PAST_HEALING: "{who} is dead. To bring them back, set hp with /gm edit.",
    Why.IS_OBJECT: "{who} is an object and cannot act. Hitch or carry it, or the GM can move it "
    "with /gm edit.",
    Why.HELPLESS: "{who} is unconscious or dead and cannot act. Others can carry, haul or stabilise them.",
    Why.NOT_ITS_TURN: "It is {who}'s turn. Wait until they are done.",
    Why.NO_ACTIONS: "{who} has no actions left this round. Try again when the round has ended.",
    Why.NO_STANDARD: "{who} has used this round's standard action. Try again when the round has ended.",
    Why.NO_FULL_ROUND: "That takes a whole round, and {who} has already acted. Walk, or wait for "
    "the next round.",
    Why.ALREADY_DONE: "{who} is already done for this round. Nothing changed.",
    Why.NO_TAKE_TEN: "{who} cannot take 10 in the water, at a run or when aiding. Roll instead.",
    Why.NO_REAL_DICE: "Typed dice are off at this table. The GM can allow them with /gm rules real_dice.",
    Why.TWO_KINDS_OF_LUCK: "Either take 10 or type a die, not both.",
    Why.HOPELESS: "{who} cannot succeed at that ({verb}), whatever the die. {hope}",
    Why.CARRIED: "{who} is riding or being carried. Use /act dismount, or move the carrier: "
    "the GM can hand you a mount with /gm edit.",
    Why.ANCHORED: "{who} is held back by a harness. Use /act cut first.",
    Why.NO_SPEED: "{who} has no speed to move there. The GM can change that with /gm edit.",
    Why.ALREADY_THERE: "{who} is already there. Give another square, or a direction such as ne 15.",
    Why.AT_THE_EDGE: "{who} is at the edge of the map. Try another direction.",
    Why.NO_ROUTE: "{who} can find no way toward {to}. Try a nearer square; /act lists jumps and climbs.",
    Why.NO_LANDMARK: "There is no {landmark} within reach on this map. Give a square or a direction instead.",
    Why.TOO_FAR_FOR_ODDS: "I work out the odds of a crossing of up to {most:,} ft. Give a nearer goal.",
    Why.CANNOT_RUN: "{who} cannot run or charge now: it needs a standing, rested creature and a "
    "clear, straight line with no pool or steep rise. Walk instead.",
    Why.SHORT_CHARGE: "A charge covers at least 10 ft. Walk instead.",
    Why.NOBODY_TO_MOVE: "Nobody in the party can make that move. Move one creature to learn why.",
    Why.NO_ORDER: "{who} has no standing order to {verb}. Give one with /move.",
    Why.NOT_MOVED: "{who} has no earlier move to go by. Use /move.",
    Why.OVER_THE_EDGE: "{who} would go off the map, into the water or down a crevasse. Use /move.",
    Why.NEEDS_FOOTING: "{who} needs firm footing for that ({verb}). Climb out first.",
    Why.NO_HANDS: "{who} has no hands for that ({verb}). Someone beside them can do it.",
    Why.ALREADY_AT_IT: "{who} is already driving pitons, and goes on each round. /act stop gives it up.",
    Why.ALREADY_PRONE: "{who} is prone. Use /act stand to get up, or /move to crawl.",
    Why.NOT_PRONE: "{who} is already standing. /act lists what they can do.",
    Why.NOT_UNDER: "{who} is not under water. At the surface, swim with /move or get out with /act climb.",
    Why.SWAM_ALREADY: "{who} failed this round's Swim check, and there is only one a round. Try "
    "something else.",
    Why.NO_OPENING: "There is no opening near {who} that is big enough. Use /act break or /act chop.",
    Why.UNDER_ICE: "{who} is under the ice. Reach open water with /act swim, or use /act break.",
    Why.NOTHING_TO_CLIMB: "There is no edge or face beside {who} for that. Get next to one with /move.",
    Why.NOTHING_TO_JUMP: "{who} is not at the lip of a crevasse with footing beyond it. Get there "
    "with /move.",
    Why.NO_ICE_IN_REACH: "There is no thin ice over or beside {who}. /act lists what they can do.",
    Why.NOTHING_TO_GAUGE: "There is no thin ice within 15 ft for {who} to gauge: there is none, it is marked "
    "already, or they have tried it. Move to other ice.",
    Why.GAUGE_TOO_FAR: "{who} can gauge a spot up to 30 ft away. Move closer.",
    Why.NO_TARGET: "There is nobody within reach for {who} to {verb}. {reach}",
    Why.WHICH_TARGET: "Say whom {who} should {verb}, with the target option.",
    Why.BAD_TARGET: "{who} cannot {verb} that target from here. {reach}",
    Why.NO_ROPE: "{who} has no rope to anyone. Use /act throw or /act tie.",
    Why.NOT_CARRYING: "{who} is neither carrying nor being carried for that. /act lists what they can do.",
    Why.NOT_HITCHED: "There is no harness within reach of {who}. Move next to it.",
}
NOT_SAVED = (
    "I could not save that, so nothing changed. The host's disk may be full: tell them, then try again."
)
FAULT = "Something went wrong on my side, and it is in the host's log. Check /log before you try again."
SERVER_ONLY = "Floe plays in servers. Use this in a server's channel or thread."
TOO_FAST = "That is more than anyone can play. Nothing changed; try again in a minute."


# How a verb is said before its target, and what the target must be.
_AIMED: dict[object, tuple[str, str]] = {
    Verb.AID: ("aid", "They must be conscious, within 10 ft, and on the same side of the ice."),
    Verb.TIE: ("tie on to", "They must be within touch, or hold the rope already."),
    Verb.THROW: ("throw a rope to", "They must be conscious, within 50 ft, and not under the ice."),
    Verb.CARRY: ("carry", "They must be no larger, within touch, and not in the water or a crevasse below."),
    Verb.RIDE: ("ride", "It must be larger, within touch, and on its feet."),
    Verb.HITCH: ("hitch up", "It must be an object within 10 ft, out of the water."),
    Verb.STABILISE: ("stabilise", "They must be dying, within touch, and above water."),
}
_HOPES: dict[object, str] = {
    Verb.JUMP: "With no run-up the DC is doubled; one takes a fresh round and 10 ft of clear ground behind.",
    Verb.CLIMB: "Try a friend's rope, pitons or aid.",
    Verb.BREAK: "Try aid, or chop instead.",
}


def refusal(error: RefusedError | RuleError) -> Message:
    return Message(content=plain(_in_words(error) if isinstance(error, RuleError) else str(error))[:2000])


def _in_words(error: RuleError) -> str:
    verb = error.details.get("verb")
    said, reach = _AIMED.get(verb, (verb, "The target option lists what is within reach."))
    hope = _HOPES.get(verb, "Try aid, or another way.")
    return WORDS[error.why].format(**error.details | {"verb": said, "reach": reach, "hope": hope})
