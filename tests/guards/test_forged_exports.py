"""Each field of an export is changed and signed afresh. Whatever is accepted must play and draw."""

import json
from base64 import b64decode, b64encode
from contextlib import suppress
from copy import deepcopy
from functools import cache, reduce
from itertools import product
from operator import getitem
from random import Random

import msgspec
import numpy as np
import pytest
from msgspec import msgpack

from bot.discord_io import components
from bot.rules.events import Event
from bot.rules.gm.events import Blasted, Edited
from bot.rules.hazards.events import Creaked
from bot.rules.model.actions import Act, Drift, EndRound, Finish, Move, Shape, Spot, Spread, Wait
from bot.rules.model.cells import CELL, copied, pack, unpack
from bot.rules.model.creature import AidOffer, Creature, Effect, Order, Pace, Task
from bot.rules.model.dice import Check, Roll
from bot.rules.model.encounter import Rope
from bot.rules.model.errors import RefusedError, RuleError, Why
from bot.rules.model.position import STANDING, Climb, Depth, Face, InWater
from bot.rules.model.sheet import Sheet
from bot.rules.model.sites import BergKind, Landmark, Piece
from bot.rules.model.terrain import Terrain
from bot.rules.movement.events import LeftOut
from bot.rules.reducer import apply
from bot.rules.verbs.chances import options
from bot.rules.world.visibility import acting_sight, gm_sight, public_events
from bot.store.records import Entry, Game, Record
from bot.table.table_view import view_of
from bot.views import button_ids, log, status
from bot.views.channel import posts
from bot.views.controls import turn_controls
from bot.views.gm import gm_screen
from tests.contract import check_request
from tests.guards.exports import exported, files_of, imported, signed
from tests.marks import mostly_slow
from tests.rules.random_play import play

NUMBERS = (
    -(10**30),
    -100_000,
    -1,
    0,
    1,
    2,
    7,
    100,
    500,
    9_999,
    100_000,
    10**6,
    10**8,
    10**11,
    10**12,
    2**63 - 1,
    10**30,
)
TEXTS = ("", "*" * 32, "*" * 1_000, "AAAA", "99d99", "{x}")
ENUMS = (BergKind, Face, Why, Pace, Depth, Task)


@cache
def furnished(kind):
    """A game in which every optional part is present and every default is written out."""
    *_, (_, atlas, _, played, _) = play(kind, 2, 25)
    encounter = played.copy()
    encounter.creatures = one, other = [one for one in encounter.creatures if one.can_act][:2]
    for creature in encounter.creatures:
        creature.position, creature.puller = STANDING, None
        creature.hidden, creature.owner = False, 1
    swimmer = Creature(
        7, Sheet("Swimmer"), one.at, 10, position=InWater(Depth.TRAPPED if kind == "lake" else Depth.UNDER)
    )
    encounter.creatures.append(swimmer)
    beside = one.at._replace(y=max(1, one.at.y) - 1)
    one.order, one.aids, one.unsure_of = (
        Order(beside, route=[beside]),
        [AidOffer(other.id, encounter.round)],
        [beside],
    )
    one.last_move, one.came_from, one.initiative, one.turn.crossed = (beside, one.at), beside, 3, [beside]
    other.position = Climb(Face.CLIFF, other.at._replace(y=max(1, other.at.y) - 1), other.at, 20, 30)
    encounter.ropes, encounter.found, encounter.spotting = [Rope(one.id, other.id, True)], [1], 100
    encounter.piece = Piece(encounter.site.landing, 500) if kind == "super" else None
    encounter.fixed_ropes, encounter.clocks = [beside], [Effect("Dawn", 600)]
    one.effects, one.natural = [Effect("light", encounter.seconds)], one.sheet
    events = [
        Creaked(one.who, other.who, beside, roll=Roll(Check.SWIM, "1d20", 5, dc=9)),
        Edited(one.who, {"hp": "5"}),
        Blasted(Spread(beside, 15, Shape.LINE, (1, 0)), breaks_ice=False),
        LeftOut(one.who, Why.NO_ACTIONS, "gauge"),
    ]
    return json.loads(exported(encounter, atlas, []))["game"] | {
        "encounter": in_full(encounter),
        "log": in_full([Entry([msgspec.structs.replace(event, round=1) for event in events], 1)]),
    }


def in_full(value):
    if isinstance(value, list):
        return [*map(in_full, value)]
    plain = json.loads(msgspec.json.encode(value))
    if isinstance(value, msgspec.Struct):
        return plain | {name: in_full(field) for name, field in msgspec.structs.asdict(value).items()}
    return plain


def mutations(game):
    """(path, new value) for every field, and for every field of the terrain."""
    ids = [creature["id"] for creature in game["encounter"]["creatures"]]
    return [
        *changes_to(game, (), ids),
        *((("chunks",), chunks) for chunks in changed_terrain(game["chunks"])),
    ]


def changes_to(value, path, ids):
    is_table = path[-1:] in [("chunks",), ("edits",), ("thrown",)]
    if isinstance(value, dict | list):
        parts = list(value.items() if isinstance(value, dict) else enumerate(value[:3]))
        for key, inner in parts[: 1 if is_table else None]:
            yield from changes_to(inner, (*path, key), ids)
    yield from ((path, other) for other in alternatives(value, is_table, ids))


def alternatives(value, is_table, ids):
    match value:
        case dict():
            return [
                {str(key): one} for one in list(value.values())[:is_table] for key in (-1, 0, 999, 10**30)
            ]
        case list():
            return [[], value * 2, value * 300]
        case bool():
            return [not value]
        case str():
            return [member.value for enum in ENUMS if value in list(enum) for member in enum] or TEXTS
    return [*NUMBERS, *ids, None, True]


def changed_terrain(chunks):
    """Every other row becomes each terrain, with one of its fields at an extreme."""
    for terrain, field, largest in product(Terrain, CELL.names[1:], (False, True)):
        changed = {key: copied(unpack(b64decode(packed))) for key, packed in chunks.items()}
        for cells in changed.values():
            cells["terrain"][::2], cells[field][::2] = terrain, largest * np.iinfo(CELL[field]).max
        yield {key: b64encode(pack(cells)).decode() for key, cells in changed.items()}


def check_sendable(message):
    sent = components.arguments(message)
    body = {"embeds": [embed.to_dict() for embed in message.embeds], "content": message.content}
    body["components"] = sent["view"].to_components() if "view" in sent else []
    assert all(len(embed.description or "") <= 4_096 for embed in message.embeds)
    assert all(len(part["custom_id"]) <= 100 for row in body["components"] for part in row["components"])
    check_request("POST", "/channels/1/messages", body)


def play_and_draw(opening, earlier):
    encounter, atlas, events = opening
    check_sendable(gm_screen.start_message(gm_sight(encounter, atlas), events))
    check_sendable(log.log_message(earlier, button_ids.LogPage(0, None, True)))
    files_of(encounter, atlas, earlier)
    view = view_of(Game(1, 1, 1, Record((1,)), encounter, atlas), 1)
    check_sendable(status.status_message(view, encounter.creatures, 1))
    actions = [EndRound(3), Wait(600, -30, None), Drift(2, True, None), Spot(), Finish()]
    for creature in encounter.creatures:
        legal = {one.verb: one for one in options(acting_sight(encounter, atlas), creature)}
        actions += [Act((creature.id,), option.verb.name, option.target) for option in legal.values()]
        actions.append(Move((creature.id,), Landmark.LANDING))
    for creature in encounter.creatures[-1:]:
        check_sendable(turn_controls.pad_message(view, creature, button_ids.Stride.MOVE, [], []))
    for action in actions:
        with suppress(RuleError):
            after, events = apply(encounter, atlas, action)
            assert (
                after.copy() == after and msgpack.decode(msgpack.encode(events), type=list[Event]) == events
            )
            check_sendable(gm_screen.receipt(events))
            if isinstance(action, EndRound | Finish):
                view = view_of(Game(1, 1, 1, Record((1,)), after, atlas))
                check_sendable(posts.post_message(view, public_events(events)))


def forged(kind, path, value):
    game = deepcopy(furnished(kind))
    reduce(getitem, path[:-1], game)[path[-1]] = value
    return signed(game)


def is_accepted(kind, path, value):
    try:
        read = imported(forged(kind, path, value))
    except RefusedError:
        return False
    play_and_draw(*read)
    return True


@pytest.mark.parametrize("kind", mostly_slow(["lake", "growler"]))
@pytest.mark.thorough
def test_a_sample_of_forgeries(kind):
    assert is_accepted(kind, ("encounter", "round"), 7)
    sample = Random(1).sample(mutations(furnished(kind)), 40)
    assert {is_accepted(kind, *mutation) for mutation in sample} == {True, False}


@pytest.mark.soak
@pytest.mark.slow
@pytest.mark.parametrize("kind", ["lake", "growler", "super"])
def test_every_forgery(kind):
    assert {is_accepted(kind, *mutation) for mutation in mutations(furnished(kind))} == {True, False}


@pytest.mark.parametrize(
    ("path", "value", "cause"),
    [
        (("round",), 10**9, "about to run out"),
        (("seconds",), 10**12, "about to run out"),
        (("creatures", 0, "deeds"), 10**12, "about to run out"),
        (("creatures", 0, "turn", "run_up"), 100_000, "about to run out"),
        (("creatures", 0, "initiative"), 2**64, "too large"),
        (("creatures", 0, "hidden"), True, "hidden creature is tied"),
        (("creatures", 0, "puller"), 404, "tied to nobody"),
        (("creatures", 0, "at"), [16, 0], "off the map"),
        (("creatures", 0, "sheet", "swim"), 101, "<= 100"),
        (("site", "columns"), 1_057, "no such map"),
    ],
)
def test_what_could_not_be_typed_or_played_is_refused_with_the_cause(path, value, cause):
    with pytest.raises(RefusedError, match=cause):
        imported(forged("lake", ("encounter", *path), value))
