"""One fighter's turn: what was planned, or what stands in for it."""

from dataclasses import asdict, replace
from typing import Literal

from rules_core.events import PLAN
from rules_core.table import Ask
from rules_l5r import guns, simple_actions
from rules_l5r.attack import attack
from rules_l5r.board import Task, gap, plan_of
from rules_l5r.default_plan import default_plan
from rules_l5r.events import Thwarted, TurnTaken, VoidSpent
from rules_l5r.grapple import wrestle
from rules_l5r.legality import as_planned, attack_fault, range_fault, weapon_fault
from rules_l5r.movement import destination, moved
from rules_l5r.plan import Plan, Strike
from rules_l5r.play import Play

Obstacle = Literal["target_down", "too_far", "weapon", "impossible"]


def take_turn(play: Play, who: str) -> Ask | None:
    me, plan = play[who], plan_of(play.fight, who)
    if me.is_down and me.has_void and plan.void == "roll":
        # Brought Down since planning: the point meant for the roll pays for acting at all.
        play.emit(VoidSpent(who, "rise"))
    unable = me.is_down and play[who].now.void is None
    if plan.do == "decide" and not (me.grappling or unable):
        return Ask(who, PLAN)
    play.emit(TurnTaken(who))
    # Whoever starts a grapple has had their turn, so its first contest falls in the next round.
    if me.grappling and not play[me.grappling].now.done:
        wrestle(play, who, me.grappling)
    elif me.grappling or unable:
        if plan.deeds:
            play.emit(Thwarted(who, "grappled" if me.grappling else "down", "nothing"))
    else:
        _carry_out(play, who, plan, play.table.orders.get(who) is not None)
    return None


def second_attack(play: Play, task: Task) -> None:
    """The attack that an Extra Attack gives: with its own raises, and from where the fighter stands."""
    plan = plan_of(play.fight, task.by)
    again = replace(plan, **asdict(plan.second), second=Strike(), target=task.target, move="stay")
    if again.do == "attack" and not play[task.by].is_out:
        _carry_out(play, task.by, again, has_orders=False)


def _carry_out(play: Play, who: str, plan: Plan, has_orders: bool) -> None:
    plan = _narrowed(play, plan)
    obstacle = _obstacle(play, who, plan)
    fallback = _narrowed(play, replace(plan, target=plan.fallback))
    if obstacle is None:
        _perform(play, who, plan)
    elif plan.fallback and obstacle in ("target_down", "too_far") and _obstacle(play, who, fallback) is None:
        play.emit(Thwarted(who, obstacle, "fallback"))
        _perform(play, who, fallback)
    elif obstacle == "too_far" and plan.move == "close":
        play.emit(Thwarted(who, obstacle, "run"))
        _perform(play, who, replace(plan, do="run"))
    elif has_orders:
        play.emit(Thwarted(who, obstacle, "orders"))
        _carry_out(play, who, default_plan(play.fight, who, play.table.orders[who]), has_orders=False)
    else:
        play.emit(Thwarted(who, obstacle, "nothing"))


def _narrowed(play: Play, plan: Plan) -> Plan:
    """The plan without those of a burst's targets who have died or moved out of it."""
    target = plan.target or ""
    left = (other for other in plan.also if other != target and not play[other].is_lost)
    return replace(plan, also=tuple(other for other in left if gap(play.fight, target, other) <= guns.BURST_SPREAD))


def _obstacle(play: Play, who: str, plan: Plan) -> Obstacle | None:
    if not plan.is_offensive:
        return None
    if plan.target is None or play[plan.target].is_lost:
        return "target_down"
    if play[plan.target].is_out and not plan.finishing and (plan.fallback or who in play.table.orders):
        return "target_down"
    ahead = as_planned(play.fight, who, plan)
    if attack_fault(ahead, who, plan):
        return "weapon" if weapon_fault(ahead, who, plan) else "impossible"
    return "too_far" if range_fault(ahead, who, plan) else None


def _perform(play: Play, who: str, plan: Plan) -> None:
    to = destination(play.fight, who, plan)
    for deed in plan.deeds:
        events = simple_actions.outcome(who, play[who], deed, plan)
        play.emit(*[Thwarted(who, "weapon", "nothing")] if events is None else events)
    play.emit(*moved(play.fight, who, to))
    if plan.is_offensive and plan.target:
        attack(play, who, plan.target, plan)
