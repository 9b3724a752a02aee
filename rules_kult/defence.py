"""Which one defence meets a blow: the plan's, the standing orders', or the one the player picks."""

from typing import cast

from rules_core.growth.kit import Applied, total
from rules_core.table import Ask, Table, choose
from rules_kult.blow import Blow, Defence
from rules_kult.board import Board, KultFight, planned
from rules_kult.bonuses import bonuses, bound
from rules_kult.d20 import Die, under
from rules_kult.dodge import dodge_goal
from rules_kult.orders import Orders
from rules_kult.parry import parry_goal
from rules_kult.plan import DefenceKind
from rules_kult.sheet import DODGE

DEFENCE = "defence"


def open_defences(fight: KultFight, blow: Blow) -> dict[DefenceKind, int]:
    """The legal defences with the defender's bonuses."""
    dodge, parry = (total(_bonuses_to(fight, blow.target, kind)) for kind in ("dodge", "parry"))
    return defences(fight.board, blow, dodge, parry)


def _bonuses_to(fight: KultFight, who: str, kind: str) -> tuple[Applied, ...]:
    if kind == "dodge":
        return bonuses(fight, who, "dodge", (DODGE, *fight.board.fighters[who].holding))
    return bonuses(fight, who, "parry")


def defences(board: Board, blow: Blow, dodge_bonus: int = 0, parry_bonus: int = 0) -> dict[DefenceKind, int]:
    """The legal defences, each with the number to roll under."""
    defender = board.fighters[blow.target]
    if defender.hold or not defender.actions:
        return {}
    goals: dict[DefenceKind, int | None] = {
        "parry": parry_goal(board, blow, full=False, bonus=parry_bonus),
        "dodge": dodge_goal(board, blow, dodge_bonus),
        "full_parry": parry_goal(board, blow, full=True, bonus=parry_bonus),
    }
    return {kind: goal for kind, goal in goals.items() if goal is not None}


def would_lose_action(fight: KultFight, who: str) -> bool:
    """Whether a dodge or full parry would cost something that the fighter meant to do."""
    action = planned(fight, who)
    return action is not None and action.do != "wait" and who not in fight.board.done


def defend(fight: KultFight, blow: Blow, table: Table[Orders]) -> Defence | Ask:
    legal = {} if fight.fighter(blow.target).surprised else open_defences(fight, blow)
    kind = _pick(fight, blow.target, legal, table.orders.get(blow.target))
    if isinstance(kind, Ask):
        return kind
    if kind == "none":
        return Defence(kind)
    defender = fight.board.fighters[blow.target]
    weapon = None if kind == "dodge" else defender.in_hand
    applied = _bonuses_to(fight, blow.target, kind)
    roll = table.roll(
        fight,
        blow.target,
        "parry" if weapon else "dodge",
        1,
        20,
        None,
        goal=fight.term(blow.target, legal[kind]),
        against=fight.term(blow.attacker, blow.attack.effect),
        **bound(fight, blow.target, applied),
    )
    return Defence(
        kind, defender.stats.skill(weapon.skill if weapon else DODGE), under(legal[kind], Die(roll)), applied
    )


def _pick(fight: KultFight, who: str, legal: dict[DefenceKind, int], orders: Orders | None) -> DefenceKind | Ask:
    action = planned(fight, who)
    wish = action.if_hit if action else "orders"
    policy = orders.defence if orders else "never"
    spare = {kind: goal for kind, goal in legal.items() if kind == "parry" or not would_lose_action(fight, who)}
    if fight.has_replied(who, DEFENCE) or wish == "ask" or (wish == "orders" and policy == "ask"):
        answer = choose(fight, Ask(who, DEFENCE, (*legal, "none"), _best(spare)))
        return answer if isinstance(answer, Ask) else cast(DefenceKind, answer)
    if wish == "none" or wish in legal:
        return wish
    if policy == "never":
        return "none"
    return _best(legal if (wish, policy) == ("orders", "always") else spare)


def _best(goals: dict[DefenceKind, int]) -> DefenceKind:
    # On equal goals the first wins: a free parry costs nothing, and a dodge helps even when it falls short.
    return max(goals, key=goals.__getitem__, default="none")
