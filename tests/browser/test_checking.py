import pytest
from django.core.management import call_command
from playwright.sync_api import expect

from combat.models import Action
from tests.browser.steps import fill, press, revisit
from tests.web.test_archives import arrive, leave


@pytest.fixture
def page(table, window):
    page = window(table.ana)
    page.goto(table.scene.get_absolute_url())
    page.get_by_label("Free roll").check()
    fill(page, {"text": "I jmup.", "dice": "1d20"})
    return page


def verdict(page):
    revisit(page, page.url)
    page.get_by_role("button", name="Verify").first.click()
    expect(page.locator(".verdict").first).to_be_visible()
    return page.locator(".verdicts").inner_text()


def test_a_typo_fix_a_quote_and_a_new_key_raise_no_alarm_and_a_move_is_told(table, page, look):
    press(page, "Post")
    assert all(said in verdict(page) for said in ("This browser added its own chance", "modifier, is as it was signed"))
    look(page, "verified")
    table.ana.open(table.scene).follow("Edit").press("Save", {"text": "I jump."})
    table.bea.open(table.scene).follow("Quote").press("Post")
    call_command("rotate_key")
    assert not any(word in verdict(page) for word in ("Warning", "moved"))
    assert len(table.records("rotate")) == 1
    arrive(table, leave(table))
    moved = verdict(page)
    assert ("moved to another site" in moved, "Warning" in moved) == (True, False)


def test_a_roll_edited_behind_the_sites_back_is_caught(page):
    press(page, "Post")
    action = Action.objects.get()
    faces = action.events[0]["data"]["thrown"][0]["roll"]["faces"]
    faces[0][0] = faces[0][0] % 20 + 1
    action.save()
    assert verdict(page) == "Warning: the dice on this page are not the ones that were signed."
    assert page.locator(".verdict.good").count() == 0


def test_so_are_a_changed_total_and_a_roll_copied_from_another_post(table, page):
    press(page, "Post")
    table.post(table.ana, action="roll", dice="1d20")
    mine, other = Action.objects.order_by("pk")
    mine.events[0]["data"]["total"] += 19
    mine.save()
    assert "modifier on this page is not the one that was signed" in verdict(page)
    Action.objects.filter(pk=mine.pk).update(events=other.events)
    assert verdict(page) == "Warning: this roll was made for another post."


def test_a_nonce_that_was_left_out_is_caught(page, monkeypatch):
    monkeypatch.setattr("combat.forms.sealed.SealedForm.mix", lambda *args: None)
    press(page, "Post")
    assert "was left out" in verdict(page)


def test_the_browser_remembers_what_it_saw_even_unchecked_until_the_reader_takes_note(table, page):
    press(page, "Post")
    earlier = table.ledger(table.ana)
    table.post(table.bea, action="roll", dice="d6")
    revisit(page, page.url)
    page.route("**/dice.json", lambda route: route.fulfill(json=earlier))
    assert "history was rewritten" in verdict(page)
    page.get_by_role("button", name="I have taken note").click()
    expect(page.locator(".verdicts")).to_contain_text("The dice show what was sealed")


def test_the_dice_page_checks_lists_filters_and_charts(table, window, look):
    table.post(table.bea, action="roll", dice="100d6")
    table.post(table.gm, action="roll", dice="d6", recipients=["gm"])
    table.start_fight()
    table.gm.open(table.scene).press("Hide")
    page = window(table.ana)
    page.goto(table.url("dice"))
    expect(page.locator("#whole-ledger")).to_contain_text("Secret: 1.")
    page.get_by_text("Each player's faces").click()
    expect(page.locator(".tally").filter(has_text="bea · 100d6")).to_contain_text("a fair die is this uneven")
    look(page, "dice")
    fill(page, {"character": "Marga", "kind": "Free roll"})
    press(page, "Filter")
    expect(page.get_by_text("Rolls listed: 1. Secret rolls that you cannot see: 1.")).to_be_visible()
