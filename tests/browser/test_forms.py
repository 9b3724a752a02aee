from playwright.sync_api import expect

from tests.browser.steps import fill, press


def test_with_no_javascript_a_plan_is_posted_and_rolled_by_the_server_alone(table, window):
    table.start_fight()
    table.guard(table.gm, table.ghoul)
    table.guard(table.bea)
    page = window(table.ana, java_script_enabled=False)
    page.goto(table.scene.get_absolute_url())
    expect(page.get_by_label("Dice", exact=True)).to_be_hidden()
    fill(page, {"text": "I lunge."})
    press(page, "Post")
    expect(page.locator(".results").last).to_contain_text("Inés attacks Ghoul")
    assert {record["nonce"] for record in table.records("declare")} == {None}


def test_dice_are_explained_while_typing_and_a_refused_form_keeps_its_nonce(table, window):
    page = window(table.ana)
    page.goto(table.scene.get_absolute_url())
    page.get_by_label("Free roll").check()
    fill(page, {"dice": "1d1!"})
    press(page, "Post")
    first = page.evaluate("localStorage.getItem('asalto-seals')")
    fill(page, {"dice": "5g3"})
    expect(page.locator("#dice-meaning")).to_contain_text("Keep the highest 3.")
    press(page, "Post")
    expect(page.locator(".card")).to_contain_text("nobody could pick this roll")
    assert table.records("declare")[0]["nonce"] in first


def test_when_the_site_does_not_answer_the_text_stays(table, window):
    page = window(table.ana)
    page.goto(table.scene.get_absolute_url())
    page.route("**/seal/", lambda route: route.abort())
    page.get_by_label("Check", exact=True).check()
    fill(page, {"text": "A long paragraph"})
    page.get_by_role("button", name="Post").click()
    expect(page.get_by_role("alert")).to_contain_text("nothing was sent")
    expect(page.get_by_label("Story", exact=True)).to_have_value("A long paragraph")


def test_an_unsent_whisper_survives_leaving_the_page_and_goes_once_posted(table, window):
    page = window(table.ana)
    page.goto(table.scene.get_absolute_url())
    page.get_by_text("Only for…").click()
    page.get_by_label("The GM").check()
    fill(page, {"text": "Half a thought"})
    page.goto("/")
    page.goto(table.scene.get_absolute_url())
    expect(page.get_by_label("The GM")).to_be_checked()
    press(page, "Post")
    expect(page.locator(".post.whisper")).to_contain_text("Half a thought")
    expect(page.get_by_label("Story", exact=True)).to_have_value("")


def test_new_posts_arrive_while_i_write_and_my_draft_reaches_the_server(table, window, look):
    table.post(table.gm, text="Night falls. [whisper=Inés]You know this place.[/whisper] [spoiler=Map]North.[/spoiler]")
    table.start_fight()
    page = window(table.ana)
    page.goto(table.scene.get_absolute_url())
    with page.expect_response("**/draft/"):
        fill(page, {"text": "Slowly", "plan-do2": "Move"})
    page.get_by_label("Story", exact=True).select_text()
    page.get_by_label("Bold").click()
    page.get_by_role("button", name="Preview").click()
    expect(page.locator("#preview strong")).to_have_text("Slowly")
    assert "Slowly" in table.ana.open(table.scene).value("text")
    table.guard(table.bea, text="I am here too.")
    page.evaluate("document.body.dispatchEvent(new Event('poll'))")
    expect(page.locator(".post").last).to_contain_text("I am here too.")
    expect(page.locator(".awaited")).to_have_text("Waiting for Inés.")
    expect(page.get_by_label("Story", exact=True)).to_have_value("[b]Slowly[/b]")
    expect(page.locator('[name="plan-do2"]')).to_have_value("move")
    look(page, "writing")
