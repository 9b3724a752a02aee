"""Modifiers, reveals, second looks and requests for rolls, away from the happy path."""

import pytest

from rules_l5r.wounds import track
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
    card = desk(table).text('[aria-label="Inés"]')
    assert [each in card for each in ("Initiative 30", "1 light wound", "2 actions", "12 hero points")] == [True] * 4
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


@pytest.mark.parametrize(
    ("system", "boxes"),
    [
        ("kult", {"do1": "other", "words1": "I cut the rope", "do2": "attack", "hero_points2": "3"}),
        ("l5r", {"do": "other", "words": "I cut the rope", "void": "tn"}),
    ],
)
def test_a_plan_that_is_sent_back_comes_back_as_it_was_left(site, system, boxes):
    table = Table(system)
    table.start_fight()
    table.post(table.ana, action="plan", **{f"plan_{box}": value for box, value in boxes.items()})
    table.gm.open(table.url("send_back", table.fight.uid, table.ines.uid)).press("Send back", {"reason": "Not so"})
    page = table.ana.open(table.scene)
    assert {box: page.value(f"plan-{box}") for box in boxes} == boxes


def test_someone_who_is_out_can_only_sleep_and_is_not_ticked_for_rolls(samurai):
    correct(samurai, samurai.ines, wounds=str(track(samurai.sheet(samurai.ines).stats)["out"]))
    assert samurai.gm.open(samurai.url("ask_for_rolls", samurai.scene.uid)).value("characters") == [samurai.marga.uid]
    assert "can only sleep" in samurai.post(samurai.ana, action="check", check_trait="agility").text(".error")
    assert samurai.post(samurai.ana, action="check", check_kind="rest").status == 200


def test_the_fallen_are_not_said_to_follow_standing_orders(clock, table):
    table.start_fight()
    correct(table, table.marga, dead="on")
    table.bea.open(table.url("away")).press("Save", {"until": "2027-03-20"})
    said = desk(table).text('[aria-label="Marga"]')
    assert ("is away" in said, "standing orders" in said) == (True, False)


def test_the_secret_rolls_of_an_earlier_fight_are_linked_from_the_desk(table):
    lurker = table.character("Onibaba", hidden=True)
    table.start_fight(lurker)
    table.gm.send(table.url("end_fight", table.fight.uid))
    table.start_fight()
    table.gm.open(table.url("edit_character", lurker.uid)).press("Save", {"hidden": ""})
    desk(table).follow("Secret rolls of this scene's fight 1").press("Reveal the secret rolls")
    assert "The GM reveals the secret rolls" in table.ana.open(table.scene).text()


def test_nobody_is_awaited_in_a_scene_where_they_cannot_post(table):
    table.gm.open(table.url("edit_scene", table.scene.uid)).press("Save", {"is_locked": "on"})
    thread = table.gm.open(table.scene)
    fight = thread.follow("Start a fight").press("Start the fight", {f"side_{table.ghoul.uid}": "b"})
    request = thread.follow("Ask for a post").press("Ask", {"characters": [table.ines.uid]})
    assert ["Unlock it first" in page.text(".error") for page in (fight, request)] == [True, True]
    assert not table.scene.questions.exists()
