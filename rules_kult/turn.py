"""One fighter's turn in one phase: what was planned, or what stands in for it."""

from collections.abc import Sequence
from dataclasses import replace

from rules_core.events import PLAN, Event
from rules_core.table import Ask, Step, Table
from rules_kult import events as ev
from rules_kult.attack import strike
from rules_kult.board import Board, KultFight, planned
from rules_kult.grab import struggle
from rules_kult.orders import Orders, ordered_action
from rules_kult.plan import Action
from rules_kult.weapons import GRAB, Weapon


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
    obstacle = obstacle_to(board, who, action)
    if obstacle is None:
        return _perform(fight, who, action, table)
    fallback = replace(action, target=action.fallback)
    if obstacle == "target_down" and action.fallback and obstacle_to(board, who, fallback) is None:
        return [ev.Thwarted(who, obstacle, "fallback"), *_perform(fight, who, fallback, table)]
    if orders := table.orders.get(who):
        instead = _perform(fight, who, ordered_action(fight, who, orders), table)
        return [ev.Thwarted(who, obstacle, "orders"), *instead]
    return [ev.Thwarted(who, obstacle, "nothing"), ev.Passed(who, "idle")]


def obstacle_to(board: Board, who: str, action: Action) -> ev.Obstacle | None:
    me = board.fighters[who]
    if action.do == "escape":
        if me.hold is None:
            return "not_held"
        return "perfect_hold" if me.hold.grade == "perfect" else None
    if me.hold and action.do not in ("wait", "decide"):
        return "held"
    if action.do == "draw" and action.weapon in me.condition.broken:
        return "weapon"
    if not action.is_offensive:
        return None
    if action.target is None or board.fighters[action.target].is_lost:
        return "target_down"
    if board.held_by(who) not in (None, action.target) and not action.let_go:
        return "holding"
    return None if _weapon(board, who, action) else "weapon"


def _weapon(board: Board, who: str, action: Action) -> Weapon | None:
    return GRAB if action.do == "grab" else board.fighters[who].ready(action.weapon)


def _perform(fight: KultFight, who: str, action: Action, table: Table[Orders]) -> Sequence[Event]:
    hold = fight.board.fighters[who].hold
    match action.do:
        case "attack" | "grab" if action.target and (weapon := _weapon(fight.board, who, action)):
            return [strike(fight, who, action.target, weapon, action.hero_points, table)]
        case "escape" if hold:
            return [struggle(fight, who, hold, action.hero_points, table)]
        case "draw" if action.weapon:
            return [ev.Drew(who, action.weapon)]
        case "move" | "stand" | "other":
            return [ev.Acted(who, action.do, action.words)]
    return [ev.Passed(who, "on_guard")]
