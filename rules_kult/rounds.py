"""A round is a series of phases. In each, everyone with an action left acts once, by initiative."""

from collections.abc import Sequence

from rules_core.events import Event
from rules_core.growth.features import before_a_fight
from rules_core.growth.fleeing import end_of_flight
from rules_core.growth.kit import wearing_off
from rules_core.table import Step, Table
from rules_kult import initiative
from rules_kult.attack import follow_through
from rules_kult.board import KultFight, planned
from rules_kult.bonuses import ticks_for_the_round
from rules_kult.events import Began, Entered, PhaseBegan
from rules_kult.grab import end_struggle, slipping_holds
from rules_kult.house_rules import HouseRules
from rules_kult.orders import Orders
from rules_kult.sheet import Sheet
from rules_kult.turn import take_turn

order = initiative.order


def begin(rules: HouseRules) -> Sequence[Event]:
    return [Began(rules)]


def enter(who: str, sheet: Sheet) -> Sequence[Event]:
    whole = (weapon.name for weapon in sheet.stats.weapons if weapon.name not in sheet.condition.broken)
    return [Entered(who, sheet.stats, sheet.condition, next(whole, None), before_a_fight(sheet.features))]


def prepare(fight: KultFight, table: Table[Orders]) -> Sequence[Event]:
    return initiative.roll_initiative(fight, table) or ticks_for_the_round(fight) or slipping_holds(fight.board)


def can_act(fight: KultFight, who: str) -> bool:
    return fight.board.fighters[who].can_act


def sits_out(fight: KultFight, who: str) -> bool:
    return not fight.board.fighters[who].actions


def close_round(fight: KultFight) -> Sequence[Event]:
    fighters = {who: me for who, me in fight.board.fighters.items() if not me.is_lost}
    flights = (
        end_of_flight(fight, who, is_held=me.hold is not None, can_move=me.actions > 0)
        for who, me in fighters.items()
        if who in fight.fleeing
    )
    return [*(event for who, me in fighters.items() for event in wearing_off(who, me.kit)), *flights]


def play(fight: KultFight, table: Table[Orders]) -> Step:
    board = fight.board
    if board.blow:
        return follow_through(fight, board.blow, table)
    if board.struggle:
        return end_struggle(fight, board.struggle, table)
    if who := _up_next(fight):
        return take_turn(fight, who, table)
    if any(fighter.actions > board.phase for fighter in board.fighters.values()):
        return [PhaseBegan(board.phase + 1)]
    return ()


def _up_next(fight: KultFight) -> str | None:
    board = fight.board
    return next(
        (who for who in order(fight) if who not in board.done and board.fighters[who].actions >= board.phase), None
    )


def next_turn(fight: KultFight) -> str | None:
    who = None if fight.board.blow or fight.board.struggle else _up_next(fight)
    action = planned(fight, who) if who else None
    return who if action and action.do != "wait" and who not in fight.board.spent else None


def free_words(fight: KultFight, who: str) -> str | None:
    action = planned(fight, who)
    return action.words if action and action.do == "other" and not fight.board.fighters[who].hold else None
