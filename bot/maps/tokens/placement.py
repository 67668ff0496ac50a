"""Putting creatures on the map, with the ropes and traces between them."""

from collections import defaultdict
from collections.abc import Iterator
from math import ceil, sqrt
from typing import NamedTuple

from bot.maps import palette
from bot.maps.creatures import State, creatures_on_show
from bot.maps.drawing import symbols
from bot.maps.drawing.canvas import Canvas, Point, draw_line, stamp
from bot.maps.drawing.lettering import write
from bot.maps.legend import Key
from bot.maps.tokens.labels import token_colours, token_labels
from bot.maps.tokens.shapes import Role, Shape, choose_shape, draw_body
from bot.rules.model.creature import Creature
from bot.rules.model.grid import Area
from bot.rules.model.sizes import Size
from bot.rules.world.visibility import Sight

_SMALLER = {Size.FINE: 0.6, Size.DIMINUTIVE: 0.66, Size.TINY: 0.74}
_LABEL_SIZES = {1: 0.72, 2: 0.58, 3: 0.4}  # By its length, as a part of the token's width.
_LARGEST_LABEL = 56
SMALLEST_TOKEN = 23


class _Token(NamedTuple):
    creature: Creature
    centre: Point
    width: int


def draw_creatures(canvas: Canvas, sight: Sight) -> list[Key]:
    creatures = {creature.id: creature for creature in creatures_on_show(sight)}
    keys = _draw_ties(canvas, sight, creatures)
    labels, colours = token_labels(sight.encounter.creatures), token_colours(sight.encounter.creatures)
    shapes = set()
    for creature, centre, width in sorted(_arrange(canvas, creatures), key=lambda token: -token.width):
        shape, label = choose_shape(creature, colours), labels[creature.id]
        shapes.add(shape)
        stamp(canvas.pixels, draw_body(shape, width), centre)
        size = min(round(width * min(_LABEL_SIZES[len(label)], 0.6 if shape.is_lying else 1)), _LARGEST_LABEL)
        write(canvas.pixels, label, max(size, 6), shape.ink, centre)
    return [*_explain(shapes), *keys]


def _arrange(canvas: Canvas, creatures: dict[int, Creature]) -> Iterator[_Token]:
    standing: dict[Area, list[Creature]] = defaultdict(list)
    carried: dict[Area, list[Creature]] = defaultdict(list)
    for creature in creatures.values():
        carrier = creatures.get(creature.carrier or 0)
        space = (carrier or creature).space
        if space.overlaps(canvas.area):
            (carried if carrier else standing)[space].append(creature)
    for space, crowd in standing.items():
        yield from _share_space(crowd, canvas.centre(space), max(space.columns * canvas.side, SMALLEST_TOKEN))
    for space, load in carried.items():
        yield from _pin_badges(load, canvas.centre(space), space.columns * canvas.side, canvas.side)


def _share_space(crowd: list[Creature], centre: Point, room: int) -> Iterator[_Token]:
    """Two stand corner to corner, and more stand in rows. A crowd spills a little over its space."""
    across = ceil(sqrt(len(crowd)))
    width = room if across == 1 else max(room * 4 // (3 * across), 8)
    step = width * 5 // 7 if len(crowd) == 2 else width * 9 // 10
    for place, creature in enumerate(crowd):
        row, column = divmod(place * 3 if len(crowd) == 2 else place, across)
        x = centre[0] + (2 * column - across + 1) * step // 2
        y = centre[1] + (2 * row - across + 1) * step // 2
        yield _Token(creature, (x, y), min(width, round(room * _SMALLER.get(creature.size, 1))))


def _pin_badges(load: list[Creature], centre: Point, room: int, side: int) -> Iterator[_Token]:
    width = side * 2 // 3 if room == side else side * 5 // 6
    for place, creature in enumerate(load):
        x, y = centre[0] + room * 3 // 8, centre[1] - room * 3 // 8
        yield _Token(creature, (x, y + place * width * 4 // 5), width)


def _draw_ties(canvas: Canvas, sight: Sight, creatures: dict[int, Creature]) -> list[Key]:
    rope, hitch = Key("Rope", symbol=symbols.rope), Key("Hitch", symbol=symbols.hitch)
    ties = [(rope, palette.HEMP, tie.holder, tie.end) for tie in sight.encounter.ropes]
    ties += [(hitch, palette.TIMBER, load.id, load.puller) for load in creatures.values() if load.puller]
    keys = []
    for key, colour, *ends in ties:
        spaces = [creatures[end].space for end in ends if end in creatures]
        if len(spaces) == 2 and any(space.overlaps(canvas.area) for space in spaces):
            draw_line(canvas.pixels, [canvas.centre(space) for space in spaces], colour, canvas.side // 10)
            keys.append(key)
    return list(dict.fromkeys(keys))


def _explain(shapes: set[Shape]) -> Iterator[Key]:
    for role in Role:
        if colours := [shape.colour for shape in shapes if shape.role is role]:
            yield Key(role.value, token=Shape(role, min(colours)))
    for state in State:
        if state is not State.UPRIGHT and (alike := [shape for shape in shapes if shape.state is state]):
            yield Key(state.value, token=max(alike))
