"""The true chances. Like all behind the GM's screen, they are only ever sent privately."""

from collections.abc import Callable

from discord import ButtonStyle, Embed

from bot.maps import draw_map
from bot.rules.gm import odds
from bot.rules.model.actions import Plan
from bot.rules.model.creature import Creature, Order, Pace
from bot.rules.model.encounter import ROUND_SECONDS
from bot.rules.model.grid import Square
from bot.rules.movement import pathfinding
from bot.rules.movement.itinerary import itinerary_of
from bot.rules.world import ropes, teams
from bot.rules.world.visibility import Sight
from bot.views.button_ids import Control
from bot.views.message import SLATE, Button, File, Message, bold, card, fit, joined, percent, plural
from bot.views.preview import leg_lines, route_lines

_PACES = {Pace.WALK: "Upright", Pace.CRAWL: "Crawling", Pace.RUN: "Running straight, without a slip"}
_BUTTONS = {Pace.WALK: "Send upright", Pace.CRAWL: "Send crawling", Pace.RUN: "Send running"}
_MOST_STOPS_SHOWN = 30
_FOOTER = "For the ice as it is now, if nothing else breaks it. A creak does not stop whoever you send."


def odds_message(sight: Sight) -> Message:
    lines = risk_lines(sight) or ["Nobody is on ice that could break."]
    message = card("🔒 If the round ended now", fit(lines, 2_500, "/gm map"), SLATE)
    hint = "Standing orders move creatures first. Give a creature and a goal for the safest route."
    message.embeds[0].set_footer(text=hint)
    return message


def risk_lines(sight: Sight) -> list[str]:
    return [
        f"⚠️ {bold(creature.name)} at {creature.at.name}: {over} over, {percent(chance)} to break"
        for creature, over, chance in odds.risks(sight)
    ]


def crossing_message(
    sight: Sight, movers: list[Creature], goal: Square, control: Callable[[Pace], Control]
) -> Message:
    """`control` makes the button that sends them at a pace."""
    first, message = movers[0], odds_message(sight)
    message.embeds[0].remove_footer()
    crossings = odds.crossings_by_pace(sight, movers, goal)
    found = {pace: crossing for pace, crossing in crossings.items() if crossing}
    lines = [f"{_who(sight, movers)} to {goal.name}, with what is left of this round:"]
    if found:
        lines += [f"**{_PACES[pace]}:** {_summary(sight, crossing)}" for pace, crossing in crossings.items()]
        shown = max(found.values(), key=lambda crossing: round(crossing.chance, 12))
        route, stops = list(shown.plans[0].route), _stops(sight, shown.plans[0])
        lines += _cautions(sight, movers, shown)
    else:
        route, stops = pathfinding.find_route(sight, first, goal), []
        lines += _without_odds(sight, movers, route, goal)
    if any(len(one.plans) > 1 or one.rounds > _MOST_STOPS_SHOWN for one in found.values()):
        message.files.append(File("stops.txt", _every_stop(sight, found).encode()))
    embed = Embed(title="🔒 The safest route", description=fit(lines, 2_500, "the map"), colour=SLATE)
    message.embeds.append(embed.set_footer(text=_FOOTER) if found else embed)
    buttons = [
        Button(f"{_BUTTONS[pace]} ({percent(crossing.chance)})", control(pace), ButtonStyle.primary)
        for pace, crossing in found.items()
        if crossing.chance
    ]
    message.rows = [buttons] if buttons else []
    return message.show(draw_map(sight, first.at, [first.at, *route], stops))


def _who(sight: Sight, movers: list[Creature]) -> str:
    first = movers[0]
    if len(movers) > 1:
        return _names(movers)
    along = list(teams.places_after(sight.encounter, first, first.at, towing=True))[1:]
    others = _names(list(filter(None, map(sight.encounter.find, along))))
    return joined(" ", bold(first.name), others and f"(with {others})", f"from {first.at.name}")


def _names(creatures: list[Creature]) -> str:
    more = len(creatures[6:])
    return joined(" and ", ", ".join(bold(one.name) for one in creatures[:6]), more and f"{more} more")


def _summary(sight: Sight, crossing: odds.Crossing | None) -> str:
    if crossing is None:
        return "no clear way at this pace."
    chance = joined(" ", percent(crossing.chance), not crossing.is_best and "(best found)")
    rounds = plural(crossing.rounds, "round")
    if len(crossing.plans) > 1:
        return f"{chance} that all arrive, in {rounds}. The stops are in stops.txt."
    if crossing.rounds > _MOST_STOPS_SHOWN:
        return f"{chance} in {rounds}. The stops are in stops.txt."
    stops = ", ".join(stop.name for stop in _stops(sight, crossing.plans[0]))
    return f"{chance} in {rounds}, ending {'them' if crossing.rounds > 1 else 'it'} on {stops}."


def _planned(sight: Sight, plan: Plan) -> Creature:
    creature = sight.encounter.find(plan.creature)
    assert creature
    return creature


def _stops(sight: Sight, plan: Plan) -> list[Square]:
    squares = [_planned(sight, plan).at, *plan.route]
    return [squares[steps] for steps in plan.stops]


def _every_stop(sight: Sight, found: dict[Pace, odds.Crossing]) -> str:
    return "".join(
        f"{_planned(sight, plan).name}, {_PACES[pace].lower()}: "
        f"{', '.join(stop.name for stop in _stops(sight, plan))}\n"
        for pace, crossing in found.items()
        for plan in crossing.plans
    )


def _cautions(sight: Sight, movers: list[Creature], crossing: odds.Crossing) -> list[str]:
    """What the figures leave out, and the climbs and jumps that they count."""
    encounter, lines = sight.encounter, []
    arrival = encounter.seconds + crossing.rounds * ROUND_SECONDS
    if lapsing := [one for one in movers if any(0 < (it.until or 0) <= arrival for it in one.effects)]:
        lines.append(f"⚠️ An effect on {_names(lapsing)} ends on the way. The chance supposes that it lasts.")
    if ropes.bands_among(encounter, movers):
        lines.append("Those who are roped together wait for each other, so that no rope goes taut.")
        if crossing.feats:
            lines.append("The chance is at least that: it leaves out help from a rope that is held above.")
    if crossing.feats:
        lines.append("Each climb or jump counts as one round above, and may take more.")
        lines += leg_lines(crossing.feats)
    return lines


def _without_odds(sight: Sight, movers: list[Creature], route: list[Square], goal: Square) -> list[str]:
    if odds.is_rope_in_the_way(sight, movers, goal):
        if len(movers) > 1:
            return [
                "I found no way on foot for all of them that keeps each rope slack. Untie, and ask again."
            ]
        return ["I found no route within reach of its rope. Name everyone on the rope, or untie it."]
    if len(movers) > 1:
        return ["I found no way on foot for all of them. Ask for one at a time to see why."]
    if teams.towed_by(sight.encounter, movers[0]):
        return ["I found no route for the whole team, which cannot swim, climb or jump in harness."]
    if route[-1:] != [goal] and (movers[0].is_afoot or not route):
        return ["I found no route that keeps out of the water and the crevasses."]
    itinerary = itinerary_of(sight, movers[0], Order(goal, route=route))
    return ["It takes more than footwork.", *route_lines(itinerary)]
