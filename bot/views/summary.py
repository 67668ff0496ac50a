"""The end of an encounter, with the damage to copy to sheets."""

from bot.rules.model.creature import Creature, Health
from bot.rules.model.encounter import Encounter
from bot.rules.model.events import Event, Happening
from bot.views.board import place_name
from bot.views.creatures import hit_points
from bot.views.headlines import story
from bot.views.message import Message, bold, card, fit, joined, plural, span_of


def summary_message(encounter: Encounter, events: list[Event]) -> Message:
    party = [creature for creature in encounter.creatures if creature.owner] or encounter.creatures
    tolls = fit([_toll(creature) for creature in party if not creature.is_object], 3_200, "/status")
    text = joined(
        "\n\n",
        story([event for event in events if event.kind is not Happening.ENDED], 500),
        f"{plural(encounter.round - 1, 'round')}, {span_of(encounter.seconds)} of game time.",
        tolls and f"**To copy to your sheets**\n{tolls}",
    )
    message = card(f"🏁 {place_name(encounter)}: the encounter ends", text)
    message.embeds[0].set_footer(text="For 30 days the GM can still use /gm export, or /gm undo to play on.")
    return message


def _toll(creature: Creature) -> str:
    damage = creature.sheet.hp - creature.hp
    return f"{bold(creature.name)}: " + joined(
        " · ",
        f"{damage} damage" if damage else "no wounds",
        hit_points(creature) if creature.owner else creature.nonlethal and f"{creature.nonlethal} nonlethal",
        creature.fatigued and creature.in_play and "fatigued",
        creature.health is not Health.WELL and creature.health,
    )
