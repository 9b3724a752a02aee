"""Applying events. This only records outcomes, so a later rules fix leaves old fights alone."""

from collections.abc import Callable, Iterable
from dataclasses import replace
from typing import Any

from rules_core import events as core
from rules_core.events import CONFIRMATION, NARRATION, PLAN, REVIEW, Event
from rules_core.fight import Fight, Fighter, Reply
from rules_core.storage import load_fight
from rules_core.system import AnyFight, System


def rebuild(system: System, events: Iterable[Event]) -> AnyFight:
    return apply_all(system, Fight(system.types.board()), events)


def apply_all(system: System, fight: AnyFight, events: Iterable[Event]) -> AnyFight:
    for event in events:
        fight = apply(system, fight, event)
    return fight


def apply(system: System, fight: AnyFight, event: Event) -> AnyFight:
    if isinstance(event, core.Rewound):
        return load_fight(system, event.state)
    return apply_with(system.record, fight, event)


def apply_with(record: Callable[[Any, Event], Any], fight: AnyFight, event: Event) -> AnyFight:
    return replace(_record(fight, event), board=record(fight.board, event))


def _record(fight: AnyFight, event: Event) -> AnyFight:
    match event:
        case core.Joined(who, side, npc, hidden, veiled, surprised):
            joined = Fighter(who, side, npc, hidden, not hidden, veiled, surprised)
            return replace(fight, fighters=(*(f for f in fight.fighters if f.id != who), joined))
        case core.Recast(who, npc, hidden, veiled):
            noticed = fight.fighter(who).noticed or not hidden
            return _change(fight, {who}, npc=npc, hidden=hidden, veiled=veiled, noticed=noticed)
        case core.Left(who):
            left = replace(fight, positions=_without(fight.positions, who), plans=_without(fight.plans, who))
            return _change(left, {who}, gone=True)
        case core.WayOutSet(is_open):
            return replace(fight, has_way_out=is_open)
        case core.Fleeing(who):
            fight = replace(fight, fleeing=(*fight.fleeing, who))
        case core.ClaimRefused(who, in_a_check=False) if who in fight.plans:
            return replace(fight, plans=fight.plans | {who: replace(fight.plans[who], claim=None)})
        case core.Modified():
            return replace(fight, modifiers=(*fight.modifiers, event))
        case core.Unmodified(_, words):
            return replace(fight, modifiers=tuple(modifier for modifier in fight.modifiers if modifier.words != words))
        case core.SentBack(who) | core.Recalled(who):
            return replace(fight, plans=_without(fight.plans, who))
        case core.TurnBegan(who):
            return replace(fight, turn=who)
        case core.Overruled():
            return fight
        case core.Mapped(ground, positions):
            return replace(fight, map=ground, positions=positions)
        case core.Moved(who, to):
            return replace(fight, positions=fight.positions | {who: to})
        case core.RoundOpened(number):
            return replace(fight, round=number, stage="planning", plans={}, modifiers=(), review=None, fleeing=())
        case core.Asked(question):
            narrated = fight.round if question.kind == NARRATION else fight.narrated
            return replace(fight, questions=(*fight.questions, question), asked=question.number, narrated=narrated)
        case core.Withdrawn(number):
            return _close(fight, number)
        case core.Answered(number, who, choice):
            asked = fight.question(number)
            if asked and asked.kind == REVIEW:
                return replace(_close(fight, number), review="step" if choice == "step" else "all")
            reply = Reply(who, asked.kind, choice) if who and asked else None
            return replace(_close(fight, number), reply=reply)
        case core.Planned(who, plan, source):
            by_hand = {who: plan} if source in ("player", "gm", "for_player") else {}
            return replace(
                fight,
                plans=fight.plans | {who: plan},
                turn=None if fight.turn == who and fight.owes_plan(who) else fight.turn,
                last_plans=fight.last_plans | by_hand,
                questions=tuple(q for q in fight.questions if q.fighter != who or q.kind not in (PLAN, CONFIRMATION)),
            )
        case core.RoundBegan():
            return replace(fight, stage="running")
        case core.RoundEnded():
            return replace(_change(fight, set(fight.ids), surprised=False), stage="between", reply=None)
        case core.FightEnded(winner):
            return replace(fight, stage="over", winner=winner, questions=(), reply=None)
    if any(fight.fighter(who).noticed for who in event.concerns):
        fight = _change(fight, set(event.concerns), noticed=True)
    # While a turn waits for the GM, whatever happens is an aside, such as a correction, and not that turn being played.
    waiting_turn = next((question.turn for question in fight.questions if question.turn), None)
    return replace(fight, reply=None, turn=waiting_turn)


def _without(by_fighter: dict[str, Any], who: str) -> dict[str, Any]:
    return {other: value for other, value in by_fighter.items() if other != who}


def _close(fight: AnyFight, number: int) -> AnyFight:
    return replace(fight, questions=tuple(q for q in fight.questions if q.number != number))


def _change(fight: AnyFight, ids: set[str], **flags: bool) -> AnyFight:
    changed = (replace(f, **flags) if f.id in ids else f for f in fight.fighters)  # type: ignore[arg-type]
    return replace(fight, fighters=tuple(changed))


def is_noticed(fight: AnyFight, event: Event) -> bool:
    """Whether players may learn of an event, given the fight once it is applied."""
    return not event.concerns or any(fight.fighter(who).noticed for who in event.concerns)
