"""The rules page's chapters on bonuses, conditions, fleeing, healing, rest and experience."""

from typing import Literal

from rules_core.growth import rulebook as shared
from rules_core.growth.rulebook import ours
from rules_core.i18n import gettext as _
from rules_core.telling import Chapter, Rule
from rules_l5r.house_rules import HouseRules


def chapters(rules: HouseRules) -> tuple[Chapter, ...]:
    flight = _("Fleeing takes your Complex Action. If you are prone, you must stand up first.")
    sleep = _("A night's rest restores all your Void, and heals twice your Stamina plus your Insight rank.")
    return (
        _bonuses(),
        shared.conditions(),
        shared.fleeing(ours(flight)),
        _healing(rules),
        shared.rest(Rule(sleep, "reference")),
        _experience(rules),
    )


def _source(rules: HouseRules, *figures: str) -> Literal["reference", "asalto"]:
    """A standard rule is no longer the reference's once the GM has changed one of its figures."""
    return "reference" if all(getattr(rules, name) == getattr(HouseRules(), name) for name in figures) else "asalto"


def _bonuses() -> Chapter:
    pools = _(
        "A bonus is dice, a number, or the value of a trait or Ring, and it can need a stance. Dice are "
        "added before the ten-dice rule, and numbers after it. A pool never falls below 1k1."
    )
    reach = _(
        "A tick holds for the whole round. A bonus to initiative counts when initiative is rolled. One "
        "to checks counts in Full Defense, a contest or a grapple only if it names the skill or trait "
        "rolled."
    )
    damage = _(
        "Reduction adds to your armour's, does not wear, and counts against called shots. No bonus adds "
        "to the damage of a Disarm or of shrapnel."
    )
    free = _(
        "A free raise pays for a raise without adding 5 to the TN, and does not count towards the limit "
        "on raises. Each one left over lowers the TN by 5. An unskilled roll cannot use them."
    )
    return shared.bonuses(ours(pools), ours(reach), ours(damage), Rule(free, "reference"))


def _healing(rules: HouseRules) -> Chapter:
    text = _(
        "Medicine/Intelligence at TN %(tn)d heals 1k1 wounds, and 1k0 more for each raise. Each patient "
        "gets one try between rests."
    )
    return shared.healing(Rule(text % {"tn": rules.healing_tn}, _source(rules, "healing_tn")))


def _experience(rules: HouseRules) -> Chapter:
    limits = {name: getattr(rules, name) for name in ("creation_points", "creation_cap", "disadvantage_cap")}
    creation = _(
        "A new character starts with every trait at 2. Points to spend: %(creation_points)d. Highest "
        "trait or skill: %(creation_cap)d. Most points from disadvantages: %(disadvantage_cap)d."
    )
    by_rank = _("%(cost)d × the new rank")
    prices = (
        (_("To raise"), _("Cost")),
        (_("Traits"), by_rank % {"cost": rules.trait_cost}),
        (_("Void"), by_rank % {"cost": rules.void_cost}),
        (_("Skills"), by_rank % {"cost": rules.skill_cost}),
        (_("Emphases"), str(rules.emphasis_cost)),
    )
    paying = _(
        "Every rank on the way is paid, at creation and afterwards. A technique or an advantage has its own cost."
    )
    return shared.experience(
        Rule(creation % limits, _source(rules, *limits)),
        Rule(paying, _source(rules, "trait_cost", "void_cost", "skill_cost", "emphasis_cost"), prices),
    )
