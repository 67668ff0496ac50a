"""Who is in a file: its head, its scout and those who follow."""

from bot.rules.model.creature import IN_FILE, Creature, Order, Task
from bot.rules.model.dice import Check
from bot.rules.model.encounter import Encounter
from bot.rules.model.grid import SQUARE_FEET
from bot.rules.model.sizes import Size
from bot.rules.world import checks, footing, ropes, teams

_DRIVER_FEET = 20  # From further back in a team, nobody can gauge the ice ahead of it.


def head_of(encounter: Encounter, creature: Creature) -> Creature | None:
    """The head of the file that it is in, if it is in one that still has a head."""
    if not (creature.order and creature.order.task in IN_FILE):
        return None
    head = encounter.find(creature.order.party)
    return head if head and head.order and head.order.task is Task.SCOUT else None


def scout_of(encounter: Encounter, head: Creature) -> Creature:
    """The best at Survival of a creature and those who ride on it or its wagon."""
    able = [one for one in teams.moving_with(encounter, head) if one.can_act and not one.puller]
    near = [one for one in able if _feet_back(encounter, teams.bearer_of(encounter, one)) <= _DRIVER_FEET]
    return max(near, key=survival_rank, default=head)


def _feet_back(encounter: Encounter, member: Creature) -> int:
    """From its team's leader, when they are strung out. So a bend in the way never changes the scout."""
    if not (ahead := encounter.find(member.puller)):
        return 0
    return _feet_back(encounter, ahead) + SQUARE_FEET * (ahead.size.span if ahead.puller else 1)


def followers_of(encounter: Encounter, head: Creature) -> list[tuple[Creature, Order]]:
    """In file. Those on one rope keep together, and one who is tied to a wagon's rider walks behind it."""
    followers = [
        (one, one.order)
        for one in encounter.creatures
        if one.order and one.order.task is Task.FOLLOW and one.order.party == head.id
    ]
    bands = ropes.bands_among(encounter, [head, *(one for one, _ in followers)])
    bands.sort(key=lambda band: head.id not in band.movers)

    def place(follower: Creature) -> tuple[int, bool]:
        band = next((number for number, band in enumerate(bands) if follower.id in band.movers), len(bands))
        return band, band < len(bands) and not teams.towed_by(encounter, follower)

    return sorted(followers, key=lambda follower: place(follower[0]))


def survival_rank(creature: Creature) -> tuple[int, bool]:
    return checks.modifier_for(creature, Check.SURVIVAL), creature.owner is not None


def heaviest_load(encounter: Encounter, party: list[Creature]) -> Size:
    walkers = [one for leader in party for one in teams.team_of(encounter, leader) if footing.has_weight(one)]
    return max((footing.load_of(encounter, one, prone=False) for one in walkers), default=Size.FINE)


def files_under_way(encounter: Encounter) -> list[list[Creature]]:
    """Each with its head first."""
    heads = [one for one in encounter.creatures if one.has_order and head_of(encounter, one) is one]
    return [[head, *(one for one, _ in followers_of(encounter, head))] for head in heads]


def is_at_dead_end(encounter: Encounter, creature: Creature) -> bool:
    """Whether its file has stopped with no ice left to try, so that going on would only stop it again."""
    head = head_of(encounter, creature)
    return bool(head and head.order and head.order.halted and not (head.order.route or head.order.hoped_from))
