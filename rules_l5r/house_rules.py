"""What a GM may change for a campaign."""

from dataclasses import dataclass

from rules_core.versions import Versioned
from rules_l5r.weapons import ARMOURY, Weapon


@dataclass(frozen=True)
class HouseRules(Versioned):
    version = 2

    raise_cap: bool = True
    """Whether one roll takes at most the Void Ring in raises."""
    feint_cap: bool = False
    """Whether a feint adds at most 5 × Insight rank."""
    burst_rounds: int = 3
    armoury: tuple[Weapon, ...] = ARMOURY
    creation_points: int = 40
    creation_cap: int = 4
    """The highest trait or skill of a new character."""
    disadvantage_cap: int = 10
    trait_cost: int = 4
    """A trait's next rank costs this, times that rank. So it is with Void and skills."""
    void_cost: int = 6
    skill_cost: int = 1
    emphasis_cost: int = 2
    healing_tn: int = 15
