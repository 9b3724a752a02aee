"""Medicine/Intelligence heals 1k1, and 1k0 more for each raise, once between a patient's rests."""

from collections.abc import Sequence
from dataclasses import replace

from rules_core.dice import Dice, Roll, Throw
from rules_core.events import Event
from rules_core.forms import Form, Refusal, Section, Values
from rules_core.i18n import gettext as _
from rules_l5r import checks
from rules_l5r.checks import Check
from rules_l5r.events import Checked, Treated
from rules_l5r.house_rules import HouseRules
from rules_l5r.maneuvers import RAISE
from rules_l5r.pool import Pool, Term, roll_pool
from rules_l5r.sheet import Sheet
from rules_l5r.vocabulary import HEALING_SKILLS, MEDICINE

_BOXES = ("invoke", "raises", "void", "emphasis")


def healing_form(sheet: Sheet) -> Form:
    boxes = {field.name: replace(field, shown_if=None) for field in checks.check_form(sheet, in_fight=False)[0].fields}
    boxes["raises"] = replace(boxes["raises"], help=_("Each adds 5 to the TN, and 1k0 to what is healed."), extra=False)
    return (Section("", tuple(boxes[name] for name in _BOXES)),)


def read_healing(sheet: Sheet, values: Values, rules: HouseRules) -> Check | Refusal:
    skill = HEALING_SKILLS.find(MEDICINE, sheet.stats.skills) or MEDICINE
    fixed = checks.check_values(Check(skill=skill, trait="intelligence", tn=rules.healing_tn))
    return checks.read_check(sheet, {**fixed, **{name: values[name] for name in _BOXES}}, rules)


def healing_values(check: Check) -> Values:
    return {name: getattr(check, name) for name in _BOXES}


def needs_care(patient: Sheet) -> bool:
    return patient.condition.wounds > 0 and not patient.condition.dead


def why_untreatable(patient: Sheet) -> str:
    return _("%(name)s has already been treated since their last rest.") if patient.is_treated else ""


def treat(check: Sequence[Event], who: str, patient: Sheet, dice: Dice | None, rules: HouseRules) -> Treated:
    checked = _checked(check)
    if not checked.success or dice is None:
        return Treated(checked.fighter, who, None, 0)

    def throw(count: int, explode: int | None, terms: dict[str, object]) -> Roll:
        return dice.roll(Throw(checked.fighter, "healing", count, 10, explode, terms | {"target": who}))

    raises = sum(term.flat for term in checked.tn if term.why == "raises") // RAISE
    rolled = roll_pool(Pool((Term("healing", 1, 1),)).plus(Term("raises", raises)), throw)
    return Treated(checked.fighter, who, rolled, min(rolled.total, patient.condition.wounds))


def after_treatment(patient: Sheet, event: Event) -> Sheet:
    if not isinstance(event, Treated):
        return patient
    condition = replace(patient.condition, wounds=patient.condition.wounds - event.healed)
    return replace(patient, condition=condition, is_treated=True)


def resting_check() -> Check:
    return Check("rest")


def rested(sheet: Sheet) -> Sheet:
    return checks.after_check(sheet, checks.rest("", sheet))


def can_fail(check: Check) -> bool:
    return check.tn is not None


def has_failed(events: Sequence[Event]) -> bool:
    return _checked(events).success is False


def _checked(events: Sequence[Event]) -> Checked:
    return next(event for event in events if isinstance(event, Checked))
