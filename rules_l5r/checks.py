"""Rolls outside a fight, meditation and rest."""

from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass, replace
from typing import Literal

from rules_core.dice import Dice, Roll, Secret, Throw
from rules_core.events import Event, Invoked
from rules_core.forms import Field, Form, Option, Refusal, Section, Values
from rules_core.growth import ticks
from rules_core.growth.features import Claim, after_a_rest, after_use
from rules_core.growth.kit import Applied, Kit, Occasion
from rules_core.growth.scope import CHECK
from rules_core.i18n import gettext as _
from rules_core.versions import Versioned
from rules_l5r.bonuses import FREE_RAISES, applied_in, as_free_raises, as_terms, bound, count_of
from rules_l5r.events import Checked, Rested
from rules_l5r.house_rules import HouseRules
from rules_l5r.legality import too_many_raises
from rules_l5r.maneuvers import RAISE
from rules_l5r.pool import Pool, Term, flat, roll_pool
from rules_l5r.scope import SCOPE
from rules_l5r.sheet import MEDITATION, PHYSICAL, RINGS, TRAITS, Sheet
from rules_l5r.skill_traits import trait_for
from rules_l5r.vocabulary import SKILLS
from rules_l5r.words.names import skill_name, term_name
from rules_l5r.wounds import wound_penalty, wound_rank

MEDITATION_TN = 20
_UNSKILLED = "-"
_ROLLING = ("kind", ("roll",))


@dataclass(frozen=True)
class Check(Versioned):
    version = 2

    kind: Literal["roll", "meditate", "rest"] = "roll"
    skill: str | None = None
    """The skill. None rolls the trait or Ring alone."""
    trait: str = "void"
    emphasis: bool = False
    tn: int | None = None
    raises: int = 0
    social: bool = False
    void: Literal["", "roll", "skill", "ignore_wounds"] = ""
    modifier: int = 0
    keep_low: bool = False
    hidden: bool = False
    invoke: tuple[str, ...] = ()
    claim: Claim | None = None


def _skill_option(skill: str, label: str) -> Option:
    return Option(skill, label, aliases=SKILLS.spellings(skill))


def is_senseless(sheet: Sheet) -> bool:
    return wound_rank(sheet.stats, sheet.condition.wounds) == "out"


def check_form(sheet: Sheet, in_fight: bool) -> Form:
    stats = sheet.stats
    busy = _("not in a fight") if in_fight else ""
    no_void = _("it goes in your plan") if in_fight else "" if sheet.condition.void_points(stats) else _("none left")
    kinds = (
        Option("roll", _("A roll")),
        Option("meditate", _("Meditate"), busy),
        Option("rest", _("Sleep a night"), busy, is_listed=False),
    )
    known = (
        replace(_skill_option(name, f"{skill_name(name)} ({rank})"), suggests=("trait", trait_for(sheet, name)))
        for name, rank in sorted(stats.skills.items())
    )
    skills = (Option("", _("Trait or Ring alone")), *known, Option(_UNSKILLED, _("A skill that I lack")))
    traits = tuple(
        Option(name, f"{term_name(name)} ({stats.value(name)})") for name in dict.fromkeys((*TRAITS, *RINGS))
    )
    uses = {
        "roll": _("+1k1 on the roll"),
        "skill": _("A rank in a skill that I lack"),
        "ignore_wounds": _("Ignore my wounds"),
    }
    void = (Option("", _("No")), *(Option(use, label, no_void) for use, label in uses.items()))
    fields: tuple[Field, ...] = (
        Field("skill", _("Skill"), "choice", options=skills),
        Field("trait", _("Trait or Ring"), "choice", options=traits),
        Field("tn", _("TN (difficulty)"), "number", high=200, blank=None),
        Field("social", _("A social roll, which adds Air"), "flag"),
        ticks.tick_field(SCOPE, Kit(sheet.features), ticks.targets_in_a_check(SCOPE)),
        Field("raises", _("Raises"), "number", high=20, extra=True),
        Field("modifier", _("Modifier"), "number", low=-50, high=50, extra=True),
        Field("void", _("Spend Void"), "choice", options=void, extra=True),
        Field("emphasis", _("One of my emphases applies"), "flag", extra=True),
        Field("keep_low", _("Keep the lowest dice"), "flag", extra=True),
    )
    kind = Field("kind", _("Kind"), "choice", options=kinds)
    fields += ticks.claim_fields(SCOPE, in_a_check=True)
    return (Section("", (kind, *(replace(field, shown_if=field.shown_if or _ROLLING) for field in fields))),)


def read_check(sheet: Sheet, values: Values, rules: HouseRules) -> Check | Refusal:
    stats = sheet.stats
    if values["kind"] == "rest":
        return Check("rest")
    if is_senseless(sheet):
        return Refusal("kind", _("Someone who is Out can only sleep."))
    if values["kind"] == "meditate":
        return Check("meditate", MEDITATION, tn=MEDITATION_TN)
    claim = ticks.read_claim(SCOPE, values)
    if isinstance(claim, Refusal):
        return claim
    boxes = {name: value for name, value in values.items() if not name.startswith("claim_")}
    check = replace(Check(**boxes), skill=values["skill"] or None, invoke=tuple(values.get("invoke", ())), claim=claim)
    unskilled = check.skill is not None and not stats.skill(check.skill)
    if check.void == "skill" and not unskilled:
        return Refusal("void", _("Void lends a rank only in a skill that you lack."))
    if check.emphasis and not stats.emphases_in(check.skill or ""):
        return Refusal("emphasis", _("You have no emphasis in that skill."))
    if check.raises and check.tn is None:
        return Refusal("tn", _("Raises need a TN to raise."))
    if check.raises and unskilled and check.void != "skill":
        return Refusal("raises", _("An unskilled roll takes no raises."))
    paid = check.raises - count_of(check_tn(check, sheet))
    if rules.raise_cap and paid > stats.void:
        return Refusal("raises", too_many_raises(paid, stats.void))
    return check


def check_values(check: Check) -> Values:
    # Only the GM's request hides a check.
    boxes = {name: value for name, value in asdict(check).items() if name not in ("hidden", "claim")}
    return {**boxes, **ticks.claim_values(SCOPE, check.claim)}


def request_form(sheets: Sequence[Sheet]) -> Form:
    known = sorted(SKILLS.distinct(skill for sheet in sheets for skill in sheet.stats.skills))
    skills = (Option("", _("Trait or Ring alone")), *(_skill_option(skill, skill_name(skill)) for skill in known))
    traits = tuple(Option(name, term_name(name)) for name in dict.fromkeys((*TRAITS, *RINGS)))
    fields = (
        Field("skill", _("Skill"), "choice", options=skills),
        Field("trait", _("Trait or Ring"), "choice", options=traits),
        Field("tn", _("TN (difficulty)"), "number", high=200, blank=None),
        Field("social", _("A social roll, which adds Air"), "flag"),
    )
    return (Section("", fields),)


def requested_check(sheet: Sheet, values: Values, hidden: bool) -> Check:
    # Each sheet spells a skill in its own way.
    skill = SKILLS.find(values["skill"], sheet.stats.skills) or values["skill"]
    return Check(skill=skill or None, trait=values["trait"], tn=values["tn"], social=values["social"], hidden=hidden)


def score(events: Sequence[Event]) -> tuple[int, ...]:
    return tuple(event.rolled.total for event in events if isinstance(event, Checked))


def check_pool(sheet: Sheet, check: Check) -> Pool:
    stats = sheet.stats
    if check.skill is None:
        pool = stats.trait_pool(check.trait)
    else:
        pool = stats.skill_pool(check.skill, check.trait, lent=check.void == "skill")
    hurts = check.trait in PHYSICAL and not check.social and check.void != "ignore_wounds"
    return replace(pool, emphasis=check.emphasis, keep_low=check.keep_low).plus(
        *([Term("void_point", 1, 1)] if check.void == "roll" else []),
        *as_terms(_bonuses(sheet, check, CHECK)),
        Term("air", flat=stats.value("air") * check.social),
        Term("modifier", flat=check.modifier),
        *([wound_penalty(stats, sheet.condition.wounds)] if hurts else []),
    )


def check_tn(check: Check, sheet: Sheet | None = None) -> tuple[Term, ...]:
    """A check's TN, with any free raises on the roller's sheet. An unskilled roll cannot use those."""
    if check.tn is None:
        return ()
    raised = [Term("raises", flat=RAISE * check.raises)] if check.raises else []
    is_skilled = sheet is not None and check_pool(sheet, check).explodes
    free = as_free_raises(_bonuses(sheet, check, FREE_RAISES)) if sheet and is_skilled else ()
    return (Term("tn", flat=check.tn), *raised, *free)


def _bonuses(sheet: Sheet, check: Check, to: str) -> tuple[Applied, ...]:
    occasion = Occasion((check.skill or "", check.trait), "", check.invoke, check.claim, sheet.stats.value)
    return Kit(sheet.features).applied(SCOPE, to, occasion)


def rest(who: str, sheet: Sheet) -> Rested:
    stats, condition = sheet.stats, sheet.condition
    return Rested(who, 0 if condition.dead else min(condition.wounds, 2 * stats.stamina + stats.rank))


def make_check(sheet: Sheet, who: str, check: Check, dice: Dice, rules: HouseRules) -> Sequence[Event]:
    stats, condition = sheet.stats, sheet.condition
    if check.kind == "rest":
        return [rest(who, sheet)]
    if not condition.void_points(stats):
        check = replace(check, void="")
    pool, tn = check_pool(sheet, check), check_tn(check, sheet)
    bonuses = bound("bonuses", pool.terms) | bound("free_raises", tn)

    def throw(count: int, explode: int | None, terms: dict[str, object]) -> Roll:
        number = flat(tn) if tn else None
        return dice.roll(
            Throw(
                who, "check", count, 10, explode, terms | bonuses | {"tn": Secret(number) if check.hidden else number}
            )
        )

    rolled = roll_pool(pool, throw)
    success = rolled.total >= flat(tn) if tn else None
    regained = check.kind == "meditate" and bool(success) and condition.void_spent > 0
    what = check.trait if check.skill in (None, _UNSKILLED) else f"skill:{check.skill}"
    uses = Kit(sheet.features).uses_taken(who, applied_in((*pool.terms, *tn)))
    return [*uses, Checked(who, what, rolled, tn, success, regained - bool(check.void), check.hidden)]


def after_check(sheet: Sheet, event: Event) -> Sheet:
    condition = sheet.condition
    if isinstance(event, Invoked):
        return replace(sheet, features=after_use(sheet.features, event.name))
    if isinstance(event, Rested):
        sheet = replace(sheet, features=after_a_rest(sheet.features), is_treated=False)
        condition = replace(condition, wounds=condition.wounds - event.healed, void_spent=0)
    elif isinstance(event, Checked):
        condition = replace(condition, void_spent=condition.void_spent - event.void_change)
    return replace(sheet, condition=condition)


def second_chances(sheet: Sheet, events: Sequence[Event], rules: HouseRules) -> Mapping[Option, Event]:
    """No second chances: Void is spent before a roll, never after."""
    return {}
