"""Real files from other people's tools. Every figure here was read, or added up, from the file itself."""

import json
import os
from pathlib import Path

import pytest
from msgspec.structs import asdict

from bot.rules.model.errors import RefusedError
from bot.sheets import read_file, read_text
from tests.sheets.expected import expect

# Land, swim, climb and fly speeds | hp, level, Str, Con | Fort, Ref, Init |
# Swim, Climb, Perception, Survival, Acrobatics, Stealth, Heal | cold resistance, breath
# fmt: off
SAMPLES = {
    "aon_goblin.txt": expect("Goblin", "small",
        "30 0 0 0 | 6 1 11 12 | 3 2 6 | 4 0* -1 -1* 2* 10 -1* | 0 -", "darkvision"),
    "d20pfsrd_kraken.txt": expect("Kraken", "gargantuan",
        "10 40 0 0 | 290 20 30 29 | 21 12 4 | 41 10* 28 5* 0* 11 5* | 0 -",
        "darkvision cold_immunity no_breath*"),
    "herolab_alia.txt": expect("Alia Elshaw", "medium",
        "30 0 0 0 | 7 1 9 10 | 0 1 1 | -1* -1* 0 0* 1* 1* 4 | 0 -"),
    "npc_daring_bravo.txt": expect("Daring Bravo", "small",
        "20 0 0 0 | 21 2 12 14 | 5 2 2 | 1* 1* 2 0* 3 7 0* | 0 -"),
    "pathbuilder_kyarash.txt": expect("Kyarash", "medium",
        "20 0 0 0 | 43 5 13 15 | 4 7 11 | 1* 7 5 0* 13 5* 0* | 0 -", "darkvision"),
    "pdf_aasimar.txt": expect("Aasimar", "medium",
        "20* 0 0 0 | 11 1 8 14 | 4 0 0 | -1* -1* 5 3* 0* 0* 7 | 5 -", "darkvision"),
    "pdf_adult_white_dragon.txt": expect("Adult White Dragon", "large",
        "30 60 0 200 | 149 13 25 21 | 13 9 5 | 31 7* 22 2* 1* 13 2* | 0 -",
        "darkvision blindsense cold_immunity*"),
    "pdf_cat.txt": expect("Cat", "tiny",
        "30 0 0 0 | 3 1 3 8 | 1 4 2 | -4* 6 5 1* 2* 14 1* | 0 -"),
    "pdf_frost_giant.txt": expect("Frost Giant", "large",
        "40 0 0 0 | 133 14 29 21 | 14 3 -1 | 9* 13 10 2* -1* 5 2* | 0 -", "cold_immunity"),
    "pdf_human_skeleton.txt": expect("Human Skeleton", "medium",
        "30 0 0 0 | 4 1 15 - | 0 2 6 | 2* 2* 0 0* 2* 2* 0* | 0 -",
        "darkvision cold_immunity undead no_breath*"),
    "pdf_lizardfolk.txt": expect("Lizardfolk", "medium",
        "30 15 0 0 | 11 2 13 13 | 4 0 0 | 10 1* 1 0* 2 0* 0* | 0 52*"),
    "pdf_orca.txt": expect("Orca", "huge",
        "0 80 0 0 | 67 9 27 16 | 9 8 6 | 28 8* 19 2* 2* -6* 2* | 0 960*", "endurance blindsense*"),
    "pdf_pony.txt": expect("Pony", "medium",
        "40 0 0 0 | 13 2 13 14 | 5 4 1 | 1* 1* 5 0* 1* 1* 0* | 0 -", "endurance"),
    "pdf_shadow.txt": expect("Shadow", "medium",
        "0 0 0 40 | 19 3 - - | 3 3 2 | 0* 0* 8 1* 2* 8 1* | 0 -",
        "darkvision undead incorporeal no_breath flying*"),
    "pdf_toad.txt": expect("Toad", "diminutive",
        "5 0 0 0 | 2 1 1 6 | 0 3 1 | -5* -5* 5 2* 1* 21 2* | 0 -"),
    "herolab_harsk.xml": expect("Harsk", "medium",
        "20 0 0 0 | 89 10 14 16 | 13 14 4 | 2 2 15 15 4 17 15 | 0 -",
        "darkvision endurance constant_endure_elements*"),
    "pcgen_pf_Rogue.xml": expect("Ronald Millbridge", "small",
        "25 0 0 0 | 68 12 12 11 | 8 18 6 | 11 9 18 1 28 25 1 | 0 -"),
    "mythweavers.json": expect("Sample Character", "medium",
        "20 30 0 0 | 36 3 3 12 | 5 4 2 | -4 -4 13 8 0 0 11 | 0 -", "darkvision no_breath*"),
    # The file has no totals. These hit points, saves, Swim, Perception and Survival are the Bestiary's.
    "foundry_2021_polar_bear.json": expect("Polar Bear", "large",
        "40 20 0 0 | 52* 5 25 23 | 10* 7* 3* | 19* 7* 8* 8* 3* -1* 3* | 0 -", "endurance"),
    # With lasting bonuses: Str 7+2, Dex 16+2+6, Con 16+2+6, Int 18+4+8+6+5, Wis 7-2.
    # Hit points 120+15+20+15×7; saves 9+7+2; Perception 15+3+15 (Int)+2+30; Heal is no class skill.
    "foundry_v11_pc.json": expect("Sample Character", "medium",
        "30* 30* 30* 0 | 260* 15 9* 24* | 18* 18* 7* | 25* 25* 65* 15* 25* 25* 12* | 0 -",
        "darkvision blindsense"),
}
# fmt: on


@pytest.fixture
def samples():
    if "FLOE_SHARED" not in os.environ:
        pytest.skip("set FLOE_SHARED to the folder that holds samples/")
    return Path(os.environ["FLOE_SHARED"]) / "samples"


@pytest.mark.parametrize("name", SAMPLES)
def test_sample_reads_as_printed(samples, name):
    reading = read_file((samples / name).read_bytes())
    assert (reading.sheet, set(reading.assumed)) == SAMPLES[name]


@pytest.mark.parametrize("name", [name for name in SAMPLES if name.endswith(".txt")])
def test_sample_reads_the_same_on_one_line(samples, name):
    text = (samples / name).read_text(encoding="utf-8")
    assert read_text(text.replace("\n", " ")).sheet == SAMPLES[name][0]


def test_pcgen_save_names_the_export_to_use(samples):
    with pytest.raises(RefusedError, match=r"no totals.*File > Export"):
        read_file((samples / "pcgen_pf_Rogue.pcg").read_bytes())


def test_every_sample_is_in_the_table(samples):
    assert {path.name for path in samples.iterdir()} == {*SAMPLES, "pcgen_pf_Rogue.pcg", "README.md", "typed"}


def test_typed_samples_read_as_labelled(samples):
    expected = json.loads((samples / "typed/expected.json").read_text(encoding="utf-8"))
    read = {}
    for name, fields in expected.items():
        sheet = read_file((samples / "typed" / name).read_bytes()).sheet
        values = asdict(sheet) | {"size": sheet.size.name.lower()}
        read[name] = {field: values[field] for field in fields}
    assert read == expected
