"""An encounter as someone sees it. This is the one place where secrets are stripped."""

from dataclasses import dataclass

from msgspec.structs import replace

from bot.rules.model.creature import Creature
from bot.rules.model.dice import Dice
from bot.rules.model.encounter import Encounter
from bot.rules.model.events import BaseEvent
from bot.rules.world.atlas import Atlas
from bot.rules.world.terrain_map import Chart, Ground


@dataclass
class Sight:
    encounter: Encounter
    chart: Chart
    truth: bool = False


def gm_sight(encounter: Encounter, atlas: Atlas) -> Sight:
    return Sight(encounter, Ground(encounter, atlas), truth=True)


def acting_sight(encounter: Encounter, atlas: Atlas) -> Sight:
    """For a GM who acts for a creature: everyone is there, but the terrain is as the players know it."""
    return Sight(encounter, Ground(encounter, atlas).known)


def players_sight(encounter: Encounter, atlas: Atlas) -> Sight:
    return Sight(without_secrets(encounter), Ground(encounter, atlas).known)


def creatures_seen(encounter: Encounter, *, with_hidden: bool = False) -> list[Creature]:
    return [creature for creature in encounter.creatures if with_hidden or not creature.hidden]


def without_secrets(encounter: Encounter) -> Encounter:
    """No rope, harness or aid ever joins a hidden creature to a seen one, so none is left dangling."""
    seen = creatures_seen(encounter)
    ids = {creature.id for creature in seen}
    return replace(
        encounter,
        site=encounter.site.without_secrets(),
        dice=Dice(seed=0),
        creatures=seen,
        ropes=[rope for rope in encounter.ropes if rope.holder in ids],
        edits={},
        features_painted=0,
        spotting=None,
        plot=encounter.plot and encounter.plot.without_secrets(),
    )


def public_events[E: BaseEvent](events: list[E]) -> list[E]:
    return [
        replace(event, roll=None) if event.roll and event.roll.secret else event
        for event in events
        if not event.secret
    ]
