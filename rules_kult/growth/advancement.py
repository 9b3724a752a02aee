"""Budgets at creation, and what a point of an attribute or a skill costs afterwards."""

from dataclasses import replace

from rules_core.forms import Refusal
from rules_core.growth.contract import Advance, Budget, Rank, Total
from rules_core.growth.prices import cost_of, refusal_of_rank
from rules_core.i18n import gettext as _
from rules_kult.house_rules import HouseRules
from rules_kult.sheet import ATTRIBUTES, Sheet
from rules_kult.vocabulary import SKILLS

_MAX_VALUE = 99


def budget(sheet: Sheet, rules: HouseRules) -> Budget:
    stats, features = sheet.stats, sheet.features
    talents = (
        Total(_("Techniques and advantages"), cost_of(features, "technique", "advantage")),
        Total(_("From disadvantages"), cost_of(features, "disadvantage")),
    )
    return Budget(
        (
            Total(_("Attributes"), sum(getattr(stats, name) for name in ATTRIBUTES), rules.attribute_budget),
            Total(_("Skills"), sum(stats.skills.values()), rules.skill_budget),
            *(total for total in talents if total.spent),
        )
    )


def ranks(sheet: Sheet) -> tuple[Rank, ...]:
    stats = sheet.stats
    return (
        *(Rank("trait", name, getattr(stats, name), _MAX_VALUE) for name in ATTRIBUTES),
        *(Rank("skill", name, value, _MAX_VALUE) for name, value in sorted(stats.skills.items())),
    )


def new_skill(sheet: Sheet, name: str) -> Rank:
    skill = SKILLS.find(name, sheet.stats.skills) or SKILLS.key(name)
    return Rank("skill", skill, sheet.stats.skill(skill), _MAX_VALUE)


def price(sheet: Sheet, advance: Advance, rules: HouseRules) -> int | Refusal:
    if advance.kind == "skill":
        rank, each = new_skill(sheet, advance.name), rules.skill_cost
    elif advance.kind == "trait" and advance.name in ATTRIBUTES:
        rank, each = Rank("trait", advance.name, getattr(sheet.stats, advance.name), _MAX_VALUE), rules.attribute_cost
    else:
        return Refusal("", _("That option is no longer available. Choose again."))
    return refusal_of_rank(rank, advance) or each * (advance.rank - rank.now)


def advanced(sheet: Sheet, advance: Advance) -> Sheet:
    stats = sheet.stats
    if advance.kind == "trait":
        return replace(sheet, stats=replace(stats, **{advance.name: advance.rank}))  # type: ignore[arg-type]
    skills = stats.skills | {new_skill(sheet, advance.name).name: advance.rank}
    return replace(sheet, stats=replace(stats, skills=skills))


def emphasis_cost(rules: HouseRules) -> None:
    """Kult has no emphases."""
