"""Kult's common choices, each in one tap."""

from dataclasses import replace

from rules_core.growth.kit import Kit, total
from rules_core.i18n import gettext as _
from rules_core.i18n import ngettext, pgettext
from rules_core.shortcuts import ATTACK, DEFEND, FLEE, OTHER, GroupOrder, Intent, QuickCheck, TurnLayout
from rules_core.telling import Lens, Vitals
from rules_kult.board import Combatant, KultFight, played
from rules_kult.checks import traits
from rules_kult.course import weapon_for
from rules_kult.forms.orders import default_plan
from rules_kult.orders import Orders
from rules_kult.plan import Action, Plan
from rules_kult.sheet import ATTRIBUTES, Sheet
from rules_kult.words import tracker
from rules_kult.words.names import trait_name, weapon_name
from rules_kult.words.plans import DEEDS


def turn_layout(fight: KultFight, who: str) -> TurnLayout:
    phases = fight.board.open_phases(who)
    first, *later = (f"do{phase}" for phase in phases)
    then_on_guard = dict.fromkeys(later, "wait")

    def in_every_action(deed: str) -> dict[str, tuple[str, ...]]:
        return dict.fromkeys((first, *later), (deed,))

    if fight.board.fighters[who].hold:
        leading = Intent("escape", _("Break free"), in_every_action("escape"))
    else:
        leading = Intent(ATTACK, pgettext("verb", "Attack"), in_every_action("attack"))
    intents = (
        leading,
        Intent(DEFEND, _("Defend"), in_every_action("wait")),
        Intent(FLEE, _("Flee"), {first: ("flee",)}, then_on_guard),
        Intent(OTHER, _("Something else"), {first: ("other",)}, then_on_guard),
    )
    return TurnLayout(
        intents,
        target_boxes=tuple(f"target{phase}" for phase in phases),
        in_sight=(f"words{phases.start}",),
        rest_title=_("Adjust each action, defence and points"),
    )


def headline(fight: KultFight, who: str, plan: Plan, lens: Lens) -> str:
    ahead = plan.actions[len(played(fight, who)) :]
    alike = {(action.do, action.target, action.weapon) for action in ahead}
    if len(alike) == 1 and ahead[0].do == "attack":
        said = [_attacks(fight, who, ahead[0], len(ahead), lens)]
    else:
        said = [_deed(action, lens) for action in (ahead[:1] if len(alike) == 1 else ahead)]
    if points := sum(action.hero_points + action.hinder for action in ahead):
        said.append(ngettext("%(count)d hero point", "%(count)d hero points", points) % {"count": points})
    return " · ".join([*said, *dict.fromkeys(name for action in ahead for name in action.invoke)])


def _attacks(fight: KultFight, who: str, action: Action, count: int, lens: Lens) -> str:
    message = ngettext("%(count)d attack on %(target)s", "%(count)d attacks on %(target)s", count)
    attacks = message % {"count": count, "target": lens.name(action.target or "")}
    weapon = weapon_for(fight.board, who, action)
    return f"{attacks} ({weapon_name(weapon)})" if weapon else attacks


def _deed(action: Action, lens: Lens) -> str:
    deed = _(DEEDS[action.do])
    return f"{deed} → {lens.name(action.target)}" if action.target else deed


def quick_checks(sheet: Sheet) -> tuple[QuickCheck, ...]:
    return tuple(
        QuickCheck(trait, trait_name(trait), str(value), {"trait": trait}, "trait" if trait in ATTRIBUTES else "skill")
        for trait, value in traits(sheet.stats).items()
    )


def vitals(sheet: Sheet) -> Vitals:
    bonus = total(Combatant(sheet.stats, sheet.condition, kit=Kit(sheet.features)).standing_bonuses("actions"))
    return tracker.vitals(sheet.stats, sheet.condition, bonus)


def group_plan(fight: KultFight, who: str, orders: Orders, order: GroupOrder) -> Plan | None:
    me = fight.board.fighters[who]
    on_guard = default_plan(fight, who, replace(orders, action="guard"))
    kept = len(played(fight, who))
    if order.intent == DEFEND:
        return on_guard
    if order.intent == FLEE:
        flight = Plan((*on_guard.actions[:kept], Action("flee"), *on_guard.actions[kept + 1 :]), by_orders=True)
        return flight if fight.has_way_out and not me.hold else None
    plan = default_plan(fight, who, replace(orders, action="attack", target="weakest"))
    if order.target is None:
        return plan
    lets_go = fight.board.held_by(who) not in (None, order.target)
    aimed = (
        replace(action, target=order.target, let_go=lets_go) if action.do == "attack" else action
        for action in plan.actions[kept:]
    )
    return replace(plan, actions=(*plan.actions[:kept], *aimed))
