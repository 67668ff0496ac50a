"""A saved character, and the forms that make and change one."""

import re
from collections import defaultdict
from collections.abc import Iterable
from hashlib import sha256

from discord import ButtonStyle, Embed

from bot.parsing.numbers import LABELS
from bot.rules.model.sheet import Sheet
from bot.store.records import Character
from bot.views import button_ids
from bot.views.message import AMBER, ICE, Button, Field, Form, Message, bold, card, fit, plain

_BODY = ("hp", "level", "strength", "con", "speed", "swim_speed", "climb_speed", "fly_speed")
_DEFENCES = ("fortitude", "reflex", "initiative", "cold_resistance", "breath")
_SKILLS = ("swim", "climb", "perception", "survival", "acrobatics", "stealth", "heal")
_SIGNED = {*_SKILLS, "fortitude", "reflex", "initiative"}
_ONLY_IF_ANY = {"swim_speed", "climb_speed", "fly_speed", "cold_resistance", "breath"}
_MERELY_MISSING = re.compile(r"^not listed: \+?\d+$")  # The reason only repeats the number.

PASTE_FORM = Form(
    "Import a character",
    button_ids.Paste(),
    [
        Field("Stat block", hint="Paste it here, from the name to the skills.", long=True),
        Field("The rest, if it did not fit", long=True, required=False),
    ],
)


def key_of(character: Character) -> int:
    """Stands for its name in a button's id, where the name might not fit."""
    return int.from_bytes(sha256(character.sheet.name.casefold().encode()).digest()[:6])


def sheet_lines(sheet: Sheet, without: Iterable[str] = ()) -> list[str]:
    left_out = {*without, *(field for field in _ONLY_IF_ANY if not getattr(sheet, field))}
    groups = [
        [_number(sheet, field) for field in group if field not in left_out]
        for group in (_BODY, _DEFENCES, _SKILLS)
    ]
    return [" · ".join(group) for group in [*groups, sorted(map(str, sheet.traits))] if group]


def character_message(character: Character, title: str, others: Iterable[Character] = ()) -> Message:
    """Its numbers, with the assumed ones listed apart."""
    message = Message(reading_embeds(character, title))
    names = ", ".join(other.sheet.name for other in others)
    message.embeds[-1].set_footer(
        text=f"Also saved: {names}" if names else "Bring it into an encounter with /join."
    )
    message.rows = [[Button("Edit", button_ids.Revise(key_of(character)), ButtonStyle.primary)]]
    return message


def reading_embeds(character: Character, title: str) -> list[Embed]:
    sheet, assumed = character.sheet, character.assumed
    lines = [f"{bold(sheet.name)}, {sheet.size.label}", *sheet_lines(sheet, without=assumed)]
    embeds = [Embed(title=plain(title), description="\n".join(lines), colour=ICE)]
    if assumed:
        by_reason = defaultdict[str, list[str]](list)
        for field, why in assumed.items():
            reason = _MERELY_MISSING.sub("not listed", why)
            by_reason[reason].append(f"**{_number(sheet, field) if field in LABELS else field.title()}**")
        guesses = [f"{', '.join(numbers)}: {plain(why)}" for why, numbers in by_reason.items()]
        embeds.append(
            Embed(title="⚠️ Assumed: please check", description=fit(guesses, 2_000, "Edit"), colour=AMBER)
        )
    return embeds


def edit_form(character: Character) -> Form:
    sheet = character.sheet
    fields = [Field("Name", sheet.name), Field("Size", sheet.size.label)]
    for label, group in (("Body and saves", (*_BODY, *_DEFENCES)), ("Skills", _SKILLS)):
        fields.append(
            Field(label, "\n".join(_number(sheet, field) for field in group), long=True, required=False)
        )
    hint = "darkvision, cold-weather outfit, endurance, cold immunity, no breath, flying…"
    fields.append(Field("Traits", ", ".join(sorted(sheet.traits)), hint, required=False))
    return Form("Edit character", button_ids.Revise(key_of(character)), fields)


def deleted_message(name: str) -> Message:
    return card(None, f"{bold(name)} is erased. A copy that has joined an encounter stays in it.")


def _number(sheet: Sheet, field: str) -> str:
    value = getattr(sheet, field)
    if value is None:
        return f"{LABELS[field]} –"
    return f"{LABELS[field]} {value:+}" if field in _SIGNED else f"{LABELS[field]} {value}"
