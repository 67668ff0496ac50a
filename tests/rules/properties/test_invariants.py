"""The invariants hold through mixed random play, and each of them catches the fault that it is there for."""

import ast
from collections import Counter
from pathlib import Path

import pytest

import bot
from bot.rules import rounds
from bot.rules.gm import editing
from bot.rules.hazards import hiding
from bot.rules.model import actions as do
from bot.rules.model.errors import Why
from bot.rules.model.sizes import Size
from bot.rules.verbs import own_turn
from bot.rules.verbs.registry import VERBS
from bot.rules.world import ropes, teams
from bot.views.controls import advice
from tests.rules.properties import invariants
from tests.rules.properties.mixed_play import SCENES, mixed_play, take
from tests.rules.properties.promises import PROMISES
from tests.rules.random_play import KINDS
from tests.rules.scenes import HOPELESS, SURE, berg, hole, sheet, square

MIXTURE = {
    "rider",
    "sled",
    "rope",
    "big",
    "hidden",
    "river",
    "berg",
    "initiative",
    "party",
    "join",
    "edit",
    "wet",
}


def features_of(step):
    """Those that an accepted action really involved."""
    changed = [one for one in step.after.creatures if one != step.before.find(one.id)]
    moved = [one for one in changed if (old := step.before.find(one.id)) and old.at != one.at]
    roped = {end for rope in step.after.ropes for end in (rope.holder, rope.end)}
    features = {
        "rider": any(one.carrier for one in moved),
        "sled": any(one.puller for one in moved),
        "rope": any(one.id in roped for one in moved),
        "big": any(one.size > Size.MEDIUM for one in moved),
        "hidden": any(one.hidden for one in moved),
        "wet": any(one.in_water for one in moved),
        "river": step.events.of("carried_off") and getattr(step.after.site, "river", False),
        "berg": moved and hasattr(step.after.site, "summit"),
        "initiative": moved and step.after.rulings.initiative,
        "party": changed and isinstance(step.action, do.Act) and len(step.action.creatures) > 1,
        "join": changed and isinstance(step.action, do.Join),
        "edit": changed and isinstance(step.action, do.Edits),
        "scout": moved and isinstance(step.action, do.Scout),
        "risk": changed and getattr(step.action, "verb", None) == "risk",
        "sent": moved and isinstance(step.action, do.Follow),
        "won": any(event.won for event in step.events.of("concluded")),
        "lost": any(not event.won for event in step.events.of("concluded")),
    }
    return {name for name, is_there in features.items() if is_there}


def check_games(seed, length, kinds=KINDS):
    met = Counter()
    for kind in kinds:
        for number, step in enumerate(mixed_play(kind, seed, length)):
            try:
                for invariant in invariants.INVARIANTS:
                    invariant(step)
            except AssertionError as error:
                error.add_note(f"{kind}, seed {seed}, step {number}: {step.action}")
                raise
            met.update(features_of(step))
    return met


@pytest.mark.thorough
def test_short_mixed_games_keep_every_invariant():
    assert check_games(seed=1, length=50).keys() >= MIXTURE


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(4))
def test_long_mixed_games_keep_every_invariant(seed):
    assert check_games(seed, length=200).keys() >= MIXTURE - {"river"} | {"scout", "sent"}


@pytest.mark.slow
def test_scenes_keep_every_invariant_up_to_their_endings_and_after():
    met = {feature for seed in range(2) for feature in check_games(seed, length=150, kinds=SCENES)}
    assert met >= {"won", "lost", "scout", "risk"}


def test_every_verb_makes_a_promise():
    assert PROMISES.keys() == VERBS.keys()


def backing_off_with_no_movement():
    game = sheet(60)
    game.add("Ada", "A5")
    return game, do.Move((game["Ada"].id,), square("G5"))


def continuing_while_on_the_way():
    game, _ = backing_off_with_no_movement()
    return game, do.Move((game["Ada"].id,), square("Z5"))


def an_order_that_ends_on_creaking_ice():
    game = sheet(60)
    game.freeze("J1:J26", 3)
    game.add("Ada", "A5", perception=SURE)
    game.move("Ada", "Z5")
    for _ in range(2):
        game.tick()
    return game, do.EndRound()


def walking_to_the_ropes_end():
    game = berg()
    game.add("Ada", "A5")
    game.add("Bo", "B5")
    game.act("Ada", "tie", "Bo")
    game.tick()
    return game, do.Move((game["Bo"].id,), square("Z5"))


def riding_off():
    game = berg()
    game.add("Ada", "A5")
    game.add("Horse", "B5", size=Size.LARGE)
    game.act("Ada", "ride", "Horse")
    return game, do.Move((game["Horse"].id,), square("H5"))


def hopeless_in_the_water():
    game = hole(climb=HOPELESS)
    return game, do.Spot()


def appearing_elsewhere():
    game = sheet(60)
    game.add("Wolf", "C3", owner=None, hidden=True)
    return game, do.Edits((do.Edit(game["Wolf"].id, at=square("H8"), hidden=False),))


def _skips_the_rolls(scene):
    rounds._follow_orders(scene)
    scene.tell(rounds.RoundEnded())


def _appears_first(scene, action, edit=editing.edit_each):
    hiding.reveal(scene, scene.creature(action.edits[0].creature))
    edit(scene, action)


@pytest.mark.parametrize(
    ("invariant", "scene", "fault", "complaint"),
    [
        (
            "options_are_honest",
            backing_off_with_no_movement,
            (own_turn._Retracing, "obstacle", lambda *_: None),
            "only did",
        ),
        (
            "options_are_honest",
            continuing_while_on_the_way,
            (own_turn.Continue, "obstacle", lambda *_: Why.NOT_NOW),
            "untruly",
        ),
        (
            "overloads_are_rolled_for",
            an_order_that_ends_on_creaking_ice,
            (rounds, "end_round", _skips_the_rolls),
            "No ice roll",
        ),
        (
            "company_stays_together",
            walking_to_the_ropes_end,
            (ropes, "stretched", lambda *_, **__: []),
            "stretched",
        ),
        ("company_stays_together", riding_off, (teams, "carried_by", lambda *_: []), "off its mount"),
        (
            "peril_has_a_way_out",
            hopeless_in_the_water,
            (advice, "advice_for", lambda *_: "Climb out."),
            "stuck",
        ),
        ("events_match_the_state", appearing_elsewhere, (editing, "edit_each", _appears_first), "is at H8"),
    ],
)
def test_each_invariant_fails_on_the_fault_that_prompted_it(invariant, scene, fault, complaint, monkeypatch):
    (game, action), check = scene(), getattr(invariants, invariant)
    check(take(game.encounter, game.atlas, action))
    monkeypatch.setattr(*fault)
    with pytest.raises(AssertionError, match=complaint):
        check(take(game.encounter, game.atlas, action))


def test_only_displace_changes_where_a_creature_is():
    """The others write to an event that is still being told, or to a copy that rehearses a route."""
    root = Path(bot.__file__).parent.parent
    writes = {
        (path.name, ast.unparse(node.value))
        for path in [*root.glob("bot/**/*.py"), *root.glob("cogs/*.py")]
        for node in ast.walk(ast.parse(path.read_text()))
        if isinstance(node, ast.Attribute)
        and isinstance(node.ctx, ast.Store)
        and node.attr in ("at", "position")
    }
    assert writes == {
        ("displace.py", "creature"),
        ("displace.py", "mover"),
        ("travel.py", "self.progress"),
        ("running.py", "told"),
        ("itinerary.py", "copy"),
        ("itinerary.py", "self._copy"),
    }
