"""What a creature should do next, as buttons with the best first."""

from collections.abc import Iterator

from discord import ButtonStyle

from bot.rules.model.creature import Creature
from bot.rules.model.grid import SQUARE_FEET, Square, bearing, line
from bot.rules.model.position import Depth
from bot.rules.model.sites import Landmark
from bot.rules.movement.events import Obstacle
from bot.rules.verbs import scouting, stops
from bot.rules.verbs.chances import Option, each_target
from bot.rules.verbs.declaration import Actor
from bot.rules.verbs.registry import VERBS
from bot.rules.world import footing, ropes, teams, turns
from bot.table.table_view import TableView
from bot.views.controls.offers import Offers
from bot.views.controls.scene_steps import is_down_for_the_ward, toward_the_aim
from bot.views.creatures import is_in_trouble, predicament
from bot.views.message import Button

_FAIR_CHANCE = 0.5
_THROWING_FEET = 30  # Leaves some slack in a rope.
_LEAST_CHANCE_TO_BREAK = 0.25  # Below this, chopping is usually quicker.


def next_steps(
    view: TableView, creature: Creature, friend: Creature | None, *, is_warned: bool
) -> list[Button]:
    """`friend` is someone in trouble or at a standstill, for it to help. The first button stands out."""
    steps = _Steps(view, creature)
    if creature.has_order and not creature.in_water:
        buttons = [*steps.help_for(friend)] if friend and creature.is_afoot else []
    elif is_down_for_the_ward(view.sight, creature):
        buttons = toward_the_aim(view, creature)[:1] if turns.actions_left(creature) else []
    elif is_in_trouble(view.sight, creature):
        buttons = [*steps.first_aid(), *steps.ways_out()]
    else:
        own, aid = [*steps.ways_on()] if is_warned else [], [*steps.help_for(friend)] if friend else []
        is_own_first = friend and friend.can_act and stops.is_on_doubtful_ice(steps.actor)
        buttons = [*own[:2], *aid, *own[2:]] if is_own_first else aid + own
    distinct = list({button.control: button for button in buttons}.values())
    if distinct and distinct[0].style is ButtonStyle.secondary:
        distinct[0] = distinct[0]._replace(style=ButtonStyle.primary)
    return distinct


class _Steps(Offers):
    def ways_out(self) -> Iterator[Button]:
        """Of the water, of a crevasse, or off a face."""
        creature = self.creature
        yield from self.do("cut")
        if not predicament(self.sight, creature):
            return
        tries = sorted(self.options("swim", "climb", "glide"), key=_best_odds_first)
        likely = [one for one in tries if one.chance != 0 and (creature.in_water or _is_fair(one))]
        yield from self.buttons(likely)
        yield from self._make_for_land(can_climb=bool(tries))
        yield from self._through_ice(creature.at) if creature.is_trapped else self.do("piton")
        yield from self.buttons([one for one in tries if one not in likely])
        if turns.actions_left(creature):
            for partner in ropes.partners(self.sight.encounter, creature):
                yield from self.do("tie", at=partner.id)
            yield from self.do("dismount")
            if any(ropes.goes_taut(self.sight.encounter, creature, one.to) for one in self.actor.climbs):
                yield from self.do("untie")

    def first_aid(self) -> Iterator[Button]:
        """For a helpless friend who shares its plight, so that it does not leave them behind."""
        for feet, other in self.actor.others:
            if feet <= SQUARE_FEET and not other.can_act and is_in_trouble(self.sight, other):
                yield from self.do("stabilise", at=other.id)
                if not (other.carrier or ropes.partners(self.sight.encounter, other)):
                    yield from self.do("tie", at=other.id)
                    yield from self.do("carry", at=other.id) if not other.in_water else ()

    def ways_on(self) -> Iterator[Button]:
        """After a creak, a stop, a slip or a climb out."""
        creature, obstacle = self.creature, stops.obstacle_ahead(self.actor)
        team = [creature, *teams.towed_by(self.sight.encounter, creature)]
        on_bad_ice = [one for one in team if stops.is_on_doubtful_ice(Actor(self.sight, one))]
        if creature in on_bad_ice:
            yield from self._off_the_ice(team)
        elif on_bad_ice:
            yield from self._pull_clear(on_bad_ice[-1])
        if obstacle is None:
            yield from self._onward()
        elif obstacle is Obstacle.ROPE_TAUT:
            yield from self.do("untie")
        elif obstacle is Obstacle.TOO_HARD:
            yield from self._gear()
        elif creature.order:
            yield from self.go("Walk on", creature.order.goal) if creature.order.pace.is_hurried else ()
            yield from self.do("cut")
        yield from self.do("risk")
        yield from self.do("back", "prone") if on_bad_ice else self.do("stand")
        yield from self.do("jump", "back", "gauge", "stop") if creature.order else self.do("gauge")

    def help_for(self, friend: Creature) -> Iterator[Button]:
        sight, creature = self.sight, self.creature
        other = Actor(sight, friend)
        if stops.obstacle_ahead(other) is Obstacle.ROPE_TAUT:
            if ropes.rope_between(sight.encounter, creature, friend) and not creature.order:
                yield from self.go(f"Catch up with {friend.name}", friend.id)
            return
        yield from self.do("stabilise", "haul", at=friend.id)
        for load in teams.team_of(sight.encounter, friend):
            yield from self.do("cut", at=load.id) if load.in_water else ()
        climb = stops.climb_ahead(other) or next(iter(other.climbs), None)
        is_secured = ropes.is_secured(sight, friend, climb)
        if friend.is_trapped:
            yield from self._through_ice(friend.at)
        elif not friend.can_act:
            yield from self.do("tie", at=friend.id)
            yield from () if ropes.partners(sight.encounter, friend) else self._down_to(friend)
        elif not is_secured and ropes.can_brace(sight, creature, friend, climb):
            yield from self.do("throw", at=friend.id)
        yield from self.do("aid", at=friend.id)
        if not (is_secured or friend.astern or creature.order):
            yield from self._approach(friend)

    def _approach(self, friend: Creature) -> Iterator[Button]:
        """No nearer than it must, since whatever let the friend down may do the same for it."""
        creature, chart = self.creature, self.sight.chart
        if not friend.can_act or (friend.is_trapped and not footing.nearest_opening(chart, friend)):
            yield from self.go(f"Go to {friend.name}", friend.id)
        elif creature.feet_to(friend) > ropes.ROPE_FEET:
            way = line(creature.at, friend.at)
            near = (at for at in way if creature.space_at(at).feet_to(friend.space) <= _THROWING_FEET)
            yield from self.go(f"Get within a throw of {friend.name}", next(near, None))

    def _through_ice(self, at: Square) -> list[Button]:
        """From below, a first try at breaking it at least shows how thick it is."""
        breaks = list(each_target(self.actor, VERBS["break"], at=at))
        is_promising = any(
            self.creature.is_trapped if one.chance is None else one.chance >= _LEAST_CHANCE_TO_BREAK
            for one in breaks
        )
        smash, chop = self.buttons(breaks), self.do("chop", at=at)
        return smash + chop if is_promising else chop + smash

    def _off_the_ice(self, team: list[Creature]) -> Iterator[Button]:
        creature = self.creature
        label = "Crawl clear" if creature.prone else "Move clear"
        has_creaked = any(footing.heard_creaking(self.sight.chart, one) for one in team)
        back = self.do("back") if has_creaked else []
        clear = None if back else stops.clear_ground(self.actor)
        away = back or [*self.go(label, clear)]
        can_move_now = turns.actions_left(creature) or back
        yield from [*away, *self.do("prone")] if can_move_now else [*self.do("prone"), *away]

    def _pull_clear(self, load: Creature) -> Iterator[Button]:
        """A load follows its puller, so it is off the ice sooner by going on than by turning back."""
        at = self.creature.at
        if not self.creature.order and at != load.at:
            yield from self.go(f"Pull {load.name} clear", at.toward(bearing(load.at, at), load.size.span))

    def _onward(self) -> Iterator[Button]:
        """Gear comes before a climb that is likelier to fail than not."""
        is_in_vain = scouting.is_at_dead_end(self.sight.encounter, self.creature)
        for option in [] if is_in_vain else self.options("continue"):
            onward, gear = self.buttons([option]), [*self._gear()]
            yield from onward + gear if _is_fair(option) or len(onward) > 1 else gear + onward

    def _gear(self) -> Iterator[Button]:
        if climb := stops.climb_ahead(self.actor):
            if climb.down and not ropes.is_secured(self.sight, self.creature, climb):
                yield from self.do("fix")
            yield from self.do("piton", at=climb.to)

    def _down_to(self, friend: Creature) -> Iterator[Button]:
        """From the lip above it: fix a rope, and climb down that."""
        below = [one for one in self.actor.climbs if one.down and one.foot == friend.at]
        if climb := next(iter(below), None):
            is_secured = ropes.is_secured(self.sight, self.creature, climb)
            yield from self.do("climb", at=climb.to) if is_secured else self.do("fix")

    def _make_for_land(self, *, can_climb: bool) -> Iterator[Button]:
        creature = self.creature
        if (
            can_climb
            or creature.has_order
            or creature.depth not in (None, Depth.SURFACE)
            or self.actor.climbs
        ):
            return
        in_crevasse = footing.crevasse_under(footing.cells_under(self.sight.chart, creature))
        if self.sight.encounter.site.landmarks and not in_crevasse:
            yield from self.go("Swim for land", Landmark.SHORE)
        else:
            yield from self.go("Make for the edge", stops.nearest_footing(self.actor))


def _is_fair(option: Option) -> bool:
    return option.chance is None or option.chance >= _FAIR_CHANCE


def _best_odds_first(option: Option) -> float:
    return -1 if option.chance is None else -option.chance
