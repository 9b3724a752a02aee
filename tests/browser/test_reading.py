"""A thread that is left open, left behind or opened twice."""

import pytest
from playwright.sync_api import expect

from tests.browser.steps import back, hide, poll, second_tab, show


@pytest.fixture
def page(table, window):
    table.post(table.gm, text="Night falls.")
    page = window(table.ana)
    page.goto(table.scene.get_absolute_url())
    return page


def test_each_tab_catches_up_after_back_or_after_being_hidden(table, page):
    other = second_tab(page)
    hide(other)
    page.get_by_role("link", name="Read only the story").click()
    page.wait_for_url("**/?story&start")
    table.post(table.gm, text="A door slams.")
    back(page)
    poll(page)
    expect(page.get_by_text("A door slams.")).to_have_count(1)
    show(other)
    expect(other.get_by_text("A door slams.")).to_have_count(1)
