"""The rules page's chapters on bonuses, conditions, fleeing, healing, rest and experience."""

from rules_core.growth import rulebook as shared
from rules_core.growth.rulebook import ours
from rules_core.i18n import gettext as _
from rules_core.telling import Chapter
from rules_kult.house_rules import HouseRules


def chapters(rules: HouseRules) -> tuple[Chapter, ...]:
    terror = _("A terror check is a roll of Ego, with the GM's modifier. Whoever fails it is Shocked.")
    return (
        _bonuses(),
        shared.conditions(ours(terror)),
        shared.fleeing(ours(_("Fleeing takes one action."))),
        _healing(rules),
        shared.rest(ours(_("Rest heals no wounds."))),
        _experience(rules),
    )


def _bonuses() -> Chapter:
    sums = _(
        "A bonus to an attack, a dodge, a parry or a check adds to the skill, before any halving, and so "
        "to the effect. Others add to the final FED, the armour's rating, the initiative roll or your "
        "actions, of which bonuses give at most five."
    )
    ticks = _(
        "A tick holds for the action that it is in, defences included. One for initiative or actions "
        "holds for the whole round, and an action that it adds repeats your last attack."
    )
    return shared.bonuses(ours(sums), ours(ticks))


def _healing(rules: HouseRules) -> Chapter:
    aid = _(
        "A success in First Aid or Medicine clears the patient's scratches, and with an effect of "
        "%(effect)d or more, one light wound too. Each patient gets one try after each fight. Serious "
        "wounds heal when the GM says."
    )
    return shared.healing(ours(aid % {"effect": rules.first_aid_effect}))


def _experience(rules: HouseRules) -> Chapter:
    text = _(
        "The GM sets the budgets of a new character, if any, and what each point costs in experience "
        "afterwards. A technique or an advantage has its own cost."
    )
    prices = (
        (_("Attributes"), rules.attribute_budget, rules.attribute_cost),
        (_("Skills"), rules.skill_budget, rules.skill_cost),
    )
    rows = ((name, "—" if budget is None else str(budget), str(cost)) for name, budget, cost in prices)
    return shared.experience(ours(text, ((_("To raise"), _("Budget"), _("Cost of a point")), *rows)))
