"""Days adrift on an iceberg, and a super berg breaking up in warm water."""

import numpy as np
from msgspec.structs import replace

from bot.rules.book import iceberg
from bot.rules.gm import waiting
from bot.rules.gm.events import BergBroke, BreakupRolled, CastOff, Drifted
from bot.rules.hazards import cold, effects, hiding
from bot.rules.hazards.displace import Cause, displace
from bot.rules.model.actions import Drift
from bot.rules.model.cells import Cell
from bot.rules.model.creature import Creature
from bot.rules.model.dice import Check
from bot.rules.model.grid import line
from bot.rules.model.position import InWater
from bot.rules.model.sites import Berg, BergKind, Piece
from bot.rules.world import teams
from bot.rules.world.relief import find_summit
from bot.rules.world.scene import Scene
from bot.rules.world.terrain_map import on_piece, within_piece

MOST_DAYS = 365
BREAKS_UP_ONE_IN = 4


def drift(scene: Scene, action: Drift) -> None:
    """Stops on the day that the berg breaks up."""
    encounter, berg = scene.encounter, scene.encounter.site.as_berg()
    waiting.require_safety(scene)
    encounter.heading = action.heading or encounter.heading
    passage = scene.tell(Drifted(0, encounter.heading, action.days))
    while passage.days_left:
        passage.days, passage.days_left = passage.days + 1, passage.days_left - 1
        encounter.seconds += cold.DAY_SECONDS
        if action.warm and berg.kind is BergKind.SUPER and not encounter.piece:
            roll = scene.roll(Check.BREAKUP, 1, BREAKS_UP_ONE_IN)
            if not scene.tell(BreakupRolled(roll=replace(roll, dc=2, success=roll.total > 1))).succeeded:
                _break_up(scene, berg)
                break
    for creature in encounter.creatures:
        cold.expire_protection(scene, creature)
    effects.expire(scene)
    waiting.begin_afresh(scene, passage.days * cold.DAY_SECONDS)


def _break_up(scene: Scene, berg: Berg) -> None:
    encounter = scene.encounter
    across, roll = iceberg.roll_across(encounter.dice, BergKind.STANDARD)
    piece = _piece_with_most(scene, berg, across)
    encounter.piece = piece
    for area in scene.ground.edited_areas():
        with scene.ground.edit(area) as cells:
            cells[~on_piece(piece, area)] = Cell()
    scene.ground.refresh()
    summit = find_summit(berg, piece, scene.chart).square
    encounter.site = replace(berg, landing=piece.centre, summit=summit)
    scene.tell(BergBroke(across, summit, roll=roll))
    for creature in encounter.creatures:
        creature.order = None
        if not on_piece(piece, teams.bearer_of(encounter, creature).space).any():
            _cast_off(scene, creature, piece)


def _piece_with_most(scene: Scene, berg: Berg, across: int) -> Piece:
    aboard = [one for one in scene.encounter.creatures if one.in_party and not one.in_water]
    party = [one for one in aboard if one.owner is not None] or aboard
    pieces = [Piece(creature.at, across) for creature in party] or [Piece(berg.landing, across)]
    xs, ys = np.array([one.at.x for one in party]), np.array([one.at.y for one in party])
    return max(pieces, key=lambda piece: int(within_piece(piece, xs, ys).sum()))


def _cast_off(scene: Scene, creature: Creature, piece: Piece) -> None:
    """Into the sea beside the piece, on the side where it stood."""
    hiding.part_company(scene, creature)
    seaward = line(piece.centre, creature.at)
    afloat = next(at for at in seaward if not on_piece(piece, creature.space_at(at)).any())
    at = scene.chart.bounds.fit(afloat, creature.size.span)
    scene.tell(CastOff(creature.who, at))
    displace(scene, creature, at, InWater(), Cause.PLACING)
