"""The common choices of Legend of the Five Rings, each in one tap."""

from dataclasses import replace

from rules_core.i18n import gettext as _
from rules_core.i18n import pgettext
from rules_core.shortcuts import ATTACK, DEFEND, FLEE, OTHER, Fold, GroupOrder, Intent, QuickCheck, TurnLayout
from rules_core.telling import Lens, Vitals
from rules_l5r.board import L5RFight, plan_of
from rules_l5r.checks import Check, check_pool
from rules_l5r.course import course_of
from rules_l5r.default_plan import default_plan
from rules_l5r.legality import refusal_of
from rules_l5r.orders import Orders
from rules_l5r.plan import Plan
from rules_l5r.sheet import TRAITS, Sheet
from rules_l5r.skill_traits import trait_for
from rules_l5r.words import tracker
from rules_l5r.words.names import pool_name, skill_name, term_name
from rules_l5r.words.plans import CONTROLS, describe_plan

_RAISES = ("called_shot", "increased_damage", "maneuvers")
_RAISE_BOXES = (*_RAISES, "also", *(f"second_{name}" for name in _RAISES))
_ACTIVE = ("attack", "full_attack", "defense")


def turn_layout(fight: L5RFight, who: str) -> TurnLayout:
    me = fight.board.fighters[who]
    if me.grappling:
        # There is only the roll for control.
        return TurnLayout()
    intents = (
        Intent(
            ATTACK,
            pgettext("verb", "Attack"),
            {"stance": ("attack", "full_attack"), "do": ("attack",)},
            {"move": "close"},
        ),
        Intent(DEFEND, _("Defend"), {"stance": ("full_defense",)}),
        Intent(FLEE, _("Flee"), {"stance": _ACTIVE, "do": ("flee",)}),
        Intent(OTHER, _("Something else"), {"stance": _ACTIVE, "do": ("other",)}),
    )
    folds = [Fold("raises", _("Raises"), _RAISE_BOXES, ("do", ("attack",)))]
    in_sight: tuple[str, ...] = ("words", "invoke")
    if me.is_down:
        # Nothing can be done without a point.
        in_sight += ("void", "swap_with")
    else:
        folds.append(Fold("void", _("Void"), ("void", "swap_with")))
    return TurnLayout(intents, ("target",), in_sight, tuple(folds), _("Adjust stance, weapon and movement"))


def headline(fight: L5RFight, who: str, plan: Plan, lens: Lens) -> str:
    if fight.board.fighters[who].grappling:
        return _("Wrestle for control, to: %(choice)s") % {"choice": _(CONTROLS[plan.if_control])}
    course = course_of(fight, who, plan, has_orders=True)
    if course.thwarted and course.thwarted.instead == "run":
        return _("Run at %(name)s") % {"name": lens.name(plan.target or "")}
    # The free words are in their box just above.
    return describe_plan(replace(course.plan or plan, words=None), lens)[0]


def quick_checks(sheet: Sheet) -> tuple[QuickCheck, ...]:
    stats = sheet.stats
    traits = (QuickCheck(name, term_name(name), str(stats.value(name)), {"trait": name}) for name in TRAITS)
    return (*traits, *(_of_skill(sheet, skill) for skill in sorted(stats.skills)))


def _of_skill(sheet: Sheet, skill: str) -> QuickCheck:
    trait = trait_for(sheet, skill)
    pool = pool_name(check_pool(sheet, Check(skill=skill, trait=trait)))
    return QuickCheck(f"skill:{skill}", skill_name(skill), pool, {"skill": skill, "trait": trait}, "skill")


def vitals(sheet: Sheet) -> Vitals:
    return tracker.vitals(sheet.stats, sheet.condition)


def group_plan(fight: L5RFight, who: str, orders: Orders, order: GroupOrder) -> Plan | None:
    if order.intent == DEFEND:
        plan = default_plan(fight, who, replace(orders, action="defend"))
        # Without the Defense skill, those orders come to doing nothing.
        return plan if plan.by_orders else None
    if order.intent == FLEE:
        now = fight.board.fighters[who].now
        stance = now.stance if now.declared else "attack"
        flight = Plan(stance=stance, bonus=plan_of(fight, who).bonus if now.declared else "attack", do="flee")
        return None if refusal_of(fight, who, flight) else flight
    return default_plan(fight, who, replace(orders, action="attack", target="weakest"), order.target)
