"""One Void point a round. Damage reduction is in `harm.py`, as it comes when a blow lands."""

from rules_core.table import Ask, choose
from rules_l5r.board import Combatant, plan_of
from rules_l5r.events import InitiativeSet, SwapSettled, VoidSpent
from rules_l5r.plan import Plan
from rules_l5r.play import Play
from rules_l5r.sheet import DEFENSE
from rules_l5r.weapons import UNARMED

INITIATIVE_BONUS = 10
SWAP = "swap"
VOID_IN_MID_ROUND = ("roll", "contest", "reduce_damage", "ask")


def skill_to_lend(me: Combatant, plan: Plan) -> str | None:
    """The skill at 0 that the plan relies on."""
    if plan.stance in ("defense", "full_defense"):
        skill = DEFENSE
    elif plan.do == "attack":
        skill = (me.stats.weapon(plan.weapon) or me.main_weapon).skill
    else:
        skill = UNARMED
    return None if me.stats.skill(skill) else skill


def spent_as_round_begins(who: str, me: Combatant, plan: Plan) -> VoidSpent | None:
    if not me.has_void:
        return None
    match plan.void:
        case "tn" | "ignore_wounds":
            return VoidSpent(who, plan.void)
        case "rise" if me.is_down:
            return VoidSpent(who, plan.void)
        case "initiative":
            return VoidSpent(who, plan.void, initiative=INITIATIVE_BONUS)
        case "skill":
            return VoidSpent(who, plan.void, skill=skill_to_lend(me, plan))
    return None


def spent_to_rise(who: str, me: Combatant, plan: Plan) -> list[VoidSpent]:
    """For someone who is Down, the point that was meant for the roll pays for acting at all."""
    return [VoidSpent(who, "rise")] if me.is_down and me.has_void and plan.void == "roll" else []


def settle_swap(play: Play, who: str, other: str) -> Ask | None:
    """Settles a swap of initiative. The other must agree, and pays nothing. A refusal costs no Void."""
    orders = play.table.orders.get(other)
    policy = "always" if plan_of(play.fight, other).consent else orders.swap if orders else "never"
    answer = "yes" if policy == "always" else "no"
    if policy == "ask" or play.fight.has_replied(other, SWAP):
        chosen = choose(play.fight, Ask(other, SWAP, ("yes", "no"), "no"))
        if isinstance(chosen, Ask):
            return chosen
        answer = chosen
    agreed = answer == "yes" and play[who].has_void and not play[other].is_out
    mine, theirs = play[who].initiative or 0, play[other].initiative or 0
    play.emit(SwapSettled(who, other, agreed))
    if agreed:
        play.emit(VoidSpent(who, "swap"), InitiativeSet(who, theirs), InitiativeSet(other, mine))
    return None
