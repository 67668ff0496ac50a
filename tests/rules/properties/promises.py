"""What each verb's label promises, and what each refusal claims. A new verb or reason is one more row."""

from typing import NamedTuple

from bot.rules.model.creature import Creature
from bot.rules.model.errors import Why
from bot.rules.model.sheet import Trait
from tests.rules.properties import texts
from tests.rules.properties.mixed_play import Step


class Deed(NamedTuple):
    """One creature's part in a step."""

    step: Step
    old: Creature

    @property
    def new(self):
        return self.step.after.find(self.old.id)

    @property
    def other(self):
        return self.step.after.find(self.step.action.target)

    @property
    def ropes(self):
        return texts.roped_to(self.step.after, self.old)

    @property
    def verb(self):
        return getattr(self.step.action, "verb", "move")

    def told(self, *kinds):
        return bool(self.step.events.of(*kinds))

    def rolled(self, *checks):
        return any(self.step.events.rolls(check) for check in checks)


def _sets_off(d):
    return d.new.at != d.old.at or d.told("moved", "saw_crevasse", "crust_gave")


def _stays_or_drops(d, holds):
    """A standard action costs the disabled a hit point, and with it their grip."""
    return holds or not d.new.can_act


def _frees_one_from_harness(d):
    freed = d.other
    return not freed.puller and (freed.is_object or not texts.loads(d.step.after, freed))


PROMISES = {
    "swim": lambda d: (
        d.rolled("swim", "perception") or d.told("moved", "surfaced", "gained", "ordered", "halted")
    ),
    "climb": lambda d: d.rolled("climb") or d.told("waded_out", "saw_crevasse"),
    "jump": lambda d: d.rolled("acrobatics"),
    "piton": lambda d: d.new.order.task == "pitons",
    "break": lambda d: d.told("smashed", "pounded"),
    "chop": lambda d: d.told("chopped", "chopped_through"),
    "gauge": lambda d: d.told("gauged", "unsure"),
    "haul": lambda d: d.told("hauled"),
    "throw": lambda d: _stays_or_drops(d, d.other.id in d.ropes),
    "tie": lambda d: d.other.id in d.ropes,
    "fix": lambda d: d.step.events.of("fixed_rope")[0].at in d.step.after.fixed_ropes,
    "untie": lambda d: not d.ropes,
    "stabilise": lambda d: d.rolled("heal"),
    "aid": lambda d: d.old.id in [offer.helper for offer in d.other.aids],
    "carry": lambda d: d.other.carrier == d.old.id,
    "ride": lambda d: d.new.carrier == d.other.id,
    "drop": lambda d: d.other.carrier is None,
    "dismount": lambda d: d.new.carrier is None,
    "hitch": lambda d: d.other.puller == d.old.id,
    "glide": lambda d: d.new.is_trapped != d.old.is_trapped or d.told("plunged"),
    "other": lambda d: d.new.turn.standard_used,
    "full": lambda d: texts.actions_left(d.new) <= 0,
    "delay": lambda d: d.new.initiative == d.other.initiative,
    "cut": _frees_one_from_harness,
    "continue": lambda d: d.step.events or d.new.order is None,
    "risk": lambda d: d.told("moved", "stood", "ordered", "no_safe_way", "halted", "arrived"),
    "back": _sets_off,
    "again": _sets_off,
    "prone": lambda d: d.new.prone,
    "stand": lambda d: not d.new.prone,
    "stop": lambda d: d.new.order is None,
    "done": lambda d: d.new.turn.done,
}

_NOT_NOW = {
    "swim": lambda d: not d.old.under_water,
    "jump": lambda d: d.old.prone,
    "piton": lambda d: d.old.order.task == "pitons",
    "untie": lambda d: not d.ropes,
    "dismount": lambda d: not d.old.carrier,
    "continue": lambda d: d.old.order is None,
    "stop": lambda d: d.old.order is None,
    "prone": lambda d: d.old.prone,
    "stand": lambda d: not d.old.prone,
    "done": lambda d: d.old.turn.done,
}


def _is_on_a_rope(d):
    """Itself, or whoever moves with it. The words speak of a rope, so a harness is not enough."""
    before, other = d.step.before, getattr(d.step.action, "target", None)
    ends = [d.old, *(one for one in before.creatures if other in (one.id, one.at))]
    if other is None and d.verb in ("carry", "haul"):
        ends = before.creatures
    team = ends + [load for one in ends for load in texts.loads(before, one)]
    return any(texts.roped_to(before, one) for head in team for one in (head, *texts.riders(before, head)))


REASONS = {
    Why.IS_OBJECT: lambda d: d.old.has(Trait.OBJECT),
    Why.HELPLESS: lambda d: d.old.health in ("unconscious", "stable", "dying", "dead"),
    Why.NO_ACTIONS: lambda d: texts.actions_left(d.old) <= 0,
    Why.NO_STANDARD: lambda d: d.old.turn.standard_used,
    Why.NO_FULL_ROUND: lambda d: texts.actions_left(d.old) < 2,
    Why.NO_MOVEMENT: lambda d: d.old.turn.actions_used,
    Why.NO_HANDS: lambda d: d.old.has(Trait.NO_HANDS),
    Why.NO_SPEED: lambda d: not d.old.sheet.speed,
    Why.NEEDS_FOOTING: lambda d: not texts.bearer(d.step.before, d.old).is_afoot,
    Why.CARRIED: lambda d: d.old.carrier,
    Why.IN_HARNESS: lambda d: d.verb == "haul" or texts.loads(d.step.before, d.old),
    Why.ROPE_TAUT: _is_on_a_rope,
    Why.ALREADY_GOING: lambda d: d.old.order and (d.old.order.task == "chase" or not d.old.order.halted),
    Why.SWAM_ALREADY: lambda d: d.old.turn.swam is False,
    Why.STEPPED: lambda d: d.old.turn.stepped,
    Why.MOVED_ALREADY: lambda d: d.old.turn.moved or d.old.turn.stepped,
    Why.NOT_A_FOE: lambda d: d.old.side == "ally",
    Why.NO_OPENING: lambda d: d.old.is_trapped,
    Why.UNDER_ICE: lambda d: d.old.is_trapped,
    Why.CANNOT_HOLD: lambda d: d.ropes,
    Why.NOT_ABOVE: lambda d: d.ropes,
    Why.TWO_KINDS_OF_LUCK: lambda d: d.step.action.luck.take_ten and d.step.action.luck.die,
    Why.NOT_NOW: lambda d: d.verb not in _NOT_NOW or _NOT_NOW[d.verb](d),
}
