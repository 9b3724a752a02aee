"""A result decided again by the GM, on the dice that fell."""

import pytest

from tests.table import Table


def overrule(table, story, outcome):
    form = table.gm.open(table.url("desk", table.fight.uid)).follow("Overrule a result").follow(story)
    choice = next(value for value, label in form.choices("choice").items() if outcome in label)
    form.press("Save", {"choice": choice, "reason": "It was lit"})
    assert table.rebuilt_state() == table.fight.stored_state
    return table.ana.open(table.scene)


def ines_attacks(table, dice, faces, defence="never", **plan):
    """The order is the ghoul, Inés, Marga."""
    dice.extend([10, 5, 15])
    table.orders(table.ghoul, defence=defence)
    table.start_fight()
    table.guard(table.gm, table.ghoul)
    table.guard(table.bea)
    dice.extend(faces)
    table.post(table.ana, plan_do2="wait", **plan)


def test_hero_points_accepted_late_turn_a_miss_into_a_hit(table, loaded_dice):
    ines_attacks(table, loaded_dice, [13])
    loaded_dice.append(12)
    page = overrule(table, "Inés attacks Ghoul (knife) and misses", "late (4)")
    assert "The GM changes a result, and the fight goes on from there: It was lit" in page.text()
    assert table.sheet(table.ines).condition.hero_points == 6
    assert table.sheet(table.ghoul).condition.wounds.light == 1
    assert table.records("void") == []


def test_even_a_natural_20_can_be_ruled_a_hit(table, loaded_dice):
    ines_attacks(table, loaded_dice, [20])
    loaded_dice.append(15)
    assert "the GM rules effect 5" in overrule(table, "misses", "a hit with effect 5").text(".results")
    assert table.sheet(table.ghoul).condition.wounds.serious == 1


@pytest.mark.parametrize("outcome", ["Overrule it: a miss", "the defence stops"])
def test_a_hit_ruled_out_takes_its_wound_with_it(table, loaded_dice, outcome):
    ines_attacks(table, loaded_dice, [5, 19, 15], defence="always")
    assert table.sheet(table.ghoul).condition.wounds.serious == 1
    assert "takes a serious wound" in overrule(table, "and hits", outcome).text(".void")
    assert table.sheet(table.ghoul).condition.wounds.serious == 0


def test_a_result_that_is_gone_is_not_overruled(table):
    table.start_fight()
    page = table.gm.send(table.url("overrule", table.fight.uid) + "?result=1", {"choice": "miss", "reason": "x"})
    assert ("can no longer be changed" in page.text(), table.fight.voided) == (True, [])


@pytest.fixture
def duel(site, loaded_dice):
    """Inés attacks on 5k2, or 6k3 with Void, against a TN of 15."""

    def play(faces, **plan):
        table = Table("l5r")
        table.start_fight()
        for visitor, speaker in ((table.gm, table.ghoul), (table.bea, None)):
            table.post(visitor, speaker, action="plan", plan_do="wait")
        loaded_dice.extend([9, 9, 9, 5, 5, 5, 1, 1, 1, *faces])
        table.post(table.ana, **plan)
        return table

    return play


def test_an_l5r_miss_ruled_a_hit_rolls_damage_and_its_void_stays_spent(duel, loaded_dice):
    table = duel([1] * 6, plan_void="roll")
    loaded_dice.extend([4, 3])
    assert "So the GM rules." in overrule(table, "misses", "a hit").text(".results")
    assert (table.sheet(table.ghoul).condition.wounds, table.sheet(table.ines).condition.void_spent) == (7, 1)
    assert table.records("void") == []


def test_void_accepted_late_on_the_tn_voids_the_damage_but_not_the_attack(duel):
    table = duel([9, 9, 1, 1, 1, 4, 3])
    overrule(table, "hits", "Void late")
    condition = table.sheet(table.ghoul).condition
    assert (condition.wounds, condition.void_spent) == (0, 1)
    damage = table.records("roll")[-1]
    assert [(void["seal"], void["n"]) for void in table.records("void")] == [(damage["seal"], damage["n"])]


def test_going_back_a_round_heads_the_thread_with_that_round(table, loaded_dice):
    ines_attacks(table, loaded_dice, [13])
    loaded_dice.append(12)
    page = overrule(table, "Inés attacks Ghoul (knife) and misses", "a hit with effect 5")
    assert page.text("h2.round") == "Round 1 Round 2 Round 1 Round 2"
