"""One word is planted in every kind of secret, and must reach nobody else by any road."""

import io
from zipfile import ZipFile

from campaigns.models import Entry, Scene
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
    lurker = table.character(WORD, hidden=True)
    table.post(gm, lurker, text="A rustle.", action="check")
    table.start_fight(lurker)
    table.post(gm, table.ghoul, plan_do1="other", plan_words1=WORD)
    ana.send(table.url("draft", table.scene.uid), {"text": f"{WORD} draft"})


def everything_for(table, visitor):
    scene = table.scene.get_absolute_url()
    urls = ["/", "/news/", table.campaign, f"{scene}?story", table.url("scene_news", table.scene.uid)]
    urls += [table.url(name) for name in ("book", "ledger", "dice")] + [table.url("search") + "?q=zafir"]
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
    with ZipFile(io.BytesIO(table.gm.client.get(table.url("export_campaign")).getvalue())) as archive:
        for_the_gm = everything_for(table, table.gm) + "".join(
            archive.read(name).decode() for name in archive.namelist()
        )
    assert (f"{WORD} private" in for_the_gm, f"{WORD} draft" in for_the_gm) == (False, False)
