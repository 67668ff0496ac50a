"""The next step toward a scene's aim: reach its ward, take it up, and get everyone to safety."""

from collections.abc import Iterator
from itertools import pairwise

from bot.rules.endings import is_safe
from bot.rules.model.creature import Creature, Pace
from bot.rules.model.grid import SQUARE_FEET, Area, Square
from bot.rules.model.plot import Plot
from bot.rules.model.sheet import Trait
from bot.rules.model.terrain import IS_LAND
from bot.rules.movement import speeds
from bot.rules.movement.standing_orders import own_place
from bot.rules.verbs import stops
from bot.rules.verbs.declaration import Actor
from bot.rules.world import footing, ropes, teams
from bot.rules.world.visibility import Sight
from bot.table.table_view import TableView
from bot.views.controls.offers import Offers
from bot.views.message import Button

_LOOK_SQUARES = 2
_FEET_A_SQUARE_OF_ICE = 2 * SQUARE_FEET


def toward_the_aim(view: TableView, creature: Creature, *, fetches: bool = True) -> list[Button]:
    """Best first. There are none outside a scene, or for a creature that is already on its way."""
    sight, plot, ward = view.sight, view.sight.encounter.plot, _ward(view.sight)
    if not (plot and ward and creature.owner and creature.is_afoot) or creature.order or creature is ward:
        return []
    steps = _Steps(view, creature)
    leave = [*steps.leave(plot)]
    is_seen_to = _is_borne(ward) or is_safe(sight, plot, ward)
    return leave if is_seen_to or not fetches else [*steps.fetch(ward), *leave]


def is_down_for_the_ward(sight: Sight, creature: Creature) -> bool:
    """It is in a crevasse on purpose, and must not be led out empty-handed."""
    ward = _ward(sight)
    is_waiting = ward and not _is_borne(ward) and _is_in_crevasse(sight, ward)
    return bool(ward and is_waiting and creature.is_afoot and Actor(sight, creature).can_touch(ward))


class _Steps(Offers):
    def fetch(self, ward: Creature) -> Iterator[Button]:
        sight, creature, label = self.sight, self.creature, f"Go to {ward.name}"
        if take := self.do("hitch" if _is_hauled(ward) else "carry", at=ward.id):
            yield from take
            return
        route = [creature.at, *self.route_to(ward.id)]
        steps = ((here, self.actor.mover.step(here, there)) for here, there in pairwise(route))
        descents = ((here, step.climb) for here, step in steps if step and step.climb and step.climb.down)
        lip, climb = next(descents, (None, None)) if _is_in_crevasse(sight, ward) else (None, None)
        if climb is None or ropes.is_secured(sight, creature, climb):
            yield from self.walk(label, ward.id)
        else:
            yield from self.do("fix") if lip == creature.at else self.go(label, lip)

    def walk(self, label: str, goal: Square | int) -> Iterator[Button]:
        """Lying flat comes first if the way sets out over ice that has already given a warning."""
        if any(stops.is_on_doubtful_ice(self.actor, at) for at in self.route_to(goal)[:_LOOK_SQUARES]):
            yield from self.do("prone")
        yield from self.go(label, goal)

    def leave(self, plot: Plot) -> Iterator[Button]:
        sight, creature, safety = self.sight, self.creature, plot.safety
        loads = teams.towed_by(sight.encounter, creature)
        if all(is_safe(sight, plot, one) for one in (creature, *loads)):
            return
        land = sight.chart.search(safety.fit(creature.at, 1), lambda cells: IS_LAND[cells["terrain"]])
        refuge = next((at for at in land if safety.covers(Area.at(at))), None)
        if refuge and loads:
            yield from self._haul(own_place(sight, creature, refuge, set(), loads[-1].at))
        elif refuge:
            yield from self.walk("Make for safety", refuge)

    def _haul(self, goal: Square) -> Iterator[Button]:
        """One move a round, which keeps an action in hand to pull the load off ice that creaks."""
        if not self.creature.turn.actions_used:
            feet = speeds.feet_afoot(self.sight.encounter, self.creature, Pace.WALK)
            stretch = self.route_to(goal)[: max(1, int(feet) // _FEET_A_SQUARE_OF_ICE)]
            yield from self.go("Haul on, one move", stretch[-1] if stretch else None)


def fetcher(sight: Sight) -> Creature | None:
    """The players' creature that is best placed to bring the ward: able to take it up, near, and fast."""
    if (ward := _ward(sight)) is None:
        return None
    able = [
        one
        for one in sight.encounter.creatures
        if one.owner and one.in_party and one.can_act and one.is_afoot and one is not ward
        if _is_hauled(ward) or (one.size >= ward.size and not one.has(Trait.NO_HANDS))
    ]
    return min(able, key=lambda one: (one.feet_to(ward) + SQUARE_FEET) / (one.sheet.speed or 1), default=None)


def _ward(sight: Sight) -> Creature | None:
    plot = sight.encounter.plot
    return sight.encounter.find(plot.ward) if plot and not plot.ending else None


def _is_borne(ward: Creature) -> bool:
    """By someone, or by the water, which makes fetching it a rescue."""
    return bool(ward.carrier or ward.puller or ward.in_water)


def _is_in_crevasse(sight: Sight, creature: Creature) -> bool:
    return bool(footing.crevasse_under(footing.cells_under(sight.chart, creature)))


def _is_hauled(ward: Creature) -> bool:
    return ward.is_object and ward.size.span > 1
