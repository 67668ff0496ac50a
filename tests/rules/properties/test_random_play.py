"""What must hold after any run of actions."""

from random import Random

import pytest
from msgspec import msgpack

from bot.rules.events import Event
from bot.rules.model.actions import Act
from bot.rules.model.errors import RuleError
from bot.rules.model.position import Depth
from bot.rules.model.sheet import Trait
from bot.rules.reducer import apply
from bot.rules.verbs.chances import options
from bot.rules.verbs.registry import VERBS
from bot.rules.world import footing
from bot.rules.world.scene import Scene
from bot.rules.world.visibility import acting_sight, gm_sight
from tests.marks import mostly_slow
from tests.rules.random_play import KINDS, play


def check_game(kind, seed, length):
    rng = Random(seed)
    for before, atlas, action, after, events in play(kind, seed, length):
        saved = msgpack.encode(before)
        assert apply(before, atlas, action) == (after, events)
        assert msgpack.encode(before) == saved
        assert after.copy() == after
        assert msgpack.decode(msgpack.encode(events), type=list[Event]) == events
        check_company(after)
        for creature in after.creatures:
            check_creature(gm_sight(after, atlas), creature)
        if after.creatures and not after.ended and rng.random() < 0.2:
            check_options(after, atlas, rng.choice(after.creatures))


def check_company(encounter):
    creatures = encounter.creatures
    assert (
        len({one.id for one in creatures})
        == len({one.name.casefold() for one in creatures})
        == len(creatures)
    )
    ties = [(rope.holder, rope.end) for rope in encounter.ropes]
    assert len(set(map(frozenset, ties))) == len(ties)
    ties += [(one.id, other) for one in creatures for other in (one.carrier, one.puller) if other]
    for one, other in ties:
        assert one != other
        assert encounter.find(one).hidden == encounter.find(other).hidden


def check_creature(sight, creature):
    assert sight.chart.bounds.covers(creature.space)
    assert creature.hp <= creature.sheet.hp
    assert creature.under_water or not (creature.breath.used or creature.breath.drowning)
    assert creature.can_act or creature.order is None
    assert creature.in_water or not creature.astern
    assert not (creature.prone and (creature.in_water or creature.is_object))
    assert not (creature.climb and creature.in_water)
    if carrier := sight.encounter.find(creature.carrier):
        assert (creature.at, creature.depth) == (carrier.at, carrier.depth)
        return
    cells = footing.cells_under(sight.chart, creature)
    open_water = footing.is_open_water(cells, creature.size)
    if creature.depth is Depth.TRAPPED:
        assert footing.is_swimmable(cells) and not open_water
    elif not (creature.aloft or creature.climb or creature.has(Trait.WATER_WALK)):
        assert creature.in_water == open_water


def check_options(encounter, atlas, creature):
    """What is listed is accepted, and a verb or a creature that is left out is refused."""
    listed = {(one.verb.name, one.target) for one in options(acting_sight(encounter, atlas), creature)}
    for option in listed:
        apply(encounter, atlas, Act((creature.id,), *option))
    omitted = {(verb, None) for verb in VERBS.keys() - {verb for verb, _ in listed}}
    aimed = {verb for verb, target in listed if isinstance(target, int)}
    omitted |= {(verb, other.id) for verb in aimed for other in encounter.creatures}
    for option in omitted - listed:
        with pytest.raises(RuleError):
            apply(encounter, atlas, Act((creature.id,), *option))


@pytest.mark.parametrize("kind", KINDS)
def test_a_short_random_game_keeps_every_invariant(kind):
    check_game(kind, seed=1, length=120)


@pytest.mark.soak
@pytest.mark.slow
@pytest.mark.parametrize("kind", KINDS)
@pytest.mark.parametrize("seed", range(20))
def test_a_long_random_game_keeps_every_invariant(kind, seed):
    check_game(kind, seed, length=300)


def test_the_same_seed_and_actions_give_the_same_game():
    def story(seed):
        return [(after, events) for *_, after, events in play("sheet", seed, 60)]

    assert story(2) == story(2) != story(3)


@pytest.mark.parametrize("kind", mostly_slow(KINDS, 3))
def test_settling_only_the_disturbed_comes_to_the_same_as_settling_all(kind, monkeypatch):
    steps = list(play(kind, 3, 120))
    monkeypatch.setattr(Scene, "is_undisturbed", lambda *_: False)
    for before, atlas, action, after, events in steps:
        assert apply(before, atlas, action) == (after, events)
