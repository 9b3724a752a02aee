"""Characters that leave the story, and twins that never enter it."""

import pytest

from campaigns.models import Character, Scene
from tests.factories import UserFactory
from tests.visitor import Visitor


def save_pedro(table, **changes):
    return table.ana.open(table.url("new_character")).press("Save", {"name": "Pedro"} | changes)


def test_saving_a_new_character_again_after_back_leads_to_the_same_one(table):
    first, again = save_pedro(table), save_pedro(table)
    assert (again.url, Character.objects.filter(name="Pedro").count()) == (first.url, 1)


def test_a_second_character_of_the_same_name_is_refused_with_its_text_kept(table):
    save_pedro(table)
    refused = save_pedro(table, name="pedro ", **{"sheet-biography": "A sailor."})
    assert "You already have Pedro" in refused.error_beside("name")
    assert refused.value("sheet-biography") == "A sailor."


def test_opening_a_scene_again_after_back_leads_to_the_same_one(table):
    for _again in range(2):
        table.gm.open(table.url("new_scene")).press("Open the scene", {"title": "Attic", "text": "Dust."})
    assert Scene.objects.filter(title="Attic").count() == 1


def test_an_unused_character_can_be_deleted_by_its_player(table):
    done = save_pedro(table).follow("Retire or delete").press("Delete it")
    assert "Pedro is deleted" in done.text()
    assert not Character.objects.filter(name="Pedro").exists()


USES = {
    "post": lambda table: table.post(table.ana, text="Hello."),
    "whisper": lambda table: table.post(table.bea, text="Psst.", recipients=[table.ines.uid]),
    "block": lambda table: table.post(table.bea, text="Hello. [whisper=Inés]Psst.[/whisper]"),
    "fight": lambda table: table.start_fight(),
}


@pytest.mark.parametrize("use", USES)
def test_a_character_that_came_into_the_story_meanwhile_is_not_deleted(table, use):
    page = table.ana.open(table.ines).follow("Retire or delete")
    USES[use](table)
    refused = page.press("Delete it")
    assert (refused.status, "cannot be deleted" in refused.text()) == (400, True)
    assert Character.objects.filter(pk=table.ines.pk).exists()


def test_a_retired_character_keeps_its_posts_is_offered_nowhere_and_can_come_back(table):
    table.post(table.ana, text="Farewell.")
    table.ana.open(table.ines).follow("Retire or delete").press("Retire it")

    thread = table.bea.open(table.scene)
    assert "Inés" in thread.text(".post")
    assert "Inés" not in thread.text("form")
    for route in ("new_fight", "ask_for_rolls"):
        assert "Inés" not in table.gm.open(table.url(route, table.scene.uid)).text()

    table.ana.open(table.ines).follow("Bring back").press("Bring it back")
    assert "Inés" in table.gm.open(table.url("new_fight", table.scene.uid)).text()


def test_nobody_retires_from_a_fight_or_for_the_player_they_stand_in_for(table):
    page = table.ana.open(table.ines).follow("Retire or delete")
    table.start_fight()
    assert "is in a fight" in page.press("Retire it").text()

    Character.objects.filter(pk=table.ines.pk).update(stand_in=table.bea_member)
    assert table.bea.open(table.url("retire", table.ines.uid)).status == 404


def retire_ines(table):
    table.ana.open(table.url("retire", table.ines.uid)).press("Retire it")


@pytest.mark.parametrize("is_ticked", [False, True])
def test_a_post_that_whispers_to_a_retired_character_can_be_edited(table, is_ticked):
    table.post(table.bea, text="Helo. [whisper=Inés]Psst.[/whisper]", recipients=[table.ines.uid] * is_ticked)
    retire_ines(table)
    table.bea.open(table.scene).follow("Edit").press("Save", {"text": "Hello. [whisper=Inés]ZAFIRO[/whisper]"})
    assert "ZAFIRO" in table.ana.open(table.scene).html
    other = Visitor(table.join(UserFactory()).user).open(table.scene).html
    assert ("Hello." in other, "ZAFIRO" in other) == (not is_ticked, False)


def test_one_whose_character_retired_is_asked_for_another_and_my_sheet_opens_that(table):
    assert "My sheet" in table.ana.open(table.scene).html
    retire_ines(table)
    assert "You need a character" in table.ana.open(table.campaign).text()
    assert "Make my character" in table.ana.open(table.scene).text()
    pedro = table.character("Pedro", table.ana_member)
    assert table.ana.open(table.campaign).follow("My sheet").url == pedro.get_absolute_url()


def test_only_a_note_of_ones_own_is_deleted_with_a_character(table):
    note = table.url("private_note", table.ines.uid)
    table.ana.open(note).press("Save", {"note": "Mine"})
    page = table.ana.open(table.url("retire", table.ines.uid))
    table.gm.open(note).press("Save", {"note": "My plot for her"})

    refused = page.press("Delete it")
    assert ("cannot be deleted" in refused.text(), "note" in refused.text()) == (True, False)

    table.gm.open(note).press("Save", {"note": ""})
    assert "Inés is deleted" in page.press("Delete it").text()
