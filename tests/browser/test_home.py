"""From a stranger looking for a game to their first post, and the pages around a campaign."""

from playwright.sync_api import expect

from tests.browser.steps import back, fill, poll, press, second_tab
from tests.browser.test_accessibility import audit
from tests.factories import PASSWORD
from tests.home import steps


def test_a_stranger_finds_a_game_gets_a_handout_and_posts(table, window, look):
    table.write("The lift opens.")
    gm = window(table.gm)
    gm.goto(table.url("campaign_settings"))
    press(gm, "Find players")
    press(gm, "List the campaign")
    gm.get_by_label("Show it in the public list").check()
    fill(gm, {"content_notes": "Needles"})
    press(gm, "Save")

    eva = window()
    eva.goto("/")
    press(eva, "Find a game")
    look(eva, "home-games")
    press(eva, "The Asylum")
    press(eva, "Sign up to apply")
    fill(eva, {"username": "eva", "email": "eva@example.com", "password1": PASSWORD})
    press(eva, "Sign Up")
    fill(eva, {"text": "I would play a night nurse."})
    look(eva, "home-game")
    press(eva, "Apply")

    gm.goto("/")
    press(gm, "An application from eva")
    fill(gm, {"text": "Can you post twice a week?"})
    press(gm, "Send")
    eva.reload()
    fill(eva, {"text": "Easily."})
    press(eva, "Send")
    gm.reload()
    expect(gm.locator("main")).to_contain_text("Easily.")
    look(gm, "home-application")
    press(gm, "Accept")

    eva.reload()
    press(eva, "Go to the campaign")
    press(eva, "Make my character")
    fill(eva, {"name": "Rosa"})
    press(eva, "Save")

    gm.goto(table.url("new_page"))
    fill(gm, {"title": "The rota", "text": "Your name is on it, for 1987."})
    gm.reload()
    gm.get_by_role("button", name="Go on with it").click()
    fill(gm, {"kind": "A handout"})
    gm.locator("[name=picture]").set_input_files(
        {"name": "a.png", "mimeType": "image/png", "buffer": steps.upload().read()}
    )
    press(gm, "Save")
    handout = gm.url
    press(gm, "Reveal it")
    gm.get_by_label("Rosa").check()
    expect(gm.get_by_label("Only some characters")).to_be_checked()
    press(gm, "Save")

    eva.goto(table.campaign.get_absolute_url())
    look(eva, "home-front")
    press(eva, "The Cellar")
    press(eva, "reveals a page to Rosa")
    expect(eva.locator(".lore")).to_contain_text("Your name is on it")
    expect(eva.locator(".lore img")).to_have_js_property("naturalWidth", 40)
    look(eva, "home-handout")
    back(eva)
    fill(eva, {"text": "I fold the paper away."})
    press(eva, "Post")

    seen_by_ana = table.ana.open(table.scene)
    assert ("I fold the paper away." in seen_by_ana.text(), "The rota" in seen_by_ana.html) == (True, False)
    assert table.ana.open(handout).status == 404


def test_a_vote_survives_a_reload_and_reaches_an_open_page(table, window):
    ana, bea = window(table.ana), window(table.bea)
    ana.goto(table.scene.get_absolute_url())
    ana.get_by_role("radio", name="Vote").check()
    fill(ana, {"poll-question": "Which way?", "poll-options": "Up\nDown"})
    ana.reload()
    expect(ana.locator("[name=poll-options]")).to_have_value("Up\nDown")
    press(ana, "Post")
    stale = second_tab(ana)

    bea.goto(table.scene.get_absolute_url())
    press(bea, "Down")
    poll(stale)
    expect(stale.locator(".poll")).to_contain_text("1 · bea")
    press(stale, "Down")
    expect(stale.locator(".site-notice")).to_contain_text("The table chooses: Down.")


def test_the_new_pages_are_accessible_in_a_mood(table, window):
    table.gm.open(table.url("look")).press("Save", {"mood": "neon"})
    page = steps.write_page(table, to=[table.ines])
    steps.list_game(table)
    steps.poll_in(table)
    _eva, application = steps.applicant(table, "eva")
    own = [table.url(name) for name in ("campaign", "cast", "look", "new_page", "game")]

    faults = audit(window, table.gm, *own, page.get_absolute_url(), application.url_for_gm, "/games/")

    assert not faults, "\n".join(faults)
