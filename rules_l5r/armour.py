"""Reduction from a vest or riot gear. They do not stack. The shield is in `target_number.py`."""

from dataclasses import replace

from rules_l5r.board import Combatant, Task
from rules_l5r.bonuses import bonuses
from rules_l5r.plan import Plan
from rules_l5r.pool import Term
from rules_l5r.sheet import Condition, Stats

VEST = {True: 15, False: 5}
RIOT_GEAR = {True: 15, False: 6}
"""Riot gear's rating against shots, and against anything else."""


def vest_rating(stats: Stats, condition: Condition, is_shot: bool = True) -> int:
    return max(0, VEST[is_shot] - condition.vest_wear) if "vest" in stats.armour else 0


def reduction(stats: Stats, condition: Condition, hit: Task) -> Term:
    if "riot_gear" in stats.armour:
        return Term("riot_gear", flat=-RIOT_GEAR[hit.is_shot])
    return Term("vest", flat=0 if hit.called_shot else -vest_rating(stats, condition, hit.is_shot))


def reduction_bonuses(me: Combatant, plan: Plan) -> tuple[Term, ...]:
    """Bonuses to Reduction, as terms of a wound. They add to armour, and neither wear nor are bypassed."""
    return tuple(replace(term, flat=-term.flat) for term in bonuses(me, plan, "reduction"))
