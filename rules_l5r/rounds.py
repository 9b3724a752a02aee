"""A round: initiative, then everyone's stance, then one turn each, highest first."""

from collections.abc import Sequence

from rules_core.events import Event
from rules_core.growth.features import before_a_fight
from rules_core.growth.kit import wearing_off
from rules_core.table import Ask, Step, Table
from rules_l5r import board, initiative
from rules_l5r.attack import follow_ruled_hit
from rules_l5r.board import Combatant, L5RFight, Task, plan_of
from rules_l5r.contest import pit_strength
from rules_l5r.events import AgendaSet, Began, DamageRolled, Entered
from rules_l5r.fleeing import flights
from rules_l5r.grapple import broken_grapples
from rules_l5r.guns import SHRAPNEL
from rules_l5r.harm import suffer
from rules_l5r.house_rules import HouseRules
from rules_l5r.orders import Orders
from rules_l5r.play import Play
from rules_l5r.sheet import Sheet
from rules_l5r.stances import declare
from rules_l5r.turn import second_attack, take_turn
from rules_l5r.void import settle_swap

order = initiative.order
can_act = board.can_act


def begin(rules: HouseRules) -> Sequence[Event]:
    return [Began(rules)]


def enter(who: str, sheet: Sheet) -> Sequence[Event]:
    usable = list(filter(Combatant(sheet.stats, sheet.condition).can_hold, sheet.stats.weapons))
    paired = sheet.stats.two_weapons and not sheet.condition.disabled_arms and all(w.hands == 1 for w in usable[:2])
    hands = tuple(weapon.name for weapon in usable[: 1 + paired])
    return [Entered(who, sheet.stats, sheet.condition, hands, before_a_fight(sheet.features))]


def prepare(fight: L5RFight, table: Table[Orders]) -> Sequence[Event]:
    step = Play(fight, table)
    for who in fight.ids:
        if step[who].new_course and step[who].initiative is not None:
            initiative.roll_initiative(step, who, from_next_round=True)
    return step.events or broken_grapples(fight.board)


def sits_out(fight: L5RFight, who: str) -> bool:
    return fight.board.fighters[who].kit.is_stopped


def close_round(fight: L5RFight) -> Sequence[Event]:
    present = ((who, me) for who, me in fight.board.fighters.items() if not me.is_lost)
    return [*(event for who, me in present for event in wearing_off(who, me.kit)), *flights(fight)]


def swapper(fight: L5RFight) -> str | None:
    """Whose swap of initiative is to be settled next."""
    wishing = (who for who in fight.ids if plan_of(fight, who).void == "swap")
    return next((who for who in wishing if not fight.board.fighters[who].now.swap_settled), None)


def play(fight: L5RFight, table: Table[Orders]) -> Step:
    step = Play(fight, table)
    return _next(step) or step.events


def _next(step: Play) -> Ask | None:
    fight = step.fight
    if fight.board.agenda:
        return _do_task(step, fight.board.agenda[0], fight.board.agenda[1:])
    if undeclared := [who for who in fight.ids if not step[who].now.declared]:
        for who in undeclared:
            if step[who].initiative is None:
                initiative.roll_initiative(step, who)
        for who in undeclared:
            declare(step, who)
        return None
    if wishing := swapper(fight):
        return settle_swap(step, wishing, plan_of(fight, wishing).swap_with or wishing)
    initiative.break_ties(step)
    acting = None if step.events else _up_next(fight)
    return take_turn(step, acting) if acting else None


def _up_next(fight: L5RFight) -> str | None:
    fighters = fight.board.fighters
    waiting = (who for who in order(fight) if not (fighters[who].now.done or fighters[who].is_out))
    return next((who for who in waiting if not sits_out(fight, who)), None)


def next_turn(fight: L5RFight) -> str | None:
    fighters = fight.board.fighters
    settled = all(me.now.declared for me in fighters.values()) and not (swapper(fight) or initiative.tied(fight))
    who = _up_next(fight) if settled and not fight.board.agenda else None
    return who if who and (plan_of(fight, who).deeds or fighters[who].grappling) else None


def free_words(fight: L5RFight, who: str) -> str | None:
    plan = plan_of(fight, who)
    return plan.words if plan.do == "other" and not fight.board.fighters[who].grappling else None


def _do_task(step: Play, task: Task, rest: tuple[Task, ...]) -> Ask | None:
    alive = not step[task.target].is_lost
    if task.kind == "harm" and alive and (ask := suffer(step, task)):
        return ask
    step.emit(AgendaSet(rest))
    match task.kind:
        case "damage" if task.ruled_hit:
            follow_ruled_hit(step, task, task.ruled_hit)
        case "shrapnel" if alive:
            rolled = step.roll(task.by, "shrapnel", SHRAPNEL)
            hit = Task("harm", task.by, task.target, rolled.total, is_shot=True)
            step.emit(DamageRolled(task.by, rolled, is_shrapnel=True), AgendaSet((hit, *rest)))
        case "knockdown" | "disarm" if alive:
            pit_strength(step, task, task.kind)
        case "second_attack":
            second_attack(step, task)
    return None
