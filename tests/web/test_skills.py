"""A skill is the same skill in every language."""

import pytest

from campaigns.models import Campaign, Character
from rules_core.codec import dump
from tests.table import Table
from tests.visitor import Visitor


@pytest.fixture
def l5r(site):
    return Table("l5r")


def store(character, **stats):
    """Gives a character a sheet as release 0.1.0 stored it."""
    Character.objects.filter(pk=character.pk).update(stored_sheet={"stats": stats})


def edit(table, changes):
    return table.gm.open(table.url("edit_character", table.ines.uid)).press("Save", changes)


def in_spanish(member):
    return Visitor(member.user, "es")


def test_a_rifle_ticked_in_english_uses_the_spanish_sheets_skill_and_emphasis(l5r, loaded_dice):
    store(l5r.ines, reflexes=3, skills={"Armas de fuego": 3}, emphases={"Armas de fuego": ["Rifle de caza"]})
    page = edit(l5r, {"sheet-armoury": ["hunting rifle"]})
    assert "hunting rifle Attack 6k3" in page.text()
    assert "Armas de fuego" not in page.text()
    spanish = in_spanish(l5r.ana_member).open(l5r.ines).text()
    assert "Armas de fuego (Rifle de caza) 3" in spanish
    assert "Firearms" not in spanish
    stats = l5r.sheet(l5r.ines).stats
    assert stats.skill_pool(stats.weapons[0].skill, "reflexes", using=stats.weapons[0].name).emphasis


@pytest.mark.parametrize("own", ["Hacha", "Axes", "Armas pesadas"])
def test_kults_axe_uses_the_sheets_own_skill(table, own):
    store(table.ines, skills={own: 15})
    edit(table, {"sheet-armoury": ["axe"]})
    stats = table.sheet(table.ines).stats
    assert (stats.skill(stats.weapons[0].skill), len(stats.skills)) == (15, 3)


@pytest.mark.parametrize(("system", "weapon"), [("kult", {"fed": 6}), ("l5r", {"damage": "1k3"})])
def test_a_weapon_is_not_taken_again_in_another_language(site, system, weapon):
    table = Table(system)
    store(table.ines, skills={"Leñador": 3}, weapons=[{"name": "Hacha", "skill": "Leñador"} | weapon])
    edit(table, {"sheet-armoury": ["axe"]})
    stats = table.sheet(table.ines).stats
    assert [weapon.name for weapon in stats.weapons] == ["Hacha"]
    assert stats.skills.keys() - {"dodge", "unarmed", "defense", "meditation"} == {"Leñador"}


@pytest.mark.parametrize("system", ["kult", "l5r"])
def test_the_skill_for_a_weapon_can_be_chosen(site, system):
    table = Table(system)
    store(table.ines, skills={"Leñador": 3})
    form = table.gm.open(table.url("edit_character", table.ines.uid))
    for box in ("sheet-armoury_skill", "sheet-weapons-0-skill"):
        offered = form.soup.find(id=form.soup.select_one(f'[name="{box}"]')["list"])
        assert [option["value"] for option in offered.select("option")] == ["Leñador", "Unarmed"]
    refused = form.press("Save", {"sheet-armoury": ["axe"], "sheet-armoury_skill": "Tala"})
    assert "“Tala” is not among the skills" in refused.error_beside("sheet-armoury_skill")
    refused.press("Save", {"sheet-armoury_skill": "lenador"})
    stats = table.sheet(table.ines).stats
    assert (stats.weapons[0].skill, "heavy_weapons" in stats.skills) == ("Leñador", False)


def test_a_skill_cannot_be_listed_in_two_languages(table):
    store(table.ines, skills={"Armas de fuego": 12})
    for twin in ("armas de FUEGO", "Firearms", "Esquivar"):
        page = edit(table, {"sheet-skills-1-name": twin, "sheet-skills-1-value": "1"})
        assert "already on the sheet" in page.error_beside("sheet-skills-1-name")


@pytest.mark.parametrize("system", ["kult", "l5r"])
def test_a_ready_made_character_has_the_same_skills_in_either_language(site, system):
    table, start = Table(system), {"kult": "detective", "l5r": "officer"}[system]
    url = table.url("new_character") + f"?from={start}"
    table.ana.open(url).press("Save", {"name": "Ann"})
    in_spanish(table.bea_member).open(url).press("Guardar", {"name": "Ana"})
    english, spanish = (Character.objects.get(name=name).sheet.stats for name in ("Ann", "Ana"))
    assert (english.skills, english.weapons[0].skill) == (spanish.skills, spanish.weapons[0].skill)


def test_an_armoury_saved_in_spanish_stays_the_same_armoury(l5r):
    before = dump(l5r.campaign.rules)
    assert in_spanish(l5r.gm_member).open(l5r.url("house_rules")).press("Guardar").status == 200
    assert dump(Campaign.objects.get().rules) == before
    assert "hunting rifle 3k3" in l5r.gm.open(l5r.url("edit_character", l5r.ines.uid)).text()


def test_a_weapon_that_the_gm_names_is_not_run_through_the_catalogue(l5r):
    l5r.gm.open(l5r.url("house_rules")).press("Save", {"weapons-0-name": "Dice"})
    assert "Dice 0g2" in in_spanish(l5r.ana_member).open(l5r.url("edit_character", l5r.ines.uid)).text()


@pytest.mark.parametrize(("one", "other"), [("Armas de fuego", "Firearms"), ("Investigación", "investigacion")])
def test_a_requested_check_finds_the_skill_on_every_sheet(table, one, other):
    store(table.ines, skills={one: 14})
    store(table.marga, skills={other: 9})
    page = table.gm.open(table.url("ask_for_rolls", table.scene.uid))
    listed = [value for value, label in page.choices("check-trait").items() if label in (one, other)]
    assert len(listed) == 1
    url, data = page.form("Ask", {"check-trait": listed[0], "about": "A shot"})
    table.gm.send(url, data | {"at_once": ""})
    cards = table.gm.open(table.scene).text(".card")
    assert all(f"{page.choices('check-trait')[listed[0]]} {rank}" in cards for rank in (14, 9))


@pytest.mark.parametrize(
    ("system", "box", "shown"),
    [("kult", {"check_trait": "skill:Cuchillos"}, "Knives 4"), ("l5r", {"check_skill": "Cuchillos"}, "Knives 4k0")],
)
def test_a_page_from_before_skills_had_keys_still_rolls_them(site, system, box, shown):
    table = Table(system)
    store(table.ines, skills={"Cuchillos": 4})
    assert shown in table.post(table.ana, action="check", **box).text(".card")
