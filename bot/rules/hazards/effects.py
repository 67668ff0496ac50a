"""Spells and other effects that run out, and the GM's clocks."""

from collections.abc import Callable, Iterator

from msgspec.structs import replace

from bot.rules.hazards import placing
from bot.rules.hazards.creaks import CreakWatch
from bot.rules.hazards.events import EffectBegan, EffectEnded, EffectEnding, FloatedDown
from bot.rules.model.actions import Affect
from bot.rules.model.creature import LEVITATE, MOST_EFFECTS, Breath, Creature, Effect
from bot.rules.model.encounter import ROUND_SECONDS, Encounter
from bot.rules.model.errors import Why, require
from bot.rules.model.sheet import Sheet, Trait
from bot.rules.world import footing, teams
from bot.rules.world.scene import Scene

FLY_SPEED = 60
RESISTANCE = 10


def _granting(trait: Trait) -> Callable[[Sheet], Sheet]:
    return lambda sheet: replace(sheet, traits=sheet.traits | {trait})


def _resized(sheet: Sheet, sizes: int) -> Sheet:
    """Each size up is +2 Strength, −2 Dexterity and −4 more on Stealth."""
    changes = {"swim": 1, "climb": 1, "reflex": -1, "acrobatics": -1, "initiative": -1, "stealth": -5}
    skills = {skill: min(max(getattr(sheet, skill) + sizes * by, -50), 100) for skill, by in changes.items()}
    strength = sheet.strength and min(max(sheet.strength + 2 * sizes, 1), 100)
    return replace(sheet, size=sheet.size.shifted(sizes), strength=strength, **skills)


_flying = _granting(Trait.FLYING)
# What each does to a sheet, in the order that they are applied. Any other name is only a label.
SPELLS: frozendict[str, Callable[[Sheet], Sheet]] = frozendict(
    {
        LEVITATE: lambda sheet: replace(_flying(sheet), speed=0),
        "air walk": _flying,
        "fly": lambda sheet: replace(_flying(sheet), fly_speed=max(sheet.fly_speed, FLY_SPEED)),
        "water walk": _granting(Trait.WATER_WALK),
        "water breathing": _granting(Trait.NO_BREATH),
        "feather fall": _granting(Trait.FEATHER_FALL),
        "endure elements": _granting(Trait.CONSTANT_ENDURE_ELEMENTS),
        "resist cold": lambda sheet: replace(sheet, cold_resistance=max(sheet.cold_resistance, RESISTANCE)),
        "light": _granting(Trait.LIGHT),
        "darkvision": _granting(Trait.DARKVISION),
        "enlarge person": lambda sheet: _resized(sheet, 1),
        "reduce person": lambda sheet: _resized(sheet, -1),
    }
)


def affect(scene: Scene, action: Affect) -> None:
    """An effect that is given again starts afresh."""
    effect = Effect(action.name, None if action.seconds is None else scene.encounter.seconds + action.seconds)
    holders: list[Creature | None] = [*map(scene.creature, action.creatures)] or [None]
    if action.seconds == 0:
        ended = [
            (one, old)
            for one in holders
            for old in _effects_on(scene.encounter, one)
            if _is_same(old, effect)
        ]
        require(ended, Why.NO_SUCH_EFFECT, name=action.name)
        for holder, old in ended:
            _end(scene, holder, old)
        return
    for holder in holders:
        effects = _effects_on(scene.encounter, holder)
        effects[:] = [*(old for old in effects if not _is_same(old, effect)), effect]
        require(len(effects) <= MOST_EFFECTS, Why.TOO_MANY_EFFECTS, most=MOST_EFFECTS)
        scene.tell(EffectBegan(holder.who if holder else None, effect.name, action.seconds))
        if holder:
            size = _enchanted(holder, holder.own_sheet).size
            require(placing.corner_for(scene, holder, size), Why.NO_ROOM_TO_GROW, who=holder.name)
            set_sheet(scene, holder, holder.own_sheet)


def _enchanted(creature: Creature, sheet: Sheet) -> Sheet:
    names = {effect.name for effect in creature.effects}
    if "air walk" in names:
        names.discard(LEVITATE)
    for name, change in SPELLS.items():
        sheet = change(sheet) if name in names else sheet
    return sheet


def set_sheet(scene: Scene, creature: Creature, own: Sheet) -> None:
    """Give a creature its own sheet, as its effects change it. The ice creaks if its load grows."""
    bearer, size = teams.bearer_of(scene.encounter, creature), creature.size
    strain, sheet = footing.overload(scene, bearer), _enchanted(creature, own)
    corner = placing.corner_for(scene, creature, sheet.size) or creature.at
    creature.sheet, creature.natural = sheet, None if sheet == own else own
    if not creature.breathes:
        creature.breath = Breath()
    if creature.size is not size:
        placing.resize(scene, creature, corner)
    if (creature.size is size or creature.carrier) and footing.overload(scene, bearer) > strain:
        CreakWatch(scene).listen(bearer)


def expire(scene: Scene) -> None:
    for holder, effect, until in list(_timed(scene.encounter)):
        if until <= scene.encounter.seconds:
            _end(scene, holder, effect)


def warn_of_endings(scene: Scene) -> None:
    """As a round ends, of whatever has only the next round left."""
    for holder, effect, until in _timed(scene.encounter):
        if until <= scene.encounter.seconds + ROUND_SECONDS:
            scene.tell(EffectEnding(holder.who if holder else None, effect.name))


def next_ending(encounter: Encounter) -> int | None:
    """The second at which the first clock, or effect in plain sight, runs out."""
    return min(
        (until for holder, _, until in _timed(encounter) if not (holder and holder.hidden)), default=None
    )


def _timed(encounter: Encounter) -> Iterator[tuple[Creature | None, Effect, int]]:
    for holder in (None, *encounter.creatures):
        yield from (
            (holder, one, one.until) for one in _effects_on(encounter, holder) if one.until is not None
        )


def _end(scene: Scene, holder: Creature | None, effect: Effect) -> None:
    _effects_on(scene.encounter, holder).remove(effect)
    scene.tell(EffectEnded(holder.who if holder else None, effect.name))
    if holder:
        was_aloft = holder.aloft
        set_sheet(scene, holder, holder.own_sheet)
        crevasse = footing.crevasse_under(footing.cells_under(scene.known.chart, holder))
        if crevasse and was_aloft and holder.is_afoot and not holder.aloft:  # A spell lets go gently.
            scene.tell(FloatedDown(holder.who, holder.at, footing.depth_of(crevasse)))


def _effects_on(encounter: Encounter, holder: Creature | None) -> list[Effect]:
    return holder.effects if holder else encounter.clocks


def _is_same(one: Effect, other: Effect) -> bool:
    return one.name.casefold() == other.name.casefold()
