"""An encounter is stored in parts, so that an action writes only the parts that it changed."""

from typing import Any, NamedTuple

from msgspec import msgpack, structs

from bot.rules.model.encounter import Encounter

type Parts = dict[str, bytes | None]  # Encoded, by name. None is a part that is not there.

_LARGE_FIELDS = ("site", "ropes", "plot")


class Changes(NamedTuple):
    """The parts in which two encounters differ."""

    before: Parts
    after: Parts


def changes(before: Encounter | None, after: Encounter) -> Changes:
    if before is after:
        return Changes({}, {})
    old, new = _split(before) if before else {}, _split(after)
    names = [name for name in old | new if old.get(name) != new.get(name)]
    return Changes(_encoded(old, names), _encoded(new, names))


def joined(parts: Parts) -> dict[str, Any]:
    """The encounter as dicts and lists. It uses no live class, so it can read an older version's parts."""
    values = {name: msgpack.decode(value) for name, value in parts.items() if value is not None}
    encounter: dict[str, Any] = values.pop("rest")
    encounter["creatures"] = [values.pop(f"creature/{creature_id}") for creature_id in values.pop("order")]
    encounter["edits"], encounter["dice"]["thrown"] = {}, {}
    for name, value in values.items():
        match name.partition("/"):
            case "edit", _, key:
                encounter["edits"][int(key)] = value
            case "thrown", _, stream:
                encounter["dice"]["thrown"][stream] = value
            case _:
                encounter[name] = value
    return encounter


def _split(encounter: Encounter) -> dict[str, object]:
    rest: dict[str, Any] = structs.asdict(encounter)
    rest["dice"] = structs.asdict(encounter.dice)
    return {
        "order": [creature.id for creature in encounter.creatures],
        **{f"creature/{creature.id}": creature for creature in rest.pop("creatures")},
        **{f"edit/{key}": chunk for key, chunk in rest.pop("edits").items()},
        **{f"thrown/{stream}": count for stream, count in rest["dice"].pop("thrown").items()},
        **{name: rest.pop(name) for name in _LARGE_FIELDS},
        "rest": rest,
    }


def _encoded(values: dict[str, object], names: list[str]) -> Parts:
    return {name: msgpack.encode(values[name]) if name in values else None for name in names}
