"""Another outcome for a fighter's latest wound, on the same dice."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

from rules_core.events import Event
from rules_core.forms import Option
from rules_core.i18n import gettext as _
from rules_l5r.board import L5RFight, plan_of
from rules_l5r.events import Armed, Harmed, VoidRuled, VoidSpent
from rules_l5r.harm import harm
from rules_l5r.sheet import Sheet
from rules_l5r.wounds import wound_rank

_LEFT_BY_A_WOUND = ("vest_wear", "disabled_arms", "disabled_legs")


def is_wound(event: Event) -> bool:
    return isinstance(event, Harmed) and event.taken > 0


def second_looks(before: L5RFight, event: Event, sheet: Sheet) -> Mapping[Option, Sheet]:
    now = sheet.condition
    if not (isinstance(event, Harmed) and (now.wounds, now.dead) == (event.condition.wounds, event.condition.dead)):
        return {}
    # The point that was spent against an overruled wound comes back.
    void_spent = max(0, now.void_spent - _was_softened(event))
    looks = {}
    for choice, harmed in _other_harms(before, event).items():
        is_late_void = choice == "void"
        if is_late_void and not now.void_points(sheet.stats):
            continue
        label = _("Accept a Void point late: %(outcome)s") if is_late_void else _("Overrule it: %(outcome)s")
        outcome = _("damage %(count)d") % {"count": harmed.taken}
        # Only the difference between the two outcomes, since the GM may have corrected these in the meantime.
        marks: dict[str, Any] = {
            name: max(0, getattr(now, name) + getattr(harmed.condition, name) - getattr(event.condition, name))
            for name in _LEFT_BY_A_WOUND
        }
        wounds, dead = harmed.condition.wounds, harmed.condition.dead
        condition = replace(now, **marks, wounds=wounds, dead=dead, void_spent=void_spent + is_late_void)
        looks[Option(choice, label % {"outcome": outcome})] = replace(sheet, condition=condition)
    return looks


def second_look_events(before: L5RFight, event: Event, choice: str) -> Sequence[Event]:
    if not isinstance(event, Harmed):
        return ()
    spent = [VoidSpent(event.fighter, "reduce_damage")] if choice == "void" else []
    return [*spent, _other_harms(before, event)[choice]]


def second_look_changes(before: L5RFight, event: Event, choice: str, fight: L5RFight) -> Sequence[Event]:
    if not isinstance(event, Harmed):
        return ()
    who = event.fighter
    then, me = before.board.fighters[who], fight.board.fighters[who]
    changes: list[Event] = []
    if fight.round == before.round and (choice == "void" or _was_softened(event)):
        changes.append(VoidRuled(who, "reduce_damage" if choice == "void" else None))
    keeps_the_arm = event.disabled == "limb" and _other_harms(before, event)[choice].disabled is None
    let_go = next((name for name in then.hands if name in me.dropped), None)
    has_armed_since = not set(me.hands) <= set(then.hands)
    if keeps_the_arm and let_go and not has_armed_since:
        changes.append(Armed(who, let_go, (let_go, *me.hands), picked_up=True))
    return changes


def _was_softened(wound: Harmed) -> bool:
    return any(term.why == "void_point" for term in wound.terms)


def _other_harms(before: L5RFight, wound: Harmed) -> dict[str, Harmed]:
    me, hit = before.board.fighters[wound.fighter], before.board.agenda[0]
    plan = plan_of(before, wound.fighter)
    return ({"void": harm(me, hit, True, plan)} if me.has_void else {}) | {
        "half": harm(me, replace(hit, amount=hit.amount // 2), False, plan),
        "none": harm(me, replace(hit, amount=0), False, plan),
    }


def wound_as_it_stands(before: L5RFight, event: Event, sheet: Sheet) -> Event | None:
    if not isinstance(event, Harmed):
        return event
    me, now = before.board.fighters[event.fighter], sheet.condition
    taken = now.wounds - me.condition.wounds
    if taken <= 0:
        return None
    if taken > event.taken:
        # The rest came from something else.
        return event
    rank = wound_rank(me.stats, now.wounds)
    newly_useless = {
        "limb": now.disabled_arms >= event.condition.disabled_arms,
        "leg": now.disabled_legs >= event.condition.disabled_legs,
    }
    disabled = event.disabled if event.disabled and newly_useless[event.disabled] else None
    return replace(event, taken=taken, condition=now, rank=rank, worsened=rank != me.rank, disabled=disabled)
