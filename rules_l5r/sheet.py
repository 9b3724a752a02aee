"""A character, and the Rings and Insight that follow from their traits."""

from dataclasses import dataclass, field
from typing import Literal

from rules_core.forms import folded
from rules_core.versions import Versioned
from rules_l5r.pool import Pool, Term
from rules_l5r.weapons import FISTS, Weapon

RINGS = {
    "earth": ("stamina", "willpower"),
    "fire": ("agility", "intelligence"),
    "air": ("reflexes", "awareness"),
    "water": ("strength", "perception"),
    "void": ("void",),
}
TRAITS = tuple(trait for traits in RINGS.values() for trait in traits)
PHYSICAL = ("stamina", "agility", "reflexes", "strength")
DEFENSE, MEDITATION = "defense", "meditation"

Protection = Literal["vest", "riot_gear", "riot_shield"]


@dataclass(frozen=True)
class Stats(Versioned):
    """The part of a sheet that a fight copies in."""

    stamina: int = 2
    willpower: int = 2
    agility: int = 2
    intelligence: int = 2
    reflexes: int = 2
    awareness: int = 2
    strength: int = 2
    perception: int = 2
    void: int = 2
    legs: int = 2
    skills: dict[str, int] = field(default_factory=dict)
    emphases: dict[str, tuple[str, ...]] = field(default_factory=dict)
    weapons: tuple[Weapon, ...] = ()
    two_weapons: bool = False
    armour: tuple[Protection, ...] = ()
    ignores_wounds: bool = False
    head_only: bool = False
    """Whether it falls only to a called shot to the head."""

    def value(self, name: str) -> int:
        """A trait, or a Ring: the lower of its traits."""
        return int(min(getattr(self, trait) for trait in RINGS.get(name, (name,))))

    def skill(self, name: str) -> int:
        return self.skills.get(name, 0)

    def weapon(self, name: str | None) -> Weapon | None:
        return next((weapon for weapon in (*self.weapons, FISTS) if weapon.name == name), None)

    @property
    def insight(self) -> int:
        return 10 * sum(map(self.value, RINGS)) + sum(self.skills.values())

    @property
    def rank(self) -> int:
        return 1 if self.insight < 150 else 2 + (self.insight - 150) // 25

    def trait_pool(self, trait: str) -> Pool:
        return Pool((Term(trait, self.value(trait), self.value(trait)),))

    def skill_pool(self, skill: str, trait: str, lent: bool = False, using: str = "") -> Pool:
        """A skill's pool. Unskilled, tens do not explode. An emphasis counts when it names what is being used."""
        rank = self.skill(skill) or int(lent)
        emphasis = rank > 0 and folded(using) in map(folded, self.emphases.get(skill, ()))
        return Pool((Term(f"skill:{skill}", rank), *self.trait_pool(trait).terms), rank > 0, emphasis)


@dataclass(frozen=True)
class Condition(Versioned):
    """The part of a sheet that play changes."""

    wounds: int = 0
    dead: bool = False
    void_spent: int = 0
    fired: dict[str, int] = field(default_factory=dict)
    """Rounds gone from each weapon's magazine."""
    vest_wear: int = 0
    disabled_arms: int = 0
    disabled_legs: int = 0
    broken: tuple[str, ...] = ()

    def ammunition(self, weapon: Weapon) -> int:
        return max(0, weapon.magazine - self.fired.get(weapon.name, 0))

    def void_points(self, stats: Stats) -> int:
        return max(0, stats.void - self.void_spent)


@dataclass(frozen=True)
class Sheet(Versioned):
    stats: Stats = field(default_factory=Stats)
    condition: Condition = field(default_factory=Condition)
    techniques: str = ""
    biography: str = ""
    inventory: str = ""
