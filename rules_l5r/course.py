"""What a plan comes to as things stand. The turn plays it, and the form forecasts it."""

from dataclasses import dataclass, replace
from typing import Literal

from rules_l5r import guns
from rules_l5r.board import L5RFight, can_act, gap
from rules_l5r.events import Thwarted
from rules_l5r.legality import as_planned, attack_fault, range_fault, weapon_fault
from rules_l5r.plan import Plan

Obstacle = Literal["target_down", "too_far", "weapon", "impossible", "no_way_out"]


@dataclass(frozen=True)
class Course:
    plan: Plan | None
    """What is carried out. None leaves the turn to standing orders, or loses it."""
    thwarted: Thwarted | None = None
    """Why that is not what was planned."""


def course_of(fight: L5RFight, who: str, plan: Plan, has_orders: bool) -> Course:
    aimed = _narrowed(fight, plan)
    obstacle = _obstacle(fight, who, aimed, has_orders)
    if obstacle is None:
        return Course(aimed)
    if plan.fallback and obstacle in ("target_down", "too_far"):
        fallback = _narrowed(fight, replace(aimed, target=plan.fallback))
        if can_act(fight, plan.fallback) and _obstacle(fight, who, fallback, has_orders) is None:
            return Course(fallback, Thwarted(who, obstacle, "fallback"))
    if obstacle == "too_far" and plan.move == "close":
        return Course(replace(aimed, do="run"), Thwarted(who, obstacle, "run"))
    return Course(None, Thwarted(who, obstacle, "orders" if has_orders else "nothing"))


def _narrowed(fight: L5RFight, plan: Plan) -> Plan:
    """The plan without those of a burst's targets who have died or moved out of it."""
    target = plan.target or ""
    left = (other for other in plan.also if other != target and not fight.board.fighters[other].is_lost)
    return replace(plan, also=tuple(other for other in left if gap(fight, target, other) <= guns.BURST_SPREAD))


def _obstacle(fight: L5RFight, who: str, plan: Plan, has_orders: bool) -> Obstacle | None:
    if plan.do == "flee" and not fight.has_way_out:
        return "no_way_out"
    if not plan.is_offensive:
        return None
    fighters = fight.board.fighters
    if plan.target is None or fighters[plan.target].is_lost or (plan.by_orders and not can_act(fight, plan.target)):
        return "target_down"
    if fighters[plan.target].is_out and not plan.finishing and (plan.fallback or has_orders):
        return "target_down"
    ahead = as_planned(fight, who, plan)
    if attack_fault(ahead, who, plan):
        return "weapon" if weapon_fault(ahead, who, plan) else "impossible"
    return "too_far" if range_fault(ahead, who, plan) else None
