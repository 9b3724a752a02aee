"""Whether a plan or a check may be declared, however it was made.

A system states much of what is legal in its forms: the options, their ranges, and why one cannot be taken. So a plan
or check made in code is turned back into that form's values, and held to the same limits.
"""

from collections.abc import Mapping
from typing import Any, get_origin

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
from rules_core.system import AnyFight
from web.text import fault_in

_MAX_ID_LENGTH = 64


def refusal_of_plan(
    fight: Fight, who: str, plan: Any, words: Mapping[str, str], state: AnyFight | None = None
) -> Refusal | None:
    """Why a fighter may not plan this now.

    `words` holds the new prose that the plan refers to by id. `state` saves loading the fight's again.
    """
    system, state = fight.campaign.system, state or fight.state()
    if not may_plan(system, state, who):
        return refusals.moved_on()
    if refusal := _refusal_of_shape(system.types.plan, plan) or _refusal_of_shape(dict[str, str], dict(words)):
        return refusal
    planning = system.planning
    form = planning.plan_form(state, who, ALL_SEEING)
    values = planning.plan_values(state, who, plan)
    if values is None:
        return _refusal_of_new_words(form, words, fight.words) or planning.refusal_of(state, who, plan)

    refusal = (
        _refusal_of_values(form, values)
        or _refusal_of_words(form, values, {**fight.words, **words})
        or _refusal_of_new_words(form, words, fight.words)
        or planning.refusal_of(state, who, plan)
    )
    if refusal:
        return refusal
    read = planning.read_plan(state, who, {name: values.get(name) for name in fields_of(form)})
    if isinstance(read, Refusal):
        return read
    return _refusal_of_lost_value(values, planning.plan_values(state, who, read) or {})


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
    return _refusal_of_reading(checks.read_check(sheet, values, campaign.rules), check)


def refusal_of_healing(healer: Character, check: Any) -> Refusal | None:
    """Why a check is not one by which this character can treat someone."""
    campaign, sheet = healer.campaign, healer.sheet
    assert campaign.system.growth
    care = campaign.system.growth.care
    if refusal := _refusal_of_shape(campaign.system.types.check, check):
        return refusal
    values = care.healing_values(check)
    if refusal := _refusal_of_values(care.healing_form(sheet), values):
        return refusal
    return _refusal_of_reading(care.read_healing(sheet, values, campaign.rules), check)


def _refusal_of_reading(read: Any, check: Any) -> Refusal | None:
    if isinstance(read, Refusal):
        return read
    # A check may hold numbers from the sheet, which nobody gets to choose.
    return None if read == check else Refusal("", _("That check does not match the sheet. Choose it again."))


def _refusal_of_shape(kind: type[Any], value: object) -> Refusal | None:
    """Why a value could not be loaded once stored. A dataclass takes anything, such as a misspelt deed."""
    unreadable = _("The rules cannot read that: %(detail)s")
    if not isinstance(value, get_origin(kind) or kind):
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
        why_not = {name: option.why_not for option in field.options for name in (option.value, *option.aliases)}
        chosen = value if field.kind == "choices" else [value]
        for choice in chosen:
            if choice not in why_not or chosen.count(choice) > 1:
                return refusals.option_gone(field.name)
            if why_not[choice]:
                return Refusal(field.name, _("Not available: %(reason)s.") % {"reason": why_not[choice]})
    return None


def _refusal_of_lost_value(given: Values, read_back: Values) -> Refusal | None:
    """Why a plan says more than its form could, as with a target for standing still or a box that is not offered."""
    for name, value in given.items():
        if value and not _is_same(read_back.get(name), value):
            return Refusal(name, _("That does not go with the rest of the plan, or is not offered now."))
    return None


def _is_same(one: Any, other: Any) -> bool:
    """Whether two values fill a box alike. Ticks have no order."""
    if isinstance(one, tuple) and isinstance(other, tuple) and all(isinstance(tick, str) for tick in (*one, *other)):
        return set(one) == set(other)
    return bool(one == other)


def _refusal_of_new_words(form: Form, new: Mapping[str, str], kept: Mapping[str, str]) -> Refusal | None:
    """Why prose cannot join the fight's. All of it is stored, whether or not the plan refers to it."""
    lengths = [field.high for field in fields_of(form).values() if field.kind == "words"]
    if len(new) > len(lengths):
        return Refusal("", _("That is more words than the plan has room for."))
    for uid, text in new.items():
        if kept.get(uid, text) != text:
            return refusals.words_taken()
        if fault := fault_in(uid, _MAX_ID_LENGTH) or fault_in(text, max(lengths)):
            return Refusal("", fault)
    return None


def _refusal_of_words(form: Form, values: Values, words: Mapping[str, str]) -> Refusal | None:
    for name, field in fields_of(form).items():
        if field.kind == "words" and (uid := values.get(name)):
            text = words.get(uid)
            if fault := fault_in(text, field.high) if text else _("Say what you do."):
                return Refusal(name, fault)
    return None
