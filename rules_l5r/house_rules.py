"""What a GM may change for a campaign."""

from dataclasses import dataclass

from rules_core.versions import Versioned
from rules_l5r.weapons import ARMOURY, Weapon


@dataclass(frozen=True)
class HouseRules(Versioned):
    raise_cap: bool = True
    """Whether one roll takes at most the Void Ring in raises."""
    feint_cap: bool = False
    """Whether a feint adds at most 5 × Insight rank."""
    burst_rounds: int = 3
    armoury: tuple[Weapon, ...] = ARMOURY
