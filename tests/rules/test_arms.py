"""Weapons and armour change hands with their wear."""

import pytest

from rules_kult import sheet as kult_sheet
from rules_kult.growth import arms as kult
from rules_kult.weapons import Weapon as KultWeapon
from rules_l5r.growth import arms as l5r
from rules_l5r.sheet import MAX_WEAPONS, Condition, Sheet, Stats
from rules_l5r.weapons import Weapon

GUN = Weapon("pistol", "firearms", "1k3", "firearm", magazine=8)
GUARD = Sheet(
    Stats(weapons=(GUN, Weapon("teeth", "unarmed", "1k1", "natural")), armour=("vest",)),
    Condition(fired={"pistol": 3}, vest_wear=2),
)
KNIFE = KultWeapon("knife", "knives", 5)
THUG = kult_sheet.Sheet(
    kult_sheet.Stats(armour=6, weapons=(KNIFE, KultWeapon("claws", "unarmed", 4, "natural"))),
    kult_sheet.Condition(broken=("knife",)),
)


def looted(arms, victim, looter):
    for gear in arms.gear(victim):
        victim, looter = arms.without_gear(victim, gear), arms.with_gear(looter, gear)
    return victim, looter


def test_a_gun_keeps_its_rounds_and_a_vest_its_hits():
    victim, looter = looted(l5r, GUARD, Sheet())
    assert victim == Sheet(Stats(weapons=GUARD.stats.weapons[1:]))
    assert looter == Sheet(Stats(weapons=(GUN,), armour=("vest",), skills={"firearms": 0}), GUARD.condition)


def test_a_broken_kult_weapon_stays_broken():
    victim, looter = looted(kult, THUG, kult_sheet.Sheet(kult_sheet.Stats(skills={"knives": 9})))
    assert victim == kult_sheet.Sheet(kult_sheet.Stats(weapons=THUG.stats.weapons[1:]))
    assert looter == kult_sheet.Sheet(
        kult_sheet.Stats(armour=6, weapons=(KNIFE,), skills={"knives": 9}), THUG.condition
    )
    assert [kult.gear_name(gear) for gear in kult.gear(looter)] == ["broken: knife", "armour 6"]


def test_a_second_weapon_of_one_name_gets_a_number_and_its_own_magazine():
    owner = l5r.with_gear(Sheet(Stats(weapons=(GUN,))), l5r.gear(GUARD)[0])
    rounds = {weapon.name: owner.condition.ammunition(weapon) for weapon in owner.stats.weapons}
    assert rounds == {"pistol": 8, "pistol 2": 5}


@pytest.mark.parametrize(("arms", "sheet"), [(l5r, GUARD), (kult, THUG)], ids=["l5r", "kult"])
def test_nobody_wears_the_same_armour_twice(arms, sheet):
    assert "already wear" in arms.with_gear(sheet, arms.gear(sheet)[-1]).message


def test_a_full_sheet_takes_no_more_weapons():
    assert l5r.with_gear(Sheet(Stats(weapons=(GUN,) * MAX_WEAPONS)), l5r.gear(GUARD)[0]).field == "to"
