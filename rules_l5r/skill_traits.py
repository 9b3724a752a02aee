"""The trait that a skill is rolled with unless someone says otherwise. The rules let any check pair them anew."""

from rules_l5r.sheet import Sheet, Stats
from rules_l5r.vocabulary import COMMON_SKILLS, HEALING_SKILLS, SKILLS

_USUAL = {
    "athletics": "strength",
    "computers": "intelligence",
    "deceit": "awareness",
    "defense": "reflexes",
    "driving": "reflexes",
    "etiquette": "awareness",
    "firearms": "reflexes",
    "intimidation": "willpower",
    "investigation": "perception",
    "medicine": "intelligence",
    "meditation": "void",
    "persuasion": "awareness",
    "stealth": "agility",
}


def usual_trait(stats: Stats, skill: str) -> str:
    """A skill that the site does not know goes with the weapon that uses it, or else is taken for knowledge."""
    key = HEALING_SKILLS.key(COMMON_SKILLS.key(SKILLS.key(skill)))
    if key in _USUAL:
        return _USUAL[key]
    if weapon := next((weapon for weapon in stats.weapons if weapon.skill == key), None):
        return "reflexes" if weapon.is_gun else "agility"
    return "agility" if key in SKILLS.names else "intelligence"


def trait_for(sheet: Sheet, skill: str) -> str:
    return sheet.skill_traits.get(skill) or usual_trait(sheet.stats, skill)
