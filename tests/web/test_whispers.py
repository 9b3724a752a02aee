"""Whisper blocks, and the ways in which one could reach more readers than it names."""

import pytest

from campaigns.models import Entry
from tests.web.test_writing import photo

TO_EACH = "[whisper=Inés]RUBÍ[/whisper] [whisper=Marga]ZAFIRO[/whisper]"


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("[whisper=Inés]ZAFIRO", "A whisper is broken"),
        ("ZAFIRO[/susurro]", "A whisper is broken"),
        ("[whisper Inés]ZAFIRO[/whisper]", "A whisper is broken"),
        ("[whisper=Inés][whisper=Marga]ZAFIRO[/whisper][/whisper]", "A whisper is broken"),
        ("[whisper=Nadie]ZAFIRO[/whisper]", "“Nadie”, which is not one character"),
        ("[whisper=]ZAFIRO[/whisper]", "not one character"),
        ("[susuro=Marga]ZAFIRO[/susuro]", "“[susuro” is not a whisper"),
        ("[susurros=Magra]ZAFIRO", "“[susurros” is not a whisper"),
        ("[pm]ZAFIRO[/pm]", "“[pm” is not a whisper"),
        ("[chisme=Inés]ZAFIRO[/chisme]", "“[chisme” is not a whisper"),
        ("[wisper]ZAFIRO[/wisper]", "“[/wisper” is not a whisper"),
    ],
)
def test_a_broken_whisper_is_refused_and_nothing_is_shown(table, text, cause):
    page = table.post(table.gm, text=text)
    assert (cause in page.error_beside("text"), page.value("text"), Entry.objects.count()) == (True, text, 0)


def test_brackets_that_only_look_like_tags_are_text(table):
    page = table.post(table.ana, text="[Nota: llueve] [quote=Marga]Hola[/quote] [ríe] [susurro=DM]x[/susurro]")
    assert page.text(".post .prose") == "[Nota: llueve] Marga Hola [ríe] For the GM alone x"


@pytest.mark.parametrize("link", ["Reply", "Quote"])
def test_answering_a_block_never_ticks_the_readers_of_another(table, link):
    table.post(table.gm, text=TO_EACH)
    form = table.ana.open(table.scene).follow(link)
    assert form.value("recipients") == ["gm"]
    assert form.value("text").strip() == ("[quote=gm]RUBÍ[/quote]" if link == "Quote" else "")
    assert table.gm.open(table.scene).follow(link).value("recipients") == ["gm"]


def test_a_reply_to_a_post_with_a_block_for_me_starts_private_and_a_quote_leaves_the_block_out(table):
    table.post(table.ana, text="Hello. [whisper=Marga]ZAFIRO[/whisper]")
    page = table.bea.open(table.scene)
    assert page.text(".whispered .tag") == "Whisper to Marga"
    assert page.follow("Reply").value("recipients") == [table.ines.uid, "gm"]
    quoting = page.follow("Quote")
    assert (quoting.value("recipients"), quoting.value("text").strip()) == (None, "[quote=Inés]Hello.[/quote]")


def test_a_picture_attached_to_nothing_but_whispers_is_whispered_too(table):
    url = table.post(table.gm, text="[whisper=Inés]Look[/whisper]", picture=photo()).soup.select_one(".prose img")[
        "src"
    ]
    assert (table.ana.open(url).status, table.bea.open(url).status) == (200, 404)
    assert not table.bea.open(table.scene).soup.select(".post")


def test_a_block_for_someone_who_cannot_read_the_post_is_refused(table):
    page = table.post(table.gm, text=TO_EACH, recipients=[table.ines.uid])
    assert "not ticked" in page.error_beside("recipients")


def test_an_edit_changes_who_a_block_is_for_unless_the_post_has_a_roll(table):
    table.post(table.gm, text="[whisper=Inés]RUBÍ[/whisper]").follow("Edit").press("Save", {"text": TO_EACH})
    assert "ZAFIRO" in table.bea.open(table.scene).text()
    form = table.post(table.ana, text="Hi [whisper=gm]ÓPALO[/whisper]", action="roll", dice="d6").follow("Edit")
    assert "cannot gain readers" in form.press("Save", {"text": "Hi [whisper=Marga]x[/whisper]"}).error_beside("text")
