"""First Aid clears scratches, and with a good effect one light wound. Rest heals nothing."""

from collections.abc import Sequence
from dataclasses import replace

from rules_core.dice import Dice
from rules_core.events import Event
from rules_core.forms import Form, Refusal, Section, Values
from rules_core.growth.features import after_a_rest
from rules_core.i18n import gettext as _
from rules_kult import checks
from rules_kult.checks import Check
from rules_kult.events import Treated
from rules_kult.house_rules import HouseRules
from rules_kult.sheet import Sheet
from rules_kult.vocabulary import FIRST_AID, HEALING_SKILLS

_BOXES = ("invoke", "hero_points")


def healing_form(sheet: Sheet) -> Form:
    fields = (field for field in checks.check_form(sheet, in_fight=False)[0].fields if field.name in _BOXES)
    return (Section("", tuple(fields)),)


def read_healing(sheet: Sheet, values: Values, rules: HouseRules) -> Check | Refusal:
    known = (skill for skill in sheet.stats.skills if HEALING_SKILLS.key(skill) in HEALING_SKILLS.names)
    skill = max(known, key=sheet.stats.skill, default=FIRST_AID)
    return checks.read_check(sheet, {**values, "trait": f"skill:{skill}", "modifier": 0}, rules)


def healing_values(check: Check) -> Values:
    return {name: getattr(check, name) for name in _BOXES}


def needs_care(patient: Sheet) -> bool:
    wounds = patient.condition.wounds
    return not wounds.dead and bool(wounds.scratches or wounds.light)


def why_untreatable(patient: Sheet) -> str:
    return _("%(name)s has already been treated since their last fight.") if patient.is_treated else ""


def treat(check: Sequence[Event], who: str, patient: Sheet, dice: Dice | None, rules: HouseRules) -> Treated:
    healer, test, wounds = check[0].concerns[0], checks.last_test(check), patient.condition.wounds
    if not test.success:
        return Treated(healer, who, 0, 0)
    light = 1 if wounds.light and test.effect >= rules.first_aid_effect else 0
    return Treated(healer, who, wounds.scratches, light)


def after_treatment(patient: Sheet, event: Event) -> Sheet:
    if not isinstance(event, Treated):
        return patient
    wounds = patient.condition.wounds
    wounds = replace(wounds, scratches=wounds.scratches - event.scratches, light=wounds.light - event.light)
    return replace(patient, condition=replace(patient.condition, wounds=wounds), is_treated=True)


def resting_check() -> Check:
    return Check("", 0, is_rest=True)


def rested(sheet: Sheet) -> Sheet:
    return replace(sheet, features=after_a_rest(sheet.features))


def can_fail(check: Check) -> bool:
    return True


def has_failed(events: Sequence[Event]) -> bool:
    return not checks.last_test(events).success
