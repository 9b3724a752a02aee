"""What the GM may change in a fight besides wounds and points: conditions, results and wounds."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace

from rules_core.events import Event
from rules_core.forms import Field, Form, Option, Section, Values
from rules_core.i18n import gettext as _
from rules_kult.blow import Blow
from rules_kult.board import KultFight, Struggle
from rules_kult.events import (
    BlowFailed,
    BlowRuled,
    Grabbed,
    InitiativeSet,
    Released,
    StruggleAmended,
    StruggleEnded,
    Wounded,
)
from rules_kult.hero_points import offers, points_to_pass, spend, spendable
from rules_kult.outcome import outcome
from rules_kult.sheet import Sheet
from rules_kult.words.names import WOUNDS
from rules_kult.words.questions import outcome_name
from rules_kult.wounds import LEVELS, Level, suffer

# The least that hits, and the least that leaves the FED as it is.
_RULED_EFFECTS = (0, 5)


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


def is_result(event: Event) -> bool:
    return isinstance(event, BlowFailed | Wounded | Grabbed | StruggleEnded)


def other_outcomes(before: KultFight, event: Event) -> Mapping[Option, Sequence[Event]]:
    board = before.board
    if board.struggle:
        return _other_escapes(before, board.struggle)
    if (blow := board.blow) is None:
        return {}
    outcomes: dict[Option, Sequence[Event]] = {}
    late = {
        blow.attacker: _("The attacker spends hero points late (%(count)d): %(outcome)s"),
        blow.target: _("The target spends hero points late (%(count)d): %(outcome)s"),
    }
    for who, label in late.items():
        for offer in offers(board, blow, who):
            named = label % {"count": offer.points, "outcome": outcome_name(before, offer.blow, offer.result)}
            outcomes[Option(f"points-{who}-{offer.points}", named)] = [spend(blow, who, offer)]
    for option, ruled in _rulings(before, replace(blow, offered=())):
        outcomes[option] = [BlowRuled(blow.attacker, blow.target, ruled, outcome(ruled, board.rules))]
    return outcomes


def _rulings(fight: KultFight, blow: Blow) -> Iterator[tuple[Option, Blow]]:
    if not blow.attack.success:
        for effect in _RULED_EFFECTS:
            label = _("Overrule it: a hit with effect %(effect)d") % {"effect": effect}
            yield Option(f"hit-{effect}", label), replace(blow, attack=blow.attack.ruled_as(effect))
        return
    yield Option("miss", _("Overrule it: a miss")), replace(blow, attack=blow.attack.ruled_as(None))
    if (defence := blow.defence) and defence.test:
        stopped = outcome(blow, fight.board.rules).kind in ("dodged", "parried")
        label = _("Overrule it: the defence fails") if stopped else _("Overrule it: the defence stops the blow")
        test = defence.test.ruled_as(None if stopped else blow.attack.effect + 1)
        yield Option("defence", label), replace(blow, defence=replace(defence, test=test))


def _other_escapes(fight: KultFight, attempt: Struggle) -> Mapping[Option, Sequence[Event]]:
    who, rules, escaped = attempt.fighter, fight.board.rules, attempt.test.success
    outcomes: dict[Option, Sequence[Event]] = {}
    if points := points_to_pass(attempt.test, spendable(fight.board.fighters[who].condition, attempt.spent), rules):
        label = _("Accept hero points late (%(count)d): %(outcome)s") % {"count": points, "outcome": _("an escape")}
        outcomes[Option("points", label)] = [
            StruggleAmended(who, attempt.test.moved(-points * rules.hero_point_step), points)
        ]
    label = _("Overrule it: still held") if escaped else _("Overrule it: breaks free")
    return outcomes | {Option("escape", label): [StruggleEnded(who, not escaped)]}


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
