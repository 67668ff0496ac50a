"""Whatever is sent, the answer is a valid sheet or a refusal that names the cause."""

import json
import re

import msgspec
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bot.parsing.names import is_clean
from bot.rules.model.errors import RefusedError
from bot.rules.model.sheet import Sheet
from bot.sheets import LARGEST_FILE, read_file, read_text
from tests.sheets.expected import FIXTURES, edit, load

REFUSED = {
    "empty": (b"", "empty"),
    "blank": (b" \r\n", "empty"),
    "too big": (b"x" * (LARGEST_FILE + 1), "over 5 MB"),
    "PDF": (b"%PDF-1.7", "PDF"),
    "PNG": (b"\x89PNG\r\n", "image"),
    "JPEG": (b"\xff\xd8\xff\xe0", "image"),
    "portfolio": (b"PK\x03\x04", r"\.por"),
    "RTF": (rb"{\rtf1", "word processor"),
    "noise": (bytes(range(256)), "not text"),
    "PCGen save": ("PCGVERSION:2.0", r"\.pcg"),
    "chat": ("see you on Friday", "no stat block"),
    "other JSON": ('{"a": 1}', "not a character export"),
    "other XML": ('<?xml version="1.0"?><a/>', "not a character export"),
    "Foundry item": ('{"name": "Axe", "system": {"weight": 3}}', "not a character or NPC"),
    "a name and no numbers": (load("book.txt")[:60], "no stat block"),
    "blank sheet": ('{"Name": "Al", "Skill01": "Swim"}', "no hit points or ability scores"),
    "cut JSON": (load("foundry.json")[:300], "cut short"),
    "cut XML": (load("pcgen.xml")[:300], "cut short"),
    "two blocks": (load("book.txt") + load("pdf_copy.txt"), "several"),
    "two actors": (load("foundry.json") * 2, "several"),
    "list of actors": ('[{"name": "A"}, {"name": "B"}]', r"several characters \(A, B\)"),
    "two heroes": (edit("hero_lab.xml", "</public>", '<character role="pc"/></public>'), "several"),
    "too many hit points": (edit("book.txt", "hp 42", "hp 10000"), "hp as 10000.* 1 to 9999"),
    "too strong": (edit("book.txt", "Str 21", "Str 101"), "strength as 101"),
    "2e": ("Seal Creature 1\nStr +2, Dex +1, Con +3\nAC 15; Fort +7, Ref +5, Will +4\nHP 20", "2e"),
    "5e": ("Seal\nArmor Class 11\nHit Points 9 (2d8)\nChallenge 0 (10 XP)", "5e"),
    "Starfinder": ("Drone CR 1\nHP 20\nEAC 11; KAC 13", "Starfinder"),
    "3.5 block": (edit("book.txt", "Perception +9", "Listen +9, Spot +9"), r"3\.5"),
    "3.5 sheet": (edit("myth_weavers.json", "Perception", "Spot"), r"3\.5"),
    "Foundry 5e": (edit("foundry.json", '"pf1"', '"dnd5e"'), "dnd5e"),
    "deep JSON": ("[" * 100_000, "nested"),
    "deep XML": ("<character>" * 100_000, "nested"),
    "wide JSON": ('{"a": [' + "1," * 500_000 + "1]}", "more parts"),
    "endless tag": ("<character" + ' a="1"' * 100_000 + "/>", "more parts"),
    "entities": ('<?xml version="1.0"?><!DOCTYPE a [<!ENTITY b "c">]><a>&b;</a>', "entities"),
}
TEXTS = [load(path.name) for path in sorted(FIXTURES.iterdir())]
SEEDED = settings(derandomize=True, deadline=None, database=None, max_examples=250)
ODD_WORDS = ["", "-", "0", "-7", "9" * 5000, "1e999", "NaN", "٣", "²", "İ", "\ud800", "(", "\n", "hp", "CR 1"]
JSON_VALUES = st.sampled_from([None, True, -1, 10**30, 1.5, [], [[]], [{}], {}, {"value": []}, *ODD_WORDS])


@pytest.mark.parametrize("case", REFUSED)
def test_refusal_names_the_cause(case):
    content, cause = REFUSED[case]
    with pytest.raises(RefusedError, match=cause):
        read_file(content if isinstance(content, bytes) else content.encode())


def check_valid_or_refused(read, content):
    try:
        reading = read(content)
    except RefusedError as refusal:
        assert 20 < len(str(refusal).encode()) < 1000
    else:
        assert msgspec.json.decode(msgspec.json.encode(reading.sheet), type=Sheet) == reading.sheet
        assert is_clean(reading.sheet.name)
        assert reading.assumed.keys() <= set(Sheet.__struct_fields__)


@SEEDED
@given(st.text(), st.binary())
def test_nothing_crashes_a_reader(text, data):
    check_valid_or_refused(read_text, text)
    check_valid_or_refused(read_file, data)


@SEEDED
@given(st.sampled_from(TEXTS), st.randoms(use_true_random=False), st.text(max_size=5))
def test_no_damage_to_a_file_crashes_a_reader(text, random, noise):
    pieces = re.split(r"(\w+)", text)
    for _ in range(random.randint(1, 4)):
        pieces[random.randrange(len(pieces))] = random.choice([*ODD_WORDS, noise, random.choice(pieces)])
    check_valid_or_refused(read_text, "".join(pieces))


def list_slots(tree):
    keys = tree if isinstance(tree, dict) else range(len(tree)) if isinstance(tree, list) else []
    return [slot for key in keys for slot in [(tree, key), *list_slots(tree[key])]]


@SEEDED
@given(st.sampled_from(["foundry.json", "myth_weavers.json"]), st.randoms(use_true_random=False), JSON_VALUES)
def test_no_value_of_the_wrong_type_crashes_a_reader(fixture, random, value):
    tree = json.loads(load(fixture))
    for parent, key in random.sample(list_slots(tree), 3):
        parent[key] = value
    check_valid_or_refused(read_text, json.dumps(tree))
