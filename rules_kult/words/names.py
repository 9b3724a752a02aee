"""What Kult's things are called."""

from rules_core.i18n import gettext as _
from rules_core.i18n import gettext_noop
from rules_core.telling import Lens
from rules_kult.blow import Blow
from rules_kult.scope import BODY_PARTS, SCOPE
from rules_kult.vocabulary import FIRST_AID, HEALING_SKILLS, SKILLS
from rules_kult.weapons import Weapon

WEAPON_KINDS = {
    "melee": gettext_noop("Melee"),
    "thrown": gettext_noop("Thrown"),
    "projectile": gettext_noop("Projectile"),
    "natural": gettext_noop("Natural"),
}
WEAPON_SIZES = {"small": gettext_noop("Small"), "large": gettext_noop("Large")}
WOUNDS = {
    "scratch": gettext_noop("a scratch"),
    "light": gettext_noop("a light wound"),
    "serious": gettext_noop("a serious wound"),
    "fatal": gettext_noop("a fatal wound"),
}
HOLDS = {
    "poor": gettext_noop("a poor hold"),
    "fair": gettext_noop("a fair hold"),
    "good": gettext_noop("a good hold"),
    "perfect": gettext_noop("a perfect hold"),
}


def skill_name(skill: str) -> str:
    return SKILLS.label(skill)


def trait_name(trait: str) -> str:
    if trait == f"skill:{FIRST_AID}":
        # Rolled by someone who lacks the skill, and so has no name of their own for it.
        return HEALING_SKILLS.label(FIRST_AID)
    return SCOPE.traits.label(trait) if trait in SCOPE.traits.names else skill_name(trait.removeprefix("skill:"))


def arm_name(name: str) -> str:
    return BODY_PARTS.label(name) if name in BODY_PARTS.names else name


def weapon_name(weapon: Weapon) -> str:
    return arm_name(weapon.name) if weapon.kind == "natural" else weapon.name


def seen_weapon(blow: Blow, lens: Lens) -> str:
    """A weapon as a reader may name it. Its real name could give a hidden attacker away."""
    return weapon_name(blow.weapon) if lens.sees(blow.attacker) else _("unknown weapon")


def roll_names() -> dict[str, str]:
    return {
        "attack": _("Attack"),
        "dodge": _("Dodge"),
        "parry": _("Parry"),
        "armour": _("Armour"),
        "damage": _("Damage"),
        "escape": _("Escape"),
    }
