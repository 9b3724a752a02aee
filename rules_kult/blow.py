"""One attack while its dice are falling."""

from dataclasses import dataclass, field
from typing import Literal

from rules_core.growth.kit import Applied
from rules_core.versions import Versioned
from rules_kult.d20 import Die, Test
from rules_kult.plan import DefenceKind
from rules_kult.weapons import Weapon
from rules_kult.wounds import Level

Needs = Literal["needs_defence", "needs_armour", "needs_damage"]


@dataclass(frozen=True)
class Defence(Versioned):
    version = 2

    kind: DefenceKind
    skill: int = 0
    """The skill, before any halving."""
    test: Test | None = None
    bonuses: tuple[Applied, ...] = ()


@dataclass(frozen=True)
class Blow(Versioned):
    version = 2

    attacker: str
    target: str
    weapon: Weapon
    is_grab: bool
    skill: int
    penalty: int
    bonus: int
    armour_rating: int
    attack: Test
    modifiers: tuple[tuple[str, int], ...] = ()
    """The GM's modifiers, each with the id of its name."""
    defence: Defence | None = None
    armour: Die | None = None
    damage: Die | None = None
    spent: dict[str, int] = field(default_factory=dict)
    """Hero points that each side has put into it."""
    offered: tuple[str, ...] = ()
    """Who has had their one chance to spend after the roll."""
    attack_bonuses: tuple[Applied, ...] = ()
    fed_bonuses: tuple[Applied, ...] = ()
    armour_bonuses: tuple[Applied, ...] = ()
    """The target's, which `armour_rating` includes."""


@dataclass(frozen=True)
class Result(Versioned):
    """How a blow stands. A kind that starts with `needs_` waits for that die."""

    kind: Literal["missed", "dodged", "parried", "armoured", "harmless", "wound", Needs]
    effect: int = 0
    modifier: int = 0
    fed: int = 0
    level: Level | None = None

    @property
    def is_open(self) -> bool:
        return self.kind.startswith("needs_")
