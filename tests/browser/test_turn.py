"""A whole turn on one phone screen, in the two samples."""

import pytest
from playwright.sync_api import expect

from accounts.models import User
from asalto import samples
from combat.models import Fight
from tests.browser.conftest import PHONE
from tests.browser.steps import press
from tests.browser.test_accessibility import tab_to, violations
from tests.visitor import Visitor

MOST_HEIGHT = 740
ABOVE_A_KEYBOARD = 340
TOUCH = {"has_touch": True, "viewport": {"width": PHONE, "height": MOST_HEIGHT}}
POST = ".post-bar > button"
OTHER_ENEMY = ".target:not(:has(:checked))"

# On a page too short for it, the bar is not pinned, and so stands in its own place.
TURN_HEIGHT = f"""() => {{
    const edge = (selector) => document.querySelector(selector).getBoundingClientRect();
    return edge("{POST}").bottom - edge(".composer [name=text]").top;
}}"""
COVERED_CONTROLS = """async () => {
    const controls = ".composer :is(input, select, textarea, button, summary, a):not([tabindex='-1'])";
    const covered = [];
    for (const control of document.querySelectorAll(controls)) {
        if (!control.checkVisibility() || control.disabled) continue;
        control.focus();
        await new Promise((drawn) => requestAnimationFrame(() => requestAnimationFrame(drawn)));
        const shown = control.closest("label") ?? control;
        const { left, width, top, height } = shown.getClientRects()[0];
        const onTop = document.elementFromPoint(left + width / 2, top + height / 2);
        if (!shown.contains(onTop)) covered.push(control.name || control.textContent.trim());
    }
    return covered;
}"""


class Sample:
    """A sample's fight, in which Ana is awaited."""

    def __init__(self, window, system):
        self.window = window
        self.fight = Fight.objects.get(campaign__slug=f"{system}-demo")
        self.ana = Visitor(User.objects.get(username="ana"))
        self.own = self.fight.campaign.characters.get(player__user__username="ana").uid

    def open(self, **options):
        page = self.window(self.ana, **{"locale": "es"} | TOUCH | options)
        page.goto(self.fight.scene.get_absolute_url() + "#act")
        return page

    def post_after(self, page, *taps):
        """Taps those things and then Post, and gives the plan that it made."""
        for selector in taps:
            page.locator(selector).first.tap()
        with page.expect_navigation():
            page.locator(POST).tap()
        return self.last_plan()

    def last_plan(self):
        planned = self.fight.log.filter(event__kind="planned", event__data__fighter=self.own)
        return planned.filter(event__data__source="player").latest("number").event["data"]["plan"]


@pytest.fixture
def sample(site, window):
    samples.load("sesame", "es")
    return lambda system: Sample(window, system)


def other_enemy(page):
    return page.locator(f"{OTHER_ENEMY} input").first.get_attribute("value")


def targets_of(plan):
    return {action["target"] for action in plan.get("actions", [plan])}


def test_a_turn_fits_one_screen_with_the_map_a_tap_away(sample):
    for system in ("kult", "l5r"):
        for language in ("es", "en"):
            page = sample(system).open(locale=language, viewport={"width": PHONE, "height": ABOVE_A_KEYBOARD})
            expect(page.locator(".post-bar")).to_have_css("position", "static")
            assert page.locator(".target:visible").count() > 1
            assert page.evaluate(TURN_HEIGHT) <= MOST_HEIGHT, (system, language)

    expect(page.locator(".composer .map")).to_be_hidden()
    page.locator("#fold-map > summary").tap()
    expect(page.locator(".composer .map")).to_be_visible()


def test_another_enemy_is_attacked_in_two_taps(sample):
    for game in map(sample, ("kult", "l5r")):
        page = game.open()
        enemy = other_enemy(page)
        assert targets_of(game.post_after(page, OTHER_ENEMY)) == {enemy}


def test_a_called_shot_at_another_enemy_takes_four_taps(sample):
    game = sample("l5r")
    page = game.open()
    enemy = other_enemy(page)
    plan = game.post_after(
        page, OTHER_ENEMY, "#fold-raises > summary", 'label:has([name="plan-called_shot"][value=head])'
    )
    assert (plan["target"], plan["called_shot"]) == (enemy, "head")


def test_a_token_is_a_target_and_the_bar_says_so(sample):
    game = sample("l5r")
    page = game.open()
    enemy, name = other_enemy(page), page.locator(f"{OTHER_ENEMY} .name").first.inner_text()
    page.locator("#fold-map > summary").tap()
    page.locator(f'[data-token="{enemy}"]').tap()
    expect(page.locator(".target:has(:checked)")).to_contain_text(name)
    expect(page.locator("#summary")).to_contain_text(name)
    assert game.post_after(page)["target"] == enemy


def test_a_stray_tap_on_the_map_can_be_undone(sample):
    game = sample("l5r")
    page = game.open(locale="en")
    movement, undo = page.locator('[name="plan-move"]'), page.get_by_role("button", name="Undo the move")
    before = movement.input_value()
    page.locator("#fold-map > summary").tap()
    page.locator(".token.side-a").first.tap()
    expect(undo).to_be_hidden()
    page.locator(".map svg").tap(position={"x": 30, "y": 30})
    expect(movement).to_have_value("to")
    undo.tap()
    expect(movement).to_have_value(before)
    assert game.post_after(page)["to"] is None


def test_nothing_covers_a_control_even_above_a_keyboard(sample):
    for game in map(sample, ("kult", "l5r")):
        page = game.open()
        expect(page.locator(POST)).to_be_in_viewport()
        page.evaluate("document.querySelectorAll('.composer details').forEach(fold => fold.open = true)")
        for height in (MOST_HEIGHT, ABOVE_A_KEYBOARD):
            page.set_viewport_size({"width": PHONE, "height": height})
            assert page.evaluate(COVERED_CONTROLS) == [], height
        assert violations(page) == []


def test_the_same_two_taps_work_without_javascript(sample):
    game = sample("kult")
    page = game.open(java_script_enabled=False)
    enemy = other_enemy(page)
    assert targets_of(game.post_after(page, OTHER_ENEMY)) == {enemy}


def test_a_target_is_chosen_by_keyboard(sample):
    game = sample("kult")
    page = game.open()
    enemy = other_enemy(page)
    tab_to(page, page.locator(".target :checked"))
    page.keyboard.press("ArrowRight")
    tab_to(page, page.locator(POST))
    with page.expect_navigation():
        page.keyboard.press("Enter")
    assert targets_of(game.last_plan()) == {enemy}


def test_a_sheet_starts_a_check_from_its_first_screen_and_takes_a_skill_in_place(sample):
    game = sample("l5r")
    page = game.open(locale="en")
    page.locator(".tracker .own a.name").tap()
    expect(page.locator(".sheet-head .gauges").first).to_be_in_viewport(ratio=1)
    expect(page.locator(".tiles.skill a").first).to_be_in_viewport(ratio=1)

    press(page, "Add or edit")
    page.evaluate("window.hasNotReloaded = true")
    for skill in ("Meditación zen", "Driving"):
        page.get_by_role("button", name="Add a skill").tap()
        page.keyboard.type(skill)
        row = page.locator("#rows-skills > :focus-within")
        row.locator('[name$="-value"]').fill("2")
    expect(row.locator('[name$="-trait"]')).to_have_value("reflexes")
    assert (page.evaluate("window.hasNotReloaded"), violations(page)) == (True, [])

    press(page, "Save")
    press(page, "Driving")
    expect(page.locator('[name="check-trait"]')).to_have_value("reflexes")
    expect(page.locator('[name="check-skill"]')).to_be_in_viewport()


def test_the_desk_keeps_narrating_in_sight_while_the_next_round_is_planned(window, table):
    table.orders(table.ghoul, action="guard")
    table.start_fight(narration_hours=12)
    table.guard(table.ana)
    table.guard(table.bea)
    page = window(table.gm)
    page.goto(table.url("desk", table.fight.uid))
    expect(page.get_by_role("link", name="Narrate the round")).to_be_in_viewport()
