"""One fighter's turn: what was planned, or what stands in for it."""

from dataclasses import asdict, replace

from rules_core.events import PLAN
from rules_core.table import Ask
from rules_l5r import simple_actions
from rules_l5r.attack import attack
from rules_l5r.board import Task, plan_of
from rules_l5r.course import course_of
from rules_l5r.default_plan import default_plan
from rules_l5r.events import Thwarted, TurnTaken
from rules_l5r.grapple import rival_for_control, wrestle
from rules_l5r.movement import destination, moved
from rules_l5r.plan import Plan, Strike
from rules_l5r.play import Play
from rules_l5r.void import spent_to_rise


def take_turn(play: Play, who: str) -> Ask | None:
    me, plan = play[who], plan_of(play.fight, who)
    play.emit(*spent_to_rise(who, me, plan))
    unable = me.is_down and play[who].now.void is None
    if plan.do == "decide" and not (me.grappling or unable):
        return Ask(who, PLAN)
    play.emit(TurnTaken(who))
    if rival := rival_for_control(play.fight, who):
        wrestle(play, who, rival)
    elif me.grappling or unable:
        if plan.deeds:
            play.emit(Thwarted(who, "grappled" if me.grappling else "down", "nothing"))
    else:
        _carry_out(play, who, plan, may_use_orders=True)
    return None


def second_attack(play: Play, task: Task) -> None:
    """The attack that an Extra Attack gives: with its own raises, and from where the fighter stands."""
    plan = plan_of(play.fight, task.by)
    again = replace(plan, **asdict(plan.second), second=Strike(), target=task.target, move="stay")
    if task.target != plan.target:
        # The first blow went to a fallback, whom nobody chose to finish off.
        again = replace(again, by_orders=True)
    if again.do == "attack" and not (play[task.by].is_out or play[task.by].kit.is_stopped):
        _carry_out(play, task.by, again, may_use_orders=False)


def _carry_out(play: Play, who: str, plan: Plan, may_use_orders: bool) -> None:
    course = course_of(play.fight, who, plan, has_orders=who in play.table.orders)
    if course.plan:
        play.emit(*[course.thwarted] if course.thwarted else [])
        _perform(play, who, course.plan)
    elif course.thwarted and course.thwarted.instead == "orders" and may_use_orders:
        play.emit(course.thwarted)
        _carry_out(play, who, default_plan(play.fight, who, play.table.orders[who]), may_use_orders=False)
    elif course.thwarted:
        play.emit(replace(course.thwarted, instead="nothing"))


def _perform(play: Play, who: str, plan: Plan) -> None:
    to = destination(play.fight, who, plan)
    for deed in plan.deeds:
        events = simple_actions.outcome(who, play[who], deed, plan)
        play.emit(*[Thwarted(who, "weapon", "nothing")] if events is None else events)
    play.emit(*moved(play.fight, who, to))
    if plan.is_offensive and plan.target:
        attack(play, who, plan.target, plan)
