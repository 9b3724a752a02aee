from dataclasses import replace

from rules_core.forms import Field, Form, Refusal, Section, Values
from rules_core.i18n import gettext as _
from rules_core.i18n import gettext_noop
from rules_core.skills import first_repeat, skill_suggestions
from rules_l5r.forms.weapons import read_weapon, weapon_rows
from rules_l5r.house_rules import HouseRules
from rules_l5r.vocabulary import SKILLS, STOCK

_GROWTH = {
    "creation_points": gettext_noop("Points for a new character"),
    "creation_cap": gettext_noop("A new character's highest rank"),
    "disadvantage_cap": gettext_noop("Most points from disadvantages"),
    "trait_cost": gettext_noop("A trait costs its new rank times"),
    "void_cost": gettext_noop("Void costs its new rank times"),
    "skill_cost": gettext_noop("A skill costs its new rank times"),
    "emphasis_cost": gettext_noop("An emphasis costs"),
    "healing_tn": gettext_noop("TN to heal with Medicine"),
}


def house_rules_form(rules: HouseRules) -> Form:
    fields = (
        Field("raise_cap", _("A roll takes at most your Void Ring in raises."), "flag", rules.raise_cap),
        Field("feint_cap", _("A feint adds at most five times your Insight rank."), "flag", rules.feint_cap),
        Field("burst_rounds", _("Rounds in a burst"), "number", rules.burst_rounds, low=1, high=30, required=True),
    )
    armoury = [replace(weapon, name=STOCK.label(weapon.name)) for weapon in rules.armoury]
    growth = (
        Field(name, _(label), "number", getattr(rules, name), high=999, blank=getattr(HouseRules(), name))
        for name, label in _GROWTH.items()
    )
    return (
        Section("", fields),
        Section(_("Experience and healing"), tuple(growth)),
        Section(_("Armoury"), rows=weapon_rows(armoury, 60, skill_suggestions(SKILLS.names, SKILLS))),
    )


def read_house_rules(values: Values) -> HouseRules | Refusal:
    return edit_house_rules(HouseRules(), values)


def edit_house_rules(rules: HouseRules, values: Values) -> HouseRules | Refusal:
    armoury = []
    for row in values["weapons"]:
        weapon = read_weapon(row, SKILLS.key(row["skill"] or row["name"]), rules.armoury)
        if isinstance(weapon, Refusal):
            return weapon
        armoury.append(replace(weapon, name=STOCK.key(weapon.name)))
    chosen = {name: values[name] for name in ("raise_cap", "feint_cap", "burst_rounds")}
    chosen |= {name: values[name] for name in _GROWTH if name in values}
    return first_repeat("weapons", values["weapons"], known=STOCK) or replace(rules, armoury=tuple(armoury), **chosen)
