"""The end of a round, in the order that the rulings give."""

from bot.rules import endings
from bot.rules.hazards import cold, drowning, effects, health, ice_breaks, spotting, water
from bot.rules.hazards.events import Appeared, Broke, Creaked, DrewNear, EffectEnded
from bot.rules.hazards.settling import settle_all
from bot.rules.model.creature import Creature, Health, Luck, Task, Turn
from bot.rules.model.encounter import ROUND_SECONDS
from bot.rules.model.events import BaseEvent, RoundEnded, RoundHeld
from bot.rules.movement import parties, travel
from bot.rules.movement.events import Arrived, NothingUnderWay
from bot.rules.verbs import scouting
from bot.rules.world import footing, teams, turns
from bot.rules.world.scene import MOST_EVENTS, Scene

MOST_ROUNDS = 200


def end_rounds(scene: Scene, rounds: int) -> None:
    encounter, began = scene.encounter, scene.encounter.seconds
    files = scouting.files_under_way(encounter)
    _fast_forward(scene, rounds)
    for file in files if rounds > 1 and encounter.seconds > began else ():
        scene.tell(scouting.sum_up(scene, file, encounter.seconds - began))


def _fast_forward(scene: Scene, rounds: int) -> None:
    """Stop at anything that needs a decision, when nothing is left under way, or near a hidden foe."""
    creatures = scene.encounter.creatures
    for rounds_left in reversed(range(rounds)):
        told, was_busy = len(scene.events), _anyone_busy(scene)
        were_close, scene.close_calls = spotting.close_by(scene) if rounds_left else set(), {}
        sent = _sent_by_the_odds(scene)
        end_round(scene)
        has_news = any(_is_news(event, sent) for event in scene.events[told:])
        is_idle = was_busy and not _anyone_busy(scene)
        if has_news or is_idle or any(map(_cannot_wait, creatures)) or len(scene.events) > MOST_EVENTS:
            return
        if rounds_left and (met := [one for one in scene.close_calls if one not in were_close]):
            for lurker in map(scene.creature, met):
                watcher, feet = scene.close_calls[lurker.id]
                scene.tell(DrewNear(watcher, lurker.who, feet))
            return
        if rounds_left and not _do_rounds_matter(scene):
            scene.tell(NothingUnderWay(secret=True))  # Or its absence would tell of lurkers and thin ice.
            return


def _do_rounds_matter(scene: Scene) -> bool:
    """Whether another round could change anything."""
    encounter = scene.encounter
    if encounter.clocks or any(_is_on_the_clock(scene, one) for one in encounter.creatures):
        return True
    firming = scene.ground.edited_areas() if encounter.rulings.fragile_rounds else []
    return any(scene.chart.window(area)["fragile"].any() for area in firming)


def _is_on_the_clock(scene: Scene, creature: Creature) -> bool:
    is_adrift = creature.in_water and creature.in_play and (creature.in_party or not creature.lives_under_ice)
    return bool(
        (creature.order and creature.order.goes_on)
        or is_adrift
        or creature.health is Health.DYING
        or any(effect.until is not None for effect in creature.effects)
        or cold.rounds_until_bite(scene.encounter, creature)
        or footing.overload(scene, creature)
    )


def _sent_by_the_odds(scene: Scene) -> set[int]:
    leaders = [one for one in scene.encounter.creatures if one.order and one.order.stops]
    return {one.id for leader in leaders for one in teams.moving_with(scene.encounter, leader)}


def _is_news(event: BaseEvent, sent: set[int]) -> bool:
    """What only befalls a foe is no reason to stop, unless it changes the scene."""
    if isinstance(event, Creaked) and event.other.id in sent:  # Its stops already allow for the ice.
        return False
    matters = not event.of_foes or isinstance(event, Appeared | Broke | EffectEnded)
    return event.needs_decision and matters and not event.secret


def _cannot_wait(creature: Creature) -> bool:
    """A player's character whose every round is running out."""
    sinking = drowning.needs_air(creature) and not creature.has_order
    in_peril = creature.in_play and (sinking or creature.health is Health.DYING)
    return in_peril and creature.owner is not None and not creature.hidden


def end_round(scene: Scene) -> None:
    """No round ends without its ice rolls, so a creak on the way holds the round open for a while."""
    creatures, told = scene.encounter.creatures, len(scene.events)
    if _follow_orders(scene) and not scene.encounter.held_open:
        scene.encounter.held_open = True
        scene.tell(RoundHeld())
        return
    endings.judge_pursuit(scene)
    for phase in (water.tread, water.carry_off):
        for creature in creatures:
            phase(scene, creature)
    settle_all(scene)
    for clock in (drowning.hold_breath, cold.pass_round, cold.pass_minute, health.bleed):
        for creature in creatures:
            clock(scene, creature)
    effects.expire(scene)
    settle_all(scene)
    ice_breaks.roll_for_breaks(scene)
    settle_all(scene)
    ice_breaks.firm_up(scene)
    spotting.look_around(scene)
    effects.warn_of_endings(scene)
    endings.heed_clocks(scene, scene.events[told:])
    scene.tell(RoundEnded())
    _begin_round(scene)


def _follow_orders(scene: Scene) -> bool:
    """True if a creak stopped one of the party."""
    is_warned = False
    for creature in turns.in_order(scene.encounter):
        if not ((order := creature.order) and order.goes_on):
            continue
        if order.task is Task.SCOUT:
            is_warned |= scouting.march(scene, creature) and creature.in_party
        elif order.task is Task.FOLLOW:
            scouting.drop_out_if_unled(scene, creature)
        else:
            if travel.follow_order(scene, creature, order) and creature.in_party:
                is_warned, creature.turn.done = True, False
            if creature.order is None and creature.at == order.goal and not creature.in_water:
                scene.tell(Arrived(creature.who, creature.at))
    scene.luck = Luck()
    return is_warned


def disband_unled_files(scene: Scene) -> None:
    """Those who were following a scout are free as soon as it leaves off."""
    for creature in scene.encounter.creatures:
        if (order := creature.order) and order.task is Task.FOLLOW:
            if not order.halted:
                scouting.drop_out_if_unled(scene, creature)
            elif not scouting.head_of(scene.encounter, creature):
                creature.order = None


def _begin_round(scene: Scene) -> None:
    """Aid lasts through the round after it was given, since players act in any order."""
    encounter = scene.encounter
    encounter.seconds += ROUND_SECONDS
    parties.leave_stops(encounter)
    for creature in encounter.creatures:
        creature.turn = Turn()
        creature.aids = [aid for aid in creature.aids if aid.round == encounter.round]
        cold.expire_protection(scene, creature)
    encounter.round, encounter.held_open = encounter.round + 1, False


def _anyone_busy(scene: Scene) -> bool:
    return any(creature.has_order and creature.in_party for creature in scene.encounter.creatures)
