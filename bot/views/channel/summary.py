"""The end of an encounter, with the damage to copy to sheets."""

from bot.rules.events import Event
from bot.rules.model.creature import Creature, Health
from bot.rules.model.encounter import Encounter
from bot.rules.model.events import Concluded
from bot.rules.model.plot import Ending
from bot.views.channel.headlines import story
from bot.views.creatures import hit_points
from bot.views.message import Message, bold, card, fit, joined, plural, span_of
from bot.views.wording.events import condensed
from bot.views.wording.sites import site_words


def summary_message(encounter: Encounter, events: list[Event]) -> Message:
    party = [creature for creature in encounter.creatures if creature.in_party]
    tolls = fit([_toll(creature) for creature in party if not creature.is_object], 2_400, "/status")
    victories: list[Event] = [event for event in events if isinstance(event, Concluded)]
    text = joined(
        "\n\n",
        story(condensed([event for event in events if event not in victories]), 500),
        story(victories, 900),
        _length(encounter),
        tolls and f"**To copy to your sheets**\n{tolls}",
    )
    is_won = encounter.plot and encounter.plot.ending is Ending.WON
    outcome = "the scene is won" if is_won else "the encounter ends"
    message = card(f"🏁 {site_words(encounter).name}: {outcome}", text)
    message.embeds[0].set_footer(text="For 30 days the GM can still use /gm export, or /gm undo to play on.")
    return message


def _length(encounter: Encounter) -> str:
    if not encounter.seconds:
        return "It ended in its first round."
    rounds = encounter.round - 1
    return joined(", ", rounds and plural(rounds, "round"), f"{span_of(encounter.seconds)} of game time.")


def _toll(creature: Creature) -> str:
    damage = creature.sheet.hp - creature.hp
    return f"{bold(creature.name)}: " + joined(
        " · ",
        f"{damage} damage" if damage else "no wounds",
        hit_points(creature) if creature.owner else creature.nonlethal and f"{creature.nonlethal} nonlethal",
        creature.fatigued and creature.in_play and "fatigued",
        creature.health is not Health.WELL and creature.health,
    )
