"""A character, and the Rings and Insight that follow from their traits."""

from dataclasses import dataclass, field
from typing import Any, Literal

from rules_core.growth.features import Features
from rules_core.skill_upgrades import with_keyed_ranks, with_own_skills
from rules_core.versions import Versioned
from rules_l5r.pool import Pool, Term
from rules_l5r.vocabulary import SKILLS, STOCK
from rules_l5r.weapons import ARMOURY, FISTS, Weapon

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
MAX_RANK = 10
MAX_WEAPONS = 20
MAX_EMPHASES_LENGTH = 200

Protection = Literal["vest", "riot_gear", "riot_shield"]


def _skills_by_key(data: dict[str, Any]) -> dict[str, Any]:
    emphases = data.get("emphases")
    if isinstance(emphases, dict) and all(isinstance(named, list) for named in emphases.values()):
        data["emphases"] = {}
        for skill, named in emphases.items():
            kept = data["emphases"].setdefault(SKILLS.key(skill), [])
            kept += [emphasis for emphasis in named if emphasis not in kept]
    return with_own_skills(with_keyed_ranks(data, SKILLS), SKILLS, STOCK, ARMOURY)


@dataclass(frozen=True)
class Stats(Versioned):
    """The part of a sheet that a fight copies in."""

    version = 2
    upgrades = {1: _skills_by_key}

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
    """By key for those in `SKILLS`, and by name for any other."""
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
        return SKILLS.number(name, self.skills)

    def emphases_in(self, skill: str) -> tuple[str, ...]:
        return self.emphases.get(SKILLS.find(skill, self.emphases) or skill, ())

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
        emphasis = rank > 0 and STOCK.find(using, self.emphases_in(skill)) is not None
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
    version = 3

    stats: Stats = field(default_factory=Stats)
    condition: Condition = field(default_factory=Condition)
    techniques: str = ""
    biography: str = ""
    inventory: str = ""
    school: str = ""
    features: Features = ()
    is_treated: bool = False
    """Whether anyone has tried Medicine on them since their last rest."""
    skill_traits: dict[str, str] = field(default_factory=dict)
    """The trait that a check of each skill starts with, where its player has chosen other than the usual one."""
