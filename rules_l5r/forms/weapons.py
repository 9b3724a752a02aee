"""A list of weapons, on a sheet or in the armoury."""

from collections.abc import Sequence
from dataclasses import asdict, replace

from rules_core.forms import Field, Option, Refusal, Rows, Values, cell, edited_by, options
from rules_core.i18n import gettext as _
from rules_l5r.weapons import Weapon, damage_dice
from rules_l5r.words.names import SPECIALS, WEAPON_KINDS, dice_name, skill_name

MAX_NAME_LENGTH = 40


def weapon_rows(weapons: Sequence[Weapon], most: int, skills: tuple[Option, ...] = ()) -> Rows:
    """The rows for some weapons. `skills` are those to suggest."""
    loading = (Option("magazine", _("By changing the magazine")), Option("by_hand", _("By hand")))
    columns = (
        Field("name", _("Weapon"), "line", high=MAX_NAME_LENGTH),
        Field("skill", _("Skill"), "line", options=skills, high=MAX_NAME_LENGTH),
        Field("damage", _("Damage"), "line", high=10, required=True),
        Field("kind", _("Kind"), "choice", options=options(WEAPON_KINDS), extra=True),
        Field("range", _("Range in feet"), "number", high=5000, extra=True),
        Field("magazine", _("Magazine"), "number", high=999, extra=True),
        Field("loading", _("Reloaded"), "choice", options=loading, extra=True),
        Field("two_hands", _("Two-handed"), "flag", extra=True),
        Field("specials", _("Special abilities"), "choices", options=options(SPECIALS), extra=True),
    )
    rows = (
        asdict(weapon)
        | {"skill": skill_name(weapon.skill), "damage": dice_name(*weapon.dice), "two_hands": weapon.hands == 2}
        for weapon in weapons
    )
    return Rows("weapons", columns, tuple(rows), most, add_label=_("Add a weapon"))


def read_weapon(row: Values, skill: str, before: Sequence[Weapon] = ()) -> Weapon | Refusal:
    """The weapon in a row. `before` holds the weapons that the rows were drawn from."""
    dice = damage_dice(row["damage"])
    if dice is None:
        return Refusal(cell("weapons", row, "damage"), _("Write damage as dice rolled and kept, such as 3k2."))
    damage = f"{dice[0]}k{dice[1]}"
    return replace(
        edited_by(row, before) or Weapon(row["name"], skill, damage),
        name=row["name"],
        skill=skill,
        damage=damage,
        kind=row["kind"],
        hands=2 if row["two_hands"] else 1,
        range=row["range"],
        magazine=row["magazine"],
        loading=row["loading"],
        specials=tuple(row["specials"]),
    )
