"""Who reads a post: a secret gains a reader only when its writer asks for that."""

import pytest

from campaigns.models import Character, Entry, Scene
from tests.factories import UserFactory
from tests.visitor import Visitor
from tests.web.test_drafts import save_draft
from tests.web.test_writing import photo


@pytest.fixture
def pedro(table):
    """A third player, whose `character` is Pedro."""
    member = table.join(UserFactory(username="carlos"))
    visitor = Visitor(member.user)
    visitor.character = table.character("Pedro", member)
    return visitor


def answer(table, visitor, text, quote=True):
    post = Entry.objects.get(text=text)
    return visitor.open(f"{post.scene.get_absolute_url()}?reply={post.uid}{'&quote' * quote}")


def beside_post(page):
    return page.text("#readers p:not(.without-script)")


def reads(visitor, scene, word):
    return word in visitor.open(scene).text(".post")


@pytest.mark.parametrize("quote", [True, False])
def test_answering_a_second_whisper_only_narrows_the_readers(table, pedro, quote):
    table.post(table.ana, text="ZAFIRO", recipients=[table.marga.uid])
    table.post(pedro, text="RUBÍ", recipients=[table.marga.uid])
    first = answer(table, table.bea, "ZAFIRO")
    save_draft(first, text=first.value("text") + "Well.")
    second = answer(table, table.bea, "RUBÍ", quote)
    second.press("Post")
    assert (reads(pedro, table.scene, "ZAFIRO"), reads(table.ana, table.scene, "RUBÍ")) == (False, False)
    assert reads(table.bea, table.scene, "Well.")
    assert (beside_post(first), beside_post(second)) == ("Only for Inés and the GM.", "Only for the GM.")
    assert "Your draft was for other readers" in second.text()


def test_two_whispers_keep_the_readers_that_they_share(table, pedro):
    table.post(table.gm, text="ZAFIRO", recipients=[table.marga.uid, table.ines.uid, pedro.character.uid])
    table.post(table.ana, text="RUBÍ", recipients=[table.marga.uid])
    save_draft(answer(table, table.bea, "RUBÍ"))
    assert answer(table, table.bea, "ZAFIRO").value("recipients") == [table.ines.uid, "gm"]


def test_its_writer_may_widen_a_draft(table):
    table.post(table.gm, text="ZAFIRO", recipients=[table.ines.uid])
    page = answer(table, table.ana, "ZAFIRO").press("Preview", {"recipients": []})
    assert beside_post(page) == "For everyone in this scene."
    page.press("Post")
    assert reads(table.bea, table.scene, "ZAFIRO")


def test_a_whisper_whose_reader_has_gone_does_not_come_back_public(table, pedro):
    page = table.ana.open(table.scene)
    whisper = {"text": "ZAFIRO", "recipients": [pedro.character.uid]}
    save_draft(page, **whisper)
    Scene.objects.filter(pk=table.scene.pk).update(audience=f"{table.ines.uid} {table.marga.uid}")
    refused = page.press("Post", whisper)
    assert (refused.status, refused.value("recipients")) == (400, ["gm"])
    assert table.ana.open(table.scene).value("recipients") == ["gm"]


def test_changing_to_the_speaker_who_was_ticked_keeps_it_a_whisper(table):
    twin = table.character("Irene", table.ana_member)
    changes = {"text": "ZAFIRO", "recipients": [twin.uid], "speaker": twin.uid}
    table.ana.open(table.scene).press("Show this speaker's options", changes).press("Post")
    assert (reads(table.ana, table.scene, "ZAFIRO"), reads(table.bea, table.scene, "ZAFIRO")) == (True, False)


def test_a_whisper_is_not_answered_as_a_lent_character_whose_player_could_not_read_it(table):
    Character.objects.filter(pk=table.ines.pk).update(stand_in=table.bea_member)
    table.post(table.gm, text="ZAFIRO", recipients=[table.marga.uid])
    page = answer(table, table.bea, "ZAFIRO")
    as_ines = page.press("Show this speaker's options", {"speaker": table.ines.uid})
    page.press("Post")
    assert not reads(table.ana, table.scene, "ZAFIRO")
    assert beside_post(as_ines) == "Only for Inés and the GM."


@pytest.mark.parametrize(("text", "ticks"), [("Psst", True), ("[whisper=Marga]Psst[/whisper]", False)])
def test_off_topic_a_whisper_is_answered_to_its_sender(table, pedro, text, ticks):
    chat = table.campaign.scenes.get(is_off_topic=True)
    Character.objects.filter(pk=table.ines.pk).update(player=None)
    table.ana.open(chat).press("Post", {"text": text, "recipients": [table.marga.uid] * ticks})
    reply = answer(table, table.bea, text, quote=False)
    reply.press("Post", {"text": "RUBÍ"})
    assert (reads(table.ana, chat, "RUBÍ"), reads(pedro, chat, "RUBÍ")) == (True, False)
    assert beside_post(reply) == "Only for ana and the GM."
    assert "Whisper to ana RUBÍ" in table.ana.open(chat).text(".post")

    table.bea.open(table.url("edit_post", Entry.objects.get(text="RUBÍ").uid)).press("Save", {"text": "ÓPALO"})
    answer(table, table.ana, "ÓPALO").press("Post", {"text": "JADE"})
    assert [reads(each, chat, "JADE") for each in (table.ana, table.bea, pedro)] == [True, True, False]
    assert reads(table.ana, chat, "ÓPALO")


def test_the_preview_shows_every_part_with_its_readers(table):
    changes = {"text": "Open. [whisper=Marga]ZAFIRO[/whisper]", "notes": "Back soon", "picture": photo()}
    page = table.ana.open(table.scene).press("Preview", changes)
    assert page.soup.select_one("#preview img")["src"].startswith("data:image/webp")
    assert "data:" in page.response["Content-Security-Policy"]
    parts = [(" ".join(part.get_text(" ").split()), bool(part.img)) for part in page.soup.select("#preview .part")]
    assert parts == [
        ("For everyone in this scene. Open.", False),
        ("Only for Marga and the GM. ZAFIRO", False),
        ("For everyone in this scene.", True),
        ("For everyone in this scene. Out of character Back soon", False),
    ]
    assert beside_post(page) == "For everyone in this scene. A whisper in it is only for Marga and the GM."


def test_a_picture_follows_a_broken_whisper_once_that_is_mended(table):
    refused = table.post(table.gm, text="[whisper=Inés]Look", picture=photo())
    mended = refused.value("text").replace("Look", "Look[/whisper]")
    url = refused.press("Post", {"text": mended}).soup.select_one(".post img")["src"]
    assert (table.ana.open(url).status, table.bea.open(url).status) == (200, 404)


@pytest.mark.parametrize("box", ["text", "notes"])
def test_a_line_added_to_a_ticked_whisper_of_one_block_stays_secret(table, box):
    block = "[whisper=Inés]RUBÍ[/whisper]"
    form = table.post(table.gm, text=block, recipients=[table.ines.uid]).follow("Edit")
    form.press("Save", {box: f"{form.value(box)}\n\nZAFIRO"})
    assert (reads(table.ana, table.scene, "ZAFIRO"), reads(table.bea, table.scene, "ZAFIRO")) == (True, False)
    assert form.value("recipients") == [table.ines.uid, "gm"]


def test_an_edit_that_unticks_everyone_publishes_the_post_and_not_its_history(table):
    form = table.post(table.gm, text="ZAFIRO", recipients=[table.ines.uid]).follow("Edit")
    form.press("Save", {"text": "Harmless", "recipients": []})
    page = table.bea.open(table.scene)
    assert ("Harmless" in page.text(".post"), "ZAFIRO" in page.follow("History").html) == (True, False)


def test_an_edit_does_not_hand_a_block_to_whoever_has_its_name_since(table):
    form = table.post(table.gm, text="Helo. [whisper=Inés]ZAFIRO[/whisper]").follow("Edit")
    Character.objects.filter(pk=table.ines.pk).update(name="Irene")
    Character.objects.filter(pk=table.marga.pk).update(name="Inés")
    form.press("Save", {"text": "Hello. [whisper=Inés]ZAFIRO[/whisper]"})
    assert (reads(table.ana, table.scene, "ZAFIRO"), reads(table.bea, table.scene, "ZAFIRO")) == (True, False)
    assert reads(table.bea, table.scene, "Hello.")


@pytest.mark.parametrize("order", [1, -1])
def test_one_tabs_secret_is_not_merged_with_another_tabs_wider_readers(table, order):
    page = table.post(table.gm, text="Harmless", recipients=[table.ines.uid])
    edits = [(page.follow("Edit"), {"recipients": []}), (page.follow("Edit"), {"text": "ZAFIRO"})][::order]
    _first, second = (form.press("Save", changes) for form, changes in edits)
    assert "Check its text and its readers" in second.error_beside("recipients")
    assert (second.value("text"), reads(table.bea, table.scene, "ZAFIRO")) == ("ZAFIRO", False)


@pytest.mark.parametrize(
    "whisper", [{"text": "ZAFIRO", "recipients": ["gm"]}, {"text": "[whisper=gm]ZAFIRO[/whisper]"}]
)
def test_a_whisper_from_another_device_is_not_added_as_a_lent_character(table, whisper):
    Character.objects.filter(pk=table.ines.pk).update(stand_in=table.bea_member)
    desktop, phone = table.bea.open(table.scene), table.bea.open(table.scene)
    save_draft(phone, speaker=table.marga.uid, **whisper)
    save_draft(desktop, speaker=table.ines.uid, text="x")
    table.bea.open(table.scene).press("Add it below").press("Post")
    assert (reads(table.bea, table.scene, "ZAFIRO"), reads(table.ana, table.scene, "ZAFIRO")) == (True, False)


@pytest.mark.parametrize("joined_by", ["a quotation", "a later draft", "an earlier draft"])
def test_the_picture_of_a_whisper_block_stays_in_it_when_public_text_joins(table, joined_by):
    table.post(table.ana, text="What do I see?")
    page, other = table.gm.open(table.scene), table.gm.open(table.scene)
    if joined_by == "an earlier draft":
        save_draft(other, text="Rain.")
    saved = save_draft(page, text="[whisper=Inés]This map.[/whisper]", picture=photo((40, 40)))
    if joined_by == "a later draft":
        save_draft(other, text="Rain.")

    page = table.gm.open(table.scene)
    (page.follow("Quote") if joined_by == "a quotation" else page.press("Add it below")).press("Post")

    picture = table.url("image", saved.response["Draft-Picture"])
    assert (table.ana.open(picture).status, table.bea.open(picture).status) == (200, 404)
