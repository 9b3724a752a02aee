"""A dodge is a reaction. It spends this phase's action, and takes its effect off the attack's."""

from rules_kult.blow import Blow, Defence
from rules_kult.board import Board
from rules_kult.sheet import DODGE


def dodge_goal(board: Board, blow: Blow, bonus: int = 0) -> int | None:
    """The number to roll under, or None if there is no dodging this blow."""
    if blow.weapon.kind == "projectile" or not board.has_action(blow.target):
        return None
    skill = board.fighters[blow.target].stats.skill(DODGE) + bonus
    return skill // 2 if blow.weapon.kind == "thrown" else skill


def effect_after_dodge(effect: int, dodge: Defence) -> int | None:
    """What is left of the attack's effect, or None if it no longer hits."""
    if dodge.test is None or not dodge.test.success:
        return effect
    return None if dodge.test.effect >= effect else effect - dodge.test.effect
