"""Counters, awards, and spending experience."""

import pytest

from campaigns.models import Purchase
from tests.factories import SceneFactory
from tests.growth.steps import award, buy, counter, fresh, names, option, refused
from tests.visitor import Visitor


@pytest.fixture
def begun(samurai):
    """A table whose scene has a post, so that there is somewhere to tell things."""
    samurai.write("Rain.")
    return samurai


def test_a_party_award_is_one_step_and_each_player_reads_only_their_own(begun):
    award(begun, 5)
    assert (counter(begun.ines), counter(begun.marga)) == (5, 5)
    assert begun.ana.open(begun.scene).text(".site-notice") == "Experience +5 for Inés. Reason: The cellar"
    assert "Experience" not in begun.bea.open(begun.ines).text()
    assert "gm" in begun.ana.open(begun.url("character_history", begun.ines.uid)).text(".list")


def test_a_public_counter_is_seen_by_all_with_its_decimals(begun):
    award(begun, "0,5", counter="glory")
    assert begun.ana.open(begun.scene).text(".site-notice") == "Glory +0.5 for Inés and Marga. Reason: The cellar"
    seen = begun.bea.open(begun.ines).text()
    assert "Glory 1.5" in seen
    assert "Honor" not in seen
    assert "Gloria 1,5" in Visitor(begun.bea.user, "es").open(begun.ines).text()


@pytest.mark.parametrize(
    ("typed", "value"), [("+2", 7), (" − 1,5 ", 3.5), ("–.5", 4.5), ("0'5", 5.5), ("２", 7), ("1.50", 6.5), ("-7", -2)]
)
def test_an_amount_is_read_as_people_type_it(begun, typed, value):
    award(begun, typed, begun.ines, counter="honor")
    assert (counter(begun.ines, "honor"), counter(begun.marga, "honor")) == (value, 5)


@pytest.mark.parametrize(
    ("changes", "field", "cause"),
    [
        ({"amount": "0"}, "amount", "changes nothing"),
        ({"amount": "1.5"}, "amount", "Experience takes whole numbers"),
        ({"amount": "0.25", "counter": "honor"}, "amount", "Honor takes one decimal"),
        ({"amount": "1.000"}, "amount", "no thousands separator"),
        ({"amount": "3 PX"}, "amount", "Write a number"),
        ({"amount": "-"}, "amount", "Write a number"),
        ({"amount": "9" * 9}, "amount", "The most is"),
        ({"amount": "-1"}, "amount", "Inés has 0, and cannot be left with −1"),
        ({"characters": []}, "characters", "Tick at least one"),
        ({"reason": ""}, "reason", "required"),
    ],
)
def test_a_bad_award_is_refused_beside_its_field(begun, changes, field, cause):
    page = begun.gm.open(begun.url("award"))
    assert cause in refused(page, "Award it", {"amount": "2", "reason": "Why not"} | changes, field)


def test_an_award_sent_twice_counts_once_and_a_value_can_be_set(begun):
    sent = begun.gm.open(begun.url("award")).form("Award it", {"amount": "3", "reason": "Twice"})
    begun.gm.send(*sent)
    begun.gm.send(*sent)
    assert counter(begun.ines) == 3
    award(begun, "6.5", begun.ines, counter="honor", sets="on")
    assert counter(begun.ines, "honor") == 6.5


def test_the_gm_defines_changes_and_removes_a_counter(table):
    new = table.gm.open(table.url("new_counter"))
    assert "already something" in refused(new, "Save", {"name": "experience"}, "name")
    assert "whole numbers" in refused(new, "Save", {"name": "Debt", "start": "0.5"}, "start")
    listed = new.press("Save", {"name": "Debt", "decimals": "2", "start": "-12,25"})
    assert "Debt −12.25" in table.ana.open(table.ines).text()
    assert "Debt" not in table.bea.open(table.ines).text()
    listed.follow("Debt").press("Save", {"is_public": "on"})
    assert "Debt −12.25" in table.bea.open(table.ines).text()
    listed.follow("Debt").press("Yes, remove it")
    assert "Debt" not in table.ana.open(table.ines).text()
    table.gm.send(table.url("edit_counter", "experience"), {"delete": "1"})
    assert "Experiencia" in Visitor(table.ana.user, "es").open(table.ines).text()


def test_every_rank_on_the_way_is_paid_and_the_history_says_by_whom(begun):
    award(begun, 30)
    shown = buy(begun, begun.ana, begun.ines, "Reflexes 2 → 3 · costs 12", "What does it cost?", ranks="2")
    assert shown.text("#price") == "Reflexes 2 → 4 costs 28 , which leaves 2."
    assert counter(begun.ines) == 30

    buy(begun, begun.ana, begun.ines, "Reflexes", ranks="2")
    assert (fresh(begun.ines).sheet.stats.reflexes, counter(begun.ines)) == (4, 2)
    latest = begun.gm.open(begun.url("character_history", begun.ines.uid)).text(".list li:first-child")
    assert latest.startswith("Inés spends 28 experience on Reflexes 2 → 4. ana ·")
    assert latest.endswith("Experience: 2")
    assert "Reflexes" not in begun.bea.open(begun.scene).text(".site-notice")


def test_skills_emphases_and_techniques_can_be_bought(begun):
    award(begun, 9)
    buy(begun, begun.ana, begun.ines, "A new skill", skill="Sigilo", ranks="2")
    buy(begun, begun.ana, begun.ines, "An emphasis", skill="knives", emphasis="Tantō")
    buy(begun, begun.ana, begun.ines, "Steady hand")
    stats = fresh(begun.ines).sheet.stats
    assert (stats.skill("Sigilo"), stats.emphases_in("Knives"), names(begun.ines)) == (2, ("Tantō",), ["Steady hand"])
    assert counter(begun.ines) == 0


@pytest.mark.parametrize(
    ("start", "more", "field", "cause"),
    [
        ("Void", {}, "what", "It costs 18 experience, and Inés has 15 to spend."),
        ("Knives", {"ranks": "9"}, "ranks", "cannot go above 10"),
        ("A new skill", {}, "skill", "Name the skill"),
        ("A new skill", {"skill": "KNIVES"}, "skill", "already on the sheet"),
        ("An emphasis", {"skill": "Sailing", "emphasis": "Junks"}, "skill", "needs a rank"),
        ("An emphasis", {"skill": "Knives"}, "emphasis", "Name one emphasis"),
        ("Choose", {}, "what", "Choose what to buy"),
    ],
)
def test_a_bad_purchase_is_refused_beside_its_field(begun, start, more, field, cause):
    award(begun, 15)
    page = begun.ana.open(begun.url("advance", begun.ines.uid))
    assert cause in refused(page, "Buy it", {"what": option(page, "what", start)} | more, field)


def test_a_second_tab_spends_neither_on_the_same_rank_nor_what_is_gone(begun):
    award(begun, 15)
    tab = begun.ana.open(begun.url("advance", begun.ines.uid))
    buy(begun, begun.ana, begun.ines, "Knives")
    assert "already bought" in refused(tab, "Buy it", {"what": option(tab, "what", "Knives")}, "what")
    assert "has 11 to spend" in refused(tab, "Buy it", {"what": option(tab, "what", "Agility")}, "what")


def test_kult_pays_a_point_a_rank(table):
    award(table, 3)
    buy(table, table.ana, table.ines, "knife", ranks="3")
    assert (fresh(table.ines).sheet.stats.skill("Knife"), counter(table.ines)) == (15, 0)


@pytest.fixture
def asked(begun):
    """Inés has 15 points, and has asked for a rank that costs 12."""
    begun.gm.open(begun.url("counters")).press("Have purchases wait for me")
    award(begun, 15)
    buy(begun, begun.ana, begun.ines, "Agility", "Ask the GM")
    return begun


def test_a_purchase_waits_on_the_gm_with_its_cost_set_aside(asked):
    assert (fresh(asked.ines).sheet.stats.agility, counter(asked.ines)) == (2, 15)
    for url in ("/", "/desk/"):
        assert "A purchase by Inés" in asked.gm.open(url).text()
    for url in ("/", asked.campaign, asked.ines):
        assert "urchase" not in asked.bea.open(url).text()
    page = asked.ana.open(asked.url("advance", asked.ines.uid))
    assert "already waits" in refused(page, "Ask the GM", {"what": option(page, "what", "Agility")}, "what")
    assert "has 3 to spend" in refused(page, "Ask the GM", {"what": option(page, "what", "Knives")}, "what")
    decision = asked.url("decide_purchase", asked.ines.uid, Purchase.objects.get().uid)
    assert asked.ana.send(decision, {"approve": "1"}).status == 404

    tabs = [asked.gm.open(asked.campaign) for _tab in range(2)]
    tabs[0].press("Approve")
    assert "no longer waits" in tabs[1].press("Approve").text()
    assert (fresh(asked.ines).sheet.stats.agility, counter(asked.ines)) == (3, 3)
    assert "A purchase by" not in asked.gm.open("/").text()


def test_a_purchase_that_is_declined_or_withdrawn_costs_nothing(asked):
    asked.gm.open(asked.ines).follow("Decline").press("Decline", {"reason": "Find a teacher"})
    assert "Find a teacher" in asked.ana.open(asked.scene).text()
    buy(asked, asked.ana, asked.ines, "Agility", "Ask the GM").press("Withdraw it")
    assert (fresh(asked.ines).sheet.stats.agility, counter(asked.ines), Purchase.objects.count()) == (2, 15, 0)


def test_an_approval_looks_at_the_sheet_as_it_is_now(asked):
    award(asked, -10, asked.ines)
    assert "has 5 to spend" in asked.gm.open(asked.campaign).press("Approve").text()
    award(asked, 10, asked.ines)
    asked.gm.open(asked.url("edit_character", asked.ines.uid)).press("Save", {"sheet-agility": "3"})
    assert "already at 3" in asked.gm.open(asked.campaign).press("Approve").text()
    assert counter(asked.ines) == 15


def test_the_history_holds_edits_from_before_and_after_approval_a_page_at_a_time(begun):
    edit = begun.url("edit_character", begun.ines.uid)
    begun.ana.open(edit).press("Save", {"sheet-agility": "3"})
    begun.gm.open(begun.ines).press("Approve the sheet")
    begun.ana.open(edit).press("Save", {"picks-advantage": ["advantage:thick hide"]})
    for _award in range(29):
        award(begun, 1, begun.ines)

    first = begun.ana.open(begun.ines).follow("All of it")
    assert "Thick hide: – → Advantage · cost 4" in first.text(".list li:last-child")
    assert "Agility: 2 → 3" in first.follow("Older").text(".list")
    assert "Budget" not in begun.gm.open(begun.ines).text()


def test_an_award_that_is_reworded_after_back_asks_before_paying_again(begun):
    page = begun.gm.open(begun.url("award"))
    page.press("Award it", {"amount": "3", "reason": "The celar"})
    warned = page.press("Award it", {"amount": "3", "reason": "The cellar"})
    assert ("The celar" in warned.text(".error"), counter(begun.ines)) == (True, 3)
    warned.press("Award it")
    assert counter(begun.ines) == 6


def test_what_happens_in_a_limited_scene_is_told_there(begun):
    secret = SceneFactory(campaign=begun.campaign, audience=begun.ines.uid)
    given = {"counter": "glory", "amount": "-0.5", "reason": "Poison"}
    begun.gm.open(secret).follow("Award").press("Award it", given)
    begun.write("Elsewhere.")
    begun.gm.open(secret).follow("Set a condition").press("Set it", {"characters": [begun.ines.uid]})
    asked = {"about": "Guilt", "check-tn": "200", "failure-counter": "glory", "failure-amount": "-0.1"}
    begun.gm.open(secret).follow("Ask for rolls").press("Roll for them now", asked)

    assert begun.bea.open(begun.scene).text(".site-notice") == ""
    told = begun.ana.open(secret).text(".site-notice")
    assert all(word in told for word in ("Poison", "Shocked", "Glory −0.1"))


def test_a_player_who_is_given_an_npc_reads_none_of_its_past(table):
    edit = table.url("edit_character", table.ghoul.uid)
    for secret in ("The traitor", ""):
        table.gm.open(edit).press("Save", {"sheet-dark_secret": secret})
    table.gm.open(table.url("reassign", table.ghoul.uid)).press("Save", {"player": table.ana_member.uid})
    for url in (table.ghoul, table.url("character_history", table.ghoul.uid)):
        assert "traitor" in table.gm.open(url).html
        assert "traitor" not in table.ana.open(url).html
