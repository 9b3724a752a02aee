"""Plans that the GM sent back, or that a rewind undid. Their players are told why, and their forms open on them."""

from dataclasses import dataclass, replace
from typing import Any

from combat.automatic_plans import AUTOMATIC
from combat.models import Fight
from rules_core.events import Planned, Rewound, SentBack
from rules_core.storage import load_event
from rules_core.system import AnyFight


@dataclass(frozen=True)
class TakenBack:
    plan: Any
    """None if no person had made the plan."""
    reason: str


def taken_back(fight: Fight, round_: int) -> dict[str, TakenBack]:
    """What was taken back in a round, by fighter, until a person gives that fighter another plan."""
    rows = fight.log.filter(round=round_, event__kind__in=(Planned.kind, SentBack.kind)).order_by("number")
    given: dict[str, Any] = {}
    found: dict[str, TakenBack] = {}
    for number, stored in rows.values_list("number", "event"):
        event = load_event(fight.campaign.system, stored)
        if isinstance(event, SentBack) and not fight.is_void(number):
            found[event.fighter] = TakenBack(given.get(event.fighter), fight.words.get(event.words, ""))
        elif isinstance(event, Planned) and event.source not in AUTOMATIC:
            if fight.is_void(number):
                found[event.fighter] = TakenBack(event.plan, _why_undone(fight, number))
            else:
                given[event.fighter] = event.plan
                found.pop(event.fighter, None)
    return found


def _why_undone(fight: Fight, number: int) -> str:
    """The reason for the rewind that undid an event. A rewind comes straight after the stretch that it undoes."""
    end = next(last for first, last in fight.voided if first <= number <= last)
    rewinds = fight.log.filter(number=end + 1, event__kind=Rewound.kind)
    words = rewinds.values_list("event__data__words", flat=True).first()
    return str(fight.words.get(words, ""))


def to_plan_from(fight: Fight, state: AnyFight, who: str) -> AnyFight:
    """The state that a fighter's form is drawn from. It holds their plan, even one that was taken back."""
    # Taking a plan back needs a reason, so a fight with no words is spared the query.
    if state.stage != "planning" or who in state.plans or not fight.words:
        return state
    earlier = taken_back(fight, state.round).get(who)
    return replace(state, plans=state.plans | {who: earlier.plan}) if earlier and earlier.plan else state
