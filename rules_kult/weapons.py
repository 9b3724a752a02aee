from dataclasses import dataclass
from typing import Literal

from rules_core.skill_upgrades import key_in
from rules_core.versions import Versioned
from rules_kult.vocabulary import SKILLS

UNARMED = "unarmed"


@dataclass(frozen=True)
class Weapon(Versioned):
    version = 2
    upgrades = {1: key_in("skill", SKILLS)}

    name: str
    skill: str
    fed: int
    kind: Literal["melee", "thrown", "projectile", "natural"] = "melee"
    """How it strikes. A natural weapon is a melee weapon that never has to be drawn."""
    size: Literal["small", "large"] = "small"

    @property
    def is_close(self) -> bool:
        return self.kind in ("melee", "natural")


PUNCH = Weapon("punch", UNARMED, 2, "natural")
GRAB = Weapon("grab", UNARMED, 5, "natural")
BODY = (
    PUNCH,
    Weapon("kick", UNARMED, 3, "natural"),
    Weapon("headbutt", UNARMED, 2, "natural"),
    Weapon("throw", UNARMED, 2, "natural"),
)
ARMOURY = (
    Weapon("knife", "knives", 5),
    Weapon("bat", "staves", 5, size="large"),
    Weapon("axe", "heavy_weapons", 7, size="large"),
    Weapon("dart", "throwing", 3, "thrown"),
    Weapon("pistol", "firearms", 8, "projectile"),
    Weapon("shotgun", "firearms", 10, "projectile", "large"),
)
