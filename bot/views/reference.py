"""Answers that need no encounter: what ice holds, and a rolled berg."""

from bot.maps import draw_berg
from bot.rules.book import iceberg, thin_ice
from bot.rules.events import Event
from bot.rules.model.cells import INCH
from bot.rules.model.dice import Check
from bot.rules.model.grid import SQUARE_FEET
from bot.rules.model.sites import Berg
from bot.rules.model.sizes import Size
from bot.rules.world.visibility import Sight
from bot.views.message import AMBER, RED, Message, card, joined, percent, plural


def check_message(
    thickness: int, size: Size, *, prone: bool, fragile: bool, first_size_counts: bool, die: int | None
) -> Message:
    """`die` is the d20 of the round's roll, if one was asked for."""
    row = thin_ice.row_for(thickness)
    over = thin_ice.sizes_over(size, row, prone=prone, fragile=fragile)
    creature = joined(" ", "A", prone and "prone", size.label, "creature")
    lines = [
        f"Holds up to **{thin_ice.supported_size(row, fragile=fragile).label}** · Break DC **{row.break_dc}**"
    ]
    title = joined(" ", over and "⚠️", f"{thickness / INCH:g} in of", fragile and "fragile", "ice")
    if not over:
        lines.append(joined(" ", f"{creature} is safe: **0%** to break.", die and "No roll is needed."))
        return card(title, "\n".join(lines))
    chance = thin_ice.break_chance(over, first_size_counts=first_size_counts)
    penalty = thin_ice.penalty(over, first_size_counts=first_size_counts)
    minus = f" − {-penalty}" if penalty else ""
    lines.append(f"{creature} is {plural(over, 'size')} over: **{percent(chance)}** to break.")
    lines.append(f"Each round's end: `d20{minus}`, and it gives way on 10 or less.")
    breaks = die is not None and die + penalty < thin_ice.HOLDS_DC
    if die:
        total = f" = {die + penalty}".replace("-", "−") if penalty else ""
        lines += ["", f"`Ice {die}{minus}{total} vs DC {thin_ice.HOLDS_DC}`"]
        lines += _after_a_break(size, row) if breaks else ["**The ice holds** this round."]
    return card(title, "\n".join(lines), RED if breaks else AMBER)


def _after_a_break(size: Size, row: thin_ice.Row) -> list[str]:
    hole = f"{size.span * SQUARE_FEET} ft across" if size >= Size.SMALL else "the size of its space"
    return [
        f"**The ice breaks.** The hole is {hole}. Ice within 5 ft is fragile, and holds one size less.",
        f"- **Swim DC {thin_ice.PLUNGE_DC}** now, or be trapped under the ice.",
        f"- If trapped: **Strength DC {row.break_dc}** to break through, or swim to an opening in the dark.",
        f"- **Climb DC {thin_ice.CLIMB_OUT_DC}** to get out at the edge, which may break in turn.",
        "- The water is extreme cold: 1d6 damage a minute, and a Fortitude save (DC 15, +1 for each earlier "
        "one) or 1d4 nonlethal.",
    ]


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
    return card("🏔️ An iceberg", text).show(draw_berg(sight), "berg")
