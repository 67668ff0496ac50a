"""Each kind of site in words."""

from typing import NamedTuple

from bot.rules.book.iceberg import MILES_A_DAY
from bot.rules.hazards.cold import DAY_SECONDS
from bot.rules.model.encounter import Encounter
from bot.rules.model.grid import SQUARE_FEET
from bot.rules.model.sites import Berg, BergKind, Lake
from bot.views.message import plain, plural

_BERG_NAMES = {BergKind.GROWLER: "Growler", BergKind.STANDARD: "Iceberg", BergKind.SUPER: "Super berg"}


class SiteWords(NamedTuple):
    name: str
    setting: str
    usual_goal: str
    tips: str
    gm_tools: str
    journey: str = ""
    has_portrait: bool = False
    aim: str = ""


def site_words(encounter: Encounter) -> SiteWords:
    """A scene has its own title, lines to read aloud, and an aim until it is won or lost."""
    words, plot = _words_for(encounter), encounter.plot
    if plot is None:
        return words
    aim = "" if plot.ending else f"🎯 {plain(plot.aim)}"
    return words._replace(name=plot.title, setting=f"*{plain(plot.read_aloud)}*", aim=aim)


def _words_for(encounter: Encounter) -> SiteWords:
    match encounter.site:
        case Lake() as lake:
            size = f"{lake.columns * SQUARE_FEET:,} × {lake.rows * SQUARE_FEET:,} ft"
            current = f" The current runs {lake.flow}." if lake.river else ""
            return SiteWords(
                "Frozen river" if lake.river else "Thin ice" if lake.sheet else "Frozen lake",
                f"The map is {size}, and nobody knows yet how thick the ice is.{current}",
                "far shore",
                "Ice is tested where you **end** the round. If it creaks, back off, or go prone to count as "
                "one size smaller. `/thinice gauge` tells you what it holds, and `/move` with `pace:scout` "
                "gauges all the way and goes round what is too thin.",
                "`/thinice paint` thins, breaks or refreezes the ice, and `/thinice blast` is for spells.\n"
                "`/move creature:party pace:scout` leads everyone in file, round ice that is too thin.",
            )
        case Berg() as berg:
            size = f"{berg.across:,} ft across and {berg.height:,} ft high, with {berg.depth:,} ft more below"
            miles = plural(round(MILES_A_DAY * encounter.seconds / DAY_SECONDS, 1), "mile")
            return SiteWords(
                "Iceberg" if encounter.piece else _BERG_NAMES[berg.kind],
                f"It is {size}. The summit is at {berg.summit.name}.",
                "summit",
                "Crevasses hide under the crust, and you get no check to see one at a run. A rope that is "
                "held or fixed above makes any climb DC 5.",
                "`/iceberg paint` reshapes it, and `/iceberg drift` passes days.",
                f"drifted {miles}, heading {encounter.heading}",
                has_portrait=True,
            )
