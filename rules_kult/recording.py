"""The board after an event. Nothing here judges: the event already holds the outcome."""

from dataclasses import replace
from typing import Any

from rules_core.events import Event, Fleeing, Left, RoundOpened
from rules_core.growth import kit
from rules_core.growth.kit import KIT_EVENTS, Kit
from rules_kult import events as ev
from rules_kult.blow import Blow
from rules_kult.board import Board, Combatant, Hold, Struggle

_DEFENCES_THAT_TAKE_AN_ACTION = ("dodge", "full_parry")


def took_an_action(blow: Blow) -> bool:
    """Whether the target spent an action on defending against it."""
    return blow.defence is not None and blow.defence.kind in _DEFENCES_THAT_TAKE_AN_ACTION


def record(board: Board, event: Event) -> Board:
    if isinstance(event, KIT_EVENTS):
        kits = {who: kit.after(me.kit, who, event) for who, me in board.fighters.items()}
        board = replace(board, fighters={who: replace(me, kit=kits[who]) for who, me in board.fighters.items()})
    match event:
        case ev.Began(rules):
            return replace(board, rules=rules)
        case ev.Entered(who, stats, condition, drawn, features):
            entered = Combatant(stats, condition, drawn, kit=Kit(features))
            return replace(board, fighters=board.fighters | {who: entered})
        case ev.Adjusted(who, condition):
            return _change(board, who, condition=condition)
        case ev.InitiativeSet(who, score):
            return _change(board, who, initiative=score, tiebreaks=())
        case ev.TieRolled(who, roll):
            return _change(board, who, tiebreaks=(*board.fighters[who].tiebreaks, roll.total))
        case Left(who):
            blow = None if board.blow and who in (board.blow.attacker, board.blow.target) else board.blow
            struggle = None if board.struggle and board.struggle.fighter == who else board.struggle
            return replace(_change(board, who, gone=True), blow=blow, struggle=struggle)
        case RoundOpened():
            fighters = {who: replace(me, all_round=()) for who, me in board.fighters.items()}
            return replace(board, fighters=fighters, phase=1, done=(), spent=(), attacked=())
        case ev.Quickened(who, names):
            return _change(board, who, all_round=(*board.fighters[who].all_round, *names))
        case ev.PhaseBegan(phase):
            fighters = {who: replace(me, kit=board.kit_in(who, phase)) for who, me in board.fighters.items()}
            return replace(board, fighters=fighters, phase=phase, done=(), spent=(), attacked=())
        case ev.Passed(who):
            return replace(board, done=(*board.done, who))
        case ev.Drew(who, weapon):
            return _change(_act(board, who), who, drawn=weapon)
        case ev.Acted(who) | Fleeing(who):
            return _act(board, who)
        case ev.Released(_, held):
            return _change(board, held, hold=None)
        case ev.Struggled(who, _, test, points):
            return replace(_pay(_act(board, who), who, points), struggle=Struggle(who, test, points))
        case ev.StruggleAmended(who, test, points):
            return replace(_pay(board, who, points), struggle=Struggle(who, test, points, offered=True))
        case ev.PointsReturned(who, points):
            return _pay(board, who, -points)
        case ev.StruggleEnded(who, escaped):
            return replace(_change(board, who, hold=None) if escaped else board, struggle=None)
    return _record_blow(board, event)


def _record_blow(board: Board, event: Event) -> Board:
    match event:
        case ev.Attacked(who, target, blow):
            board = _change(_change(_act(board, who), who, last_target=target), target, last_attacker=who)
            for spender, points in blow.spent.items():
                board = _pay(board, spender, points)
            return replace(board, blow=blow, attacked=(*board.attacked, target))
        case ev.Defended(who, _, defence) if board.blow:
            spent = (*board.spent, who) if defence.kind in _DEFENCES_THAT_TAKE_AN_ACTION else board.spent
            return replace(board, blow=replace(board.blow, defence=defence), spent=spent)
        case ev.ArmourRolled(die=die) if board.blow:
            return replace(board, blow=replace(board.blow, armour=die))
        case ev.BlowRuled(blow=blow) if board.blow and took_an_action(board.blow) and blow.defence is None:
            return replace(board, blow=blow, spent=tuple(who for who in board.spent if who != blow.target))
        case ev.DamageRolled(blow=blow) | ev.BlowRuled(blow=blow):
            return replace(board, blow=blow)
        case ev.HeroPointsSpent(who, points=points, blow=blow):
            return replace(_pay(board, who, points), blow=blow)
        case ev.BlowFailed():
            return replace(board, blow=None)
        case ev.Wounded(who, wounds=wounds):
            condition = replace(board.fighters[who].condition, wounds=wounds)
            return replace(_change(board, who, condition=condition), blow=None)
        case ev.Grabbed(who, target, grade, took):
            return replace(_change(board, target, hold=Hold(who, grade)) if took else board, blow=None)
    return board


def _change(board: Board, who: str, **changes: Any) -> Board:
    return replace(board, fighters=board.fighters | {who: replace(board.fighters[who], **changes)})


def _act(board: Board, who: str) -> Board:
    return replace(board, done=(*board.done, who), spent=(*board.spent, who))


def _pay(board: Board, who: str, points: int) -> Board:
    condition = board.fighters[who].condition
    return _change(board, who, condition=replace(condition, hero_points=condition.hero_points - points))
