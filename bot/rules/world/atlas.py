"""The terrain as it was generated, a chunk at a time."""

from collections.abc import Callable

from bot.rules.model import cells
from bot.rules.model.cells import Cells

# Makes the chunk with the given key, and any others that it is cheap to make with it.
Generator = Callable[[int], dict[int, Cells]]


class Atlas:
    """The chunks generated so far, packed. They never change, so a new generator never changes a game."""

    def __init__(self, generate: Generator, stored: dict[int, bytes] | None = None) -> None:
        self._generate = generate
        self.chunks = dict(stored or {})

    def chunk(self, key: int) -> Cells:
        if key not in self.chunks:
            for made, chunk in self._generate(key).items():
                self.chunks.setdefault(made, cells.pack(chunk))
        return cells.unpack(self.chunks[key])
