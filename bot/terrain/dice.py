"""Dice for map-making. Each purpose has its own, so that what is seen says nothing of what is hidden."""

from hashlib import shake_128


def digest(size: int, *names: object) -> bytes:
    return shake_128(":".join(map(str, names)).encode()).digest(size)


class MapDice:
    """Knuth's 64-bit linear congruential generator, started from a hash of a seed and a purpose."""

    def __init__(self, seed: int, *purpose: object) -> None:
        self._state = int.from_bytes(digest(8, seed, *purpose))

    def below(self, limit: int) -> int:
        self._state = (self._state * 6364136223846793005 + 1442695040888963407) % 2**64
        return self._state * limit >> 64

    def between(self, low: float, high: float) -> float:
        return low + (high - low) * self.below(2**32) / 2**32

    def roll(self, count: int, sides: int) -> int:
        total = count
        for _ in range(count):
            total += self.below(sides)
        return total
