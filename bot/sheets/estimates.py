"""The numbers that a player left out of a saved character, and how they follow the ones that change."""

from collections.abc import Collection, Mapping

from bot.parsing.numbers import LABELS, changed
from bot.rules.model.sheet import Sheet
from bot.sheets.draft import KEY_ABILITIES, Draft, Reading

_ESTIMATED = ("not listed", "estimated from")


def estimate_missing(sheet: Sheet, given: Collection[str]) -> Reading:
    """The sheet with every number that was not given worked out, as an import would."""
    draft = Draft("numbers", sheet.name, sheet.size, traits=set(sheet.traits))
    for field in LABELS.keys() & given:
        if field in ("strength", "con"):
            draft.scores[field[:3]] = getattr(sheet, field)
        else:
            draft.put(field, getattr(sheet, field))
    return draft.finish()


def follow_changes(old: Sheet, new: Sheet, assumed: Mapping[str, str]) -> Reading:
    """An estimate moves with the score, size or speed that it came from. A number that was typed stays."""
    untouched = {field: why for field, why in assumed.items() if getattr(old, field) == getattr(new, field)}
    sources = LABELS.keys() - {"hp", *KEY_ABILITIES}
    was, now = (estimate_missing(sheet, sources) for sheet in (old, new))
    before, after = was.sheet, now.sheet
    moved = {
        field: getattr(old, field) + getattr(after, field) - getattr(before, field)
        for field, why in untouched.items()
        if field in KEY_ABILITIES and why.startswith(_ESTIMATED)
    }
    if untouched.get("hp", "").startswith("not listed"):
        moved["hp"] = after.hp
    if "breath" in untouched and old.breath and old.con:
        moved["breath"] = old.breath * new.con // old.con if new.con else None
    # The reason changes too, when a new size or speed adds to it.
    reasons = {field: now.assumed[field] for field in moved if untouched[field] == was.assumed.get(field)}
    return Reading(changed(new, moved), now.layout, untouched | reasons)
