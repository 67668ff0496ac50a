"""The versions of the stored form, and the way from plain data of any of them to the live classes."""

from collections.abc import Callable, Iterator
from copy import deepcopy
from typing import Any

import msgspec
from msgspec import Raw, Struct

from bot.rules.events import Event
from bot.rules.model.encounter import Encounter
from bot.store.records import Character, Entry, Record
from bot.store.upgrades import to_version_2
from bot.store.upgrades.step import Plain
from bot.store.writing import EVENTS_IN_A_ROW

STEPS = [to_version_2.STEP]
VERSION = len(STEPS) + 1

# What a step may raise, given data that is not of its version.
MISFITS = (ValueError, LookupError, TypeError, AttributeError, ArithmeticError)


def plain(decoded: object) -> Any:
    """A step gets the same values from the database as from an export."""
    return msgspec.to_builtins(decoded, str_keys=True)


def upgraded(version: int, kind: str, value: Any) -> Any:
    """`kind` names one of a step's functions."""
    for step in STEPS[version - 1 :]:
        value = getattr(step, kind)(value)
    return value


def live_encounter(version: int, encounter: Plain) -> Encounter:
    return msgspec.convert(upgraded(version, "encounter", encounter), Encounter, str_keys=True)


def live_record(version: int, record: Plain) -> Record:
    return msgspec.convert(upgraded(version, "record", record), Record, str_keys=True)


def live_character(version: int, character: Plain) -> Character:
    return msgspec.convert(upgraded(version, "character", character), Character, str_keys=True)


class OldEntry(Struct):
    """Its events stay encoded until their turn, since version 1 could put a million in one entry."""

    events: list[Raw]
    user: int | None = None
    undone: bool = False


class EventUpgrader:
    """For the events of one game. Each step is shown its encounter in the version that the step reads."""

    def __init__(self, version: int, encounter: Plain) -> None:
        self._steps = []
        for step in STEPS[version - 1 :]:
            self._steps.append((step, deepcopy(encounter)))
            encounter = step.encounter(deepcopy(encounter))

    def upgraded(self, events: list[Plain]) -> list[Plain]:
        for step, encounter in self._steps:
            events = step.events(events, encounter)
        return events

    def pages(self, entry: OldEntry, decode: Callable[[Raw], object]) -> Iterator[Entry]:
        """The entry in live classes, split as the log's rows are."""
        for start in range(0, len(entry.events) or 1, EVENTS_IN_A_ROW):
            events = self.upgraded(plain([*map(decode, entry.events[start : start + EVENTS_IN_A_ROW])]))
            yield Entry(msgspec.convert(events, list[Event], str_keys=True), entry.user, entry.undone)
