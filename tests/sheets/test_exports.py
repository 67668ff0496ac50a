"""What differs between one tool's exports."""

import json

import pytest

from bot.rules.model.sheet import Trait
from bot.sheets import read_text
from tests.sheets.expected import edit, load


@pytest.mark.parametrize(
    ("fixture", "old", "new", "field", "value", "is_assumed"),
    [
        ("myth_weavers.json", '"HP": "38"', '"HP": "20/38"', "hp", 38, True),
        ("myth_weavers.json", '"HP": "38"', '"HP": "38 (46 raging)"', "hp", 38, True),
        ("myth_weavers.json", '"Level": "4"', '"Level": "3/1"', "level", 3, True),
        ("myth_weavers.json", '"StrTemp": ""', '"StrTemp": "20"', "strength", 20, True),
        ("myth_weavers.json", '"Size": "M"', '"Size": "Size"', "size", 5, True),
        ("myth_weavers.json", '"Fort": "6"', '"Fort": null', "fortitude", 2, True),
        ("myth_weavers.json", "Ferry Pilot Zoë", "Al 👨\u200d🔧", "name", "Al 👨\u200d🔧", False),
        ("hero_lab.xml", 'text="14" base', 'text="-" base', "con", None, False),
        ("hero_lab.xml", "</public>", '<character role="npc" name="Wolf"/></public>', "hp", 38, False),
        ("pcgen.xml", "<score>14", "<score>*", "con", None, False),
        ("pcgen.xml", "Cold Resistance 5", "Resistance to Cold", "cold_resistance", 0, True),
        ("pcgen.xml", "Cold Resistance 5", "Celestial Resistance", "cold_resistance", 5, True),
        ("foundry.json", '"system"', '"data"', "hp", 38, True),
        ("foundry.json", '"hp": 28', '"hp": null', "hp", 22 + 2 + 8, True),
        ("foundry.json", '"subType": "base"', '"subType": "prestige"', "fortitude", 2 + 2, True),
        ("foundry.json", '"subType": "temp"', '"subType": "perm"', "reflex", 6, True),
        ("foundry.json", '"value": 14', '"value": null', "con", None, True),
        ("foundry.json", "Half-Orc", "Dwarf", "speed", 30, False),
    ],
)
def test_one_change(fixture, old, new, field, value, is_assumed):
    reading = read_text(edit(fixture, old, new))
    assert (getattr(reading.sheet, field), field in reading.assumed) == (value, is_assumed)


def test_old_foundry_actor_gives_its_saved_totals():
    actor = json.loads(load("foundry.json"))
    saves = {"fort": {"total": 6}, "ref": {"total": 9}}
    actor["system"]["attributes"] |= {"hp": {"max": 38, "value": 3}, "savingThrows": saves}
    actor["system"]["traits"] |= {"senses": "Blindsense 5 ft.", "eres": "Cold 10", "di": {"value": ["cold"]}}
    reading = read_text(json.dumps(actor))
    sheet = reading.sheet
    assert (sheet.hp, sheet.fortitude, sheet.reflex, sheet.cold_resistance) == (38, 6, 9, 10)
    assert reading.assumed.keys() & {"hp", "fortitude", "reflex"} == {"reflex"}
    assert sheet.traits >= {Trait.BLINDSENSE, Trait.COLD_IMMUNITY}


def test_numbers_saved_as_text_read_the_same():
    quoted = json.dumps(json.loads(load("foundry.json"), parse_int=str))
    assert read_text(quoted) == read_text(load("foundry.json"))


def test_foundry_says_what_it_left_out():
    assumed = read_text(load("foundry.json")).assumed
    assert "without temporary buffs" in assumed["reflex"]
    assert "without" not in assumed["fortitude"]
