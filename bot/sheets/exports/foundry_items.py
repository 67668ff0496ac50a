"""The items on a Foundry actor, and the bonuses ("changes") that they give."""

import re
from collections import defaultdict
from typing import NamedTuple

from bot.sheets.exports.json_and_xml import Node

_STACKING = ("", "untyped", "untypedperm", "dodge", "circumstance", "penalty")
_PASSING_BUFFS = ("temp", "spell")


class Item(NamedTuple):
    name: str
    kind: str
    subtype: str
    data: Node

    @property
    def is_in_effect(self) -> bool:
        """A spell that was up when the file was saved will have run out by the time of the encounter."""
        if self.kind == "buff":
            return bool(self.data["active"]) and self.subtype not in _PASSING_BUFFS
        return not self.data["disabled"] and ("equipped" not in self.data or bool(self.data["equipped"]))


def list_items(actor: Node) -> list[Item]:
    items = []
    for entry in actor["items"].children:
        data = entry["system"] | entry["data"]
        subtype = data["subtype"] | data["classtype"] | data["bufftype"] | data["equipmenttype"]
        items.append(Item(entry["name"].text, entry["type"].word, subtype.word, data))
    return items


class Changes:
    def __init__(self, items: list[Item]) -> None:
        self._bonuses: dict[str, list[tuple[str, int]]] = defaultdict(list)
        self._left_out: set[str] = set()
        for item in items:
            for change in item.data["changes"].children:
                self._record(item, change)

    def _record(self, item: Item, change: Node) -> None:
        target = (change["subtarget"] | change["target"]).word
        formula = change["formula"].word
        is_plain = re.fullmatch(r"[+-]?\d{1,4}", formula) and change["operator"].word in ("", "add", "+")
        if item.is_in_effect and is_plain:
            self._bonuses[target].append(((change["modifier"] | change["type"]).word, int(formula)))
        elif item.is_in_effect or item.data["active"]:
            self._left_out.add(target)

    def add_up(self, *targets: str) -> int:
        """Bonuses of one type do not stack; penalties do."""
        total, best = 0, defaultdict[str, int](int)
        for kind, amount in (bonus for target in targets for bonus in self._bonuses[target]):
            if kind in _STACKING or amount < 0:
                total += amount
            else:
                best[kind] = max(best[kind], amount)
        return total + sum(best.values())

    def explain(self, reason: str, *targets: str) -> str:
        return reason + (
            ", without temporary buffs or formulas" if self._left_out.intersection(targets) else ""
        )

    def affects(self, *targets: str) -> bool:
        return any(self._bonuses[target] or target in self._left_out for target in targets)
