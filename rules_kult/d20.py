"""Kult's one roll: a d20 at or under a goal. The effect is the difference."""

from dataclasses import dataclass

from rules_core.dice import Roll
from rules_core.versions import Versioned

NATURAL_ONE_BONUS = 10


@dataclass(frozen=True)
class Die(Versioned):
    roll: Roll
    shift: int = 0
    """How far hero points have moved it."""

    @property
    def natural(self) -> int:
        return self.roll.total

    @property
    def value(self) -> int:
        return min(20, max(1, self.natural + self.shift))

    def moved(self, by: int) -> "Die":
        return Die(self.roll, self.shift + by)


@dataclass(frozen=True)
class Test(Versioned):
    __test__ = False  # pytest would try to collect it

    goal: int
    die: Die
    success: bool
    effect: int
    ruled: bool = False
    """Whether the GM decided it, so that its die no longer counts."""

    def moved(self, by: int) -> "Test":
        return self if self.ruled else under(self.goal, self.die.moved(by))

    def ruled_as(self, effect: int | None) -> "Test":
        """This test as the GM rules it, with that effect. None is a failure."""
        return Test(self.goal, self.die, effect is not None, effect or 0, ruled=True)


def under(goal: int, die: Die) -> Test:
    # Hero points neither make nor cancel a natural 1 or 20.
    if die.natural == 1:
        return Test(goal, Die(die.roll), True, max(0, goal - 1) + NATURAL_ONE_BONUS)
    if die.natural == 20:
        return Test(goal, Die(die.roll), False, 0)
    return Test(goal, die, die.value <= goal, max(0, goal - die.value))
