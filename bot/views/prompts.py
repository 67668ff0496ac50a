"""Prompts for whoever is in trouble or has just been stopped, with a button for each way out."""

from collections.abc import Iterator
from itertools import islice

from discord import ButtonStyle, Embed

from bot.maps import token_labels
from bot.rules.model.creature import Creature
from bot.rules.model.position import Depth
from bot.rules.model.sites import Landmark
from bot.rules.movement import climbing
from bot.rules.movement.standing_orders import why_immobile
from bot.rules.verbs.carrying import Cut
from bot.rules.verbs.chances import options
from bot.rules.verbs.ropes import Fix
from bot.rules.world import footing, ropes, teams
from bot.table.table_view import TableView
from bot.views.advice import advice_for
from bot.views.button_ids import Seek
from bot.views.creatures import clocks, hit_points, predicament
from bot.views.message import DEEP_BLUE, MOST_IN_ROW, MOST_ROWS, Button, bold, fit, joined
from bot.views.verb_buttons import buttons_for, cue_for
from bot.views.wording.verbs import Offer, verbs_offered

_ROOM = 1_400
_MOST_DESCRIBED = 10
_PROMPT_ROWS = MOST_ROWS - 1
_MOST_RESCUERS = 2
_LONGEST_SIGNATURE = 16
# Worst first.
_TITLES = {
    Depth.TRAPPED: "🧊 Trapped under the ice",
    Depth.UNDER: "🌊 In the water",
    Depth.SURFACE: "🌊 In the water",
    None: "🧗 In a tight spot",
}


def in_trouble(view: TableView, creatures: list[Creature]) -> list[Creature]:
    """The players' before the GM's, and then the worst off first. A sled brings its team with it."""
    sight = view.sight
    pullers = [teams.leader_of(sight.encounter, one) for one in creatures if one.puller and one.in_water]
    stuck = [one for one in creatures if predicament(sight, one) and not _is_at_home(one)]
    troubled = {one.id: one for one in [*stuck, *pullers] if one.in_play and one.in_party}
    return sorted(troubled.values(), key=lambda one: (one.owner is None, list(_TITLES).index(one.depth)))


def trouble_embeds(view: TableView, troubled: list[Creature]) -> list[Embed]:
    """One embed for them all, or none. The same advice is given once."""
    if not troubled:
        return []
    paragraphs, given = [], set[str]()
    for creature in troubled[:_MOST_DESCRIBED]:
        advice = advice_for(view.sight, creature)
        is_new = advice not in given or creature.is_trapped
        paragraphs.append(
            joined("\n", _headline(view, creature), *clocks(view.sight, creature), is_new and advice) + "\n"
        )
        given.add(advice)
    text = fit(paragraphs, _ROOM, "/status", unlisted=len(troubled[_MOST_DESCRIBED:])).strip()
    worst = min((creature.depth for creature in troubled), key=list(_TITLES).index)
    return [Embed(title=_TITLES[worst], description=text, colour=DEEP_BLUE)]


def prompt_rows(view: TableView, troubled: list[Creature], warned: list[Creature]) -> list[list[Button]]:
    """A row each while there is room, then second rows. The rest use the My turn button."""
    offers = list(islice(filter(None, _offers(view, troubled, warned)), _PROMPT_ROWS))
    rows, spare = [], _PROMPT_ROWS - len(offers)
    for buttons in offers:
        rows.append(buttons[:MOST_IN_ROW])
        if buttons[MOST_IN_ROW:] and spare:
            rows.append(buttons[MOST_IN_ROW : 2 * MOST_IN_ROW])
            spare -= 1
    return rows


def _offers(view: TableView, troubled: list[Creature], warned: list[Creature]) -> Iterator[list[Button]]:
    sight, in_need = view.sight, {creature.id for creature in troubled}
    foes = {creature.id for creature in sight.encounter.creatures if not creature.in_party}
    for creature in troubled:
        offered = options(sight, creature, verbs_offered(Offer.IN_TROUBLE))
        ways_out = [option for option in offered if option.target not in foes][: 2 * MOST_IN_ROW]
        if not predicament(sight, creature):
            ways_out = [option for option in ways_out if isinstance(option.verb, Cut)]
        yield _signed(view, creature, _swim_to_land(view, creature) + buttons_for(view, creature, ways_out))
    for creature in warned:
        cautions = (
            [] if creature.id in in_need else options(sight, creature, verbs_offered(Offer.AFTER_WARNING))
        )
        yield _signed(view, creature, buttons_for(view, creature, cautions))
    for creature in _rescuers(view, troubled):
        offered = options(sight, creature, verbs_offered(Offer.TO_RESCUERS))
        rescues = [one for one in offered if one.target in in_need or isinstance(one.verb, Cut)]
        if _is_at_lip_above(view, creature, troubled[0]):
            rescues += [one for one in offered if isinstance(one.verb, Fix)]
        yield _signed(view, creature, buttons_for(view, creature, rescues[:_MOST_RESCUERS]))


def _rescuers(view: TableView, troubled: list[Creature]) -> list[Creature]:
    """The players' characters best placed to help the worst off: on its rope, or else nearest."""
    if not troubled:
        return []
    encounter, victim, in_need = view.sight.encounter, troubled[0], {one.id for one in troubled}
    able = [one for one in encounter.creatures if one.owner and one.can_act and one.id not in in_need]
    able.sort(key=lambda one: (not ropes.rope_between(encounter, one, victim), one.feet_to(victim)))
    return able[:_MOST_RESCUERS]


def _is_at_lip_above(view: TableView, rescuer: Creature, victim: Creature) -> bool:
    return not victim.can_act and any(climb.down for climb in climbing.climbs_in_reach(view.sight, rescuer))


def _swim_to_land(view: TableView, creature: Creature) -> list[Button]:
    sight = view.sight
    is_adrift = creature.depth is Depth.SURFACE and not (creature.has_order or why_immobile(sight, creature))
    if not (is_adrift and sight.encounter.site.landmarks) or climbing.climbs_in_reach(sight, creature):
        return []
    if footing.crevasse_under(footing.cells_under(sight.chart, creature)):
        return []
    return [Button("Swim for land", Seek(cue_for(view, creature), Landmark.SHORE), ButtonStyle.primary)]


def _signed(view: TableView, creature: Creature, buttons: list[Button]) -> list[Button]:
    """Whose buttons they are, unless it is alone."""
    if len(view.sight.encounter.creatures) == 1:
        return buttons
    name = creature.name if len(creature.name) <= _LONGEST_SIGNATURE else _abridged(view, creature)
    return [button._replace(label=f"{name}: {button.label}") for button in buttons]


def _abridged(view: TableView, creature: Creature) -> str:
    """A long name's start, with its token's label, which no other creature has."""
    label = token_labels(view.sight.encounter.creatures)[creature.id]
    return f"{creature.name[: _LONGEST_SIGNATURE - 4].strip()}… {label}"


def _is_at_home(creature: Creature) -> bool:
    """It needs no prompting to leave the water."""
    is_gms_fish = creature.sheet.only_swims and creature.owner is None and not creature.is_trapped
    return creature.in_water and (creature.lives_under_ice or is_gms_fish)


def _headline(view: TableView, creature: Creature) -> str:
    where = predicament(view.sight, creature) or "hitched to a load in the water"
    return joined(
        " · ",
        f"{bold(creature.name)} is {where} at {creature.at.name}",
        creature.owner and hit_points(creature),
    )
