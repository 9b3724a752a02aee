"""What a character costs at creation, and each rank afterwards."""

from dataclasses import replace

import pytest

from rules_core.growth.contract import Advance
from rules_core.growth.features import Feature
from rules_kult import sheet as kult_sheet
from rules_kult.growth import advancement as kult
from rules_kult.house_rules import HouseRules as KultRules
from rules_l5r.growth import advancement as l5r
from rules_l5r.house_rules import HouseRules
from rules_l5r.sheet import Sheet, Stats

GUNMAN = Sheet(Stats(skills={"firearms": 2, "Equitación": 1}, emphases={"firearms": ("shotgun",)}))
DETECTIVE = kult_sheet.Sheet(kult_sheet.Stats(ego=14, skills={"dodge": 12, "Cerrajería": 8}))


@pytest.mark.parametrize(
    ("advance", "cost"),
    [
        (Advance("trait", "reflexes", 3), 12),
        (Advance("trait", "reflexes", 4), 12 + 16),
        (Advance("trait", "void", 3), 18),
        (Advance("skill", "Armas de fuego", 4), 3 + 4),
        (Advance("skill", "equitacion", 2), 2),
        (Advance("skill", "Archery", 3), 1 + 2 + 3),
        (Advance("emphasis", "firearms", emphasis="hunting rifle"), 2),
    ],
)
def test_every_l5r_rank_on_the_way_is_paid(advance, cost):
    assert l5r.price(GUNMAN, advance, HouseRules()) == cost


@pytest.mark.parametrize(
    ("advance", "field"),
    [
        (Advance("trait", "reflexes", 2), "rank"),
        (Advance("skill", "firearms", 11), "rank"),
        (Advance("trait", "air", 3), ""),
        (Advance("emphasis", "knives", emphasis="knife"), "name"),
        (Advance("emphasis", "firearms", emphasis="Shotgun"), "emphasis"),
        (Advance("emphasis", "firearms", emphasis="rifle, pistol"), "emphasis"),
    ],
)
def test_what_cannot_be_bought_in_l5r_is_refused(advance, field):
    assert l5r.price(GUNMAN, advance, HouseRules()).field == field


def test_an_l5r_rank_joins_the_skill_that_the_sheet_has_and_grows_its_pool():
    sheet = l5r.advanced(GUNMAN, Advance("skill", "Armas de fuego", 3))
    sheet = l5r.advanced(sheet, Advance("trait", "reflexes", 3))
    sheet = l5r.advanced(sheet, Advance("emphasis", "Firearms", emphasis="hunting rifle"))
    assert sheet.stats.skills == {"firearms": 3, "Equitación": 1}
    assert sheet.stats.emphases == {"firearms": ("shotgun", "hunting rifle")}
    assert sheet.stats.skill_pool("firearms", "reflexes").dice == (6, 3, 0)


def test_the_gm_sets_l5r_prices():
    rules = HouseRules(trait_cost=5, void_cost=7, skill_cost=2)
    wanted = (Advance("trait", "agility", 3), Advance("trait", "void", 3), Advance("skill", "firearms", 3))
    assert [l5r.price(GUNMAN, advance, rules) for advance in wanted] == [15, 21, 6]


def test_an_l5r_budget_adds_everything_up_against_forty_points():
    features = (Feature("Trick", cost=4), Feature("Limp", "disadvantage", cost=3), Feature("Rope", "item", cost=9))
    sheet = replace(GUNMAN, stats=replace(GUNMAN.stats, reflexes=4), features=features)
    budget = l5r.budget(sheet, HouseRules())
    assert [total.spent for total in budget.totals] == [12 + 16, 1 + 2 + 1 + 2, 4, -3, 35]
    assert (budget.totals[-1].budget, budget.totals[-1].is_over, budget.warnings) == (40, False, ())


def test_an_l5r_budget_warns_of_a_rank_over_four_and_counts_ten_points_of_disadvantages():
    flaws = (Feature("Limp", "disadvantage", cost=7), Feature("Debt", "disadvantage", cost=6))
    budget = l5r.budget(Sheet(Stats(agility=5, skills={"knives": 2}), features=flaws), HouseRules())
    assert (budget.totals[-1].spent, budget.totals[-1].is_over) == (12 + 16 + 20 + 3 - 10, True)
    assert budget.warnings == (
        "Above 4, which is the most for a new character: Agility.",
        "Disadvantages give no more points than 10.",
    )


def test_a_kult_point_costs_one_unless_the_gm_says_otherwise():
    wanted = (Advance("trait", "ego", 16), Advance("skill", "Esquivar", 15), Advance("skill", "Driving", 4))
    assert [kult.price(DETECTIVE, advance, KultRules()) for advance in wanted] == [2, 3, 4]
    dearer = KultRules(attribute_cost=5, skill_cost=2)
    assert [kult.price(DETECTIVE, advance, dearer) for advance in wanted] == [10, 6, 8]
    assert kult.advanced(DETECTIVE, wanted[0]).stats.ego == 16
    assert kult.advanced(DETECTIVE, wanted[1]).stats.skills == {"dodge": 15, "Cerrajería": 8}


@pytest.mark.parametrize(
    ("advance", "field"),
    [(Advance("trait", "ego", 14), "rank"), (Advance("trait", "armour", 5), ""), (Advance("emphasis", "dodge"), "")],
)
def test_what_cannot_be_bought_in_kult_is_refused(advance, field):
    assert kult.price(DETECTIVE, advance, KultRules()).field == field


def test_kult_has_a_budget_only_if_the_gm_sets_one():
    def totals(rules):
        return [(total.spent, total.is_over) for total in kult.budget(DETECTIVE, rules).totals]

    assert totals(KultRules()) == [(84, False), (20, False)]
    assert totals(KultRules(attribute_budget=84, skill_budget=19)) == [(84, False), (20, True)]
