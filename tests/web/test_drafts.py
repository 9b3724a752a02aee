"""Drafts and edits: nothing that was written is erased, and nothing is posted twice."""

import pytest

from campaigns.models import Bookmark, Entry
from tests.web.test_writing import photo


def save_draft(page, **changes):
    """Saves a page's form, as its script does."""
    holder = page.soup.select_one("[data-draft-url]")
    assert holder, "The page keeps no draft."
    _url, data = page.form("Post" if holder.name == "form" else "Save", changes)
    return page.visitor.send(holder["data-draft-url"], data)


def two_pages(table):
    return table.ana.open(table.scene), table.ana.open(table.scene)


def test_an_older_tab_does_not_erase_a_draft_and_both_texts_can_be_joined(table):
    desktop, phone = two_pages(table)
    save_draft(phone, text="ZAFIRO, at length", recipients=["gm"])
    save_draft(desktop, text="x")
    save_draft(desktop, text="y")
    page = table.ana.open(table.scene)
    assert (page.value("text"), page.text(".composer #other-drafts blockquote")) == ("y", "ZAFIRO, at length")
    joined = page.press("Add it below")
    assert (joined.value("text"), joined.value("recipients")) == ("y\n\nZAFIRO, at length", ["gm"])
    after = joined.press("Post")
    assert (after.value("text"), after.text("#other-drafts")) == ("", "")


def test_a_text_stays_on_offer_until_it_is_discarded(table):
    desktop, phone = two_pages(table)
    save_draft(phone, text="On the train")
    save_draft(desktop, text="At home")
    page = table.ana.open(table.scene).press("Post")
    assert "On the train" in page.text("#other-drafts")
    save_draft(page.press("Discard it"))
    assert "On the train" not in table.ana.open(table.scene).html


@pytest.mark.parametrize("act", ["empty", "post"])
def test_an_older_tab_that_is_emptied_or_posted_leaves_the_draft(table, act):
    desktop, phone = two_pages(table)
    save_draft(phone, text="On the train")
    if act == "empty":
        save_draft(desktop, text="")
    else:
        desktop.press("Post", {"text": "Something else"})
    assert table.ana.open(table.scene).value("text") == "On the train"


def test_a_page_that_showed_the_draft_replaces_it(table):
    save_draft(table.ana.open(table.scene), text="First thoughts")
    save_draft(table.ana.open(table.scene), text="Second thoughts")
    assert "First thoughts" not in table.ana.open(table.scene).html


def test_an_older_tab_does_not_take_the_ticks_off_the_same_text(table):
    save_draft(table.ana.open(table.scene), text="ZAFIRO")
    desktop, phone = two_pages(table)
    save_draft(phone, recipients=["gm"])
    save_draft(desktop, text="ZAFIRO!")
    assert "A whisper ZAFIRO" in table.ana.open(table.scene).text("#other-drafts")


def test_a_draft_comes_back_with_its_picture_roll_and_speaker(table):
    boxes = {"text": "Hiss", "action": "roll", "dice": "2d6", "speaker": table.ghoul.uid}
    save_draft(table.gm.open(f"{table.scene.get_absolute_url()}?as={table.ghoul.uid}"), picture=photo(), **boxes)
    page = table.gm.open(table.scene)
    assert {name: page.value(name) for name in boxes} == boxes
    picture = page.press("Post").soup.select_one(".post .prose img")
    assert table.ana.open(picture["src"]).status == 200


def test_a_drafts_picture_can_be_left_out_and_cannot_be_anothers(table):
    save_draft(table.ana.open(table.scene), text="Look", picture=photo())
    page = table.ana.open(table.scene)
    (picture,) = page.value("attached")
    table.post(table.bea, text="Mine", attached=[picture])
    assert not table.post(table.ana, attached=[]).soup.select(".post img")


def test_a_plan_comes_back_in_its_own_round_and_only_the_text_in_the_next(table):
    table.start_fight()
    table.guard(table.gm, table.ghoul)
    save_draft(table.ana.open(table.scene), text="I wait.", **{"plan-do2": "move"})
    assert table.ana.open(table.scene).value("plan-do2") == "move"
    table.guard(table.bea)
    table.gm.open(table.scene).press("Go on without them")
    page = table.ana.open(table.scene)
    assert (page.value("text"), page.value("action"), page.value("plan-do2") == "move") == ("I wait.", "plan", False)


def test_a_check_with_no_text_comes_back_with_its_ticks(table):
    page = table.ana.open(table.scene)
    trait = list(page.choices("check-trait"))[-1]
    save_draft(page, action="check", recipients=["gm"], **{"check-trait": trait})
    page = table.ana.open(table.scene)
    assert [page.value(name) for name in ("action", "check-trait", "recipients")] == ["check", trait, ["gm"]]


@pytest.mark.parametrize("kept", ["One.\r\n\r\nTwo.", "Two."])
def test_reloading_while_quoting_adds_no_second_quotation(table, kept):
    table.post(table.gm, text="One.\n\nTwo.")
    page = table.ana.open(table.scene).follow("Quote")
    save_draft(page, text=f"[quote=gm]{kept}[/quote]\r\n\r\nMine")
    assert table.ana.open(page.url).value("text").count("[quote") == 1


@pytest.mark.parametrize("late", ["I knock twice.", "I kno"])
def test_a_save_that_arrives_after_its_post_brings_nothing_back(table, late):
    page = table.ana.open(table.scene)
    page.press("Post", {"text": "I knock twice."})
    save_draft(page, text=late)
    assert table.ana.open(table.scene).value("text") == ""


def test_the_same_words_may_be_drafted_and_posted_again_on_purpose(table):
    save_draft(table.post(table.ana, text="I knock."), text="I knock.")
    assert table.ana.open(table.scene).press("Post").text(".post .prose") == "I knock. I knock."


def test_a_page_that_has_fetched_its_own_post_does_not_post_it_again(table):
    page = table.ana.open(table.scene)
    page.press("Post", {"text": "Once"})
    page.press("Post", {"text": "Once", "seen": Entry.objects.get().uid})
    assert Entry.objects.count() == 1


def test_another_picture_sent_after_back_is_another_post(table):
    page = table.ana.open(table.scene)
    for size in ((40, 20), (40, 20), (20, 20)):
        page.press("Post", {"picture": photo(size)})
    assert Entry.objects.count() == 2


def test_two_open_edits_keep_both_changes_or_show_the_clash(table):
    page = table.post(table.ana, text="Old", notes="Old note")
    first, second, third = (page.follow("Edit") for _ in range(3))
    first.press("Save", {"text": "New"})
    assert second.press("Save", {"notes": "New note"}).text(".post .prose") == "New"
    clash = third.press("Save", {"text": "Other"})
    assert ("New" in clash.error_beside("text"), clash.value("text")) == (True, "Other")
    clash.press("Save")
    assert Entry.objects.values_list("text", "notes").get() == ("Other", "New note")


def test_an_edit_has_a_draft_of_its_own_until_it_is_saved_or_discarded(table):
    thread = table.post(table.ana, text="Old")
    save_draft(thread.follow("Edit"), text="Half new", recipients=["gm"])
    form = thread.follow("Edit")
    assert (form.value("text"), form.value("recipients")) == ("Half new", ["gm"])
    assert table.ana.open(table.scene).value("text") == ""
    form = form.press("Discard them")
    assert form.value("text") == "Old"
    save_draft(form, text="New")
    thread.follow("Edit").press("Save")
    assert (Entry.objects.get().text, Bookmark.objects.get(member=table.ana_member).edit_drafts) == ("New", {})


def test_the_draft_of_an_edit_does_not_overwrite_a_later_edit(table):
    thread = table.post(table.ana, text="Old")
    phone, desktop = thread.follow("Edit"), thread.follow("Edit")
    save_draft(phone, text="Half")
    desktop.press("Save", {"text": "Finished"})
    form = thread.follow("Edit")
    assert (form.value("text"), "Finished" in form.error_beside("text")) == ("Half", True)


def test_nobody_keeps_a_draft_of_anothers_post(table):
    table.post(table.ana, text="Mine")
    for uid in (Entry.objects.get().uid, "%00", ""):
        assert table.bea.send(f"{table.url('draft', table.scene.uid)}?edit={uid}", {"text": "x"}).status == 404


def test_writing_sent_after_the_x_card_gets_a_message_and_is_kept(table):
    thread = table.post(table.ana, text="Old")
    form = thread.follow("Edit")
    table.bea.open(table.scene).press("Raise the X-card")
    for page, button, message in ((form, "Save", "The X-card is raised"), (thread, "Post", "closed to new posts")):
        refused = page.press(button, {"text": "New"})
        assert (refused.status, message in refused.text(".error"), refused.value("text")) == (400, True, "New")
    assert Entry.objects.get(kind="post").text == "Old"


def test_an_edit_of_a_post_that_was_hidden_meanwhile_is_refused_and_kept(table):
    form = table.post(table.ana, text="Old").follow("Edit")
    table.gm.open(table.scene).press("Hide")
    refused = form.press("Save", {"text": "New"})
    assert ("has hidden this post" in refused.text(".error"), refused.value("text")) == (True, "New")
    assert Entry.objects.get().text == "Old"


def test_another_pages_picture_is_attached_if_the_form_has_none(table):
    desktop, phone = two_pages(table)
    picture = save_draft(phone, text="Look", picture=photo((40, 40))).response["Draft-Picture"]
    save_draft(desktop, text="x")
    joined = table.ana.open(table.scene).press("Add it below")
    assert (joined.value("text"), joined.value("attached")) == ("x\n\nLook", [picture])


@pytest.mark.parametrize(("own", "words", "text"), [("", "I swing", "x"), ("I hide", "I hide", "x\n\nI swing")])
def test_a_plan_drafted_only_in_free_words_outlasts_an_older_tab(table, own, words, text):
    table.start_fight()
    desktop, phone = two_pages(table)
    box = phone.value("draft_worded").split()[0]
    save_draft(phone, **{box: "I swing"})
    save_draft(desktop, text="x", **{box: own})

    page = table.ana.open(table.scene)
    assert page.text("#other-drafts blockquote") == "I swing"
    joined = page.press("Add it below")
    assert (joined.value(box), joined.value("text")) == (words, text)


def test_an_edit_that_clashed_shows_the_clash_again_when_it_is_resumed(table):
    thread = table.post(table.ana, text="Old")
    laptop, phone = thread.follow("Edit"), thread.follow("Edit")
    phone.press("Save", {"text": "From the <b>phone"})
    save_draft(laptop.press("Save", {"text": "From the laptop"}).press("Preview"))
    save_draft(thread.follow("Edit"))

    resumed = thread.follow("Edit")
    assert resumed.text(".error .other-version") == "From the <b>phone"
    resumed.press("Save")
    assert Entry.objects.get().text == "From the laptop"
