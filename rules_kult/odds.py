"""The exact chance of a d20 roll."""

import re
from dataclasses import replace
from functools import lru_cache
from statistics import fmean

from rules_core.dice import Roll
from rules_core.forms import Refusal
from rules_core.growth.kit import facts, total
from rules_core.i18n import gettext as _
from rules_core.recording import apply_with
from rules_core.telling import Fact, Forecast, Lens, Odds, plain
from rules_kult.attack import attack_goal, weapon_bonuses
from rules_kult.board import KultFight
from rules_kult.bonuses import ticks_for_the_round
from rules_kult.checks import Check, check_bonuses
from rules_kult.course import Course, course_of, weapon_for
from rules_kult.d20 import Die, Test, under
from rules_kult.events import Drew, Released, StruggleEnded
from rules_kult.grab import escape_goal
from rules_kult.house_rules import HouseRules
from rules_kult.plan import Action, Plan
from rules_kult.recording import record
from rules_kult.sheet import Sheet
from rules_kult.words.events import tell


def of_roll(roll: str, tn: int | None) -> Odds | Refusal:
    """The odds of a typed roll.

    `d20` gives the die's mean, and with a TN the chance to roll under it. A skill gives its mean effect.
    """
    typed = roll.strip().lower()
    if typed in ("d20", "1d20"):
        return Odds(fmean(range(1, 21)), None if tn is None else _chance(tn, 0))
    if re.fullmatch("[0-9]{1,3}", typed):
        return Odds(fmean(test.effect for test in _all_rolls(int(typed), 0)), _chance(int(typed), 0))
    return Refusal("roll", _("Kult rolls d20, or a skill such as 12."))


def of_check(sheet: Sheet, check: Check, rules: HouseRules) -> tuple[Forecast, ...]:
    if check.is_rest:
        return ()
    applied = check_bonuses(sheet, check)
    forecast = _forecast(_("Check"), check.base + check.modifier + total(applied), check.hero_points, rules)
    return (replace(forecast, bonuses=facts(applied)),)


def of_plan(fight: KultFight, who: str, plan: Plan, lens: Lens) -> tuple[Forecast, ...]:
    """Each action's roll, on the board that the fighter's own earlier actions leave."""
    forecasts, is_escaping = [], False
    fight = replace(fight, stage="running", plans={who: plan})
    for event in ticks_for_the_round(fight):
        fight = apply_with(record, fight, event)
    for phase in fight.board.open_phases(who):
        action = plan.actions[phase - 1] if phase <= len(plan.actions) else Action()
        if action.let_go and (held := fight.board.held_by(who)):
            fight = apply_with(record, fight, Released(who, held))
        # After a try at escaping, another try is for failing, and anything else for succeeding.
        is_freed = is_escaping and action.do != "escape"
        ahead = apply_with(record, fight, StruggleEnded(who, escaped=True)) if is_freed else fight
        course = course_of(
            ahead.board, who, action, has_orders=True, by_orders=plan.by_orders, has_way_out=fight.has_way_out
        )
        if forecast := _of_course(ahead, who, phase, course, lens):
            if is_escaping:
                condition = _("If you have broken free.") if is_freed else _("If you are still held.")
                forecast = replace(forecast, note=f"{condition} {forecast.note}".strip())
            forecasts.append(forecast)
        if course.action and course.action.do == "draw" and course.action.weapon:
            fight = apply_with(record, fight, Drew(who, course.action.weapon))
        is_escaping |= course.action is not None and course.action.do == "escape"
    return tuple(forecasts)


def _of_course(fight: KultFight, who: str, phase: int, course: Course, lens: Lens) -> Forecast | None:
    title, action = _("Action %(phase)d") % {"phase": phase}, course.action
    obstacle = tell(course.thwarted, lens).sentence if course.thwarted else ""
    if action is None:
        return Forecast(title, obstacle)
    me = fight.board.fighters[who]
    named: tuple[Fact, ...] = ()
    if action.do == "flee":
        return Forecast(
            title, _("Flee"), note=_("You leave as the round ends, if you can still move and are not held.")
        )
    if action.is_offensive and (weapon := weapon_for(fight.board, who, action)):
        goal = attack_goal(fight, who, weapon, action)
        to_fed = facts(weapon_bonuses(fight, who, "fed", weapon, action))
        named = facts(weapon_bonuses(fight, who, "attack", weapon, action))
        named += tuple(Fact(fact.label, _("%(amount)s to the FED") % {"amount": fact.value}) for fact in to_fed)
    elif action.do == "escape" and me.hold:
        goal = escape_goal(me.stats.strength, me.hold.grade)
    else:
        return None
    forecast = replace(_forecast(title, goal, action.hero_points, fight.board.rules), bonuses=named)
    if not obstacle:
        return forecast
    instead = _("You will attack %(name)s.") % {"name": lens.name(action.target or "")}
    return replace(forecast, note=f"{obstacle} {instead}")


def _forecast(title: str, goal: int, points: int, rules: HouseRules) -> Forecast:
    shift = points * rules.hero_point_step
    return Forecast(
        title, f"d20−{shift}" if shift else "d20", _("%(goal)s or less") % {"goal": plain(goal)}, _chance(goal, -shift)
    )


def _all_rolls(goal: int, shift: int) -> list[Test]:
    return [under(goal, Die(Roll(((face,),), 20), shift)) for face in range(1, 21)]


@lru_cache(maxsize=256)
def _chance(goal: int, shift: int) -> float:
    return fmean(test.success for test in _all_rolls(goal, shift))
