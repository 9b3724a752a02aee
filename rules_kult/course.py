"""What a planned action comes to as things stand. The turn plays it, and the form forecasts it."""

from dataclasses import dataclass, replace

from rules_kult.board import Board
from rules_kult.events import Obstacle, Thwarted
from rules_kult.plan import Action
from rules_kult.weapons import GRAB, Weapon


@dataclass(frozen=True)
class Course:
    action: Action | None
    """What is carried out. None leaves the turn to standing orders, or loses it."""
    thwarted: Thwarted | None = None
    """Why that is not what was planned."""


def course_of(
    board: Board, who: str, action: Action, has_orders: bool, *, by_orders: bool = False, has_way_out: bool = True
) -> Course:
    obstacle = obstacle_to(board, who, action)
    if obstacle is None and by_orders and _is_on_the_fallen(board, action):
        obstacle = "target_down"
    if obstacle is None and action.do == "flee" and not has_way_out:
        obstacle = "no_way_out"
    if obstacle is None:
        return Course(action)
    fallback = replace(action, target=action.fallback)
    can_fall_back = obstacle_to(board, who, fallback) is None and not _is_on_the_fallen(board, fallback)
    if obstacle == "target_down" and action.fallback and can_fall_back:
        return Course(fallback, Thwarted(who, obstacle, "fallback"))
    return Course(None, Thwarted(who, obstacle, "orders" if has_orders else "nothing"))


def _is_on_the_fallen(board: Board, action: Action) -> bool:
    return action.is_offensive and action.target is not None and not board.fighters[action.target].can_act


def obstacle_to(board: Board, who: str, action: Action) -> Obstacle | None:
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
    return None if weapon_for(board, who, action) else "weapon"


def weapon_for(board: Board, who: str, action: Action) -> Weapon | None:
    """What an attack or a grab strikes with. None if that is not ready."""
    return GRAB if action.do == "grab" else board.fighters[who].ready(action.weapon)
