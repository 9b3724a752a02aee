"""Healing, rest, and the terror check."""

import json
from dataclasses import replace

import pytest

from rules_core import registry
from rules_core.cards import ALL_SEEING, tell
from rules_core.events import Joined
from rules_core.growth.amounts import Amount
from rules_core.growth.features import Bonus, Feature
from rules_core.playtest.scripted_dice import ScriptedDice
from rules_core.recording import rebuild
from rules_core.storage import dump_event, load_event
from rules_kult import sheet as kult
from rules_kult.wounds import Wounds
from rules_l5r import sheet as l5r

KULT, L5R = registry.get("kult"), registry.get("l5r")
UNTOUCHED = {"invoke": (), "raises": 0, "void": "", "emphasis": False, "hero_points": 0}
NURSE = kult.Sheet(kult.Stats(skills={"Primeros auxilios": 12}))
DOCTOR = l5r.Sheet(l5r.Stats(skills={"Medicina": 2}))
SHOCKED = Feature("Shocked", "condition", lasts="rest")


def treat(system, healer, patient, faces, **boxes):
    """The patient afterwards, and the events, of which the last is the treatment as it would be stored."""
    care, rules, dice = system.growth.care, system.types.house_rules(), ScriptedDice({"Ana": faces})
    check = care.read_healing(healer, UNTOUCHED | boxes, rules)
    events = system.checks.make_check(healer, "Ana", check, dice, rules)
    treated = load_event(system, json.loads(json.dumps(dump_event(care.treat(events, "Bea", patient, dice, rules)))))
    assert dice.left_over() == {}
    return care.after_treatment(patient, treated), [*events, treated]


def hurt(*counts):
    return kult.Sheet(condition=kult.Condition(Wounds(*counts)))


def wounded(wounds, **more):
    return l5r.Sheet(condition=l5r.Condition(wounds, **more))


@pytest.mark.parametrize(
    ("face", "before", "after"),
    [(13, (3, 2, 1), (3, 2, 1)), (8, (3, 2, 1), (0, 2, 1)), (7, (3, 2, 1), (0, 1, 1)), (1, (1, 0, 1), (0, 0, 1))],
)
def test_first_aid_clears_scratches_and_with_effect_five_one_light_wound(face, before, after):
    patient, _events = treat(KULT, NURSE, hurt(*before), {"check": [face]})
    assert patient.condition.wounds == Wounds(*after)
    assert "already been treated" in KULT.growth.care.why_untreatable(patient)


def test_only_another_fight_allows_more_first_aid_and_nothing_heals_a_serious_wound():
    care, treated = KULT.growth.care, replace(hurt(1), is_treated=True)
    assert care.rested(replace(treated, features=(SHOCKED,))) == treated
    fight = rebuild(KULT, [Joined("Bea", "a"), *KULT.rounds.enter("Bea", treated)])
    assert care.why_untreatable(KULT.conditions.carry_back(treated, fight, "Bea")) == ""
    assert [care.needs_care(hurt(*counts)) for counts in ((1,), (0, 1), (0, 0, 1), (1, 0, 0, True))] == [1, 1, 0, 0]


@pytest.mark.parametrize("skills", [{"First Aid": 9, "Medicina": 4}, {"First Aid": 4, "Medicina": 9}])
def test_a_kult_healer_rolls_their_better_skill_and_bandages_help_either(skills):
    bandages = next(each for each in KULT.growth.catalogue() if each.name == "Bandages")
    healer = kult.Sheet(kult.Stats(skills=skills), features=(bandages,))
    _patient, (used, checked, _treated) = treat(KULT, healer, hurt(1), {"check": [12]}, invoke=("Bandages",))
    assert checked.test.goal == 9 + 3
    assert KULT.checks.after_check(healer, used).features[0].quantity == 0


def test_hero_points_can_still_save_a_failed_treatment():
    care, rules = KULT.growth.care, KULT.types.house_rules()
    patient, events = treat(KULT, NURSE, hurt(2, 1), {"check": [14]})
    (amended,) = KULT.checks.second_chances(NURSE, events, rules).values()
    treated = care.treat([*events, amended], "Bea", patient, None, rules)
    assert (amended.points, care.after_treatment(patient, treated).condition.wounds) == (2, Wounds(0, 1))


@pytest.mark.parametrize(
    ("raises", "faces", "left"),
    [
        (0, {"check": [7, 7, 1, 1]}, 20),
        (0, {"check": [8, 7, 1, 1], "healing": [6]}, 14),
        (2, {"check": [10, 5, 9, 1, 1]}, 20),
        (2, {"check": [10, 6, 9, 1, 1], "healing": [3, 8, 5]}, 12),
        (0, {"check": [8, 7, 1, 1], "healing": [10, 10, 5]}, 0),
    ],
)
def test_medicine_at_tn_15_heals_1k1_and_rolls_a_die_more_for_each_raise(raises, faces, left):
    patient, _events = treat(L5R, DOCTOR, wounded(20), faces, raises=raises)
    assert patient.condition.wounds == left
    assert "already been treated" in L5R.growth.care.why_untreatable(patient)


def test_a_free_raise_pays_for_a_die_of_healing():
    doctor = replace(DOCTOR, features=(Feature("Surgeon", bonuses=(Bonus("free_raises", Amount(1), "medicine"),)),))
    patient, _events = treat(L5R, doctor, wounded(20), {"check": [8, 7, 1, 1], "healing": [2, 9]}, raises=1)
    assert patient.condition.wounds == 11


def test_an_unskilled_healer_takes_no_raises():
    assert (
        L5R.growth.care.read_healing(l5r.Sheet(), UNTOUCHED | {"raises": 1}, L5R.types.house_rules()).field == "raises"
    )


def test_an_l5r_rest_heals_restores_void_and_allows_another_treatment():
    tired = replace(wounded(20, void_spent=2), features=(SHOCKED,), is_treated=True)
    assert L5R.growth.care.rested(tired) == wounded(20 - (2 * 2 + 1))


@pytest.mark.parametrize(
    ("system", "healer", "patient", "faces", "said"),
    [
        (KULT, NURSE, hurt(1, 1), {"check": [2]}, "Bea is healed of all scratches and of one light wound."),
        (L5R, DOCTOR, wounded(4), {"check": [8, 7, 1, 1], "healing": [6]}, "Bea heals 4 wounds."),
    ],
    ids=["kult", "l5r"],
)
def test_a_veiled_patients_wounds_are_not_told(system, healer, patient, faces, said):
    treated = treat(system, healer, patient, faces)[1][-1]
    outsider = replace(ALL_SEEING, knows=lambda who: who != "Bea")
    assert [tell(system, treated, lens).sentence for lens in (ALL_SEEING, outsider)] == [said, "Bea is treated."]


@pytest.mark.parametrize(("face", "fails"), [(7, False), (8, True)])
def test_terror_is_a_check_of_ego_that_a_shock_makes_harder(face, fails):
    terror = KULT.growth.ready_requests()["terror"]
    sheet = kult.Sheet(kult.Stats(ego=12), features=(terror.condition,))
    check = KULT.checks.requested_check(sheet, terror.values | {"modifier": -2}, False)
    dice = ScriptedDice({"Ana": {"check": [face]}})
    assert (
        KULT.growth.care.has_failed(KULT.checks.make_check(sheet, "Ana", check, dice, KULT.types.house_rules()))
        is fails
    )
