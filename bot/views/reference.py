"""Answers that need no encounter: what ice holds, and a rolled berg."""

from bot.maps import draw_berg
from bot.rules.book import iceberg, thin_ice
from bot.rules.events import Event
from bot.rules.model.cells import INCH
from bot.rules.model.dice import Check
from bot.rules.model.sites import Berg
from bot.rules.model.sizes import Size
from bot.rules.world.visibility import Sight
from bot.views.message import AMBER, ICE, Message, card, joined, percent, plural


def check_message(thickness: int, size: Size, *, prone: bool, fragile: bool) -> Message:
    row = thin_ice.row_for(thickness)
    over = thin_ice.sizes_over(size, row, prone=prone, fragile=fragile)
    creature = joined(" ", "A", prone and "prone", size.label, "creature")
    lines = [
        f"Holds up to **{thin_ice.supported_size(row, fragile=fragile).label}** · Break DC **{row.break_dc}**"
    ]
    if over:
        lines.append(
            f"{creature} is {plural(over, 'size')} over: **{percent(thin_ice.break_chance(over))}** to break."
        )
        lines.append(f"Each round's end: `d20 − {-thin_ice.penalty(over)}`, and it gives way on 10 or less.")
    else:
        lines.append(f"{creature} is safe: **0%** to break.")
    title = joined(" ", over and "⚠️", f"{thickness / INCH:g} in of", fragile and "fragile", "ice")
    return card(title, "\n".join(lines), AMBER if over else ICE)


def berg_lines(berg: Berg, events: list[Event]) -> list[str]:
    """Each figure with the dice that gave it, if any did."""
    rolls = {event.roll.check: event.roll for event in events if event.roll}
    figures = ((Check.ACROSS, berg.across, "across"), (Check.HEIGHT, berg.height, "above the water"))
    lines = [f"Kind: **{berg.kind}**"]
    for check, feet, where in (*figures, (Check.DEPTH, berg.depth, "below it")):
        line = f"**{feet:,} ft** {where}"
        if roll := rolls.get(check):
            dice = f"({roll.dice} + {roll.modifier})" if roll.modifier else roll.dice
            line += f" `{dice} × {feet // roll.total}: rolled {roll.rolled}`"
        lines.append(line)
    return lines


def rolled_berg(sight: Sight, events: list[Event]) -> Message:
    berg = sight.encounter.site.as_berg()
    text = "\n".join([*berg_lines(berg, events), f"It drifts {iceberg.MILES_A_DAY} miles a day."])
    return card("🏔️ An iceberg", text).show(draw_berg(sight), "berg.png")
