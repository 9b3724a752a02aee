"""What the GM may change in a fight besides wounds and points, and a second look at a wound."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from rules_core.events import Event
from rules_core.forms import Field, Form, Option, Section, Values
from rules_core.i18n import gettext as _
from rules_kult.board import KultFight
from rules_kult.events import InitiativeSet, Released, Wounded
from rules_kult.hero_points import offers
from rules_kult.sheet import Sheet
from rules_kult.words.names import WOUNDS
from rules_kult.wounds import LEVELS, Level, suffer


def correction_form(fight: KultFight, who: str) -> Form:
    me = fight.board.fighters[who]
    held = [Field("held", _("Still in the hold"), "flag", True)] if me.hold else []
    return (Section("", (Field("initiative", _("Initiative"), "number", me.initiative, high=999, blank=None), *held)),)


def read_correction(fight: KultFight, who: str, values: Values) -> Sequence[Event]:
    me = fight.board.fighters[who]
    return [
        *([InitiativeSet(who, values["initiative"])] if values["initiative"] not in (None, me.initiative) else []),
        *([Released(me.hold.by, who)] if me.hold and not values["held"] else []),
    ]


def is_wound(event: Event) -> bool:
    return isinstance(event, Wounded)


def second_looks(before: KultFight, event: Event, sheet: Sheet) -> Mapping[Option, Sheet]:
    blow = before.board.blow
    if not (isinstance(event, Wounded) and blow and sheet.condition.wounds == event.wounds):
        return {}
    target = before.board.fighters[event.fighter]

    def with_wound(level: Level | None, points: int) -> Sheet:
        wounds = (
            suffer(target.condition.wounds, level, target.stats.constitution)[0] if level else target.condition.wounds
        )
        return replace(
            sheet, condition=replace(sheet.condition, wounds=wounds, hero_points=sheet.condition.hero_points - points)
        )

    def name(level: Level | None) -> str:
        return _(WOUNDS[level]) if level else _("no harm")

    late = (offer for offer in offers(before.board, blow, event.fighter) if offer.points <= sheet.condition.hero_points)
    looks = {
        Option(
            f"points-{offer.points}",
            _("Accept hero points late (%(count)d): %(outcome)s")
            % {"count": offer.points, "outcome": name(offer.result.level)},
        ): with_wound(offer.result.level, offer.points)
        for offer in late
    }
    for level in (None, *LEVELS):
        if level != event.level:
            looks[Option(level or "none", _("Overrule it: %(outcome)s") % {"outcome": name(level)})] = with_wound(
                level, 0
            )
    return looks
