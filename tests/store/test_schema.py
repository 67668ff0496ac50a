from enum import StrEnum
from typing import Annotated

import pytest
from msgspec import Meta, defstruct

from bot.store.upgrades import VERSION
from tests.store.schema import SCHEMAS, describe


def test_no_stored_field_changes_without_a_version():
    advice = "What is stored has changed. docs/storage.md says what to do."
    assert describe().splitlines() == (SCHEMAS / f"{VERSION}.txt").read_text("utf-8").splitlines(), advice


def described(*fields, **options):
    return describe({"game": defstruct("Game", [("creatures", list[defstruct("One", fields, **options)])])})


PLACE = ("place", StrEnum("Place", ["afoot", "trapped"]))


@pytest.mark.parametrize(
    "fields",
    [
        [PLACE, ("air_used", int, 0)],
        [PLACE, ("breath_used", float, 0)],
        [PLACE, ("breath_used", int | None, 0)],
        [PLACE, ("breath_used", Annotated[int, Meta(le=9)], 0)],
        [PLACE, ("breath_used", int, 1)],
        [PLACE, ("breath_used", int)],
        [PLACE],
        [("place", StrEnum("Place", ["afoot", "stuck"])), ("breath_used", int, 0)],
    ],
)
def test_each_kind_of_change_shows(fields):
    assert described(*fields) != described(PLACE, ("breath_used", int, 0))
