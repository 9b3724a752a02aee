import re

import pytest
from axe_playwright_python.sync_playwright import Axe
from django.urls import reverse
from playwright.sync_api import expect

from tests.growth.steps import AIM, ROPE, award, give_features
from tests.table import Table

NARROW = 360


def violations(page):
    found = Axe().run(page, options={"resultTypes": ["violations"]}).response["violations"]
    return [
        f"{rule['id']} at {node['target']}: {node['failureSummary']}"
        for rule in found
        if rule["impact"] in ("serious", "critical")
        for node in rule["nodes"]
    ]


def audit(window, visitor, *urls):
    """Each page is read once in Spanish and light, and once in English and dark, with everything unfolded."""
    faults = []
    for language, scheme in (("es", "light"), ("en", "dark")):
        page = window(visitor, width=NARROW, locale=language, color_scheme=scheme)
        for url in urls:
            assert page.goto(url).ok, url
            assert page.url.endswith(url)
            assert page.locator("html").get_attribute("lang") == language
            page.evaluate("document.querySelectorAll('details').forEach(fold => fold.open = true)")
            found = violations(page)
            if (width := page.evaluate("document.documentElement.scrollWidth")) > NARROW:
                found.append(f"{width} pixels wide")
            faults += [f"{url} ({language}, {scheme}): {fault}" for fault in found]
        page.context.close()
    return faults


def test_the_pages_outside_a_campaign(table, window):
    faults = audit(window, None, "/", reverse("account_login"), reverse("account_signup"))
    table.start_fight()
    faults += audit(window, table.ana, "/", "/accounts/mail/", table.url("campaign"), "/news/", table.url("dice"))
    assert not faults, "\n".join(faults)


@pytest.mark.parametrize("system", ["kult", "l5r"])
def test_the_pages_of_a_fight(site, window, system):
    table = Table(system)
    table.start_fight()
    # A round is played first, so that the thread has posts and results.
    for visitor in (table.ana, table.bea):
        table.post(visitor, text="I *hold* my ground.")
    thread = table.scene.get_absolute_url()
    assert b'class="results"' in table.ana.open(thread).response.content
    sheet = [table.url(name, table.ines.uid) for name in ("character", "edit_character", "orders")]
    faults = audit(window, table.ana, thread, *sheet, table.url("campaign_rules"))
    faults += audit(window, table.gm, thread, table.url("desk", table.fight.uid))
    assert not faults, "\n".join(faults)


def test_the_pages_of_growth(site, window):
    table = Table("l5r")
    give_features(table, table.ines, AIM, ROPE)
    award(table, 5)
    own = [table.url(name, table.ines.uid) for name in ("feature", "advance", "give", "character_history")]
    faults = audit(window, table.ana, *own, table.url("stash"))
    run = [table.url(name) for name in ("catalogue", "counters", "award", "set_condition")]
    faults += audit(window, table.gm, *run)
    assert not faults, "\n".join(faults)


def tab_to(page, control):
    for _ in range(150):
        page.keyboard.press("Tab")
        if control.evaluate("control => control === document.activeElement"):
            return
    pytest.fail(f"Tab never reaches {control}")


def test_a_round_is_played_by_keyboard_alone(table, window):
    table.orders(table.ghoul, action="guard")  # Nobody attacks, so that no die can end the fight.
    table.start_fight()
    table.guard(table.bea)
    page = window(table.ana, width=NARROW)
    page.goto(table.scene.get_absolute_url())
    tab_to(page, page.locator('.composer [name="text"]'))
    page.keyboard.type("I back away.")
    tab_to(page, page.locator(".intents :checked"))
    page.keyboard.press("ArrowRight")
    for number in (1, 2):
        expect(page.locator(f'[name="plan-do{number}"]')).to_have_value("wait")
    tab_to(page, page.get_by_role("button", name="Post", exact=True))
    with page.expect_navigation():
        page.keyboard.press("Enter")
    expect(page.locator("main")).to_contain_text("I back away.")
    expect(page.locator(".composer")).to_contain_text(re.compile("round 2", re.IGNORECASE))
