"""Range, magazines, and who else a shot catches."""

import math

from rules_l5r.board import Combatant, L5RFight, Task, gap, standing_near
from rules_l5r.events import Reloaded
from rules_l5r.house_rules import HouseRules
from rules_l5r.plan import Strike
from rules_l5r.pool import Pool, Term
from rules_l5r.target_number import REACH
from rules_l5r.weapons import Weapon

BURST_SPREAD = 10
SHRAPNEL_SPREAD = 5
SHRAPNEL = Pool((Term("shrapnel", 2, 2),))
BLAST = {5: 1, 15: 2, 25: 4}
"""The rings of a blast: up to so many feet from the target, the damage is divided by this."""
HEAVY_STRENGTH = 5


def longest_range(weapon: Weapon, thrown: bool) -> float:
    if weapon.is_gun:
        return 2 * weapon.range or math.inf
    return weapon.range if thrown else REACH


def range_penalty(weapon: Weapon, feet: float) -> Term:
    if not (weapon.is_gun and weapon.range) or "aim" in weapon.specials or feet <= weapon.range:
        return Term("range")
    return Term("range", flat=-5 if feet <= 1.5 * weapon.range else -10)


def rounds_needed(weapon: Weapon, strike: Strike, rules: HouseRules) -> int:
    if not (weapon.is_gun and weapon.magazine):
        return 0
    return rules.burst_rounds if strike.also else 1


def gun_to_reload(me: Combatant) -> Weapon | None:
    return next((weapon for weapon in me.held if me.condition.ammunition(weapon) < weapon.magazine), None)


def reload(who: str, me: Combatant, gun: Weapon, half: bool) -> Reloaded:
    loaded = max(1, gun.magazine // 2) if half else gun.magazine
    return Reloaded(who, gun.name, max(0, gun.magazine - me.condition.ammunition(gun) - loaded))


def others_caught(fight: L5RFight, who: str, target: str, weapon: Weapon, strike: Strike, damage: int) -> list[Task]:
    """The others whom a shot catches, friend or foe alike."""
    caught = [Task("harm", who, other, damage, divisor=2, is_shot=True) for other in strike.also]
    if weapon.kind == "explosive":
        for other in standing_near(fight, target, max(BLAST)):
            divisor = next(share for feet, share in BLAST.items() if gap(fight, target, other) <= feet)
            caught.append(Task("harm", who, other, damage, divisor))
    if "shrapnel" in weapon.specials:
        caught += [
            Task("shrapnel", who, other) for other in standing_near(fight, target, SHRAPNEL_SPREAD) if other != who
        ]
    return caught
