"""How a round runs: everyone plans at once, then it plays until it must ask something."""

from collections.abc import Sequence
from typing import Any

from rules_core import events as core
from rules_core.events import NARRATION, PLAN, Event, Question
from rules_core.system import AnyFight, System
from rules_core.table import Ask, Table


def step(system: System, fight: AnyFight, table: Table[Any]) -> Sequence[Event]:
    """The next events of a fight; none while it waits for someone, or once it is over."""
    if fight.stage == "over":
        return ()
    if moot := [q for q in fight.questions if _is_moot(system, fight, q)]:
        return [core.Withdrawn(question.number) for question in moot]
    if prepared := system.rounds.prepare(fight, table):
        return prepared
    if fight.stage == "planning":
        return _gather_plans(system, fight, table)
    if fight.questions:
        return ()
    if fight.stage == "between":
        return _between_rounds(system, fight, table)
    played = system.rounds.play(fight, table)
    if isinstance(played, Ask):
        return _ask(fight, [played])
    return played or [core.RoundEnded()]


def default_answer(system: System, fight: AnyFight, question: Question, orders: Any) -> Event:
    """What happens for someone who stays silent."""
    if question.kind == PLAN and question.fighter:
        plan = system.orders.default_plan(fight, question.fighter, orders)
        return core.Planned(question.fighter, plan, "silence")
    return core.Answered(question.number, question.fighter, question.default, "silence")


def may_plan(system: System, fight: AnyFight, who: str) -> bool:
    return fight.stage in ("planning", "running") and who in fight.ids and system.planning.can_plan(fight, who)


def _is_moot(system: System, fight: AnyFight, question: Question) -> bool:
    return question.kind == PLAN and not may_plan(system, fight, question.fighter or "")


def _between_rounds(system: System, fight: AnyFight, table: Table[Any]) -> Sequence[Event]:
    sides = {f.side for f in fight.fighters if system.rounds.can_act(fight, f.id)}
    if len(sides) < 2:
        return [core.FightEnded(next(iter(sides), None))]
    if table.narration and fight.narrated < fight.round:
        return [core.Asked(Question(fight.asked + 1, None, NARRATION))]
    return [core.RoundOpened(fight.round + 1)]


def _gather_plans(system: System, fight: AnyFight, table: Table[Any]) -> Sequence[Event]:
    able = [f for f in fight.fighters if system.rounds.can_act(fight, f.id)]
    # With no player left to wait for, the GM is asked, or NPCs would play on without end.
    awaited = [f for f in able if not f.npc] or able
    if unasked := [f.id for f in awaited if f.id not in fight.plans and not fight.owes_plan(f.id)]:
        return _ask(fight, [Ask(who, PLAN) for who in unasked])
    if fight.questions:
        return ()
    unplanned = [f.id for f in able if f.id not in fight.plans]
    plans = [
        core.Planned(who, system.orders.default_plan(fight, who, table.orders[who]), "orders") for who in unplanned
    ]
    return [*plans, core.RoundBegan()]


def _ask(fight: AnyFight, asks: Sequence[Ask]) -> Sequence[Event]:
    return [
        core.Asked(Question(number, ask.fighter, ask.kind, ask.options, ask.default))
        for number, ask in enumerate(asks, start=fight.asked + 1)
    ]
