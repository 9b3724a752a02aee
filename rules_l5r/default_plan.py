"""The plan that standing orders come to."""

from collections.abc import Iterator
from dataclasses import replace

from rules_core.growth.ticks import ticks_by_orders
from rules_core.shortcuts import nearest
from rules_l5r.board import L5RFight, can_act, plan_of
from rules_l5r.legality import refusal_of
from rules_l5r.orders import Orders
from rules_l5r.plan import Plan
from rules_l5r.repeating import repeated
from rules_l5r.scope import SCOPE
from rules_l5r.weapons import UNARMED


def default_plan(fight: L5RFight, who: str, orders: Orders, target: str | None = None) -> Plan:
    """`target` is whom to attack, in place of the one that the orders would pick."""
    me = fight.board.fighters[who]
    idle = Plan()
    ticks = ticks_by_orders(SCOPE, me.kit, orders.invoke)
    wanted = [replace(plan, invoke=ticks, by_orders=True) for plan in _wanted_plans(fight, who, orders, target)]
    if me.now.declared:
        # The stance holds for the whole round.
        idle = Plan(stance=me.now.stance, bonus=plan_of(fight, who).bonus)
        wanted = [replace(plan, stance=idle.stance, bonus=idle.bonus) for plan in wanted]
    return next((plan for plan in wanted if refusal_of(fight, who, plan) is None), idle)


def _wanted_plans(fight: L5RFight, who: str, orders: Orders, chosen: str | None) -> Iterator[Plan]:
    """The plans that the orders would like, best first. The first that is legal is taken."""
    me = fight.board.fighters[who]
    if orders.action == "repeat":
        last = fight.last_plans.get(who, Plan())
        orders = replace(orders, action="attack" if last.is_offensive or last.if_control == "damage" else "defend")
        if not me.prone and (again := repeated(fight, who, _target(fight, who, orders))):
            yield again
    target = (chosen or _target(fight, who, orders)) if orders.action == "attack" else None
    if me.grappling:
        yield Plan(if_control="damage" if orders.action == "attack" and can_act(fight, me.grappling) else "release")
    if me.prone:
        yield Plan(do="stand")
    if target is None:
        yield Plan(stance="full_defense")
        return
    attack = Plan(do="attack", target=target, move="close")
    yield from (replace(attack, weapon=weapon.name) for weapon in me.held)
    yield Plan(do="reload")
    yield Plan(do="pick_up")
    if not me.held:
        yield from (Plan(do="draw", weapon=weapon.name) for weapon in me.stats.weapons)
    yield from (replace(attack, weapon=weapon.name) for weapon in me.stats.weapons if weapon.kind == "natural")
    yield replace(attack, weapon=UNARMED)


def _target(fight: L5RFight, who: str, orders: Orders) -> str | None:
    fighters = fight.board.fighters
    enemies = [enemy for enemy in fight.enemies_of(who) if can_act(fight, enemy)]
    enemies = [enemy for enemy in enemies if not fighters[enemy].is_down] or enemies
    if not enemies:
        return None
    if orders.target == "weakest":
        return max(enemies, key=lambda enemy: fighters[enemy].condition.wounds / fighters[enemy].stats.value("earth"))
    if orders.target == "attacker" and fighters[who].last_attacker in enemies:
        return fighters[who].last_attacker
    return nearest(fight, who, enemies)
