"""Events and fights as they are stored."""

from functools import cache
from typing import Any

from rules_core.codec import Malformed, Stored, dump, load
from rules_core.events import CORE_EVENTS, Event, Overruled, Planned
from rules_core.fight import Fight
from rules_core.free_roll import FreelyRolled
from rules_core.system import AnyFight, System
from rules_core.versions import VERSION_KEY


def dump_event(event: Event) -> Stored:
    data = dump(event)
    # An event's version stands beside its kind.
    data.pop(VERSION_KEY, None)
    return {"kind": event.kind, "v": event.version, "data": data}


def load_event(system: System, stored: Stored) -> Event:
    kind = _kinds(system).get(stored["kind"])
    if kind is None or stored["v"] > kind.version:
        raise Malformed(f"Event `{stored['kind']}` version {stored['v']} is from a later Asalto")
    data = stored["data"] | {VERSION_KEY: stored["v"]}
    event: Event = load(_of(Planned, system.types.plan) if kind is Planned else kind, data)
    if isinstance(event, Overruled):
        # So that a damaged one is refused here, and not by the page that tells it.
        for told in event.outcome:
            load_event(system, told)
    return event


def load_fight(system: System, stored: Stored) -> AnyFight:
    fight: AnyFight = load(_of(Fight, system.types.board, system.types.plan), stored)
    return fight


@cache
def _kinds(system: System) -> dict[str, type[Event]]:
    known: tuple[type[Event], ...] = (*CORE_EVENTS, FreelyRolled, *system.types.events)
    return {event.kind: event for event in known}


def _of(generic: Any, *arguments: type[Any]) -> Any:
    return generic[arguments]
