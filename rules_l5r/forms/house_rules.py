from dataclasses import replace

from rules_core.forms import Field, Form, Refusal, Section, Values
from rules_core.i18n import gettext as _
from rules_core.skills import first_repeat, skill_suggestions
from rules_l5r.forms.weapons import read_weapon, weapon_rows
from rules_l5r.house_rules import HouseRules
from rules_l5r.vocabulary import SKILLS, STOCK


def house_rules_form(rules: HouseRules) -> Form:
    fields = (
        Field("raise_cap", _("A roll takes at most your Void Ring in raises."), "flag", rules.raise_cap),
        Field("feint_cap", _("A feint adds at most five times your Insight rank."), "flag", rules.feint_cap),
        Field("burst_rounds", _("Rounds in a burst"), "number", rules.burst_rounds, low=1, high=30, required=True),
    )
    armoury = [replace(weapon, name=STOCK.label(weapon.name)) for weapon in rules.armoury]
    return (
        Section("", fields),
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
    return first_repeat("weapons", values["weapons"], known=STOCK) or replace(rules, armoury=tuple(armoury), **chosen)
