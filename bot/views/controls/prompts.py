"""Prompts for whoever is in trouble or has just been stopped, with a button for each way out."""

from collections.abc import Iterator
from itertools import islice

from discord import Embed

from bot.maps import token_labels
from bot.rules.events import Event
from bot.rules.model.creature import Creature, Task
from bot.rules.model.position import Depth
from bot.rules.model.sheet import Trait
from bot.rules.movement.events import Obstacle
from bot.rules.verbs import stops
from bot.rules.verbs.declaration import Actor
from bot.rules.world import ropes, teams, turns
from bot.table.table_view import TableView
from bot.views.controls.advice import advice_for, calls_for_advice, outlook
from bot.views.controls.next_steps import next_steps
from bot.views.controls.scene_steps import fetcher, toward_the_aim
from bot.views.creatures import clocks, hit_points, is_in_trouble, predicament
from bot.views.message import DEEP_BLUE, MOST_IN_ROW, MOST_ROWS, Button, bold, fit, isolated, joined

_ROOM = 1_400
_MOST_DESCRIBED = 10
_PROMPT_ROWS = MOST_ROWS - 1
_MOST_RESCUERS = 2
_MOST_ASKED = 8  # Working out a creature's buttons may mean finding a route.
_LONGEST_SIGNATURE = 16
# Worst first.
_TITLES = {
    Depth.TRAPPED: "🧊 Trapped under the ice",
    Depth.SUNK: "🌊 In the water",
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


def prompt_rows(
    view: TableView, troubled: list[Creature], warned: list[Creature], actor: Creature | None = None
) -> list[list[Button]]:
    """A row each while there is room, then second rows. The rest use the My turn button.

    With an `actor` they are for a private answer, which has only what that creature's player may press.
    """
    wanted = {one.id for one in _free_to_act(view) if actor is None or one.owner == actor.owner}
    offers = dict(islice(_offers(view, troubled, warned, wanted), _PROMPT_ROWS))
    rows, spare = [], _PROMPT_ROWS - len(offers)
    for buttons in offers.values():
        rows.append(buttons[:MOST_IN_ROW])
        if buttons[MOST_IN_ROW:] and spare:
            rows.append(buttons[MOST_IN_ROW : 2 * MOST_IN_ROW])
            spare -= 1
    aims = _aims(view, wanted - offers.keys()) if spare and not troubled else []
    return [*rows, aims] if aims else rows


def steps_for(view: TableView, creature: Creature) -> list[Button]:
    """What a prompt would offer this creature, for its private controls."""
    if not creature.in_party:
        return []
    everyone = view.sight.encounter.creatures
    friend = _in_most_need(view, in_trouble(view, everyone), [one for one in everyone if _is_halted(one)])
    friend = friend if friend is not creature else None
    steps = next_steps(view, creature, friend, is_warned=_is_at_a_loss(view, creature))
    return steps or toward_the_aim(view, creature)


def _free_to_act(view: TableView) -> list[Creature]:
    """Under initiative, whoever's turn it is, and those before it who have not said that they are done."""
    encounter = view.sight.encounter
    if not encounter.rulings.initiative:
        return encounter.creatures
    order, in_turn = turns.in_order(encounter), turns.whose_turn(encounter)
    return [one for one in order[: order.index(in_turn) + 1 if in_turn else None] if not one.turn.done]


def _offers(
    view: TableView, troubled: list[Creature], warned: list[Creature], wanted: set[int]
) -> Iterator[tuple[int, list[Button]]]:
    """By creature. Last round's buttons are spent, so whoever is still at a loss is offered more."""
    stopped = [*warned, *_still_at_a_loss(view)]
    friend, cautioned = _in_most_need(view, troubled, stopped), {one.id for one in stopped}
    rescuers = {one.id: one for one in _rescuers(view, friend, troubled)} if friend else {}
    everyone = [*troubled, *warned, *rescuers.values(), *stopped]
    asked = {one.id: one for one in everyone if one.can_act and one.id in wanted}
    owners_asked: dict[int, set[int | None]] = {}  # By the party that they travel in.
    for creature in islice(asked.values(), _MOST_ASKED):
        if creature not in troubled and (creature.in_water or is_in_trouble(view.sight, creature)):
            continue
        helped = friend if creature.id in rescuers else None
        buttons = next_steps(view, creature, helped, is_warned=creature.id in cautioned)
        if creature.order and creature.order.party:
            owners = owners_asked.setdefault(creature.order.party, set())
            if owners and not (helped or creature in troubled) and _only_waits(view, creature):
                buttons = [] if creature.owner in owners else buttons[:1]
            owners.add(creature.owner)
        if buttons:
            yield creature.id, _signed(view, creature, buttons)


def _still_at_a_loss(view: TableView) -> list[Creature]:
    """The players' creatures, or the GM's where there are no players. A scout comes before its file."""
    party = [one for one in view.sight.encounter.creatures if one.in_party and one.can_act]
    played = [one for one in party if one.owner] or party[:_MOST_ASKED]
    stopped = [one for one in party if _is_halted(one) or (one in played and _is_at_a_loss(view, one))]
    return sorted(stopped, key=lambda one: bool(one.order and one.order.task is Task.FOLLOW))


def _only_waits(view: TableView, creature: Creature) -> bool:
    """It stopped because another did, and one Continue sends on all that a player commands."""
    actor = Actor(view.sight, creature)
    return not (stops.is_on_doubtful_ice(actor) or stops.climb_ahead(actor) or stops.obstacle_ahead(actor))


def _aims(view: TableView, wanted: set[int]) -> list[Button]:
    """In a scene, one step for each who is still to act. Only the best placed is sent for the ward."""
    encounter = view.sight.encounter
    if not encounter.plot:
        return []
    in_turn = turns.whose_turn(encounter)
    idle = [one for one in ([in_turn] if in_turn else turns.still_to_act(encounter)) if one.id in wanted]
    fetching = fetcher(view.sight)
    steps = ((one, toward_the_aim(view, one, fetches=one is fetching)) for one in idle[:MOST_IN_ROW])
    return [button for one, buttons in steps for button in _signed(view, one, buttons[:1])]


def _is_halted(creature: Creature) -> bool:
    return creature.in_party and creature.order is not None and creature.order.halted


def _is_at_a_loss(view: TableView, creature: Creature) -> bool:
    team = [creature, *teams.towed_by(view.sight.encounter, creature)]
    return _is_halted(creature) or any(stops.is_on_doubtful_ice(Actor(view.sight, one)) for one in team)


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
    able = [one for one in able if one.id in roped or (one.sheet.speed and not one.has(Trait.NO_HANDS))]
    able.sort(key=lambda one: (one.id not in roped, one.owner is None, one.feet_to(friend)))
    return able[:_MOST_RESCUERS]


def _signed(view: TableView, creature: Creature, buttons: list[Button]) -> list[Button]:
    """Whose buttons they are, unless it is alone."""
    if len(view.sight.encounter.creatures) == 1:
        return buttons
    name = _signature(view.sight.encounter.creatures, creature)
    return [button._replace(label=f"{isolated(name)}: {button.label}") for button in buttons]


def _signature(everyone: list[Creature], creature: Creature) -> str:
    """Its name without an epithet, or else the name's start and its token's label, which no other has."""
    given = creature.name.partition(" the ")[0]
    is_shared = sum(one.name.partition(" the ")[0] == given for one in everyone) > 1
    name = creature.name if is_shared else given
    if len(name) <= _LONGEST_SIGNATURE:
        return name
    return f"{name[: _LONGEST_SIGNATURE - 4].strip()}… {token_labels(everyone)[creature.id]}"


def _headline(view: TableView, creature: Creature) -> str:
    where = predicament(view.sight, creature) or "hitched to a load in the water"
    return joined(
        " · ",
        f"{bold(creature.name)} is {where} at {creature.at.name}",
        creature.owner and hit_points(creature),
    )
