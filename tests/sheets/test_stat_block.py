import pytest

from bot.rules.model.errors import RefusedError
from bot.rules.model.sheet import Trait
from bot.sheets import read_text
from tests.sheets.expected import edit, load

SPEEDS = "30 ft., climb 10 ft., swim 40 ft."


@pytest.mark.parametrize(
    ("line", "speeds", "is_assumed"),
    [
        ("30 ft. swim 40 ft.", (30, 40, 0, 0), False),
        ("30 ft. (6 squares), burrow 10 ft., jet 200 ft.", (30, 0, 0, 0), False),
        ("30 ft. fly 60 ft. (good); air walk", (30, 0, 0, 60), False),
        ("30', 20' swim, 10' climb", (30, 20, 10, 0), False),
        ("30 ft., Flight (60 feet, Good), Swimming (20 feet)", (30, 20, 0, 60), False),
        ("40 ft. (30 ft. with heavy armor)", (30, 0, 0, 0), True),
        ("20 ft. (30 ft. without armor)", (20, 0, 0, 0), True),
        ("30 ft., fly 60 ft. (40 ft. in armor)", (30, 0, 0, 60), True),
        ("Walk 30 ft., f ly 60 ft.", (30, 0, 0, 60), False),
        ("9 m", (30, 0, 0, 0), True),
        ("unknown", (30, 0, 0, 0), True),
    ],
)
def test_speeds(line, speeds, is_assumed):
    reading = read_text(edit("book.txt", SPEEDS, line))
    sheet = reading.sheet
    assert (sheet.speed, sheet.swim_speed, sheet.climb_speed, sheet.fly_speed) == speeds
    assert ("speed" in reading.assumed) == is_assumed
    assert Trait.FLYING not in sheet.traits


@pytest.mark.parametrize(
    ("defenses", "is_immune", "resistance"),
    [
        ("DR 5/cold iron", False, 0),
        ("Immune fire; Weaknesses vulnerability to cold", False, 0),
        ("Immune fire; Vulnerable to cold", False, 0),
        ("Immune fire; Resistance cold 10", False, 10),
        ("Resist cold and fire 20; SR 15", False, 20),
        ("Defensive Abilities channel resistance +2; Immune acid, cold", True, 0),
        ("Defensive Abilities cold resistance 5", False, 5),
    ],
)
def test_cold_counts_only_where_it_protects(defenses, is_immune, resistance):
    text = edit("book.txt", " (cold)", "", "DR 5/cold iron; Immune cold; Resist fire 5", defenses)
    sheet = read_text(text).sheet
    assert (Trait.COLD_IMMUNITY in sheet.traits, sheet.cold_resistance) == (is_immune, resistance)


@pytest.mark.parametrize(
    ("old", "new", "field", "value", "is_assumed"),
    [
        ("hp 42", "hp 1,042", "hp", 1042, False),
        ("hp 42", "hp 12/42", "hp", 42, True),
        ("(5d10+15)", "(5d10+15); temporary hp 8", "hp", 42, False),
        (" (5d10+15)", "", "level", 1, True),
        ("hp 42", "", "hp", 5 + 5 + 3, True),
        ("Fort +7", "Fort \ufffd7", "fortitude", 3, True),
        ("Str 21", "Strength 21 (+5)", "strength", 21, False),
        ("Skills Perception +9", "Skills Perception +4", "perception", 9, True),
        ("+7 on ice", "Survival +7 on ice", "survival", 1, True),
        ("+8 Stealth on ice", "+4 Survival", "survival", 5, True),
        ("Treasure none", "Its skills let it heal 5 wounds.", "heal", 1, True),
        ("rounds equal to eight", "minutes equal to 2", "breath", 320, True),
        ("can hold its breath for", "dives for", "breath", 960, True),
        ("Resist fire 5", "Resist cold", "cold_resistance", 0, True),
        ("Floe Stalker CR 4", "Floe Stalker (CR 4)", "name", "Floe Stalker", False),
        ("Floe Stalker CR 4", "Crème", "name", "Crème", False),
        ("Floe Stalker CR", "O'NEIL'S\x00 HALF-ORC CR", "name", "O'Neil's Half-Orc", False),
        ("Floe Stalker CR", "x" * 50 + " CR", "name", "x" * 32, False),
        ("Floe Stalker CR", "Use these base statistics.\nSeal CR", "name", "Seal", False),
        ("Floe Stalker CR", "CR", "name", "Unnamed", True),
    ],
)
def test_one_change(old, new, field, value, is_assumed):
    reading = read_text(edit("book.txt", old, new))
    assert (getattr(reading.sheet, field), field in reading.assumed) == (value, is_assumed)


@pytest.mark.parametrize("heading", ["STATISTICS", ""])
def test_base_statistics_are_not_the_block(heading):
    calm = "Base Statistics hp 9; Fort 1, Ref 1, Will 1; Str 9, Dex 9, Con 9, Int 9, Wis 9, Cha 9; Swim +1"
    assert read_text(edit("book.txt", "STATISTICS", f"{calm}\n{heading}")) == read_text(load("book.txt"))


def test_companion_figures_are_not_a_second_creature():
    companion = "Starting Statistics: Size Small; Ability Scores Str 9, Dex 9, Con 9, Int 2, Wis 9, Cha 9"
    assert read_text(load("book.txt") + companion) == read_text(load("book.txt"))


def test_class_levels_add_up_without_hit_dice():
    assert read_text(edit("hero_lab.txt", " (5 HD; 2d10+3d10+15)", "", "ÅSE", "ÅSE CR 1/2")).sheet.level == 5


def test_only_a_constant_spell_is_a_trait():
    spells = "Spell-Like Abilities (CL 5th)\nConstant—water walk\n3/day—endure elements\nSTATISTICS"
    traits = read_text(edit("book.txt", "STATISTICS", spells)).sheet.traits
    assert traits & {Trait.WATER_WALK, Trait.CONSTANT_ENDURE_ELEMENTS} == {Trait.WATER_WALK}
    assert Trait.ENDURE_ELEMENTS not in traits


@pytest.mark.parametrize(("calling", "spares_ice"), [("druid", True), ("ranger", False)])
def test_only_a_druids_icewalking_spares_thin_ice(calling, spares_ice):
    reading = read_text(edit("hero_lab.txt", "ranger", calling, "Other Gear", "SQ icewalking\nOther Gear"))
    assert (Trait.ICE_WALKING in reading.sheet.traits) == spares_ice
    assert "ice-walking" in reading.assumed["traits"]


TYPED = {
    "scores": "STR 12 DEX 18 CON 13 INT 10 WIS 13 CHA 10",
    "hp": "HP: 27",
    "saves": "Fort +2, Ref +8, Will +2",
    "speed": "Speed: 35",
    "init": "Init +6",
}


@pytest.mark.parametrize(
    "order", ["scores hp saves speed init", "hp speed scores init saves", "init hp saves speed scores"]
)
def test_a_sheet_as_a_player_types_it(order):
    lines = ["Merisiel", *map(TYPED.get, order.split()), "Acrobatics +11", "Climb +8 (+4 in armor)"]
    reading = read_text("\n".join(lines))
    sheet = reading.sheet
    assert (sheet.name, sheet.hp, sheet.con, sheet.reflex, sheet.speed) == ("Merisiel", 27, 13, 8, 35)
    assert (sheet.initiative, sheet.acrobatics, sheet.climb) == (6, 11, 4)
    assert "armor" in reading.assumed["climb"]


def test_the_end_of_one_block_is_not_joined_to_the_start_of_the_next():
    top, _, bottom = load("book.txt").partition("STATISTICS")
    with pytest.raises(RefusedError, match="several"):
        read_text(f"{bottom}\n{top}")


@pytest.mark.parametrize(
    ("speeds", "glides"),
    [
        ("20 ft., burrow (ice and snow only) 20 ft., swim 60 ft.", True),
        ("20 ft., burrow 30 ft. (snow and ice only), swim 60 ft.", True),
        ("20 ft., burrow 20 ft., swim 60 ft.; ice glide", True),
        ("20 ft., burrow 20 ft., swim 60 ft.; ice walking", False),
    ],
)
def test_burrowing_through_ice_is_ice_glide(speeds, glides):
    sheet = read_text(edit("book.txt", SPEEDS, speeds)).sheet
    assert (sheet.speed, sheet.swim_speed, Trait.ICE_GLIDE in sheet.traits) == (20, 60, glides)


@pytest.mark.parametrize(
    ("kind", "home", "is_adapted"),
    [
        ("animal", "cold coasts", True),
        ("animal", "cold or temperate forests", False),
        ("humanoid", "cold hills", False),
    ],
)
def test_only_an_animal_of_the_cold_is_adapted_to_it(kind, home, is_adapted):
    top = f"Seal CR 1\nN Small {kind}\nInit +1; Senses Perception +1\nhp 4 (1d8)\nFort +2, Ref +3, Will +1\n"
    block = f"{top}Str 10, Dex 13, Con 11, Int 2, Wis 13, Cha 6\nEnvironment {home}\nOrganization solitary"
    assert (Trait.COLD_ADAPTED in read_text(block).sheet.traits) == is_adapted
