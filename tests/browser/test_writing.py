"""Writing with Back, reload, closed tabs and two tabs."""

import re

from playwright.sync_api import expect

from campaigns.models import Entry
from tests.browser.steps import back, fill, press, revisit, second_tab
from tests.factories import UserFactory
from tests.visitor import Visitor
from tests.web.test_writing import photo


def story(page):
    return page.get_by_label("Story", exact=True)


def beside_post(page):
    return page.locator("#readers")


def open_thread(table, window, visitor):
    page = window(visitor)
    page.goto(table.scene.get_absolute_url())
    return page


def wait_until_saved(page):
    page.wait_for_function("() => !Object.keys(localStorage).some((key) => key.includes('draft'))")


def quote(page, words):
    with page.expect_navigation():
        page.locator(".post", has_text=words).get_by_role("link", name="Quote").click()


def test_quoting_two_whispers_narrows_the_readers_even_before_the_site_has_the_draft(table, window, look):
    carlos = table.join(UserFactory(username="carlos"))
    table.character("Pedro", carlos)
    table.post(table.ana, text="ZAFIRO\n\nin two paragraphs", recipients=[table.marga.uid])
    table.post(Visitor(carlos.user), text="RUBÍ", recipients=[table.marga.uid])
    page = open_thread(table, window, table.bea)
    page.route("**/draft/", lambda route: route.abort())
    quote(page, "ZAFIRO")
    fill(page, {"text": "[quote=Inés]ZAFIRO[/quote] Well."})
    page.reload()
    expect(story(page)).to_have_value("[quote=Inés]ZAFIRO[/quote] Well.")
    quote(page, "RUBÍ")
    expect(story(page)).to_have_value(re.compile("ZAFIRO.*RUBÍ", re.DOTALL))
    assert not page.get_by_label("Pedro").is_checked()
    expect(beside_post(page)).to_contain_text("Only for the GM.")
    expect(page.get_by_text("Your draft was for other readers")).to_be_visible()
    expect(page.locator(".offer")).to_have_count(0)
    page.get_by_label("Inés").check()
    expect(beside_post(page)).to_contain_text("Only for Inés and the GM.")
    look(page, "two-whispers")
    press(page, "Post")
    assert "ZAFIRO" not in Visitor(carlos.user).open(table.scene).html
    assert "Well." in table.ana.open(table.scene).text(".post")


def test_a_closed_tab_comes_back_whole_and_previews_whole(table, window, look):
    page = open_thread(table, window, table.gm)
    fill(page, {"speaker": "Ghoul"})
    expect(page.get_by_label("Check", exact=True)).to_be_attached()
    page.get_by_text("Picture", exact=True).click()
    with page.expect_response("**/draft/"):
        page.set_input_files('[name="picture"]', {"name": "a.txt", "mimeType": "image/png", "buffer": b"words"})
    expect(page.get_by_text("That is not a whole")).to_be_visible()
    upload = {"name": "door.jpg", "mimeType": "image/jpeg", "buffer": photo((120, 240)).read()}
    page.set_input_files('[name="picture"]', upload)
    expect(page.get_by_label("Post this picture")).to_be_checked()
    page.get_by_label("Free roll").check()
    fill(page, {"dice": "2d6", "text": "It hisses. [whisper=Inés]It knows you.[/whisper]"})
    context = page.context
    page.close()

    page = context.new_page()
    page.goto(table.scene.get_absolute_url())
    expect(page.locator('[name="dice"]')).to_have_value("2d6")
    page.get_by_role("button", name="Preview").click()
    expect(page.locator("#preview .part")).to_have_text(
        [re.compile(words) for words in ("For everyone", "Only for Inés", "For everyone")]
    )
    expect(page.locator("#preview img")).to_have_js_property("naturalWidth", 240)
    look(page, "whole-preview")
    press(page, "Post")
    post = Entry.objects.get()
    assert (post.character, "<img" in post.html, post.action.kind) == (table.ghoul, True, "roll")


def test_a_plan_for_an_npc_that_never_reached_the_site_comes_back(table, window):
    table.start_fight()
    page = open_thread(table, window, table.gm)
    page.route("**/draft/", lambda route: route.abort())
    fill(page, {"speaker": "Ghoul"})
    fill(page, {"plan-do2": "Move", "text": "It circles."})
    revisit(page, page.url)
    expect(page.locator('[name="speaker"]')).to_have_value(table.ghoul.uid)
    expect(page.locator('[name="plan-do2"]')).to_have_value("move")


def test_two_tabs_are_each_offered_the_others_text(table, window, look):
    first = open_thread(table, window, table.ana)
    second = second_tab(first)
    first.get_by_text("Only for…").click()
    first.get_by_label("The GM").check()
    fill(first, {"text": "ZAFIRO, at length"})
    wait_until_saved(first)
    fill(second, {"text": "x"})
    expect(second.locator("#other-drafts")).to_contain_text("ZAFIRO, at length")
    look(second, "two-drafts")
    press(second, "Add it below")
    expect(story(second)).to_have_value("x\n\nZAFIRO, at length")
    expect(second.get_by_label("The GM")).to_be_checked()
    press(second, "Post")
    expect(second.locator("#other-drafts")).to_be_empty()


def test_a_post_whose_answer_was_lost_does_not_return_as_a_draft(table, window):
    page = open_thread(table, window, table.ana)

    def lose_the_answer(route):
        table.ana.client.generic(
            "POST", route.request.url, route.request.post_data_buffer, route.request.headers["content-type"]
        )
        route.fulfill(status=504, body="Gateway timeout")

    table.ana.client.cookies["csrftoken"] = next(c["value"] for c in page.context.cookies() if c["name"] == "csrftoken")
    page.route(page.url, lose_the_answer, times=1)
    fill(page, {"text": "I knock."})
    press(page, "Post")
    page.goto(table.scene.get_absolute_url())
    expect(page.locator(".post")).to_contain_text("I knock.")
    wait_until_saved(page)
    assert (story(page).input_value(), table.ana.open(table.scene).value("text")) == ("", "")


def test_back_after_a_post_or_a_refusal_shows_the_thread_and_posts_nothing_twice(table, window):
    page = open_thread(table, window, table.ana)
    fill(page, {"text": "Once"})
    press(page, "Post")
    page.go_back(wait_until="commit")
    expect(page.locator(".post")).to_have_count(1)
    expect(story(page)).to_have_value("")

    fill(page, {"text": "[whisper=Marga]Broken"})
    press(page, "Post")
    page.goto("/")
    page.go_back(wait_until="commit")
    expect(story(page)).to_have_value("[whisper=Marga]Broken")
    page.reload()
    expect(story(page)).to_have_value("[whisper=Marga]Broken")
    expect(page.locator(".offer")).to_have_count(0)
    assert Entry.objects.count() == 1


def test_without_scripts_or_a_cached_page_back_does_not_refill_the_form_with_the_post(table, window):
    page = window(table.ana)
    page.route("**/*.js", lambda route: route.abort())
    # A page that listens for this is kept out of the back/forward cache.
    page.add_init_script("addEventListener('unload', () => {})")
    page.goto(table.scene.get_absolute_url())
    fill(page, {"text": "Once"})
    press(page, "Post")
    page.go_back()
    assert not page.evaluate("window.wasRestored")
    press(page, "Post")
    assert Entry.objects.count() == 1


def test_an_edit_survives_back_and_a_closed_tab_and_is_forgotten_once_saved(table, window, look):
    table.post(table.ana, text="Old")
    page = open_thread(table, window, table.ana)
    press(page, "Edit")
    address = page.url
    fill(page, {"text": "Half new"})
    page.goto("/")
    back(page)
    expect(story(page)).to_have_value("Half new")
    context = page.context
    page.close()

    page = context.new_page()
    page.goto(address)
    expect(story(page)).to_have_value("Half new")
    look(page, "edit-draft")
    press(page, "Save")
    wait_until_saved(page)
    table.ana.open(table.scene).follow("Edit").press("Save", {"text": "Newer"})
    press(page, "Edit")
    expect(story(page)).to_have_value("Newer")
