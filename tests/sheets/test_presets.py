import pytest
from msgspec.structs import replace

from bot.rules.model.sheet import Trait
from bot.rules.model.sizes import Size
from bot.sheets import PRESETS
from bot.sheets.presets import ADVENTURERS, FOES, key_for, preset_in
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
        (
            "Ice Elemental",
            "medium",
            "20 60 0 0 | 30 4 16 15 | 6 4 0 | 11 3 7 0 0 7 0 | 0 -",
            "darkvision cold_immunity no_breath ice_glide",
        ),
        (
            "Draugr",
            "medium",
            "30 30 0 0 | 19 3 17 - | 2 1 0 | 11 9 6 0 0 6 0 | 0 -",
            "darkvision undead no_breath",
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


@pytest.mark.parametrize(
    ("name", "size"),
    [
        ("ice elementals", "medium"),
        ("Medium Ice Elemental", "medium"),
        ("ice elemental (huge)", "huge"),
        ("small ice elemental 2", "small"),
    ],
)
def test_an_ice_elemental_is_medium_unless_its_size_is_named(name, size):
    assert preset_in(key_for(name)).size == Size[size.upper()]


def test_monsters_are_foes_and_pack_animals_are_not():
    assert {"wolf", "polar bear", "yeti", "huge ice elemental"} <= FOES <= PRESETS.keys()
    assert not FOES & {"mule", "sled dog", "cat", "sled", "large creature", *ADVENTURERS}


@pytest.mark.parametrize(
    "row",
    [
        (
            "Dorrec the Cleric",
            "medium",
            "20 0 0 0 | 30 3 14 16 | 6 1 0 | -4 -4 3 3 -6 -6 9 | 0 -",
            "darkvision outfit",
        ),
        ("Pim the Rogue", "small", "20 0 0 0 | 24 3 10 12 | 3 8 4 | 6 8 9 1 12 14 1 | 0 -", "outfit"),
    ],
    ids=lambda row: row[0],
)
def test_an_adventurer_has_its_training_size_and_armor_counted(row):
    assert ADVENTURERS[row[0].lower()] == expect(*row)[0]
