"""Wounds, which pile up and turn into worse ones, sooner the lower the Constitution."""

from dataclasses import dataclass, replace
from typing import Literal

from rules_core.versions import Versioned

Level = Literal["scratch", "light", "serious", "fatal"]
LEVELS: tuple[Level, ...] = ("scratch", "light", "serious", "fatal")

PENALTY_PER_LIGHT_WOUND = 2

CONVERSIONS = (
    # From this Constitution: scratches to a light wound, light to a serious, serious to a fatal.
    (1, (3, 2, 2)),
    (6, (4, 3, 2)),
    (11, (4, 3, 3)),
    (16, (5, 4, 3)),
    (21, (6, 5, 3)),
    (26, (7, 6, 4)),
)


@dataclass(frozen=True)
class Wounds(Versioned):
    scratches: int = 0
    light: int = 0
    serious: int = 0
    dead: bool = False

    @property
    def attack_penalty(self) -> int:
        return -PENALTY_PER_LIGHT_WOUND * self.light

    @property
    def gravity(self) -> tuple[int, ...]:
        """A key that sorts from unhurt to dead; all the dead are equal."""
        return (1,) if self.dead else (0, self.serious, self.light, self.scratches)


def conversion(constitution: int) -> tuple[int, int, int]:
    return next(limits for lowest, limits in reversed(CONVERSIONS) if max(constitution, 1) >= lowest)


def suffer(wounds: Wounds, level: Level, constitution: int) -> tuple[Wounds, Level]:
    """The wounds after one more, and the level that it reached by converting."""
    counts = [wounds.scratches, wounds.light, wounds.serious, 0]
    reached = LEVELS.index(level)
    counts[reached] += 1
    for at, limit in enumerate(conversion(constitution)):
        converted, counts[at] = divmod(counts[at], limit)
        if converted:
            counts[at + 1] += converted
            reached = max(reached, at + 1)
    scratches, light, serious, fatal = counts
    after = replace(wounds, scratches=scratches, light=light, serious=serious, dead=wounds.dead or fatal > 0)
    return after, LEVELS[reached]
