"""The systems' sentences say what happened, in good Spanish too."""

import pytest
from django.utils import translation

from rules_core import registry
from rules_core.cards import ALL_SEEING, tell
from rules_core.dice import Roll
from rules_core.events import Moved
from rules_kult.blow import Defence
from rules_kult.d20 import Die, under
from rules_kult.events import CheckAmended, Defended
from rules_kult.orders import Orders
from rules_l5r.house_rules import HouseRules
from rules_l5r.sheet import Sheet, Stats
from rules_l5r.weapons import Weapon

KULT, L5R = registry.systems()["kult"], registry.systems()["l5r"]


def rolled(face, goal=12):
    return under(goal, Die(Roll(((face,),), 20)))


@pytest.mark.parametrize(
    ("face", "said"),
    [(11, "Ana half dodges."), (12, "Ana tries to dodge, but takes the whole blow."), (13, "Ana fails to dodge.")],
)
def test_a_dodge_is_half_one_only_if_it_takes_something_off(face, said):
    event = Defended("Ana", "Bea", Defence("dodge", 12, rolled(face)), against=5, stopped=False)
    assert tell(KULT, event, ALL_SEEING).sentence == said


@pytest.mark.parametrize(
    ("count", "feet", "points", "rounds"), [(1, "pie", "punto", "bala"), (2, "pies", "puntos", "balas")]
)
def test_spanish_counts_agree_with_their_number(count, feet, points, rounds):
    sheet = Sheet(Stats(weapons=(Weapon("piedra", "unarmed", "0k1", range=count),)))
    with translation.override("es"):
        assert tell(L5R, Moved("Ana", (0, 0), count), ALL_SEEING).sentence == f"Ana se mueve {count} {feet}."
        assert f"· {count} {feet}'" in repr(L5R.sheets.show_sheet(sheet, HouseRules()))
        assert f"gasta {count} {rounds}." in repr(L5R.rulebook(HouseRules(burst_rounds=count)))
        assert f"hasta {count} {points} de héroe" in " ".join(KULT.orders.describe_orders(Orders(up_to=count)))


def test_a_roll_that_hero_points_save_is_told_in_spanish():
    with translation.override("es"):
        said = tell(KULT, CheckAmended("Ana", rolled(12), 1), ALL_SEEING).sentence
    assert said.startswith("Ana gasta 1 punto de héroe. Al final")
