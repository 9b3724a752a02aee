"""Which bonuses count in a fight's rolls. A tick holds for its action's phase, and a claim for the round."""

from collections.abc import Sequence

from rules_core.events import Event
from rules_core.growth.kit import Applied, Occasion, as_term
from rules_kult.board import ALL_ROUND, KultFight, planned
from rules_kult.events import Quickened
from rules_kult.plan import Action
from rules_kult.scope import SCOPE


def bonuses(
    fight: KultFight, who: str, to: str, using: Sequence[str] = (), action: Action | None = None
) -> tuple[Applied, ...]:
    """The bonuses to a roll. It is made with what is in hand, and in this phase's action, unless told otherwise."""
    me, plan = fight.board.fighters[who], fight.plans.get(who)
    action = action or planned(fight, who) or Action()
    occasion = Occasion(tuple(using) or me.holding, ticks=action.invoke, claim=plan.claim if plan else None)
    return me.kit.applied(SCOPE, to, occasion)


def bound(fight: KultFight, who: str, applied: Sequence[Applied]) -> dict[str, object]:
    """The term that binds a roll's bonuses in the ledger."""
    return {"bonuses": fight.term(who, as_term(applied))} if applied else {}


def ticks_for_the_round(fight: KultFight) -> Sequence[Event]:
    """Ticks for initiative or actions shape the whole round, so they take effect before it goes on."""
    if fight.stage != "running":
        return ()
    for who, plan in fight.plans.items():
        if not plan.ticks:
            continue
        me = fight.board.fighters[who]
        occasion = Occasion(me.holding, ticks=plan.ticks)
        applied = [each for to in ALL_ROUND for each in me.kit.applied(SCOPE, to, occasion) if each.origin == "tick"]
        if new := [each for each in applied if each.name not in me.all_round]:
            names = tuple(dict.fromkeys(each.name for each in new))
            return [*me.kit.uses_taken(who, new), Quickened(who, names)]
    return ()
