"""Rolling any attribute or skill outside the order of a fight."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

from rules_core.dice import Dice, Secret, Throw
from rules_core.events import Event, Invoked
from rules_core.forms import Field, Form, Option, Refusal, Section, Values
from rules_core.growth import ticks
from rules_core.growth.features import Claim, after_a_rest, after_use
from rules_core.growth.kit import Applied, Kit, Occasion, as_term, total
from rules_core.growth.scope import CHECK
from rules_core.i18n import gettext as _
from rules_core.i18n import ngettext
from rules_core.versions import Versioned
from rules_kult.d20 import Die, Test, under
from rules_kult.events import CheckAmended, Checked, Rested, Treated
from rules_kult.hero_points import MAX_POINTS_PER_ACTION, points_to_pass, spendable
from rules_kult.house_rules import HouseRules
from rules_kult.legality import too_few_points
from rules_kult.scope import SCOPE
from rules_kult.sheet import ATTRIBUTES, Sheet, Stats
from rules_kult.vocabulary import SKILLS
from rules_kult.words.names import trait_name


@dataclass(frozen=True)
class Check(Versioned):
    version = 2

    trait: str
    """An attribute, or `skill:` and a skill."""
    base: int
    modifier: int = 0
    hero_points: int = 0
    hidden: bool = False
    invoke: tuple[str, ...] = ()
    claim: Claim | None = None
    is_rest: bool = False


def traits(stats: Stats) -> dict[str, int]:
    skills = {f"skill:{name}": value for name, value in sorted(stats.skills.items())}
    return skills | {name: getattr(stats, name) for name in ATTRIBUTES}


def _value_of(stats: Stats, trait: str) -> int:
    """An attribute, or a skill under whichever spelling this sheet has it."""
    if trait in ATTRIBUTES:
        return traits(stats)[trait]
    skill = trait.removeprefix("skill:")
    return stats.skill(skill if skill in stats.skills else SKILLS.find(skill, stats.skills) or skill)


def _option(trait: str, label: str) -> Option:
    spellings = () if trait in ATTRIBUTES else SKILLS.spellings(trait.removeprefix("skill:"))
    return Option(trait, label, aliases=tuple(f"skill:{name}" for name in spellings))


def is_senseless(sheet: Sheet) -> bool:
    """Never: whoever has not fallen can still try."""
    return False


def check_form(sheet: Sheet, in_fight: bool) -> Form:
    options = tuple(_option(trait, f"{trait_name(trait)} ({value})") for trait, value in traits(sheet.stats).items())
    fields = (
        Field("trait", _("Skill or attribute"), "choice", options=options, required=True),
        Field("modifier", _("Modifier"), "number", low=-30, high=30, help=_("Added to the number to roll under.")),
        ticks.tick_field(SCOPE, Kit(sheet.features), [CHECK]),
        Field(
            "hero_points",
            _("Hero points"),
            "number",
            high=MAX_POINTS_PER_ACTION,
            extra=True,
            help=_("Spent before the roll. If you fail, you can still spend them afterwards."),
        ),
        *ticks.claim_fields(SCOPE, in_a_check=True),
    )
    return (Section("", fields),)


def read_check(sheet: Sheet, values: Values, rules: HouseRules) -> Check | Refusal:
    if values["hero_points"] > sheet.condition.hero_points:
        return Refusal("hero_points", too_few_points(sheet.condition.hero_points))
    invoke, claim = tuple(values.get("invoke") or ()), ticks.read_claim(SCOPE, values)
    if isinstance(claim, Refusal):
        return claim
    base = _value_of(sheet.stats, values["trait"])
    return Check(values["trait"], base, values["modifier"], values["hero_points"], invoke=invoke, claim=claim)


def check_values(check: Check) -> Values:
    boxes = {name: getattr(check, name) for name in ("trait", "modifier", "hero_points", "invoke")}
    return {**boxes, **ticks.claim_values(SCOPE, check.claim)}


def request_form(sheets: Sequence[Sheet]) -> Form:
    skills = SKILLS.distinct(skill for sheet in sheets for skill in sorted(sheet.stats.skills))
    known = (*ATTRIBUTES, *(f"skill:{skill}" for skill in skills))
    trait = Field("trait", _("Skill or attribute"), "choice", options=tuple(_option(t, trait_name(t)) for t in known))
    return (Section("", (trait, Field("modifier", _("Modifier"), "number", low=-30, high=30))),)


def requested_check(sheet: Sheet, values: Values, hidden: bool) -> Check:
    return Check(values["trait"], _value_of(sheet.stats, values["trait"]), values["modifier"], hidden=hidden)


def score(events: Sequence[Event]) -> tuple[int, ...]:
    """A check's rank. A success beats a failure; between two alike, the better margin wins."""
    test = next(event.test for event in events if isinstance(event, Checked))
    return (test.success, test.effect, test.goal - test.die.value)


def make_check(sheet: Sheet, who: str, check: Check, dice: Dice, rules: HouseRules) -> Sequence[Event]:
    if check.is_rest:
        return [Rested(who)]
    applied = check_bonuses(sheet, check)
    goal = check.base + check.modifier + total(applied)
    points = min(check.hero_points, spendable(sheet.condition))
    shift = -points * rules.hero_point_step
    terms: dict[str, object] = {"goal": Secret(goal) if check.hidden else goal, "shift": shift}
    if applied:
        terms["bonuses"] = as_term(applied)
    test = under(goal, Die(dice.roll(Throw(who, "check", 1, 20, terms=terms)), shift))
    checked = Checked(who, check.trait, check.base, check.modifier, test, points, check.hidden, applied)
    return [*Kit(sheet.features).uses_taken(who, applied), checked]


def check_bonuses(sheet: Sheet, check: Check) -> tuple[Applied, ...]:
    occasion = Occasion((check.trait.removeprefix("skill:"),), ticks=check.invoke, claim=check.claim)
    return Kit(sheet.features).applied(SCOPE, CHECK, occasion)


def last_test(events: Sequence[Event]) -> Test:
    """A check's roll as it stands, after any hero points."""
    return next(event.test for event in reversed(events) if isinstance(event, Checked | CheckAmended))


def after_check(sheet: Sheet, event: Event) -> Sheet:
    if isinstance(event, Invoked):
        return replace(sheet, features=after_use(sheet.features, event.name))
    if isinstance(event, Rested):
        return replace(sheet, features=after_a_rest(sheet.features))
    if not isinstance(event, Checked | CheckAmended):
        return sheet
    return replace(sheet, condition=replace(sheet.condition, hero_points=sheet.condition.hero_points - event.points))


def second_chances(sheet: Sheet, events: Sequence[Event], rules: HouseRules) -> Mapping[Option, Event]:
    last = next((event for event in reversed(events) if not isinstance(event, Treated)), None)
    if not isinstance(last, Checked) or last.hidden:
        return {}
    points = points_to_pass(last.test, spendable(sheet.condition, last.points), rules)
    if points is None:
        return {}
    label = ngettext("Spend %(count)d hero point to succeed", "Spend %(count)d hero points to succeed", points)
    amended = CheckAmended(last.fighter, last.test.moved(-points * rules.hero_point_step), points)
    return {Option(str(points), label % {"count": points}): amended}
