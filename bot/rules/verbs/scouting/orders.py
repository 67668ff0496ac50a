"""Forming a file, sending it on, and summing up how far it got."""

from bot.rules.hazards.events import Chilled
from bot.rules.model.actions import Scout
from bot.rules.model.creature import Creature, Order, Pace, Task
from bot.rules.model.errors import RuleError, Why, require
from bot.rules.model.grid import feet_between
from bot.rules.model.sites import Lake
from bot.rules.movement import events, standing_orders
from bot.rules.movement.goals import locate
from bot.rules.verbs.scouting.marching import File
from bot.rules.verbs.scouting.members import head_of, heaviest_load, scout_of, survival_rank
from bot.rules.world import checks, teams
from bot.rules.world.scene import Scene

_NEAR_FEET = 60


def set_out(scene: Scene, action: Scout) -> None:
    require(isinstance(scene.encounter.site, Lake), Why.NOTHING_TO_SCOUT)
    party = _able_to_go(scene, [scene.creature(one) for one in dict.fromkeys(action.creatures)])
    head = max(party, key=lambda one: survival_rank(scout_of(scene.encounter, one)))
    checks.require_luck(head, action.luck, hurrying=False)
    goal = locate(scene.known, head, action.goal, Pace.WALK)
    require(goal != head.at, Why.ALREADY_THERE, who=head.name)
    for one in party:
        task = Task.SCOUT if one is head else Task.FOLLOW
        tracks = one.order.tracks if one.order else []
        standing_orders.give(scene, one, Order(goal, task, party=head.id, tracks=tracks))
    scene.tell(
        events.FellIn(scout_of(scene.encounter, head).who, goal, heaviest_load(scene.encounter, party))
    )
    for one in scene.encounter.creatures:
        is_loose_load = one.is_object and one.in_party and not (one.puller or one.carrier)
        if is_loose_load and one.feet_to(head) <= _NEAR_FEET:
            scene.tell(events.LeftBehind(one.who))
    scene.luck = action.luck
    go_on(scene, head)


def go_on(scene: Scene, head: Creature, *, daring: bool = False) -> None:
    """The whole file moves off, and its scout tries the ice with fresh patience."""
    file = File(scene, head)
    for one, order in file.members:
        order.halted = False
        standing_orders.note_deed(one)
    file.order.hoped_from, file.order.feet_walked = head.at, 0
    if daring:
        file.dare()
    file.march()
    if head.has_order:
        scene.tell(events.Ordered(head.who, file.order.goal))


def march(scene: Scene, head: Creature) -> bool:
    """What is left of the round, for the whole file. True if the ice gave a warning that stopped it."""
    return File(scene, head).march()


def drop_out_if_unled(scene: Scene, follower: Creature) -> None:
    if not head_of(scene.encounter, follower):
        follower.order = None
        scene.tell(events.HeldBack(follower.who))


def sum_up(scene: Scene, file: list[Creature], seconds: int) -> events.Travelled:
    """From the events so far. The head comes first in `file`."""
    head, told = file[0], scene.events
    everyone = tuple(one.who for leader in file for one in teams.moving_with(scene.encounter, leader))
    return events.Travelled(
        scout_of(scene.encounter, head).who,
        feet=sum(one.feet for one in told if isinstance(one, events.Moved) and one.who == head.who),
        seconds=seconds,
        detours=sum(isinstance(one, events.Detoured) and one.who in everyone for one in told),
        feet_to_go=feet_between(head.at, head.order.goal) if head.order else 0,
        temperature=scene.encounter.temperature,
        cold_damage=sum(one.damage for one in told if isinstance(one, Chilled) and one.who in everyone),
        has_arrived=sum(isinstance(one, events.Arrived) and one.who in everyone for one in told) == len(file),
        file=everyone,
    )


def _able_to_go(scene: Scene, party: list[Creature]) -> list[Creature]:
    """Whoever cannot go is named. It is refused only if nobody can."""
    reasons = {one.id: _why_not_in_file(scene, one) for one in party}
    for one in party:
        if why := reasons[one.id]:
            if all(reasons.values()):
                raise RuleError(why, who=one.name)
            scene.tell(events.LeftOut(one.who, why))
    return [one for one in party if not reasons[one.id]]


def _why_not_in_file(scene: Scene, creature: Creature) -> Why | None:
    if creature.hidden:
        return Why.SCOUTING_UNSEEN
    why = standing_orders.why_immobile(scene.known, creature)
    return why or (None if creature.is_afoot else Why.NEEDS_FOOTING)
