"""The narration draft tells what stands."""

import pytest

from tests.moments.steps import (
    L5R_HIT,
    condition,
    correct,
    ghoul_attacks_ines,
    ines_attacks_ghoul,
    overrule,
    second_look,
)

WARNING = "The results have changed since this draft was written."


def draft(table):
    return table.gm.open(table.scene.get_absolute_url() + "?draft").value("text")


@pytest.mark.parametrize(
    "lessen",
    [
        lambda table: second_look(table, table.ines, "Overrule it: a light wound"),
        lambda table: correct(table, table.ines, serious="0", light="1"),
    ],
    ids=["second look", "correction"],
)
def test_a_lessened_wound_is_told_as_it_stands(table, loaded_dice, lessen):
    ghoul_attacks_ines(table, loaded_dice, [5, 15], narration_hours=12)
    assert draft(table) == "Ghoul leaves Inés with a serious wound."
    lessen(table)
    assert draft(table) == "Ghoul leaves Inés with a light wound."


def test_another_wound_added_leaves_the_told_one_alone(table, loaded_dice):
    ghoul_attacks_ines(table, loaded_dice, [5, 15], narration_hours=12)
    told = draft(table)
    correct(table, table.ines, scratches="1")
    assert draft(table) == told


def test_a_death_undone_after_the_fight_is_not_told(table, loaded_dice):
    ghoul_attacks_ines(table, loaded_dice, [5, 20], narration_hours=12)
    table.gm.send(table.url("end_fight", table.fight.uid))
    assert "Ghoul strikes Inés down." in draft(table)
    second_look(table, table.ines, "Overrule it: no harm")
    assert draft(table) == "Ghoul attacks in vain."


def test_an_overruled_hit_is_told_as_a_miss(table, loaded_dice):
    ghoul_attacks_ines(table, loaded_dice, [5, 18], hero_points="spend", narration_hours=12)
    overrule(table, "Ghoul attacks Inés", "Overrule it: a miss")
    assert draft(table) == "Ghoul attacks in vain."


def test_a_lessened_l5r_wound_is_told_as_it_stands(samurai, loaded_dice):
    ines_attacks_ghoul(samurai, loaded_dice, L5R_HIT, narration_hours=12)
    assert draft(samurai) == "Inés wounds Ghoul."
    second_look(samurai, samurai.ghoul, "damage 7")
    assert draft(samurai) == "Inés grazes Ghoul."


def test_a_saved_draft_warns_once_the_results_change(table, loaded_dice):
    ghoul_attacks_ines(table, loaded_dice, [5, 15], narration_hours=12)
    _url, typed = table.gm.open(table.scene).form("Post", {"text": "The knife goes deep."})
    table.gm.send(table.url("draft", table.scene.uid), typed)
    assert WARNING not in table.gm.open(table.scene).text()
    second_look(table, table.ines, "Overrule it: a scratch")
    page = table.gm.open(table.scene)
    assert (page.value("text"), WARNING in page.text()) == ("The knife goes deep.", True)


def test_wounds_from_something_else_are_not_blamed_on_the_blow(samurai, loaded_dice):
    ines_attacks_ghoul(samurai, loaded_dice, L5R_HIT, narration_hours=12)
    correct(samurai, samurai.ghoul, "A falling beam", wounds="34")
    assert draft(samurai) == "Inés wounds Ghoul."


def test_a_wound_that_was_slept_off_is_still_told(samurai, loaded_dice):
    ines_attacks_ghoul(samurai, loaded_dice, L5R_HIT, narration_hours=12)
    samurai.gm.send(samurai.url("end_fight", samurai.fight.uid))
    samurai.post(samurai.gm, samurai.ghoul, action="check", check_kind="rest")
    assert (condition(samurai, samurai.ghoul).wounds < 15, "Inés wounds Ghoul." in draft(samurai)) == (True, True)
