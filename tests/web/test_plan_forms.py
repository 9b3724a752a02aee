"""A plan's form shows what will happen, and comes back as it was left."""

import pytest

from campaigns.models import Character
from tests.table import Table

SUBMACHINE_GUN = {
    "name": "uzi",
    "skill": "guns",
    "damage": "1k1",
    "kind": "firearm",
    "range": 60,
    "specials": ["burst"],
}
KNIFE = {"name": "knife", "skill": "guns", "damage": "0k1", "range": 20}
STURDY = {"stamina": 10, "willpower": 10, "void": 4, "skills": {"guns": 3, "unarmed": 2, "defense": 1}}


def equip(character, **stats):
    Character.objects.filter(pk=character.pk).update(stored_sheet={"stats": stats})


@pytest.fixture
def l5r(site):
    """An L5R table whose two enemies stay where they are, and whom no blow is likely to fell."""
    table = Table("l5r")
    table.thug = table.character("Thug")
    for character in (table.ines, table.marga, table.ghoul, table.thug):
        equip(character, **STURDY)
    for enemy in (table.ghoul, table.thug):
        table.orders(enemy, action="defend")
    return table


def start(table, *weapons, ghoul="15, 10", thug="15, 12"):
    equip(table.ines, **STURDY, weapons=list(weapons))
    table.start_fight(table.thug)
    places = {table.ines: "10, 10", table.marga: "5, 5", table.ghoul: ghoul, table.thug: thug}
    changes = {f"at_{character.uid}": place for character, place in places.items()}
    assert table.gm.open(table.url("ground", table.fight.uid)).press("Save", changes).status == 200


def forecast(table, **fields):
    changes = {f"plan-{name}": value for name, value in fields.items()}
    return table.ana.open(table.scene).press("What will this roll?", changes)


def play_round(table, page):
    """Sends Ana's page as the round's last plan, while nobody else does anything."""
    for enemy in (table.ghoul, table.thug):
        table.post(table.gm, enemy, action="plan", plan_stance="attack", **idle(table, enemy))
    table.post(table.bea, plan_do="wait")
    return page.press("Post")


def idle(table, character):
    return {} if table.fight.state().board.fighters[character.uid].grappling else {"plan_do": "wait"}


def kill(table, character):
    table.gm.open(table.url("condition", character.uid)).press("Save", {"dead": "on", "reason": "A falling beam"})


def test_a_burst_whose_other_target_is_too_far_off_is_forecast_as_the_attack_it_will_be(l5r):
    start(l5r, SUBMACHINE_GUN, thug="15, 35")
    page = forecast(l5r, target=l5r.ghoul.uid, also=[l5r.thug.uid])
    assert page.text("#odds").startswith("Attack 5k2 TN 15")
    assert "The burst will not reach Thug." in page.text("#odds")
    assert "Inés attacks Ghoul (uzi)" in play_round(l5r, page).text(".results")


def test_a_far_target_with_a_near_fallback_is_forecast_as_an_attack_on_the_fallback(l5r):
    start(l5r, KNIFE, ghoul="55, 10")
    page = forecast(l5r, target=l5r.ghoul.uid, fallback=l5r.thug.uid)
    assert page.text("#odds").startswith("Attack 5k2 TN 15")
    assert "You will attack Thug." in page.text("#odds")
    assert "Inés attacks Thug (knife)" in play_round(l5r, page).text(".results")


def test_the_next_form_gives_odds_after_a_bursts_other_target_has_died(l5r):
    start(l5r, SUBMACHINE_GUN)
    play_round(l5r, forecast(l5r, target=l5r.ghoul.uid, also=[l5r.thug.uid]))
    kill(l5r, l5r.thug)
    assert l5r.ana.open(l5r.scene).text("#odds").startswith("Attack 5k2 TN 15")


def test_a_tick_on_someone_who_has_died_since_the_page_opened_is_refused_in_words(l5r):
    start(l5r, SUBMACHINE_GUN)
    page = l5r.ana.open(l5r.scene)
    kill(l5r, l5r.thug)
    refused = page.press("Post", {"plan-also": [l5r.thug.uid]})
    assert refused.error_beside("plan-also") == "That option is no longer available. Choose again."


@pytest.mark.parametrize(
    "choices",
    [
        {"plan_do": "draw", "plan_draw": "second knife"},
        {"plan_center_bonus": "damage"},
        {"plan_throw": "on"},
        {"plan_do": "other", "plan_words": "I bar the door"},
    ],
    ids=["draw", "center", "throw", "words"],
)
def test_changing_nothing_in_a_plan_leaves_it_as_it_was(l5r, choices):
    start(l5r, KNIFE, SUBMACHINE_GUN, KNIFE | {"name": "second knife"})
    play_round(l5r, forecast(l5r, stance="center"))
    l5r.post(l5r.ana, **choices)
    plan = l5r.fight.state().plans[l5r.ines.uid]
    assert l5r.post(l5r.ana, action="plan").status == 200
    assert l5r.fight.state().plans[l5r.ines.uid] == plan


@pytest.fixture
def grappling(l5r, loaded_dice):
    start(l5r)
    loaded_dice.extend([9, 8, 7, 6, 9, 5, 8] * 30)
    play_round(l5r, forecast(l5r, do="grapple", target=l5r.ghoul.uid, if_control="damage"))
    assert l5r.fight.state().board.fighters[l5r.ines.uid].grappling
    return l5r


def test_a_grapple_keeps_its_choice_from_round_to_round(grappling):
    play_round(grappling, grappling.ana.open(grappling.scene))
    assert grappling.fight.state().round == 3
    assert grappling.ana.open(grappling.scene).value("plan-if_control") == "damage"


def test_full_attack_gives_its_dice_in_a_grapple_to_the_roll_or_the_damage(grappling):
    page = forecast(grappling, stance="full_attack")
    assert page.text("#odds").startswith("Control 6k3")
    assert "Damage 4k3+2" in forecast(grappling, stance="full_attack", bonus="damage").text("#odds")
    assert "Inés 6k3" in play_round(grappling, page).text(".results")


def test_an_empty_gun_is_offered_for_reloading(l5r):
    start(l5r, SUBMACHINE_GUN | {"magazine": 1})
    assert play_round(l5r, l5r.ana.open(l5r.scene)).value("plan-do") == "reload"


@pytest.fixture
def kult(table):
    axe = {"name": "axe", "skill": "chopping", "fed": 7}
    weapons = [{"name": "knife", "skill": "stabbing", "fed": 5}, axe]
    equip(table.ines, constitution=16, skills={"stabbing": 12, "chopping": 15, "unarmed": 18}, weapons=weapons)
    table.orders(table.ghoul, action="guard")
    return table


def test_after_drawing_a_weapon_the_next_form_attacks_with_it(kult):
    kult.start_fight()
    kult.post(kult.ana, plan_do1="draw", plan_draw1="axe", plan_do2="wait")
    kult.guard(kult.bea)
    page = kult.ana.open(kult.scene)
    assert (page.value("plan-do1"), page.value("plan-draw1")) == ("attack", "knife")
    assert page.text("#odds") == "Action 1 d20 15 or less 75 %"


def test_an_escape_from_no_hold_is_forecast_as_left_to_standing_orders(kult):
    kult.start_fight()
    said = "Inés has no hold to escape. Standing orders apply."
    page = forecast(kult, do1="escape", do2="wait")
    assert page.text("#odds") == f"Action 1 {said}"
    kult.guard(kult.bea)
    assert said in page.press("Post").text(".results")
