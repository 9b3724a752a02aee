"""Standing orders in plain words."""

from dataclasses import replace

from rules_core.forms import Field, Form, Refusal, Section, Values, options
from rules_core.i18n import gettext as _
from rules_core.i18n import gettext_noop, ngettext
from rules_kult.board import KultFight, played
from rules_kult.hero_points import MAX_POINTS_PER_ACTION
from rules_kult.legality import refusal_of
from rules_kult.orders import Orders, ordered_action, ordered_target
from rules_kult.plan import Action, Plan
from rules_kult.repeating import repeated
from rules_kult.ticks import as_far_as_uses_go, with_extra_actions

_ACTIONS = {
    "guard": gettext_noop("Stay on guard."),
    "attack": gettext_noop("Attack."),
    "repeat": gettext_noop("Keep to my last plan."),
}
_TARGETS = {
    "attacker": gettext_noop("Go for whoever attacked me last."),
    "same": gettext_noop("Keep to the same target."),
    "weakest": gettext_noop("Go for the most wounded enemy."),
}
_DEFENCES = {
    "spare": gettext_noop("Defend if it costs no planned action."),
    "always": gettext_noop("Always defend, even losing my action."),
    "ask": gettext_noop("Ask me how to defend."),
    "never": gettext_noop("Never defend."),
}
_SPENDING = {
    "spend": gettext_noop("Spend them for me, as set below."),
    "ask": gettext_noop("Ask me whenever they would change a roll."),
    "never": gettext_noop("Never spend hero points after a roll."),
}
_AVOID = {
    "fatal": gettext_noop("death"),
    "serious": gettext_noop("a serious wound or worse"),
    "light": gettext_noop("a light wound or worse"),
    "scratch": gettext_noop("any wound"),
}


def new_orders(npc: bool) -> Orders:
    return Orders(action="attack", hero_points="never") if npc else Orders()


def orders_form(orders: Orders) -> Form:
    spending = ("hero_points", ("spend", "ask"))
    return (
        Section(
            _("With no plan, or when the plan falls through"),
            (
                Field("action", _("Default action"), "choice", orders.action, options=options(_ACTIONS)),
                Field(
                    "target",
                    _("Default target"),
                    "choice",
                    orders.target,
                    options=options(_TARGETS),
                    shown_if=("action", ("attack",)),
                ),
            ),
        ),
        Section(
            _("When hit"),
            (
                Field(
                    "defence",
                    _("Defence"),
                    "choice",
                    orders.defence,
                    options=options(_DEFENCES),
                    help=_("Being asked stops the round until you answer."),
                ),
            ),
        ),
        Section(
            _("Hero points"),
            (
                Field(
                    "hero_points",
                    _("After a roll"),
                    "choice",
                    orders.hero_points,
                    options=options(_SPENDING),
                    help=_("If you are asked and do not answer, the limit below applies."),
                ),
                Field("up_to", _("Spend up to"), "number", orders.up_to, high=MAX_POINTS_PER_ACTION, shown_if=spending),
                Field("avoid", _("To avoid"), "choice", orders.avoid, options=options(_AVOID), shown_if=spending),
            ),
        ),
    )


def read_orders(values: Values) -> Orders | Refusal:
    return edit_orders(Orders(), values)


def edit_orders(orders: Orders, values: Values) -> Orders | Refusal:
    return replace(orders, **{**values, "invoke": tuple(values.get("invoke", orders.invoke))})


def describe_orders(orders: Orders) -> tuple[str, ...]:
    said = [_(_ACTIONS[orders.action])]
    if orders.action == "attack":
        said.append(_(_TARGETS[orders.target]))
    said.append(_(_DEFENCES[orders.defence]))
    if orders.hero_points == "spend":
        values = {"count": orders.up_to, "wound": _(_AVOID[orders.avoid])}
        message = ngettext(
            "Spend up to %(count)d hero point to avoid %(wound)s.",
            "Spend up to %(count)d hero points to avoid %(wound)s.",
            orders.up_to,
        )
        said.append(message % values)
    elif orders.hero_points == "ask":
        said.append(_("Ask me whenever hero points would change a roll."))
    else:
        said.append(_(_SPENDING["never"]))
    return tuple(said)


def default_plan(fight: KultFight, who: str, orders: Orders) -> Plan:
    phases = fight.board.open_phases(who)
    first = ordered_action(fight, who, orders)
    rest = Action("attack", ordered_target(fight, who, orders)) if first.do == "draw" else first
    ahead = [first, *[replace(rest, invoke=first.invoke)] * (len(phases) - 1)]
    if orders.action == "repeat":
        again = [repeated(fight, who, phase, usual) for phase, usual in enumerate(ahead, phases.start)]
        if refusal_of(fight, who, plan := _with_actions(fight, who, again)) is None:
            return plan
    return _with_actions(fight, who, ahead)


def _with_actions(fight: KultFight, who: str, ahead: list[Action]) -> Plan:
    kit = fight.board.kit_in(who, fight.board.open_phases(who).start)
    return with_extra_actions(fight, who, Plan((*played(fight, who), *as_far_as_uses_go(kit, ahead)), by_orders=True))
