"""Carrying out a verb, once it is known to be legal."""

from collections.abc import Callable

from bot.rules import (
    climbing,
    company,
    creaks,
    crevasses,
    goals,
    health,
    icework,
    legality,
    orders,
    paces,
    travel,
    turns,
    water,
)
from bot.rules.legality import Cost
from bot.rules.model.actions import Act, Target, Verb
from bot.rules.model.creature import Creature, Face, Order, Pace, Place, Task
from bot.rules.model.events import Happening
from bot.rules.model.grid import Square
from bot.rules.scene import Scene
from bot.rules.steps import pitons_needed
from bot.rules.world import footing


def act(scene: Scene, action: Act) -> None:
    creature, verb = scene.creature(action.creature), action.verb
    target = legality.choose(scene.known, creature, verb, action.target, action.luck)
    was_under = creature.under_water
    creature.deeds += 1
    creature.turn.acted = True
    _perform(scene, creature, verb, target)
    if legality.COSTS[verb] is Cost.STANDARD:
        turns.spend_standard(scene, creature, under_water=was_under)
    elif legality.COSTS[verb] is Cost.MOVE:
        turns.spend_move(creature)


def _perform(scene: Scene, creature: Creature, verb: Verb, target: Target) -> None:
    if verb is Verb.GAUGE:
        icework.gauge(scene, creature, target if isinstance(target, Square) else None)
    elif isinstance(target, Square):
        _AT_A_SQUARE[verb](scene, creature, target)
    elif target is not None:
        _TO_A_CREATURE[verb](scene, creature, scene.creature(target))
    else:
        _ALONE[verb](scene, creature)


def _lie_down(scene: Scene, creature: Creature) -> None:
    creature.prone = True
    if creature.order:
        paces.slow_down(creature)
        creature.order.pace = Pace.CRAWL
    scene.tell(Happening.LAY_DOWN, creature)


def _stand(scene: Scene, creature: Creature) -> None:
    if creature.order:
        creature.order.pace = Pace.WALK
    travel.stand_up(scene, creature)
    creaks.take_weight(scene, creature)


def _swim(scene: Scene, creature: Creature) -> None:
    """On toward the nearest opening, up to the surface, or after the berg."""
    if creature.place is Place.SUBMERGED:
        turns.spend_move(creature)
        if water.swims_well(scene, creature):
            water.surface(scene, creature)
    elif creature.place is Place.TRAPPED and (
        opening := footing.nearest_opening(scene.known.chart, creature)
    ):
        orders.set_out(scene, creature, Order(opening, Task.SURFACE))
    else:
        orders.set_out(scene, creature, Order(creature.at))


def _climb(scene: Scene, creature: Creature, to: Square) -> None:
    """Out of the water is one try. A face is a standing order."""
    climb = climbing.climb_to(scene.known, creature, to)
    if climb.face is Face.EDGE:
        creature.order = None
        climbing.climb_once(scene, creature, climb)
    else:
        orders.set_out(scene, creature, Order(to, route=[to], take_ten=scene.luck.take_ten))


def _start_pitons(scene: Scene, creature: Creature, to: Square) -> None:
    creature.order = Order(to, Task.PITONS)
    minutes = pitons_needed(scene.chart, climbing.climb_to(scene.known, creature, to))
    scene.tell(Happening.HAMMERING, creature, amount=minutes)


def _carry_on(scene: Scene, creature: Creature) -> None:
    """A party that was stopped together goes on together, as far as one player commands it."""
    assert creature.order
    creature.order.take_ten |= scene.luck.take_ten
    going = [(creature, creature.order)]
    for other in scene.encounter.creatures if creature.order.party else ():
        is_fellow = other is not creature and (other.owner, other.hidden) == (creature.owner, creature.hidden)
        if is_fellow and other.order and other.order.party == creature.order.party:
            going.append((other, other.order))
    for _, order in going:
        order.halted = False
    for one, order in going:
        if one.order is order:
            orders.set_out(scene, one, order)


def _repeat(scene: Scene, creature: Creature) -> None:
    goal = goals.onward(scene.known, creature)
    assert goal
    orders.head_for(scene, creature, goal)


def _back_off(scene: Scene, creature: Creature) -> None:
    goal = goals.backward(scene.known, creature)
    assert goal
    orders.head_for(scene, creature, goal)
    creature.came_from = None


def _stop(scene: Scene, creature: Creature) -> None:
    creature.order = None
    scene.tell(Happening.STOPPED, creature)


def _finish_turn(scene: Scene, creature: Creature) -> None:
    creature.turn.done = True
    scene.tell(Happening.DONE, creature)


_ALONE: dict[Verb, Callable[[Scene, Creature], None]] = {
    Verb.PRONE: _lie_down,
    Verb.STAND: _stand,
    Verb.SWIM: _swim,
    Verb.CONTINUE: _carry_on,
    Verb.AGAIN: _repeat,
    Verb.BACK: _back_off,
    Verb.STOP: _stop,
    Verb.DONE: _finish_turn,
    Verb.UNTIE: company.untie,
    Verb.DISMOUNT: company.set_down,
}
_AT_A_SQUARE: dict[Verb, Callable[[Scene, Creature, Square], None]] = {
    Verb.CLIMB: _climb,
    Verb.PITON: _start_pitons,
    Verb.BREAK: icework.smash,
    Verb.CHOP: icework.chop,
    Verb.JUMP: lambda scene, one, to: crevasses.leap(scene, one, crevasses.jump_to(scene.known, one, to)),
}
_TO_A_CREATURE: dict[Verb, Callable[[Scene, Creature, Creature], None]] = {
    Verb.AID: company.offer_aid,
    Verb.TIE: company.tie,
    Verb.THROW: company.throw_rope,
    Verb.HAUL: company.haul,
    Verb.CARRY: company.pick_up,
    Verb.RIDE: company.mount,
    Verb.DROP: lambda scene, _, burden: company.set_down(scene, burden),
    Verb.HITCH: company.hitch,
    Verb.CUT: company.cut_loose,
    Verb.STABILISE: health.give_first_aid,
}
