"""A thread that is left open, left behind or opened twice."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.steps import back, fill, hide, poll, press, second_tab, show, unfold
from tests.table import Table


def open_thread(table, window, visitor, **options):
    page = window(visitor, **options)
    page.goto(table.scene.get_absolute_url())
    return page


@pytest.fixture
def page(table, window):
    table.post(table.gm, text="Night falls.")
    return open_thread(table, window, table.ana)


def story(page):
    return page.get_by_label("Story", exact=True)


def unread(table):
    return re.findall(r"(\d+) unread", table.ana.open(table.campaign).text())


def test_a_hidden_tab_reads_nothing_and_each_tab_catches_up_when_it_is_seen(table, page):
    other = second_tab(page)
    hide(other)
    asked = []
    other.on("request", lambda request: asked.append(request.url))
    press(page, "Read only the story")
    table.post(table.gm, text="A door slams.")
    other.evaluate("document.body.dispatchEvent(new Event('poll'))")
    # Requests are reported in order, so a poll would come before this one.
    other.evaluate("fetch('/static/icon.svg')")
    assert ([url for url in asked if "/news/" in url], unread(table)) == ([], ["1"])

    back(page)
    expect(page.get_by_text("A door slams.")).to_have_count(1)
    assert unread(table) == []
    show(other)
    expect(other.get_by_text("A door slams.")).to_have_count(1)
    assert poll(other).status == 204


def test_reload_and_back_skip_no_unread_post(table, page, look):
    page.goto("/")
    for n in range(1, 61):
        table.write(f"Post {n}.")
    page.goto(table.scene.get_absolute_url() + "#act")
    look(page, "unread-earlier")
    press(page, "First unread")
    expect(page.get_by_text("Post 1.")).to_be_in_viewport()
    page.reload()
    expect(page.get_by_text("Post 1.")).to_be_in_viewport()
    back(page)
    expect(page.get_by_text("Post 60.")).to_be_visible()
    assert unread(table) == ["10"]


def test_an_open_page_follows_edits_and_the_x_card(table, page, window, look):
    table.post(table.gm, text="Rain.")
    poll(page)
    table.gm.open(table.scene).follow("Edit").press("Save", {"text": "Dawn breaks."})
    poll(page)
    expect(page.locator(".post .prose")).to_have_text(["Dawn breaks.", "Rain."])

    writing = open_thread(table, window, table.bea)
    fill(writing, {"text": "Half a thought"})
    table.ana.open(table.scene).press("Raise the X-card")
    late = second_tab(page)
    for each in (page, writing):
        poll(each)
        expect(each.get_by_text("This scene is closed to new posts.")).to_be_visible()
    expect(story(page)).to_be_hidden()
    expect(story(writing)).to_be_visible()
    look(writing, "closed-while-writing")

    table.gm.open(table.scene).press("Go on with the scene")
    for each in (page, writing, late):
        poll(each)
        expect(each.get_by_text("This scene is closed to new posts.")).to_have_count(0)
        expect(story(each)).to_be_visible()
        expect(each.locator("summary", has_text="X-card")).to_be_visible()
    expect(story(writing)).to_have_value("Half a thought")


def drawn(page):
    """What a page left open and a fresh one must have in common."""
    return page.evaluate(
        """() => ({
            layout: document.querySelector("main").className,
            text: [...document.querySelectorAll(".post, .results, .round, .tracker, .tabs, a.button")]
                .map((part) => part.innerText),
            tokens: [...document.querySelectorAll(".map .token")].map((token) => token.getAttribute("transform")),
            form: [...new FormData(document.querySelector("form.composer"))]
                .filter(([name]) => /^(action|turn|plan-.*)$/.test(name)),
        })"""
    )


def test_a_page_left_open_across_a_round_is_as_after_a_reload(site, window, look):
    table = Table("l5r")
    page = open_thread(table, window, table.ana, width=1280)
    fill(page, {"text": "Half a thought"})

    def catch_up(round_):
        poll(page)
        expect(page.get_by_label(f"Plan round {round_}")).to_be_checked()
        expect(story(page)).to_have_value("Half a thought")
        fresh = second_tab(page)
        assert drawn(page) == drawn(fresh)
        fresh.close()

    table.start_fight()
    table.gm.open(table.url("ground", table.fight.uid)).press("Save", {f"at_{table.ines.uid}": "10, 10"})
    catch_up(1)
    look(page, "fight-began")
    unfold(page.locator(".map svg")).click()
    expect(page.locator('[name="plan-to"]')).not_to_have_value("")

    fill(page, {"text": "", "plan-to": "15, 10"})
    unfold(page.locator('[name="plan-do"]')).select_option("wait")
    press(page, "Post")
    with page.expect_response("**/draft/"):
        fill(page, {"text": "Half a thought"})
    expect(page.get_by_label("Story only")).to_be_checked()
    before = drawn(page)["tokens"]
    table.post(table.bea, plan_do="wait")
    catch_up(2)
    assert drawn(page)["tokens"] != before


def test_the_gms_open_page_gets_the_narration_and_sees_the_fight_end(table, window, loaded_dice):
    loaded_dice.extend([3, 2, 1])
    table.start_fight(narration_hours=12)
    # After initiative every attack misses, so that there is something to tell and the fight goes on.
    loaded_dice.extend([15] * 10)
    table.guard(table.gm, table.ghoul)
    page = window(table.gm)
    page.goto(table.scene.get_absolute_url() + "?as=")
    table.post(table.ana, action="plan")
    table.guard(table.bea)
    poll(page)
    expect(page.get_by_label("Narrate round 1")).to_be_checked()
    expect(story(page)).to_have_value(re.compile("Inés"))

    table.gm.open(table.url("desk", table.fight.uid)).press("Yes, end it now")
    poll(page)
    expect(page.locator(".tracker")).to_have_count(0)
    expect(page.locator("main")).to_have_class("column")
    expect(page.get_by_role("link", name="Start a fight")).to_be_visible()


def test_a_tab_opened_in_the_background_is_read_only_once_it_is_seen(table, window):
    table.write("Unseen")
    page = window(table.ana)
    page.add_init_script("Object.defineProperty(document, 'hidden', { value: true, configurable: true })")

    with page.expect_response(lambda response: "not_shown=" in (response.request.post_data or "")):
        page.goto(table.scene.get_absolute_url())
    assert unread(table) == ["1"]

    with page.expect_response(lambda response: (response.request.post_data or "").startswith("shown=")):
        show(page)
    assert unread(table) == []
