"""A character, and what follows from their attributes."""

from dataclasses import dataclass, field
from typing import Any

from rules_core.growth.features import Features
from rules_core.skill_upgrades import key_in, with_keyed_ranks, with_own_skills
from rules_core.versions import Versioned
from rules_kult.vocabulary import SKILLS, STOCK
from rules_kult.weapons import ARMOURY, BODY, Weapon
from rules_kult.wounds import Wounds

ATTRIBUTES = (
    "agility",
    "strength",
    "constitution",
    "comeliness",
    "ego",
    "charisma",
    "perception",
    "education",
)
DODGE = "dodge"
STARTING_HERO_POINTS = 10
MAX_NAME_LENGTH = 40
MAX_WEAPONS = 20
_MAX_EXTRA_ACTIONS = 5

DAMAGE_BONUSES = (
    # From this Strength + Agility: the bonus.
    (0, -3),
    (7, -2),
    (11, -1),
    (15, 0),
    (21, 1),
    (25, 2),
    (29, 3),
    (33, 4),
    (41, 5),
    (47, 6),
    (55, 7),
)


def _skills_by_key(data: dict[str, Any]) -> dict[str, Any]:
    data = key_in("grab_skill", SKILLS)(with_keyed_ranks(data, SKILLS))
    return with_own_skills(data, SKILLS, STOCK, ARMOURY)


@dataclass(frozen=True)
class Stats(Versioned):
    """The part of a sheet that a fight copies in."""

    version = 2
    upgrades = {1: _skills_by_key}

    agility: int = 10
    strength: int = 10
    constitution: int = 10
    comeliness: int = 10
    ego: int = 10
    charisma: int = 10
    perception: int = 10
    education: int = 10
    damage_bonus: int | None = None
    armour: int = 0
    parry_training: bool = False
    grab_skill: str = ""
    skills: dict[str, int] = field(default_factory=dict)
    """By key for those in `SKILLS`, and by name for any other."""
    weapons: tuple[Weapon, ...] = ()

    def skill(self, name: str) -> int:
        return SKILLS.number(name, self.skills)

    def weapon(self, name: str | None) -> Weapon | None:
        return next((weapon for weapon in (*self.weapons, *BODY) if weapon.name == name), None)

    @property
    def bonus(self) -> int:
        if self.damage_bonus is not None:
            return self.damage_bonus
        total = max(self.strength + self.agility, 0)
        return next(bonus for lowest, bonus in reversed(DAMAGE_BONUSES) if total >= lowest)

    def actions(self, wounds: Wounds, bonus: int = 0) -> int:
        """The number of actions in a round. Each serious wound takes one away."""
        unhurt = 2 if self.agility < 16 else 2 + self.agility // 10
        return 0 if wounds.dead else max(0, unhurt + min(bonus, _MAX_EXTRA_ACTIONS) - wounds.serious)


@dataclass(frozen=True)
class Condition(Versioned):
    """The part of a sheet that play changes."""

    wounds: Wounds = field(default_factory=Wounds)
    hero_points: int = STARTING_HERO_POINTS
    broken: tuple[str, ...] = ()


@dataclass(frozen=True)
class Sheet(Versioned):
    version = 2

    stats: Stats = field(default_factory=Stats)
    condition: Condition = field(default_factory=Condition)
    mental_balance: int = 0
    advantages: str = ""
    disadvantages: str = ""
    dark_secret: str = ""
    biography: str = ""
    inventory: str = ""
    features: Features = ()
    is_treated: bool = False
    """Whether anyone has tried First Aid on them since their last fight."""
