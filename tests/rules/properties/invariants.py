"""What must hold after every action. To add a check, write a function of a `Step` and list it at the end."""

import re

from bot.rules.model import actions as do
from bot.rules.model.creature import Luck, Turn
from bot.rules.model.grid import Direction
from bot.rules.verbs.chances import options
from bot.rules.verbs.registry import VERBS
from bot.rules.world.visibility import acting_sight, gm_sight
from bot.table.import_checks import require_sound
from bot.views.controls import advice
from tests.rules.properties import texts
from tests.rules.properties.mixed_play import take
from tests.rules.properties.promises import PROMISES, REASONS, Deed

_WAYS_OUT = {"swim", "climb", "break", "chop", "piton", "cut", "dismount"}
_MOVES = (
    *("joined", "moved", "plunged", "splashed", "fell", "floated_down", "crust_gave", "climbed_out"),
    *("waded_out", "off_the_face", "slid", "pulled", "pulled_out", "set_down", "carried_off", "cast_off"),
    *("jumped", "pushed", "sidestepped", "teleported", "glided"),
)
_PROGRESS = (*_MOVES, "climbed", "clung", "gained", "swim_check", "sought_opening", "went_under")


def _concerned(step):
    """Whoever the step changed: the first two, since trying every verb is slow."""
    return [one for one in step.after.creatures if one != step.before.find(one.id)][:2]


def options_are_honest(step):
    """What is offered is accepted and does what its label says. A refusal gives the true reason."""
    _check_reason(step)
    for creature in () if step.after.ended else _concerned(step):
        offered = options(acting_sight(step.after, step.atlas), creature)
        for verb, target, _ in offered:
            tried = take(step.after, step.atlas, do.Act((creature.id,), verb.name, target))
            assert not tried.refusal, f"{verb.name} is offered and refused: {tried.refusal}"
            assert PROMISES[verb.name](Deed(tried, creature)), f"{verb.name} only did {tried.events}"
            for invariant in (company_stays_together, events_match_the_state):
                invariant(tried)
        for name in VERBS.keys() - {option.verb.name for option in offered}:
            tried = take(step.after, step.atlas, do.Act((creature.id,), name))
            assert tried.refusal, f"{name} is accepted but not offered"
            _check_reason(tried)


def _check_reason(step):
    if step.refusal and step.refusal.why in REASONS and len(getattr(step.action, "creatures", ())) == 1:
        deed = Deed(step, step.before.find(step.action.creatures[0]))
        assert REASONS[step.refusal.why](deed), f"{deed.verb} is refused untruly: {step.refusal}"


def overloads_are_rolled_for(step):
    """A shared space takes one roll. A fast-forward is gone through again, a round at a time."""
    rounds = len(step.events.of("round_ended"))
    if rounds > 1:
        encounter = step.before
        for _ in range(rounds):
            overloads_are_rolled_for(single := take(encounter, step.atlas, do.EndRound()))
            encounter = single.after
    if rounds != 1 or step.events.of("round_held"):
        return
    ice, rolls = gm_sight(step.before, step.atlas).chart, step.events.of("held", "groaned", "broke")
    tested = {at for roll in rolls for at in texts.squares(step.after.find(roll.who.id), roll.at)}
    for old in step.before.creatures:
        new = step.after.find(old.id)
        stood_still = not (old.order or old.puller or step.events.of("health_changed", "effect_ended"))
        encounter, load = (step.before, old) if stood_still else (step.after, new)
        if texts.is_overloading(encounter, ice, load):
            is_rolled = load.id in [roll.who.id for roll in rolls] or texts.squares(load) <= tested
            assert is_rolled, f"No ice roll for {load.name}"


def company_stays_together(step):
    """A rope is 50 ft and a harness 10. A rider shares its mount's square and its fate."""
    find = step.after.find
    for rope in step.after.ropes:
        assert texts.feet_apart(find(rope.holder), find(rope.end)) <= 50, "A rope is stretched"
    for one in step.after.creatures:
        if mount := find(one.carrier):
            assert (one.at, one.water) == (mount.at, mount.water), f"{one.name} is off its mount"
        if puller := find(one.puller):
            assert texts.feet_apart(one, puller) <= 10, f"{one.name} is out of its harness's reach"


def peril_has_a_way_out(step):
    """With a fresh round, there is something to try that can work, or the advice names the help needed."""
    fresh = step.after.copy()
    fresh.ended = False
    for one in fresh.creatures:
        one.turn = Turn()
    sight = acting_sight(fresh, step.atlas)
    for one in fresh.creatures:
        if one.can_act and (one.in_water or one.climb or texts.is_down_a_crevasse(sight.chart, one)):
            words = advice.advice_for(sight, one)
            can_try = any(way.verb.name in _WAYS_OUT and way.chance != 0 for way in options(sight, one))
            is_told = re.search("rope|haul|harness must be cut", words)
            assert can_try or is_told or _can_move(fresh, step.atlas, one), f"{one.name} is stuck: {words}"


def _can_move(encounter, atlas, creature):
    luckiest = Luck(die=20)
    moves = (do.Move((creature.id,), creature.at.toward(way), luck=luckiest) for way in Direction)
    return any(take(encounter, atlas, move).events.of("moved", "climbed", "gained") for move in moves)


def events_match_the_state(step):
    for new in step.after.creatures:
        told = [event for event in step.events if event.creatures and event.creatures[0].id == new.id]
        own = step._replace(events=type(step.events)(told))
        old = step.before.find(new.id)
        _check_place(own, old, new, step.events)
        _check_health(own, old, new)
        if sightings := own.events.of("appeared", "vanished"):
            assert new.hidden == (own.events.of("vanished")[-1:] == sightings[-1:])
        else:
            assert old is None or old.hidden == new.hidden, f"{new.name} came or went untold"
        if own.events.kinds[-1:] == ["plunged"]:
            assert new.in_water, f"{new.name} plunged and is dry"


def _check_place(own, old, new, everything):
    """Riders and loads go where they are taken, with no word of their own."""
    is_taken = any(one and (one.carrier or one.puller) for one in (old, new))
    moves = [
        event for event in own.events.of(*_MOVES) if event.succeeded or event not in own.events.of("jumped")
    ]
    is_placed = any({"square", "size"} & event.changes.keys() for event in own.events.of("edited"))
    is_placed |= bool(own.events.of("effect_began", "effect_ended")) and old.size != new.size
    if is_taken or own.events.of("grabbed_at_edge"):
        return
    if told := moves or own.events.of("appeared"):
        assert told[-1].at == new.at, f"{new.name} is at {new.at.name}, after {told[-1]}"
    elif not is_placed:
        assert old.at == new.at, f"{new.name} moved untold, in {everything.kinds}"


def _check_health(own, old, new):
    events = own.events
    if old is None or events.of("edited", "healed", "recovered") or isinstance(own.action, do.Wait):
        return
    has_woken = new.can_act and not old.can_act
    if new.health != old.health and new.health in ("dead", "dying", "disabled") and not has_woken:
        assert events.health[-1:] == [new.health] or events.of("surfaced"), (
            f"{new.name} is {new.health} untold"
        )
    harm = sum(
        event.damage
        for event in events.of("hurt", "chilled", "landed_hard")
        if new.is_living or not event.nonlethal
    )
    if old.hp > 0 and not (new.breath.drowning or events.of("breath_check", "bled") or new.killed):
        assert old.hp - new.hp + new.nonlethal - old.nonlethal == harm, f"{new.name}'s hit points"


def endings_are_earned(step):
    """A scene ends once. It is won only with the ward dry and someone alive, and then nobody is called."""
    was, now = (one.plot and one.plot.ending for one in (step.before, step.after))
    assert len(step.events.of("concluded")) == (was != now) <= (not was), f"{was} became {now}"
    assert step.after.ended == (isinstance(step.action, do.Finish) or now == "won")
    assert not (step.after.ended and step.events.of("turn_began")), "A turn began after the end"
    if now == "won":
        assert not step.after.find(step.after.plot.ward).in_water
        assert any(one.owner and one.health != "dead" for one in step.after.creatures), "The dead won"


def orders_get_somewhere(step):
    """Nobody is left on the way with nothing happening and nothing said."""
    if not step.events.of("ordered", "effect_began", "hitched", "tied", "reshaped") or step.after.ended:
        return
    encounter = step.after
    waiting = {one.id for one in encounter.creatures if one.has_order and one.order.task == "travel"}
    for _ in range(4):
        later = take(encounter, step.atlas, do.EndRound())
        encounter = later.after
        waiting -= {who.id for event in later.events.of(*_PROGRESS) for who in event.creatures}
        waiting &= {one.id for one in encounter.creatures if one.has_order}
        if not waiting or encounter.ended:
            return
    raise AssertionError(f"{[encounter.find(one).name for one in waiting]} will wait for ever")


def it_can_be_imported(step):
    require_sound(step.after.copy())


INVARIANTS = (
    options_are_honest,
    overloads_are_rolled_for,
    company_stays_together,
    peril_has_a_way_out,
    events_match_the_state,
    endings_are_earned,
    orders_get_somewhere,
    it_can_be_imported,
)
