from dataclasses import dataclass
from typing import Literal

from rules_core.versions import Versioned

UNARMED = "unarmed"


@dataclass(frozen=True)
class Weapon(Versioned):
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
