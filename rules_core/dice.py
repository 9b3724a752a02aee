"""How rules ask for dice. Only the caller knows where the faces come from."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Protocol

from rules_core.versions import Versioned

MAX_FACES = 100
"""The number of faces at which an exploding die stops."""

Faces = tuple[tuple[int, ...], ...]
Terms = Mapping[str, object]


@dataclass(frozen=True)
class Secret:
    """A term that the roll's audience may not know: the ledger holds only its salted hash."""

    value: object


@dataclass(frozen=True)
class Throw:
    """A request for dice."""

    roller: str
    purpose: str
    count: int
    sides: int
    explode: int | None = None
    """The lowest face that is rolled again and added to the same die."""
    terms: Terms = field(default_factory=dict)
    """Whatever else decides the result."""
    secret: bool = False

    def faces(self, draw: Callable[[int, int], int]) -> Faces:
        """Throws every die; `draw(die, explosion)` gives one face."""
        return tuple(self._one(die, draw) for die in range(self.count))

    def _one(self, die: int, draw: Callable[[int, int], int]) -> tuple[int, ...]:
        faces = [draw(die, 0)]
        while self.explode is not None and faces[-1] >= self.explode and len(faces) < MAX_FACES:
            faces.append(draw(die, len(faces)))
        return tuple(faces)


@dataclass(frozen=True)
class Roll(Versioned):
    faces: Faces
    sides: int
    ref: str = ""
    """Where the ledger keeps it."""
    mixed: bool = False
    """Whether a player's browser added its nonce."""
    secret: bool = False

    @property
    def totals(self) -> tuple[int, ...]:
        return tuple(sum(die) for die in self.faces)

    @property
    def total(self) -> int:
        return sum(self.totals)


class Dice(Protocol):
    def roll(self, throw: Throw) -> Roll: ...


def kept_dice(totals: tuple[int, ...], keep: int, lowest: bool = False) -> tuple[int, ...]:
    """The positions of the dice to keep."""
    ranked = sorted(range(len(totals)), key=lambda die: totals[die] if lowest else -totals[die])
    return tuple(sorted(ranked[:keep]))
