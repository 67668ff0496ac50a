"""Prompts for whoever is in trouble or has just been stopped, with a button for each way out."""

from collections.abc import Iterator
from itertools import islice

from discord import Embed

from bot.maps import token_labels
from bot.rules.events import Event
from bot.rules.model.creature import Creature
from bot.rules.model.position import Depth
from bot.rules.model.sheet import Trait
from bot.rules.movement.events import Obstacle
from bot.rules.verbs import stops
from bot.rules.verbs.declaration import Actor
from bot.rules.world import ropes, teams
from bot.table.table_view import TableView
from bot.views.advice import advice_for, calls_for_advice, outlook
from bot.views.creatures import clocks, hit_points, is_in_trouble, predicament
from bot.views.message import DEEP_BLUE, MOST_IN_ROW, MOST_ROWS, Button, bold, fit, joined
from bot.views.next_steps import next_steps

_ROOM = 1_400
_MOST_DESCRIBED = 10
_PROMPT_ROWS = MOST_ROWS - 1
_MOST_RESCUERS = 2
_MOST_ASKED = 8  # Working out a creature's buttons may mean finding a route.
_LONGEST_SIGNATURE = 16
# Worst first.
_TITLES = {
    Depth.TRAPPED: "🧊 Trapped under the ice",
    Depth.UNDER: "🌊 In the water",
    Depth.SURFACE: "🌊 In the water",
    None: "🧗 In a tight spot",
}


def in_trouble(view: TableView, creatures: list[Creature]) -> list[Creature]:
    """The players' before the GM's, and then the worst off first. A sled brings its team with it."""
    sight = view.sight
    pullers = [teams.leader_of(sight.encounter, one) for one in creatures if one.puller and one.in_water]
    troubled = {one.id: one for one in [*creatures, *pullers] if is_in_trouble(sight, one)}
    return sorted(troubled.values(), key=lambda one: (one.owner is None, list(_TITLES).index(one.depth)))


def trouble_embeds(view: TableView, troubled: list[Creature], events: list[Event] | None) -> list[Embed]:
    """One embed for them all, or none. Advice comes with the `events` that begin a plight, or when asked."""
    if not troubled:
        return []
    sight, paragraphs, given = view.sight, [], set[str]()
    for creature in troubled[:_MOST_DESCRIBED]:
        advice = advice_for(sight, creature) if events is None or calls_for_advice(creature, events) else ""
        lines = _headline(view, creature), *clocks(sight, creature), outlook(sight, creature)
        paragraphs.append(joined("\n", *lines, advice not in given and advice) + "\n")
        given.add(advice)
    text = fit(paragraphs, _ROOM, "/status", unlisted=len(troubled[_MOST_DESCRIBED:])).strip()
    worst = min((creature.depth for creature in troubled), key=list(_TITLES).index)
    return [Embed(title=_TITLES[worst], description=text, colour=DEEP_BLUE)]


def prompt_rows(view: TableView, troubled: list[Creature], warned: list[Creature]) -> list[list[Button]]:
    """A row each while there is room, then second rows. The rest use the My turn button."""
    offers = list(islice(filter(None, _offers(view, troubled, warned)), _PROMPT_ROWS))
    rows, spare = [], _PROMPT_ROWS - len(offers)
    for buttons in offers:
        rows.append(buttons[:MOST_IN_ROW])
        if buttons[MOST_IN_ROW:] and spare:
            rows.append(buttons[MOST_IN_ROW : 2 * MOST_IN_ROW])
            spare -= 1
    return rows


def steps_for(view: TableView, creature: Creature) -> list[Button]:
    """What a prompt would offer this creature, for its private controls."""
    if not creature.in_party:
        return []
    everyone = view.sight.encounter.creatures
    friend = _in_most_need(view, in_trouble(view, everyone), [one for one in everyone if _is_halted(one)])
    friend = friend if friend is not creature else None
    return next_steps(view, creature, friend, is_warned=_is_at_a_loss(view, creature))


def _offers(view: TableView, troubled: list[Creature], warned: list[Creature]) -> Iterator[list[Button]]:
    """Last round's buttons are spent, so a player who is still stopped or on bad ice is offered more."""
    players = [one for one in view.sight.encounter.creatures if one.owner and one.in_party]
    stopped = [*warned, *(one for one in players if _is_at_a_loss(view, one))]
    friend, cautioned = _in_most_need(view, troubled, stopped), {one.id for one in stopped}
    rescuers = {one.id: one for one in _rescuers(view, friend, troubled)} if friend else {}
    asked = {one.id: one for one in [*troubled, *warned, *rescuers.values(), *stopped] if one.can_act}
    for creature in islice(asked.values(), _MOST_ASKED):
        if creature in troubled or not (creature.in_water or is_in_trouble(view.sight, creature)):
            helped = friend if creature.id in rescuers else None
            yield _signed(
                view, creature, next_steps(view, creature, helped, is_warned=creature.id in cautioned)
            )


def _is_halted(creature: Creature) -> bool:
    return creature.in_party and creature.order is not None and creature.order.halted


def _is_at_a_loss(view: TableView, creature: Creature) -> bool:
    return _is_halted(creature) or stops.is_on_doubtful_ice(Actor(view.sight, creature))


def _in_most_need(view: TableView, troubled: list[Creature], stopped: list[Creature]) -> Creature | None:
    """The helpless, then the worst off, then whoever cannot go on without help."""
    stuck = (
        one
        for one in stopped[:_MOST_ASKED]
        if stops.obstacle_ahead(Actor(view.sight, one)) in (Obstacle.ROPE_TAUT, Obstacle.TOO_HARD)
    )
    return min(troubled, key=lambda one: (one.owner is None, one.can_act)) if troubled else next(stuck, None)


def _rescuers(view: TableView, friend: Creature, troubled: list[Creature]) -> list[Creature]:
    """Those best placed to help: on its rope, or else the players' nearest."""
    encounter, in_need = view.sight.encounter, {one.id for one in (friend, *troubled)}
    roped = {one.id for one in ropes.partners(encounter, friend)}
    able = [one for one in encounter.creatures if one.in_party and one.can_act and one.id not in in_need]
    able = [one for one in able if one.id in roped or not one.has(Trait.NO_HANDS)]
    able.sort(key=lambda one: (one.id not in roped, one.owner is None, one.feet_to(friend)))
    return able[:_MOST_RESCUERS]


def _signed(view: TableView, creature: Creature, buttons: list[Button]) -> list[Button]:
    """Whose buttons they are, unless it is alone."""
    if len(view.sight.encounter.creatures) == 1:
        return buttons
    name = creature.name if len(creature.name) <= _LONGEST_SIGNATURE else _abridged(view, creature)
    return [button._replace(label=f"{name}: {button.label}") for button in buttons]


def _abridged(view: TableView, creature: Creature) -> str:
    """A long name's start, with its token's label, which no other creature has."""
    label = token_labels(view.sight.encounter.creatures)[creature.id]
    return f"{creature.name[: _LONGEST_SIGNATURE - 4].strip()}… {label}"


def _headline(view: TableView, creature: Creature) -> str:
    where = predicament(view.sight, creature) or "hitched to a load in the water"
    return joined(
        " · ",
        f"{bold(creature.name)} is {where} at {creature.at.name}",
        creature.owner and hit_points(creature),
    )
