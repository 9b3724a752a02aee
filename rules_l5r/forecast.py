"""The pool, TN and chance that a form shows. They come from the very functions that roll."""

from dataclasses import replace

from rules_core import notation
from rules_core.forms import Refusal
from rules_core.i18n import gettext as _
from rules_core.telling import Forecast, Lens, Odds
from rules_l5r import odds
from rules_l5r.attack import attack_pool, attack_tn, weapon_of
from rules_l5r.board import L5RFight
from rules_l5r.boosts import boosts
from rules_l5r.checks import Check, check_pool, check_tn
from rules_l5r.damage import damage_pool
from rules_l5r.grapple import control_pool
from rules_l5r.house_rules import HouseRules
from rules_l5r.legality import as_planned, range_fault
from rules_l5r.plan import Plan
from rules_l5r.pool import Pool, Term, flat, limit_free_roll
from rules_l5r.sheet import Sheet
from rules_l5r.stances import defense_pool
from rules_l5r.words.names import pool_name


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
    tn = check_tn(check)
    return (_forecast(_("Check"), check_pool(sheet, check), flat(tn) if tn else None),)


def of_plan(fight: L5RFight, who: str, plan: Plan, lens: Lens) -> tuple[Forecast, ...]:
    ahead = as_planned(fight, who, plan)
    me, target = ahead.board.fighters[who], plan.target
    if me.grappling:
        return (_forecast(_("Control"), control_pool(who, me, plan), None),)
    if plan.stance == "full_defense" and me.full_defense is None:
        return (_average(_("Full Defense"), defense_pool(me).plus(*boosts(who, me, plan).terms)),)
    if not (plan.is_offensive and target):
        return ()
    if range_fault(ahead, who, plan):
        return (Forecast(_("Attack"), _("Too far to reach this round: you will run at the target.")),)
    known = all(map(lens.knows, (target, *plan.also)))
    hitting = _forecast(
        _("Attack"),
        attack_pool(ahead, who, target, plan),
        flat(attack_tn(ahead, who, target, plan)[1]) if known else None,
    )
    if known and hitting.against and not fight.board.fighters[who].now.declared:
        hitting = replace(hitting, against=_("%(tn)s, before their stance") % {"tn": hitting.against})
    if plan.do == "grapple":
        return (hitting,)
    damage = damage_pool(me.stats, weapon_of(me, plan), plan)
    centered = () if "disarm" in plan.maneuvers else boosts(who, me, plan, "damage").terms
    return (hitting, _average(_("Damage"), damage.plus(*centered)))


def _average(title: str, pool: Pool) -> Forecast:
    return Forecast(title, pool_name(pool), mean=None if pool.keep_low else odds.mean(pool))


def _forecast(title: str, pool: Pool, tn: int | None) -> Forecast:
    if pool.keep_low:
        return Forecast(title, pool_name(pool))
    if tn is not None:
        return Forecast(title, pool_name(pool), f"{_('TN')} {tn}", odds.chance(pool, tn))
    average = _average(title, pool)
    middle = max(15, 5 * round((average.mean or 0) / 5))
    return replace(average, spread=tuple((tn, odds.chance(pool, tn)) for tn in range(middle - 10, middle + 15, 5)))
