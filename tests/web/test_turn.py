"""Intents and target cards, as they work without JavaScript."""

import pytest

from campaigns.models import Character
from tests.table import Table


@pytest.fixture
def rat(table):
    """A second enemy, in a fight that has started."""
    rat = table.character("Rat")
    table.start_fight(rat)
    return rat


def actions(table):
    return [(action.do, action.target) for action in table.fight.state().plans[table.ines.uid].actions]


def test_one_target_fills_every_action(table, rat):
    table.post(table.ana, plan_aim=rat.uid)
    assert actions(table) == [("attack", rat.uid)] * 2


@pytest.mark.parametrize(("intent", "deeds"), [("defend", ["wait", "wait"]), ("flee", ["flee", "wait"])])
def test_one_intent_fills_every_action(table, rat, intent, deeds):
    table.post(table.ana, plan_intent=intent)
    assert actions(table) == [(deed, None) for deed in deeds]


def test_a_box_changed_by_hand_outranks_the_card(table, rat):
    table.post(table.ana, plan_aim=rat.uid, plan_do2="wait")
    assert actions(table) == [("attack", rat.uid), ("wait", None)]


def test_something_else_asks_for_words_and_keeps_the_story(table, rat):
    refused = table.post(table.ana, text="I look up.", plan_intent="other")
    assert (refused.error_beside("plan-words1"), refused.value("text")) == ("Say what you do.", "I look up.")
    refused.press("Post", {"plan-words1": "I cut the rope"})
    assert actions(table) == [("other", None), ("wait", None)]


def test_the_released_boxes_alone_are_a_plan(table, rat):
    url, form = table.ana.open(table.scene).form("Post", {"plan-target1": rat.uid, "plan-do2": "wait"})
    new_boxes = ("plan-intent", "plan-aim", "plan-drawn")
    table.ana.send(url, {name: value for name, value in form.items() if name not in new_boxes})
    assert actions(table) == [("attack", rat.uid), ("wait", None)]


@pytest.mark.parametrize("box", ["plan-intent", "plan-aim", "plan-drawn"])
@pytest.mark.parametrize("nonsense", ["", "[1]", '{"aim": 7}', "\0", "ñ" * 5000])
def test_nonsense_in_a_shortcut_never_breaks_the_page(table, rat, box, nonsense):
    page = table.ana.open(table.scene).press("Post", {"text": "Still here.", box: nonsense})
    assert (page.status in (200, 400), "Still here." in page.text()) == (True, True)


def test_the_bar_says_what_posting_will_do(table, rat):
    page = table.ana.open(table.scene).press("What will this roll?", {"plan-aim": rat.uid})
    assert page.text("#summary").startswith("2 attacks on Rat (knife)")


def test_a_warning_is_said_once(table, loaded_dice):
    loaded_dice.extend([20, 1, 10])
    table.start_fight()
    assert table.ana.open(table.scene).text(".composer").count("You act before Ghoul") == 1


def test_an_l5r_card_has_a_chance_only_if_the_reader_may_know_the_tn(site):
    table = Table("l5r")
    veiled = table.character("Ninja", veiled=True)
    table.start_fight(veiled)
    page = table.ana.open(table.scene)
    assert [bool(page.text(f"#chance-{enemy.uid}")) for enemy in (table.ghoul, veiled)] == [True, False]


def test_a_new_npc_shows_players_a_word_instead_of_numbers(table):
    table.gm.open(table.url("new_npc")).press("Save", {"name": "Porter"})
    table.start_fight(Character.objects.get(name="Porter"))

    def porter(visitor):
        return next(row for row in visitor.open(table.scene).soup.select(".fighter") if "Porter" in row.text)

    assert ("no wounds" in porter(table.ana).text, porter(table.ana).select(".gauge, .score")) == (True, [])
    assert porter(table.gm).select(".gauge")


def test_a_card_fills_a_plan_that_only_repeats_last_rounds_but_not_ones_own_mix(table, rat, loaded_dice):
    loaded_dice.extend([19] * 20)
    table.post(table.ana, plan_do1="wait")
    table.guard(table.bea)
    assert (table.fight.state().round, table.ana.open(table.scene).value("plan-do1")) == (2, "wait")
    table.post(table.ana, plan_aim=rat.uid)
    assert actions(table) == [("attack", rat.uid)] * 2

    table.post(table.ana, action="plan", plan_do1="wait")
    table.post(table.ana, action="plan", plan_aim=table.ghoul.uid)
    assert actions(table) == [("wait", None), ("attack", table.ghoul.uid)]


def test_the_warning_keeps_a_hidden_enemys_place_in_the_order_secret(table, loaded_dice):
    loaded_dice.extend([20, 19, 10, 5, *[19] * 20])
    lurker = table.character("Lurker", hidden=True, alias="A shape")
    table.start_fight(lurker)
    table.guard(table.gm, lurker, plan_do1="attack")
    for player in (table.ana, table.bea):
        table.guard(player)
    page = table.ana.open(table.scene)
    assert ("A shape" in page.text(".targets"), page.text(".turn .caution").split(".")[0]) == (
        True,
        "You act before Ghoul",
    )
