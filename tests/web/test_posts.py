import pytest

from campaigns.models import Entry
from campaigns.timeline import PAGE_SIZE
from tests.visitor import Visitor


def test_a_post_keeps_its_notes_apart(table):
    table.post(table.ana, text="I knock.", notes="Back on Monday")
    page = table.bea.open(table.scene)
    assert (page.text(".post h2"), page.text(".post .prose")) == ("Inés", "I knock.")
    assert "Back on Monday" in page.text(".notes")


def test_the_gm_posts_as_narrator_or_as_an_npc_and_a_player_only_as_their_own(table):
    table.post(table.gm, text="Night falls.")
    table.post(table.gm, table.ghoul, text="Hungry.")
    assert table.ana.open(table.scene).text(".post h2") == "Narrator Ghoul"
    assert table.ana.open(table.scene).press("Post", {"speaker": table.marga.uid, "text": "Boo"}).status == 400


def test_users_text_stays_text(table):
    hostile = '<script>alert(1)</script><img src=x onerror=alert(1)> [a](javascript:alert(1)) "><b>'
    named = table.character(hostile[:50], table.ana_member)
    page = table.post(table.ana, named, text=hostile, notes=hostile, action="roll", dice="1d6")
    assert not page.soup.select("main script, main img, [onerror], a[href^=javascript], .prose b")
    assert "<script>alert(1)</script>" in page.text(".post .prose")


@pytest.mark.parametrize("dash", ["- ", "-", "—"])
def test_dialogue_is_not_a_list(table, dash):
    prose = table.post(table.ana, text=f"{dash}Hola\r\n{dash}Adiós").soup.select_one(".post .prose")
    assert prose.decode_contents().strip() == f"<p>{dash}Hola<br/>\n{dash}Adiós</p>"


def test_a_whisper_reaches_its_recipients_and_the_gm_and_a_reply_inherits_them(table):
    table.post(table.gm, text="ZAFIRO", recipients=[table.ines.uid])
    table.ana.open(table.scene).follow("Reply").press("Post", {"text": "RUBÍ"})
    for reader in (table.ana, table.gm):
        assert reader.open(table.scene).text(".post .prose") == "ZAFIRO RUBÍ"
    assert not table.bea.open(table.scene).soup.select(".post")
    for entry in Entry.objects.all():
        assert table.bea.open(entry).status == 404
        assert (
            "starts with the same recipients"
            not in table.bea.open(f"{table.scene.get_absolute_url()}?reply={entry.uid}").html
        )


def test_a_reply_to_a_players_whisper_goes_back_to_that_player(table):
    table.post(table.ana, text="Psst", recipients=[table.marga.uid])
    table.bea.open(table.scene).follow("Reply").press("Post", {"text": "What?"})
    assert "Whisper to Inés What?" in table.ana.open(table.scene).text(".post")


def test_a_hidden_npc_is_in_no_players_page(table):
    lurker = table.character("Onibaba", hidden=True, alias="A voice")
    table.post(table.gm, lurker, text="Come closer.", action="check")
    for place in (table.scene, table.campaign, table.url("ledger")):
        assert "Onibaba" not in table.ana.open(place).html
    page = table.ana.open(table.scene)
    assert (page.text(".post h2"), page.text(".card")) == ("A voice", "")
    assert table.ana.open(lurker).status == 404
    assert table.verify(table.ana).secret == 1


@pytest.mark.parametrize(("text", "cause"), [("  ", "Write something"), ("x" * 50_001, "at most 50000 characters")])
def test_an_empty_or_endless_post_is_refused(table, text, cause):
    page = table.post(table.ana, text=text)
    assert cause in page.error_beside("text")
    assert page.value("text") == text
    assert not Entry.objects.exists()


def test_a_different_text_sent_with_an_old_token_is_not_lost(table):
    url, data = table.ana.open(table.scene).form("Post", {"text": "One"})
    table.ana.send(url, data)
    assert table.ana.send(url, data | {"text": "Two"}).text(".post .prose") == "One Two"


def test_a_form_from_before_a_login_shows_what_was_typed(table):
    url, data = table.ana.open(table.scene).form("Post", {"text": "My best paragraph"})
    page = Visitor(table.ana.user).send(url, data)
    assert (page.status, page.text("textarea")) == (403, "My best paragraph")


def test_pages_hold_every_visible_post_once(table):
    for n in range(PAGE_SIZE * 2 + 1):
        table.write(f"n{n}")
        table.write("secret", recipients=[table.ines.uid])
    pages = [table.bea.open(table.scene).follow("From the beginning")]
    pages += [pages[0].follow("Later"), pages[0].follow("Later").follow("Later")]
    assert " ".join(page.text(".post .prose") for page in pages).split() == [f"n{n}" for n in range(PAGE_SIZE * 2 + 1)]
    assert pages[2].follow("Earlier").text(".post .prose") == pages[1].text(".post .prose")
    assert "Later" not in pages[2].text()
