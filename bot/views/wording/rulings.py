"""The rulings that a GM can change, in words."""

from msgspec.structs import asdict

from bot.rules.model.encounter import Encounter
from bot.views.message import SLATE, Message, card, plural

# For each option of /gm rules: what it means when off, and when on.
_MEANINGS = {
    "first_size_penalty": (
        "one size over breaks 50% of the time",
        "one size over takes −4 and breaks 70% of the time",
    ),
    "test_crossed_ice": ("ice is tested only where a round ends", "ice that was crossed is tested too"),
    "dark_water": ("the trapped always find the opening", "finding the opening in the dark takes Perception"),
    "cold_resistance": ("cold resistance is ignored", "cold resistance comes off each roll"),
    "slow_ice": ("ice costs normal movement", "ice costs double movement"),
    "hidden_crevasses": ("every crevasse is in plain sight", "some crevasses are hidden"),
    "open_rolls": ("secret rolls stay secret", "secret rolls are made in the open"),
    "real_dice": ("only the GM may type a die", "players may type a die rolled at the table"),
    "initiative": ("players act in any order", "creatures act in initiative order"),
}


def ruling_in_words(name: str, value: int) -> str:
    if name == "temperature":
        return f"the air is at {value} °F"
    if name == "fragile_rounds":
        return "ice stays fragile " + (f"for {plural(value, 'round')}" if value else "until it is refrozen")
    return _MEANINGS.get(name, ("a ruling changes",) * 2)[bool(value)]


def rulings_card(encounter: Encounter) -> Message:
    rulings = asdict(encounter.rulings) | {"temperature": encounter.temperature}
    lines = [f"`{name}` {ruling_in_words(name, value)}" for name, value in rulings.items()]
    return card("Rulings at this table", "\n".join(lines) + "\n\nChange one by giving its option.", SLATE)
