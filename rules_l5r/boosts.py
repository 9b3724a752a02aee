"""Dice that go on one roll only: a Void point's, and last round's Center."""

from dataclasses import dataclass

from rules_core.events import Event
from rules_l5r.board import Combatant
from rules_l5r.events import CenterUsed, VoidSpent
from rules_l5r.plan import Boosted, Plan, VoidUse
from rules_l5r.pool import Term

_VOID_USES: dict[Boosted, VoidUse] = {"attack": "roll", "contest": "contest"}


@dataclass(frozen=True)
class Boosts:
    terms: tuple[Term, ...]
    spent: tuple[Event, ...]


def boosts(who: str, me: Combatant, plan: Plan, roll: Boosted = "attack") -> Boosts:
    """What Void and Center add to a roll. Void adds no dice to damage; Center may."""
    taken: list[tuple[Term, Event]] = []
    use = _VOID_USES.get(roll)
    if use and plan.void == use and me.has_void and not me.is_out:
        taken.append((Term("void_point", 1, 1), VoidSpent(who, use)))
    if me.now.centered and not me.now.center_used and (plan.center_bonus or plan.bonus) == roll:
        taken.append((Term("center", 1, 1, me.stats.void), CenterUsed(who)))
    return Boosts(tuple(term for term, _ in taken), tuple(event for _, event in taken))
