import pytest

from campaigns.models import Character

SHEET = {
    "name": "Quique",
    "sheet-agility": "16",
    "sheet-skills-0-name": "Cuchillería",
    "sheet-skills-0-value": "14",
    "sheet-weapons-0-name": "navaja",
    "sheet-weapons-0-skill": " CUCHILLERIA ",
    "sheet-weapons-0-fed": "5",
    "sheet-dark_secret": "I left the gas on",
}


def test_a_new_sheet_shows_its_derived_values_and_orders(table):
    page = table.ana.open(table.url("new_character")).press("Save", SHEET)
    for shown in ("Actions per round 3", "Initiative bonus +4", "Damage bonus +2", "navaja Cuchillería 14 · FED 5"):
        assert shown in page.text()
    assert "Spend up to 10 hero points to avoid death." in page.text()


@pytest.mark.parametrize(
    ("name", "value", "field", "cause"),
    [
        ("sheet-agility", "0", "sheet-agility", "greater than or equal to 1"),
        ("sheet-agility", "many", "sheet-agility", "whole number"),
        ("sheet-weapons-0-skill", "Espada", "sheet-weapons-0-skill", "“Espada” is not among the skills"),
        ("sheet-weapons-0-fed", "", "sheet-weapons-0-fed", "required"),
        ("sheet-skills-0-name", "dodge", "sheet-skills-0-name", "already on the sheet"),
        ("sheet-skills-1-value", "12", "sheet-skills-1-name", "Give this row a name"),
        ("name", "\u200b ", "name", "required"),
        ("name", "a\0b", "name", "Null characters"),
    ],
)
def test_a_bad_sheet_is_refused_beside_the_field_and_keeps_the_rest(table, name, value, field, cause):
    page = table.ana.open(table.url("new_character")).press("Save", SHEET | {name: value})
    assert cause in page.error_beside(field)
    assert page.value("sheet-dark_secret") == "I left the gas on"
    assert Character.objects.count() == 3


def test_more_rows_keeps_what_was_typed_and_saves_nothing(table):
    page = table.ana.open(table.url("new_character")).press("Add a skill", SHEET)
    assert (page.value("sheet-skills-3-name"), page.value("sheet-skills-0-value")) == ("", "14")
    assert Character.objects.count() == 3


def test_saving_a_sheet_untouched_changes_nothing_in_either_language(table):
    before = table.sheet(table.ines)
    page = table.ana.open(table.url("edit_character", table.ines.uid))
    page.press("Save").press("Español").follow("Editar la ficha").press("Guardar")
    assert table.sheet(table.ines) == before


def test_only_its_player_and_the_gm_read_a_sheet(table):
    url = table.ana.open(table.url("new_character")).press("Save", SHEET).url
    assert "I left the gas on" in table.gm.open(url).html
    assert "I left the gas on" not in table.bea.open(url).html
    assert table.bea.open(url + "edit/").status == 404


def test_the_gm_edits_wounds_and_awards_points_and_a_fight_follows(table):
    table.start_fight()
    url = table.url("condition", table.ines.uid)
    assert table.ana.open(url).status == 404
    assert "5 of these make one" in table.gm.open(url).press("Save", {"scratches": "5"}).error_beside("scratches")
    table.gm.open(url).press("Save", {"serious": "1", "hero_points": "13", "reason": "Well played"})
    page = table.ana.open(table.scene)
    assert page.text(".tracker .own .gauge .unseen") == "1 serious wound 13 hero points"
    assert "1 action " in page.text(".tracker .own")


def test_a_stale_wounds_form_does_not_undo_what_happened_meanwhile(table):
    url = table.url("condition", table.ines.uid)
    stale = table.gm.open(url)
    table.gm.open(url).press("Save", {"light": "2", "reason": "A fall"})
    stale.press("Save", {"hero_points": "12", "reason": "Well played"})
    condition = table.sheet(table.ines).condition
    assert (condition.wounds.light, condition.hero_points) == (2, 12)
