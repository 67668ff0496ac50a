"""Spending actions on attacks and spells, delaying a turn, and gliding through ice."""

from collections.abc import Sequence
from typing import final

from bot.rules.hazards import hiding
from bot.rules.hazards.displace import shift
from bot.rules.hazards.events import AboutSquare
from bot.rules.model.actions import Target
from bot.rules.model.creature import Creature, Pace
from bot.rules.model.errors import Why
from bot.rules.model.events import About, Between
from bot.rules.model.grid import SQUARE_FEET, Square
from bot.rules.model.position import STANDING, Depth, InWater
from bot.rules.model.sheet import Trait
from bot.rules.movement import speeds
from bot.rules.verbs.declaration import Actor, Cost, Needs, Untargeted, Urgency, Verb
from bot.rules.world import footing, teams, turns
from bot.rules.world.scene import Scene


# fmt: off
class Acted(About): is_full_round: bool = False
class Delayed(Between): ...
class Glided(AboutSquare): down: bool
# fmt: on


@final
class Other(Untargeted):
    cost, needs = Cost.STANDARD, Needs.NOTHING

    def perform(self, scene: Scene, creature: Creature, target: None) -> None:
        scene.tell(Acted(creature.who))


@final
class Full(Untargeted):
    cost, needs = Cost.FULL_ROUND, Needs.NOTHING

    def perform(self, scene: Scene, creature: Creature, target: None) -> None:
        scene.tell(Acted(creature.who, is_full_round=True))


@final
class Delay(Verb[Creature]):
    """Until just after another creature, or the next one. It keeps that place in later rounds."""

    cost, needs = Cost.FREE, Needs.NOTHING

    def obstacle(self, actor: Actor) -> Why | None:
        turn = actor.creature.turn
        has_begun = turn.actions_used or turn.stepped or turn.done
        return None if actor.encounter.rulings.initiative and not has_begun else Why.NOT_NOW

    def targets(self, actor: Actor) -> Sequence[Creature]:
        waiting = [one.id for one in turns.turns_to_come(actor.encounter)]
        order = turns.in_order(actor.encounter)
        return [one for one in order[order.index(actor.creature) + 1 :] if one.id in waiting]

    def aim_of(self, target: Creature) -> Target:
        return target.id

    def named(self, actor: Actor, aim: Square | int) -> Sequence[Creature]:
        return [one for one in self.targets(actor) if one.id == aim]

    def perform(self, scene: Scene, creature: Creature, target: Creature) -> None:
        """All who share that count are numbered afresh, since several may have the same modifier too."""
        order = [one for one in turns.in_order(scene.encounter) if one is not creature and not one.hidden]
        tied = [one for one in order if one.initiative == target.initiative]
        tied.insert(tied.index(target) + 1, creature)
        for rank, one in enumerate(reversed(tied)):
            one.initiative, one.tie_break = target.initiative, rank
        creature.turn.acted = False
        scene.tell(Delayed(creature.who, target.who))


@final
class Glide(Untargeted):
    """Up or down through thin ice, as 5 feet of movement that leaves no hole."""

    cost, needs, urgency = Cost.FREE, Needs.MOBILITY, Urgency.ESCAPE

    def obstacle(self, actor: Actor) -> Why | None:
        creature, cells = actor.creature, actor.mover.cells(actor.creature.at)
        is_at_ice = creature.is_trapped or (
            creature.is_afoot and footing.has_ice(cells) and footing.is_swimmable(cells)
        )
        if creature.has(Trait.INCORPOREAL) or not (creature.has(Trait.ICE_GLIDE) and is_at_ice):
            return Why.NOT_NOW
        if teams.towed_by(actor.encounter, creature):
            return Why.IN_HARNESS
        return (
            None
            if turns.actions_left(creature) or creature.turn.feet_left >= SQUARE_FEET
            else Why.NO_MOVEMENT
        )

    def perform(self, scene: Scene, creature: Creature, target: None) -> None:
        """Whoever it carries cannot pass through the ice with it."""
        down, creature.turn.moved = not creature.is_trapped, True
        turns.pay(
            creature, SQUARE_FEET, max(speeds.feet_afoot(scene.encounter, creature, Pace.WALK), SQUARE_FEET)
        )
        hiding.unload(scene, creature)
        if not down:
            hiding.reveal(scene, creature)
        scene.tell(Glided(creature.who, creature.at, down))
        shift(scene, creature, InWater(Depth.TRAPPED) if down else STANDING)
        if down:
            hiding.slip_under_ice(scene, creature)


FightingVerb = Glide | Other | Full | Delay
FightingEvent = Acted | Delayed | Glided
