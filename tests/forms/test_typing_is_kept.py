"""What is typed outlasts a ready-made sheet, another language, an ended login and Back."""

import io

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse
from PIL import Image

from campaigns.models import Character, Member, Scene
from tests.table import Table
from tests.visitor import Page

TYPED = {"name": "Rosa Gil", "sheet-biography": "Born in Cádiz.", "sheet-strength": "7"}


@pytest.mark.parametrize("system", ["kult", "l5r"])
def test_starting_from_a_ready_made_sheet_keeps_what_was_typed(site, system):
    table = Table(system)
    first, second = [made for made in table.campaign.system.ready_made().values() if not made.npc][:2]

    page = table.ana.open(table.url("new_character")).press(first.name, TYPED).press(second.name)
    page.press("Save")

    sheet = Character.objects.get(name="Rosa Gil").sheet
    assert (sheet.biography, sheet.stats.strength) == ("Born in Cádiz.", 7)
    assert (sheet.stats.agility, sheet.stats.weapons) == (second.sheet.stats.agility, second.sheet.stats.weapons)


def test_another_language_keeps_the_sheet_and_saves_nothing(table):
    page = table.ana.open(table.url("new_character"))
    url, data = page.form("Save", TYPED)
    assert page.soup.select_one('[name="language"][value="es"]')["form"] == page.soup.select_one("main form")["id"]

    spanish = table.ana.send(url, data | {"language": "es"})

    assert {name: spanish.value(name) for name in TYPED} == TYPED
    assert not Character.objects.filter(name="Rosa Gil").exists()
    assert "Fuerza" in spanish.press("Guardar").text()


def test_a_sheet_saved_after_the_login_ended_can_be_sent_again(table):
    page = table.ana.open(table.url("new_character"))
    del table.ana.client.cookies["sessionid"]

    stale = page.press("Save", TYPED)
    assert "Born in Cádiz." in stale.text("textarea")

    table.ana.client.force_login(table.ana.user)
    stale.press("Then send it again")
    assert Character.objects.get(name="Rosa Gil").sheet.stats.strength == 7


def test_a_new_campaign_saved_after_the_login_ended_can_be_sent_again(table):
    page = table.ana.open(reverse("new_campaign"))
    del table.ana.client.cookies["sessionid"]

    stale = page.press("Create the campaign", {"title": "The drowned city"})

    table.ana.client.force_login(table.ana.user)
    assert stale.press("Then send it again").text("h1") == "The drowned city"


def test_another_sites_form_and_a_password_are_never_offered_for_sending_again(table):
    client, url = table.ana.client, table.url("new_character")
    foreign = Page(table.ana, client.post(url, TYPED, headers={"Origin": "https://elsewhere.example"}))
    secret = Page(table.ana, client.post("/accounts/password/change/", {"oldpassword": "open sesame"}))
    assert (foreign.status, secret.status) == (403, 403)
    assert not foreign.soup.select("main form")
    assert "sesame" not in secret.html


def picture(colour):
    Image.new("RGB", (8, 8), colour).save(file := io.BytesIO(), "PNG")
    return SimpleUploadedFile("me.png", file.getvalue())


def portrait_colour(table):
    shown = table.ana.open(table.url("portrait", table.ines.uid))
    red, _green, blue = Image.open(io.BytesIO(shown.raw)).convert("RGB").getpixel((0, 0))
    return "red" if red > blue else "blue"


def test_a_second_portrait_sent_from_the_same_page_is_saved(table):
    page = table.ana.open(table.url("change_portrait", table.ines.uid))
    page.press("Save", {"picture": picture("red")})
    page.press("Save", {"picture": picture("blue")})
    assert portrait_colour(table) == "blue"


def test_a_portrait_that_someone_else_changed_is_not_replaced_unseen(table):
    mine, theirs = (visitor.open(table.url("change_portrait", table.ines.uid)) for visitor in (table.ana, table.gm))
    theirs.press("Save", {"picture": picture("red")})

    refused = mine.press("Save", {"picture": picture("blue")})
    assert (refused.status, portrait_colour(table)) == (400, "red")
    refused.press("Save", {"picture": picture("blue")})
    assert portrait_colour(table) == "blue"


def test_a_fight_that_another_tab_prepared_is_shown_before_it_is_replaced(table):
    mine, theirs = (table.gm.open(table.url("new_fight", table.scene.uid)) for _tab in range(2))
    count = mine.soup.select_one('[name^="count_"]')["name"]
    theirs.press("Keep it prepared", {count: "2"})

    refused = mine.press("Start the fight", {f"side_{table.ghoul.uid}": "b"})

    assert (refused.status, refused.value(count)) == (400, "2")
    refused.press("Start the fight")
    assert table.fight.engagements.count() == 5


def test_a_form_sent_while_another_tab_looks_as_a_player_can_be_sent_again(table):
    page = table.gm.open(table.url("new_scene"))
    table.gm.send(table.url("view_as"), {"member": table.ana_member.uid})

    kept = page.press("Open the scene", {"title": "Crypt", "text": "Dust."})
    assert (kept.status, kept.text("textarea")) == (403, "Crypt Dust.")

    kept.follow("Be the GM again").press("Be the GM again")
    assert kept.press("Then send it again").text("h1") == "Crypt"


LOSSES = {
    "scene": lambda table: Scene.objects.filter(pk=table.scene.pk).update(audience=table.marga.uid),
    "seat": lambda table: Member.objects.filter(pk=table.ana_member.pk).update(removed=True),
}


@pytest.mark.parametrize("lost", LOSSES)
def test_a_post_sent_after_access_was_lost_is_given_back_without_any_password(table, lost):
    url, data = table.ana.open(table.scene).form("Post", {"text": "A long post"})
    LOSSES[lost](table)
    answer = table.ana.send(url, data | {"password": "open sesame street"})
    assert (answer.status, answer.text("textarea"), "sesame" in answer.html) == (404, "A long post", False)


def test_a_sheet_saved_after_its_character_was_reassigned_is_given_back(table):
    page = table.ana.open(table.url("edit_character", table.ines.uid))
    table.gm.open(table.url("reassign", table.ines.uid)).press("Save", {"player": table.bea_member.uid})
    answer = page.press("Save", {"description": "Very tall"})
    assert (answer.status, "Very tall" in answer.text("textarea")) == (404, True)
