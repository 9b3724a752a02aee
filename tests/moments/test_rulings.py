"""A turn that waits for the GM stays as it is, whatever the GM does meanwhile."""

import pytest

from rules_core import runner
from tests.moments.steps import KULT_ORDER, L5R_ORDER, condition, correct, desk
from tests.table import Table

LAMP = "Inés: “I kick the lamp over”"
SCRATCHED = {"kult": {"scratches": "1"}, "l5r": {"wounds": "1"}}


@pytest.fixture(params=["kult", "l5r"])
def table(request, clock, site):
    return Table(request.param)


def await_ruling(table, dice):
    if table.campaign.system_key == "kult":
        dice.extend(KULT_ORDER)
        waits, acts = {"plan_do1": "wait", "plan_do2": "wait"}, {"plan_do1": "other", "plan_do2": "wait"}
        acts["plan_words1"] = "I kick the lamp over"
    else:
        dice.extend(L5R_ORDER)
        waits, acts = {"plan_do": "wait"}, {"plan_do": "other", "plan_words": "I kick the lamp over"}
    table.start_fight()
    for visitor, speaker, plan in ((table.gm, table.ghoul, waits), (table.bea, None, waits), (table.ana, None, acts)):
        table.post(visitor, speaker, action="plan", **plan)
    assert LAMP in desk(table).text(".question")


def scratch(table, character):
    correct(table, character, **SCRATCHED[table.campaign.system_key])


def assert_one_press_plays_it(table):
    assert LAMP in table.gm.open(table.scene).text(".question")
    assert LAMP in desk(table).press("Let the round go on").text(".results")
    assert (table.fight.state().round, table.rebuilt_state()) == (2, table.fight.stored_state)


def test_a_ruling_stays_open_through_a_correction(table, loaded_dice):
    await_ruling(table, loaded_dice)
    drawn_before = desk(table)
    scratch(table, table.ines)
    assert LAMP in desk(table).text(".question")
    assert LAMP in drawn_before.press("Let the round go on").text(".results")


def test_a_ruling_stays_open_through_reinforcements(table, loaded_dice):
    await_ruling(table, loaded_dice)
    loaded_dice.extend([1, 2, *[1] * 40])
    form = desk(table).follow("Reinforcements")
    assert "cannot be rewound" in form.text(".lead")
    form.press("Save", {form.soup.select_one("[name^=count_]")["name"]: "1"})
    assert LAMP in desk(table).text(".question")


@pytest.mark.parametrize("table", ["kult"], indirect=True)
def test_a_ruling_stays_open_through_a_check_on_which_points_are_spent(table, loaded_dice):
    await_ruling(table, loaded_dice)
    loaded_dice.append(12)
    desk(table).follow("Call for a check").press("Roll for them now", {"about": "the lamp", "check-trait": "agility"})
    table.ana.open(table.scene).press("Spend 2 hero points")
    assert condition(table, table.ines).hero_points == 8
    assert_one_press_plays_it(table)


def test_a_ruling_is_withdrawn_when_its_fighter_falls(table, loaded_dice):
    await_ruling(table, loaded_dice)
    page = correct(table, table.ines, dead="on")
    assert (page.text("h1"), page.text(".question")) == ("Round 2", "")


@pytest.fixture
def stuck(table, loaded_dice):
    """A fight as release 0.1.0 left it: its question does not name the turn, and a correction has cleared that."""
    ask_gm = runner._ask_gm
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(runner, "_ask_gm", lambda fight, kind, turn=None: ask_gm(fight, kind))
        await_ruling(table, loaded_dice)
    scratch(table, table.ghoul)
    assert (table.fight.state().turn, table.rebuilt_state()) == (None, table.fight.stored_state)
    return table


def test_a_fight_stored_without_its_turn_draws_and_plays_on(stuck):
    assert_one_press_plays_it(stuck)


def test_a_fight_stored_without_its_turn_plays_on_at_the_deadline(stuck, clock):
    clock.skip(hours=20)
    assert LAMP in stuck.ana.open(stuck.scene).text(".results")


@pytest.mark.parametrize("table", ["kult"], indirect=True)
def test_a_step_that_waits_for_review_stays_so_through_a_correction(table, loaded_dice):
    loaded_dice.extend(KULT_ORDER)
    table.start_fight(is_held=True)
    table.guard(table.gm, table.ghoul)
    table.guard(table.ana, plan_do1="move")
    table.guard(table.bea, plan_do1="move")
    desk(table).press("Resolve step by step")
    scratch(table, table.ghoul)
    assert "Inés is about to act" in desk(table).text(".question")
    assert "Marga is about to act" in desk(table).press("Resolve step by step").text(".question")
