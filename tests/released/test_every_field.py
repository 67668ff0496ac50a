"""Nothing that 1.0.0 stored is lost on the way to the live classes, however those have changed."""

import json
from copy import deepcopy
from functools import partial, reduce
from operator import getitem

import msgspec
import pytest

from bot.store import upgrades
from tests.released.stored import rows, unpack_database
from tests.store.schema import SCHEMAS

# Fields that a later version leaves out on purpose, as `field_of` names them, each with the reason.
DROPPED = {
    "events.chopped_through.amount": "the roll gives it",
    "events.figure_rolled.note": "the roll names the figure",
    "events.looked.note": "the roll says whether it noticed",
    "events.reshaped.at": "it is the corner of the area",
    "events.appeared.other": "it was never told, and the check before it names the spotter",
}
TABLES = ("thrown", "edits", "assumed")  # Their keys are data, not fields.


@pytest.fixture(scope="module")
def samples(tmp_path_factory):
    """By kind: each stored value, with the way to its upgraded form and the way to its live one."""
    path = unpack_database(tmp_path_factory.mktemp("released") / "floe.db")
    current = "SELECT id, encounter FROM games JOIN steps ON game_id = id AND steps.step = games.step"
    upgraders = {game: upgrades.EventUpgrader(1, encounter) for game, encounter in rows(path, current)}

    def of(kind, sql):
        ways = partial(upgrades.upgraded, 1, kind), partial(getattr(upgrades, f"live_{kind}"), 1)
        return [(value, *ways) for (value,) in rows(path, sql)]

    def live_events(game, events):
        entry = msgspec.json.decode(json.dumps({"events": events}), type=upgrades.OldEntry)
        return [one for page in upgraders[game].pages(entry, msgspec.json.decode) for one in page.events]

    return {
        "encounter": of("encounter", "SELECT encounter FROM steps ORDER BY game_id, step DESC"),
        "record": of("record", "SELECT record FROM games UNION ALL SELECT record FROM outbox"),
        "character": of("character", "SELECT character FROM characters"),
        "events": [
            (entry["events"], upgraders[game].upgraded, partial(live_events, game))
            for game, entry in rows(path, "SELECT game_id, entry FROM log")
        ],
    }


def leaves(value, path=()):
    if isinstance(value, dict | list):
        for key, inner in value.items() if isinstance(value, dict) else enumerate(value):
            yield from leaves(inner, (*path, key))
    elif value is not None:
        yield path


def field_of(kind, value, path):
    """Such as encounter.creatures.breath_used or events.walked.amount."""
    names = [key for before, key in zip(("", *path), path, strict=False) if before not in TABLES]
    prefix = [kind, value[path[0]]["kind"]] if kind == "events" else [kind]
    return ".".join([*prefix, *(name for name in names if isinstance(name, str))])


def matters(value, path, live):
    """Whether another value in that place is opened as something else, or is refused."""
    changed = deepcopy(value)
    holder = reduce(getitem, path[:-1], changed)
    old = holder[path[-1]]
    holder[path[-1]] = not old if isinstance(old, bool) else f"?{old}" if isinstance(old, str) else old + 1
    before = live(deepcopy(value))
    try:
        return live(changed) != before
    except upgrades.MISFITS:
        return True


def fields_that_do_not_matter(kind, samples):
    found, kept = set(), set()
    for value, _, live in samples:
        for field, path in {field_of(kind, value, path): path for path in leaves(value)}.items():
            found.add(field)
            if field not in kept and field not in DROPPED and matters(value, path, live):
                kept.add(field)
    return found - kept - DROPPED.keys()


def assert_holds(live, plain, path=""):
    """Every plain value is in the live one. A field that a step set and the classes lack would be ignored."""
    if isinstance(live, msgspec.Struct):
        config, fields = live.__struct_config__, msgspec.structs.fields(live)
        live = {config.tag_field: config.tag} | {one.encode_name: getattr(live, one.name) for one in fields}
    if isinstance(plain, dict):
        live = {str(key): value for key, value in live.items()}
        assert plain.keys() <= live.keys(), path
        for key, value in plain.items():
            assert_holds(live[key], value, f"{path}.{key}")
    elif isinstance(live, frozenset):
        assert live == set(plain), path
    elif isinstance(plain, list | tuple):
        for one, value in zip(live, plain, strict=True):
            assert_holds(one, value, path)
    else:
        assert msgspec.to_builtins(live) == plain, path


KINDS = ("encounter", "record", "character", "events")


@pytest.mark.parametrize("kind", KINDS)
@pytest.mark.thorough
def test_every_stored_field_has_a_bearing_on_what_is_opened(samples, kind):
    assert not fields_that_do_not_matter(kind, samples[kind])


@pytest.mark.parametrize("kind", KINDS)
def test_every_upgraded_value_is_in_the_live_classes(samples, kind):
    for value, upgraded, live in samples[kind][:: 5 if kind == "encounter" else 1]:
        assert_holds(live(deepcopy(value)), upgraded(deepcopy(value)), kind)


def test_a_step_that_drops_a_field_is_caught(samples):
    def forgetful(live, encounter):
        for creature in encounter["creatures"]:
            creature.pop("breath_used", None)
        return live(encounter)

    planted = [(value, None, partial(forgetful, live)) for value, _, live in samples["encounter"][:1]]
    assert "encounter.creatures.breath_used" in fields_that_do_not_matter("encounter", planted)


def test_the_samples_use_every_field_of_a_creature_and_most_kinds_of_event(samples):
    schema = (SCHEMAS / "1.txt").read_text("utf-8").splitlines()
    prefix = "encounter.creatures[item]."
    fields = {line.removeprefix(prefix).split()[0].strip(":") for line in schema if line.startswith(prefix)}
    used = {field for value, *_ in samples["encounter"] for one in value["creatures"] for field in one}
    assert {field for field in fields if field.isidentifier()} == used
    assert len({event["kind"] for events, *_ in samples["events"] for event in events}) == 130
