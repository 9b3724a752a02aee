"""The pool, TN and chance that a form shows. They come from the very functions that play the turn."""

from dataclasses import replace

from rules_core import notation
from rules_core.forms import Refusal
from rules_core.growth.kit import facts
from rules_core.i18n import gettext as _
from rules_core.i18n import ngettext
from rules_core.recording import apply_with
from rules_core.telling import Fact, Forecast, Lens, Odds
from rules_l5r import odds
from rules_l5r.attack import attack_pool, attack_tn, free_raises_in, weapon_of
from rules_l5r.board import Combatant, L5RFight
from rules_l5r.bonuses import applied_in, count_of, is_free_raise
from rules_l5r.boosts import boosts
from rules_l5r.checks import Check, check_pool, check_tn
from rules_l5r.course import course_of
from rules_l5r.damage import damage_bonuses, damage_pool
from rules_l5r.events import Thwarted
from rules_l5r.grapple import control_pool, hold_damage, rival_for_control
from rules_l5r.house_rules import HouseRules
from rules_l5r.legality import as_planned
from rules_l5r.plan import Plan
from rules_l5r.pool import Pool, Term, flat, limit_free_roll
from rules_l5r.recording import record
from rules_l5r.sheet import Sheet
from rules_l5r.stances import defense_pool
from rules_l5r.void import spent_to_rise
from rules_l5r.words.events import tell
from rules_l5r.words.names import pool_name, tn_name


def of_roll(roll: str, tn: int | None) -> Odds | Refusal:
    parsed = notation.parse(roll, limit_free_roll)
    if isinstance(parsed, Refusal):
        return parsed
    group, *others = parsed.groups
    if others or group != notation.Group(group.count, 10, group.keep, explodes=True):
        return Refusal("roll", _("Give one pool, such as 6k3 or 6k3+2."))
    pool = Pool((Term("", group.count, group.keep, parsed.modifier),))
    return Odds(odds.mean(pool), None if tn is None else odds.chance(pool, tn))


def of_check(sheet: Sheet, check: Check, rules: HouseRules) -> tuple[Forecast, ...]:
    if check.kind == "rest":
        return ()
    tn = check_tn(check, sheet)
    return (_with_free_raises(_forecast(_("Check"), check_pool(sheet, check), flat(tn) if tn else None), tn),)


def of_plan(fight: L5RFight, who: str, plan: Plan, lens: Lens) -> tuple[Forecast, ...]:
    for event in spent_to_rise(who, fight.board.fighters[who], plan):
        fight = apply_with(record, fight, event)
    me = as_planned(fight, who, plan).board.fighters[who]
    if me.grappling:
        return _of_wrestling(who, me, plan) if rival_for_control(fight, who) else ()
    if plan.stance == "full_defense" and me.full_defense is None:
        return (_average(_("Full Defense"), defense_pool(me, plan).plus(*boosts(who, me, plan).terms)),)
    course = course_of(fight, who, plan, has_orders=True)
    played = course.plan
    if played and played.is_offensive and played.target:
        hitting, *damage = _of_attack(as_planned(fight, who, played), who, played.target, played, lens)
        if hitting.against and not fight.board.fighters[who].now.declared:
            hitting = replace(hitting, against=_("%(tn)s, before their stance") % {"tn": hitting.against})
        return (replace(hitting, note=_departures(plan, played, course.thwarted, lens)), *damage)
    if played and played.do == "flee":
        note = _("You leave as the round ends, if you can still move and are not held.")
        return (Forecast(_("Action"), _("Flee"), note=note),)
    if course.thwarted is None:
        return ()
    if course.thwarted.instead == "run":
        return (Forecast(_("Attack"), _("Too far to reach this round: you will run at the target.")),)
    return (Forecast(_("Attack"), tell(course.thwarted, lens).sentence),)


def _of_wrestling(who: str, me: Combatant, plan: Plan) -> tuple[Forecast, ...]:
    control = _forecast(_("Control"), control_pool(who, me, plan), None)
    if plan.if_control not in ("damage", "throw"):
        return (control,)
    return (control, _average(_("Damage"), hold_damage(who, me, plan)))


def _of_attack(ahead: L5RFight, who: str, target: str, plan: Plan, lens: Lens) -> tuple[Forecast, ...]:
    me = ahead.board.fighters[who]
    known = all(map(lens.knows, (target, *plan.also)))
    tn = flat(attack_tn(ahead, who, target, plan)[1]) if known else None
    hitting = _forecast(_("Attack"), attack_pool(ahead, who, target, plan), tn)
    hitting = _with_free_raises(hitting, free_raises_in(me, plan))
    if plan.do == "grapple":
        return (hitting,)
    damage = damage_pool(me.stats, weapon_of(me, plan), plan)
    if "disarm" not in plan.maneuvers:
        damage = damage.plus(*boosts(who, me, plan, "damage").terms, *damage_bonuses(me, weapon_of(me, plan), plan))
    return (hitting, _average(_("Damage"), damage))


def _with_free_raises(forecast: Forecast, tn: tuple[Term, ...]) -> Forecast:
    named = []
    for term in filter(is_free_raise, tn):
        count = count_of([term])
        raises = ngettext("%(count)d free raise", "%(count)d free raises", count) % {"count": count}
        named.append(Fact(applied_in([term])[0].fact.label, raises))
    return replace(forecast, bonuses=(*forecast.bonuses, *named))


def _departures(chosen: Plan, played: Plan, thwarted: Thwarted | None, lens: Lens) -> str:
    """How the attack that will be made differs from the one that was chosen."""
    said = []
    if thwarted:
        said.append(tell(thwarted, lens).sentence)
        said.append(_("You will attack %(name)s.") % {"name": lens.name(played.target or "")})
    if missed := [other for other in chosen.also if other not in (played.target, *played.also)]:
        said.append(_("The burst will not reach %(names)s.") % {"names": ", ".join(map(lens.name, missed))})
    return " ".join(said)


def _average(title: str, pool: Pool) -> Forecast:
    mean = None if pool.keep_low else odds.mean(pool)
    return Forecast(title, pool_name(pool), mean=mean, bonuses=facts(applied_in(pool.terms)))


def _forecast(title: str, pool: Pool, tn: int | None) -> Forecast:
    average = _average(title, pool)
    if pool.keep_low:
        return average
    if tn is not None:
        return replace(average, against=tn_name(tn), chance=odds.chance(pool, tn), mean=None)
    middle = max(15, 5 * round((average.mean or 0) / 5))
    return replace(average, spread=tuple((tn, odds.chance(pool, tn)) for tn in range(middle - 10, middle + 15, 5)))
