"""A sheet's first screen, and editing it by section."""

from dataclasses import replace
from urllib.parse import parse_qs, urlsplit

import pytest

from rules_l5r.skill_traits import trait_for
from tests.table import Table


@pytest.fixture
def samurai(site):
    return Table("l5r")


def test_a_tap_on_a_skill_starts_its_check_and_rolls_nothing_yet(table):
    page = table.ana.open(table.ines).follow("Knife")
    assert (page.value("action"), page.value("check-trait"), table.records("roll")) == ("check", "skill:Knife", [])
    assert page.text("#summary").startswith("Check: Knife")
    assert "Inés rolls Knife" in page.press("Post").text(".post")


def test_an_l5r_skill_starts_with_its_trait(samurai):
    page = samurai.ana.open(samurai.ines).follow("Knives")
    assert (page.value("check-skill"), page.value("check-trait")) == ("knives", "agility")
    assert page.text("#summary").startswith("Check: Knives")


def test_a_tap_keeps_the_story_that_was_being_written(table):
    _url, typed = table.ana.open(table.scene).form("Post", {"text": "I listen."})
    table.ana.send(table.url("draft", table.scene.uid), typed)
    assert table.ana.open(table.ines).follow("Perception").value("text") == "I listen."


def test_the_gm_rolls_as_the_npc_that_was_tapped(table):
    link = table.gm.open(table.ghoul).soup.select_one(".tiles a")
    assert parse_qs(urlsplit(link["href"]).query)["as"] == [table.ghoul.uid]


def test_a_check_that_the_sheet_no_longer_has_opens_the_plain_form(table):
    page = table.ana.open(table.scene.get_absolute_url() + "?check=skill:Gone%00")
    assert (page.status, page.value("action")) == (200, "check")


@pytest.mark.parametrize("system", ["kult", "l5r"])
def test_saving_one_section_leaves_the_others_as_they_were(site, system):
    table = Table(system)
    url = table.url("edit_character", table.ines.uid)
    table.ana.open(url).press("Save")
    before = table.sheet(table.ines)
    table.ana.open(url + "?section=traits").press("Save", {"sheet-agility": "4"})
    assert table.sheet(table.ines) == replace(before, stats=replace(before.stats, agility=4))


@pytest.mark.parametrize(
    ("typed", "trait"), [("Sigilo", "agility"), ("INVESTIGACION", "perception"), ("Go", "intelligence")]
)
def test_a_new_skill_gets_a_sensible_trait(samurai, typed, trait):
    form = samurai.ana.open(samurai.ines).follow("Add or edit")
    form.press("Save", {"sheet-skills-1-name": typed, "sheet-skills-1-value": "2"})
    sheet = samurai.sheet(samurai.ines)
    (skill,) = sheet.stats.skills.keys() - {"defense", "knives", "meditation", "unarmed"}
    assert trait_for(sheet, skill) == trait


def test_a_skills_own_trait_is_kept_and_rolled(samurai):
    samurai.ana.open(samurai.ines).follow("Add or edit").press("Save", {"sheet-skills-0-trait": "perception"})
    assert samurai.ana.open(samurai.ines).follow("Knives").value("check-trait") == "perception"
