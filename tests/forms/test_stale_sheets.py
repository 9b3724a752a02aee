"""Two people with the same sheet open. The guard is the same for every form; a sheet has every kind of box."""

import pytest

from campaigns.models import Character
from tests.table import Table


def open_sheet(table, visitor):
    return visitor.open(table.url("edit_character", table.ines.uid))


def skill_row(page, name):
    return page.soup.select_one(f'[name^="sheet-skills-"][value="{name}"]')["name"].removesuffix("name")


def add_skill(page, name, value):
    row = page.soup.select_one('[name^="sheet-skills-"][name$="-name"]:not([value])')["name"].removesuffix("name")
    return {f"{row}name": name, f"{row}value": value}


@pytest.mark.parametrize("system", ["kult", "l5r"])
def test_a_biography_saved_from_an_old_page_keeps_the_strength_that_the_gm_raised(site, system):
    table = Table(system)
    Character.objects.update(approved=True)
    old = open_sheet(table, table.ana)
    open_sheet(table, table.gm).press("Save", {"sheet-strength": "7"})

    shown = old.press("Save", {"sheet-biography": "Born in Cádiz."})

    sheet = table.sheet(table.ines)
    assert (sheet.stats.strength, sheet.biography) == (7, "Born in Cádiz.")
    assert shown.text().count("Strength:") == 1


def test_a_box_that_both_changed_shows_both_versions_and_the_second_save_decides(table):
    old = open_sheet(table, table.ana)
    open_sheet(table, table.gm).press("Save", {"sheet-biography": "A nun.\r\nFrom Lugo.", "sheet-strength": "7"})

    refused = old.press("Save", {"sheet-biography": "A nurse.", "name": "Inés Roa"})

    assert refused.status == 400
    assert "Biography" in refused.text(".notice.error")
    assert refused.error_beside("sheet-biography") == "Changed meanwhile to: A nun.\nFrom Lugo."
    assert refused.value("sheet-biography") == "A nurse."
    assert table.sheet(table.ines).biography == "A nun.\nFrom Lugo."

    refused.press("Save")
    saved = Character.objects.get(pk=table.ines.pk)
    assert (saved.name, saved.sheet.biography, saved.sheet.stats.strength) == ("Inés Roa", "A nurse.", 7)


def test_the_same_change_by_both_is_no_clash(table):
    old = open_sheet(table, table.ana)
    open_sheet(table, table.gm).press("Save", {"sheet-strength": "7"})
    assert old.press("Save", {"sheet-strength": " 7"}).status == 200


def test_asking_for_more_rows_does_not_settle_a_clash(table):
    old = open_sheet(table, table.ana)
    open_sheet(table, table.gm).press("Save", {"sheet-strength": "7"})
    longer = old.press("Add a skill", {"sheet-strength": "8"})
    assert longer.press("Save").error_beside("sheet-strength") == "Changed meanwhile to: 7"


@pytest.mark.parametrize("system", ["kult", "l5r"])
def test_rows_are_matched_by_name_though_they_have_moved(site, system):
    table = Table(system)
    old, other = open_sheet(table, table.ana), open_sheet(table, table.gm)
    knife = skill_row(old, "Knife" if system == "kult" else "Knives")
    other.press("Save", add_skill(other, "Alquimia", "4"))

    old.press("Save", add_skill(old, "Zurcir", "2") | {f"{knife}value": "9"})

    stats = table.sheet(table.ines).stats
    assert (stats.skills["Alquimia"], stats.skills["Zurcir"], stats.skill(stats.weapons[0].skill)) == (4, 2, 9)


def test_two_boxes_of_one_row_are_merged_and_one_box_clashes(table):
    first, second, third = (open_sheet(table, table.ana) for _tab in range(3))
    first.press("Save", {"sheet-weapons-0-fed": "9"})
    second.press("Save", {"sheet-weapons-0-size": "large"})
    weapon = table.sheet(table.ines).stats.weapons[0]
    assert (weapon.fed, weapon.size) == (9, "large")

    refused = third.press("Save", {"sheet-weapons-0-fed": "3"})
    assert refused.error_beside("sheet-weapons-0-fed") == "Changed meanwhile to: 9"


def test_a_removed_row_stays_removed_unless_the_other_changed_it(table):
    page = open_sheet(table, table.ana)
    page.press("Save", add_skill(page, "Alquimia", "4"))
    remover, idle, changer = (open_sheet(table, table.ana) for _tab in range(3))
    row = skill_row(remover, "Alquimia")
    remover.press("Save", {f"{row}name": "", f"{row}value": ""})

    idle.press("Save", {"sheet-biography": "A nurse."})
    assert "Alquimia" not in table.sheet(table.ines).stats.skills

    refused = changer.press("Save", {f"{row}value": "5"})
    assert "removed" in refused.error_beside(f"{row}name")
    refused.press("Save")
    assert table.sheet(table.ines).stats.skills["Alquimia"] == 5


def test_removing_a_row_that_the_other_changed_brings_it_back_and_says_so(table):
    remover, changer = open_sheet(table, table.ana), open_sheet(table, table.gm)
    changer.press("Save", {"sheet-weapons-0-fed": "9"})

    refused = remover.press("Save", {f"sheet-weapons-0-{box}": "" for box in ("name", "skill", "fed")})

    assert "You removed this row" in refused.error_beside("sheet-weapons-0-name")
    assert refused.value("sheet-weapons-0-fed") == "9"


def test_after_back_a_page_can_change_or_undo_its_own_save(table):
    page = open_sheet(table, table.ana)
    for typed, stored in (("7", 7), ("8", 8), (page.value("sheet-strength"), 10)):
        assert page.press("Save", {"sheet-strength": typed}).status == 200
        assert table.sheet(table.ines).stats.strength == stored


@pytest.mark.parametrize("marks", ["", "[", "[{}, 3]", "\x00"])
def test_a_form_with_no_readable_marks_is_taken_as_sent(table, marks):
    url, data = open_sheet(table, table.ana).form("Save", {"sheet-strength": "7"})
    table.ana.send(url, data | {"sheet-seen": marks})
    assert table.sheet(table.ines).stats.strength == 7
