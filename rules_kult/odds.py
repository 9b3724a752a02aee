"""The exact chance of a d20 roll."""

import re
from statistics import fmean

from rules_core.dice import Roll
from rules_core.forms import Refusal
from rules_core.i18n import gettext as _
from rules_core.telling import Forecast, Lens, Odds
from rules_kult.attack import gm_modifiers
from rules_kult.board import KultFight
from rules_kult.checks import Check
from rules_kult.d20 import Die, Test, under
from rules_kult.grab import escape_goal, grab_skill
from rules_kult.house_rules import HouseRules
from rules_kult.plan import Plan
from rules_kult.sheet import Sheet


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
    return (_forecast(_("Check"), check.base + check.modifier, check.hero_points, rules),)


def of_plan(fight: KultFight, who: str, plan: Plan, lens: Lens) -> tuple[Forecast, ...]:
    me, forecasts = fight.board.fighters[who], []
    weapon = me.ready(None)
    for phase in fight.board.open_phases(who):
        action, goal = plan.actions[phase - 1], None
        used = me.stats.weapon(action.weapon) or weapon
        if action.do == "draw":
            weapon = used
        elif action.is_offensive and used:
            skill = grab_skill(me.stats) if action.do == "grab" else me.stats.skill(used.skill)
            goal = (
                skill + me.condition.wounds.attack_penalty + sum(by for _words, by in gm_modifiers(fight, who, skill))
            )
        elif action.do == "escape" and me.hold and me.hold.grade != "perfect":
            goal = escape_goal(me.stats.strength, me.hold.grade)
        if goal is not None:
            title = _("Action %(phase)d") % {"phase": phase}
            forecasts.append(_forecast(title, goal, action.hero_points, fight.board.rules))
    return tuple(forecasts)


def _forecast(title: str, goal: int, points: int, rules: HouseRules) -> Forecast:
    shift = points * rules.hero_point_step
    return Forecast(title, f"d20−{shift}" if shift else "d20", f"≤ {goal}", _chance(goal, -shift))


def _all_rolls(goal: int, shift: int) -> list[Test]:
    return [under(goal, Die(Roll(((face,),), 20), shift)) for face in range(1, 21)]


def _chance(goal: int, shift: int) -> float:
    return fmean(test.success for test in _all_rolls(goal, shift))
