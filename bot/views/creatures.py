"""A creature's situation in words."""

from bot.rules.hazards import cold, drowning, water
from bot.rules.model.creature import Creature, Effect, Health, Side, Task
from bot.rules.model.encounter import Encounter
from bot.rules.model.position import Depth
from bot.rules.model.terrain import Terrain
from bot.rules.world import footing, ropes, teams, turns
from bot.rules.world.visibility import Sight
from bot.views.message import a_or_an, joined, plain, plural
from bot.views.wording.hazards import time_in_words

_IN_WATER = {
    Depth.SURFACE: "in the water",
    Depth.UNDER: "under water",
    Depth.TRAPPED: "trapped under the ice",
    Depth.SUNK: "sunk",
}


def predicament(sight: Sight, creature: Creature) -> str | None:
    """Where it is, if that is somewhere to get out of."""
    if creature.astern:
        return f"in the sea, {water.feet_to_berg(sight, creature)} ft from the berg"
    if creature.is_trapped and creature.lives_under_ice:
        return "under the ice"
    if creature.depth:
        return _IN_WATER[creature.depth]
    if climb := creature.climb:
        return f"{int(climb.height)} ft up {a_or_an(climb.top)} {climb.top:g}-ft {climb.face}"
    crevasse = footing.crevasse_under(footing.cells_under(sight.chart, creature))
    return f"{footing.depth_of(crevasse)} ft down a crevasse" if crevasse and not creature.aloft else None


def is_in_trouble(sight: Sight, creature: Creature) -> bool:
    """One of the party who has a predicament, or pulls a load that is in the water."""
    if not (creature.in_play and creature.in_party) or _is_at_home(creature):
        return False
    if predicament(sight, creature):
        return True
    wet_loads = (one for one in sight.encounter.creatures if one.puller and one.in_water)
    return any(teams.leader_of(sight.encounter, load).id == creature.id for load in wet_loads)


def _is_at_home(creature: Creature) -> bool:
    """It needs no prompting to leave the water."""
    is_gms_fish = creature.sheet.only_swims and creature.owner is None and not creature.is_trapped
    return creature.in_water and (creature.lives_under_ice or is_gms_fish)


def actions_in_words(creature: Creature) -> str:
    left, feet = turns.actions_left(creature), int(creature.turn.feet_left)
    parts = joined(" and ", left and plural(left, "action"), feet and f"{feet} ft of movement")
    return f"{parts or 'No actions'} left"


def notes_on(sight: Sight, creature: Creature) -> list[str]:
    """Whatever sets it apart from a healthy creature standing by itself."""
    encounter = sight.encounter
    carrier, puller = encounter.find(creature.carrier), encounter.find(creature.puller)
    partners = [plain(other.name) for other in ropes.partners(encounter, creature)]
    notes = [
        creature.side is Side.FOE and "foe",
        creature.hidden and "hidden",
        predicament(sight, creature),
        creature.health is not Health.WELL and ("destroyed" if creature.is_object else creature.health),
        creature.breath.drowning and creature.in_play and "drowning",
        creature.prone and creature.can_act and "prone",
        creature.fatigued and creature.in_play and "fatigued",
        creature.aloft and "flying",
        creature.cold.warm and "warm",
        carrier and f"on {plain(carrier.name)}",
        puller and f"hitched to {plain(puller.name)}",
        partners and f"roped to {', '.join(partners[:3])}",
        warning := _footing(sight, creature),
        _order(creature) or (not warning and _stop(creature)),
        *(f"✨ {effect_in_words(encounter, effect)}" for effect in creature.effects),
    ]
    return [note for note in notes if isinstance(note, str)]


def effect_in_words(encounter: Encounter, effect: Effect) -> str:
    if effect.until is None:
        return plain(effect.name)
    left = effect.until - encounter.seconds
    return f"{plain(effect.name)} ({time_in_words(left) if left > 0 else 'last round'})"


def hit_points(creature: Creature) -> str:
    nonlethal = f", {creature.nonlethal} nonlethal" if creature.nonlethal else ""
    hp = max(creature.hp, 0) if creature.is_object else creature.hp
    return f"{hp}/{creature.sheet.hp} hp{nonlethal}"


def clocks(sight: Sight, creature: Creature) -> list[str]:
    """Breath and cold, while either is running."""
    lines = []
    if drowning.needs_air(creature):
        lines.append(f"🫧 {_breath(creature)}")
    if rounds := cold.rounds_until_bite(sight.encounter, creature):
        lines.append(f"🥶 Cold bites in {plural(rounds, 'round')}")
    return lines


def _breath(creature: Creature) -> str:
    if stage := creature.breath.drowning:
        return f"Drowning: dead in {plural(drowning.DEAD - stage, 'round')} without air"
    if rounds := drowning.breath_left(creature):
        return f"Breath: {plural(rounds, 'round')} left"
    return f"No breath left: Con check DC {drowning.next_dc(creature)} at the round's end"


def _footing(sight: Sight, creature: Creature) -> str | None:
    cells = footing.cells_under(sight.chart, creature)
    if not any(cell.creaked or cell.fragile for cell in cells) or not footing.loads_ice(creature):
        return None
    if any(cell.fragile and cell.terrain == Terrain.ICE for cell in cells):
        return "⚠️ on fragile ice"
    return "⚠️ on ice that creaked" if footing.heard_creaking(sight.chart, creature) else None


def _order(creature: Creature) -> str | None:
    order = creature.order
    if order and order.task is Task.CHASE:
        return "giving chase"
    if order is None or order.halted:
        return None
    return "driving pitons" if order.task is Task.PITONS else f"heading for {order.goal.name}"


def _stop(creature: Creature) -> str | None:
    return f"stopped short of {creature.order.goal.name}" if creature.order and creature.is_afoot else None
