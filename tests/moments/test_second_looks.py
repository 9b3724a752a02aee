"""A second look at a wound in L5R changes all that the wound did, and nothing else."""

import pytest

from tests.moments.steps import L5R_HIT, L5R_ORDER, condition, correct, desk, ines_attacks_ghoul, second_look


def test_it_keeps_a_later_correction(samurai, loaded_dice):
    ines_attacks_ghoul(samurai, loaded_dice, L5R_HIT)
    correct(samurai, samurai.ghoul, disabled_legs="1", vest_wear="2")
    second_look(samurai, samurai.ghoul, "damage 7")
    now = condition(samurai, samurai.ghoul)
    assert (now.wounds, now.disabled_legs, now.vest_wear) == (7, 1, 2)


@pytest.mark.parametrize(("void", "outcome", "wounds"), [("spend", "damage 0", 5), ("never", "Void point late", 20)])
def test_a_round_still_has_exactly_one_void_point(samurai, loaded_dice, void, outcome, wounds):
    samurai.orders(samurai.ghoul, void=void, avoid="worse")
    samurai.start_fight(is_held=True)
    samurai.post(samurai.gm, samurai.ghoul, action="plan", plan_do="wait")
    samurai.post(samurai.bea)
    samurai.post(samurai.ana)
    loaded_dice.extend([*L5R_ORDER, *L5R_HIT, *L5R_HIT])
    desk(samurai).press("Resolve step by step")
    desk(samurai).press("Resolve step by step")
    second_look(samurai, samurai.ghoul, outcome)
    samurai.orders(samurai.ghoul, void="spend", avoid="worse")
    desk(samurai).press("Approve and resolve all")
    now = condition(samurai, samurai.ghoul)
    assert (now.void_spent, now.wounds) == (1, wounds)
    assert samurai.rebuilt_state() == samurai.fight.stored_state


def test_an_arm_that_is_spared_has_its_weapon_again(samurai, loaded_dice):
    ines_attacks_ghoul(samurai, loaded_dice, [10, 9, 9, 1, 1, 1, 10, 5, 9], plan={"plan_called_shot": "limb"})
    assert samurai.fight.state().board.fighters[samurai.ghoul.uid].hands == ()
    second_look(samurai, samurai.ghoul, "damage 0")
    ghoul = samurai.fight.state().board.fighters[samurai.ghoul.uid]
    assert (ghoul.hands, ghoul.dropped, ghoul.condition.disabled_arms) == (("knife",), (), 0)
