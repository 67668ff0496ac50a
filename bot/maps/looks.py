"""What a token looks like. Its outline and colour say whose it is, and its face says how it is doing."""

from enum import StrEnum
from functools import lru_cache
from itertools import product
from typing import NamedTuple

from bot.maps import palette
from bot.maps.palette import Pixels
from bot.maps.sketch import Sketch
from bot.rules.model.creature import Creature, Health, Place


class Role(StrEnum):
    PLAYER = "Player"
    NPC = "NPC"
    OBJECT = "Object"
    HIDDEN = "Hidden"


class State(StrEnum):
    DEAD = "Dead"
    TRAPPED = "Trapped"
    SUBMERGED = "Submerged"
    DOWN = "Down"
    SWIMMING = "In water"
    CLIMBING = "Climbing"
    PRONE = "Prone"
    UPRIGHT = "Upright"


_COLOURS = {
    Role.PLAYER: palette.GOLD,
    Role.NPC: palette.CRIMSON,
    Role.OBJECT: palette.TIMBER,
    Role.HIDDEN: palette.VIOLET,
}
_FACES = {
    State.DEAD: palette.ASH,
    State.DOWN: palette.ASH,
    State.TRAPPED: palette.NAVY,
    State.SUBMERGED: palette.NAVY,
}
# Corners, from the centre, of a token of radius 1. A player's is round.
_OUTLINES = {
    Role.NPC: (-0.5, -1, 0.5, -1, 1, -0.5, 1, 0.5, 0.5, 1, -0.5, 1, -1, 0.5, -1, -0.5),
    Role.OBJECT: (-0.92, -0.92, 0.92, -0.92, 0.92, 0.92, -0.92, 0.92),
    Role.HIDDEN: (0, -1, 1, -0.5, 1, 0.5, 0, 1, -1, 0.5, -1, -0.5),
}
_CLIMBING_OUTLINE = (0, -1.04, 1, -0.1, 0.8, 1, -0.8, 1, -1, -0.1)


class Look(NamedTuple):
    role: Role
    state: State = State.UPRIGHT

    @property
    def face(self) -> int:
        return _FACES.get(self.state, _COLOURS[self.role])

    @property
    def is_lying(self) -> bool:
        return self.state in (State.PRONE, State.DOWN)

    @property
    def ink(self) -> int:
        return palette.INK if self.face in (palette.GOLD, palette.ASH) else palette.WHITE


def choose_look(creature: Creature) -> Look:
    return Look(_choose_role(creature), _choose_state(creature))


def _choose_role(creature: Creature) -> Role:
    if creature.hidden:
        return Role.HIDDEN
    if creature.is_object:
        return Role.OBJECT
    return Role.NPC if creature.owner is None else Role.PLAYER


def _choose_state(creature: Creature) -> State:
    if creature.health is Health.DEAD:
        return State.DEAD
    if creature.under_water:
        return State.TRAPPED if creature.place is Place.TRAPPED else State.SUBMERGED
    if not (creature.can_act or creature.is_object):
        return State.DOWN
    if creature.in_water:
        return State.SWIMMING
    return State.CLIMBING if creature.climb else State.PRONE if creature.prone else State.UPRIGHT


@lru_cache(maxsize=48)
def draw_body(look: Look, width: int) -> Pixels:
    """A token without its label."""
    sketch = Sketch(width, smooth=True)
    rim = min(6, 300 / width)
    if look.state is State.SWIMMING:
        sketch.oval(palette.WHITE, 0, 0, 100, 100)
    _fill_outline(sketch, look, palette.INK, rim if look.state is State.SWIMMING else 0)
    _fill_outline(sketch, look, _COLOURS[look.role], rim)
    if look.state in _FACES:
        _fill_outline(sketch, look, look.face, 2.5 * rim)
    _draw_state(sketch, look.state)
    return sketch.finish()


def _fill_outline(sketch: Sketch, look: Look, colour: int, inset: float) -> None:
    across = 50 - inset
    down = across - 16 if look.is_lying else across
    corners = _CLIMBING_OUTLINE if look.state is State.CLIMBING else _OUTLINES.get(look.role)
    if corners:
        sketch.shape(colour, *(50 + part * (down if n % 2 else across) for n, part in enumerate(corners)))
    else:
        sketch.oval(colour, inset, 50 - down, 100 - inset, 50 + down)


def _draw_state(sketch: Sketch, state: State) -> None:
    if state is State.SWIMMING:
        sketch.shape(palette.SPRAY, 0, 68, 17, 78, 33, 70, 50, 80, 67, 70, 83, 78, 100, 68, 88, 100, 12, 100)
    elif state is State.TRAPPED:
        sketch.shape(palette.INK, 0, 0, 100, 0, 100, 24, 0, 24)
        sketch.shape(palette.WHITE, 4, 4, 96, 4, 96, 19, 4, 19)
    elif state is State.DEAD:
        for x, y in product((-1, 1), repeat=2):
            sketch.line(palette.INK, 12, 50 + 26 * x, 50 + 26 * y, 50 + 48 * x, 50 + 48 * y)
