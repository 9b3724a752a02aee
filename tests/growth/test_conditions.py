"""Conditions: set by the GM, or by failing a requested roll."""

import pytest

from campaigns.models import Entry
from rules_core.growth.amounts import Amount
from rules_core.growth.features import Bonus, Feature
from tests.growth.steps import award, counter, fresh, give_features, names, quantities, refused


def set_condition(table, character, key, **more):
    return table.gm.open(character).follow("Set a condition").press("Set it", {"condition": key} | more)


def test_a_condition_is_seen_by_all_counts_in_checks_and_is_cleared_once(table):
    table.write("Rain.")
    set_condition(table, table.ines, "condition:shocked")
    assert "Shocked until a rest" in table.bea.open(table.ines).text()
    assert "A condition for Inés: Shocked (until a rest)." in table.bea.open(table.scene).text()
    assert "Shocked" in table.post(table.ana, action="check").text(".card")

    tabs = [table.gm.open(table.ines) for _tab in range(2)]
    tabs[0].press("Clear it")
    assert "already ended" in tabs[1].press("Clear it").text()
    assert names(table.ines) == []


def test_a_player_cannot_edit_a_condition_away(table):
    set_condition(table, table.ines, "condition:shocked")
    table.ana.send(table.url("feature", table.ines.uid) + "?key=condition:shocked", {"delete": "1"})
    assert names(table.ines) == ["Shocked"]


def test_a_hidden_creatures_condition_is_told_to_nobody(table):
    table.write("Rain.")
    set_condition(table, table.character("Shadow", hidden=True), "condition:blinded")
    assert "Blinded" in table.gm.open(table.scene).text()
    assert "Blinded" not in table.ana.open(table.scene).html


@pytest.mark.parametrize(
    ("changes", "field"),
    [
        ({"condition": "another"}, "name"),
        ({"lasts": "rounds", "rounds": ""}, "rounds"),
        ({"characters": []}, "characters"),
    ],
)
def test_a_condition_that_lacks_something_is_refused_beside_it(table, changes, field):
    assert refused(table.gm.open(table.ines).follow("Set a condition"), "Set it", changes, field)


def test_a_timed_condition_is_on_the_tracker_for_its_whole_rounds(table):
    table.orders(table.ghoul, action="guard")
    table.start_fight()
    desk = table.gm.open(table.url("desk", table.fight.uid))
    given = {"condition": "another", "name": "Dizzy", "lasts": "rounds", "rounds": "2", "characters": [table.ines.uid]}
    assert desk.follow("Conditions").press("Set it", given).url == desk.url
    for left in ("2 more rounds", "1 more round"):
        assert f"Dizzy ({left})" in table.bea.open(table.scene).text(".tracker")
        table.guard(table.ana)
        table.guard(table.bea)
    assert "Dizzy" not in table.bea.open(table.scene).text(".tracker")
    assert names(table.ines) == []
    assert table.rebuilt_state() == table.fight.stored_state


def test_a_condition_that_forbids_acting_stops_checks_and_not_rest(table):
    set_condition(table, table.ines, "another", name="Tied up", forbids_acting="on", lasts="rest")
    assert "A condition forbids acting: Tied up" in table.post(table.ana, action="check").text(".error")
    table.post(table.ana, action="rest")
    assert table.post(table.ana, action="check").status == 200


def terror(table, button="Ask", **more):
    page = table.gm.open(table.url("ask_for_rolls", table.scene.uid)).follow("Terror check")
    return page.press(button, more)


def test_a_terror_check_shocks_only_those_who_fail(table, loaded_dice):
    terror(table, **{"check-modifier": "-2"})
    loaded_dice += [9, 8]
    told = table.ana.open(table.scene).press("Roll").text(".post")
    table.bea.open(table.scene).press("Roll")
    assert (names(table.ines), names(table.marga)) == (["Shocked"], [])
    assert "Inés gains a condition: Shocked (until a rest)." in told
    assert "Reason: Terror check The dice" in table.ana.open(table.ines).text()


def test_a_second_chance_takes_back_what_the_failure_brought(table, loaded_dice):
    award(table, 1)
    loaded_dice += [11, 11]
    terror(table, "Roll for them now", **{"failure-counter": "experience", "failure-amount": "-2"})
    assert (names(table.ines), counter(table.ines)) == (["Shocked"], 0)
    table.ana.open(table.scene).press("Spend")
    assert (names(table.ines), counter(table.ines)) == ([], 1)
    assert (names(table.marga), counter(table.marga)) == (["Shocked"], 0)


def test_a_failure_in_a_fight_is_told_once_and_reaches_the_fighter(table, loaded_dice):
    loaded_dice += [5, 4, 3]
    table.start_fight()
    loaded_dice[:] = [15, 1]
    terror(table, "Roll for them now")
    page = table.bea.open(table.scene)
    assert "Shocked" in page.text(".tracker")
    assert page.text(".post").count("gains a condition") == 0
    assert "gains a condition" in page.text()


def test_the_loser_of_an_opposed_roll_has_failed(samurai, loaded_dice):
    loaded_dice += [2, 2, 9, 9]
    given = {"about": "Stare", "against": samurai.ghoul.uid, "characters": [samurai.ines.uid], "check-skill": ""}
    given |= {"check-tn": "", "failure-counter": "honor", "failure-amount": "-0,3"}
    samurai.gm.open(samurai.url("ask_for_rolls", samurai.scene.uid)).press("Roll for them now", given)
    assert counter(samurai.ines, "honor") == 4.7
    assert "Honor" not in samurai.bea.open(samurai.scene).text()


@pytest.mark.parametrize(
    ("changes", "field", "cause"),
    [
        ({"secret": "on"}, "failure-condition", "secret roll's result"),
        ({"check-tn": ""}, "failure-condition", "cannot fail"),
        ({"failure-counter": "glory"}, "failure-amount", "by how much"),
        ({"failure-counter": "experience", "failure-amount": "0.5"}, "failure-amount", "whole numbers"),
    ],
)
def test_a_consequence_that_cannot_be_is_refused(samurai, changes, field, cause):
    page = samurai.gm.open(samurai.url("ask_for_rolls", samurai.scene.uid))
    given = {"about": "Fear", "check-tn": "20", "failure-condition": "condition:shocked"}
    assert cause in refused(page, "Ask", given | changes, field)


def test_a_requested_roll_can_tick_what_its_roller_has(table, loaded_dice):
    charm = Feature("Charm", "item", bonuses=(Bonus("check", Amount(5), chosen=True),), limit="item")
    give_features(table, table.ines, charm)
    terror(table)
    terror(table)
    assert "Charm" not in table.bea.open(table.scene).html
    page = table.ana.open(table.scene)
    loaded_dice.append(14)
    again = page.press("Roll", {"invoke": ["Charm"]})
    assert quantities(table.ines) == {"Charm": 0}
    assert [each.name for each in fresh(table.ines).sheet.features] == ["Charm"]

    url, data = again.form("Roll")
    posts = Entry.objects.count()
    assert "no longer available" in table.ana.send(url, data | {"invoke": "Charm"}).text()
    assert Entry.objects.count() == posts
