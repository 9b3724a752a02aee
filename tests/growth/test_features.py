"""Writing techniques, on a sheet and in the catalogue, and their reaching the dice."""

import json

import pytest
from django.urls import reverse

from campaigns.catalogue import catalogue_of
from rules_core.growth.amounts import Amount
from rules_core.growth.features import Bonus, Feature, find
from tests.factories import GmFactory
from tests.growth.steps import AIM, fresh, give_features, names, refused
from tests.visitor import Visitor

GUNMAN = {"name": "Steady", "bonuses-0-amount": "+1g0", "bonuses-0-only_with": "knives"}


def write(table, changes, visitor=None):
    return (visitor or table.ana).open(table.url("feature", table.ines.uid)).press("Save", changes)


def entry(table, name):
    return table.gm.open(table.url("catalogue")).follow(name)


def test_a_technique_is_read_back_and_adds_its_die_by_name(samurai):
    before = samurai.ana.open(samurai.url("feature", samurai.ines.uid)).press("Read it back", GUNMAN | {"name": ""})
    assert before.text("#read-back") == "+1k0 to attack rolls with Knives."
    assert names(samurai.ines) == []

    assert "+1k0 to attack rolls with Knives." in write(samurai, GUNMAN).text("#talents")
    samurai.start_fight()
    odds = samurai.ana.open(samurai.scene).text("#odds")
    assert "6k2" in odds
    assert "Steady" in odds
    samurai.post(samurai.ana, action="plan")
    samurai.post(samurai.bea, action="plan")

    assert "Steady" in samurai.bea.open(samurai.scene).text(".results")
    assert "Steady" in json.dumps(samurai.ledger(samurai.bea))
    assert samurai.verify(samurai.bea).checked


@pytest.mark.parametrize(
    ("changes", "field", "cause"),
    [
        ({"bonuses-0-amount": "+1k"}, "bonuses-0-amount", "Write dice rolled and kept"),
        ({"bonuses-0-amount": ""}, "bonuses-0-amount", "Write dice rolled and kept"),
        ({"bonuses-0-to": "reduction"}, "bonuses-0-amount", "takes no dice"),
        ({"bonuses-0-only_with": "Knivs"}, "bonuses-0-only_with", "“Knivs” is not a known skill"),
        ({"name": " "}, "name", "Give it a name"),
        ({"name": "DEAD AIM"}, "name", "already something called"),
        ({"limit": "fight"}, "limit", "A limit counts ticks"),
        ({"limit": "item", "bonuses-0-chosen": "on"}, "limit", "Only an item"),
        ({"kind": "condition"}, "kind", "no longer available"),
    ],
)
def test_a_bad_technique_is_refused_beside_its_field(samurai, changes, field, cause):
    give_features(samurai, samurai.ines, AIM)
    page = samurai.ana.open(samurai.url("feature", samurai.ines.uid))
    assert cause in refused(page, "Save", GUNMAN | changes, field)


def test_saving_again_after_back_makes_one_technique(samurai):
    write(samurai, GUNMAN)
    assert write(samurai, GUNMAN).status == 200
    assert names(samurai.ines) == ["Steady"]


@pytest.mark.parametrize(("route", "box"), [("catalogue_entry", "text"), ("new_npc", "description")])
def test_a_form_that_is_changed_and_sent_again_after_back_loses_nothing(table, route, box):
    url, data = table.gm.open(table.url(route)).form("Save", {"name": "First", box: "A long story"})
    table.gm.send(url, data)
    assert table.gm.send(url, data | {"name": "Second"}).text().count("A long story") == (2 if box == "text" else 1)


def test_two_tabs_keep_each_others_changes_and_what_is_typed_for_a_removed_one(samurai):
    give_features(samurai, samurai.ines, AIM)
    first, second, third = (samurai.ana.open(samurai.ines).follow("Dead aim") for _tab in range(3))
    first.press("Save", {"text": "From my aunt"})
    second.press("Save", {"cost": "4"})
    [saved] = fresh(samurai.ines).sheet.features
    assert (saved.text, saved.cost) == ("From my aunt", 4)

    samurai.ana.open(samurai.ines).follow("Dead aim").press("Yes, remove it")
    assert names(samurai.ines) == []
    third.press("Save", {"text": "A long story"})
    assert fresh(samurai.ines).sheet.features[0].text == "A long story"


def test_orders_tick_only_what_they_are_told_to_and_follow_a_new_name(samurai):
    give_features(samurai, samurai.ines, AIM)
    samurai.ana.open(samurai.url("orders", samurai.ines.uid)).press("Save", {"invoke": ["Dead aim"]})
    samurai.ana.open(samurai.ines).follow("Dead aim").press("Save", {"name": "True aim"})
    assert fresh(samurai.ines).orders.invoke == ("True aim",)
    samurai.ana.open(samurai.url("orders", samurai.ines.uid)).press("Save", {"invoke": []})
    assert fresh(samurai.ines).orders.invoke == ()


def test_a_limited_tick_is_used_up_and_a_rewind_gives_it_back(samurai):
    give_features(samurai, samurai.ines, AIM)
    samurai.start_fight()
    samurai.post(samurai.ana, action="plan", plan_invoke=["Dead aim"])
    samurai.post(samurai.bea, action="plan")
    assert any(row.event["kind"] == "invoked" for row in samurai.fight.log.all())
    assert not samurai.ana.open(samurai.scene).soup.select('[name="plan-invoke"]')

    page = samurai.gm.open(samurai.url("rewind", samurai.fight.uid))
    page.press("Rewind", {"choice": list(page.choices("choice"))[-1], "reason": "Again"})
    assert fresh(samurai.ines).sheet.features[0].uses_left == 1
    assert samurai.rebuilt_state() == samurai.fight.stored_state


def test_a_technique_written_in_mid_fight_counts_at_once_and_all_are_told(samurai):
    samurai.start_fight()
    write(samurai, GUNMAN)
    assert "Steady" in samurai.ana.open(samurai.scene).text("#odds")
    told = samurai.bea.open(samurai.scene).text()
    assert "The bonuses of Inés change." in told
    assert "Steady" not in told


def test_a_new_sheet_picks_from_the_catalogue_against_the_budget(samurai):
    page = samurai.ana.open(samurai.url("new_character"))
    assert page.text("#totals") == "Points spent: 0 of 40"
    chosen = {"name": "Rosa", "sheet-reflexes": "4", "picks-technique": ["technique:steady hand"]}
    chosen |= {"picks-disadvantage": ["disadvantage:bad knee"]}
    url, data = page.form("Save", chosen)
    assert samurai.ana.send(url, data | {"redraw": "1"}).text("#totals") == "Points spent: 29 of 40"

    made = page.press("Save", chosen | {"sheet-agility": "5"})
    assert "Steady hand" in made.text("#talents")
    for_the_gm = samurai.gm.open(made.url).text()
    assert "77 of 40 over budget" in for_the_gm
    assert "Above 4" in for_the_gm


def test_an_edit_unticks_only_what_the_catalogue_offered(samurai):
    catalogue = catalogue_of(samurai.campaign)
    give_features(
        samurai, samurai.ines, AIM, find(catalogue, "advantage:thick hide"), find(catalogue, "condition:shocked")
    )
    page = samurai.ana.open(samurai.url("edit_character", samurai.ines.uid))
    url, data = page.form("Save")
    samurai.ana.send(url, {name: value for name, value in data.items() if not name.startswith("picks-")})
    assert names(samurai.ines) == ["Dead aim", "Thick hide", "Shocked"]
    samurai.ana.open(page.url).press("Save", {"picks-advantage": []})
    assert names(samurai.ines) == ["Dead aim", "Shocked"]


def test_a_secret_entry_is_the_gms_alone(table):
    secret = {"name": "Mark of Samael", "kind": "item", "is_secret": "on", "bonuses-0-amount": "+2"}
    table.gm.open(table.url("catalogue_entry")).press("Save", secret)
    uid = table.ines.uid
    for url in (table.url("catalogue"), table.url("new_character"), table.url("advance", uid), table.url("stash")):
        assert "Samael" not in table.ana.open(url).html
    assert "Samael" not in table.ana.open(table.ines).html
    table.ana.open(table.ines).press("Add", {"item": "Mark of Samael"})
    assert fresh(table.ines).sheet.features[0].bonuses == ()
    table.gm.open(table.marga).press("Add", {"item": "mark of samael"})
    assert fresh(table.marga).sheet.features == (Feature("Mark of Samael", "item", "", (Bonus("attack", Amount(2)),)),)


def test_the_catalogue_takes_a_skill_that_no_sheet_has_only_when_told_to(table):
    page, given = table.gm.open(table.url("catalogue_entry")), {"name": "Pilot", "bonuses-0-amount": "2"}
    given["bonuses-0-only_with"] = "Zeppelins"
    assert "not a known skill" in refused(page, "Save", given, "bonuses-0-only_with")
    assert "with Zeppelins" in page.press("Save", given | {"any_name": "on"}).text()
    assert entry(table, "Pilot").press("Save", {"cost": "3"}).status == 200


def test_a_change_in_the_catalogue_reaches_the_copies_that_were_not_rewritten(table):
    bandages = find(catalogue_of(table.campaign), "item:bandages")
    table.ana.open(table.ines).press("Add", {"item": "4 bandages"})
    give_features(table, table.marga, Feature("Bandages", "item", "Mine are dirty", bandages.bonuses))
    table.ana.open(table.url("stash")).press("Add", {"item": "bandages x2"})

    entry(table, "Bandages").press("Save", {"name": "Gauze"})

    [gauze] = fresh(table.ines).sheet.features
    assert (gauze.name, gauze.quantity, gauze.bonuses) == ("Gauze", 4, bandages.bonuses)
    assert names(table.marga) == ["Bandages"]
    assert "Gauze ×2" in table.ana.open(table.url("stash")).text()
    entry(table, "Gauze").press("Yes, remove it")
    assert "Gauze" not in table.ana.open(table.url("catalogue")).text()
    assert names(table.ines) == ["Gauze"]


def test_the_whole_table_gets_the_catalogue_in_the_language_that_it_was_made_in(site):
    gm = GmFactory(user__browser_language="es")
    page = Visitor(gm.user, "en").open(reverse("catalogue", args=[gm.campaign.slug])).text()
    assert "Conmocionado" in page
    assert "until a rest" in page


def test_text_that_was_stored_in_the_old_boxes_is_kept_beside_features(samurai):
    edit = samurai.url("edit_character", samurai.ines.uid)
    samurai.ana.open(edit).press("Save", {"sheet-techniques": "+1g0 with firearms"})
    write(samurai, GUNMAN)
    samurai.ana.open(edit).press("Save", {"name": "Inés V."})
    assert "+1g0 with firearms" in samurai.ana.open(samurai.ines).text()
    assert names(samurai.ines) == ["Steady"]
