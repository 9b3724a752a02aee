import pytest

from rules_kult.damage import fed_modifier, wound_for
from rules_kult.house_rules import HouseRules
from rules_kult.sheet import Stats
from rules_kult.wounds import conversion


@pytest.mark.parametrize(("low", "high", "modifier"), [(0, 2, -5), (3, 4, -2), (5, 7, 0), (8, 9, 2), (10, 40, 5)])
def test_effect_changes_the_fed(low, high, modifier):
    assert {fed_modifier(effect) for effect in range(low, high + 1)} == {modifier}


@pytest.mark.parametrize(
    ("low", "high", "wound"), [(2, 10, "scratch"), (11, 18, "light"), (19, 24, "serious"), (25, 40, "fatal")]
)
def test_the_default_damage_table(low, high, wound):
    pairs = [(fed, die) for fed in range(1, 21) for die in range(1, 21) if low <= fed + die <= high]
    assert {wound_for(fed, die, HouseRules()) for fed, die in pairs} == {wound}


@pytest.mark.parametrize(
    ("low", "high", "limits"),
    [
        (1, 5, (3, 2, 2)),
        (6, 10, (4, 3, 2)),
        (11, 15, (4, 3, 3)),
        (16, 20, (5, 4, 3)),
        (21, 25, (6, 5, 3)),
        (26, 60, (7, 6, 4)),
    ],
)
def test_wounds_convert_by_constitution(low, high, limits):
    assert {conversion(constitution) for constitution in range(low, high + 1)} == {limits}


@pytest.mark.parametrize(
    ("low", "high", "bonus"),
    [
        (2, 6, -3),
        (7, 10, -2),
        (11, 14, -1),
        (15, 20, 0),
        (21, 24, 1),
        (25, 28, 2),
        (29, 32, 3),
        (33, 40, 4),
        (41, 46, 5),
        (47, 54, 6),
        (55, 90, 7),
    ],
)
def test_the_damage_bonus(low, high, bonus):
    assert {Stats(strength=total - 1, agility=1).bonus for total in range(low, high + 1)} == {bonus}
