"""Whole fights through the pages, with random choices and seeded dice."""

import random

import pytest

from tests.table import Table


@pytest.fixture
def rng(request, monkeypatch):
    seeded = random.Random(request.param)
    for module in ("dice.chain", "dice.seals"):
        monkeypatch.setattr(f"{module}.random_hex", lambda: seeded.randbytes(32).hex())
    return random.Random(request.param)


def take_a_turn(table, visitor, rng):
    page = visitor.open(table.scene)
    if buttons := page.soup.select(".question.urgent button"):
        return page.press(rng.choice(buttons).get_text(), table.mix(visitor))
    if page.value("action") == "plan":
        choices = {
            select["name"]: rng.choice(select.select("option:not([disabled])"))["value"]
            for select in page.soup.select(".tab-plan select")
            if rng.random() < 0.15
        }
        return page.press("Post", choices | (table.mix(visitor) if rng.random() < 0.5 else {}))
    return page


@pytest.mark.parametrize("rng", range(3), indirect=True)
@pytest.mark.parametrize("system", ["kult", "l5r"])
def test_the_log_rebuilds_the_live_state_and_the_ledger_verifies(site, system, rng):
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
