"""From version 1 of the stored form to version 2. tests/store/schemas/ lists the fields of each.

Values are as JSON has them: keys are strings, bytes are Base64, and a field may be left out at its default.
"""

import re
from collections.abc import Callable

from bot.store.upgrades.step import Plain, Step

_BREATH = {"breath_used": "used", "breath_checks": "checks", "drowning": "drowning", "knows_way": "knows_way"}
_COLD = {"wet_rounds": "rounds", "cold_saves": "saves"} | {
    same: same for same in ("exposure", "warm", "rest", "endures_until", "prepared_until")
}
_SIZES = ("Fine", "Diminutive", "Tiny", "Small", "Medium", "Large", "Huge", "Gargantuan", "Colossal")
_MONSTER = re.compile(
    r"(?i)\b(wol(f|ves)|(bear|orca|yeti|giant|troll|mastodon|mammoth|elemental|dragon)s?)\b"
)
_NONLETHAL = {"lethal": False, "nonlethal": True}


def upgrade_encounter(encounter: Plain) -> Plain:
    for creature in encounter.get("creatures", []):
        creature["side"] = "foe" if _is_foe(creature, encounter) else "ally"
    for creature in encounter.get("creatures", []):
        creature["position"] = _take_position(creature)
        # Those who have had one check get their next as soon as they are in range.
        creature["sought_from"] = dict.fromkeys(map(str, creature.pop("sought_by", [])), 800)
        for group, names in (("breath", _BREATH), ("cold", _COLD)):
            creature[group] = {new: creature.pop(old) for old, new in names.items() if old in creature}
    return encounter


def _is_foe(creature: Plain, encounter: Plain) -> bool:
    """Version 1 had no sides. Whoever is played, ridden, roped or in harness is taken for a friend."""
    links = [(rope["holder"], rope["end"]) for rope in encounter.get("ropes", [])]
    links += [
        (one["id"], one[to]) for one in encounter["creatures"] for to in ("carrier", "puller") if one.get(to)
    ]
    if creature.get("owner") or "object" in creature["sheet"].get("traits", []):
        return False
    is_linked = any(creature["id"] in link for link in links)
    return creature.get("hidden", False) or (
        not is_linked and bool(_MONSTER.search(creature["sheet"]["name"]))
    )


def _take_position(creature: Plain) -> Plain:
    place, astern = creature.pop("place", "afoot"), creature.pop("astern", 0)
    prone, climb, carrier, sunk = (creature.pop(old, None) for old in ("prone", "climb", "carrier", "sunk"))
    water = (
        None
        if place == "afoot"
        else {"kind": "inwater", "depth": "sunk" if sunk else place, "astern": astern}
    )
    if carrier is not None:
        return {"kind": "carried", "carrier": carrier, "water": water}
    return water or ({"kind": "climb", **climb} if climb else {"kind": "afoot", "prone": bool(prone)})


def _size(label: str) -> int:
    return _SIZES.index(label) + 1


def _area(name: str) -> list[int]:
    corners = [re.split(r"(?<=[A-Z])(?=\d)", corner) for corner in name.split(":")]
    xs = [sum(26**power * (ord(letter) - 64) for power, letter in enumerate(reversed(x))) for x, _ in corners]
    return [xs[0] - 1, int(corners[0][1]) - 1, xs[-1], int(corners[-1][1])]


def _face(amount: int, note: str) -> Plain:
    top, face = note.split("-ft ")
    return {"height": amount, "top": int(float(top)), "face": face}


# Version 1 had one shape of event, whose `amount` and `note` meant something else for each kind.
# Each kind that changes has its new kind and fields here, where "amount" and "note" stand for those values.
# fmt: off
_KINDS: dict[str, tuple[str, Plain | Callable[[int, str], Plain]]] = {
    "joined": ("joined", lambda _, note: {"size": _size(note)}),
    "edited": ("edited", lambda _, note: {"changes": {"": note}}),
    "handed_over": ("handed_over", lambda amount, _: {"user": amount or None}),
    "painted": ("painted", lambda _, note: {"area": _area(note)}),
    "reshaped": ("reshaped", lambda _, note: {"area": _area(note)}),
    "flooded": ("flooded", {"feet_down": "amount"}),
    "ruled": ("ruled", {"ruling": "note", "value": "amount"}),
    **{kind: (kind, {"steps": "amount"}) for kind in ("undone", "redone")},
    **{kind: ("gm_changed", {"user": "amount", "change": kind}) for kind in ("shared", "unshared")},
    "taken_over": ("gm_changed", {"user": "amount", "change": "took over"}),
    "initiative": ("rolled_initiative", {}),
    "timer_set": ("timer_set", {"seconds": "amount"}),
    "timer_paused": ("timer_paused", {"why": "note"}),
    **{kind: ("moved", {"gait": gait, "feet": "amount"})
       for kind, gait in (("walked", "walk"), ("crawled", "crawl"), ("ran", "run"), ("swam", "swim"))},
    **{kind: ("halted", {"obstacle": kind.replace("_", " ")})
       for kind in ("blocked", "rope_taut", "too_hard")},
    "done": ("finished", {}),
    **{kind: (kind, {"feet": "amount"})
       for kind in ("slid", "carried_off", "fell", "floated_down", "spotting_set")},
    "listened": ("missed_creak", {}),
    "gauged": ("gauged", lambda amount, note: {
        "too_thin": amount, "least": _size(note.split()[0]), "most": _size(note.split()[-1])}),
    "chopped": ("chopped", {"damage": "amount"}),
    **{kind: ("plunged", {"depth": depth})
       for kind, depth in (("plunged", "swimming"), ("dragged_under", "submerged"), ("trapped", "trapped"))},
    **dict.fromkeys(("stroked", "floundered"), ("swim_check", {})),
    "trod_water": ("swim_check", {"treading": True}),
    **dict.fromkeys(("found_way", "lost"), ("sought_opening", {})),
    "gained": ("gained", {"feet_behind": "amount"}),
    **dict.fromkeys(("held_breath", "drowning"), ("breath_check", {})),
    "chilled": ("chilled", {"damage": "amount"}),
    "frostbitten": ("chilled", {"damage": "amount", "nonlethal": True}),
    **dict.fromkeys(("resisted_cold", "failed_cold"), ("cold_save", {})),
    "prepared": ("prepared", {"covered": "amount"}),
    "waited": ("waited", lambda amount, note: {"minutes": amount, "temperature": int(note.split()[0])}),
    "weathered": ("weathered", lambda amount, note: {
        "damage": amount, "failures": int(note.split()[0]), "saves": int(note.split()[-1])}),
    **{kind: (kind, {"points": "amount"}) for kind in ("recovered", "healed")},
    "hurt": ("hurt", lambda amount, note: {"damage": amount, "nonlethal": _NONLETHAL[note]}),
    "landed_hard": ("landed_hard", lambda amount, note: {"damage": amount, "nonlethal": _NONLETHAL[note]}),
    **{kind: ("health_changed", {"health": kind, "hp": "amount"})
       for kind in ("staggered", "disabled", "dying")},
    "passed_out": ("health_changed", {"health": "unconscious", "hp": "amount"}),
    "died": ("health_changed", {"health": "dead", "hp": "amount"}),
    **dict.fromkeys(("bled", "stabilised"), ("bled", {"hp": "amount"})),
    **dict.fromkeys(("woke", "slept_on"), ("tried_to_wake", {})),
    "climbed": ("climbed", _face),
    "descended": ("climbed", lambda amount, note: _face(amount, note) | {"down": True}),
    "hoisted": ("hoisted", _face),
    "off_the_face": ("off_the_face", lambda _, note: {"down": {"foot": True, "top": False}[note]}),
    "hammering": ("hammering", {"minutes": "amount"}),
    "pitoned": ("pitoned", {"face": "note"}),
    "searched": ("missed_crevasse", {}),
    "jumped_short": ("jumped", {}),
    **dict.fromkeys(("caught_edge", "missed_edge"), ("grabbed_at_edge", {})),
    "strained": ("hauled", {}),
    **dict.fromkeys(("held_rope", "lost_rope"), ("gripped", {})),
    "failed_belay": ("belayed", {}),
    "drifted": ("drifted", {"days": "amount", "heading": "note"}),
    **dict.fromkeys(("berg_held", "berg_cracked"), ("breakup_rolled", {})),
    "berg_broke": ("berg_broke", {"across": "amount"}),
}
# fmt: on


def upgrade_events(events: list[Plain], encounter: Plain) -> list[Plain]:
    """Version 1 named creatures without their ids. One that has left or been renamed gets the id 0."""
    ids = {creature["sheet"]["name"]: creature["id"] for creature in encounter.get("creatures", [])}
    return [_upgrade_event(event, ids) for event in events]


def _upgrade_event(event: Plain, ids: dict[str, int]) -> Plain:
    old = {"amount": event.pop("amount", 0), "note": event.pop("note", "")}
    event |= {role: [ids.get(event[role], 0), event[role]] for role in ("who", "other") if event.get(role)}
    if event["kind"] in ("stabilised", "not_stabilised") and event.get("other"):
        return event | {"kind": "tended"}
    kind, fields = _KINDS.get(event["kind"], (event["kind"], {}))
    if callable(fields):
        event |= fields(old["amount"], old["note"])
    else:
        event |= {name: old.get(value, value) for name, value in fields.items()}
    if kind in ("reshaped", "appeared"):  # The area now gives the square, and nobody read who saw it appear.
        event.pop("at" if kind == "reshaped" else "other", None)
    if kind == "timer_paused":
        event["victim"] = event.pop("who", None)
    if kind == "berg_broke":
        event["summit"] = event.pop("at")
    return event | {"kind": kind}


STEP = Step(encounter=upgrade_encounter, events=upgrade_events)
