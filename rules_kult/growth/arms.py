"""Weapons and armour, as they leave one sheet and join another."""

from dataclasses import dataclass, replace

from rules_core.codec import dump, load
from rules_core.forms import Refusal
from rules_core.growth.contract import Gear
from rules_core.growth.prices import free_name
from rules_core.i18n import gettext as _
from rules_core.versions import Versioned
from rules_kult.sheet import MAX_NAME_LENGTH, MAX_WEAPONS, Sheet
from rules_kult.vocabulary import SKILLS
from rules_kult.weapons import Weapon


@dataclass(frozen=True)
class _Carried(Versioned):
    weapon: Weapon | None = None
    is_broken: bool = False
    armour: int = 0


def gear(sheet: Sheet) -> tuple[Gear, ...]:
    stats = sheet.stats
    weapons = (
        Gear("weapon", weapon.name, dump(_Carried(weapon, weapon.name in sheet.condition.broken)))
        for weapon in stats.weapons
        if weapon.kind != "natural"
    )
    armour = [Gear("armour", str(stats.armour), dump(_Carried(armour=stats.armour)))] if stats.armour else []
    return (*weapons, *armour)


def gear_name(gear: Gear) -> str:
    carried = load(_Carried, gear.data)
    if carried.weapon is None:
        return _("armour %(rating)d") % {"rating": carried.armour}
    return _("broken: %(weapon)s") % {"weapon": gear.name} if carried.is_broken else gear.name


def without_gear(sheet: Sheet, gear: Gear) -> Sheet:
    stats, condition = sheet.stats, sheet.condition
    if gear.kind == "armour":
        return replace(sheet, stats=replace(stats, armour=0))
    return replace(
        sheet,
        stats=replace(stats, weapons=tuple(weapon for weapon in stats.weapons if weapon.name != gear.name)),
        condition=replace(condition, broken=tuple(name for name in condition.broken if name != gear.name)),
    )


def with_gear(sheet: Sheet, gear: Gear) -> Sheet | Refusal:
    stats, carried = sheet.stats, load(_Carried, gear.data)
    if carried.weapon is None:
        if stats.armour:
            return Refusal(
                "to", _("They already wear that. They must first give theirs away, or leave it in the stash.")
            )
        return replace(sheet, stats=replace(stats, armour=carried.armour))
    if len(stats.weapons) >= MAX_WEAPONS:
        return Refusal("to", _("A sheet holds at most %(most)d weapons.") % {"most": MAX_WEAPONS})
    name = free_name(gear.name, [weapon.name for weapon in stats.weapons], MAX_NAME_LENGTH)
    skill = SKILLS.find(carried.weapon.skill, stats.skills) or carried.weapon.skill
    # The sheet's form wants every weapon's skill among the skills.
    stats = replace(
        stats,
        weapons=(*stats.weapons, replace(carried.weapon, name=name, skill=skill)),
        skills={skill: 0} | stats.skills,
    )
    broken = (*(other for other in sheet.condition.broken if other != name), *[name] * carried.is_broken)
    return replace(sheet, stats=stats, condition=replace(sheet.condition, broken=broken))


def names_on(sheet: Sheet) -> tuple[str, ...]:
    return (*sheet.stats.skills, *(weapon.name for weapon in sheet.stats.weapons))
