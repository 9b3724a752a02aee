"""Whether a plan or a check may be declared, however it was made.

A system states much of what is legal in its forms: the options, their ranges, and why one cannot be taken. So a plan
or check made in code is turned back into that form's values, and held to the same limits.
"""

from collections.abc import Mapping
from typing import Any

from django.core.exceptions import ValidationError
from django.core.validators import MaxValueValidator, MinValueValidator
from django.utils.translation import gettext as _

from campaigns.models import Character
from combat import refusals
from combat.models import Fight
from rules_core.cards import ALL_SEEING
from rules_core.codec import Malformed, dump, load
from rules_core.forms import Field, Form, Refusal, Values, fields_of, matters
from rules_core.runner import may_plan
from web.text import fault_in


def refusal_of_plan(fight: Fight, who: str, plan: Any, words: Mapping[str, str]) -> Refusal | None:
    """Why a fighter may not plan this now. `words` holds the new prose that the plan refers to by id."""
    system, state = fight.campaign.system, fight.state()
    if not may_plan(system, state, who):
        return refusals.moved_on()
    if refusal := _refusal_of_shape(system.types.plan, plan):
        return refusal
    values = system.planning.plan_values(state, who, plan)
    if values is not None:
        form = system.planning.plan_form(state, who, ALL_SEEING)
        if refusal := _refusal_of_values(form, values) or _refusal_of_words(form, values, words, fight.words):
            return refusal
        read = system.planning.read_plan(state, who, values)
        if isinstance(read, Refusal):
            return read
    return system.planning.refusal_of(state, who, plan)


def refusal_of_check(character: Character, check: Any) -> Refusal | None:
    """Why a character may not make this check now."""
    campaign, sheet = character.campaign, character.sheet
    checks = campaign.system.checks
    if refusal := _refusal_of_shape(campaign.system.types.check, check):
        return refusal
    values = checks.check_values(check)
    if values is None:
        return None
    in_fight = hasattr(character, "engagement")
    if refusal := _refusal_of_values(checks.check_form(sheet, in_fight), values):
        return refusal
    read = checks.read_check(sheet, values, campaign.rules)
    if isinstance(read, Refusal):
        return read
    # A check may hold numbers from the sheet, which nobody gets to choose.
    return None if read == check else Refusal("", _("That check does not match the sheet. Choose it again."))


def _refusal_of_shape(kind: type[Any], value: object) -> Refusal | None:
    """Why a value could not be loaded once stored. A dataclass takes anything, such as a misspelt deed."""
    unreadable = _("The rules cannot read that: %(detail)s")
    if not isinstance(value, kind):
        return Refusal("", unreadable % {"detail": type(value).__name__})
    try:
        load(kind, dump(value))
    except (Malformed, TypeError) as error:
        return Refusal("", unreadable % {"detail": error})
    return None


def _refusal_of_values(form: Form, values: Values) -> Refusal | None:
    fields = fields_of(form)
    for name, field in fields.items():
        value = values.get(name)
        if value is None or not matters(field, fields, values):
            continue
        if refusal := _refusal_of_value(field, value):
            return refusal
    return None


def _refusal_of_value(field: Field, value: Any) -> Refusal | None:
    if field.kind == "number":
        try:
            MinValueValidator(field.low)(value)
            MaxValueValidator(field.high)(value)
        except ValidationError as error:
            return Refusal(field.name, error.messages[0])
    elif field.kind in ("choice", "choices"):
        why_not = {option.value: option.why_not for option in field.options}
        for choice in value if field.kind == "choices" else [value]:
            if choice not in why_not:
                return refusals.option_gone(field.name)
            if why_not[choice]:
                return Refusal(field.name, _("Not available: %(reason)s.") % {"reason": why_not[choice]})
    return None


def _refusal_of_words(form: Form, values: Values, new: Mapping[str, str], kept: Mapping[str, str]) -> Refusal | None:
    for uid, text in new.items():
        if kept.get(uid, text) != text:
            return Refusal("", _("Words that the fight already holds cannot be changed."))
    for name, field in fields_of(form).items():
        if field.kind == "words" and (uid := values.get(name) or ""):
            text = new.get(uid) or kept.get(uid) or ""
            if fault := fault_in(text, field.high) if text else _("Say what you do."):
                return Refusal(name, fault)
    return None
