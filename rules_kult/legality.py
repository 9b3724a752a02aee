"""Which plans may be declared. What events make impossible later is for `turn.py`."""

from dataclasses import replace

from rules_core.forms import Refusal
from rules_core.growth import wording
from rules_core.growth.features import hindrance
from rules_core.growth.ticks import refusal_of_ticks
from rules_core.i18n import gettext as _
from rules_core.i18n import ngettext
from rules_kult.board import Combatant, KultFight, played
from rules_kult.course import obstacle_to
from rules_kult.hero_points import MAX_POINTS_PER_ACTION
from rules_kult.plan import Action, Plan
from rules_kult.ticks import actions_given, as_far_as_uses_go


def refusal_of(fight: KultFight, who: str, plan: Plan) -> Refusal | None:
    """Why a plan is not legal, if it is not. Fields are named `do1`, `target2` and so on, by phase."""
    me = fight.board.fighters[who]
    if plan.actions and (condition := hindrance(me.kit.features)):
        return Refusal("", wording.cannot_act(condition))
    most = actions_given(fight, who, plan)
    if len(plan.actions) > most:
        message = ngettext("There is only %(count)d action to plan.", "There are only %(count)d actions to plan.", most)
        return Refusal("", message % {"count": most})
    if any(action != kept for action, kept in zip(plan.actions, played(fight, who), strict=False)):
        return Refusal("", _("An action that has been played cannot be changed."))
    points = me.condition.hero_points
    phases = range(fight.board.open_phases(who).start, len(plan.actions) + 1)
    affordable = as_far_as_uses_go(fight.board.kit_in(who, phases.start), plan.actions[phases.start - 1 :])
    for phase, paid_for in zip(phases, affordable, strict=True):
        action = plan.actions[phase - 1]
        fault = _bad_target(fight, who, action) or _bad_weapon(me, action) or _bad_points(action, points)
        fault = fault or _bad_ticks(me, action, paid_for) or _bad_flight(fight, action)
        if phase == phases[0]:
            fault = fault or _blocked_by_hold(fight, who, action)
        if fault:
            return Refusal(f"{fault.field}{phase}", fault.message)
        points -= action.hero_points + action.hinder
        if action.do == "draw":
            me = replace(me, drawn=action.weapon)
    return None


def _bad_target(fight: KultFight, who: str, action: Action) -> Refusal | None:
    if action.is_offensive and action.target not in fight.known_to(who):
        return Refusal("target", _("Choose a target among the other fighters."))
    if action.fallback and action.fallback not in fight.known_to(who):
        return Refusal("fallback", _("Choose a target among the other fighters."))
    return None


def _bad_weapon(me: Combatant, action: Action) -> Refusal | None:
    field = "draw" if action.do == "draw" else "weapon"
    if action.do not in ("attack", "draw") or (action.do == "attack" and action.weapon is None):
        return None
    weapon = me.stats.weapon(action.weapon)
    if weapon is None or (action.do == "draw" and weapon not in me.stats.weapons):
        return Refusal(field, _("Choose a weapon from the sheet."))
    if weapon.name in me.condition.broken:
        return Refusal(field, _("%(weapon)s is broken.") % {"weapon": weapon.name})
    if action.do == "attack" and me.ready(weapon.name) is None:
        return Refusal(field, _("%(weapon)s is not in hand: draw it in an earlier action.") % {"weapon": weapon.name})
    return None


def _bad_points(action: Action, left: int) -> Refusal | None:
    field = "hero_points" if action.hero_points else "hinder"
    if action.hero_points and action.do not in ("attack", "grab", "escape"):
        return Refusal(field, _("This action has no roll to spend hero points on."))
    if not all(0 <= points <= MAX_POINTS_PER_ACTION for points in (action.hero_points, action.hinder)):
        return Refusal(field, _("One action takes from 0 to %(most)d hero points.") % {"most": MAX_POINTS_PER_ACTION})
    if action.hero_points + action.hinder > left:
        return Refusal(field, too_few_points(left))
    return None


def _bad_ticks(me: Combatant, action: Action, paid_for: Action) -> Refusal | None:
    if refusal := refusal_of_ticks(me.kit, action.invoke):
        return refusal
    if unpaid := [name for name in action.invoke if name not in paid_for.invoke]:
        return Refusal("invoke", _("The earlier actions leave no use of “%(name)s”.") % {"name": unpaid[0]})
    return None


def _bad_flight(fight: KultFight, action: Action) -> Refusal | None:
    if action.do == "flee" and not fight.has_way_out:
        return Refusal("do", _("There is no way out: nobody can flee."))
    return None


def too_few_points(left: int) -> str:
    message = ngettext("Only %(count)d hero point is left.", "Only %(count)d hero points are left.", left)
    return message % {"count": left}


def _blocked_by_hold(fight: KultFight, who: str, action: Action) -> Refusal | None:
    match obstacle_to(fight.board, who, action):
        case "held":
            return Refusal("do", _("Someone who is held can only try to escape."))
        case "holding":
            return Refusal("target", _("Let go of your hold before attacking someone else."))
    return None
