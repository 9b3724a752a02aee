"""What a player sends by pressing Post without touching the plan."""

import pytest

from campaigns.models import Character
from tests.table import Table


@pytest.mark.parametrize(("system", "deed"), [("kult", "plan-do1"), ("l5r", "plan-do")])
@pytest.mark.parametrize(("hidden", "expected"), [(True, "wait"), (False, "attack")])
def test_it_attacks_only_with_an_enemy_in_sight(site, system, deed, hidden, expected):
    table = Table(system)
    Character.objects.filter(pk=table.ghoul.pk).update(hidden=hidden)
    table.start_fight()
    assert table.ana.open(table.scene).value(deed) == expected


def test_an_attack_on_an_ally_is_not_carried_into_the_next_round(table, loaded_dice):
    table.orders(table.ghoul, action="guard")
    loaded_dice.extend([10, 5, 15, *[20] * 10])
    table.start_fight()
    table.post(table.ana, plan_target1=table.marga.uid, plan_do2="wait")
    table.guard(table.bea)
    assert (table.fight.state().round, table.ana.open(table.scene).value("plan-target1")) == (2, table.ghoul.uid)
