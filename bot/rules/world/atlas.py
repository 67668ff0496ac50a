"""The terrain as it was generated, a chunk at a time."""

from collections.abc import Callable
from copy import copy

from bot.rules.model import cells
from bot.rules.model.cells import Cells

# Makes the chunk with the given key, and any others that it is cheap to make with it.
type Generate = Callable[[int], dict[int, Cells]]

MOST_CHUNKS = 10_000
_MOST_REMEMBERED = 128


class Atlas:
    """`chunks` is the ground that play has touched, packed. It is stored, so no new generator changes it.

    Ground that is only looked at is made from the seed again when it is needed.
    """

    def __init__(self, generate: Generate, stored: dict[int, bytes] | None = None) -> None:
        self._generate = generate
        self._keeps = True
        self._recent: dict[int, dict[int, bytes]] = {}  # Each chunk, with those that were made with it.
        self.chunks = dict(stored or {})

    def chunk(self, key: int) -> Cells:
        if key in self.chunks:
            return cells.unpack(self.chunks[key])
        block = self._recent.get(key) or self._make(key)
        if self._keeps and len(self.chunks) + len(block) <= MOST_CHUNKS:
            self.chunks = block | self.chunks  # A new dict, since copies of the atlas share the old one.
        return cells.unpack(block[key])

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

    def _make(self, key: int) -> dict[int, bytes]:
        block = {made: cells.pack(chunk) for made, chunk in self._generate(key).items()}
        if len(self._recent) >= _MOST_REMEMBERED:
            self._recent.clear()
        self._recent.update(dict.fromkeys(block, block))
        return block
