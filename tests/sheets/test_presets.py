import pytest
from msgspec.structs import replace

from bot.rules.model.sheet import Trait
from bot.rules.model.sizes import Size
from bot.sheets import PRESETS
from tests.sheets.expected import expect


@pytest.mark.parametrize(
    "row",
    [
        ("Mule", "medium", "40 0 0 0 | 13 2 13 14 | 5 4 1 | 1 1 5 0 1 1 0 | 0 -", "endurance no_hands"),
        ("Horse", "large", "50 0 0 0 | 15 2 16 17 | 6 5 2 | 3 3 6 1 2 -2 1 | 0 -", "endurance no_hands"),
        ("Cat", "tiny", "30 0 0 0 | 3 1 3 8 | 1 4 2 | 2 6 5 1 2 14 1 | 0 -", "no_hands"),
        (
            "Polar Bear",
            "large",
            "40 20 0 0 | 52 5 25 23 | 10 7 3 | 19 7 8 8 3 -1 3 | 0 -",
            "endurance no_hands cold_adapted",
        ),
    ],
    ids=lambda row: row[0],
)
def test_preset_matches_the_bestiary(row):
    assert PRESETS[row[0].lower()] == expect(*row)[0]


def test_sled_dog_is_a_riding_dog():
    assert PRESETS["sled dog"] == replace(PRESETS["riding dog"], name="Sled Dog")


@pytest.mark.parametrize("name", ["sled", "wagon"])
def test_vehicle_is_an_object(name):
    sheet = PRESETS[name]
    assert (sheet.traits, sheet.speed, sheet.strength, sheet.con) == ({Trait.OBJECT}, 0, None, None)


def test_every_size_has_a_generic_creature():
    assert [PRESETS[f"{size.name.lower()} creature"].size for size in Size] == list(Size)
