"""What a GM may change for a campaign."""

from dataclasses import dataclass

from rules_core.versions import Versioned


@dataclass(frozen=True)
class DamageRow(Versioned):
    """The lowest die that gives each wound above a scratch, from this FED up to the next row's."""

    fed: int
    light: int
    serious: int
    fatal: int


@dataclass(frozen=True)
class HouseRules(Versioned):
    initiative_threshold: int = 12
    hero_point_step: int = 1
    damage_table: tuple[DamageRow, ...] = ()
    """The GM's damage table. Empty for Asalto's own."""
