"""Wounds, hero points and broken weapons: what play changes and the GM edits."""

from collections.abc import Sequence
from dataclasses import replace

from rules_core.events import Event
from rules_core.forms import Field, Form, Option, Refusal, Section, Values
from rules_core.growth import carrying, wording
from rules_core.growth.kit import Kit, total
from rules_core.i18n import gettext as _
from rules_kult.board import Combatant, KultFight
from rules_kult.events import Adjusted
from rules_kult.sheet import Sheet
from rules_kult.words.tracker import condition_words
from rules_kult.wounds import conversion

_COUNTS = ("scratches", "light", "serious")


def condition_form(sheet: Sheet) -> Form:
    condition = sheet.condition
    wounds = condition.wounds
    weapons = tuple(Option(weapon.name, weapon.name) for weapon in sheet.stats.weapons)
    fields = (
        Field("scratches", _("Scratches"), "number", wounds.scratches),
        Field("light", _("Light wounds"), "number", wounds.light),
        Field("serious", _("Serious wounds"), "number", wounds.serious),
        Field("hero_points", _("Hero points"), "number", condition.hero_points),
        Field("dead", _("Dead"), "flag", wounds.dead),
        Field("broken", _("Broken weapons"), "choices", condition.broken, options=weapons),
        Field("is_treated", _("Already treated"), "flag", sheet.is_treated, extra=True),
    )
    return (Section("", fields),)


def read_condition(sheet: Sheet, values: Values) -> Sheet | Refusal:
    for name, limit in zip(_COUNTS, conversion(sheet.stats.constitution), strict=True):
        if values[name] >= limit:
            message = _("With this Constitution, %(limit)d of these make one of the next kind. Enter that instead.")
            return Refusal(name, message % {"limit": limit})
    wounds = replace(sheet.condition.wounds, **{name: values[name] for name in (*_COUNTS, "dead")})
    condition = replace(
        sheet.condition, wounds=wounds, hero_points=values["hero_points"], broken=tuple(values["broken"])
    )
    return replace(sheet, condition=condition, is_treated=values.get("is_treated", sheet.is_treated))


def show_condition(sheet: Sheet) -> tuple[str, ...]:
    bonus = total(Combatant(sheet.stats, sheet.condition, kit=Kit(sheet.features)).standing_bonuses("actions"))
    return (*condition_words(sheet.stats, sheet.condition, bonus), *wording.conditions(sheet.features))


def is_dead(sheet: Sheet) -> bool:
    return sheet.condition.wounds.dead


def carry_back(sheet: Sheet, fight: KultFight, who: str) -> Sheet:
    me = fight.board.fighters[who]
    features = carrying.carried_back(sheet.features, me.kit)
    return replace(sheet, condition=me.condition, features=features, is_treated=False)


def carry_in(sheet: Sheet, fight: KultFight, who: str) -> Sequence[Event]:
    me = fight.board.fighters[who]
    adjusted = [] if me.condition == sheet.condition else [Adjusted(who, sheet.condition)]
    return [*adjusted, *carrying.carried_in(who, sheet.features, me.kit)]
