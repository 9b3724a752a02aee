"""Standing orders: what a fighter does when nobody says otherwise."""

from dataclasses import dataclass, replace
from typing import Literal

from rules_core.growth.ticks import ticks_by_orders
from rules_core.versions import Versioned
from rules_kult.board import KultFight
from rules_kult.plan import Action, Plan
from rules_kult.scope import SCOPE
from rules_kult.wounds import Level


@dataclass(frozen=True)
class Orders(Versioned):
    version = 3

    action: Literal["guard", "attack", "repeat"] = "guard"
    """`repeat` keeps to the last plan that a person made in this fight, and stays on guard until there is one."""
    target: Literal["attacker", "same", "weakest"] = "attacker"
    defence: Literal["spare", "always", "ask", "never"] = "spare"
    """How to defend. `spare` takes the best defence that costs no planned action."""
    hero_points: Literal["spend", "ask", "never"] = "spend"
    avoid: Level = "fatal"
    up_to: int = 10
    invoke: tuple[str, ...] = ()
    """The names of the features to tick."""


def ordered_action(fight: KultFight, who: str, orders: Orders) -> Action:
    """An action that is possible right now."""
    ticks = ticks_by_orders(SCOPE, fight.board.fighters[who].kit, orders.invoke)
    return replace(_deed(fight, who, orders), invoke=ticks)


def _deed(fight: KultFight, who: str, orders: Orders) -> Action:
    me = fight.board.fighters[who]
    if me.hold:
        return Action("wait" if me.hold.grade == "perfect" else "escape")
    target = ordered_target(fight, who, orders)
    if not _attacks(fight, who, orders) or target is None:
        return Action("wait")
    # A holder attacks nobody else, so one whose victim can no longer act must let go to fight on.
    lets_go = fight.board.held_by(who) not in (None, target)
    whole = [weapon for weapon in me.stats.weapons if weapon.name not in me.condition.broken]
    if me.in_hand is None and whole:
        return Action("draw", weapon=whole[0].name, let_go=lets_go)
    return Action("attack", target, let_go=lets_go)


def _attacks(fight: KultFight, who: str, orders: Orders) -> bool:
    if orders.action == "repeat":
        return any(action.is_offensive for action in fight.last_plans.get(who, Plan()).actions)
    return orders.action == "attack"


def ordered_target(fight: KultFight, who: str, orders: Orders) -> str | None:
    fighters = fight.board.fighters
    if (held := fight.board.held_by(who)) and fighters[held].can_act:
        return held
    enemies = [enemy for enemy in fight.enemies_of(who) if fighters[enemy].can_act]
    if not enemies:
        return None
    if orders.target == "weakest":
        return max(enemies, key=lambda enemy: fighters[enemy].condition.wounds.gravity)
    me = fighters[who]
    wanted = [me.last_attacker, me.last_target] if orders.target == "attacker" else [me.last_target]
    # With no history, a pack spreads out instead of all falling on the first in line.
    return next((enemy for enemy in wanted if enemy in enemies), enemies[fight.ids.index(who) % len(enemies)])
