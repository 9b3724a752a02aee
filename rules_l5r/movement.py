"""Movement: Water × 5 feet for free, × 10 more for a Simple Action, and × 20 more for a Complex one."""

import math

from rules_core.events import Moved
from rules_core.ground import Point, away_from, towards
from rules_l5r.board import Combatant, L5RFight
from rules_l5r.plan import Plan
from rules_l5r.target_number import REACH

FREE, SIMPLE, COMPLEX = 5, 10, 20


def is_aiming(me: Combatant, plan: Plan) -> bool:
    """Whether a plan is a called shot with an Aim weapon, which takes the whole round, the free action included."""
    weapon = me.stats.weapon(plan.weapon) or me.main_weapon
    return plan.do == "attack" and plan.called_shot is not None and "aim" in weapon.specials


def allowance(me: Combatant, plan: Plan) -> int:
    if me.grappling or plan.stance == "center" or is_aiming(me, plan) or (me.prone and "stand" not in plan.deeds):
        return 0
    feet = me.stats.value("water") * (FREE + SIMPLE * plan.deeds.count("move") + COMPLEX * (plan.do == "run"))
    return feet // 2 if me.condition.disabled_legs else feet


def destination(fight: L5RFight, who: str, plan: Plan) -> Point | None:
    """Where the plan's move ends, as things stand. None for someone with no place."""
    places, me = fight.positions, fight.board.fighters[who]
    start, feet = places.get(who), allowance(me, plan)
    if start is None:
        return None
    if plan.move == "to" and plan.to:
        return towards(start, plan.to, feet)
    enemies = [places[e] for e in fight.enemies_of(who) if e in places and not fight.board.fighters[e].is_out]
    nearest = min(enemies, key=lambda place: math.dist(start, place), default=None)
    if plan.move == "close" and (goal := places.get(plan.target or "", nearest)):
        weapon = me.stats.weapon(plan.weapon) or me.main_weapon
        ranged = plan.do == "attack" and (weapon.is_gun or plan.throw)
        return towards(start, goal, feet, (weapon.range or math.inf) if ranged else REACH, fight.map)
    if plan.move == "away" and nearest:
        return away_from(start, nearest, feet, fight.map)
    return start


def moved(fight: L5RFight, who: str, to: Point | None, thrown: bool = False) -> list[Moved]:
    if to is None or to == fight.positions[who]:
        return []
    return [Moved(who, to, round(math.dist(fight.positions[who], to)), thrown)]
