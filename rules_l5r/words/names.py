"""What things are called."""

from rules_core.i18n import gettext as _
from rules_core.i18n import gettext_noop, ngettext
from rules_core.telling import plain, signed
from rules_l5r import scope
from rules_l5r.bonuses import applied_in
from rules_l5r.pool import Pool, Term
from rules_l5r.sheet import DEFENSE, MEDITATION
from rules_l5r.vocabulary import MEDICINE, SKILLS
from rules_l5r.weapons import UNARMED, Weapon

STANCES = scope.STANCES
MANEUVERS = {
    "feint": gettext_noop("Feint"),
    "knockdown": gettext_noop("Knockdown"),
    "disarm": gettext_noop("Disarm"),
    "extra_attack": gettext_noop("Extra Attack"),
}
CALLED_SHOTS = {
    "limb": gettext_noop("arm or hand"),
    "leg": gettext_noop("leg or foot"),
    "head": gettext_noop("head or neck"),
    "heart": gettext_noop("heart or eyes"),
}
VOID_USES = {
    "roll": gettext_noop("+1k1 on the roll"),
    "contest": gettext_noop("+1k1 to Strength, in a Knockdown or a Disarm"),
    "skill": gettext_noop("A rank in a skill that I lack"),
    "tn": gettext_noop("+10 to my TN"),
    "initiative": gettext_noop("+10 to initiative"),
    "swap": gettext_noop("Swap initiative with an ally"),
    "ignore_wounds": gettext_noop("Ignore my wounds"),
    "reduce_damage": gettext_noop("10 less damage from the first hit"),
    "ask": gettext_noop("Ask me if I take damage"),
    "rise": gettext_noop("Act while Down"),
}
RANKS = {
    "healthy": gettext_noop("Healthy"),
    "nicked": gettext_noop("Nicked"),
    "grazed": gettext_noop("Grazed"),
    "hurt": gettext_noop("Hurt"),
    "injured": gettext_noop("Injured"),
    "crippled": gettext_noop("Crippled"),
    "down": gettext_noop("Down"),
    "out": gettext_noop("Out"),
}
PROTECTION = {
    "vest": gettext_noop("Bulletproof vest"),
    "riot_gear": gettext_noop("Riot gear"),
    "riot_shield": gettext_noop("Riot shield"),
}
WEAPON_KINDS = {
    "melee": gettext_noop("Melee"),
    "firearm": gettext_noop("Firearm"),
    "explosive": gettext_noop("Explosion"),
    "natural": gettext_noop("Natural"),
}
SPECIALS = {
    "aim": gettext_noop("Aim"),
    "shrapnel": gettext_noop("Shrapnel"),
    "burst": gettext_noop("Burst"),
    "heavy": gettext_noop("Heavy"),
}
BASIC_SKILLS = {
    DEFENSE: gettext_noop("Defense"),
    UNARMED: gettext_noop("Unarmed"),
    MEDITATION: gettext_noop("Meditation"),
}
_TERMS = (
    STANCES
    | MANEUVERS
    | PROTECTION
    | SPECIALS
    | {
        "void_point": gettext_noop("Void point"),
        "rank": gettext_noop("Insight rank"),
        "wounds": gettext_noop("wounds"),
        "base_tn": gettext_noop("from Reflexes"),
        "tn": gettext_noop("TN"),
        "grappled": gettext_noop("in a grapple"),
        "defense_stance": gettext_noop("Defense"),
        "guarded": gettext_noop("guarded"),
        "guarding": gettext_noop("guarding"),
        "prone": gettext_noop("prone"),
        "raises": gettext_noop("Raises"),
        "range": gettext_noop("range"),
        "weapon": gettext_noop("Weapon"),
        "two_hands": gettext_noop("two-handed"),
        "increased_damage": gettext_noop("Increased Damage"),
        "gun_strength": gettext_noop("the gun's Strength"),
        "damage": gettext_noop("Damage"),
        "share": gettext_noop("not the main target"),
        "modifier": gettext_noop("modifier"),
        "healing": gettext_noop("Healing"),
        "free_raises": gettext_noop("Free raises"),
        "skill:-": gettext_noop("unskilled"),
        f"skill:{MEDICINE}": gettext_noop("Medicine"),
    }
)


def skill_name(skill: str) -> str:
    return SKILLS.label(skill)


def term_name(why: str) -> str:
    if bonuses := applied_in([Term(why)]):
        return bonuses[0].fact.label
    if why in scope.SCOPE.traits.names:
        return scope.SCOPE.traits.label(why)
    return _(_TERMS[why]) if why in _TERMS else skill_name(why.removeprefix("skill:"))


def weapon_name(name: str) -> str:
    return _("bare hands") if name == UNARMED else name


def dice_name(rolled: int, kept: int) -> str:
    return _("%(rolled)dk%(kept)d") % {"rolled": rolled, "kept": kept}


def pool_name(pool: Pool) -> str:
    rolled, kept, added = pool.dice
    return dice_name(rolled, kept) + (signed(added) if added else "")


def tn_name(tn: int) -> str:
    return " ".join((_("TN"), plain(tn)))


def feet_name(feet: int) -> str:
    return ngettext("%(feet)d ft", "%(feet)d ft", feet) % {"feet": feet}


def weapon_traits(weapon: Weapon) -> list[str]:
    return [
        *([_("two-handed")] if weapon.hands == 2 else []),
        *([feet_name(weapon.range)] if weapon.range else []),
        *([_("magazine %(rounds)d") % {"rounds": weapon.magazine}] if weapon.magazine else []),
        *([_("loaded by hand")] if weapon.magazine and weapon.loading == "by_hand" else []),
        *([_(WEAPON_KINDS[weapon.kind])] if weapon.kind in ("explosive", "natural") else []),
        *(_(SPECIALS[special]) for special in weapon.specials),
    ]


def roll_names() -> dict[str, str]:
    named = {
        purpose: term_name(purpose) for purpose in ("attack", "damage", "shrapnel", "defense", "strength", "healing")
    }
    return named | {"grapple": _("Grapple")}
