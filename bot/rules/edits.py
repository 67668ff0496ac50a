"""The GM's changes to a creature, and to the rulings."""

from msgspec import UNSET
from msgspec.structs import asdict

from bot.rules import arrivals, cold, creaks, health, hiding, ice
from bot.rules.model.actions import Condition, Edit, SetRulings
from bot.rules.model.creature import Creature, Place
from bot.rules.model.errors import Why, require
from bot.rules.model.events import LONGEST_NOTE, Happening
from bot.rules.model.sheet import Sheet, Trait
from bot.rules.scene import Scene
from bot.rules.world import footing

_PLAIN_TO_SEE = ("name", "size", "square", "condition")
_POSTURES = (Condition.STANDING, Condition.PRONE, Condition.SWIMMING, Condition.TRAPPED, Condition.SUNK)


def edit(scene: Scene, action: Edit) -> None:
    creature = scene.creature(action.creature)
    strain = ice.overload(scene, creature)
    if action.hidden:
        hiding.hide(scene, creature)
    _announce(scene, creature, action)
    _change_numbers(scene, creature, action)
    if action.hidden is False:
        hiding.reveal(scene, creature)
    if action.at or not scene.chart.bounds.covers(creature.space):
        arrivals.put(scene, creature, action.at or creature.at)
        strain = ice.overload(scene, creature)
    _change_health(scene, creature, action)
    if action.condition:
        with health.watching(scene, creature):
            _impose(scene, creature, action.condition)
    if ice.overload(scene, creature) > strain:
        creaks.take_weight(scene, creature)
    creature.deeds += bool(action.at or action.condition)


def _announce(scene: Scene, creature: Creature, action: Edit) -> None:
    """Players are told every change to their own creatures, and what they can see of the GM's."""
    notes: dict[bool, list[str]] = {False: [], True: []}
    for field, value in _changes(creature, action).items():
        secret = creature.owner is None and field not in _PLAIN_TO_SEE
        notes[secret].append(f"{field.replace('_', ' ')} {_shown(value)}")
    for secret, listed in notes.items():
        if listed:
            scene.tell(Happening.EDITED, creature, note=", ".join(listed)[:LONGEST_NOTE], secret=secret)


def _changes(creature: Creature, action: Edit) -> dict[str, object]:
    old, new = asdict(creature.sheet), asdict(action.sheet or creature.sheet)
    given: dict[str, object] = {
        "square": action.at and action.at.name,
        "condition": action.condition,
        "load": action.load_size,
        "bonus": action.bonus,
        "current hp": action.hp,
    }
    changed = {field: value for field, value in new.items() if value != old[field]}
    return changed | {field: value for field, value in given.items() if value is not None}


def _shown(value: object) -> str:
    if isinstance(value, frozenset):
        return " + ".join(sorted(value)) or "none"
    return str(getattr(value, "label", value))


def _change_numbers(scene: Scene, creature: Creature, action: Edit) -> None:
    if action.sheet:
        _change_sheet(scene, creature, action.sheet)
    if action.owner is not UNSET:
        creature.owner = action.owner
        scene.tell(Happening.HANDED_OVER, creature, amount=action.owner or 0)
    if action.bonus is not None:
        creature.bonus = action.bonus
    if action.load_size:
        creature.load_size = None if action.load_size is creature.size else action.load_size


def _change_sheet(scene: Scene, creature: Creature, sheet: Sheet) -> None:
    """Damage already taken stays taken."""
    old, creature.sheet = creature.sheet, sheet
    creature.hp += sheet.hp - old.hp
    creature.nonlethal = min(creature.nonlethal, sheet.hp) if creature.is_living else 0
    arrivals.make_way_for(scene, creature)
    if Trait.ENDURE_ELEMENTS not in old.traits:
        cold.begin_enduring(scene.encounter, creature)
    if sheet.size is not old.size:
        creature.order = creature.climb = creature.carrier = None
        creature.turn.crossed = []
        for rider in footing.carried_by(scene.encounter, creature):
            rider.carrier = None


def _change_health(scene: Scene, creature: Creature, action: Edit) -> None:
    if action.hp is not None:
        with health.watching(scene, creature):
            creature.hp, creature.killed, creature.drowning = min(action.hp, creature.sheet.hp), False, 0
            creature.stable, creature.awake = action.condition is Condition.STABLE, False
    for amount, kind in ((action.damage, "lethal"), (action.nonlethal, "nonlethal")):
        if amount:
            scene.tell(Happening.HURT, creature, amount=amount, note=kind)
    health.hurt(scene, creature, action.damage, action.nonlethal)
    if action.healing:
        require(creature.in_play or creature.is_object, Why.PAST_HEALING, who=creature.name)
        scene.tell(Happening.HEALED, creature, amount=action.healing)
        health.heal(creature, action.healing)


def _impose(scene: Scene, creature: Creature, condition: Condition) -> None:
    cells = footing.cells_under(scene.chart, creature)
    afloat = footing.is_open_water(cells, creature.size)
    possible = {
        Condition.STANDING: not afloat,
        Condition.PRONE: not (creature.in_water or creature.is_object),
        Condition.WARM: not creature.in_water,
        Condition.SWIMMING: afloat,
        Condition.TRAPPED: footing.is_swimmable(cells) and not afloat,
        Condition.SUNK: creature.in_water and not creature.in_play,
    }
    require(possible.get(condition, True), Why.WRONG_PLACE, who=creature.name, condition=condition)
    if condition in _POSTURES:
        _impose_posture(scene, creature, condition)
    else:
        _impose_health(creature, condition)


def _impose_posture(scene: Scene, creature: Creature, condition: Condition) -> None:
    match condition:
        case Condition.STANDING | Condition.PRONE:
            creature.prone, creature.place = condition is Condition.PRONE, Place.AFOOT
        case Condition.SWIMMING | Condition.TRAPPED:
            creature.place, creature.sunk = Place(condition), False
        case Condition.SUNK:
            hiding.part_company(scene.encounter, creature)
            creature.sunk = True


def _impose_health(creature: Creature, condition: Condition) -> None:
    match condition:
        case Condition.WARM:
            cold.warm_up(creature)
        case Condition.EXPOSED:
            creature.warm = False
        case Condition.FATIGUED:
            creature.tired = True
        case Condition.RESTED:
            creature.tired = creature.frostbitten = False
        case Condition.STABLE:
            creature.stable = True
        case Condition.DEAD:
            creature.killed = True


def set_rulings(scene: Scene, action: SetRulings) -> None:
    encounter = scene.encounter
    old, encounter.rulings = encounter.rulings, action.rulings
    scene.ground.refresh()
    changes = {name: value for name, value in asdict(action.rulings).items() if value != getattr(old, name)}
    if action.temperature is not None:
        encounter.temperature = changes["temperature"] = action.temperature
    for name, value in changes.items():
        scene.tell(Happening.RULED, note=name, amount=int(value))
    for creature in encounter.creatures if "initiative" in changes else ():
        arrivals.roll_initiative(scene, creature)
