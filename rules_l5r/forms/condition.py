"""Wounds, Void, ammunition and wear: what play changes and the GM edits."""

from collections.abc import Sequence
from dataclasses import replace

from rules_core.events import Event
from rules_core.forms import Field, Form, Option, Refusal, Section, Values
from rules_core.growth import carrying, wording
from rules_core.i18n import gettext as _
from rules_l5r.armour import VEST
from rules_l5r.board import L5RFight
from rules_l5r.events import Adjusted
from rules_l5r.sheet import Sheet
from rules_l5r.weapons import Weapon
from rules_l5r.words.tracker import condition_words
from rules_l5r.wounds import is_fatal, track


def _guns(sheet: Sheet) -> dict[str, Weapon]:
    return {f"rounds{at}": weapon for at, weapon in enumerate(sheet.stats.weapons) if weapon.magazine}


def condition_form(sheet: Sheet) -> Form:
    stats, now = sheet.stats, sheet.condition
    fields = (
        Field("wounds", _("Wounds"), "number", now.wounds, high=99_999),
        Field("void", _("Void points"), "number", now.void_points(stats), high=stats.void),
        *(
            Field(
                name, _("Rounds in %(weapon)s") % {"weapon": gun.name}, "number", now.ammunition(gun), high=gun.magazine
            )
            for name, gun in _guns(sheet).items()
        ),
        Field("vest_wear", _("Hits on the vest"), "number", now.vest_wear, high=VEST[True]),
        Field("disabled_arms", _("Useless arms"), "number", now.disabled_arms, high=2),
        Field("disabled_legs", _("Useless legs"), "number", now.disabled_legs, high=8),
        Field("dead", _("Dead"), "flag", now.dead),
        Field(
            "broken",
            _("Broken weapons"),
            "choices",
            now.broken,
            options=tuple(Option(w.name, w.name) for w in stats.weapons),
        ),
        Field("is_treated", _("Already treated"), "flag", sheet.is_treated, extra=True),
    )
    return (Section("", fields),)


def read_condition(sheet: Sheet, values: Values) -> Sheet | Refusal:
    stats = sheet.stats
    if is_fatal(stats, values["wounds"]) and not (values["dead"] or stats.head_only):
        message = _("More than %(most)d wounds kill. Enter fewer, or mark the death.")
        return Refusal("wounds", message % {"most": track(stats)["out"]})
    condition = replace(
        sheet.condition,
        **{name: values[name] for name in ("wounds", "dead", "vest_wear", "disabled_arms", "disabled_legs")},
        void_spent=stats.void - values["void"],
        fired={gun.name: gun.magazine - values[name] for name, gun in _guns(sheet).items()},
        broken=tuple(values["broken"]),
    )
    return replace(sheet, condition=condition, is_treated=values.get("is_treated", sheet.is_treated))


def show_condition(sheet: Sheet) -> tuple[str, ...]:
    return (*condition_words(sheet.stats, sheet.condition), *wording.conditions(sheet.features))


def is_dead(sheet: Sheet) -> bool:
    return sheet.condition.dead


def carry_back(sheet: Sheet, fight: L5RFight, who: str) -> Sheet:
    me = fight.board.fighters[who]
    return replace(sheet, condition=me.condition, features=carrying.carried_back(sheet.features, me.kit))


def carry_in(sheet: Sheet, fight: L5RFight, who: str) -> Sequence[Event]:
    me = fight.board.fighters[who]
    adjusted = [] if me.condition == sheet.condition else [Adjusted(who, sheet.condition)]
    return [*adjusted, *carrying.carried_in(who, sheet.features, me.kit)]
