from dataclasses import replace

from rules_core.forms import Field, Form, Refusal, Section, Values
from rules_core.i18n import gettext as _
from rules_core.i18n import gettext_noop
from rules_kult.damage_table import FIELD, read_table, write_table
from rules_kult.house_rules import HouseRules

_GROWTH = {
    "attribute_budget": gettext_noop("A new character's attributes add up to"),
    "skill_budget": gettext_noop("A new character's skills add up to"),
    "attribute_cost": gettext_noop("Experience for a point of an attribute"),
    "skill_cost": gettext_noop("Experience for a point of a skill"),
    "first_aid_effect": gettext_noop("Effect with which First Aid heals a light wound"),
}


def house_rules_form(rules: HouseRules) -> Form:
    table = "\n".join("; ".join(row) for row in write_table(rules.damage_table))
    how = _(
        "Type it, or paste it from a spreadsheet. Each row has a FED, then the d20 ranges of a scratch and of a light, "
        "serious and fatal wound, as in “1-3; 1-10; 11-17; 18-19; 20”. Empty keeps Asalto's own."
    )
    fields = (
        Field(
            "threshold", _("Agility above this adds to initiative"), "number", rules.initiative_threshold, required=True
        ),
        Field("step", _("A hero point moves a die by"), "number", rules.hero_point_step, low=1, high=10, required=True),
        Field(FIELD, _("Damage table"), "text", table, how, high=10_000),
    )
    return (Section("", fields), Section(_("Experience and healing"), _growth_fields(rules)))


def _growth_fields(rules: HouseRules) -> tuple[Field, ...]:
    unlimited = _("Leave it empty for no budget.")
    return tuple(
        Field(name, _(label), "number", getattr(rules, name), unlimited, high=9999, blank=None)
        if name.endswith("_budget")
        else Field(name, _(label), "number", getattr(rules, name), blank=getattr(HouseRules(), name))
        for name, label in _GROWTH.items()
    )


def read_house_rules(values: Values) -> HouseRules | Refusal:
    return edit_house_rules(HouseRules(), values)


def edit_house_rules(rules: HouseRules, values: Values) -> HouseRules | Refusal:
    table = read_table(values[FIELD])
    if isinstance(table, Refusal):
        return table
    rules = replace(rules, **{name: values[name] for name in _GROWTH if name in values})
    return replace(rules, initiative_threshold=values["threshold"], hero_point_step=values["step"], damage_table=table)
