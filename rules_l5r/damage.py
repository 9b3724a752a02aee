"""The damage dice of each kind of attack."""

from dataclasses import replace

from rules_l5r.board import Combatant
from rules_l5r.bonuses import bonuses
from rules_l5r.plan import Plan
from rules_l5r.pool import Pool, Term
from rules_l5r.sheet import Stats
from rules_l5r.stances import full_attack_dice
from rules_l5r.weapons import FISTS, Weapon

DISARM = Pool((Term("disarm", 2, 1),))


def weapon_damage(stats: Stats, weapon: Weapon, thrown: bool = False) -> Pool:
    pool = Pool((Term("weapon", *weapon.dice),))
    if weapon.kind == "explosive":
        return pool
    if weapon.kind == "firearm":
        return pool.plus(Term("perception", stats.perception))
    return pool.plus(
        Term("strength", stats.strength),
        Term("two_hands", stats.strength // 2 if weapon.hands == 2 and not thrown else 0),
        Term("fire", flat=stats.value("fire") if weapon == FISTS else 0),
    )


def damage_pool(stats: Stats, weapon: Weapon, plan: Plan) -> Pool:
    raised = Term("increased_damage", plan.increased_damage), *full_attack_dice(plan, "damage")
    pool = DISARM if "disarm" in plan.maneuvers else weapon_damage(stats, weapon, plan.throw).plus(*raised)
    return replace(pool, keep_low="damage" in plan.keep_low)


def grapple_damage(stats: Stats, plan: Plan) -> Pool:
    return stats.trait_pool("strength").plus(Term("fire", flat=stats.value("fire")), *full_attack_dice(plan, "damage"))


def damage_bonuses(me: Combatant, weapon: Weapon, plan: Plan) -> tuple[Term, ...]:
    trait = "perception" if weapon.is_gun else "strength"
    return bonuses(me, plan, "damage", (weapon.name, weapon.skill, trait))
