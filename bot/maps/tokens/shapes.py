"""What a token looks like. Its outline says whose side it is on, and its face says how it is doing."""

from enum import StrEnum
from functools import lru_cache
from itertools import product
from typing import NamedTuple

from bot.maps import palette
from bot.maps.creatures import State, state_of
from bot.maps.drawing.sketch import Sketch
from bot.maps.drawing.symbols import make_star
from bot.maps.palette import Pixels
from bot.rules.model.creature import Creature, Side


class Role(StrEnum):
    PLAYER = "Player"
    ALLY = "Ally"
    FOE = "Foe"
    OBJECT = "Object"
    HIDDEN = "Hidden"


_COLOURS = {
    Role.ALLY: palette.MOSS,
    Role.FOE: palette.CRIMSON,
    Role.OBJECT: palette.TIMBER,
    Role.HIDDEN: palette.VIOLET,
}
_FACES = {
    State.DEAD: palette.ASH,
    State.DOWN: palette.ASH,
    State.TRAPPED: palette.NAVY,
    State.LURKING: palette.WATER[1],
    State.SUBMERGED: palette.NAVY,
}
# Corners, from the centre, of a token of radius 1. A player's is round, an ally's a shield, a foe's spiked.
_OUTLINES = {
    Role.ALLY: (-0.96, -0.96, 0, -0.8, 0.96, -0.96, 0.96, 0.2, 0.6, 0.68, 0, 1.06, -0.6, 0.68, -0.96, 0.2),
    Role.FOE: tuple(number / 50 - 1 for number in make_star(8, 60, 42)),
    Role.OBJECT: (-0.92, -0.92, 0.92, -0.92, 0.92, 0.92, -0.92, 0.92),
    Role.HIDDEN: (0, -1, 1, -0.5, 1, 0.5, 0, 1, -1, 0.5, -1, -0.5),
}


class Shape(NamedTuple):
    role: Role
    colour: int
    state: State = State.UPRIGHT

    @property
    def face(self) -> int:
        return _FACES.get(self.state, self.colour)

    @property
    def is_lying(self) -> bool:
        return self.state in (State.PRONE, State.DOWN)

    @property
    def ink(self) -> int:
        return palette.INK if self.face in (*palette.PLAYERS, palette.ASH) else palette.WHITE


def choose_shape(creature: Creature, players_colours: dict[int, int]) -> Shape:
    role = _choose_role(creature)
    return Shape(role, _COLOURS.get(role) or players_colours[creature.id], state_of(creature))


def _choose_role(creature: Creature) -> Role:
    if creature.hidden:
        return Role.HIDDEN
    if creature.is_object:
        return Role.OBJECT
    if creature.side is Side.FOE:
        return Role.FOE
    return Role.ALLY if creature.owner is None else Role.PLAYER


@lru_cache(maxsize=96)
def draw_body(shape: Shape, width: int) -> Pixels:
    """A token without its label."""
    sketch = Sketch(width, smooth=True)
    rim = min(6, 300 / width)
    if shape.state is State.SWIMMING:
        sketch.oval(palette.WHITE, 0, 0, 100, 100)
    _fill_outline(sketch, shape, palette.INK, rim if shape.state is State.SWIMMING else 0)
    _fill_outline(sketch, shape, shape.colour, rim)
    if shape.state in _FACES:
        _fill_outline(sketch, shape, shape.face, 2.5 * rim)
    _draw_state(sketch, shape.state)
    return sketch.finish()


def _fill_outline(sketch: Sketch, shape: Shape, colour: int, inset: float) -> None:
    across = 50 - inset
    down = across - 16 if shape.is_lying else across
    if corners := _OUTLINES.get(shape.role):
        sketch.shape(colour, *(50 + part * (down if n % 2 else across) for n, part in enumerate(corners)))
    else:
        sketch.oval(colour, inset, 50 - down, 100 - inset, 50 + down)


def _draw_state(sketch: Sketch, state: State) -> None:
    if state is State.SWIMMING:
        sketch.shape(palette.SPRAY, 0, 68, 17, 78, 33, 70, 50, 80, 67, 70, 83, 78, 100, 68, 88, 100, 12, 100)
    elif state is State.TRAPPED:
        sketch.shape(palette.INK, 0, 0, 100, 0, 100, 24, 0, 24)
        sketch.shape(palette.WHITE, 4, 4, 96, 4, 96, 19, 4, 19)
    elif state is State.LURKING:
        for left in (0, 37, 74):
            sketch.shape(palette.WHITE, left, 4, left + 26, 4, left + 26, 15, left, 15)
    elif state is State.CLIMBING:
        sketch.shape(palette.INK, 50, -4, 104, 22, 96, 40, 50, 20, 4, 40, -4, 22)
        sketch.shape(palette.WHITE, 50, 3, 96, 25, 93, 32, 50, 13, 7, 32, 4, 25)
    elif state is State.DEAD:
        for x, y in product((-1, 1), repeat=2):
            sketch.line(palette.INK, 12, 50 + 26 * x, 50 + 26 * y, 50 + 48 * x, 50 + 48 * y)
