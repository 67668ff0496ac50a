"""Why a verb is refused. The buttons, the autocomplete and /act all ask here."""

from msgspec.structs import replace

from bot.rules.model.actions import Target
from bot.rules.model.creature import Creature, Luck
from bot.rules.model.errors import RuleError, Why
from bot.rules.model.sheet import Trait
from bot.rules.movement.standing_orders import why_helpless, why_immobile
from bot.rules.verbs.declaration import Actor, AtCreature, Cost, Needs, Verb
from bot.rules.world import teams, turns
from bot.rules.world.checks import require_luck


def why_not[T](actor: Actor, verb: Verb[T]) -> Why | None:
    """Whatever its target."""
    return (
        _unmet_need(actor, verb.needs) or _lack_of_actions(actor.creature, verb.cost) or verb.obstacle(actor)
    )


def choose[T](actor: Actor, verb: Verb[T], aim: Target, luck: Luck) -> T:
    """The target that an act will use. Raises RuleError if the act is not legal."""
    details = {"who": actor.creature.name, "verb": verb.name}
    if why := why_not(actor, verb):
        raise RuleError(why, **details)
    require_luck(actor.creature, luck, hurrying=Needs.A_ROLL in verb.needs)
    legal, reasons = [], []
    for target in verb.targets(actor) if aim is None else verb.named(actor, aim):
        if why := verb.objection(actor, target) or _hopeless(actor, verb, target, luck):
            reasons.append(why)
        else:
            legal.append(target)
    if len(legal) > 1 and isinstance(verb, AtCreature):
        raise RuleError(Why.WHICH_TARGET, **details)
    if legal:
        return legal[0]
    vague = Why.NO_TARGET if aim is None else Why.BAD_TARGET
    raise RuleError(next((why for why in reasons if why is not Why.BAD_TARGET), vague), **details)


def _hopeless[T](actor: Actor, verb: Verb[T], target: T, luck: Luck) -> Why | None:
    is_hopeless = not verb.is_worth_any_odds and verb.chance(actor, target, replace(luck, die=None)) == 0
    return Why.HOPELESS if is_hopeless else None


def _unmet_need(actor: Actor, needs: Needs) -> Why | None:
    creature = actor.creature
    if why := why_immobile(actor.sight, creature) if Needs.MOBILITY in needs else why_helpless(creature):
        return why
    if Needs.OWN_FEET in needs and creature.carrier:
        return Why.CARRIED
    if Needs.HANDS in needs and creature.has(Trait.NO_HANDS):
        return Why.NO_HANDS
    is_off_its_feet = Needs.FOOTING in needs and not teams.bearer_of(actor.encounter, creature).is_afoot
    return Why.NEEDS_FOOTING if is_off_its_feet else None


def _lack_of_actions(creature: Creature, cost: Cost) -> Why | None:
    if cost is Cost.STANDARD:
        return turns.why_no_standard(creature)
    if cost is not Cost.FREE and not turns.actions_left(creature):
        return Why.NO_ACTIONS
    return Why.NO_FULL_ROUND if cost is Cost.FULL_ROUND and turns.actions_left(creature) < 2 else None
