"""A fight's log read back: what still stands of it, and how things stood at each event."""

from collections.abc import Iterator
from dataclasses import dataclass

from combat.models import Fight
from rules_core.events import Event
from rules_core.recording import apply, rebuild
from rules_core.storage import load_event
from rules_core.system import AnyFight


@dataclass(frozen=True)
class Moment:
    number: int
    before: AnyFight
    event: Event


def moments(fight: Fight) -> Iterator[Moment]:
    """Every event that still stands, with the state before it."""
    system = fight.campaign.system
    state = rebuild(system, ())
    for number, stored in fight.log.order_by("number").values_list("number", "event"):
        event = load_event(system, stored)
        if not fight.is_void(number):
            yield Moment(number, state, event)
        state = apply(system, state, event)
