"""Random players, who know nothing but the forms that a system describes."""

from rules_core.codec import dump
from rules_core.dice import Roll
from rules_core.forms import Refusal
from rules_l5r.sheet import TRAITS
from rules_l5r.weapons import ARMOURY


class RandomDice:
    def __init__(self, rng):
        self.rng = rng

    def roll(self, throw):
        faces = throw.faces(lambda die, explosion: self.rng.randint(1, throw.sides))
        return Roll(faces, throw.sides, secret=throw.secret)


def random_value(field, rng, boldness):
    available = [option.value for option in field.options if not option.why_not]
    keeps = rng.random() > boldness
    match field.kind:
        case "choice":
            start = field.initial if field.initial in available else next(iter(available), "")
            return start if keeps else rng.choice(available or [""])
        case "choices":
            return [] if keeps else rng.sample(available, min(len(available), rng.randint(1, 2)))
        case "number":
            start = field.blank if field.initial is None else field.initial
            return start if keeps else rng.randint(max(field.low, 0), min(field.high, 4))
        case "point":
            return (rng.randint(0, 60), rng.randint(0, 40))
        case "flag":
            return not keeps
        case "line" if available:
            return rng.choice(available)
    return "words"


def random_values(form, rng, boldness=0.3):
    return {field.name: random_value(field, rng, boldness) for section in form for field in section.fields}


def random_plan(system, fight, who, lens, rng):
    """A legal plan from the form, or None if several tries find none."""
    form = system.planning.plan_form(fight, who, lens)
    for boldness in (0.5, *[0.3] * 6, *[0.15] * 6, 0):
        plan = system.planning.read_plan(fight, who, random_values(form, rng, boldness))
        if not isinstance(plan, Refusal):
            return plan
        assert plan.message
    return None


def random_sheet(key, rng):
    return {"kult": _kult_sheet, "l5r": _l5r_sheet, "duel": lambda rng: {"life": rng.randint(5, 20)}}[key](rng)


def _kult_sheet(rng):
    weapons = [
        {"name": kind, "skill": "arms", "fed": rng.randint(2, 9), "kind": kind, "size": rng.choice(["small", "large"])}
        for kind in rng.sample(["melee", "thrown", "projectile", "natural"], rng.randint(0, 3))
    ]
    return {
        "stats": {
            "agility": rng.choice([8, 12, 12, 16, 21]),
            "strength": rng.randint(8, 18),
            "constitution": rng.randint(3, 27),
            "armour": rng.choice([0, 0, 7]),
            "parry_training": rng.random() < 0.3,
            "skills": {skill: rng.randint(8, 18) for skill in ("arms", "dodge", "unarmed")},
            "weapons": weapons,
        }
    }


def _l5r_sheet(rng):
    weapons = rng.sample(ARMOURY, rng.randint(0, 2))
    skills = ("defense", "unarmed", *(weapon.skill for weapon in weapons))
    return {
        "stats": {trait: rng.randint(2, 5) for trait in TRAITS}
        | {
            "legs": rng.choice([2, 2, 4]),
            "skills": {skill: rng.randint(0, 5) for skill in skills},
            "emphases": {weapon.skill: [weapon.name] for weapon in weapons[:1]},
            "weapons": dump(weapons),
            "two_weapons": rng.random() < 0.5,
            "armour": rng.sample(["vest", "riot_gear", "riot_shield"], rng.randint(0, 1)),
        }
    }
