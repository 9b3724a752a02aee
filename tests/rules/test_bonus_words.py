"""A bonus is typed in a few boxes, and read back as a sentence."""

import pytest

from rules_core import registry
from rules_core.forms import Refusal
from rules_core.growth import ticks, wording
from rules_core.growth.amounts import Amount, parse_amount, spelled
from rules_core.growth.bonus_form import bonus_rows, read_amount, read_bonuses
from rules_core.growth.features import Bonus, Claim, Feature
from rules_kult.scope import SCOPE as KULT
from rules_l5r.scope import SCOPE as L5R


@pytest.mark.parametrize(
    ("typed", "amount", "shown"),
    [
        ("3", Amount(3), "+3"),
        (" − 5 ", Amount(-5), "−5"),
        ("+1k0", Amount(rolled=1), "+1k0"),
        ("1G1", Amount(rolled=1, kept=1), "+1k1"),
        ("-1g1", Amount(rolled=-1, kept=-1), "−1k1"),
        ("-0k1", Amount(kept=-1), "−0k1"),
        ("+2 k 1 - 3", Amount(-3, 2, 1), "+2k1−3"),
        ("air", Amount(trait="air"), "+Air"),
        ("-Vacio", Amount(trait="void", subtracts_trait=True), "−Void"),
    ],
)
def test_an_amount_is_read_as_people_type_it_and_as_it_is_shown(typed, amount, shown):
    assert parse_amount(typed, L5R.traits) == amount
    assert spelled(amount, L5R.traits) == shown
    assert parse_amount(shown, L5R.traits) == amount


@pytest.mark.parametrize(
    "typed", ["", "+", "+1k", "k1", "1d10", "1.5", "+-1", "1k-1", "1k1+", "99999", "luck", "air+1"]
)
def test_anything_else_is_no_amount(typed):
    assert parse_amount(typed, L5R.traits) is None


@pytest.mark.parametrize(
    ("scope", "to", "typed", "says"),
    [
        (L5R, "attack", "+1k", "Write dice rolled and kept"),
        (L5R, "tn", "+1k0", "takes no dice"),
        (L5R, "attack", "0k0", "changes nothing"),
        (L5R, "attack", "-11k0", "at most 10 dice"),
        (L5R, "free_raises", "11", "at most 10 here"),
        (KULT, "attack", "+1k0", "whole number"),
        (KULT, "attack", "ego", "whole number"),
        (KULT, "actions", "6", "at most 5 here"),
    ],
)
def test_an_amount_that_does_not_suit_is_refused_beside_its_box(scope, to, typed, says):
    refusal = read_amount(scope, to, typed, "box")
    assert refusal.field == "box"
    assert says in refusal.message


def row(**boxes):
    return {"bonuses": [{"row": 0, "amount": "+1k0", "to": "attack", "only_with": "", "chosen": False} | boxes]}


@pytest.mark.parametrize(
    ("typed", "kept"), [("Armas de fuego", "firearms"), ("AGILIDAD", "agility"), ("equitacion", "Equitación")]
)
def test_a_bonus_keeps_the_key_or_the_sheets_own_name_of_what_it_needs(typed, kept):
    assert read_bonuses(L5R, row(only_with=typed), ["Equitación"]) == (Bonus("attack", Amount(rolled=1), kept),)


def test_an_unknown_skill_is_refused_on_a_sheet_but_not_in_a_catalogue():
    assert read_bonuses(L5R, row(only_with="Archery"), ["knives"]).field == "bonuses-0-only_with"
    assert read_bonuses(L5R, row(only_with="Archery"), None)[0].only_with == "Archery"


def test_a_claim_needs_an_amount_and_a_reason():
    boxes = {"claim_to": "attack", "claim_amount": "2", "claim_reason": "from above"}
    assert ticks.read_claim(KULT, boxes) == Claim("attack", Amount(2), "from above")
    assert ticks.read_claim(KULT, boxes | {"claim_to": ""}) is None
    for box in ("claim_amount", "claim_reason"):
        assert ticks.read_claim(KULT, boxes | {box: ""}).field == box


@pytest.mark.parametrize(
    ("bonus", "said"),
    [
        (Bonus("attack", Amount(rolled=1), "firearms"), "+1k0 to attack rolls with Firearms."),
        (Bonus("tn", Amount(trait="air"), stance="defense"), "+Air to the TN to be hit, in the Defense stance."),
        (Bonus("damage", Amount(-2), "axe", "full_attack"), "−2 to damage with axe, in the Full Attack stance."),
        (Bonus("reduction", Amount(4), chosen=True), "When ticked: +4 to Reduction."),
    ],
)
def test_a_bonus_reads_as_a_sentence(bonus, said):
    assert wording.bonus_sentence(L5R, bonus) == said


def test_a_feature_tells_its_limit_and_a_condition_how_long_it_lasts():
    assert wording.sentences(KULT, Feature("Trick", limit="rest", uses=2)) == ("2 uses between rests.",)
    assert wording.uses_left(Feature("Trick", limit="fight", uses=3, used=2)) == "1 use left"
    conditions = (
        Feature("Dazed", "condition", lasts="rounds", rounds=2),
        Feature("Winded", "condition", lasts="rounds"),
        Feature("Trick"),
        Feature("Shocked", "condition", lasts="rest"),
    )
    said = ("Dazed (2 more rounds)", "Winded (until this round ends)", "Shocked (until a rest)")
    assert wording.conditions(conditions) == said


@pytest.mark.parametrize("key", ["kult", "l5r"])
def test_every_bonus_of_a_new_catalogue_comes_back_from_its_form(key):
    growth = registry.get(key).growth
    assert {each.kind for each in growth.catalogue()} == wording.KINDS.keys()
    for feature in growth.catalogue():
        rows = bonus_rows(growth.scope, feature.bonuses, ()).initial
        read = read_bonuses(growth.scope, {"bonuses": [{"row": 0, **each} for each in rows]}, ())
        assert not isinstance(read, Refusal), feature.name
        assert read == feature.bonuses
