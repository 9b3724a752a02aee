"""The cast: who is listed, who is known to be dead, and copies from another campaign."""

from dataclasses import replace

import pytest

from campaigns.models import Character
from campaigns.writing import uploads
from combat.sheets import change_character
from lore.models import Page
from tests.factories import GmFactory
from tests.home.steps import attach, open_scene, upload, write_page
from tests.web.test_limited_scenes import muster


def gallery(table, visitor, part=".gallery"):
    return visitor.open(table.url("cast")).text(f"{part} h3")


def add_face(table, name, **boxes):
    table.gm.open(table.url("cast")).follow("A name and a face").press("Save", {"name": name} | boxes)
    return Character.objects.get(name=name)


def test_an_npc_with_only_a_name_and_a_face_speaks_and_fights_only_once_it_has_a_sheet(table):
    porter = add_face(table, "Porter", picture=upload(), description="He never *sleeps*.")

    def is_offered_to_fight():
        return table.gm.open(table.url("new_fight", table.scene.uid)).value(f"side_{porter.uid}") is not None

    shown = table.ana.open(table.url("cast")).soup.find(id=f"c{porter.uid}")
    assert "He never sleeps." in shown.get_text()
    assert table.ana.open(shown.img["src"]).status == 200
    assert "Porter" in table.post(table.gm, porter, text="Closed.").text(".post")
    assert "Check" not in table.gm.open(f"{table.scene.get_absolute_url()}?as={porter.uid}").options("action")
    assert not is_offered_to_fight()
    assert "Porter" not in table.ana.open(table.url("give", table.ines.uid)).options("to")

    table.gm.open(porter).follow("Give it a sheet").press("Save")
    assert is_offered_to_fight()


def test_the_gallery_keeps_the_hidden_from_players_and_sets_the_dead_and_gone_apart(table):
    add_face(table, "Lurker", hidden="on")
    add_face(table, "Julián", is_known_dead="on")
    table.bea.open(table.url("retire", table.marga.uid)).press("Retire")

    assert gallery(table, table.ana) == "Inés Ghoul Marga Julián"
    assert gallery(table, table.ana, "#gone") == "Marga Julián"
    assert "Lurker" in gallery(table, table.gm)
    assert "already has that name" in table.gm.open(table.url("new_face")).press("Save", {"name": "ghoul"}).text(
        ".error"
    )


def kill(table, character):
    character.refresh_from_db()
    condition = replace(character.sheet.condition, wounds=replace(character.sheet.condition.wounds, dead=True))
    with table.locked():
        change_character(character, replace(character.sheet, condition=condition))


@pytest.mark.parametrize(("where", "known_to"), [("nowhere", ""), ("limited", "ana"), ("open", "ana bea")])
def test_a_death_is_known_only_to_those_who_could_follow_its_fight(table, where, known_to):
    if where == "limited":
        table.scene = open_scene(table, "Roof", [table.ines])
    if where != "nowhere":
        sides = {f"side_{table.ghoul.uid}": "b"}
        table.gm.open(table.url("new_fight", table.scene.uid)).press("Start", sides)

    kill(table, table.ghoul)

    who = [name for name in ("ana", "bea") if gallery(table, getattr(table, name), "#gone") == "Ghoul"]
    assert (who, gallery(table, table.gm, "#gone")) == (known_to.split(), "Ghoul")


def test_creatures_made_for_a_fight_leave_the_lists_with_it_unless_they_are_kept(table):
    kept, *_others = muster(table, table.scene)

    def listed():
        voices = table.gm.open(table.scene).options("speaker")
        return gallery(table, table.ana).count("Cultist"), sum("Cultist" in voice for voice in voices)

    assert listed() == (3, 3)
    last_words = table.gm.open(f"{table.scene.get_absolute_url()}?as={kept.uid}")
    table.gm.open(table.url("desk", table.fight.uid)).press("Yes, end it now")
    assert listed() == (0, 0)
    assert table.gm.open(table.url("new_fight", table.scene.uid)).value(f"side_{kept.uid}") is None
    assert "Keep it in the cast" in last_words.press("Post", {"text": "Grr.", "action": ""}).error_beside("speaker")
    assert table.ana.open(table.url("cast")).follow(kept.name).status == 200

    table.gm.open(kept).follow("Keep it in the cast").press("Save", {"is_extra": []})
    assert listed() == (1, 1)


@pytest.fixture
def second(table):
    """The same GM's next campaign."""
    return GmFactory(user=table.gm.user, title="The Sequel").campaign


def copy_form(table, second):
    return table.gm.open(f"/c/{second.slug}/cast/").follow("Copy from another campaign").follow("The Asylum")


def test_a_copy_is_an_npc_of_its_own_that_outlives_its_source(table, second):
    table.ana.open(table.url("change_portrait", table.ines.uid)).press("Save", {"picture": upload()})
    pattern = table.character("Rat", in_bestiary=True)
    stalker = table.character("Stalker", known_in=table.scene.uid)
    ticks = {"characters": [table.ines.uid, pattern.uid, stalker.uid]}

    copy_form(table, second).press("Copy", ticks)
    assert "Not copied" in copy_form(table, second).press("Copy", ticks).text(".notice")
    table.gm.open(table.url("delete_campaign")).press("Delete", {"title": "The Asylum"})

    ines, rat, stalker = second.characters.order_by("pk")
    assert (ines.is_npc, ines.hidden, ines.sheet) == (True, True, table.ines.sheet)
    assert (rat.in_bestiary, rat.hidden, stalker.known_in) == (True, False, "")
    assert table.gm.open(ines.portrait_url).status == 200


def test_house_rules_come_with_their_pages_pictures_and_pdfs(table, second):
    table.gm.open(table.url("house_rules")).press("Save", {"threshold": "15"})
    attach(table, write_page(table, "Manners", to="all", kind="rules", picture=upload()))
    write_page(table, "A secret")

    copy_form(table, second).press("Copy", {"rules": "on"})

    second.refresh_from_db()
    assert second.rules.initiative_threshold == 15
    page = Page.objects.get(campaign=second)
    assert (page.title, page.audience) == ("Manners", "*")
    assert uploads.read(second, page.images)
    assert table.gm.open(page).follow("plan.pdf").raw.startswith(b"%PDF")


def test_only_ones_own_campaigns_of_the_same_system_are_sources(table):
    mine = GmFactory(user=table.ana.user, title="Hers").campaign
    GmFactory(user=table.ana.user, title="Rings", system_key="l5r")
    url = f"/c/{mine.slug}/copy/"

    assert "You run no other campaign" in table.ana.open(url).text()
    assert table.ana.send(f"{url}?from={table.campaign.slug}", {"characters": [table.ghoul.uid]}).status == 404
