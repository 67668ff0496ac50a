"""The terrain as it was generated, a chunk at a time."""

from collections.abc import Callable
from copy import copy

from bot.rules.model import cells
from bot.rules.model.cells import Cells

# Makes the chunk with the given key, and any others that it is cheap to make with it.
type Generate = Callable[[int], dict[int, Cells]]

MOST_CHUNKS = 10_000


class Atlas:
    """`chunks` is the ground that play has touched, packed. It is stored, so no new generator changes it.

    Ground that is only looked at is made from the seed again when it is needed.
    """

    def __init__(self, generate: Generate, stored: dict[int, bytes] | None = None) -> None:
        self._generate = generate
        self._keeps = True
        self.chunks = dict(stored or {})

    def chunk(self, key: int) -> Cells:
        if key in self.chunks:
            return cells.unpack(self.chunks[key])
        block = self._generate(key)
        if self._keeps and len(self.chunks) + len(block) <= MOST_CHUNKS:
            # A new dict, since copies of the atlas share the old one.
            self.chunks = {made: cells.pack(chunk) for made, chunk in block.items()} | self.chunks
        return block[key]

    def for_play(self) -> Atlas:
        """A copy that keeps what is read from it."""
        atlas = copy(self)
        atlas._keeps = True
        return atlas

    def for_looking(self) -> Atlas:
        """A copy whose `chunks` never change."""
        atlas = copy(self)
        atlas._keeps = False
        return atlas
