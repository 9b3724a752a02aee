"""Fleeing. Each system says what it takes, and who is held or unable to move."""

from typing import Any

from rules_core.events import Event, Left, Stayed
from rules_core.fight import Fight


def end_of_flight(fight: Fight[Any, Any], who: str, *, is_held: bool, can_move: bool) -> Event:
    """What becomes, as the round ends, of someone who made for the way out."""
    if not can_move:
        return Stayed(who, "unable")
    if is_held:
        return Stayed(who, "held")
    return Left(who, "fled", by_plan=True) if fight.has_way_out else Stayed(who, "no_way_out")
