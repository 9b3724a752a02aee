"""Modifiers, reveals, second looks and requests for rolls, away from the happy path."""

import pytest

from tests.moments.steps import KULT_ORDER, condition, correct, desk, ghoul_attacks_ines, second_look
from tests.table import Table
from tests.visitor import Visitor

both_systems = pytest.mark.parametrize("system", ["kult", "l5r"])


@both_systems
def test_a_modifier_can_be_removed(site, system):
    table = Table(system)
    table.start_fight()
    for name, boxes in (("fog", {"amount": "-3"}), ("point blank", {"tn": "5"})):
        table.gm.open(table.url("modify", table.fight.uid, table.ines.uid)).press("Save", {"name": name} | boxes)
    other_tab = desk(table)
    assert "fog" not in desk(table).press("Remove").text()
    assert "already gone" in other_tab.press("Remove").text()
    assert [modifier.tn for modifier in table.fight.state().modifiers] == [5]
    assert "The GM removes a modifier from Inés: fog" in table.ana.open(table.scene).text()


@both_systems
def test_a_hidden_npcs_rolls_are_revealed_after_the_fight_and_readers_are_told(site, system):
    table = Table(system)
    lurker = table.character("Onibaba", hidden=True)
    table.start_fight(lurker)
    desk(table).press("Go on without them")
    table.gm.send(table.url("end_fight", table.fight.uid))
    assert "Reveal the secret" not in desk(table).text()
    table.gm.open(table.url("edit_character", lurker.uid)).press("Save", {"hidden": ""})
    assert table.verify(table.ana).secret > 0
    assert "Reveal the secret" not in desk(table).press("Reveal the secret rolls").text()
    assert table.verify(table.ana).secret == 0
    assert "The GM reveals the secret rolls" in table.ana.open(table.scene).text(".site-notice")


def test_readers_are_told_of_one_revealed_roll(table):
    form = table.gm.open(table.scene).follow("Ask for rolls")
    form.press("Roll for them now", {"about": "the noise", "secret": "on"}).press("Reveal this roll")
    assert "The GM reveals a secret roll" in table.ana.open(table.scene).text(".site-notice")


def test_two_corrections_from_pages_left_open_are_both_kept(table, loaded_dice):
    loaded_dice.extend(KULT_ORDER)
    table.start_fight()
    first, second, third = (table.gm.open(table.url("condition", table.ines.uid)) for _ in range(3))
    first.press("Save", {"light": "1", "initiative": "30", "reason": "A fall"})
    assert second.press("Save", {"hero_points": "12", "reason": "Well played"}).status == 200
    assert "Initiative 30 · 1 light wound · 2 actions · 12 hero points" in desk(table).text('[aria-label="Inés"]')
    clash = third.press("Save", {"light": "2", "reason": "Two falls"})
    assert (clash.error_beside("light"), clash.value("reason")) == ("Changed meanwhile to: 1", "Two falls")


def test_a_second_look_is_not_taken_at_a_later_wound(table, loaded_dice):
    ghoul_attacks_ines(table, loaded_dice, [5, 10])
    stale = table.gm.open(table.url("second_look", table.ines.uid))
    table.guard(table.gm, table.ghoul, plan_do1="attack", plan_target1=table.ines.uid)
    table.guard(table.ana)
    loaded_dice.extend([5, 15])
    table.guard(table.bea)
    assert "a later wound" in stale.press("Save", {"choice": "none", "reason": "Thick coat"}).text()
    assert condition(table, table.ines).wounds.serious == 1


def test_a_second_look_is_told_in_each_readers_language(table, loaded_dice):
    ghoul_attacks_ines(table, loaded_dice, [5, 15])
    second_look(table, table.ines, "Overrule it: a light wound")
    told = Visitor(table.ana_member.user, "es").open(table.scene).text(".results")
    assert ("herida leve" in told, "light wound" in told) == (True, False)


def test_a_second_chance_is_told_in_spanish(table, loaded_dice):
    loaded_dice.append(12)
    table.post(table.ana, action="check", check_trait="agility").press("Spend 2 hero points")
    assert "Al final, la tirada tiene éxito." in Visitor(table.ana_member.user, "es").open(table.scene).text()


@both_systems
def test_a_fallen_character_rolls_no_checks(site, system):
    table = Table(system)
    left_open = table.ana.open(table.scene)
    ask = table.url("ask_for_rolls", table.scene.uid)
    table.gm.open(ask).press("Ask", {"about": "the noise", "characters": [table.ines.uid]})
    asked = table.ana.open(table.scene)
    correct(table, table.ines, dead="on")

    form = table.gm.open(ask)
    assert form.value("characters") == [table.marga.uid]
    refused = form.press("Roll for them now", {"about": "the noise", "characters": [table.ines.uid]})
    assert refused.error_beside("characters") == "Inés has fallen, and cannot roll checks."
    assert "check" not in table.ana.open(table.scene).choices("action")
    assert left_open.press("Post", {"action": "check", "text": "I listen."}).status == 400
    asked.press("Roll")
    assert ("A roll from Inés" in table.ana.open("/").text(), table.records("roll")) == (False, [])
