"""Sheets as players type them. Each case replaces one part of the same character."""

import json

import pytest

from bot.rules.model.errors import RefusedError
from bot.sheets import read_text
from tests.sheets.expected import load

PARTS = {
    "name": "Ilvane Dorr",
    "who": "Female human ranger 4\nCG Medium humanoid (human)",
    "init": "Init +3",
    "hp": "hp 34",
    "saves": "Fort +6, Ref +7, Will +2",
    "speed": "Speed 30 ft., swim 15 ft.",
    "scores": "Str 15, Dex 17, Con 14, Int 10, Wis 12, Cha 8",
    "extra": "",
    "skills": "Skills Climb +9, Perception +8, Swim -1",
    "end": "",
}
ORDERS = {
    "printed": list(PARTS),
    "typed": ["name", "who", "scores", "extra", "init", "hp", "saves", "speed", "skills", "end"],
}
RIGHT = {
    "name": "Ilvane Dorr",
    "level": 4,
    "hp": 34,
    "strength": 15,
    "con": 14,
    "fortitude": 6,
    "reflex": 7,
    "initiative": 3,
    "speed": 30,
    "swim_speed": 15,
    "climb": 9,
    "perception": 8,
    "swim": -1,
    "fly_speed": 0,
}
HAWK = "Str 6, Dex 17, Con 11, Int 2, Wis 14, Cha 7\nHP 4\nFort +2, Ref +5, Will +2\nSpeed 10 ft., fly 60 ft."
CLEAR = {
    "name": [
        "Name: Ilvane Dorr",
        "Sam's page\n\nFull Name\n\nIlvane Dorr",
        "Player: Sam\nCharacter Name: Ilvane Dorr",
        "About Ilvane Dorr\nShe left home at twelve",
        "Ilvane Dorr\nShe has never once been warm, and says so.",
        "== Ilvane Dorr ==\nCRUNCH",
        "Ilvane Dorr, human ranger 4",
        "[b]Ilvane Dorr[/b]\nStatistics:",
    ],
    "who": ["Race: Human\nClass: Ranger\nLevel: 4\nSize: M", "Human Ranger (Guide) 4", "Medium human\nHD: 4"],
    "init": ["Initiative: 3", "Init+3", "Initiative modifier: + 3 = + 3 [dexterity]", "INIT (Dex) +3"],
    "hp": [
        "Hit Points: 34",
        "34 hp",
        "HP: 4d10+8 (34)",
        "HP (4d10+8): 34",
        "Hit Dice 4d10+8 (34 hit points)",
        "HD: 4d10+8; HP: 34",
        "Current HP: 9\nMax HP: 34",
        "HP: 26 + 8 = 34",
        "HP: 34 = 26 + 8",
        "HP - 34",
        "HP\n34",
        "AC 17 HP 34 BAB +4",
    ],
    "saves": [
        "Fortitude: 6\nReflex: 7\nWill: 2",
        "Fort 4 + 2 = +6\nRef 4 + 3 = +7\nWill 1 + 1 = +2",
        "Fort: +4 base +2 Con = +6\nRef: +4 base +3 Dex = +7",
        "Fort +6 (4 base, +2 Con), Ref +7 (4 base, +3 Dex), Will +2",
        "Fort (4 base + 2 Con) = +6\nRef (4 base + 3 Dex) = +7",
        "Fort/Ref/Will: +6/+7/+2",
        "Saves: +6/+7/+2",
        "F +6 R +7 W +2",
        "+6 Fort, +7 Ref, +2 Will",
        "Will +2, Ref +7, Fort +6",
        "| Fort | Ref | Will |\n|---|---|---|\n| +6 | +7 | +2 |",
        "Fort. +6 Ref. +7 Will +2",
        "Fort (4+2) 6\nRef [4+3] 7",
        "Fort - +6\nRef - +7",
        "Fort Save [+6]\nReflex Save [+7]",
        "Fort +6 Ref +7 Will 1 + 1 = 2",
    ],
    "speed": [
        "Move: 30', swim 15'",
        "Base Speed: 30 feet, Swim Speed: 15 feet",
        "Spd 30, swim 15",
        "Speed 30 ft., swim\n15 ft.",
    ],
    "scores": [
        "STR: 15 +2 (7 pts)\nDEX: 17 +3 (7 pts)\nCON: 14 +2 (5 pts)\nINT: 10 +0\nWIS: 12 +1\nCHR: 08 -1",
        "Str 15 [+2] Dex 17 [+3] Con 14 [+2] Int 10 [0] Wis 12 [+1] Cha 8 [-1]",
        "STR DEX CON INT WIS CHA\n15 17 14 10 12 8",
        "Str Dex Con Int Wis Cha\n15 (+2) 17 (+3) 14 (+2) 10 (+0) 12 (+1) 8 (-1)",
        "15 Str, 17 Dex, 14 Con, 10 Int, 12 Wis, 8 Cha",
        "15 STR 17 DEX 14 CON 10 INT 12 WIS 8 CHA",
        "Str 15 Int 10\nDex 17 Wis 12\nCon 14 Cha 8",
        "Str - 15\nDex - 17\nCon - 14\nInt - 10\nWis - 12\nCha - 8",
        "Str +2 (15), Dex +3 (17), Con +2 (14), Int +0 (10), Wis +1 (12), Cha -1 (8)",
        "Str 13 + 2 = 15\nDex 17\nCon 14\nInt 10\nWis 12\nCha 8",
        "Str 15/+2, Dex 17/+3, Con 14/+2, Int 10/+0, Wis 12/+1, Cha 8/-1",
        "Strength\n15\nDexterity\n17\nConstitution\n14\nIntelligence\n10\nWisdom\n12\nCharisma\n8",
    ],
    "skills": [
        "Skills: Climb (+9), Perception (+ 8), Swim (-1)",
        "Skills Climb+9Perception+8Swim (-)1",
        "SKILLS\nClimb (Str) +9\nPerception (Wis) +8\nSwim (Str) -1",
        "Skills\nClimb (4 ranks) +9\nPerception (4) +8\nSwim (0) -1",
        "Skills\nClimb +9 = 4 ranks + 3 class + 2 Str\nPerception: 4 + 3 + 1 = 8\nSwim: 2 - 3 = -1",
        "Skills\nAcrobatics Dex 3 = +3\nAppraise Int 0 = +0\nBluff Cha 1 = -1\nPerception Wis 8 = +1\n"
        "Climb Str* 9 = +2 +4 +3\nSwim Str* -1 = +2 -3 [armor]",
        "Skills Climb +9, Perception +8, Swim -1 Racial Modifiers +4 Climb",
        "Climb 9\nPerc 8\nSwim -1",
        "Skills: +9 Climb, +8 Perception, -1 Swim",
        "Skills\n+9 Climb\n+8 Perception\n-1 Swim",
        "Traits: Wary (Perception +1)\nSkills (6/level): Climb +9, Perception +8 (+10 vs. giants), Swim -1",
    ],
    "extra": [
        "Familiar: hawk",
        "Feats: Great Fortitude, Improved Initiative +4",
        "Rage 8 rounds/day",
        "Buckler [hardness 10; hp 5]",
        "Racial traits\n+2 Perception\n+2 Climb\n+2 Swim",
    ],
}
# A part, its text, and the field whose reason must say which number was taken.
UNCLEAR = [
    ("extra", "Raging: Str 19, Con 18, hp 42, Fort +8", "strength"),
    ("extra", "WHILE RAGING\nStr 19, Dex 17, Con 18, Int 10, Wis 12, Cha 8", "con"),
    ("extra", "Point buy: Str 13, Dex 17, Con 14, Int 10, Wis 12, Cha 8", "strength"),
    ("scores", f"Base: Str 13, Dex 17, Con 14, Int 10, Wis 12, Cha 8\n{PARTS['scores']}", "strength"),
    ("scores", "Str 15 (19 raging), Dex 17, Con 14 (18), Int 10, Wis 12, Cha 8", "con"),
    ("scores", "Str 15/19 raging, Dex 17, Con 14, Int 10, Wis 12, Cha 8", "strength"),
    ("hp", "HP 34 (42)", "hp"),
    ("hp", "HP 34 (42 when raging)", "hp"),
    ("saves", "Fort +6/+8, Ref +7, Will +2", "fortitude"),
    ("extra", f"[spoiler=Skree the familiar]{HAWK}\nSkills Swim +3[/spoiler]", "hp"),
    ("extra", f"\nAnimal Companion\n{HAWK}\n", "strength"),
    ("end", f"\nMount: Skree\n{HAWK}\nSkills Perception +14, Swim +3", "hp"),
    ("end", f"Skree\nN Tiny magical beast\nInit +3\n{HAWK}", "hp"),
    ("extra", f"[spoiler=Skree]{HAWK}[/spoiler]", "hp"),
    ("end", "Companion: hawk (Str 6, Con 11, hp 4)", "hp"),
    ("speed", "Speed 40 ft., swim 20 ft. (30 ft., swim 15 ft. in medium armor)", "speed"),
    ("speed", "Speed 40 ft., swim 15 ft. (30 ft. in armor)", "speed"),
    ("speed", "Speed 40 ft., swim 20 ft.; in armor: 30 ft., swim 15 ft.", "speed"),
    ("skills", "Skills\nClimb 4 ranks (+9)\nPerception +8\nSwim -1", "climb"),
]


def read(order, **changes):
    parts = PARTS | changes
    reading = read_text("\n".join(filter(None, map(parts.get, ORDERS[order]))))
    return {field: getattr(reading.sheet, field) for field in RIGHT}, reading.assumed


@pytest.mark.parametrize("order", ORDERS)
@pytest.mark.parametrize(("part", "text"), [(part, text) for part in CLEAR for text in CLEAR[part]])
def test_a_clear_sheet_is_read_with_no_doubt(order, part, text):
    values, assumed = read(order, **{part: text})
    assert values == RIGHT
    assert not assumed.keys() & RIGHT.keys()


@pytest.mark.parametrize("order", ORDERS)
@pytest.mark.parametrize(("part", "text", "field"), UNCLEAR)
def test_a_choice_between_numbers_is_told(order, part, text, field):
    values, assumed = read(order, **{part: text})
    assert values == RIGHT
    assert field in assumed


@pytest.mark.parametrize("order", ORDERS)
def test_a_status_line_that_disagrees_is_told(order):
    values, assumed = read(order, name="HP 27 | Init +3 | Fort +6, Ref +7, Will +2\nAbout Ilvane Dorr")
    assert values | {"hp": 34} == RIGHT
    assert {values["hp"], int(assumed["hp"].split()[-1])} == {27, 34}


@pytest.mark.parametrize("order", ORDERS)
@pytest.mark.parametrize(
    ("part", "missing"),
    [("hp", {"hp"}), ("saves", {"fortitude", "reflex"}), ("scores", {"strength", "con"}), ("name", {"name"})],
)
def test_what_is_missing_is_assumed_and_the_rest_is_read(order, part, missing):
    values, assumed = read(order, **{part: ""})
    assert assumed.keys() & RIGHT.keys() == missing
    assert all(values[field] == RIGHT[field] for field in RIGHT.keys() - missing)


def test_two_typed_characters_are_refused():
    with pytest.raises(RefusedError, match="several"):
        read("typed", end="Bram\nStr 18, Dex 10, Con 16, Int 8, Wis 9, Cha 8\nHP 20\nFort +5, Ref +0")


@pytest.mark.parametrize("wrap", [json.loads, str])
def test_a_myth_weavers_sheet_inside_its_download(wrap):
    sheet = load("myth_weavers.json")
    assert read_text(json.dumps({"name": "A", "sheet_data": {"jsondata": wrap(sheet)}})) == read_text(sheet)


@pytest.mark.parametrize(("land", "speed"), [({}, 30), ({"land": {"base": 0}}, 0)])
def test_foundry_leaves_out_what_has_its_default(land, speed):
    system = {"abilities": {"dex": {"value": 14}}, "attributes": {"speed": {"swim": {"base": 40}, **land}}}
    sheet = read_text(json.dumps({"name": "Otter", "system": system})).sheet
    assert (sheet.speed, sheet.swim_speed, sheet.strength, sheet.con) == (speed, 40, 10, 10)


def test_an_immunity_ends_with_its_line():
    sheet = read_text("Al\nStr 9, Con 12, hp 7\nImmune sleep\nRay of frost 1d3 cold").sheet
    assert not sheet.traits
