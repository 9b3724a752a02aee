"""Writing and showing a sheet."""

import re
from dataclasses import replace

from rules_core.forms import Field, Form, Option, Refusal, Rows, Section, Values, cell, folded, options
from rules_core.growth.kit import Kit
from rules_core.growth.wording import story_help
from rules_core.i18n import gettext as _
from rules_core.i18n import gettext_noop
from rules_core.skills import SkillIndex, armoury_skill_field, first_repeat, skill_suggestions
from rules_core.telling import Fact, Panel, signed
from rules_l5r.board import Combatant
from rules_l5r.bonuses import bonuses
from rules_l5r.damage import damage_bonuses, weapon_damage
from rules_l5r.forms.weapons import MAX_NAME_LENGTH, read_weapon, weapon_rows
from rules_l5r.house_rules import HouseRules
from rules_l5r.initiative import initiative_bonuses, initiative_pool
from rules_l5r.movement import FREE
from rules_l5r.plan import Plan
from rules_l5r.pool import flat
from rules_l5r.sheet import MAX_EMPHASES_LENGTH, MAX_WEAPONS, RINGS, TRAITS, Sheet, Stats
from rules_l5r.skill_traits import trait_for, usual_trait
from rules_l5r.target_number import base_tn
from rules_l5r.vocabulary import COMMON_SKILLS, HEALING_SKILLS, SKILLS, STOCK
from rules_l5r.weapons import FISTS, UNARMED, Weapon
from rules_l5r.words import names
from rules_l5r.words.names import BASIC_SKILLS, pool_name, skill_name, term_name
from rules_l5r.wounds import PENALTIES, track

_PROSE = {
    "techniques": gettext_noop("Techniques"),
    "biography": gettext_noop("Biography"),
    "inventory": gettext_noop("Inventory"),
}
_MAX_PROSE_LENGTH = 20_000
_MAX_SCHOOL_LENGTH = 100
_OTHER_STATS = ("legs", "ignores_wounds", "head_only", "two_weapons")


def sheet_form(sheet: Sheet, rules: HouseRules, npc: bool) -> Form:
    stats = sheet.stats
    traits = tuple(Field(t, term_name(t), "number", getattr(stats, t), low=1, high=10, required=True) for t in TRAITS)
    creature = (
        Field("legs", _("Legs"), "number", stats.legs, high=8, blank=2, extra=True),
        Field("ignores_wounds", _("Ignores wound penalties"), "flag", stats.ignores_wounds, extra=True),
        Field("head_only", _("Falls only to a called shot to the head"), "flag", stats.head_only, extra=True),
    )
    basics = tuple(Field(name, skill_name(name), "number", stats.skill(name), high=10) for name in BASIC_SKILLS)
    stock = tuple(Option(w.name, f"{STOCK.label(w.name)} {names.dice_name(*w.dice)}") for w in rules.armoury)
    own = skill_suggestions((UNARMED, *(skill for skill in stats.skills if skill not in BASIC_SKILLS)), SKILLS)
    gear = (
        Field("armoury", _("Take from the armoury"), "choices", options=stock),
        armoury_skill_field(own, MAX_NAME_LENGTH),
        Field("armour", _("Protection"), "choices", stats.armour, options=options(names.PROTECTION)),
        Field("two_weapons", _("Fights with the first two weapons, one in each hand"), "flag", stats.two_weapons),
    )
    prose = tuple(Field(n, _(label), "text", getattr(sheet, n), high=_MAX_PROSE_LENGTH) for n, label in _PROSE.items())
    return (
        Section("", (Field("school", _("School"), "line", sheet.school, high=_MAX_SCHOOL_LENGTH),), key="identity"),
        Section(
            _("Traits"),
            (*traits, *(creature if npc else ())),
            help=_("An ordinary person has 2 in each. The Rings follow from them."),
            key="traits",
        ),
        Section(_("Skills"), basics, _skill_rows(sheet), key="skills"),
        Section(
            _("Weapons"),
            gear,
            weapon_rows(stats.weapons, MAX_WEAPONS, own),
            _("The first is in hand when a fight starts."),
            key="weapons",
        ),
        Section(_("Story"), prose, help=story_help(), key="story"),
    )


def _skill_rows(sheet: Sheet) -> Rows:
    stats = sheet.stats
    traits = (Option("", _("The usual one")), *(Option(trait, term_name(trait)) for trait in TRAITS))
    columns = (
        Field("name", _("Skill"), "line", options=_skills_to_add(stats), high=MAX_NAME_LENGTH),
        Field("value", _("Rank"), "number", high=10, required=True),
        Field("emphases", _("Emphases"), "line", high=MAX_EMPHASES_LENGTH),
        Field("trait", _("Rolled with"), "choice", options=traits),
    )
    rows = (
        {
            "name": skill_name(name),
            "value": rank,
            "emphases": ", ".join(stats.emphases.get(name, ())),
            "trait": trait_for(sheet, name),
        }
        for name, rank in sorted(stats.skills.items())
        if name not in BASIC_SKILLS
    )
    return Rows("skills", columns, tuple(rows), add_label=_("Add a skill"))


def _skills_to_add(stats: Stats) -> tuple[Option, ...]:
    missing = SKILLS.names.keys() - {*BASIC_SKILLS, *stats.skills}
    for known in (HEALING_SKILLS, COMMON_SKILLS):
        missing |= {known.label(key) for key in known.names if known.find(key, stats.skills) is None}
    suggestions = skill_suggestions(missing, SKILLS)
    return tuple(replace(option, suggests=("trait", usual_trait(stats, option.value))) for option in suggestions)


def read_sheet(sheet: Sheet, values: Values, rules: HouseRules) -> Sheet | Refusal:
    index = SkillIndex({name: skill_name(name) for name in BASIC_SKILLS}, values["skills"], SKILLS)
    if repeat := index.repeated() or first_repeat("weapons", values["weapons"]):
        return repeat
    rows = {SKILLS.key(row["name"]): row for row in values["skills"]}
    skills = {name: values[name] for name in BASIC_SKILLS} | {key: row["value"] for key, row in rows.items()}
    weapons: dict[str, Weapon] = {}
    for row in values["weapons"]:
        skill = index.find(row["skill"] or row["name"], cell("weapons", row, "skill"))
        weapon = skill if isinstance(skill, Refusal) else read_weapon(row, skill, sheet.stats.weapons)
        if isinstance(weapon, Refusal):
            return weapon
        weapons[folded(weapon.name)] = weapon
    for stock in rules.armoury:
        if stock.name in values["armoury"] and STOCK.find(stock.name, weapons) is None:
            skill = index.for_stock(stock, values, skills, STOCK)
            if isinstance(skill, Refusal):
                return skill
            skills.setdefault(skill, 0)
            name = STOCK.label(stock.name)
            weapons[folded(name)] = replace(stock, name=name, skill=skill)
    if len(weapons) > MAX_WEAPONS:
        return Refusal("armoury", _("A sheet holds at most %(most)d weapons.") % {"most": MAX_WEAPONS})
    # The basic skills have no box for emphases, so they keep any that they have.
    emphases = {name: sheet.stats.emphases_in(name) for name in BASIC_SKILLS}
    emphases |= {key: tuple(filter(None, re.split(r"\s*[,;]\s*", row["emphases"]))) for key, row in rows.items()}
    stats = replace(
        sheet.stats,
        **{name: values.get(name, getattr(sheet.stats, name)) for name in (*TRAITS, *_OTHER_STATS)},
        skills=skills,
        emphases={skill: named for skill, named in emphases.items() if named},
        weapons=tuple(weapons.values()),
        armour=tuple(values["armour"]),
    )
    chosen = {key: row.get("trait") for key, row in rows.items()}
    return replace(
        sheet,
        stats=stats,
        school=values.get("school", sheet.school),
        skill_traits={key: trait for key, trait in chosen.items() if trait and trait != usual_trait(stats, key)},
        **{name: values[name] for name in _PROSE},
    )


def _at_the_ready(sheet: Sheet) -> Combatant:
    """A character as a fight would find them, for the bonuses that need no tick."""
    hands = tuple(weapon.name for weapon in sheet.stats.weapons[:1])
    return Combatant(sheet.stats, sheet.condition, hands, kit=Kit(sheet.features))


def derived(sheet: Sheet, rules: HouseRules) -> Panel:
    stats, me = sheet.stats, _at_the_ready(sheet)
    facts = (
        *(Fact(term_name(ring), str(stats.value(ring))) for ring in RINGS),
        Fact(_("Insight"), str(stats.insight)),
        Fact(_("Insight rank"), str(stats.rank)),
        Fact(_("TN to be hit"), str(flat((*base_tn(stats), *bonuses(me, Plan(), "tn"))))),
        Fact(_("Initiative"), pool_name(initiative_pool(stats).plus(*initiative_bonuses(me, Plan())))),
        Fact(_("Free move"), names.feet_name(FREE * stats.value("water"))),
    )
    return Panel(_("Derived values"), facts)


def show_sheet(sheet: Sheet, rules: HouseRules) -> tuple[Panel, ...]:
    stats = sheet.stats
    skills = (Fact(_skill_line(sheet, name), str(rank)) for name, rank in sorted(stats.skills.items()))
    arms = [
        Fact(names.weapon_name(weapon.name), _weapon_line(_at_the_ready(sheet), weapon))
        for weapon in (*stats.weapons, FISTS)
    ]
    ranks = (
        Fact(
            _(names.RANKS[rank]) + (f" {signed(PENALTIES[rank])}" if rank not in ("healthy", "out") else ""),
            _("up to %(most)d") % {"most": most},
        )
        for rank, most in track(stats).items()
    )
    return (
        Panel(_("School"), text=sheet.school, section="identity"),
        Panel(
            _("Traits"), tuple(Fact(term_name(trait), str(stats.value(trait))) for trait in TRAITS), section="traits"
        ),
        derived(sheet, rules),
        Panel(_("Skills"), tuple(skills), section="skills"),
        Panel(_("Weapons"), (*arms, *(Fact(_(names.PROTECTION[worn])) for worn in stats.armour)), section="weapons"),
        Panel(_("Wounds"), tuple(ranks)),
        *(Panel(_(label), text=getattr(sheet, name), section="story") for name, label in _PROSE.items()),
    )


def _skill_line(sheet: Sheet, skill: str) -> str:
    emphases = sheet.stats.emphases.get(skill)
    line = f"{skill_name(skill)} ({', '.join(emphases)})" if emphases else skill_name(skill)
    return f"{line} / {term_name(sheet.skill_traits[skill])}" if skill in sheet.skill_traits else line


def _weapon_line(me: Combatant, weapon: Weapon) -> str:
    trait = "reflexes" if weapon.is_gun else "agility"
    pool = me.stats.skill_pool(weapon.skill, trait)
    pool = pool.plus(*bonuses(me, Plan(), "attack", (weapon.name, weapon.skill, trait)))
    harm = weapon_damage(me.stats, weapon).plus(*damage_bonuses(me, weapon, Plan()))
    attack, damage, unskilled = _("Attack"), _("Damage"), _("unskilled")
    hitting = f"{attack} {pool_name(pool)}" + ("" if pool.explodes else f" ({unskilled})")
    traits = names.weapon_traits(weapon) if weapon != FISTS else []
    return " · ".join((hitting, f"{damage} {pool_name(harm)}", *traits))
