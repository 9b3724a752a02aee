"""Dice that go on one roll only: a Void point's, and last round's Center."""

from dataclasses import dataclass

from rules_core.events import Event
from rules_l5r.board import Combatant
from rules_l5r.events import CenterUsed, VoidSpent
from rules_l5r.plan import Plan
from rules_l5r.pool import Term


@dataclass(frozen=True)
class Boosts:
    terms: tuple[Term, ...]
    spent: tuple[Event, ...]


def boosts(who: str, me: Combatant, plan: Plan, for_damage: bool = False) -> Boosts:
    """Void adds no dice to damage; Center may."""
    taken: list[tuple[Term, Event]] = []
    if plan.void == "roll" and me.has_void and not for_damage:
        taken.append((Term("void_point", 1, 1), VoidSpent(who, "roll")))
    if me.now.centered and not me.now.center_used and for_damage == ((plan.center_bonus or plan.bonus) == "damage"):
        taken.append((Term("center", 1, 1, me.stats.void), CenterUsed(who)))
    return Boosts(tuple(term for term, _ in taken), tuple(event for _, event in taken))
