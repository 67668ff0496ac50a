"""The totals that Foundry works out when it opens an actor, and leaves out of its exports."""

from bot.sheets.draft import KEY_ABILITIES, Draft
from bot.sheets.exports.foundry_items import Changes, Item
from bot.sheets.exports.json_and_xml import Node

CLASS_SKILL_BONUS = 3
_SAVES = {"fortitude": "fort", "reflex": "ref"}
_SKILLS = {
    "swim": "swm",
    "climb": "clm",
    "perception": "per",
    "survival": "sur",
    "acrobatics": "acr",
    "stealth": "ste",
    "heal": "hea",
}


class Totals:
    def __init__(self, draft: Draft, system: Node, items: list[Item], changes: Changes) -> None:
        self.draft, self.system, self.changes = draft, system, changes
        self.items = [item for item in items if item.is_in_effect]
        self.classes = [item for item in items if item.kind == "class"]
        self.level = sum(_get_level(item) for item in self.classes if item.subtype != "mythic")

    def estimate(self) -> None:
        self.draft.put("level", self.level or self.system["attributes.hd.total"].number or None)
        self._estimate_hp()
        for name, key in _SAVES.items():
            self._estimate_save(name, key)
        init = self.system["attributes.init"]
        bonus = self._get_modifier("initiative", init) + (init["value"].number or 0)
        self._put("initiative", bonus, init["total"], "estimated from Dex and bonuses", "init")
        for name, key in _SKILLS.items():
            self._estimate_skill(name, key)

    def _put(self, name: str, base: int, saved: Node, reason: str, *targets: str) -> None:
        estimate = base + self.changes.add_up(*targets)
        if holds_totals(self.system) and saved.number is not None:
            doubt = "" if saved.number == estimate else f"the saved total; its parts add up to {estimate}"
            self.draft.put(name, saved.number, doubt)
        else:
            self.draft.put(name, estimate, self.changes.explain(reason, *targets))

    def _estimate_hp(self) -> None:
        hp = self.system["attributes.hp"]
        if not self.level:
            current = hp["max"] | hp["value"] | hp["base"]
            self.draft.put("hp", current.number or None, "" if hp["max"] else "its current hit points")
            return
        ability = self.system["attributes.hpability"].word or "con"
        dice = sum(map(_count_class_hp, self.classes)) + (hp["base"].number or 0)
        total = max(dice + self.level * self.draft.modifier(ability), self.level)
        self._put("hp", total, hp["max"], "estimated from class levels", "mhp")
        if not hp["max"] and hp["value"].number not in (None, self.draft.numbers["hp"]):
            self.draft.note("hp", f"the file's current hit points are {hp['value'].number}")

    def _estimate_save(self, name: str, key: str) -> None:
        save = self.system[f"attributes.savingthrows.{key}"]
        base = sum(_count_base_save(item, key) for item in self.classes) + (save["base"].number or 0)
        total = base + self._get_modifier(name, save)
        self._put(name, total, save["total"], "estimated from class levels", key, "allsavingthrows")

    def _estimate_skill(self, name: str, key: str) -> None:
        skill = self.system[f"skills.{key}"]
        ranks = skill["rank"].number or 0
        total = ranks + self._get_modifier(name, skill) + self.draft.bodily_bonus(name)
        if ranks and (skill["cs"] or any(item.data[f"classskills.{key}"] for item in self.items)):
            total += CLASS_SKILL_BONUS
        if KEY_ABILITIES[name] in ("str", "dex"):
            total -= sum(map(_count_check_penalty, self.items))
        group = f"{skill['ability'].word or KEY_ABILITIES[name]}skills"
        self._put(name, total, skill["mod"], "estimated from ranks", f"skill.{key}", "skills", group)

    def _get_modifier(self, name: str, entry: Node) -> int:
        return self.draft.modifier(entry["ability"].word or KEY_ABILITIES[name])


def holds_totals(system: Node) -> bool:
    """Whether the export has its totals. Old ones do, though some hold only the blank template's zeros."""
    return bool(system["attributes.hp.max"].number)


def _get_level(item: Item) -> int:
    return (item.data["level"] | item.data["levels"]).number or 0


def _count_class_hp(item: Item) -> int:
    """A world that rolls hit points by itself leaves the class's own figure empty: take the average."""
    average = _get_level(item) * ((item.data["hd"].number or 8) + 1) // 2
    rolled = item.data["hp"].number or (0 if item.subtype == "mythic" else average)
    return rolled + (item.data["fc.hp.value"].number or 0)


def _count_base_save(item: Item, key: str) -> int:
    level, progression = _get_level(item), item.data[f"savingthrows.{key}.value"].word
    if item.subtype == "mythic" or not level:
        return 0
    if item.subtype == "prestige":
        return (level + 1) // (2 if progression == "high" else 3)
    return 2 + level // 2 if progression == "high" else level // 3


def _count_check_penalty(item: Item) -> int:
    if item.kind != "equipment":
        return 0
    return max(abs(item.data["armor.acp"].number or 0) - bool(item.data["masterwork"]), 0)
