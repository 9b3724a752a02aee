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
    version = 2

    initiative_threshold: int = 12
    hero_point_step: int = 1
    damage_table: tuple[DamageRow, ...] = ()
    """The GM's damage table. Empty for Asalto's own."""
    attribute_budget: int | None = None
    skill_budget: int | None = None
    attribute_cost: int = 1
    """The experience that one point of an attribute costs."""
    skill_cost: int = 1
    first_aid_effect: int = 5
    """The least effect with which First Aid heals a light wound."""
