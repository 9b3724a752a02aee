"""What a GM may change for a campaign."""

from dataclasses import dataclass

from rules_l5r.weapons import ARMOURY, Weapon


@dataclass(frozen=True)
class HouseRules:
    raise_cap: bool = True
    """At most the Void Ring in raises on one roll."""
    feint_cap: bool = False
    """A feint adds at most 5 × Insight rank."""
    burst_rounds: int = 3
    armoury: tuple[Weapon, ...] = ARMOURY
