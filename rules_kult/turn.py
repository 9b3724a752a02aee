"""One fighter's turn in one phase: what was planned, or what stands in for it."""

from collections.abc import Sequence

from rules_core.events import PLAN, Event, Fleeing
from rules_core.table import Ask, Step, Table
from rules_kult import events as ev
from rules_kult.attack import strike
from rules_kult.board import KultFight, planned
from rules_kult.course import course_of, weapon_for
from rules_kult.grab import struggle
from rules_kult.orders import Orders, ordered_action
from rules_kult.plan import Action


def take_turn(fight: KultFight, who: str, table: Table[Orders]) -> Step:
    board = fight.board
    action = planned(fight, who)
    if action is None:
        return [ev.Passed(who, "idle")]
    if action.let_go and (held := board.held_by(who)):
        return [ev.Released(who, held)]
    if who in board.spent:
        return [ev.Passed(who, "idle" if action.do == "wait" else "defended")]
    if action.do == "decide":
        return Ask(who, PLAN)
    orders = table.orders.get(who)
    course = course_of(
        board, who, action, orders is not None, by_orders=fight.plans[who].by_orders, has_way_out=fight.has_way_out
    )
    thwarted = [course.thwarted] if course.thwarted else []
    if course.action:
        return [*thwarted, *_perform(fight, who, course.action, table)]
    if orders:
        ordered, held = ordered_action(fight, who, orders), board.held_by(who)
        released = [ev.Released(who, held)] if held and ordered.let_go else []
        return [*thwarted, *released, *_perform(fight, who, ordered, table)]
    return [*thwarted, ev.Passed(who, "idle")]


def _perform(fight: KultFight, who: str, action: Action, table: Table[Orders]) -> Sequence[Event]:
    hold = fight.board.fighters[who].hold
    match action.do:
        case "attack" | "grab" if action.target and (weapon := weapon_for(fight.board, who, action)):
            attacked = strike(fight, who, action.target, weapon, action.hero_points, table, action)
            return [*fight.board.fighters[who].kit.uses_taken(who, attacked.blow.attack_bonuses), attacked]
        case "flee":
            return [Fleeing(who)]
        case "escape" if hold:
            return [struggle(fight, who, hold, action.hero_points, table)]
        case "draw" if action.weapon:
            return [ev.Drew(who, action.weapon)]
        case "move" | "stand" | "other":
            return [ev.Acted(who, action.do, action.words)]
    return [ev.Passed(who, "on_guard")]
