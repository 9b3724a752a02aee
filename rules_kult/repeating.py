"""The standing order to keep to the last plan. It repeats no hero point, no free words and no question."""

from dataclasses import replace

from rules_kult.board import KultFight
from rules_kult.plan import Action, Plan


def repeated(fight: KultFight, who: str, phase: int, usual: Action) -> Action:
    """The last plan's action in a phase. Where that no longer makes sense it is `usual`, the orders' own."""
    actions = fight.last_plans.get(who, Plan()).actions
    me = fight.board.fighters[who]
    if phase > len(actions) or me.hold or fight.board.held_by(who):
        return usual
    last = actions[phase - 1]
    usual = replace(usual, if_hit="orders" if last.if_hit == "ask" else last.if_hit)
    if last.do in ("wait", "move") or (last.do == "flee" and fight.has_way_out):
        return Action(last.do, if_hit=usual.if_hit, invoke=usual.invoke)
    if not last.is_offensive or usual.do != "attack":
        return usual
    can_act = [other for other in fight.known_to(who) if fight.board.fighters[other].can_act]
    target = next((other for other in (last.target, last.fallback) if other in can_act), usual.target)
    return replace(
        usual,
        do=last.do,
        target=target,
        fallback=last.fallback if last.fallback in can_act and last.fallback != target else None,
        weapon=last.weapon if me.ready(last.weapon) else None,
    )
