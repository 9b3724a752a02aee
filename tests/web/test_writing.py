import io

import pytest
from PIL import Image

from campaigns.models import Entry
from campaigns.writing.posts import MAX_POSTS_A_MINUTE, Written, write_post
from tests.visitor import Visitor


def photo(size=(40, 20), kind="JPEG"):
    """Taken with the phone on its side, and a place in its metadata."""
    exif = Image.Exif()
    exif[0x0112], exif[0x010E] = 6, "My home"
    Image.new("1" if kind == "PNG" else "RGB", size).save(file := io.BytesIO(), kind, exif=exif)
    file.name = "photo"
    file.seek(0)
    return file


def test_a_preview_posts_nothing(table):
    page = table.ana.open(table.scene).press("Preview", {"text": "[b]Hola[/b]"})
    assert (page.text("#preview strong"), page.value("text"), Entry.objects.count()) == ("Hola", "[b]Hola[/b]", 0)


def test_a_draft_waits_on_the_server_with_its_recipients_until_it_is_posted(table):
    table.ana.send(
        table.url("draft", table.scene.uid), {"text": "Half", "recipients": ["gm"], "speaker": table.ines.uid}
    )
    page = Visitor(table.ana.user).open(table.scene)
    assert (page.value("text"), page.value("recipients")) == ("Half", ["gm"])
    assert page.press("Post").value("text") == ""


def test_an_expired_login_shows_what_was_typed(table):
    page = table.ana.open(table.scene)
    del table.ana.client.cookies["sessionid"]
    assert page.press("Post", {"text": "My best paragraph"}).text("textarea") == "My best paragraph"


def test_i_am_warned_once_when_others_posted_but_never_of_a_whisper_to_someone_else(table):
    stale = table.ana.open(table.scene)
    table.post(table.gm, text="Psst", recipients=[table.marga.uid])
    stale = stale.press("Post", {"text": "One"})
    table.post(table.bea, text="Meanwhile")
    warned = stale.press("Post", {"text": "Two"})
    assert "Others posted while you were writing" in warned.text()
    assert warned.press("Post").text(".post .prose") == "One Meanwhile Two"


def test_an_edit_keeps_its_history_and_neither_it_nor_a_quote_touches_the_roll(table):
    card = table.post(table.ana, text="I jmup.", action="roll", dice="1d20").text(".card")
    form = table.ana.open(table.scene).follow("Edit")
    assert not form.soup.select('[name="recipients"], [name="dice"]')
    form.press("Save", {"text": "I jump 1d20+5."})
    page = table.bea.open(table.scene).follow("Quote").press("Post")
    assert (page.text("blockquote"), page.text(".card")) == ("Inés I jump 1d20+5.", card)
    assert "I jmup." in page.follow("History").text()
    assert (len(table.records("roll")), table.verify(table.bea).checked) == (1, 1)


def test_the_gm_posts_under_a_one_off_name(table):
    assert table.post(table.gm, text="Tickets!", alias="A conductor").text(".post h2") == "A conductor"


def test_a_photo_comes_out_upright_and_bare_and_only_for_the_posts_readers(table):
    refused = table.post(table.ana, picture=photo(), recipients=["gm"], action="roll", dice="nope")
    url = refused.press("Post", {"action": ""}).soup.select_one(".post .prose img")["src"]
    stored = table.gm.client.get(url).getvalue()
    assert (Image.open(io.BytesIO(stored)).size, b"My home" in stored) == ((20, 40), False)
    table.post(table.bea, text=f"[img]{url}[/img]")
    assert table.bea.open(url).status == 404


@pytest.mark.parametrize(
    ("file", "cause"), [(io.BytesIO(b"<svg/>"), "not a whole"), (photo((9000, 9000), "PNG"), "64 megapixels")]
)
def test_a_bad_picture_is_refused_and_the_text_kept(table, file, cause):
    page = table.post(table.ana, text="Look", picture=file)
    assert (cause in page.error_beside("picture"), page.value("text")) == (True, "Look")


def test_a_portrait_stands_beside_posts_unless_its_npc_is_hidden(table):
    lurker = table.character("Onibaba", hidden=True)
    for character in (table.ghoul, lurker):
        table.gm.open(character).follow("Portrait").press("Save", {"picture": photo()})
        table.post(table.gm, character, text="Hiss")
    (portrait,) = table.ana.open(table.scene).soup.select(".post img.portrait")
    assert (table.ana.open(portrait["src"]).status, table.ana.open(table.url("portrait", lurker.uid)).status) == (
        200,
        404,
    )


def test_posting_too_fast_is_refused_and_the_text_kept(table):
    for _ in range(MAX_POSTS_A_MINUTE):
        with table.locked():
            write_post(table.scene, table.ana_member, table.ines, Written("x", "<p>x</p>"))
    page = table.post(table.ana, text="One more")
    assert ("Wait a moment" in page.text(), page.value("text")) == (True, "One more")


def test_an_edit_has_a_preview_that_changes_nothing(table):
    page = table.post(table.ana, text="Old").follow("Edit").press("Preview", {"text": "[b]New[/b]"})
    assert (page.text("#preview strong"), Entry.objects.get().text) == ("New", "Old")
