"""The nine size categories."""

from enum import IntEnum


class Size(IntEnum):
    FINE = 1
    DIMINUTIVE = 2
    TINY = 3
    SMALL = 4
    MEDIUM = 5
    LARGE = 6
    HUGE = 7
    GARGANTUAN = 8
    COLOSSAL = 9

    @property
    def label(self) -> str:
        return self.name.title()

    @property
    def span(self) -> int:
        """The side of its space, in squares."""
        return _SPANS.get(self, 1)

    def smaller(self) -> Size:
        return self.shifted(-1)

    def shifted(self, categories: int) -> Size:
        return Size(min(max(self + categories, Size.FINE), Size.COLOSSAL))


_SPANS = {Size.LARGE: 2, Size.HUGE: 3, Size.GARGANTUAN: 4, Size.COLOSSAL: 6}
