"""The rules page gives the campaign's own figures, and says whose each rule is."""

import pytest

from rules_core import registry

KULT, L5R = registry.get("kult"), registry.get("l5r")


def chapter(system, title, **house_rules):
    book = system.rulebook(system.types.house_rules(**house_rules))
    return next(each.rules for each in book.chapters if each.title == title)


@pytest.mark.parametrize(
    "title", ["Bonuses", "Conditions", "Fleeing, and the fallen", "Healing", "Resting", "Experience"]
)
def test_what_the_kult_summary_lacks_is_marked_as_asaltos(title):
    assert {rule.source for rule in chapter(KULT, title)} == {"asalto"}


def test_kult_gives_the_gms_figures():
    assert "effect of 8 or more" in chapter(KULT, "Healing", first_aid_effect=8)[0].text
    prices = chapter(KULT, "Experience", skill_budget=150, attribute_cost=3)[0].table
    assert prices[1:] == (("Attributes", "—", "3"), ("Skills", "150", "1"))


def test_an_l5r_figure_is_the_references_until_the_gm_changes_it():
    standard, changed = chapter(L5R, "Healing")[0], chapter(L5R, "Healing", healing_tn=20)[0]
    assert ("TN 15" in standard.text, standard.source) == (True, "reference")
    assert ("TN 20" in changed.text, changed.source) == (True, "asalto")
    creation, prices, _budget = chapter(L5R, "Experience", void_cost=8)
    assert (creation.source, prices.source, prices.table[2]) == ("reference", "asalto", ("Void", "8 × the new rank"))
