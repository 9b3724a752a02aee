"""Standing orders in plain words."""

from dataclasses import replace

from rules_core.forms import Field, Form, Refusal, Section, Values, options
from rules_core.i18n import gettext as _
from rules_core.i18n import gettext_noop
from rules_l5r import default_plan as defaults
from rules_l5r.orders import Orders

default_plan = defaults.default_plan

_ACTIONS = {
    "defend": gettext_noop("Defend myself as best I can."),
    "attack": gettext_noop("Attack."),
    "repeat": gettext_noop("Keep to my last plan."),
}
_TARGETS = {
    "attacker": gettext_noop("Go for whoever attacked me last."),
    "nearest": gettext_noop("Go for the nearest enemy."),
    "weakest": gettext_noop("Go for the most wounded enemy."),
}
_SPENDING = {
    "spend": gettext_noop("Spend it for me, as set below."),
    "ask": gettext_noop("Ask me about Void whenever I take damage."),
    "never": gettext_noop("Never spend Void that I did not plan to."),
}
_AVOID = {
    "death": gettext_noop("death"),
    "out": gettext_noop("ending Out or worse"),
    "down": gettext_noop("ending Down or worse"),
    "worse": gettext_noop("any worse wound rank"),
}
_SWAPS = {
    "ask": gettext_noop("Ask me before swapping initiative."),
    "always": gettext_noop("Always agree to swap initiative."),
    "never": gettext_noop("Never swap initiative."),
}


def new_orders(npc: bool) -> Orders:
    return Orders("attack", "nearest", "never", swap="always") if npc else Orders()


def orders_form(orders: Orders) -> Form:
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
            _("Void"),
            (
                Field(
                    "void",
                    _("When hit"),
                    "choice",
                    orders.void,
                    options=options(_SPENDING),
                    help=_("If you are asked and do not answer, the limit below applies."),
                ),
                Field(
                    "avoid",
                    _("To avoid"),
                    "choice",
                    orders.avoid,
                    options=options(_AVOID),
                    shown_if=("void", ("spend", "ask")),
                ),
                Field(
                    "swap", _("If an ally wants my place in the order"), "choice", orders.swap, options=options(_SWAPS)
                ),
            ),
        ),
    )


def read_orders(values: Values) -> Orders | Refusal:
    return edit_orders(Orders(), values)


def edit_orders(orders: Orders, values: Values) -> Orders | Refusal:
    return replace(orders, **{**values, "invoke": tuple(values.get("invoke", orders.invoke))})


def describe_orders(orders: Orders) -> tuple[str, ...]:
    spending = _("Spend a Void point to avoid %(wound)s.") % {"wound": _(_AVOID[orders.avoid])}
    return (
        _(_ACTIONS[orders.action]),
        *([_(_TARGETS[orders.target])] if orders.action == "attack" else []),
        spending if orders.void == "spend" else _(_SPENDING[orders.void]),
        _(_SWAPS[orders.swap]),
    )
