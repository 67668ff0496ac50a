"""The GM's changes to a creature, and to the rulings."""

from msgspec import UNSET
from msgspec.structs import asdict, replace

from bot.rules.gm import arrivals, events
from bot.rules.hazards import cold, effects, health, hiding, placing
from bot.rules.hazards.creaks import CreakWatch
from bot.rules.hazards.displace import shift
from bot.rules.model.actions import Condition, Edit, Edits, SetRulings
from bot.rules.model.creature import Creature, Health, Side, Task
from bot.rules.model.errors import Why, require
from bot.rules.model.position import PRONE, STANDING, Depth, InWater, Position
from bot.rules.model.sheet import Sheet, Trait
from bot.rules.movement.events import LeftOut
from bot.rules.world import footing, teams
from bot.rules.world.scene import Scene

_PLAIN_TO_SEE = ("name", "size", "square", "condition", "side", "initiative roll")
_POSITIONS: dict[Condition, Position] = {
    Condition.STANDING: STANDING,
    Condition.PRONE: PRONE,
    Condition.SWIMMING: InWater(),
    Condition.TRAPPED: InWater(Depth.TRAPPED),
    Condition.SUNK: InWater(Depth.SUNK),
}


def edit_each(scene: Scene, action: Edits) -> None:
    if action.note:
        is_unseen = all(
            edit.hidden is not False and scene.creature(edit.creature).hidden for edit in action.edits
        )
        scene.tell(events.Narrated(action.note, secret=is_unseen))
    for edit in action.edits:
        if len(action.edits) > 1 and _is_past_healing(creature := scene.creature(edit.creature), edit):
            scene.tell(LeftOut(creature.who, Why.PAST_HEALING, secret=True))
        else:
            _edit(scene, edit, is_narrated=bool(action.note))
    if any(edit.initiative is not None for edit in action.edits) and not scene.encounter.rulings.initiative:
        set_rulings(scene, SetRulings(replace(scene.encounter.rulings, initiative=True)))


def _is_past_healing(creature: Creature, edit: Edit) -> bool:
    return bool(edit.healing) and edit.hp is None and not (creature.in_play or creature.is_object)


def _edit(scene: Scene, action: Edit, *, is_narrated: bool) -> None:
    """A creature is hidden before it is moved, and shown after, so that only one of its places is seen."""
    creature = scene.creature(action.creature)
    looked, told = _looks(creature), len(scene.events)
    if action.hidden and not creature.hidden:
        arrivals.require_vacancies(scene, 1, hidden=True)
        hiding.hide(scene, creature)
    if action.condition is Condition.TRAPPED and action.hidden is None:
        hiding.slip_under_ice(scene, creature)
    _announce(scene, creature, action, is_narrated=is_narrated)
    _change_numbers(scene, creature, action)
    _change_standing(scene, creature, action)
    if action.at:
        placing.put(scene, creature, action.at)
    _change_health(scene, creature, action)
    if action.condition:
        with health.watching(scene, creature):
            _impose(scene, creature, action.condition)
    if action.hidden is False and creature.hidden:
        hiding.reveal(scene, creature)
        CreakWatch(scene).listen(creature)
    creature.deeds += bool(action.at or action.condition)
    if _looks(creature) != looked and all(event.secret for event in scene.events[told:]):
        scene.tell(events.Edited(creature.who, {"condition": _looks(creature)}, is_narrated))


def _looks(creature: Creature) -> str:
    """What anyone can see of a change to numbers that are secret."""
    marks = {"flying": creature.aloft, "fatigued": creature.fatigued}
    return " + ".join([creature.health, *(word for word, is_so in marks.items() if is_so)])


def _announce(scene: Scene, creature: Creature, action: Edit, *, is_narrated: bool) -> None:
    """Players are told every change to their own creatures, and what they can see of the GM's."""
    changes: dict[bool, dict[str, str]] = {False: {}, True: {}}
    for field, value in _changes(creature, action).items():
        changes[creature.owner is None and field not in _PLAIN_TO_SEE][field] = _shown(value)
    for secret, listed in changes.items():
        if listed:
            scene.tell(events.Edited(creature.who, listed, is_narrated, secret=secret))


def _changes(creature: Creature, action: Edit) -> dict[str, object]:
    old, new = asdict(creature.own_sheet), asdict(action.sheet or creature.own_sheet)
    given: dict[str, object] = {
        "square": action.at and action.at.name,
        "condition": action.condition,
        "load": action.load_size,
        "bonus": action.bonus,
        "side": action.side,
        "initiative roll": action.initiative,
        "current hp": None if action.hp is None else min(action.hp, new["hp"]),
    }
    changed = {field: value for field, value in new.items() if value != old[field]}
    return changed | {field: value for field, value in given.items() if value is not None}


def _shown(value: object) -> str:
    if isinstance(value, frozenset):
        return " + ".join(sorted(value)) or "none"
    return str(getattr(value, "label", value))


def _change_numbers(scene: Scene, creature: Creature, action: Edit) -> None:
    with health.watching(scene, creature):
        if action.sheet:
            _change_sheet(scene, creature, action.sheet, sets_hp=action.hp is not None)
        if action.hp is not None:
            creature.hp, creature.killed, creature.breath.drowning = (
                min(action.hp, creature.sheet.hp),
                False,
                0,
            )
            creature.stable, creature.awake = action.condition is Condition.STABLE, False
    if action.bonus is not None:
        creature.bonus = action.bonus
    if action.load_size:
        bearer = teams.bearer_of(scene.encounter, creature)
        strain = footing.overload(scene, bearer)
        creature.load_size = None if action.load_size is creature.own_sheet.size else action.load_size
        if footing.overload(scene, bearer) > strain and not action.at:
            CreakWatch(scene).listen(bearer)


def _change_standing(scene: Scene, creature: Creature, action: Edit) -> None:
    """Who plays it, its side, and its place in the order."""
    if action.owner is not UNSET:
        creature.owner = action.owner
        scene.tell(events.HandedOver(creature.who, action.owner))
    creature.side = action.side or (Side.ALLY if action.owner else creature.side)
    if creature.side is Side.ALLY and creature.order and creature.order.task is Task.CHASE:
        creature.order = None
    if action.initiative is not None:
        creature.initiative, creature.tie_break = action.initiative, None


def _change_sheet(scene: Scene, creature: Creature, sheet: Sheet, *, sets_hp: bool) -> None:
    """Damage already taken stays taken. If that alone would drop it, the GM is told first."""
    old, before = creature.own_sheet, creature.health
    creature.hp += sheet.hp - old.hp
    effects.set_sheet(scene, creature, sheet)
    creature.nonlethal = min(creature.nonlethal, sheet.hp) if creature.is_living else 0
    is_dropped = creature.health is not before and not (creature.can_act or creature.health is Health.WELL)
    require(
        sets_hp or not is_dropped, Why.DEADLY_EDIT, who=creature.name, hp=creature.hp, health=creature.health
    )
    arrivals.make_way_for(scene, creature)
    if Trait.ENDURE_ELEMENTS not in old.traits:
        cold.begin_enduring(scene.encounter, creature)


def _change_health(scene: Scene, creature: Creature, action: Edit) -> None:
    for amount, nonlethal in ((action.damage, False), (action.nonlethal, True)):
        if amount:
            scene.tell(events.Hurt(creature.who, amount, nonlethal))
    health.hurt(scene, creature, action.damage, action.nonlethal)
    if action.healing:
        require(creature.in_play or creature.is_object, Why.PAST_HEALING, who=creature.name)
        scene.tell(events.Healed(creature.who, action.healing))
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
    if condition is Condition.SUNK:
        hiding.part_company(scene, creature)
    if condition in _POSITIONS:
        shift(scene, creature, _POSITIONS[condition])
    else:
        _impose_health(creature, condition)


def _impose_health(creature: Creature, condition: Condition) -> None:
    match condition:
        case Condition.WARM:
            cold.warm_up(creature)
        case Condition.EXPOSED:
            creature.cold.warm = False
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
        scene.tell(events.Ruled(name, int(value)))
    for creature in encounter.creatures if "initiative" in changes else ():
        if not action.rulings.initiative:
            creature.initiative = creature.tie_break = None
        arrivals.roll_initiative(scene, creature)
