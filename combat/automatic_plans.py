"""Where a round's plans came from, as its log tells: a person, or standing orders, which may have changed since."""

from collections.abc import Collection, Iterator
from typing import Any

from combat.journal import Journal
from combat.models import Fight
from rules_core.events import Event, Planned, SentBack
from rules_core.runner import may_plan
from rules_core.storage import load_event
from rules_core.system import AnyFight

AUTOMATIC = ("orders", "silence")


def _planning_events(fight: Fight, round_: int) -> Iterator[Planned[Any] | SentBack]:
    """The plans that were stored in a round, and their sendings back, oldest first."""
    rows = fight.log.filter(round=round_, event__kind__in=(Planned.kind, SentBack.kind)).order_by("number")
    for number, stored in rows.values_list("number", "event"):
        event = load_event(fight.campaign.system, stored)
        if isinstance(event, Planned | SentBack) and not fight.is_void(number):
            yield event


def on_standing_orders(fight: Fight, state: AnyFight) -> list[str]:
    """The fighters whose stored plan nobody chose, and can still be changed."""
    latest = {event.fighter: event for event in _planning_events(fight, state.round)}
    return [
        who
        for who, event in latest.items()
        if isinstance(event, Planned)
        and event.source in AUTOMATIC
        and event.plan == state.plans.get(who)
        and may_plan(fight.campaign.system, state, who)
        and not state.owes_plan(who)
    ]


def was_planned_by_hand(fight: Fight, round_: int, who: str) -> bool:
    """Whether a person made the last plan that a fighter was given in a round."""
    plans = [event for event in _planning_events(fight, round_) if isinstance(event, Planned) and event.fighter == who]
    return bool(plans) and plans[-1].source not in AUTOMATIC


def plans_from_new_orders(journal: Journal, among: Collection[str]) -> list[Event]:
    """The plans that these fighters' standing orders give at this moment, where they differ from the automatic ones."""
    state, default_plan = journal.state, journal.system.orders.default_plan
    fighters = [who for who in on_standing_orders(journal.fight, state) if who in among and who in journal.characters]
    plans = {who: default_plan(state, who, journal.characters[who].orders) for who in fighters}
    return [Planned(who, plan, "orders") for who, plan in plans.items() if plan != state.plans[who]]
