"""The standing order to keep to the last plan. It repeats no Void, no throw, no free words and no question."""

from dataclasses import replace

from rules_l5r.board import L5RFight, can_act
from rules_l5r.plan import Plan, Strike


def repeated(fight: L5RFight, who: str, usual_target: str | None) -> Plan | None:
    """What still makes sense of the last plan, if anything. It may not be legal."""
    last = fight.last_plans.get(who)
    if last is None:
        return None
    stance = Plan(stance=last.stance, bonus=last.bonus)
    if fight.board.fighters[who].grappling:
        return Plan(if_control=last.if_control, throw_feet=last.throw_feet)
    if last.is_offensive:
        return _attack(fight, who, last, usual_target)
    if "guard" in last.deeds and last.target and not fight.board.fighters[last.target].is_lost:
        return replace(stance, do="guard", target=last.target)
    moves_away = last.move == "away"
    if last.do == "flee" or (last.do in ("run", "move") and moves_away):
        return replace(stance, do=last.do, move="away" if moves_away else "stay")
    if last.deeds and last.stance != "defense":
        # A deed such as reloading is done by now, and would leave only an open guard.
        return None
    return replace(stance, move="away" if moves_away else "stay")


def _attack(fight: L5RFight, who: str, last: Plan, usual_target: str | None) -> Plan | None:
    standing = [other for other in fight.known_to(who) if can_act(fight, other)]
    target = next((other for other in (last.target, last.fallback) if other in standing), usual_target)
    if target is None:
        return None
    others = [other for other in standing if other != target]

    def on_those_standing(strike: Strike) -> tuple[str, ...]:
        return tuple(other for other in strike.also if other in others)

    return Plan(
        stance=last.stance,
        bonus=last.bonus,
        do=last.do,
        target=target,
        fallback=last.fallback if last.fallback in others else None,
        weapon=last.weapon,
        braced=last.braced,
        keep_low=last.keep_low,
        maneuvers=last.maneuvers,
        increased_damage=last.increased_damage,
        called_shot=last.called_shot,
        also=on_those_standing(last),
        second=replace(last.second, also=on_those_standing(last.second)),
        move="stay" if last.move == "stay" else "close",
        if_control=last.if_control,
        throw_feet=last.throw_feet,
    )
