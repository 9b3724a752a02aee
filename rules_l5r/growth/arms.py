"""Weapons and protection, as they leave one sheet and join another with their ammunition and wear."""

from dataclasses import dataclass, replace

from rules_core.codec import dump, load
from rules_core.forms import Refusal
from rules_core.growth.contract import Gear
from rules_core.growth.prices import free_name
from rules_core.i18n import gettext as _
from rules_core.versions import Versioned
from rules_l5r.forms.weapons import MAX_NAME_LENGTH
from rules_l5r.sheet import MAX_WEAPONS, Protection, Sheet
from rules_l5r.vocabulary import SKILLS
from rules_l5r.weapons import Weapon
from rules_l5r.words.names import PROTECTION


@dataclass(frozen=True)
class _Carried(Versioned):
    weapon: Weapon | None = None
    is_broken: bool = False
    protection: Protection = "vest"
    wear: int = 0
    """The rounds gone from a magazine, or the hits on a vest."""


def gear(sheet: Sheet) -> tuple[Gear, ...]:
    stats, now = sheet.stats, sheet.condition
    weapons = (
        Gear(
            "weapon", weapon.name, dump(_Carried(weapon, weapon.name in now.broken, wear=now.fired.get(weapon.name, 0)))
        )
        for weapon in stats.weapons
        if weapon.kind != "natural"
    )
    worn = (
        Gear("armour", name, dump(_Carried(protection=name, wear=now.vest_wear if name == "vest" else 0)))
        for name in stats.armour
    )
    return (*weapons, *worn)


def gear_name(gear: Gear) -> str:
    carried = load(_Carried, gear.data)
    if carried.weapon is None:
        return _(PROTECTION[carried.protection])
    return _("broken: %(weapon)s") % {"weapon": gear.name} if carried.is_broken else gear.name


def without_gear(sheet: Sheet, gear: Gear) -> Sheet:
    stats, now = sheet.stats, sheet.condition
    if gear.kind == "armour":
        stats = replace(stats, armour=tuple(name for name in stats.armour if name != gear.name))
        return replace(sheet, stats=stats, condition=replace(now, vest_wear=0) if gear.name == "vest" else now)
    stats = replace(stats, weapons=tuple(weapon for weapon in stats.weapons if weapon.name != gear.name))
    return _with_wear(replace(sheet, stats=stats), gear.name, _Carried())


def with_gear(sheet: Sheet, gear: Gear) -> Sheet | Refusal:
    stats, carried = sheet.stats, load(_Carried, gear.data)
    if carried.weapon is None:
        return _wearing(sheet, carried)
    if len(stats.weapons) >= MAX_WEAPONS:
        return Refusal("to", _("A sheet holds at most %(most)d weapons.") % {"most": MAX_WEAPONS})
    name = free_name(gear.name, [weapon.name for weapon in stats.weapons], MAX_NAME_LENGTH)
    skill = SKILLS.find(carried.weapon.skill, stats.skills) or carried.weapon.skill
    # The sheet's form wants every weapon's skill among the skills.
    weapons, skills = (*stats.weapons, replace(carried.weapon, name=name, skill=skill)), {skill: 0} | stats.skills
    return _with_wear(replace(sheet, stats=replace(stats, weapons=weapons, skills=skills)), name, carried)


def _wearing(sheet: Sheet, carried: _Carried) -> Sheet | Refusal:
    if carried.protection in sheet.stats.armour:
        return Refusal("to", _("They already wear that. They must first give theirs away, or leave it in the stash."))
    now = replace(sheet.condition, vest_wear=carried.wear) if carried.protection == "vest" else sheet.condition
    return replace(sheet, stats=replace(sheet.stats, armour=(*sheet.stats.armour, carried.protection)), condition=now)


def _with_wear(sheet: Sheet, weapon: str, carried: _Carried) -> Sheet:
    now = sheet.condition
    fired = {name: rounds for name, rounds in (now.fired | {weapon: carried.wear}).items() if rounds or name != weapon}
    broken = (*(name for name in now.broken if name != weapon), *[weapon] * carried.is_broken)
    return replace(sheet, condition=replace(now, fired=fired, broken=broken))


def names_on(sheet: Sheet) -> tuple[str, ...]:
    return (*sheet.stats.skills, *(weapon.name for weapon in sheet.stats.weapons))
