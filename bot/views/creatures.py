"""A creature's situation in words."""

from bot.rules import breath, cold, ropes
from bot.rules.model.cells import Terrain
from bot.rules.model.creature import Creature, Health, Place, Task
from bot.rules.world import footing
from bot.rules.world.visibility import Sight
from bot.views.message import plain, plural

_IN_WATER = {
    Place.SWIMMING: "in the water",
    Place.SUBMERGED: "under water",
    Place.TRAPPED: "trapped under the ice",
}


def predicament(sight: Sight, creature: Creature) -> str | None:
    """Where it is, if that is somewhere to get out of."""
    if creature.astern:
        return f"in the sea, {creature.astern} ft past the edge of the map"
    if creature.in_water:
        return "sunk" if creature.sunk else _IN_WATER[creature.place]
    if climb := creature.climb:
        return f"{int(climb.height)} ft up a {climb.top:g}-ft {climb.face}"
    crevasse = footing.crevasse_under(footing.cells_under(sight.chart, creature))
    return f"{footing.depth_of(crevasse)} ft down a crevasse" if crevasse and not creature.aloft else None


def notes_on(sight: Sight, creature: Creature) -> list[str]:
    """Whatever sets it apart from a healthy creature standing by itself."""
    encounter = sight.encounter
    carrier, puller = encounter.find(creature.carrier), encounter.find(creature.puller)
    partners = [plain(other.name) for other in ropes.partners(encounter, creature)]
    notes = [
        creature.hidden and "hidden",
        predicament(sight, creature),
        creature.health is not Health.WELL and ("destroyed" if creature.is_object else creature.health),
        creature.drowning and creature.in_play and "drowning",
        creature.prone and creature.can_act and "prone",
        creature.fatigued and creature.in_play and "fatigued",
        creature.aloft and "flying",
        creature.warm and "warm",
        carrier and f"on {plain(carrier.name)}",
        puller and f"hitched to {plain(puller.name)}",
        partners and f"roped to {', '.join(partners[:3])}",
        _footing(sight, creature),
        _order(creature),
    ]
    return [note for note in notes if isinstance(note, str)]


def hit_points(creature: Creature) -> str:
    nonlethal = f", {creature.nonlethal} nonlethal" if creature.nonlethal else ""
    return f"{creature.hp}/{creature.sheet.hp} hp{nonlethal}"


def clocks(creature: Creature) -> list[str]:
    """Breath and cold, for a creature in the water."""
    lines = []
    if creature.drowning:
        lines.append(f"🫧 Drowning: dead in {plural(breath.DEAD - creature.drowning, 'round')} without air")
    elif breath.is_out_of_air(creature):
        lines.append(f"🫧 No breath left: Con check DC {breath.next_dc(creature)} at the round's end")
    elif creature.under_water and breath.breathes(creature):
        lines.append(f"🫧 Breath: {plural(breath.breath_left(creature), 'round')} left")
    if creature.in_water and cold.feels_cold(creature):
        lines.append(f"🥶 Cold bites in {plural(cold.rounds_until_bite(creature), 'round')}")
    return lines


def _footing(sight: Sight, creature: Creature) -> str | None:
    cells = footing.cells_under(sight.chart, creature)
    if not any(cell.creaked or cell.fragile for cell in cells) or not footing.loads_ice(creature):
        return None
    if any(cell.fragile and cell.terrain == Terrain.ICE for cell in cells):
        return "⚠️ on fragile ice"
    return "⚠️ on ice that creaked" if footing.heard_creaking(sight.chart, creature) else None


def _order(creature: Creature) -> str | None:
    order = creature.order
    if order is None or order.halted:
        return None
    return "driving pitons" if order.task is Task.PITONS else f"heading for {order.goal.name}"
