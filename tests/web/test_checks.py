from concurrent.futures import ThreadPoolExecutor

import pytest
from django.db import connections

from asalto.sweep import sweep
from campaigns.models import Entry
from combat.models import Action
from tests.visitor import Visitor


def test_a_check_shows_its_arithmetic_under_the_post(table, loaded_dice):
    loaded_dice.append(9)
    table.post(
        table.ana,
        text="I listen.",
        action="check",
        check_trait="perception",
        check_modifier="− 2",
        check_hero_points="3",
    )
    card = table.bea.open(table.scene).text(".post .card")
    assert "Inés rolls Perception and succeeds. Inés spends 3 hero points." in card
    assert "needed 8 or less, rolled 9 (6 with hero points): effect 2 Perception 10 modifier −2" in card
    assert table.sheet(table.ines).condition.hero_points == 7


def test_an_empty_modifier_is_zero(table, loaded_dice):
    loaded_dice.append(12)
    card = table.post(table.ana, action="check", check_trait="skill:Knife").text(".card")
    assert "needed 12 or less, rolled 12: effect 0 Knife 12" in card


def test_hero_points_rescue_a_failed_check_once_with_the_same_die(table, loaded_dice):
    loaded_dice.append(14)
    page = table.post(table.ana, action="check", check_trait="ego")
    assert "to succeed" not in table.bea.open(table.scene).text()
    url, data = page.form("Spend 4 hero points to succeed")
    assert table.bea.send(url, {"choice": "4"}).status == 404
    assert "The roll succeeds after all" in table.ana.send(url, data).text()
    table.ana.send(url, data | {"token": "another"})
    assert (table.sheet(table.ines).condition.hero_points, len(table.records("roll"))) == (6, 1)


def test_a_roll_is_mixed_with_the_browsers_nonce_or_says_that_it_is_not(table):
    mix = table.mix(table.ana)
    assert table.mix(table.ana) == mix
    assert "nobody could pick this roll" in table.post(table.ana, action="roll", dice="3d6", **mix).text(".card")
    assert "rolled by the site alone" in table.post(table.bea, action="roll", dice="3d6").text(".card")
    assert [record["nonce"] for record in table.records("declare")] == [mix["nonce"], None]
    found = table.verify(table.bea)
    assert (found.checked, found.server_only) == (2, 1)


def test_a_seal_serves_one_member_once(table):
    mix = table.mix(table.ana)
    assert "already used" in table.post(table.bea, action="roll", dice="1d6", **mix).text()
    table.post(table.ana, action="roll", dice="1d6", **mix)
    page = table.post(table.ana, text="Again", action="roll", dice="1d6", **mix)
    assert ("already used" in page.text(), page.value("text"), len(table.records("roll"))) == (True, "Again", 1)


@pytest.mark.parametrize(
    ("fields", "field", "cause"),
    [
        ({"action": "roll", "dice": "1d1!"}, "dice", "from 2 to 1000 sides"),
        ({"action": "roll", "dice": "999999d10"}, "dice", "at most 100 dice"),
        ({"action": "check", "check_modifier": "lots"}, "check-modifier", "whole number"),
        ({"action": "check", "check_hero_points": "11"}, "check-hero_points", "less than or equal to 10"),
        ({"action": "check", "check_trait": "skill:Flying"}, "check-trait", "no longer available"),
    ],
)
def test_a_bad_action_keeps_the_text_and_uses_up_nothing(table, fields, field, cause):
    mix = table.mix(table.ana)
    page = table.post(table.ana, text="A long paragraph", **fields, **mix)
    assert cause in page.error_beside(field)
    assert (page.value("text"), page.value("action")) == ("A long paragraph", fields["action"])
    assert (Entry.objects.count(), table.records("declare"), table.mix(table.ana)) == (0, [], mix)


def test_the_meaning_of_dice_is_shown_before_rolling(table):
    page = table.ana.open(table.scene).press("What will this roll?", {"dice": "5g3", "action": "roll", "text": "Kept"})
    assert "Keep the highest 3." in page.text("#dice-meaning")
    assert (page.value("text"), Entry.objects.count()) == ("Kept", 0)


def test_a_whispered_roll_is_secret_in_the_ledger_too(table):
    table.post(table.ana, action="roll", dice="1d100", recipients=["gm"])
    assert table.ledger(table.bea)["openings"] == []
    assert (table.verify(table.bea).secret, table.verify(table.ana).checked, table.verify(table.gm).checked) == (
        1,
        1,
        1,
    )


def test_the_same_form_sent_at_once_gives_one_post_one_roll_and_one_point(table):
    changes = {"text": "Now!", "action": "check", "check-hero_points": "1"} | table.mix(table.ana)
    url, data = table.ana.open(table.scene).form("Post", changes)
    tabs = [Visitor(table.ana.user) for _ in range(4)]

    def send(tab):
        try:
            tab.client.cookies["csrftoken"] = table.ana.client.cookies["csrftoken"].value
            return tab.send(url, data).url
        finally:
            connections.close_all()

    with ThreadPoolExecutor(len(tabs)) as pool:
        assert len(set(pool.map(send, tabs))) == 1
    assert (Entry.objects.count(), len(table.records("roll")), table.sheet(table.ines).condition.hero_points) == (
        1,
        1,
        9,
    )


@pytest.mark.logs_errors
def test_a_crash_while_rolling_loses_no_post_and_the_sweep_uses_the_same_seal(table, monkeypatch):
    with monkeypatch.context() as broken:
        broken.setattr("combat.checks._record", lambda *args: 1 / 0)
        page = table.post(table.ana, text="I jump.", action="roll", dice="1d20")
    assert "I jump. The dice are about to fall" in page.text(".post")
    assert table.records("roll") == []
    sweep()
    assert (len(table.records("seal")), table.verify(table.ana).checked, Action.objects.get().due_at) == (1, 1, None)


def test_the_exact_chance_is_shown_before_rolling(table):
    changes = {"action": "check", "check-trait": "skill:Knife", "check-hero_points": "3"}
    odds = table.ana.open(table.scene).press("What will this roll?", changes).text("#odds")
    assert odds == "Check d20−3 12 or less 75 %"


def test_the_dice_page_credits_a_roll_with_no_character_to_its_member(table):
    table.ana.open(table.campaign).follow("Off topic").press("Post", {"action": "roll", "dice": "d6"})
    page = table.bea.open(table.url("dice"))
    assert (page.text(".card b"), page.text(".tally b")) == ("ana", "ana · 1d6")
