"""The plan that a form opens with: this round's if there is one, or else what still holds of the last."""

from collections.abc import Iterator
from dataclasses import replace

from rules_core.growth.ticks import ticks_to_repeat
from rules_l5r.board import L5RFight
from rules_l5r.legality import refusal_of
from rules_l5r.plan import Plan


def starting_plan(fight: L5RFight, who: str) -> Plan:
    if who in fight.plans and not _is_spent(fight, who):
        return _with_those_left(fight, who, fight.plans[who])
    ticks = ticks_to_repeat(fight.board.fighters[who].kit, fight.last_plans.get(who, Plan()).invoke)
    suggested = [replace(plan, invoke=ticks, claim=None) for plan in _suggestions(fight, who)]
    legal = (plan for plan in suggested if refusal_of(fight, who, plan) is None)
    # If none is legal, the form says what the first lacks, such as the Void point of someone who is Down.
    return next(legal, suggested[0])


def _is_spent(fight: L5RFight, who: str) -> bool:
    """Whether the plan was to wait and see, and the time to decide has come."""
    return fight.plans[who].do == "decide" and fight.stage == "running" and fight.owes_plan(who)


def _foes(fight: L5RFight, who: str) -> list[str]:
    return [enemy for enemy in fight.enemies_of(who) if not fight.board.fighters[enemy].is_out]


def _with_those_left(fight: L5RFight, who: str, plan: Plan) -> Plan:
    """A plan without whoever has died or left since it was made."""
    left = [other for other in fight.known_to(who) if not fight.board.fighters[other].is_lost]
    fallback = plan.fallback if plan.fallback in left else None
    plan = replace(plan, fallback=fallback, also=tuple(other for other in plan.also if other in left))
    if plan.target in left or not plan.is_offensive:
        return plan
    target = fallback or next(iter(_foes(fight, who)), None)
    if target is None:
        return replace(plan, do="wait", target=None)
    return replace(plan, target=target, fallback=None, also=tuple(other for other in plan.also if other != target))


def _suggestions(fight: L5RFight, who: str) -> Iterator[Plan]:
    """The plans that a new form might offer, best first."""
    me, foes = fight.board.fighters[who], _foes(fight, who)
    last = fight.last_plans.get(who, Plan())
    plain = Plan(if_control=last.if_control, throw_feet=last.throw_feet) if me.grappling else Plan()
    same_stance = replace(plain, stance=last.stance, bonus=last.bonus)
    if me.now.declared:
        # The stance holds for the whole round.
        plain = same_stance = replace(same_stance, stance=me.now.stance)

    if me.grappling:
        yield same_stance if last.stance == "full_attack" else plain
        return
    # Whoever took cover to ready a weapon means to use it.
    has_armed = not {"draw", "pick_up", "reload", "half_reload"}.isdisjoint(last.deeds)
    if same_stance.stance in ("defense", "full_defense") and (me.now.declared or not has_armed):
        if "guard" in last.deeds and last.target and not fight.board.fighters[last.target].is_lost:
            yield replace(same_stance, do="guard", target=last.target)
        yield same_stance
    if not foes:
        # The first target offered would be an ally.
        yield plain
        return
    if last.is_offensive:
        yield replace(_attack_again(fight, who, last), stance=same_stance.stance)
    yield replace(plain, do="attack", target=foes[0], move="close", braced=last.braced)
    if me.main_weapon.magazine and not me.condition.ammunition(me.main_weapon):
        yield replace(plain, do="reload")
    if me.now.declared:
        # The stance may allow no attack.
        yield plain


def _attack_again(fight: L5RFight, who: str, last: Plan) -> Plan:
    """Last round's attack, on foes who still stand. Its Void, its throw and its destination were for last round."""
    foes = _foes(fight, who)
    target = next(foe for foe in (last.target, last.fallback, *foes) if foe in foes)
    others = [foe for foe in foes if foe != target]
    return replace(
        last,
        target=target,
        fallback=last.fallback if last.fallback in others else None,
        also=tuple(other for other in last.also if other in others),
        finishing=False,
        throw=False,
        center_bonus=None,
        void=None,
        swap_with=None,
        new_course=False,
        move="stay" if last.move == "stay" else "close",
        to=None,
    )
