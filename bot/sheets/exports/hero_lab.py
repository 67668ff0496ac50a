"""Hero Lab Classic's XML output, which holds every total."""

from xml.etree.ElementTree import Element

from bot.sheets.draft import Draft
from bot.sheets.refusals import incomplete, other_game, several
from bot.sheets.speeds import read_speeds
from bot.sheets.traits import Features, read_features
from bot.sheets.values import count_hit_dice, read_number, read_size, simplify

LAYOUT = "Hero Lab XML"
_SAVES = {"for": "fortitude", "ref": "reflex"}


def read_hero_lab(document: Element) -> Draft:
    hero = _choose_character(document)
    draft = Draft(LAYOUT, hero.get("name", ""), read_size(_get(hero, "size", "name")))
    if len(document.findall("public/character")) > 1:
        draft.note("name", "the only player character among several in the file")
    _read_scores_and_saves(draft, hero)
    draft.put("hp", read_number(_get(hero, "health", "hitpoints")))
    hit_dice = count_hit_dice(simplify(_get(hero, "health", "hitdice")))
    draft.put("level", hit_dice or read_number(_get(hero, "classes", "level")) or None)
    draft.put("initiative", read_number(_get(hero, "initiative", "total")))
    draft.put_skills({simplify(s.get("name", "")): s.get("value", "") for s in hero.iterfind("skills/skill")})
    read_speeds(draft, f"{_get(hero, 'movement/speed', 'value')} | {_list_names(hero, 'movement/special')}")
    read_features(draft, _gather_features(hero))
    return draft


def _choose_character(document: Element) -> Element:
    """Familiars and companions lie deeper, under their master, so they are never candidates."""
    heroes = document.findall("public/character")
    if not heroes:
        raise incomplete(LAYOUT, "character")
    candidates = [hero for hero in heroes if hero.get("role") == "pc"] or heroes
    if len(candidates) > 1:
        raise several([hero.get("name", "") for hero in candidates])
    return candidates[0]


def _read_scores_and_saves(draft: Draft, hero: Element) -> None:
    for attribute in hero.iterfind("attributes/attribute"):
        # A missing score shows as a dash in the text, whatever number is kept beside it.
        shown = _get(attribute, "attrvalue", "text")
        score = _get(attribute, "attrvalue", "modified") if read_number(shown) is not None else ""
        draft.put_score(_abbreviate(attribute), score or shown or _get(attribute, "attrvalue", "modified"))
    for save in hero.iterfind("saves/save"):
        if name := _SAVES.get(_abbreviate(save)):
            draft.put(name, read_number(save.get("save", "")))
    if draft.scores and "fortitude" not in draft.numbers:
        raise other_game("it has no Fortitude save")


def _gather_features(hero: Element) -> Features:
    specials = [*hero.iterfind("defensive/special"), *hero.iterfind("otherspecials/special")]
    spells = _list_names(hero, "spelllike/special").lower().split("; ")
    return Features(
        kind=_list_names(hero, "types/type", "subtypes/subtype"),
        who=_list_names(hero, "race", "classes/class"),
        senses=_list_names(hero, "senses/special"),
        immunities=_list_names(hero, "immunities/special"),
        resistances=_list_names(hero, "resistances/special"),
        feats=_list_names(hero, "feats/feat"),
        qualities=_list_names(hero, "defensive/special", "otherspecials/special", "movement/special"),
        constant_spells="; ".join(spell for spell in spells if "constant" in spell),
        gear=_list_names(hero, "gear/item", "magicitems/item"),
        prose=" ".join(
            s.findtext("description", "") for s in specials if "breath" in s.get("name", "").lower()
        ),
    )


def _abbreviate(element: Element) -> str:
    return simplify(element.get("name", ""))[:3]


def _get(parent: Element, path: str, attribute: str) -> str:
    element = parent.find(path)
    return "" if element is None else element.get(attribute, "")


def _list_names(hero: Element, *paths: str) -> str:
    found = (element for path in paths for element in hero.iterfind(path))
    return "; ".join(element.get("name", "") for element in found if element.get("active") != "no")
