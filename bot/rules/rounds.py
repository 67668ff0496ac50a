"""The end of a round, in the order that the rulings give."""

from bot.rules import breath, cold, health, ice, spotting, travel, turns, water
from bot.rules.model.creature import Creature, Health, Luck, Turn
from bot.rules.model.encounter import ROUND_SECONDS
from bot.rules.model.events import Happening
from bot.rules.scene import Scene
from bot.rules.settling import settle_all

MOST_ROUNDS = 200

NEEDS_A_DECISION = {
    Happening.CREAKED,
    Happening.GROANED,
    Happening.BROKE,
    Happening.PLUNGED,
    Happening.TRAPPED,
    Happening.DRAGGED_UNDER,
    Happening.SWEPT_UNDER,
    Happening.WENT_UNDER,
    Happening.CLIMBED_OUT,
    Happening.OUT_OF_AIR,
    Happening.DROWNING,
    Happening.STAGGERED,
    Happening.DISABLED,
    Happening.PASSED_OUT,
    Happening.DYING,
    Happening.DIED,
    Happening.FELL,
    Happening.BELAYED,
    Happening.SLIPPED,
    Happening.STUMBLED,
    Happening.SAW_CREVASSE,
    Happening.BLOCKED,
    Happening.ROPE_TAUT,
    Happening.TOO_HARD,
    Happening.APPEARED,
    Happening.EXPOSED,
}


def end_rounds(scene: Scene, rounds: int) -> None:
    """Stop early at anything that needs a decision, or when the last standing order is carried out."""
    creatures = scene.encounter.creatures
    for _ in range(rounds):
        told, was_busy = len(scene.events), _anyone_busy(scene)
        end_round(scene)
        news = (event for event in scene.events[told:] if not event.secret)
        has_news = any(event.kind in NEEDS_A_DECISION for event in news)
        if has_news or (was_busy and not _anyone_busy(scene)) or any(map(_cannot_wait, creatures)):
            return


def _cannot_wait(creature: Creature) -> bool:
    """A player's character whose every round is running out."""
    sinking = creature.under_water and breath.breathes(creature) and not creature.has_order
    in_peril = creature.in_play and (sinking or creature.health is Health.DYING)
    return in_peril and creature.owner is not None and not creature.hidden


def end_round(scene: Scene) -> None:
    creatures = scene.encounter.creatures
    warned = _follow_orders(scene)
    for phase in (water.tread, water.carry_off):
        for creature in creatures:
            phase(scene, creature)
    settle_all(scene)
    for clock in (breath.hold_breath, cold.soak, health.bleed):
        for creature in creatures:
            clock(scene, creature)
    settle_all(scene)
    ice.roll_for_breaks(scene, warned)
    settle_all(scene)
    ice.firm_up(scene)
    spotting.notice_newcomers(scene)
    scene.tell(Happening.ROUND_ENDED)
    _begin_round(scene)


def _follow_orders(scene: Scene) -> set[int]:
    """Returns those whom a creak stopped. Their ice is not tested yet, or the warning would come too late."""
    warned = set[int]()
    for creature in turns.in_order(scene.encounter):
        if (order := creature.order) and not order.halted:
            warned |= travel.follow_order(scene, creature, order)
            if creature.order is None and creature.at == order.goal and not creature.in_water:
                scene.tell(Happening.ARRIVED, creature, at=creature.at)
    scene.luck = Luck()
    return warned


def _begin_round(scene: Scene) -> None:
    """Aid lasts through the round after it was given, since players act in any order."""
    encounter = scene.encounter
    encounter.seconds += ROUND_SECONDS
    for creature in encounter.creatures:
        creature.turn = Turn()
        creature.aids = [aid for aid in creature.aids if aid.round == encounter.round]
        cold.expire_protection(scene, creature)
    encounter.round += 1


def _anyone_busy(scene: Scene) -> bool:
    return any(creature.has_order and not creature.hidden for creature in scene.encounter.creatures)
