"""Dice typed in a post's text."""

import io
import json

import pytest
from django.utils import timezone

from archives.importing import import_campaign
from archives.writing import export_campaign
from campaigns.models import Entry
from campaigns.writing.roll_slots import Slot, around_slots
from combat import due, story_rolls
from combat.models import StoryRoll
from combat.past_rolls import share_rolls
from combat.restore import restore_dice
from play.erasing import erase_campaign
from rules_core.audience import Audience
from tests.table import Table


def rolls_made(table):
    return len(table.records("roll"))


def faces(page):
    return [die.get_text() for die in page.soup.select(".post .roll .die")]


def signed_faces(table, visitor):
    terms = [opening.get("terms", {}) for opening in table.ledger(visitor)["openings"]]
    return ["+".join(map(str, die)) for each in terms for die in each.get("faces", ())]


def mixed(table, visitor, **fields):
    """Posts as the page's script does: it asks for the seals that the form needs, and adds a nonce to each."""
    url, data = visitor.open(table.scene).form("Post", fields)
    seals = visitor.send(table.url("seal", table.scene.uid), data).response.json()["seals"]
    seal, nonce, *more = (each for place, seal in enumerate(seals) for each in (seal["id"], f"{place:064}"))
    return visitor.send(url, data | {"seal": seal, "nonce": nonce, "more_mixes": " ".join(more)})


@pytest.mark.parametrize(
    ("tag", "shown", "count"),
    [
        ("[dice]1d20+3[/dice]", "1d20+3", 1),
        ("[dado=Oído]1d20[/dado]", "Oído 1d20", 1),
        ("[ROLL] 1d20 − 1 Sigilo [/roll]", "Sigilo 1d20−1", 1),
        ("[[6k4]]", "6k4", 1),
        ("[dice=1d6]Daño[/dice]", "Daño 1d6", 1),
        ("[roll 1d8]", "1d8", 1),
        ("[dice=1d20]+3[/dice]", "1d20+3", 1),
        ("[[2d6[fuego]+3]]", "fuego 2d6+3", 1),
        ("[[[b]1d20[/b]+3]]", "1d20+3", 1),
        *((tag, "1d20", 1) for tag in ("[ dice ]1d20[ /dice ]", "<dice>1d20</dice>", "[roll0]1d20[/roll0]")),
        *((tag, "1d20", 1) for tag in ("{dado}1d20{/dado}", "[tirar]1d20[/tirar]", "[ [1d20] ]")),
        *(
            (tag, "Oído 1d20", 1)
            for tag in ("[[Oído D20]]", "<dado=Oído>1d20</dado>", "[roll Oído 1d20]", "[Tirada de Oído: 1d20]")
        ),
        ("[dado=Buscar puertas secretas]1d20[/dado]", "Buscar puertas secretas 1d20", 1),
        ("[dice=1d20+5]Ataque, daño 2d6[/dice]", "Ataque 1d20+5", 2),
        ("[[1d20 ataque, 1d4 daño]]", "ataque 1d20", 2),
        ("[tirada=Flechas]3#1d20[/tirada]", "Flechas 1d20", 3),
    ],
)
def test_a_tag_is_rolled_once_and_shown_in_its_place(table, tag, shown, count):
    table.post(table.ana, text=f"Escucho {tag} y entro.")
    page = table.bea.open(table.scene)
    sentence = page.text(".post .prose p")
    assert (sentence.startswith(f"Escucho {shown} "), sentence.endswith("Verify y entro.")) == (True, True)
    assert (faces(page), table.verify(table.bea).checked) == (signed_faces(table, table.bea), count)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("[dice]plátano[/dice]", "“plátano” is not dice"),
        ("[dice]1d20", "A dice tag is broken"),
        ("[dice][/dice]", "A dice tag is broken"),
        ("[[1d20]", "A dice tag is broken"),
        ("[[1d20+[[1d4]]]]", "A dice tag is broken"),
        ("[dado]Percepción para oír al guardia 1d20[dado]", "A dice tag is broken"),
        *(
            (tag, "does not hide a roll")
            for tag in (
                *("[tirada oculta]1d20[/tirada]", "[tirada secreta=Robo]1d20[/tirada]", "[roll gm]1d20[/roll]"),
                *("[roll=private]1d20[/roll]", "[[1d20 Oído (oculta)]]", "[dado=Solo para el DJ]1d20[/dado]"),
            )
        ),
        ("[[2d20 kh]]", "is not dice"),
        ("[[1d20 más 3]]", "is not dice"),
        ("[[999d6]]", "at most 100 dice"),
        ("[[1d20 Oído +3]]", "is not dice"),
        ("[[1d6]] " * 21, "more than 20 rolls"),
    ],
)
def test_bad_dice_stop_the_post_and_keep_it(table, text, cause):
    page = table.post(table.ana, text=f"[[1d4]] {text}.")
    assert (cause in page.error_beside("text"), page.value("text")) == (True, f"[[1d4]] {text}.")
    assert (rolls_made(table), Entry.objects.count()) == (0, 0)


@pytest.mark.parametrize(
    "text",
    [
        "[Dado que llueve, 2d6 de daño]",
        "[Tirada: 1d20+3 = 17]",
        "[[Sala D12]]",
        "[dice] Hola",
        "Tiro 1d20",
        "[Tirada fallida, pierdo 1d6]",
        "/r sin dados",
    ],
)
def test_prose_about_dice_rolls_nothing(table, text):
    assert (table.post(table.ana, text=text).text(".post .prose"), rolls_made(table)) == (text, 0)


def test_a_chats_command_on_its_own_line_rolls(table):
    page = table.post(table.ana, text="Escucho.\n/roll 1d20+2 Oído\nEntro.")
    assert (page.text(".roll").startswith("Oído 1d20+2"), rolls_made(table)) == (True, 1)


@pytest.mark.parametrize("tag", ["/roll 1d20", "{dado}1d20{/dado}"])
def test_the_nonce_that_was_sent_is_used_whatever_the_tag(table, tag):
    mixed(table, table.ana, text=tag)
    assert [record["nonce"] for record in table.records("declare")] == ["0" * 64]


def test_a_roll_in_a_whisper_may_call_itself_secret(table):
    assert len(faces(table.post(table.ana, text="[whisper=gm][tirada oculta]1d20[/tirada][/whisper]"))) == 1


def test_a_newcomer_let_into_a_scenes_past_gets_its_open_dice_alone(table):
    with table.locked():
        table.scene.audience = table.ines.uid
        table.scene.save()
    page = table.post(table.ana, text="[[1d20]] [whisper=gm][[1d6]][/whisper]")
    assert signed_faces(table, table.bea) == []
    with table.locked():
        share_rolls(table.scene, Audience.of([table.marga.uid]))
        table.scene.audience = "*"
        table.scene.save()
    assert faces(table.bea.open(table.scene)) == signed_faces(table, table.bea) == faces(page)[:1]


def test_the_preview_shows_the_meaning_and_never_a_face(table):
    page = table.ana.open(table.scene).press("Preview", {"text": "[dado=Oído]2d6+1[/dado]\n> [[1d4]]"})
    assert page.text("#preview .roll") == "Oído: 2d6+1 Roll 2 dice of 6 sides. Apply +1 to the total. 1d4 not rolled"
    assert ("It rolls: Oído." in page.text("#readers"), table.campaign.ledger.seals.count()) == (True, 0)


def test_a_form_sent_again_gives_no_second_try(table):
    url, data = table.ana.open(table.scene).form("Post", {"text": "[[1d20]]"})
    pages = [table.ana.send(url, data | table.mix(table.ana)) for _ in range(2)]
    assert (faces(pages[1]), rolls_made(table)) == (faces(pages[0]), 1)
    assert table.records("declare")[0]["nonce"] == "ab" * 32


@pytest.mark.parametrize("text", ["[quote=Eva][[1d20]][/quote]", "> [dice]1d20[/dice]", "[quote=Eva] [[1d20]]"])
def test_a_quoted_tag_is_visibly_not_rolled(table, text):
    assert (table.post(table.ana, text=text).text(".unrolled"), rolls_made(table)) == ("1d20 not rolled", 0)


def test_quoting_a_post_rolls_only_what_is_added(table):
    table.post(table.ana, text="[dado=Oído]1d20[/dado]")
    form = table.bea.open(table.scene).follow("Quote")
    page = form.press("Post", {"text": form.value("text") + "[[1d6]]"})
    assert (page.text("blockquote .unrolled"), rolls_made(table)) == ("Oído: 1d20 not rolled", 2)


@pytest.mark.parametrize("stray", ["[/quote]", "[quote=Eva]", "[/dice]"])
def test_a_stray_tag_in_a_post_stays_text_in_its_quotation(table, stray):
    table.post(table.ana, text="x [[1d20]]")
    post = Entry.objects.get()
    Entry.objects.update(html=post.html.replace("x", f"¿Vienes?{stray} Sí", 1))
    page = table.bea.open(table.scene).follow("Quote").press("Post")
    assert (page.text(".post blockquote"), rolls_made(table)) == (f"Inés ¿Vienes?{stray} Sí 1d20 not rolled", 1)


@pytest.mark.parametrize(
    ("first", "edited", "places"),
    [
        ("Busco trampas [[1d20]].", "Ataco [[1d20]]. Busco trampas [[1d20]].", [None, 0]),
        ("[[1d20]] para buscar", "[[1d20]] al atacar, [[1d20]] para buscar", [None, 0]),
        ("Ataco [[1d20]]. Esquivo [[1d20]].", "Ataco. Esquivo [[1d20]].", [1, 0]),
        ("Ataco [[1d20]]. Esquivo [[1d20]].", "Esquivo [[1d20]]. Ataco [[1d20]].", [1, 0]),
        ("[[1d20]] [[1d20]]", "[[1d20]] [[1d20]] [[1d20]]", [0, 1, None]),
    ],
)
def test_an_edit_leaves_each_result_with_its_own_words(table, first, edited, places):
    table.post(table.ana, text=first).follow("Edit").press("Save", {"text": edited})
    slots = [each for each in around_slots(Entry.objects.get().html) if isinstance(each, Slot)]
    assert [slot.place for slot in slots] == places


def test_an_edit_neither_rolls_nor_relabels_nor_hides_a_roll(table):
    first = table.post(table.ana, text="[dado=Oído]1d20[/dado] y [[1d6]]")
    page = first.follow("Edit").press("Save", {"text": "Ya [[1d6]], [dado=Vista]1d20[/dado] y [dice]mal[/dice]"})
    assert (faces(page), rolls_made(table)) == (faces(first)[::-1], 2)
    assert page.text(".unrolled") == "Vista: 1d20 not rolled mal not rolled"
    assert page.text(".post .prose p:last-child").startswith("Oído 1d20")
    assert "an edit took it out of the text" in page.text(".post")
    assert f"Oído: 1d20 [{faces(first)[0]}]" in page.follow("History").text()
    assert faces(page.follow("Edit").press("Save", {"text": "[dado=Oído]1d20[/dado] y [[1d6]]"})) == faces(first)


def test_an_old_post_reads_as_before_and_never_rolls_when_edited(table):
    table.post(table.ana, text="x")
    Entry.objects.update(text="[dice]1d20[/dice]", html="<p>[dice]1d20[/dice]</p>\n")
    page = table.ana.open(table.scene)
    assert page.text(".post .prose") == "[dice]1d20[/dice]"
    page = page.follow("Edit").press("Save", {"text": "Tiro [dice]1d20[/dice]"})
    assert (page.text(".post .prose"), rolls_made(table)) == ("Tiro 1d20 not rolled", 0)


@pytest.mark.parametrize("system", ["kult", "l5r"])
def test_a_plan_open_dice_and_whispered_dice_are_all_mixed_and_each_has_its_readers(site, system):
    table = Table(system)
    table.start_fight()
    before = len(table.records("declare"))
    text = "[[1d6]] [whisper=gm][dado=Robo]1d997[/dado][/whisper]"
    mine = mixed(table, table.ana, text=text, notes="[[1d8]]", action="plan")
    assert [record["nonce"] for record in table.records("declare")[before:]] == [f"{n:064}" for n in range(3)]
    assert (len(faces(mine)), "Robo" in mine.text(".whispered"), "site alone" in mine.text(".roll")) == (3, True, False)
    assert f"1d6 [{faces(mine)[0]}]" in table.gm.open(table.url("desk", table.fight.uid)).text()
    theirs = table.bea.open(table.scene)
    assert faces(theirs) == [faces(mine)[0], faces(mine)[2]]
    assert ("Robo" in theirs.html, '"sides": 997' in json.dumps(table.ledger(table.bea))) == (False, False)
    assert table.verify(table.ana).checked == table.verify(table.bea).checked + 1


def test_a_spent_seal_stops_the_post(table):
    url, data = table.ana.open(table.scene).form("Post", {"text": "[[1d6]] [whisper=gm][[1d6]][/whisper]"})
    page = table.ana.send(url, data | table.mix(table.ana) | {"more_mixes": f"{'0' * 64} {'0' * 64}"})
    assert (page.status, page.value("text"), rolls_made(table)) == (400, data["text"], 0)


def test_an_edit_cannot_take_a_roll_out_of_its_whisper(table):
    form = table.post(table.ana, text="Hola [whisper=gm][[1d20]][/whisper]").follow("Edit")
    assert len(faces(form.press("Save", {"text": "Hola [[1d20]]"}))) == 1
    theirs = table.bea.open(table.scene)
    assert (faces(theirs), theirs.text(".post .prose")) == ([], "Hola 1d20 not rolled")


def test_revealing_a_posts_action_leaves_its_whispered_dice_secret(table):
    page = table.post(table.gm, text="[whisper=Inés][[1d20]][/whisper]", action="roll", dice="1d6")
    page.press("Reveal this roll")
    assert (table.verify(table.bea).checked, faces(table.bea.open(table.scene))) == (1, [])


def test_a_hidden_npcs_dice_are_secret(table):
    table.post(table.gm, table.character("Onibaba", hidden=True), text="Algo [[1d20]]")
    assert (table.ana.open(table.scene).text(".post .prose"), signed_faces(table, table.ana)) == (
        "Algo 1d20 secret",
        [],
    )


def test_a_hidden_post_keeps_its_dice_in_sight_without_their_labels(table):
    shown = table.post(table.ana, text="ZAFIRO [[1d20 ZAFIRO]]", action="roll", dice="1d6 ZAFIRO")
    table.gm.open(table.scene).press("Hide")
    page = table.bea.open(table.scene)
    assert (faces(page), "ZAFIRO" in page.html + json.dumps(table.ledger(table.bea))) == (faces(shown), False)


def test_dice_that_failed_to_fall_are_rolled_by_the_sweep_even_after_a_restore(table, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(story_rolls, "resolve", lambda *_ids: None)
        assert "about to fall" in table.post(table.ana, text="[[1d20]] [[1d6]]").text(".post")
    with table.locked() as campaign:
        restore_dice(campaign)
    due.resolve_checks()
    due.resolve_checks()
    assert (len(faces(table.bea.open(table.scene))), table.verify(table.bea).checked) == (2, 2)
    assert not StoryRoll.objects.filter(due_at__lte=timezone.now()).exists()


def test_they_move_with_an_archive_and_are_in_the_book_and_the_news(table):
    page = table.post(table.ana, text="[[1d20 Oído]] [whisper=gm][[4dF]][/whisper]", action="roll", dice="2#1d4")
    assert f"Oído: 1d20 [{faces(page)[0]}]" in table.bea.open("/news/").text()
    assert faces(table.ana.open(table.url("book"))) == faces(page)
    export_campaign(table.campaign, archive := io.BytesIO())
    with table.locked() as campaign:
        erase_campaign(campaign)
    import_campaign(archive, table.gm.user)
    moved = table.gm.open(table.scene)
    assert (faces(moved), moved.text(".card > summary")) == (faces(page), page.text(".card > summary"))


def test_a_scenes_opening_post_says_that_it_takes_no_dice(table):
    page = table.gm.open(table.url("new_scene")).press("Open", {"title": "Tejado", "text": "[[1d6]]"})
    assert ("Dice cannot go" in page.error_beside("text"), page.value("text")) == (True, "[[1d6]]")
