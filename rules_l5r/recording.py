"""The board after an event. Nothing here judges: the event already holds the outcome."""

from dataclasses import replace
from typing import Any

from rules_core.events import Event, Left, RoundOpened
from rules_core.growth import kit
from rules_core.growth.kit import KIT_EVENTS, Kit
from rules_l5r import events as ev
from rules_l5r.board import Board, Combatant, ThisRound


def record(board: Board, event: Event) -> Board:
    if isinstance(event, KIT_EVENTS):
        kits = {who: kit.after(me.kit, who, event) for who, me in board.fighters.items()}
        board = replace(board, fighters={who: replace(me, kit=kits[who]) for who, me in board.fighters.items()})
    match event:
        case ev.Began(rules):
            return replace(board, rules=rules)
        case ev.Entered(who, stats, condition, hands, features):
            entered = Combatant(stats, condition, hands, kit=Kit(features))
            return replace(board, fighters=board.fighters | {who: entered})
        case RoundOpened():
            return replace(board, fighters={who: _new_round(fighter) for who, fighter in board.fighters.items()})
        case ev.AgendaSet(tasks):
            return replace(board, agenda=tasks)
        case ev.Attacked(who, target, how=how, hit=hit):
            board = _change(board, target, last_attacker=who)
            if how == "grapple" and hit:
                board = _change(_change(board, who, grappling=target), target, grappling=who)
        case ev.Controlled(who, target, "throw" | "release") | ev.GrappleBroken(who, target):
            return _change(_change(board, who, grappling=None), target, grappling=None)
    if not (event.concerns and event.concerns[0] in board.fighters):
        return board
    who = event.concerns[0]
    return replace(board, fighters=board.fighters | {who: _record(board.fighters[who], event)})


def _record(me: Combatant, event: Event) -> Combatant:
    match event:
        case ev.Adjusted(condition=condition) | ev.Harmed(condition=condition):
            return replace(me, condition=condition)
        case ev.InitiativeSet(score=score, from_next_round=True):
            return replace(me, next_initiative=score, new_course=False)
        case ev.CourseChanged():
            return replace(me, new_course=True)
        case Left():
            return replace(me, gone=True)
        case ev.InitiativeSet(score=score):
            return replace(me, initiative=score, tiebreaks=())
        case ev.TieRolled(roll=roll):
            return replace(me, tiebreaks=(*me.tiebreaks, roll.total))
        case ev.Declared(stance=stance, target=ward):
            kept = me.full_defense if stance == "full_defense" else None
            return replace(_now(me, declared=True, stance=stance, ward=ward), full_defense=kept)
        case ev.VoidSpent(use=use, skill=skill, initiative=bonus):
            me = replace(me, condition=replace(me.condition, void_spent=me.condition.void_spent + 1))
            if bonus:
                me = replace(me, initiative=(me.initiative or 0) + bonus, void_initiative=me.void_initiative + bonus)
            return _now(me, void=use, lent_skill=skill)
        case ev.VoidRuled(use=use):
            return _now(me, void=use)
        case ev.SwapSettled():
            return _now(me, swap_settled=True)
        case ev.CenterUsed():
            return _now(me, center_used=True)
        case ev.DefenseRolled(bonus=bonus):
            return replace(me, full_defense=bonus)
        case ev.TurnTaken():
            return _now(me, done=True)
        case ev.Acted(do="stand"):
            return replace(me, prone=False)
        case ev.Floored():
            return replace(me, prone=True)
        case ev.Armed(weapon=weapon, hands=hands):
            return replace(me, hands=hands, dropped=_without(me.dropped, weapon))
        case ev.Dropped(weapon=weapon):
            return replace(me, hands=_without(me.hands, weapon), dropped=(*me.dropped, weapon))
        case ev.Reloaded(weapon=weapon, fired=fired):
            return _fired(me, weapon, fired)
        case ev.Attacked(weapon=used, how="throw"):
            return replace(me, hands=_without(me.hands, used.name), thrown=(*me.thrown, used.name))
        case ev.Attacked(weapon=used, rounds=rounds) if rounds:
            return _fired(me, used.name, me.condition.fired.get(used.name, 0) + rounds)
    return me


def _new_round(me: Combatant) -> Combatant:
    if me.next_initiative is not None:
        me = replace(me, initiative=me.next_initiative, next_initiative=None, tiebreaks=())
    return replace(me, now=ThisRound(centered=me.now.stance == "center"))


def _change(board: Board, who: str, **changes: Any) -> Board:
    return replace(board, fighters=board.fighters | {who: replace(board.fighters[who], **changes)})


def _now(me: Combatant, **changes: Any) -> Combatant:
    return replace(me, now=replace(me.now, **changes))


def _fired(me: Combatant, weapon: str, rounds: int) -> Combatant:
    return replace(me, condition=replace(me.condition, fired=me.condition.fired | {weapon: rounds}))


def _without(names: tuple[str, ...], name: str) -> tuple[str, ...]:
    return tuple(other for other in names if other != name)
