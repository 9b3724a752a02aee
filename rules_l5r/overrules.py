"""What the GM may change in a fight besides wounds and points: conditions, results and wounds."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from rules_core.events import Event
from rules_core.forms import Field, Form, Option, Section, Values
from rules_core.i18n import gettext as _
from rules_l5r.board import L5RFight, RuledHit, Task
from rules_l5r.events import (
    Acted,
    AgendaSet,
    Attacked,
    CenterUsed,
    CourseChanged,
    Floored,
    GrappleBroken,
    Harmed,
    InitiativeSet,
    VoidSpent,
)
from rules_l5r.harm import harm
from rules_l5r.pool import Term, flat
from rules_l5r.sheet import Sheet
from rules_l5r.target_number import VOID_BONUS


def correction_form(fight: L5RFight, who: str) -> Form:
    me = fight.board.fighters[who]
    fields = (
        Field("initiative", _("Initiative"), "number", me.initiative, high=999, blank=None),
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
    ruled = [replace(event, hit=not event.hit, ruled=True), *paid]
    if not event.hit:
        task = Task("damage", who, target, ruled_hit=RuledHit(event.weapon, event.strike, event.how == "throw"))
        damage = [] if event.how == "grapple" else [AgendaSet((task, *before.board.agenda))]
        return {Option("hit", _("Overrule it: a hit")): [*ruled, *damage]}
    outcomes: dict[Option, Sequence[Event]] = {}
    foe, tn = before.board.fighters[target], (*event.tn, Term("void_point", flat=VOID_BONUS))
    if foe.has_void and not (foe.grappling or foe.is_out or event.ruled) and event.rolled.total < flat(tn):
        label = _("The target spends Void late, on the TN: a miss")
        outcomes[Option("void", label)] = [VoidSpent(target, "tn"), replace(event, tn=tn, hit=False), *paid]
    return outcomes | {Option("miss", _("Overrule it: a miss")): ruled}


def is_wound(event: Event) -> bool:
    return isinstance(event, Harmed) and event.taken > 0


def second_looks(before: L5RFight, event: Event, sheet: Sheet) -> Mapping[Option, Sheet]:
    now = sheet.condition
    if not (isinstance(event, Harmed) and (now.wounds, now.dead) == (event.condition.wounds, event.condition.dead)):
        return {}
    me, hit = before.board.fighters[event.fighter], before.board.agenda[0]
    others = {
        "half": (_("Overrule it: %(outcome)s"), harm(me, replace(hit, amount=hit.amount // 2), False)),
        "none": (_("Overrule it: %(outcome)s"), harm(me, replace(hit, amount=0), False)),
    }
    if me.has_void and now.void_points(sheet.stats):
        others = {"void": (_("Accept a Void point late: %(outcome)s"), harm(me, hit, True))} | others
    looks = {}
    for key, (label, harmed) in others.items():
        kept = {"fired": now.fired, "broken": now.broken, "void_spent": now.void_spent + (key == "void")}
        outcome = _("damage %(count)d") % {"count": harmed.taken}
        looks[Option(key, label % {"outcome": outcome})] = replace(sheet, condition=replace(harmed.condition, **kept))  # type: ignore[arg-type]
    return looks
