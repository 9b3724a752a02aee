"""What each maneuver costs in raises. A raise is +5 TN, declared before the roll."""

from rules_l5r import bonuses
from rules_l5r.board import Combatant
from rules_l5r.house_rules import HouseRules
from rules_l5r.plan import Strike
from rules_l5r.pool import Term
from rules_l5r.weapons import Weapon

RAISE = bonuses.RAISE
CALLED_SHOTS = {"limb": 2, "leg": 2, "head": 3, "heart": 4}


def raises(me: Combatant, target: Combatant, weapon: Weapon, strike: Strike) -> int:
    costs = {
        "feint": 2,
        "disarm": 3,
        "knockdown": 4 if target.stats.legs > 2 else 2,
        "extra_attack": 4 if len(me.held) > 1 else 5,
    }
    aiming = CALLED_SHOTS[strike.called_shot] if strike.called_shot and "aim" not in weapon.specials else 0
    return (
        sum(costs[maneuver] for maneuver in set(strike.maneuvers)) + strike.increased_damage + aiming + len(strike.also)
    )


def feint_bonus(me: Combatant, margin: int, rules: HouseRules) -> Term:
    """A feint's extra damage: half the margin over the raised TN."""
    return Term("feint", flat=min(margin // 2, 5 * me.stats.rank) if rules.feint_cap else margin // 2)
