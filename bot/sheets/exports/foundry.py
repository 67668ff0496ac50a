"""An actor exported from Foundry VTT's pf1 system, in the shapes that it has had since 2020."""

from bot.rules.model.errors import RefusedError
from bot.sheets.draft import ABILITIES, Draft
from bot.sheets.exports.foundry_items import Changes, Item, list_items
from bot.sheets.exports.foundry_totals import Totals, holds_totals
from bot.sheets.exports.json_and_xml import Node
from bot.sheets.refusals import other_game
from bot.sheets.speeds import slow_for_armor
from bot.sheets.traits import Features, infer_darkvision, read_features
from bot.sheets.values import clean_name, read_size

LAYOUT = "Foundry JSON"
_SPEEDS = {"land": "speed", "swim": "swim_speed", "climb": "climb_speed", "fly": "fly_speed"}
_SENSES = {"dv": "darkvision", "bs": "blindsight", "bse": "blindsense", "sid": "see in darkness"}
_SLOWING_ARMOR = ("mediumarmor", "heavyarmor")


def read_foundry(actor: Node) -> Draft:
    system, items = actor["system"] | actor["data"], list_items(actor)
    _check_is_pf1_actor(actor, system)
    size = system["traits.size.base"] | system["traits.size.value"] | system["traits.size"]
    draft, changes = Draft(LAYOUT, actor["name"].text, read_size(size.text)), Changes(items)
    _read_scores(draft, system, changes)
    _read_speeds(draft, system["attributes.speed"], items, changes)
    Totals(draft, system, items, changes).estimate()
    read_features(draft, _gather_features(system["traits"], items))
    infer_darkvision(draft, _list_names(items, "race"))
    return draft


def _check_is_pf1_actor(actor: Node, system: Node) -> None:
    game = (actor["_stats.systemid"] | actor["flags.exportsource.system"]).word
    if game not in ("", "pf1"):
        raise other_game(f"Foundry's {clean_name(game)}")
    if "spt" in system["skills"] or "ath" in system["skills"] or "saves" in system:
        raise other_game("not Foundry's pf1")
    if "abilities" not in system:
        raise RefusedError(
            "That Foundry file is not a character or NPC. In the Actors tab, right-click the actor, "
            "choose Export Data, and send that file."
        )


def _read_scores(draft: Draft, system: Node, changes: Changes) -> None:
    for ability in ABILITIES:
        entry = system[f"abilities.{ability}"]
        if "value" in entry:
            draft.scores[ability], reason = _work_out_score(entry, ability, changes, holds_totals(system))
            draft.note_score(ability, reason)
        elif system["abilities"]:
            # An export leaves out a base of 10, which is the default.
            draft.scores[ability] = 10 + changes.add_up(ability)
            draft.note_score(ability, "not listed: a base of 10")


def _work_out_score(entry: Node, ability: str, changes: Changes, is_saved: bool) -> tuple[int | None, str]:
    base, drain = entry["value"].number, entry["drain"].number or 0
    if not base:
        return None, "blank in the file: no score"
    if is_saved and entry["total"].number:
        return entry["total"].number, ""
    reason = changes.explain(f"estimated from a base of {base} and its bonuses", ability)
    return base + changes.add_up(ability) - drain, reason if drain or changes.affects(ability) else ""


def _read_speeds(draft: Draft, speeds: Node, items: list[Item], changes: Changes) -> None:
    race = next((item.data for item in items if item.kind == "race"), Node(None))
    for mode, name in _SPEEDS.items():
        if base := (speeds[f"{mode}.base"] | race[f"speeds.{mode}"]).number:
            targets = (f"{mode}speed", "allspeeds")
            reason = changes.explain("estimated from its base", *targets) if changes.affects(*targets) else ""
            draft.put(name, base + changes.add_up(*targets), reason)
    if draft.numbers:
        # An export leaves out what has its default value, and a speed of nothing is written as 0.
        if "speed" not in draft.numbers:
            is_default = "base" not in speeds["land"]
            draft.put("speed", 30 if is_default else 0, "not listed: 30" if is_default else "")
        _slow_for_armor(draft, items)


def _slow_for_armor(draft: Draft, items: list[Item]) -> None:
    worn = (item.data["equipmentsubtype"].word for item in items if item.is_in_effect)
    if any(armor in _SLOWING_ARMOR for armor in worn) and "dwarf" not in _list_names(items, "race").lower():
        draft.put("speed", slow_for_armor(draft.numbers["speed"]), "the speed in armor")


def _gather_features(traits: Node, items: list[Item]) -> Features:
    races = [traits, *(item.data for item in items if item.kind == "race")]
    kinds = [
        race[key]
        for race in races
        for key in ("creaturetype", "creaturetypes", "subtypes", "creaturesubtypes")
    ]
    feats = _list_names(items, "feat")
    return Features(
        kind="; ".join(map(_list_words, kinds)),
        who=_list_names(items, "race", "class"),
        senses=_describe_senses(traits["senses"]),
        immunities=_list_words(traits["di"]),
        resistances=_describe_resistances(traits["eres"]),
        feats=feats,
        qualities=feats,
        gear=_list_names(items, "equipment", "loot"),
    )


def _describe_senses(senses: Node) -> str:
    ranges = {
        name: senses[f"{key}.value"] if senses[key].keys else senses[key] for key, name in _SENSES.items()
    }
    return "; ".join(
        [
            senses.text,
            senses["custom"].text,
            *(name for name in ranges if ranges[name].value is True or ranges[name].number),
        ]
    )


def _describe_resistances(resistances: Node) -> str:
    entries = resistances["value"].children
    cold = (f"cold {entry['amount'].text}" for entry in entries if "cold" in _list_words(entry["types"]))
    return "; ".join([resistances.text, resistances["custom"].text, *cold])


def _list_words(node: Node) -> str:
    """A set of tags has been a word, a list, a list of lists, and a table of listed and custom ones."""
    parts = [node, node["value"], node["custom"]]
    for _ in range(2):
        parts = [child for part in parts for child in part.children or [part]]
    return "; ".join(part.word for part in parts)


def _list_names(items: list[Item], *kinds: str) -> str:
    return "; ".join(item.name for item in items if item.kind in kinds and not item.data["disabled"])
