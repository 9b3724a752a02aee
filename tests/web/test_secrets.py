"""One word is planted in every kind of secret, and must reach nobody else by any road."""

import io
from zipfile import ZipFile

from campaigns.models import Entry, Scene
from lore.models import Page
from tests.home import steps
from tests.visitor import Visitor

WORD = "ZAFIRO"


def plant(table):
    gm, ana = table.gm, table.ana
    table.post(gm, text=f"Open words. [SUSURRO=ines]{WORD}[/susurro] More open words.")
    table.post(gm, text=WORD, notes=WORD, recipients=[table.ines.uid])
    table.post(ana, text=f"[whisper=gm]{WORD}[/whisper]")
    table.post(ana, text=WORD, recipients=["gm"])
    ana.open(table.url("edit_post", Entry.objects.latest("pk").uid)).press(
        "Save", {"text": "Now harmless", "recipients": []}
    )
    table.post(ana, text=WORD)
    gm.send(table.url("hide_post", Entry.objects.latest("pk").uid), {"hidden": "1"})
    gm.open(table.url("new_scene")).press("Open", {"title": WORD, "text": WORD, "characters": [table.ines.uid]})
    ana.open(table.url("edit_character", table.ines.uid)).press("Save", {"sheet-dark_secret": WORD})
    ana.open(table.url("private_note", table.marga.uid)).press("Save", {"note": f"{WORD} private"})
    table.character(f"{WORD} pattern", in_bestiary=True)
    plant_around_the_story(table)
    lurker = table.character(WORD, hidden=True)
    table.post(gm, lurker, text="A rustle.", action="check")
    table.start_fight(lurker)
    table.post(gm, table.ghoul, plan_do1="other", plan_words1=WORD)
    ana.send(table.url("draft", table.scene.uid), {"text": f"{WORD} draft"})


def plant_around_the_story(table):
    steps.list_game(table)
    steps.applicant(table, "eva", WORD)
    steps.add_chapter(table, WORD, table.campaign.scenes.get(title=WORD))
    steps.poll_in(table, question=WORD, options=f"{WORD}\nNo", recipients=[table.ines.uid])
    steps.poll_in(table, question=f"{WORD} again", recipients=[table.ines.uid])
    table.ana.open(table.scene).press("No")
    steps.attach(table, steps.write_page(table, WORD, WORD, [table.ines]), steps.upload("PDF", WORD))
    steps.write_page(table, f"{WORD} notes", WORD)
    redacted = steps.write_page(table, f"{WORD} page", WORD)
    steps.editor(table, table.gm, redacted).press("Save", {"title": "Harmless", "text": "Harmless"})
    steps.reveal(table, redacted, "all")
    table.gm.open(table.url("new_face")).press("Save", {"name": f"{WORD} face", "hidden": "on"})


def text_in(archive):
    with ZipFile(io.BytesIO(archive)) as opened:
        return "".join(opened.read(name).decode(errors="replace") for name in opened.namelist())


def everything_for(table, visitor):
    scene = table.scene.get_absolute_url()
    urls = ["/", "/news/", table.campaign, f"{scene}?story", table.url("scene_news", table.scene.uid)]
    urls += [table.url(name) for name in ("book", "ledger", "dice")] + [table.url("search") + "?q=zafir"]
    urls += ["/games/", "/people/gm/", *map(table.url, ("game", "cast", "pages", "campaign_settings", "applications"))]
    for page in Page.objects.all():
        urls += [page, table.url("page_history", page.uid), table.url("edit_page", page.uid)]
    urls += [*Scene.objects.all(), *table.campaign.characters.all()]
    for entry in Entry.objects.all():
        urls += [entry, table.url("post_history", entry.uid), f"{scene}?reply={entry.uid}&quote"]
    return "".join(visitor.open(url).html for url in urls)


def test_a_secret_reaches_nobody_else(clock, table, mailoutbox):
    plant(table)
    table.gm.open(table.url("edit_campaign")).press("Save", {"is_open": "on"})
    assert "0 matches" in table.bea.open(table.url("search") + "?q=zafiro").text()
    assert "The Cellar 4 unread" in table.bea.open(table.campaign).text()
    clock.skip(days=1)
    mails = [str(mail.message()) for mail in mailoutbox if mail.to == ["bea@example.com"]]
    assert "More open words" in "".join(mails)
    for seen in (everything_for(table, table.bea), everything_for(table, Visitor()), "".join(mails)):
        assert WORD not in seen
    assert WORD in table.ana.open(table.scene).text(".whispered")
    assert f"{WORD} private" in table.ana.open(table.url("book")).html
    assert [WORD in text_in(each.open(table.url("epub")).raw) for each in (table.ana, table.bea)] == [True, False]
    for_the_gm = everything_for(table, table.gm) + text_in(table.gm.open(table.url("export_campaign")).raw)
    assert (f"{WORD} private" in for_the_gm, f"{WORD} draft" in for_the_gm) == (False, False)
