"""An encounter as someone sees it. This is the one place where secrets are stripped."""

from dataclasses import dataclass

from msgspec.structs import replace

from bot.rules.model.dice import Dice
from bot.rules.model.encounter import Encounter
from bot.rules.model.events import Event
from bot.rules.model.sites import Lake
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


def without_secrets(encounter: Encounter) -> Encounter:
    hidden = {creature.id for creature in encounter.creatures if creature.hidden}
    site = encounter.site
    return replace(
        encounter,
        site=replace(site, thinnest=0, thickest=0) if isinstance(site, Lake) else site,
        dice=Dice(seed=0),
        creatures=[creature for creature in encounter.creatures if not creature.hidden],
        ropes=[rope for rope in encounter.ropes if hidden.isdisjoint((rope.holder, rope.end))],
        edits={},
        features_painted=0,
        spotting=None,
    )


def public_events(events: list[Event]) -> list[Event]:
    return [
        replace(event, roll=None) if event.roll and event.roll.secret else event
        for event in events
        if not event.secret
    ]
