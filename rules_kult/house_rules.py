"""What a GM may change for a campaign."""

from dataclasses import dataclass


@dataclass(frozen=True)
class DamageRow:
    """From this FED up to the next row's: the lowest die that gives each wound above a scratch."""

    fed: int
    light: int
    serious: int
    fatal: int


@dataclass(frozen=True)
class HouseRules:
    initiative_threshold: int = 12
    hero_point_step: int = 1
    damage_table: tuple[DamageRow, ...] = ()
    """Empty for Asalto's own."""
