"""Writing and showing a sheet."""

from dataclasses import asdict, replace

from rules_core.forms import Field, Form, Option, Refusal, Rows, Section, Values, cell, edited_by, options
from rules_core.growth.kit import Kit, total
from rules_core.growth.wording import story_help
from rules_core.i18n import gettext as _
from rules_core.i18n import gettext_noop
from rules_core.skills import SkillIndex, armoury_skill_field, first_repeat, skill_suggestions
from rules_core.telling import Fact, Panel, plain, signed
from rules_kult.board import Combatant
from rules_kult.house_rules import HouseRules
from rules_kult.initiative import initiative_bonus
from rules_kult.ready_made import armoury
from rules_kult.sheet import ATTRIBUTES, DODGE, MAX_NAME_LENGTH, MAX_WEAPONS, Sheet, Stats
from rules_kult.vocabulary import COMMON_SKILLS, FIRST_AID, HEALING_SKILLS, SKILLS, STOCK
from rules_kult.weapons import UNARMED, Weapon
from rules_kult.words.names import WEAPON_KINDS, WEAPON_SIZES, skill_name, trait_name
from rules_kult.wounds import Wounds, conversion

_BASIC_SKILLS = (DODGE, UNARMED)
_PROSE = {
    "advantages": gettext_noop("Advantages"),
    "disadvantages": gettext_noop("Disadvantages"),
    "dark_secret": gettext_noop("Dark secret"),
    "biography": gettext_noop("Biography"),
    "inventory": gettext_noop("Inventory"),
}
_MAX_PROSE_LENGTH = 20_000


def sheet_form(sheet: Sheet, rules: HouseRules, npc: bool) -> Form:
    stats = sheet.stats
    attributes = [
        Field(name, trait_name(name), "number", getattr(stats, name), low=1, required=True) for name in ATTRIBUTES
    ]
    balance = Field("mental_balance", _("Mental balance"), "number", sheet.mental_balance, low=-999, high=999)
    basics = tuple(Field(name, skill_name(name), "number", stats.skill(name)) for name in _BASIC_SKILLS)
    prose = tuple(
        Field(name, _(label), "text", getattr(sheet, name), high=_MAX_PROSE_LENGTH) for name, label in _PROSE.items()
    )
    return (
        Section(
            _("Attributes"), (*attributes, balance), help=_("An ordinary person has about 10 in each."), key="traits"
        ),
        Section(
            _("Skills"), basics, _skill_rows(stats), _("A roll succeeds at or under the skill, on a d20."), key="skills"
        ),
        Section(
            _("Weapons"),
            _combat_fields(stats),
            _weapon_rows(stats),
            _("The first is in hand when a fight starts. Everyone can also punch, kick, headbutt, throw and grab."),
            key="weapons",
        ),
        Section(
            _("Story"),
            prose,
            help=story_help(),
            key="story",
        ),
    )


def _own_skills(stats: Stats) -> tuple[Option, ...]:
    return skill_suggestions((UNARMED, *(skill for skill in stats.skills if skill != DODGE)), SKILLS)


def _skill_rows(stats: Stats) -> Rows:
    missing = SKILLS.names.keys() - {*_BASIC_SKILLS, *stats.skills}
    if HEALING_SKILLS.find(FIRST_AID, stats.skills) is None:
        missing.add(HEALING_SKILLS.label(FIRST_AID))
    missing |= {COMMON_SKILLS.label(key) for key in COMMON_SKILLS.names if not COMMON_SKILLS.find(key, stats.skills)}
    columns = (
        Field("name", _("Skill"), "line", options=skill_suggestions(missing, SKILLS), high=MAX_NAME_LENGTH),
        Field("value", _("Value"), "number", required=True),
    )
    others = (
        {"name": skill_name(name), "value": value}
        for name, value in sorted(stats.skills.items())
        if name not in _BASIC_SKILLS
    )
    return Rows("skills", columns, tuple(others), add_label=_("Add a skill"))


def _weapon_rows(stats: Stats) -> Rows:
    columns = (
        Field("name", _("Weapon"), "line", high=MAX_NAME_LENGTH),
        Field("skill", _("Skill it uses"), "line", options=_own_skills(stats), high=MAX_NAME_LENGTH),
        Field("fed", _("Damage (FED)"), "number", high=40, required=True),
        Field("kind", _("Kind"), "choice", options=options(WEAPON_KINDS)),
        Field("size", _("Size"), "choice", options=options(WEAPON_SIZES)),
    )
    rows = tuple(asdict(weapon) | {"skill": skill_name(weapon.skill)} for weapon in stats.weapons)
    return Rows("weapons", columns, rows, MAX_WEAPONS, add_label=_("Add a weapon"))


def _combat_fields(stats: Stats) -> tuple[Field, ...]:
    stock = tuple(Option(key, f"{weapon.name}, {_fed(weapon)}") for key, weapon in armoury().items())
    return (
        Field("armoury", _("Take from the armoury"), "choices", options=stock),
        armoury_skill_field(_own_skills(stats), MAX_NAME_LENGTH),
        Field(
            "armour", _("Armour"), "number", stats.armour, high=20, extra=True, help=_("A d20 under this stops a blow.")
        ),
        Field(
            "damage_bonus",
            _("Damage bonus"),
            "number",
            stats.damage_bonus,
            low=-10,
            high=30,
            blank=None,
            extra=True,
            help=_("Leave it empty to work it out from Strength and Agility."),
        ),
        Field(
            "grab_skill",
            _("Sport for grabs"),
            "line",
            skill_name(stats.grab_skill),
            options=_own_skills(stats),
            high=MAX_NAME_LENGTH,
            extra=True,
            help=_("One of your skills, rolled instead of Unarmed if it is higher."),
        ),
        Field("parry_training", _("Trained to parry with small weapons"), "flag", stats.parry_training, extra=True),
    )


def read_sheet(sheet: Sheet, values: Values, rules: HouseRules) -> Sheet | Refusal:
    index = SkillIndex({name: skill_name(name) for name in _BASIC_SKILLS}, values["skills"], SKILLS)
    if repeat := index.repeated() or first_repeat("weapons", values["weapons"]):
        return repeat
    skills = {name: values[name] for name in _BASIC_SKILLS}
    skills |= {SKILLS.key(row["name"]): row["value"] for row in values["skills"]}
    weapons = []
    for row in values["weapons"]:
        skill = index.find(row["skill"] or row["name"], cell("weapons", row, "skill"))
        if isinstance(skill, Refusal):
            return skill
        weapon = edited_by(row, sheet.stats.weapons) or Weapon(row["name"], skill, row["fed"])
        weapons.append(replace(weapon, skill=skill, **{name: row[name] for name in ("name", "fed", "kind", "size")}))
    for key, stock in armoury().items():
        if key in values["armoury"] and STOCK.find(key, (weapon.name for weapon in weapons)) is None:
            skill = index.for_stock(stock, values, skills, STOCK)
            if isinstance(skill, Refusal):
                return skill
            skills.setdefault(skill, 0)
            weapons.append(replace(stock, skill=skill))
    if len(weapons) > MAX_WEAPONS:
        return Refusal("armoury", _("A sheet holds at most %(most)d weapons.") % {"most": MAX_WEAPONS})
    grab_skill = index.find(values["grab_skill"], "grab_skill") if values["grab_skill"] else ""
    if isinstance(grab_skill, Refusal):
        return grab_skill
    stats = replace(
        sheet.stats,
        **{name: values[name] for name in (*ATTRIBUTES, "armour", "damage_bonus", "parry_training")},
        grab_skill=grab_skill,
        skills=skills,
        weapons=tuple(weapons),
    )
    return replace(sheet, stats=stats, **{name: values[name] for name in ("mental_balance", *_PROSE)})


def derived(sheet: Sheet, rules: HouseRules) -> Panel:
    stats = sheet.stats
    scratches, light, serious = conversion(stats.constitution)
    me = Combatant(
        stats, sheet.condition, next((weapon.name for weapon in stats.weapons), None), kit=Kit(sheet.features)
    )
    facts = (
        Fact(_("Actions per round"), str(stats.actions(Wounds(), total(me.standing_bonuses("actions"))))),
        Fact(_("Initiative bonus"), signed(initiative_bonus(stats, rules) + total(me.standing_bonuses("initiative")))),
        Fact(_("Damage bonus"), signed(stats.bonus)),
        Fact(_("Scratches to a light wound"), str(scratches)),
        Fact(_("Light wounds to a serious one"), str(light)),
        Fact(_("Serious wounds to a fatal one"), str(serious)),
    )
    return Panel(_("Derived values"), facts)


def show_sheet(sheet: Sheet, rules: HouseRules) -> tuple[Panel, ...]:
    stats = sheet.stats
    attributes = [Fact(trait_name(name), str(getattr(stats, name))) for name in ATTRIBUTES]
    skills = tuple(Fact(skill_name(name), str(value)) for name, value in sorted(stats.skills.items()))
    arms = [Fact(weapon.name, _weapon_line(stats, weapon)) for weapon in stats.weapons]
    if stats.armour:
        arms.append(Fact(_("Armour"), str(stats.armour)))
    if stats.parry_training:
        arms.append(Fact(_("Trained to parry with small weapons")))
    return (
        Panel(_("Attributes"), (*attributes, Fact(_("Mental balance"), plain(sheet.mental_balance))), section="traits"),
        derived(sheet, rules),
        Panel(_("Skills"), skills, section="skills"),
        Panel(_("Weapons"), tuple(arms), section="weapons"),
        *(Panel(_(label), text=getattr(sheet, name), section="story") for name, label in _PROSE.items()),
    )


def _weapon_line(stats: Stats, weapon: Weapon) -> str:
    skill = f"{skill_name(weapon.skill)} {stats.skill(weapon.skill)}"
    return " · ".join((skill, _fed(weapon), _(WEAPON_KINDS[weapon.kind]), _(WEAPON_SIZES[weapon.size])))


def _fed(weapon: Weapon) -> str:
    return _("FED") + f" {weapon.fed}"
