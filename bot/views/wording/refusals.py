"""Why something was not done, and the way forward."""

from collections import defaultdict

from bot.rules.model.errors import RefusedError, RuleError, Why
from bot.rules.verbs.registry import VERBS
from bot.views.message import Message, plain
from bot.views.wording.verbs import WORDS, VerbWords

NOT_SAVED = (
    "I could not save that, so nothing changed. The host's disk may be full: tell them, then try again."
)
FAULT = "Something went wrong on my side, and it is in the host's log. Check /log before you try again."
SERVER_ONLY = "Floe plays in servers. Use this in a server's channel or thread."
TOO_FAST = "That is more than anyone can play. Nothing changed; try again in a minute."


def refusal(error: RefusedError | RuleError) -> Message:
    return Message(content=plain(in_words(error) if isinstance(error, RuleError) else str(error))[:2000])


def in_words(error: RuleError) -> str:
    name = str(error.details.get("verb") or "move")
    verb = WORDS[VERBS[name]] if name in VERBS else VerbWords(name)
    # A refusal that is retold from an imported log may lack the figures that its words call for.
    return _words(error.why, verb).format_map(defaultdict(int, error.details, verb=verb.said or name))


def _words(why: Why, verb: VerbWords) -> str:
    match why:
        case Why.ENDED:
            return "This encounter has ended. The GM can bring it back with /gm undo, or start a new one."
        case Why.GONE:
            return "That creature is no longer in the encounter. /status lists who is."
        case Why.FULL:
            return "An encounter holds at most {most} such creatures. The GM can make room with /gm remove."
        case Why.OFF_MAP:
            return "{square} is off the map, which covers {map}. /map shows the coordinates."
        case Why.NO_ROOM:
            return "This map is too small for a {size} creature. Start a larger one."
        case Why.NO_JOINING_THERE:
            return (
                "You cannot arrive at {square}. Join on the shore, at the landing or beside a friend, or "
                "ask the GM to place you."
            )
        case Why.TOO_MUCH_PAINT:
            return "Paint at most 200 squares a side at a time, and about 640 a side in all."
        case Why.NO_SLOPE:
            return "A hidden crevasse needs a slope to hide under. Choose an area that has some."
        case Why.NAME_TAKEN:
            return "There is already a creature named {who}. Choose another name."
        case Why.NOT_A_BERG:
            return "That is for icebergs, and this encounter is on thin ice. Use the /thinice commands."
        case Why.BERG_SIZE:
            return "A berg can be from {least:,} to {most:,} ft {measure}."
        case Why.BERG_KIND:
            return (
                "{across:,} ft across makes a {kind} berg: a growler is under 100 ft and a super berg over "
                "2,000 ft. Leave out kind or across."
            )
        case Why.WAITING_IN_WATER:
            return (
                "{who} is in the water, where every round counts. Use /gm tick, or move them out with /gm "
                "edit."
            )
        case Why.WAITING_ON_A_FACE:
            return "{who} is part-way up a climb. Use /gm tick, or move them with /gm edit."
        case Why.WAITING_TO_DIE:
            return (
                "{who} is dying, so every round counts. Use /act stabilise, /gm tick, or /gm edit to make "
                "them stable."
            )
        case Why.WAITING_ON_THIN_ICE:
            return "The ice under {who} may break any round. Use /gm tick, or move them off it."
        case Why.WRONG_PLACE:
            return "{who} cannot be {condition} where they are. Give a square too, with the at option."
        case Why.PAST_HEALING:
            return "{who} is dead. To bring them back, set hp with /gm edit."
        case Why.DEADLY_EDIT:
            return (
                "That would leave {who} {health} at {hp} hp, since damage already taken stays taken. Give "
                "the hp option too, to say what they have now."
            )
        case Why.NO_ICE_TO_BE_UNDER:
            return "There is no ice or water to be under at {square}. Give another square with the at option."
        case Why.TOO_MANY_EFFECTS:
            return (
                "There is room for {most} effects on a creature, and {most} clocks. End one with lasts:off."
            )
        case Why.NO_SUCH_EFFECT:
            return "There is no “{name}” to end there. /map lists the effects and clocks."
        case Why.IS_OBJECT:
            return (
                "{who} is an object and cannot act. Hitch or carry it, or the GM can move it with /gm edit."
            )
        case Why.HELPLESS:
            return "{who} is unconscious or dead and cannot act. Others can carry, haul or stabilise them."
        case Why.NOT_ITS_TURN:
            return "It is {who}'s turn. Wait until they are done."
        case Why.TURN_OVER:
            return "{who} has had their turn. Try again when the round has ended."
        case Why.NO_ACTIONS:
            return "{who} has no actions left this round. Try again when the round has ended."
        case Why.NO_STANDARD:
            return "{who} has used this round's standard action. Try again when the round has ended."
        case Why.NO_FULL_ROUND:
            return "That takes a whole round, and {who} has already acted, or is staggered. Do less."
        case Why.NO_TAKE_TEN:
            return "{who} cannot take 10 in the water, at a run or when aiding. Roll instead."
        case Why.NO_REAL_DICE:
            return "Typed dice are off at this table. The GM can allow them with /gm rules real_dice."
        case Why.TWO_KINDS_OF_LUCK:
            return "Either take 10 or type a die, not both."
        case Why.NEEDS_FOOTING:
            return "{who} needs firm footing for that ({verb}). Climb out first."
        case Why.NO_HANDS:
            return "{who} has no hands for that ({verb}). Someone beside them can do it."
        case Why.CARRIED:
            return (
                "{who} is riding or being carried. Use /act dismount, or move the carrier: the GM can hand "
                "you a mount with /gm edit."
            )
        case Why.IN_HARNESS:
            return "{who} is held back by a harness. Use /act cut first."
        case Why.ROPE_TAUT:
            return "A rope is too short for {who} to do that. Untie it, or bring its other end nearer."
        case Why.NO_SPEED:
            return "{who} has no speed to move there. The GM can change that with /gm edit."
        case Why.NO_MOVEMENT:
            return "{who} has no movement left this round. Going prone is free."
        case Why.ALREADY_THERE:
            return "{who} is already there. Give another square, or a direction such as ne 15."
        case Why.ALREADY_GOING:
            return "{who} is still on the way, and goes on when the round ends. /act stop cancels that."
        case Why.AT_THE_EDGE:
            return "{who} is at the edge of the map. Try another direction."
        case Why.NO_ROUTE:
            return "{who} can find no way there. Try a nearer square; /act lists jumps and climbs."
        case Why.NO_LANDMARK:
            return "There is no {landmark} within reach on this map. Give a square or a direction instead."
        case Why.TOO_FAR_FOR_ODDS:
            return "I work out the odds of a crossing of up to {most:,} ft. Give a nearer goal."
        case Why.CANNOT_RUN:
            return (
                "{who} cannot run or charge now: it needs a standing, rested creature and a clear, straight"
                " line with no pool or steep rise. Walk instead."
            )
        case Why.SHORT_CHARGE:
            return "A charge covers at least 10 ft. Walk instead."
        case Why.OVER_THE_EDGE:
            return "{who} would go off the map, into the water or over an edge. Use /move."
        case Why.STEPPED:
            return "{who} took a 5-foot step, which allows no other movement this round."
        case Why.MOVED_ALREADY:
            return "{who} has moved this round, so cannot take a 5-foot step."
        case Why.NO_STEP_THERE:
            return (
                "{who} cannot take a 5-foot step there. It goes to the next square, on their feet, and "
                "never into one that costs extra, as ice does. Move without the step."
            )
        case Why.IN_THE_WAY:
            return "A tree or a boulder is in the way at {square}. Give another square."
        case Why.NOT_A_FOE:
            return (
                "Only a foe chases the party, and {who} is not one. Name a place, or use /gm edit side:foe."
            )
        case Why.SWAM_ALREADY:
            return "{who} failed this round's Swim check, and there is only one a round. Try something else."
        case Why.NO_OPENING:
            return "There is no opening near {who} that is big enough. Use /act break or /act chop."
        case Why.UNDER_ICE:
            return (
                "{who} is under the ice, with no opening alongside. Reach one with /act swim, or use /act "
                "break, or /act glide if they have ice glide."
            )
        case Why.CANNOT_HOLD:
            return (
                "{who} cannot take that weight. It takes Str 6 and at most one size smaller; two on the "
                "rope count as a size larger."
            )
        case Why.NOT_ABOVE:
            return "A rope helps only from above, and {who} is not at the top."
        case Why.NOT_NOW:
            return verb.not_now
        case Why.NO_TARGET:
            return verb.no_target or "There is nobody within reach for {who} to {verb}. " + verb.target_must
        case Why.BAD_TARGET:
            return "{who} cannot {verb} that target from here. " + verb.target_must
        case Why.WHICH_TARGET:
            return "Say whom {who} should {verb}, with the target option."
        case Why.HOPELESS:
            return "{who} cannot succeed at that ({verb}), whatever the die. " + verb.hope
