"""Every stored field, a line each. `python -m tests.store.schema` records those of an unreleased version."""

import json
import sys
from enum import IntEnum
from pathlib import Path

import msgspec
from msgspec import NODEFAULT, inspect

from bot.rules.model import cells
from bot.rules.model.encounter import Encounter
from bot.store.records import Character, Entry, Record
from bot.store.upgrades import VERSION

SCHEMAS = Path(__file__).with_name("schemas")
RELEASED = Path(__file__).parents[1] / "released"
STORED = {"encounter": Encounter, "record": Record, "entry": Entry, "character": Character}


def describe(stored=STORED):
    seen = {}
    lines = [line for name, kind in stored.items() for line in lines_of(name, inspect.type_info(kind), seen)]
    lines += [f"cell: {name} {cells.CELL[name].str}" for name in cells.CELL.names]
    lines += [f"cell.terrain: {values_of(cells.Terrain)}", f"cell.thickness: {cells.INCH} to the inch"]
    lines.append(f"chunk: {cells.CHUNK_SIDE} a side, {cells.chunk_key(0, cells.CHUNK_SIDE)} keys to a row")
    return "\n".join(lines) + "\n"


def lines_of(path, kind, seen):
    """Classes are not named, since to rename one changes nothing stored. A repeat points to the first."""
    name = type(kind).__name__.removesuffix("Type").lower()
    match kind:
        case inspect.StructType(cls=cls) | inspect.NamedTupleType(cls=cls) | inspect.EnumType(cls=cls):
            if cls in seen:
                yield f"{path}: like {seen[cls]}"
                return
            seen[cls] = path
    match kind:
        case inspect.EnumType():
            yield f"{path}: {values_of(kind.cls)}"
        case inspect.UnionType():
            for member in kind.types:
                tag = getattr(member, "tag", None)
                yield from lines_of(path if tag is None else f"{path}<{tag}>", member, seen)
        case inspect.StructType() | inspect.NamedTupleType():
            is_array = getattr(kind, "array_like", True)
            tag = f" with {kind.tag_field}={kind.tag}" if getattr(kind, "tag_field", None) else ""
            yield f"{path}: {'array' if is_array else 'object'}{tag}"
            for field in kind.fields if is_array else sorted(kind.fields, key=lambda one: one.encode_name):
                yield from lines_of(f"{path}.{field.encode_name}", field.type, seen)
                if not field.required:
                    yield f"{path}.{field.encode_name} = {default_of(field)}"
        case _:
            settings = {
                key: value for key, value in msgspec.structs.asdict(kind).items() if value is not None
            }
            inner = dict(enumerate(settings.pop("item_types", ())))
            inner |= {key.removesuffix("_type"): settings.pop(key) for key in [*settings] if "type" in key}
            yield " ".join([f"{path}: {name}", *(f"{key}={value}" for key, value in settings.items())])
            for key, member in inner.items():
                yield from lines_of(f"{path}[{key}]", member, seen)


def values_of(enum):
    return " | ".join(sorted(f"{one.value} {one.name}" if isinstance(one, IntEnum) else one for one in enum))


def default_of(field):
    default = field.default if field.default_factory is NODEFAULT else field.default_factory()
    return msgspec.json.encode(default, order="deterministic").decode()


def released_versions():
    return {json.loads(path.read_bytes())["version"] for path in RELEASED.glob("*.json")}


if __name__ == "__main__":
    if VERSION in released_versions():
        sys.exit(f"Version {VERSION} is released. Add a step to bot/store/upgrades first.")
    (SCHEMAS / f"{VERSION}.txt").write_text(describe(), "utf-8")
