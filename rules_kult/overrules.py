"""What the GM may change in a fight besides wounds and points: conditions, results and wounds."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace

from rules_core.events import Event
from rules_core.forms import Field, Form, Option, Section, Values
from rules_core.i18n import gettext as _
from rules_kult import keeping, retelling
from rules_kult.attack import land
from rules_kult.blow import Blow, Result
from rules_kult.board import KultFight, Struggle
from rules_kult.d20 import Die, Test, under
from rules_kult.events import (
    BlowFailed,
    BlowRuled,
    Grabbed,
    InitiativeSet,
    PointsReturned,
    Released,
    StruggleAmended,
    StruggleEnded,
    Wounded,
)
from rules_kult.hero_points import offers, points_to_pass, spend, spendable
from rules_kult.outcome import outcome
from rules_kult.recording import took_an_action
from rules_kult.sheet import Sheet
from rules_kult.words.names import WOUNDS
from rules_kult.words.questions import outcome_name
from rules_kult.wounds import LEVELS, Level, suffer

# The least that hits, and the least that leaves the FED as it is.
_RULED_EFFECTS = (0, 5)

is_adjustment = keeping.is_adjustment
keep = keeping.keep
wound_as_it_stands = retelling.wound_as_it_stands
without_overruled = retelling.without_overruled


def correction_form(fight: KultFight, who: str) -> Form:
    me = fight.board.fighters[who]
    held = [Field("held", _("Still in the hold"), "flag", True)] if me.hold else []
    return (
        Section(
            "", (Field("initiative", _("Initiative"), "number", me.initiative, low=-999, high=999, blank=None), *held)
        ),
    )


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
        return _other_escapes(before, board.struggle, isinstance(event, StruggleEnded) and event.escaped)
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
    for option, ruled in _rulings(before, blow):
        returned = {who: points - ruled.spent.get(who, 0) for who, points in blow.spent.items()}
        outcomes[option] = [
            BlowRuled(blow.attacker, blow.target, ruled, outcome(ruled, board.rules)),
            *(PointsReturned(who, points) for who, points in returned.items() if points),
        ]
    return outcomes


def _rulings(fight: KultFight, blow: Blow) -> Iterator[tuple[Option, Blow]]:
    """Each ruling, with its blow. It starts from the dice as they fell, since the points that moved them go back."""
    bare = _as_it_fell(blow)
    if not blow.attack.success:
        for effect in _RULED_EFFECTS:
            label = _("Overrule it: a hit with effect %(effect)d") % {"effect": effect}
            yield Option(f"hit-{effect}", label), replace(bare, attack=bare.attack.ruled_as(effect))
        return
    missed = replace(bare, attack=bare.attack.ruled_as(None))
    # Nobody spends an action on defending against a miss, so that goes back too.
    yield Option("miss", _("Overrule it: a miss")), replace(missed, defence=None) if took_an_action(blow) else missed
    if (defence := bare.defence) and defence.test:
        if not bare.attack.success:
            # The attacker's points bought the hit, which this ruling leaves standing.
            bare = replace(bare, attack=blow.attack, spent={blow.attacker: blow.spent.get(blow.attacker, 0)})
        stopped = outcome(blow, fight.board.rules).kind in ("dodged", "parried")
        label = _("Overrule it: the defence fails") if stopped else _("Overrule it: the defence stops the blow")
        test = defence.test.ruled_as(None if stopped else bare.attack.effect + 1)
        # Nobody may buy a ruled defence away with a better attack.
        offered = () if stopped else (blow.attacker, blow.target)
        yield Option("defence", label), replace(bare, defence=replace(defence, test=test), offered=offered)


def _as_it_fell(blow: Blow) -> Blow:
    """A blow with no hero points on any of its dice."""
    defence = blow.defence
    if defence and defence.test:
        defence = replace(defence, test=_unmoved(defence.test))
    return replace(
        blow,
        attack=_unmoved(blow.attack),
        defence=defence,
        armour=blow.armour and Die(blow.armour.roll),
        damage=blow.damage and Die(blow.damage.roll),
        spent={},
        offered=(),
    )


def _unmoved(test: Test) -> Test:
    return test if test.ruled else under(test.goal, Die(test.die.roll))


def _other_escapes(fight: KultFight, attempt: Struggle, escaped: bool) -> Mapping[Option, Sequence[Event]]:
    who, rules = attempt.fighter, fight.board.rules
    outcomes: dict[Option, Sequence[Event]] = {}
    points = points_to_pass(attempt.test, spendable(fight.board.fighters[who].condition, attempt.spent), rules)
    if points and not escaped:
        label = _("Accept hero points late (%(count)d): %(outcome)s") % {"count": points, "outcome": _("an escape")}
        outcomes[Option("points", label)] = [
            StruggleAmended(who, attempt.test.moved(-points * rules.hero_point_step), points)
        ]
    label = _("Overrule it: still held") if escaped else _("Overrule it: breaks free")
    # The attempt holds only the last of its spends, but its die was moved by them all.
    spent = max(attempt.spent, -attempt.test.die.shift // rules.hero_point_step)
    returned = [PointsReturned(who, spent)] if spent else []
    return outcomes | {Option("escape", label): [StruggleEnded(who, not escaped), *returned]}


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
            label = _("Overrule it: %(outcome)s") % {"outcome": name(level)}
            looks[Option(level or "none", label)] = with_wound(level, -blow.spent.get(event.fighter, 0))
    return looks


def second_look_events(before: KultFight, event: Event, choice: str) -> Sequence[Event]:
    blow = before.board.blow
    if blow is None:
        return ()
    who, target = blow.target, before.board.fighters[blow.target]
    for offer in offers(before.board, blow, who):
        if choice == f"points-{offer.points}":
            return [spend(blow, who, offer), land(before.board, offer.blow, offer.result)]
    ruled: list[Event] = [retelling.wounded(who, target, level) for level in LEVELS if level == choice]
    returned = [PointsReturned(who, points)] if (points := blow.spent.get(who)) else []
    return [*(ruled or [BlowFailed(blow.attacker, who, blow, Result("harmless"))]), *returned]


def second_look_changes(before: KultFight, event: Event, choice: str, now: KultFight) -> Sequence[Event]:
    """None, since all that a wound does follows from the sheet."""
    return ()
