"""What an imported encounter must satisfy beyond the ranges of its fields."""

import zlib
from collections.abc import Iterable, Iterator

import numpy as np
from msgspec import msgpack, structs, to_builtins

from bot.maps.art import is_art
from bot.parsing.names import is_clean
from bot.rules.book.iceberg import NARROWEST_BERG, kind_of
from bot.rules.model.cells import chunk_area, chunks_under, unpack
from bot.rules.model.creature import Creature
from bot.rules.model.encounter import Encounter
from bot.rules.model.grid import SQUARE_FEET, Area, Square
from bot.rules.model.sites import THICKEST_ICE, WIDEST_LAKE, Berg, Lake, Site
from bot.rules.model.sizes import Size
from bot.rules.model.terrain import Terrain
from bot.rules.verbs.first_aid import MOST_HELPERS
from bot.rules.world.atlas import MOST_CHUNKS
from bot.store.records import Entry
from bot.table.new_games import NARROWEST_LAKE

type Claim = tuple[bool, str]  # Whether it holds, and the fault if not.

LARGEST_STATE = 4 * 1024 * 1024
MOST_ROPES = 2_000
MOST_ROUNDS = 10**8
_LARGEST_COUNT = 10**11
_MOST_FEET_IN_A_ROUND = 10_000
_MOST_FEATURES_PAINTED = 10**5
_MOST_OLD_CHUNKS = 3 * MOST_CHUNKS  # Version 1 also kept whatever was looked at.
_MOST_SEA_SQUARES = 128
_ALLOWED: dict[str, list[int]] = {
    "terrain": list(Terrain),
    "crust": [0, Terrain.GRADUAL, Terrain.STEEP],
    "gauged": [0, *list(Size)[1:]],
    "creaked": [0, *Size],
    "pinhole": [0, Size.FINE, Size.DIMINUTIVE, Size.TINY],
}


def require_sound(encounter: Encounter) -> None:
    _require(_claims(encounter))


def require_room_for(chunks: dict[int, bytes]) -> None:
    _require([(len(chunks) <= _MOST_OLD_CHUNKS, "it has too much terrain")])


def require_sound_terrain(encounter: Encounter, chunks: dict[int, bytes]) -> None:
    require_room_for(chunks)
    require_room_for(encounter.edits)
    site, bounds = encounter.site, encounter.site.bounds
    if isinstance(site, Lake) and site.drawn:
        _require([(chunks.keys() >= set(chunks_under(bounds)), "some of its map is missing")])
    _require(
        (_is_on(bounds, chunk_area(key).corner) and _is_terrain(packed), "its terrain is unreadable")
        for key, packed in (*chunks.items(), *encounter.edits.items())
    )


def require_sound_entry(entry: Entry) -> None:
    _require(_log_claims(entry))


def _require(claims: Iterable[Claim]) -> None:
    """Raises ValueError, naming the first fault. Each claim is tested only if all before it hold."""
    for holds, fault in claims:
        if not holds:
            raise ValueError(fault)


def _log_claims(entry: Entry) -> Iterator[Claim]:
    yield _can_be_stored(entry), "a number in its log is too large"
    yield all(0 < event.round <= MOST_ROUNDS for event in entry.events), "its log has an impossible round"
    yield all(map(is_clean, _texts_in(to_builtins(entry)))), "its log holds characters that cannot be typed"


def _texts_in(plain: object) -> set[str]:
    texts, pending = set(), [plain]
    for value in pending:
        if isinstance(value, str):
            texts.add(value)
        elif isinstance(value, dict):
            pending += value.items()
        elif isinstance(value, list | tuple):
            pending += value
    return texts


def _claims(encounter: Encounter) -> Iterator[Claim]:
    bounds = encounter.site.bounds
    yield _can_be_stored(encounter), "a number is too large"
    state = msgpack.encode(structs.replace(encounter, edits={}))
    yield len(state) <= LARGEST_STATE, "it holds more than any game could"
    yield _has_room_to_count(encounter), "a clock or a counter is about to run out"
    yield _is_possible(encounter.site), "no such map can be made"
    yield encounter.piece is None or _is_on(bounds, encounter.piece.centre), "the berg is off its map"
    yield _is_on(bounds, *encounter.fixed_ropes), "a rope is fixed off the map"
    effects = [*encounter.clocks, *(effect for one in encounter.creatures for effect in one.effects)]
    yield all(is_clean(effect.name) for effect in effects), "an effect's name cannot be typed"
    yield all(map(is_clean, _texts_in(to_builtins(encounter.plot)))), "its scene's words cannot be typed"
    yield from _tie_claims(encounter)
    for creature in encounter.creatures:
        yield from _creature_claims(creature, bounds)
    yield all(0 <= feature < 2**32 for feature in encounter.found), "a crevasse is unknown"


def _tie_claims(encounter: Encounter) -> Iterator[Claim]:
    """Creatures are distinct, and ropes, riders and harnesses join ones that exist."""
    creatures = encounter.creatures
    hidden, names = {one.id: one.hidden for one in creatures}, {one.name.casefold() for one in creatures}
    yield len(hidden) == len(names) == len(creatures), "two creatures are the same"
    ropes = [(rope.holder, rope.end) for rope in encounter.ropes]
    yield len(set(map(frozenset, ropes))) == len(ropes) <= MOST_ROPES, "it has too many ropes"
    loads = [(one.id, other) for one in creatures for other in (one.carrier, one.puller) if other is not None]
    for one, other in (*ropes, *loads):
        yield one != other and {one, other} <= hidden.keys(), "a rope, harness or rider is tied to nobody"
        yield hidden[one] == hidden[other], "a hidden creature is tied to one in sight"
    yield (
        not any(_moves_itself(encounter, creature) for creature in creatures),
        "a creature carries or pulls itself",
    )


def _creature_claims(creature: Creature, bounds: Area) -> Iterator[Claim]:
    yield bool(creature.name.strip()) and is_clean(creature.name), "a name cannot be typed"
    yield creature.own_sheet.name == creature.name, "a creature has two names"
    yield creature.hp <= creature.sheet.hp, "a creature has more than its hit points"
    yield all(bounds.covers(creature.space_at(at)) for at in _places(creature)), "a creature is off the map"
    yield (
        _is_on(bounds, *filter(None, [creature.came_from, *(creature.last_move or ())])),
        "a move is off the map",
    )
    yield len(creature.aids) <= MOST_HELPERS, "a creature has too many helpers"


def _can_be_stored(value: object) -> bool:
    """JSON carries numbers of any length, and the store only 64 bits."""
    try:
        msgpack.encode(value)
    except OverflowError:
        return False
    return True


def _has_room_to_count(encounter: Encounter) -> bool:
    """A counter at the top of its range would pass it in play, and the game could never be loaded again."""
    counts = [encounter.seconds, *encounter.dice.thrown.values()]
    for one in encounter.creatures:
        counts += [one.astern, one.nonlethal, one.deeds, one.order.rounds_worked if one.order else 0]
        counts += [*structs.astuple(one.breath), *structs.astuple(one.cold)]
    feet = [feet for one in encounter.creatures for feet in (one.turn.run_up, one.turn.feet_left)]
    return (
        max(counts) <= _LARGEST_COUNT
        and max(feet, default=0) <= _MOST_FEET_IN_A_ROUND
        and max(encounter.round, encounter.dice.rerolls) <= MOST_ROUNDS
        and encounter.features_painted <= _MOST_FEATURES_PAINTED
    )


def _is_possible(site: Site) -> bool:
    sides = (site.columns * SQUARE_FEET, site.rows * SQUARE_FEET)
    if isinstance(site, Berg):
        fits = site.across <= sides[0] and max(sides) <= site.across + _MOST_SEA_SQUARES * SQUARE_FEET
        fits &= (
            site.across >= NARROWEST_BERG
            and site.kind is kind_of(site.across)
            and _is_on(site.bounds, site.summit, *site.trail)
        )
    else:
        fits = max(sides) <= WIDEST_LAKE and (site.sheet or site.drawn or min(sides) >= NARROWEST_LAKE)
        fits &= 0 < site.thinnest <= site.thickest and (not site.art or is_art(site.art))
    return fits and _is_on(site.bounds, site.landing)


def _is_on(bounds: Area, *squares: Square) -> bool:
    return all(bounds.contains(square) for square in squares)


def _places(creature: Creature) -> list[Square]:
    places = [creature.at, *creature.turn.crossed]
    places += [creature.order.goal, *creature.order.route] if creature.order else []
    return places + ([creature.climb.to, creature.climb.foot] if creature.climb else [])


def _moves_itself(encounter: Encounter, creature: Creature) -> bool:
    ahead: Creature | None = creature
    for _ in encounter.creatures:
        ahead = ahead and encounter.find(ahead.carrier or ahead.puller)
    return ahead is not None


def _is_terrain(packed: bytes) -> bool:
    try:
        cells = unpack(packed)
    except ValueError, zlib.error:
        return False
    in_range = all(np.isin(cells[field], allowed).all() for field, allowed in _ALLOWED.items())
    return in_range and bool(cells["thickness"].max() <= THICKEST_ICE)
