"""From an attack's effect to its FED, and from the FED to a wound."""

from rules_kult.house_rules import DamageRow, HouseRules
from rules_kult.wounds import Level

FED_MODIFIERS = (
    # From this effect: the change to the FED.
    (0, -5),
    (3, -2),
    (5, 0),
    (8, 2),
    (10, 5),
)

# Asalto's own table, not the publisher's: the lowest d20 + FED for each wound.
LIGHT_FROM, SERIOUS_FROM, FATAL_FROM = 11, 19, 25


def fed_modifier(effect: int) -> int:
    return next(modifier for lowest, modifier in reversed(FED_MODIFIERS) if effect >= lowest)


def wound_for(fed: int, die: int, rules: HouseRules) -> Level:
    row = _row(fed, rules)
    if die >= row.fatal:
        return "fatal"
    if die >= row.serious:
        return "serious"
    return "light" if die >= row.light else "scratch"


def _row(fed: int, rules: HouseRules) -> DamageRow:
    if not rules.damage_table:
        return DamageRow(fed, LIGHT_FROM - fed, SERIOUS_FROM - fed, FATAL_FROM - fed)
    rows = sorted(rules.damage_table, key=lambda row: row.fed)
    return next((row for row in reversed(rows) if fed >= row.fed), rows[0])
