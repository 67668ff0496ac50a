"""From version 1 of the stored form to version 2. tests/store/schemas/ lists the fields of each.

Values are as JSON has them: keys are strings, bytes are Base64, and a field may be left out at its default.
"""

from bot.store.upgrades.step import Plain, Step


def upgrade_encounter(encounter: Plain) -> Plain:
    return encounter


def upgrade_events(events: list[Plain], encounter: Plain) -> list[Plain]:
    """`encounter` is the game's, still in version 1."""
    return events


STEP = Step(encounter=upgrade_encounter, events=upgrade_events)
