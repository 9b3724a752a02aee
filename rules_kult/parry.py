"""A parry stops a melee blow entirely, or not at all."""

from rules_kult.blow import Blow, Defence
from rules_kult.board import Board, Combatant
from rules_kult.weapons import Weapon


def parries_with(fighter: Combatant, weapon: Weapon | None) -> bool:
    """Whether a weapon can parry. A large one can; a small one only in trained hands."""
    if weapon is None or weapon.kind in ("natural", "projectile"):
        return False
    return weapon.size == "large" or fighter.stats.parry_training


def parry_goal(board: Board, blow: Blow, full: bool, bonus: int = 0) -> int | None:
    """The number to roll under to parry.

    Free at half skill; at full skill it spends this phase's action. None if it cannot be tried.
    """
    defender = board.fighters[blow.target]
    weapon = defender.in_hand
    if weapon is None or not parries_with(defender, weapon) or not blow.weapon.is_close:
        return None
    if weapon.size == "small" and blow.weapon.size == "large":
        return None
    skill = defender.stats.skill(weapon.skill) + bonus
    if not full:
        return skill // 2
    return skill if board.has_action(blow.target) else None


def parry_holds(effect: int, parry: Defence) -> bool:
    return parry.test is not None and parry.test.success and parry.test.effect > effect
