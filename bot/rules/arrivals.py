"""Creatures joining and leaving."""

from itertools import count, islice
from zlib import crc32

from msgspec.structs import replace

from bot.rules import cold, creaks, hiding
from bot.rules.checks import check
from bot.rules.model.actions import Add
from bot.rules.model.creature import Creature, Place
from bot.rules.model.dice import Check
from bot.rules.model.encounter import MOST_CREATURES
from bot.rules.model.errors import Why, require
from bot.rules.model.events import Happening
from bot.rules.model.grid import Area, Square
from bot.rules.model.sheet import LONGEST_NAME
from bot.rules.model.sizes import Size
from bot.rules.scene import Scene
from bot.rules.seating import seats
from bot.rules.settling import settle
from bot.rules.world import footing

MOST_HIDDEN = 50
MOST_SEEN = MOST_CREATURES - MOST_HIDDEN


def add(scene: Scene, action: Add) -> None:
    """Hidden creatures are counted, named and placed apart, so that a newcomer learns nothing of them."""
    creatures, most = scene.encounter.creatures, MOST_HIDDEN if action.hidden else MOST_SEEN
    alike = sum(creature.hidden == action.hidden for creature in creatures)
    require(action.count <= min(most - alike, MOST_CREATURES - len(creatures)), Why.FULL, most=most)
    _require_room(scene, action.sheet.size, action.at or scene.encounter.site.landing)
    for at in islice(seats(scene.known, action), action.count):
        _admit(scene, action, at)


def _admit(scene: Scene, action: Add, at: Square) -> None:
    name = _free_name(scene, action.sheet.name, hidden=action.hidden, numbered=action.count > 1)
    sheet = replace(action.sheet, name=name)
    creature = Creature(_free_id(scene, name, action.hidden), sheet, at, sheet.hp, action.owner)
    creature.hidden, creature.load_size = action.hidden, action.load_size
    scene.encounter.creatures.append(creature)
    make_way_for(scene, creature)
    cold.begin_enduring(scene.encounter, creature)
    scene.tell(Happening.JOINED, creature, at=at, note=sheet.size.label)
    roll_initiative(scene, creature)
    put(scene, creature, at)


def remove(scene: Scene, creature: Creature) -> None:
    hiding.part_company(scene.encounter, creature)
    scene.encounter.creatures.remove(creature)
    scene.tell(Happening.REMOVED, creature)


def put(scene: Scene, creature: Creature, at: Square) -> None:
    """Placed in open water, it is swimming: it did not fall in."""
    _require_room(scene, creature.size, at)
    creature.at = scene.chart.bounds.fit(at, creature.size.span)
    creature.order = creature.climb = creature.carrier = creature.came_from = None
    creature.astern, creature.sunk, creature.turn.crossed = 0, False, []
    afloat = footing.is_open_water(footing.cells_under(scene.known.chart, creature), creature.size)
    creature.place = Place.SWIMMING if afloat else Place.AFOOT
    settle(scene, creature)
    creaks.take_weight(scene, creature)


def _require_room(scene: Scene, size: Size, at: Square) -> None:
    bounds = scene.chart.bounds
    require(bounds.covers(Area.at(at)), Why.OFF_MAP, square=at.name, map=bounds.name)
    require(min(bounds.columns, bounds.rows) >= size.span, Why.NO_ROOM, size=size.label)


def roll_initiative(scene: Scene, creature: Creature) -> None:
    if scene.encounter.rulings.initiative and not creature.is_object:
        roll = check(scene, creature, Check.INITIATIVE, None)
        creature.initiative = roll.total
        scene.tell(Happening.INITIATIVE, creature, roll)


def make_way_for(scene: Scene, creature: Creature) -> None:
    """A hidden namesake takes a number."""
    for other in scene.encounter.creatures:
        if other is not creature and other.name.casefold() == creature.name.casefold():
            require(other.hidden and not creature.hidden, Why.NAME_TAKEN, who=other.name)
            other.sheet = replace(
                other.sheet, name=_free_name(scene, other.name, hidden=True, numbered=False)
            )


def _free_name(scene: Scene, wanted: str, *, hidden: bool, numbered: bool) -> str:
    taken = {one.name.casefold() for one in scene.encounter.creatures if hidden or not one.hidden}
    if not numbered and wanted.casefold() not in taken:
        return wanted
    names = (f"{wanted[: LONGEST_NAME - 4]} {number}" for number in count(1 if numbered else 2))
    return next(name for name in names if name.casefold() not in taken)


def _free_id(scene: Scene, name: str, hidden: bool) -> int:
    """From the name, since a running number would show how many creatures are hidden."""
    taken = {creature.id for creature in scene.encounter.creatures}
    return next(number for number in count(crc32(f"{hidden}{name}".encode()) + 1) if number not in taken)
