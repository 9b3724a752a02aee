"""Healing and rest."""

from dataclasses import replace
from unittest.mock import Mock

import pytest

from campaigns.models import Entry
from play import commands
from rules_core.growth.features import Feature
from tests.growth.steps import AIM, fresh, give_features, names, quantities, refused, set_state
from tests.stored import everything_stored

SHOCKED = Feature("Shocked", "condition", lasts="rest")


def wounds(character):
    return fresh(character).sheet.condition.wounds


def heal(table, **more):
    return table.post(table.ana, action="heal", **{f"heal-{name}": value for name, value in more.items()})


@pytest.fixture
def medic(samurai):
    """Inés has Medicine 2 and Intelligence 2, and Marga has 12 Wounds."""
    sheet = samurai.ines.stored_sheet
    sheet["stats"]["skills"]["medicine"] = 2
    samurai.ines.save()
    set_state(samurai, samurai.marga, wounds=12)
    return samurai


def test_medicine_heals_with_a_die_for_each_raise_once_between_rests(medic, loaded_dice):
    tab = medic.ana.open(medic.scene)
    loaded_dice += [10, 5, 9, 1, 1, 3, 7]
    told = heal(medic, raises="1").text(".post")
    assert (wounds(medic.marga), loaded_dice) == (5, [])
    assert "Marga" in told
    assert "already been treated" in refused(tab, "Post", {"action": "heal"}, "heal-patient")

    medic.post(medic.bea, action="rest")
    set_state(medic, medic.marga, wounds=4)
    loaded_dice += [9, 9, 1, 1, 8]
    heal(medic)
    assert wounds(medic.marga) == 0


def test_a_healing_shows_its_odds_uses_its_item_and_is_bound_in_the_ledger(medic):
    medic.ana.open(medic.ines).press("Add", {"item": "2 bandages"})
    chosen = {"action": "heal", "heal-invoke": ["Bandages"]}
    assert "5k2" in medic.ana.open(medic.scene).press("What will this roll?", chosen).text("#odds")
    heal(medic, invoke=["Bandages"])
    assert quantities(medic.ines) == {"Bandages": 1}
    assert medic.campaign.ledger.records.filter(terms__contains=medic.marga.uid).exists()
    assert medic.verify(medic.bea).checked


def test_a_plain_reply_does_not_look_for_patients(medic, monkeypatch):
    url, reply = medic.ana.open(medic.scene).form("Post", {"action": "", "text": "I wait."})
    looking = Mock(return_value=[])
    monkeypatch.setattr("threads.composer.patients_in", looking)
    assert medic.ana.client.post(url, reply).status_code == 302
    assert not looking.called
    medic.ana.open(medic.scene)
    assert looking.called


def test_only_the_wounded_whom_the_scene_knows_of_are_offered(medic):
    for name, identity in (("Shadow", {"hidden": True}), ("Elsewhere", {"known_in": "f" * 16}), ("Porter", {})):
        set_state(medic, npc := medic.character(name, **identity), wounds=3)
        Entry.objects.filter(pk=medic.write("Ouch.").pk).update(character=npc)
    set_state(medic, medic.character("Never here"), wounds=3)
    set_state(medic, medic.ines, wounds=3)
    assert medic.ana.open(medic.scene).options("heal-patient") == ["Marga", "Porter"]


def test_nobody_heals_or_rests_in_a_fight_and_the_text_is_kept(medic):
    tab = medic.ana.open(medic.scene)
    medic.start_fight()
    assert {"heal", "rest"}.isdisjoint(medic.ana.open(medic.scene).choices("action"))
    for action in ("heal", "rest"):
        before = everything_stored()
        answer = tab.press("Post", {"action": action, "text": "I kneel."})
        assert "Inés is in a fight" in answer.text(".error")
        assert (answer.value("text"), everything_stored()) == ("I kneel.", before)


def test_a_program_cannot_heal_with_an_easier_check(medic):
    care, sheet = medic.campaign.system.growth.care, fresh(medic.ines).sheet
    check = care.read_healing(sheet, care.healing_values(care.resting_check()), medic.campaign.rules)
    story = commands.Story(speaker=medic.ines.uid)

    def post(patient, check):
        return commands.post(medic.ana_member, medic.scene, story, commands.DeclareHealing(patient.uid, check))

    assert "does not match" in post(medic.marga, replace(check, tn=5)).message
    assert post(medic.ghoul, check).field == "heal-patient"
    assert isinstance(post(medic.marga, check), commands.Posted)


@pytest.fixture
def first_aid(table):
    table.ines.stored_sheet["stats"]["skills"]["first_aid"] = 12
    table.ines.save()
    set_state(table, table.marga, wounds={"scratches": 2, "light": 2})
    return table


@pytest.mark.parametrize(("face", "left"), [(7, (0, 1)), (8, (0, 2)), (13, (2, 2))])
def test_first_aid_clears_scratches_and_with_a_good_effect_a_light_wound(first_aid, loaded_dice, face, left):
    loaded_dice.append(face)
    heal(first_aid)
    assert (wounds(first_aid.marga).scratches, wounds(first_aid.marga).light) == left


def test_hero_points_turn_a_failed_first_aid_until_the_patient_changes(first_aid, loaded_dice):
    loaded_dice.append(13)
    failed = heal(first_aid)
    set_state(first_aid, first_aid.marga, wounds={"scratches": 3})
    assert "no longer available" in failed.press("Spend").text()
    set_state(first_aid, first_aid.marga, wounds={"scratches": 2})
    first_aid.ana.open(first_aid.scene).press("Spend")
    assert wounds(first_aid.marga).scratches == 0


def test_a_rest_gives_uses_back_and_ends_what_lasts_until_one(either):
    table = either
    give_features(table, table.ines, replace(AIM, limit="rest", used=1), SHOCKED, Feature("Cursed", "condition"))
    table.post(table.ana, action="rest")
    assert names(table.ines) == ["Dead aim", "Cursed"]
    assert fresh(table.ines).sheet.features[0].uses_left == 1


def test_the_gm_rests_the_party_in_one_step(medic):
    medic.write("Night falls.")
    give_features(medic, medic.ines, SHOCKED)
    page = medic.gm.open(medic.scene).follow("Rest the party")
    sent = page.form("Let them rest")
    medic.gm.send(*sent)
    medic.gm.send(*sent)
    assert (wounds(medic.marga), names(medic.ines)) == (7, [])
    assert medic.ana.open(medic.scene).text(".site-notice") == "The GM grants a rest to Inés and Marga."

    assert "Since you opened this page" in page.press("Let them rest", {"characters": [medic.marga.uid]}).text()
    medic.start_fight()
    assert "is in a fight" in refused(medic.gm.open(page.url), "Let them rest", {}, "characters")
