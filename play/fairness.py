"""Whether someone's faces look like those of a fair die."""

from collections import Counter
from dataclasses import dataclass
from statistics import NormalDist

from django.utils.translation import gettext as _

MIN_DICE_PER_FACE = 5
UNUSUAL = 0.01


@dataclass(frozen=True)
class Tally:
    player: str
    sides: int
    seen: Counter[int]

    @property
    def count(self) -> int:
        return self.seen.total()

    @property
    def expected(self) -> float:
        return self.count / self.sides

    @property
    def bars(self) -> list[tuple[int, int, float]]:
        """Each face, its count, and its height out of 100."""
        return [(face, self.seen[face], self._height(self.seen[face])) for face in range(1, self.sides + 1)]

    @property
    def fair_height(self) -> float:
        return self._height(self.expected)

    def _height(self, count: float) -> float:
        return round(100 * count / max(self.seen.values()), 1)

    @property
    def chance(self) -> float:
        """The chance that a fair die is at least this uneven: chi-squared, by the Wilson-Hilferty approximation."""
        freedom = self.sides - 1
        spread = sum((self.seen[face] - self.expected) ** 2 for face in range(1, self.sides + 1)) / self.expected
        variance = 2 / (9 * freedom)
        return 1 - NormalDist(1 - variance, variance**0.5).cdf((spread / freedom) ** (1 / 3))

    @property
    def verdict(self) -> str:
        if self.expected < MIN_DICE_PER_FACE:
            return _("Too few dice for any difference to mean anything; it takes %(needed)d.") % {
                "needed": MIN_DICE_PER_FACE * self.sides
            }
        if self.chance < UNUSUAL:
            return _(
                "Unusual: a fair die is this uneven less than once in a hundred tries. Among many charts, that happens."
            )
        return _("Nothing odd: a fair die is this uneven about %(times)d times in a hundred.") % {
            "times": round(100 * self.chance)
        }
