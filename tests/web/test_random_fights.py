"""Whole fights through the pages, with random choices and seeded dice."""

import json
import random

import pytest

from tests.table import Table


@pytest.fixture
def rng(site, request):
    return random.Random(request.param)


def take_a_turn(table, visitor, rng):
    page = visitor.open(table.scene)
    if buttons := page.soup.select(".question.urgent button"):
        return page.press(rng.choice(buttons).get_text().strip(), table.mix(visitor))
    if page.value("action") == "plan":
        choices = {
            select["name"]: rng.choice(select.select("option:not([disabled])"))["value"]
            for select in page.soup.select(".tab-plan select")
            if rng.random() < 0.15
        }
        return page.press("Post", choices | (table.mix(visitor) if rng.random() < 0.5 else {}))
    return page


def assert_pages_give_the_signed_terms(table):
    """Otherwise Verify would raise a false alarm."""
    signed = {opening["record"]: opening.get("terms") for opening in table.ledger(table.gm)["openings"]}
    pages = (table.gm.open(table.scene.get_absolute_url() + part) for part in ("?start", ""))
    buttons = [button for page in pages for button in page.soup.select("[data-terms]")]
    shown = [(signed[b["data-roll"]], *term) for b in buttons for term in json.loads(b["data-terms"]).items()]
    assert shown
    assert all(terms[name] == value for terms, name, value in shown if type(terms[name]) is type(value))


@pytest.mark.parametrize("rng", range(3), indirect=True)
@pytest.mark.parametrize("system", ["kult", "l5r"])
def test_the_log_rebuilds_the_live_state_and_the_ledger_verifies(system, rng):
    table = Table(system)
    table.orders(table.ines, **{"kult": {"defence": "ask", "hero_points": "ask"}, "l5r": {"void": "ask"}}[system])
    table.start_fight(table.character("Lurker", hidden=True))
    for _ in range(40):
        if table.fight.is_over:
            break
        page = take_a_turn(table, rng.choice([table.ana, table.bea]), rng)
        assert page.status in (200, 400)
        assert "Lurker" not in page.html
        fight = table.fight
        assert fight.is_over or (fight.questions.exists() and fight.state().questions)
        assert table.rebuilt_state() == fight.stored_state
    assert table.fight.state().round > 1 or table.fight.is_over
    assert table.verify(table.ana).secret > 0
    assert table.verify(table.gm).secret == 0
    assert_pages_give_the_signed_terms(table)


def overrule(table, rng):
    """Opens one of the desk's forms at random, and sends it with random choices."""
    fight = table.fight
    who = rng.choice(fight.state().ids)
    name, *ids = rng.choice(
        [("rewind", fight.uid), ("overrule", fight.uid)] * 3
        + [("condition", who), ("second_look", who), ("modify", fight.uid, who), ("send_back", fight.uid, who)]
        + [rng.choice([("leave", fight.uid, who), ("reinforce", fight.uid)])]
    )
    page = table.gm.open(table.url(name, *ids))
    if results := page.soup.select("a[href^='?result=']"):
        page = table.gm.open(page.url + rng.choice(results)["href"])
    typed = {"reason": "why", "name": "why", "amount": "2", "initiative": str(rng.randint(1, 30)), "count_hound": "1"}
    changes = {box: text for box, text in typed.items() if page.value(box) is not None}
    changes |= {"choice": rng.choice(options)} if (options := list(page.choices("choice"))) else {}
    if page.url.startswith(table.url(name, *ids)) and page.soup.select("main form"):
        assert page.press({"rewind": "Rewind", "send_back": "Send back"}.get(name, "Save"), changes).status in (
            200,
            400,
        )
    if buttons := (desk := table.gm.open(table.url("desk", fight.uid))).soup.select(".question button"):
        desk.press(rng.choice(buttons).get_text().strip())


@pytest.mark.parametrize("rng", range(2), indirect=True)
@pytest.mark.parametrize("system", ["kult", "l5r"])
def test_any_mix_of_corrections_and_rewinds_keeps_the_log_and_the_ledger_sound(system, rng):
    table = Table(system)
    table.start_fight(table.character("Lurker", hidden=True))
    for step in range(80):
        if step >= 12 and table.fight.voided:
            break
        for visitor in (table.ana, table.bea):
            take_a_turn(table, visitor, rng)
        overrule(table, rng)
        assert table.rebuilt_state() == table.fight.stored_state
    assert table.fight.voided
    assert table.verify(table.ana).void == table.verify(table.gm).void
    assert_pages_give_the_signed_terms(table)
