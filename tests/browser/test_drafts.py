"""One writer, two devices."""

import re

import pytest
from playwright.sync_api import expect

from campaigns.models import Character
from tests.browser.steps import fill, press, revisit
from tests.web.test_drafts import save_draft
from tests.web.test_writing import photo


@pytest.fixture
def page(table, window):
    table.post(table.gm, text="Night falls.")
    page = window(table.ana)
    page.goto(table.scene.get_absolute_url())
    return page


def story(page):
    return page.get_by_label("Story", exact=True)


def type_elsewhere(table, text):
    table.ana.send(table.url("draft", table.scene.uid), {"text": text, "token": "elsewhere"})


def test_a_draft_follows_me_to_another_device_and_goes_when_posted_there(table, page):
    with page.expect_response("**/draft/"):
        fill(page, {"text": "Half"})
    page.wait_for_function("() => !Object.keys(localStorage).some((key) => key.includes('draft'))")
    type_elsewhere(table, "Half and more")
    revisit(page, page.url)
    expect(story(page)).to_have_value("Half and more")
    table.post(table.ana)
    revisit(page, page.url)
    expect(story(page)).to_have_value("")


def test_text_that_never_reached_the_site_is_said_to_be_unsaved_and_is_offered_later(table, page):
    page.route("**/draft/", lambda route: route.abort())
    fill(page, {"text": "In the tunnel"})
    expect(page.locator("#unsaved")).to_be_visible()
    type_elsewhere(table, "At home")
    revisit(page, page.url)
    page.get_by_role("button", name="Add it below").click()
    expect(story(page)).to_have_value("At home\n\nIn the tunnel")


def test_a_quote_keeps_what_was_just_typed_and_is_added_once(page):
    fill(page, {"text": "Mine"})
    with page.expect_response("**/draft/"):
        press(page, "Quote")
    page.reload()
    expect(story(page)).to_have_value("Mine\n\n[quote=gm]Night falls.[/quote]\n\n")


def test_a_mark_can_be_undone_and_a_new_post_does_not_move_the_box(table, page):
    story(page).press_sequentially("Word")
    story(page).select_text()
    page.get_by_label("Bold").click()
    page.keyboard.press("Control+z")
    expect(story(page)).to_have_value("Word")
    top = story(page).bounding_box()["y"]
    table.post(table.gm, text="A long night.\n\n" * 40)
    page.evaluate("document.body.dispatchEvent(new Event('poll'))")
    expect(page.get_by_text("There is something new above.")).to_be_attached()
    page.wait_for_function("(top) => Math.abs(document.activeElement.getBoundingClientRect().top - top) < 2", arg=top)


def test_a_whisper_that_never_reached_the_site_is_added_with_no_new_reader(table, window):
    Character.objects.filter(pk=table.ines.pk).update(stand_in=table.bea_member)
    save_draft(table.bea.open(table.scene), speaker=table.marga.uid, picture=photo((40, 40)))
    page = window(table.bea)
    page.goto(table.scene.get_absolute_url())
    page.route("**/draft/", lambda route: route.abort())
    fill(page, {"text": "[whisper=gm]ZAFIRO[/whisper]"})
    save_draft(table.bea.open(table.scene), speaker=table.ines.uid, text="At home", attached=[])

    revisit(page, page.url)
    page.get_by_role("button", name="Add it below").click()

    expect(story(page)).to_have_value(re.compile(r"At home\s+\[whisper=gm\]ZAFIRO\s+\[img\].+\[/img\]\[/whisper\]"))
    expect(page.locator('[name="speaker"]')).to_have_value(table.marga.uid)
