"""The GM plans several NPCs in one line."""

import pytest

from combat.desk.rulings import lay_out
from rules_core.events import Mapped
from rules_core.ground import Map
from tests.factories import CharacterFactory
from tests.moments.steps import desk
from tests.table import Table

GIVE = "Give the order"


@pytest.fixture(params=["kult", "l5r"])
def table(site, request):
    """Two rats beside Inés, the ghoul beside Marga, and a lurker that nobody has noticed."""
    table = Table(request.param)
    table.rats = [table.character(f"Rat {number}") for number in (1, 2)]
    table.lurker = table.character("Lurker", hidden=True)
    table.start_fight(*table.rats, table.lurker)
    places = {table.ines: (5, 5), table.rats[0]: (10, 5), table.rats[1]: (5, 10), table.lurker: (30, 5)}
    places |= {table.marga: (50, 30), table.ghoul: (50, 35)}
    with table.locked():
        lay_out(table.fight, Mapped(Map(60, 40), {character.uid: at for character, at in places.items()}), "", "")
    return table


def order(table, group, told, page=None):
    page = page or desk(table)
    boxes = {"group": group, "order": told}
    chosen = {name: next(v for v, text in page.choices(name).items() if text == label) for name, label in boxes.items()}
    return page.press(GIVE, chosen)


def targets(table):
    """The name of each planned fighter, with the name of whom it attacks first."""
    names = dict(table.campaign.characters.values_list("uid", "name"))
    plans = table.fight.state().plans
    return {names[who]: names.get(getattr(plan, "actions", [plan])[0].target) for who, plan in plans.items()}


def test_all_attack_the_nearest_and_the_unnoticed_stay_so(table):
    assert "Planned for Ghoul, Rat 1 and Rat 2." in order(table, "Enemies: all 3", "attack the nearest").text()
    assert targets(table) == {"Ghoul": "Marga", "Rat 1": "Inés", "Rat 2": "Inés"}
    assert table.rebuilt_state() == table.fight.stored_state


def test_a_later_order_replaces_the_plans_of_its_own_group(table):
    order(table, "Enemies: all 3", "attack the nearest")
    order(table, "Rat: all 2", "defend")
    assert targets(table) == {"Ghoul": "Marga", "Rat 1": None, "Rat 2": None}


def test_whoever_cannot_follow_an_order_is_named(table):
    page = order(table, "Rat: all 2", "attack Rat 1")
    assert ("not possible for Rat 1" in page.text(), targets(table)) == (True, {"Rat 2": "Rat 1"})


def test_an_order_from_last_rounds_desk_plans_nothing(table):
    old = desk(table)
    order(table, "Enemies: all 3", "defend")
    order(table, "Lurker", "defend")
    for player in (table.ana, table.bea):
        table.post(player, plan_intent="defend")
    assert table.fight.state().round == 2
    order(table, "Enemies: all 3", "attack the nearest", old)
    assert targets(table) == {}


def test_a_samurai_with_no_training_is_not_said_to_defend(site):
    table = Table("l5r")
    thug = CharacterFactory(campaign=table.campaign, name="Thug", sheet={"stats": {}})
    table.start_fight(thug)
    page = order(table, "Enemies: all 2", "defend")
    assert ("not possible for Thug" in page.text(), targets(table)) == (True, {"Ghoul": None})
