"""What the GM may change in a fight besides wounds and points: conditions, results and wounds."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from rules_core.events import Event
from rules_core.forms import Field, Form, Option, Section, Values
from rules_core.i18n import gettext as _
from rules_l5r import keeping, second_look
from rules_l5r.board import L5RFight, RuledHit, Task
from rules_l5r.events import (
    Acted,
    AgendaSet,
    Attacked,
    CenterUsed,
    CourseChanged,
    Floored,
    GrappleBroken,
    InitiativeSet,
    VoidSpent,
)
from rules_l5r.pool import Term, flat
from rules_l5r.target_number import VOID_BONUS

is_adjustment = keeping.is_adjustment
keep = keeping.keep
is_wound = second_look.is_wound
second_looks = second_look.second_looks
second_look_events = second_look.second_look_events
second_look_changes = second_look.second_look_changes
wound_as_it_stands = second_look.wound_as_it_stands


def correction_form(fight: L5RFight, who: str) -> Form:
    me = fight.board.fighters[who]
    fields = (
        Field("initiative", _("Initiative"), "number", me.initiative, low=-999, high=999, blank=None),
        Field("prone", _("Prone"), "flag", me.prone),
        Field("new_course", _("Changed course entirely: rolls initiative again"), "flag"),
        *([Field("grappled", _("Still in the grapple"), "flag", True)] if me.grappling else []),
    )
    return (Section("", fields),)


def read_correction(fight: L5RFight, who: str, values: Values) -> Sequence[Event]:
    me = fight.board.fighters[who]
    return [
        *([InitiativeSet(who, values["initiative"])] if values["initiative"] not in (None, me.initiative) else []),
        *([Floored(who) if values["prone"] else Acted(who, "stand")] if values["prone"] != me.prone else []),
        *([CourseChanged(who)] if values["new_course"] else []),
        *([GrappleBroken(who, me.grappling)] if me.grappling and not values["grappled"] else []),
    ]


def is_result(event: Event) -> bool:
    return isinstance(event, Attacked)


def other_outcomes(before: L5RFight, event: Event) -> Mapping[Option, Sequence[Event]]:
    if not isinstance(event, Attacked):
        return {}
    who, target = event.fighter, event.target
    # The dice stand, so what bought some of them stays spent.
    prices = {"void_point": VoidSpent(who, "roll"), "center": CenterUsed(who)}
    paid = [prices[term.why] for term in event.rolled.pool.terms if term.why in prices]
    foe = before.board.fighters[target]
    # Void that the target spent late on this attack comes after it in the log, and so goes back with it.
    spent_late = event.tn_of == target and foe.now.void != "tn"
    bare_tn = tuple(term for term in event.tn if not (spent_late and term.why == "void_point"))
    ruled = [replace(event, hit=not event.hit, tn=bare_tn, ruled=True), *paid]
    if not event.hit:
        task = Task("damage", who, target, ruled_hit=RuledHit(event.weapon, event.strike, event.how == "throw"))
        damage = [] if event.how == "grapple" else [AgendaSet((task, *before.board.agenda))]
        return {Option("hit", _("Overrule it: a hit")): [*ruled, *damage]}
    outcomes: dict[Option, Sequence[Event]] = {}
    tn = (*event.tn, Term("void_point", flat=VOID_BONUS))
    if foe.has_void and not (foe.grappling or foe.is_out or event.ruled) and event.rolled.total < flat(tn):
        label = _("The target spends Void late, on the TN: a miss")
        outcomes[Option("void", label)] = [replace(event, tn=tn, hit=False), *paid, VoidSpent(target, "tn")]
    return outcomes | {Option("miss", _("Overrule it: a miss")): ruled}


def without_overruled(events: Sequence[Event]) -> Sequence[Event]:
    """There is nothing to leave out, since an overruled attack takes the place of the one that fell."""
    return events
