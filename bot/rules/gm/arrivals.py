"""Creatures joining and leaving."""

from itertools import count, islice
from zlib import crc32

from msgspec.structs import replace

from bot.rules.gm import seating
from bot.rules.gm.events import Joined, Removed, RolledInitiative
from bot.rules.hazards import cold, effects, hiding, placing
from bot.rules.model.actions import Add, Join, Remove
from bot.rules.model.creature import Creature, Side
from bot.rules.model.dice import Check
from bot.rules.model.encounter import MOST_CREATURES, MOST_HIDDEN, MOST_SEEN
from bot.rules.model.errors import Why, require
from bot.rules.model.grid import Square
from bot.rules.model.sheet import LONGEST_NAME
from bot.rules.world.checks import check
from bot.rules.world.scene import Scene


def join(scene: Scene, action: Join) -> None:
    if action.at:
        placing.require_room(scene, action.sheet.size, action.at)
        require(
            seating.may_join_at(scene.known, action.sheet, action.at),
            Why.NO_JOINING_THERE,
            square=action.at.name,
        )
    add(scene, Add(action.sheet, action.at, owner=action.owner))


def add(scene: Scene, action: Add) -> None:
    """Hidden creatures are counted, named and placed apart, so that a newcomer learns nothing of them."""
    model = Creature(1, action.sheet, scene.encounter.site.landing, action.sheet.hp)
    is_gms_foe = action.side is Side.FOE and action.owner is None
    if model.lives_under_ice and is_gms_foe and (action.under_ice or action.sheet.only_swims):
        action = replace(action, hidden=True)  # It cannot be seen through the ice.
    require_vacancies(scene, action.count, hidden=action.hidden)
    require(len(scene.encounter.creatures) + action.count <= MOST_CREATURES, Why.FULL, most=MOST_CREATURES)
    placing.require_room(scene, action.sheet.size, action.at or scene.encounter.site.landing)
    for at in islice(seating.seats(scene.known, action), action.count):
        _admit(scene, action, at)


def require_vacancies(scene: Scene, wanted: int, *, hidden: bool) -> None:
    most = MOST_HIDDEN if hidden else MOST_SEEN
    require(
        sum(one.hidden == hidden for one in scene.encounter.creatures) + wanted <= most, Why.FULL, most=most
    )


def _admit(scene: Scene, action: Add, at: Square) -> None:
    name = _free_name(scene, action.sheet.name, hidden=action.hidden, numbered=action.count > 1)
    sheet = replace(action.sheet, name=name)
    creature = Creature(_free_id(scene, name, action.hidden), sheet, at, sheet.hp, action.owner)
    creature.hidden, creature.load_size, creature.side = action.hidden, action.load_size, action.side
    scene.encounter.creatures.append(creature)
    make_way_for(scene, creature)
    cold.begin_enduring(scene.encounter, creature)
    scene.tell(Joined(creature.who, at, sheet.size))
    roll_initiative(scene, creature)
    placing.put(scene, creature, at, under_ice=action.under_ice)


def remove(scene: Scene, action: Remove) -> None:
    for creature in map(scene.creature, action.creatures):
        scene.tell(Removed(creature.who))
        hiding.part_company(scene, creature)
        scene.encounter.creatures.remove(creature)


def roll_initiative(scene: Scene, creature: Creature) -> None:
    if scene.encounter.rulings.initiative and not creature.is_object and creature.initiative is None:
        roll = check(scene, creature, Check.INITIATIVE, None)
        creature.initiative = roll.total
        scene.tell(RolledInitiative(creature.who, roll=roll))


def make_way_for(scene: Scene, creature: Creature) -> None:
    """A hidden namesake takes a number."""
    for other in scene.encounter.creatures:
        if other is not creature and other.name.casefold() == creature.name.casefold():
            require(other.hidden and not creature.hidden, Why.NAME_TAKEN, who=other.name)
            name = _free_name(scene, other.name, hidden=True, numbered=False)
            effects.set_sheet(scene, other, replace(other.own_sheet, name=name))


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
