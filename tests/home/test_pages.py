"""Pages: who reads them, their links, history, pictures and PDFs, and edits that cross."""

import random

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from asalto.sweep import sweep
from lore import attachments, editing
from lore.merging import merged
from lore.models import Attachment, Page
from tests.home.steps import attach, editor, open_scene, reveal, upload, write_page
from tests.visitor import Visitor
from web import storage


def statuses(table, place):
    return [visitor.open(place).status for visitor in (table.gm, table.ana, table.bea)]


def test_a_handout_reaches_one_player_and_then_all_with_a_notice_each_time(table, mailoutbox):
    table.post(table.gm, text="Dusk.")
    page = write_page(table, kind="handout")
    assert statuses(table, page) == [200, 404, 404]

    reveal(table, page, [table.ines])
    sweep()
    assert statuses(table, page) == [200, 200, 404]
    assert "The map" in table.ana.open(table.campaign).text(".call")
    assert "A cross." in table.ana.open(table.scene).follow("reveals a page to Inés: “The map”").text()
    assert "The map" not in "".join(table.bea.open(url).html for url in (table.scene, table.url("pages")))
    assert [(mail.to, mail.subject) for mail in mailoutbox] == [
        (["ana@example.com"], "[Asalto] A page for you in The Asylum")
    ]

    reveal(table, page, "all")
    reveal(table, page, "all")
    assert table.bea.open(table.scene).text(".site-notice") == "The GM reveals a page: “The map”."


def test_a_reader_is_told_in_a_scene_that_they_can_read(table):
    table.post(table.gm, text="Dusk.")
    roof = open_scene(table, "Roof", [table.marga], text="Wind.")

    reveal(table, write_page(table), [table.ines, table.marga], scene=roof.uid)

    assert table.ana.open(table.scene).text(".site-notice") == "The GM reveals a page to Inés: “The map”."
    assert table.bea.open(roof).text(".site-notice") == "The GM reveals a page to Marga: “The map”."
    assert "Marga" not in table.ana.open(table.url("pages")).text()


@pytest.mark.parametrize("to", ["all", "some"])
@pytest.mark.parametrize("undo", ["hide", "delete"])
def test_a_page_taken_back_leaves_no_title_behind(table, mailoutbox, to, undo):
    table.post(table.gm, text="Dusk.")
    page = write_page(table, to=[table.ines] if to == "some" else to)

    if undo == "hide":
        reveal(table, page, "gm")
    else:
        table.gm.open(page).follow("Delete the page").press("Delete")
    sweep()

    assert "The map" not in "".join(
        table.ana.open(url).html for url in (table.campaign, table.scene, table.url("book"))
    )
    assert mailoutbox == []


def test_a_reveal_shows_no_earlier_draft_nor_its_picture_or_title(table):
    page = write_page(table, "The traitor", "Goro did it.", picture=upload())
    picture, draft = table.gm.open(page).soup.select_one(".prose img")["src"], page.title
    editor(table, table.gm, page).press("Save", {"title": "The letter", "text": "Unsigned."})
    reveal(table, page, "all")
    editor(table, table.gm, page).press("Save", {"text": "Unsigned, and burnt.", "is_editable": "on"})
    index = write_page(table, "Index", f"[[{draft}]]", "all")

    history = table.ana.open(page).follow("History")
    assert history.text("details .prose") == "Unsigned."
    assert statuses(table, picture) == [200, 404, 404]
    assert table.ana.send(table.url("restore_page", page.uid, page.versions.first().uid)).status == 404
    assert [len(each.open(index).soup.select(".prose a")) for each in (table.gm, table.ana)] == [1, 0]

    assert history.press("Bring this text back").text(".prose") == "Unsigned."
    assert "and burnt" in table.ana.open(table.url("page_history", page.uid)).text()


def test_a_link_to_a_secret_page_reads_like_one_to_no_page(table):
    known = write_page(table, "El Pabellón", to="all")
    write_page(table, "The crypt")
    text = "[[el pabellon|The ward]], [[The crypt]], [[Nowhere]], `[[El Pabellón]]` and <b>[[<i>]]"
    page = write_page(table, "Index", text, "all")

    shown = table.ana.open(page).soup.select_one(".prose")
    assert shown.get_text() == "The ward, The crypt, Nowhere, [[El Pabellón]] and <b><i>"
    assert [link["href"] for link in shown.select("a")] == [known.get_absolute_url()]
    assert table.gm.open(page).follow("Nowhere").value("title") == "Nowhere"

    editor(table, table.gm, known).press("Save", {"title": "The east wing"})
    assert table.ana.open(page).follow("The ward").text("h1") == "The east wing"


def test_search_finds_only_the_pages_that_one_may_read(table):
    write_page(table, "Las luces", "El niño [[Otra|corría]] por el pasillo.", [table.ines])

    def found(visitor, query):
        return visitor.open(f"{table.url('search')}?q={query}").text(".help, .list a")

    for query in ("luz", "nino", "corrian", "pasi", '"por el pasillo"'):
        assert (found(table.ana, query), found(table.bea, query)) == ("1 match Las luces", "0 matches"), query
    assert found(table.ana, '"el por"') == found(table.ana, "asillo") == "0 matches"


def test_naming_a_secret_pictures_address_opens_nothing(table):
    secret = write_page(table, picture=upload())
    diary = write_page(table, "Diary", to="all", is_editable="on")

    editor(table, table.ana, diary).press("Save", {"text": secret.text, "picture": upload(colour="blue")})

    stolen, own = (each["src"] for each in table.bea.open(diary).soup.select(".prose img"))
    assert (statuses(table, stolen), statuses(table, own)) == ([200, 404, 404], [200, 200, 200])


def test_a_player_changes_only_the_text_and_only_while_the_page_is_open_to_them(table):
    page = write_page(table, to="all", is_editable="on")
    tab = editor(table, table.ana, page)
    url, data = tab.form("Save", {"text": "Two crosses."})
    table.ana.send(url, data | {"title": "Mine", "kind": "rules"})
    assert Page.objects.values_list("title", "kind", "text").get() == ("The map", "lore", "Two crosses.")

    tab = editor(table, table.ana, page)
    editor(table, table.gm, page).press("Save", {"is_editable": []})
    refused = tab.press("Save", {"text": "Three crosses."})
    assert ("closed this page" in refused.text(".error"), refused.value("text")) == (True, "Three crosses.")
    assert Page.objects.get().text == "Two crosses."


def test_edits_that_cross_are_joined_or_else_shown_side_by_side(table):
    page = write_page(table, text="Monday.\nTuesday.", to="all", is_editable="on")
    ana, bea, gm = (editor(table, each, page) for each in (table.ana, table.bea, table.gm))

    ana.press("Save", {"text": "Monday, rain.\r\nTuesday.\r\nAna was here."})
    joined = bea.press("Save", {"text": "Monday.\r\nTuesday.\r\nBea was here."})
    assert "both changes" in joined.text(".notice")
    assert Page.objects.get().text == "Monday, rain.\nTuesday.\nAna was here.\nBea was here."

    clash = gm.press("Save", {"text": "Monday, sun.\nTuesday."})
    assert (clash.status, clash.value("text")) == (400, "Monday, sun.\nTuesday.")
    assert "Bea was here." in clash.error_beside("text")
    assert "Bea was here." in clash.press("Save").follow("History").text()


def test_a_join_loses_no_added_line_and_brings_back_no_removed_one():
    chance, joins = random.Random(1), 0
    for _ in range(300):
        original = [f"line {number}" for number in range(chance.randint(1, 8))]
        edits = []
        for who in "ab":
            lines = [line for line in original if chance.random() < 0.85]
            for number in range(chance.randint(1, 2)):
                lines.insert(chance.randint(0, len(lines)), f"{who} {number}")
            edits.append(lines)
        if (result := merged(*map("\n".join, (original, *edits)))) is not None:
            joins += 1
            theirs, mine = map(set, edits)
            assert sorted(result.split("\n")) == sorted((theirs | mine) - set(original) | (theirs & mine))
    assert joins > 100


def test_a_very_long_page_is_not_joined():
    texts = ["\n".join(map(str, range(count))) for count in (999, 1000)]

    assert [merged(text, f"a\n{text}", f"{text}\nb") is None for text in texts] == [False, True]


def test_a_preview_stores_nothing_and_keeps_the_picture(table):
    preview = table.gm.open(table.url("new_page")).press("Preview", {"text": "**Bold**", "picture": upload()})

    assert (preview.text("#preview strong"), Page.objects.count()) == ("Bold", 0)
    assert table.gm.open(preview.soup.select_one("#preview img")["src"]).status == 200


@pytest.mark.parametrize(
    ("boxes", "cause"),
    [
        ({"text": "[whisper=Inés]Run.[/whisper]"}, "A page has no whispers"),
        ({"text": "[quote]" * 20 + "x" + "[/quote]" * 20}, "nested at most"),
        ({"text": "x" * 50_001}, "at most 50000"),
        ({"title": "THE MÁP"}, "already a page"),
        ({"title": "A [b] c"}, "A title cannot"),
    ],
)
def test_a_refused_page_keeps_its_text_and_names_the_cause(table, boxes, cause):
    write_page(table)
    boxes = {"title": "Another", "text": "Words"} | boxes

    refused = table.gm.open(table.url("new_page")).press("Save", boxes)

    assert (cause in refused.text(".error"), refused.value("text")) == (True, boxes["text"])


def test_a_pdf_is_a_download_for_the_pages_readers_and_goes_with_the_page(table):
    page, file = write_page(table, to=[table.ines]), upload("PDF")
    content = file.read()
    for _twice in range(2):
        attach(table, page, SimpleUploadedFile("Plano ñ.html", content))

    download = table.ana.open(page).follow("Plano ñ.html.pdf")
    assert (download.raw, download.response["Content-Type"]) == (content, "application/pdf")
    assert download.response["Content-Disposition"].startswith("attachment;")
    assert (statuses(table, download.url), Attachment.objects.count()) == ([200, 200, 404], 1)

    table.gm.open(table.url("delete_page", page.uid)).press("Delete")
    assert list(storage.names_in()) == []


def test_a_player_removes_only_their_own_pdf(table):
    page = write_page(table, to="all", is_editable="on")
    attach(table, page)
    attach(table, page, upload("PDF", "hers"), table.ana)

    for attachment in Attachment.objects.all():
        table.ana.send(table.url("attach_to_page", page.uid), {"remove": attachment.uid})

    assert [each.name for each in Attachment.objects.all()] == ["plan.pdf"]


def test_each_limit_is_named(table, monkeypatch):
    page, pdf = write_page(table), upload("PDF").read()

    def refusal(content):
        return attach(table, page, SimpleUploadedFile("x.pdf", content)).error_beside("pdf")

    assert "not a PDF" in refusal(upload().read())
    assert "cut short" in refusal(pdf[:-20])
    assert "at most 20 MB" in refusal(pdf + bytes(20 * 2**20))
    attach(table, page)
    monkeypatch.setattr(attachments, "MAX_CAMPAIGN_MEGABYTES", 0)
    assert "0 MB of PDFs" in refusal(pdf)
    monkeypatch.setattr(attachments, "MAX_ON_A_PAGE", 1)
    assert "at most 1 PDFs" in refusal(pdf)
    monkeypatch.setattr(editing, "MAX_PAGES", 1)
    assert "at most 1 pages" in table.gm.open(table.url("new_page")).press("Save", {"title": "More"}).text(".error")


def test_a_spectator_reads_what_is_for_everyone_and_edits_nothing(table):
    public, private = write_page(table, to="all", is_editable="on"), write_page(table, "Hers", to=[table.ines])
    table.gm.open(table.url("edit_campaign")).press("Save", {"is_open": "on"})

    assert [Visitor().open(page).status for page in (public, private)] == [200, 404]
    assert "Edit" not in Visitor().open(public).text()
    assert table.outsider.send(table.url("edit_page", public.uid), {"text": "Mine"}).status == 404


@pytest.mark.parametrize("cure", ["hide the version", "reveal it anew"])
def test_a_secret_that_slipped_can_be_taken_out_of_the_history(table, cure):
    page = write_page(table, "Forged letter", "Goro did it.", "all")
    editor(table, table.gm, page).press("Save", {"title": "Letter", "text": "Unsigned."})
    assert "Forged" not in table.ana.open(table.url("book")).html

    if cure == "hide the version":
        table.gm.open(page).follow("History").press("Hide it from players")
    else:
        reveal(table, page, "gm")
        reveal(table, page, "all")

    histories = [each.open(table.url("page_history", page.uid)).html for each in (table.gm, table.ana)]
    assert ["Goro" in history for history in histories] == [True, False]


def test_a_link_whose_title_says_secret_is_no_whisper(table):
    assert write_page(table, text="[[Secret door]], [[Secreto]] and [[Private Ryan]]").html


def test_a_reveal_to_all_in_a_limited_scene_is_told_to_the_rest_too_and_mailed_once(table, mailoutbox):
    table.post(table.gm, text="Dusk.")
    roof = open_scene(table, "Roof", [table.ines])

    reveal(table, write_page(table), "all", scene=roof.uid)
    sweep()

    assert all("The map" in page.text() for page in (table.ana.open(roof), table.bea.open(table.scene)))
    assert sorted(mail.to[0] for mail in mailoutbox) == ["ana@example.com", "bea@example.com"]
