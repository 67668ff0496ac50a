"""PCGen's XML export, which holds every total."""

from xml.etree.ElementTree import Element

from bot.sheets.draft import Draft
from bot.sheets.speeds import read_speeds
from bot.sheets.traits import Features, read_features
from bot.sheets.values import count_hit_dice, read_number, read_size, simplify

LAYOUT = "PCGen XML"


def read_pcgen(character: Element) -> Draft:
    draft = Draft(
        LAYOUT, character.findtext("basics/name", ""), read_size(_join(character, "basics/size/long"))
    )
    for ability, score in _tabulate(character, "abilities/ability", "name/short", "score").items():
        draft.put_score(ability, score)
    saves = _tabulate(character, "saving_throws/saving_throw", "name/long", "total")
    for save in ("fortitude", "reflex"):
        draft.put(save, read_number(saves.get(save, "")))
    draft.put("hp", read_number(_join(character, "hit_points/points")))
    hit_dice = count_hit_dice(simplify(_join(character, "basics/hitdice")))
    draft.put("level", hit_dice or read_number(_join(character, "basics/classes/levels_total")) or None)
    draft.put("initiative", read_number(_join(character, "initiative/total")))
    draft.put_skills(_tabulate(character, "skills/skill", "name", "skill_mod"))
    speeds = _tabulate(character, "basics/move/move", "name", "rate")
    read_speeds(draft, ", ".join(map(" ".join, speeds.items())) or _join(character, "basics/move/all"))
    read_features(draft, _gather_features(character))
    return draft


def _gather_features(character: Element) -> Features:
    # Exports differ in which lists they put abilities in.
    qualities = _join(
        character,
        "special_qualities/*/name",
        "racial_traits/*/name",
        "ability_objects/*/name",
        "special_abilities/ability",
    )
    return Features(
        kind=_join(character, "basics/type", "basics/race/racetype", "basics/race/racesubtype"),
        who=_join(character, "basics/race", "basics/classes/class/name"),
        senses=_join(character, "basics/vision/all", "basics/vision/vision"),
        feats=_join(character, "feats/feat/name"),
        qualities=qualities,
        gear=_join(character, "equipment/item/name"),
    )


def _join(character: Element, *paths: str) -> str:
    return "; ".join(element.text or "" for path in paths for element in character.iterfind(path))


def _tabulate(character: Element, rows: str, name: str, value: str) -> dict[str, str]:
    return {simplify(row.findtext(name, "")): row.findtext(value, "") for row in character.iterfind(rows)}
