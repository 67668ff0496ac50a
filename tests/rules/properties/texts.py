"""What the rule texts say, worked out afresh from the stored facts, with none of the engine's helpers."""

from bot.rules.model.sheet import Trait
from bot.rules.model.sizes import Size
from bot.rules.model.terrain import Terrain

_NO_LOAD = {Trait.INCORPOREAL, Trait.WATER_WALK, Trait.ICE_WALKING}


def squares(creature, at=None):
    side = {Size.LARGE: 2, Size.HUGE: 3, Size.GARGANTUAN: 4, Size.COLOSSAL: 6}.get(creature.size, 1)
    at = at or creature.at
    return {at._replace(x=at.x + east, y=at.y + south) for east in range(side) for south in range(side)}


def feet_apart(one, other):
    """Between the nearest squares, with every second diagonal double."""
    gaps = (sorted((abs(a.x - b.x), abs(a.y - b.y))) for a in squares(one) for b in squares(other))
    return 5 * min(long + short // 2 for short, long in gaps) + abs(one.astern - other.astern)


def largest_borne(cell):
    """Table 4-7, and one category less beside a break."""
    inches = cell.thickness / 100
    return (
        Size.DIMINUTIVE
        + sum(inches >= top for top in (1, 2, 4, 6, 12, 24))
        + (inches > 48)
        - bool(cell.fragile)
    )


def riders(encounter, creature):
    direct = [one for one in encounter.creatures if one.carrier == creature.id]
    return direct + [further for one in direct for further in riders(encounter, one)]


def bearer(encounter, creature):
    return bearer(encounter, encounter.find(creature.carrier)) if creature.carrier else creature


def is_overloading(encounter, chart, creature):
    is_flying = Trait.FLYING in creature.sheet.traits and creature.can_act
    is_flying |= "levitate" in [effect.name for effect in creature.effects]
    if not creature.is_afoot or is_flying or creature.sheet.traits & _NO_LOAD:
        return False
    carried = [one for one in riders(encounter, creature) if Trait.INCORPOREAL not in one.sheet.traits]
    sizes = [(creature.load_size or creature.size) - creature.prone]
    sizes += [one.load_size or one.size for one in carried]
    cells = map(chart.cell, squares(creature))
    return any(cell.terrain == Terrain.ICE and max(sizes) > largest_borne(cell) for cell in cells)


def is_down_a_crevasse(chart, creature):
    cells = [chart.cell(at) for at in squares(creature)]
    return (
        creature.is_afoot and not creature.aloft and all(cell.terrain == Terrain.CREVASSE for cell in cells)
    )


def actions_left(creature):
    """The staggered and the disabled have one a round."""
    return (2 if creature.health == "well" else 1) - creature.turn.actions_used


def roped_to(encounter, creature):
    ends = [{rope.holder, rope.end} for rope in encounter.ropes]
    return {other for pair in ends if creature.id in pair for other in pair} - {creature.id}


def loads(encounter, creature):
    return [one for one in encounter.creatures if one.puller == creature.id]
