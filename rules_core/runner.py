"""How a round runs: everyone plans at once, then it plays until it must ask something."""

from collections.abc import Iterable, Sequence
from typing import Any

from rules_core import events as core
from rules_core.events import CONFIRMATION, NARRATION, PLAN, REVIEW, RULING, SAME_PLAN, Event, Question
from rules_core.fight import Fighter
from rules_core.forms import Option
from rules_core.i18n import gettext as _
from rules_core.system import AnyFight, System
from rules_core.table import Ask, Table
from rules_core.telling import Lens, Prompt


def step(system: System, fight: AnyFight, table: Table[Any]) -> Sequence[Event]:
    """The next events of a fight; none while it waits for someone, or once it is over."""
    if fight.stage == "over":
        return ()
    if moot := [q for q in fight.questions if _is_moot(system, fight, q)]:
        return [core.Withdrawn(question.number) for question in moot]
    if prepared := system.rounds.prepare(fight, table):
        return prepared
    if fight.stage == "planning":
        return _ending(system, fight) or _gather_plans(system, fight, table)
    if any(question.kind != NARRATION for question in fight.questions):
        return ()
    return _between_rounds(system, fight, table) if fight.stage == "between" else _play(system, fight, table)


def default_answer(system: System, fight: AnyFight, question: Question, orders: Any) -> Event:
    """What happens for someone who stays silent."""
    if question.kind == PLAN and question.fighter:
        plan = system.orders.default_plan(fight, question.fighter, orders)
        return core.Planned(question.fighter, plan, "silence")
    if question.kind == CONFIRMATION:
        # The plan is still its player's own, so nothing is automatic.
        return core.Withdrawn(question.number)
    return core.Answered(question.number, question.fighter, question.default, "silence")


def ask_to_confirm(fight: AnyFight, planners: Iterable[str]) -> Sequence[Event]:
    """The events that let these fighters' players read the narration before the round runs on their plans."""
    return _ask(fight, [Ask(who, CONFIRMATION, (SAME_PLAN,), SAME_PLAN) for who in planners])


def prompt(system: System, fight: AnyFight, question: Question, lens: Lens) -> Prompt:
    """The words of any question to a fighter that is not for a plan."""
    if question.kind != CONFIRMATION:
        return system.prompt(fight, question, lens)
    text = _("The GM has narrated since you planned. Does the plan of %(name)s still stand?")
    return Prompt(text % {"name": lens.name(question.fighter or "")}, (Option(SAME_PLAN, _("Keep the plan")),))


def may_plan(system: System, fight: AnyFight, who: str) -> bool:
    if fight.stage not in ("planning", "running") or who not in fight.ids:
        return False
    return not fight.fighter(who).surprised and system.planning.can_plan(fight, who)


def turn_on_hold(system: System, fight: AnyFight) -> str | None:
    """Whose turn waits for the GM's ruling or review, if anyone's."""
    if fight.stage != "running" or not any(question.kind in (REVIEW, RULING) for question in fight.questions):
        return None
    # A question of version 1 does not name the turn, which a correction may have cleared since.
    return fight.turn or system.rounds.next_turn(fight)


def _able(system: System, fight: AnyFight) -> list[Fighter]:
    standing = (f for f in fight.fighters if system.rounds.can_act(fight, f.id))
    return [f for f in standing if not (f.surprised or system.rounds.sits_out(fight, f.id))]


def _awaited(system: System, fight: AnyFight) -> list[str]:
    # With no player left to wait for, the GM is asked, or NPCs would play on without end.
    able = _able(system, fight)
    return [f.id for f in able if not f.npc] or [f.id for f in able]


def _is_moot(system: System, fight: AnyFight, question: Question) -> bool:
    planning = fight.stage == "planning"
    if question.kind == REVIEW and planning:
        return any(who not in fight.plans for who in _awaited(system, fight))
    if question.kind in (REVIEW, RULING):
        who = turn_on_hold(system, fight)
        if who is None or not system.rounds.can_act(fight, who) or system.rounds.sits_out(fight, who):
            return True
        return question.kind == RULING and not system.rounds.free_words(fight, who)
    if question.kind == CONFIRMATION:
        return question.fighter not in fight.plans or question.fighter not in _awaited(system, fight)
    if question.kind != PLAN:
        return False
    return not may_plan(system, fight, question.fighter or "") or (
        planning and question.fighter not in _awaited(system, fight)
    )


def _ending(system: System, fight: AnyFight) -> Sequence[Event]:
    sides = {f.side for f in fight.fighters if system.rounds.can_act(fight, f.id)}
    return [core.FightEnded(next(iter(sides), None))] if len(sides) < 2 else ()


def _between_rounds(system: System, fight: AnyFight, table: Table[Any]) -> Sequence[Event]:
    if ending := _ending(system, fight):
        return ending
    if table.narration and fight.narrated < fight.round:
        # It stays open while the next round is planned, and like any question it keeps that round from running.
        return [_ask_gm(fight, NARRATION)]
    return [core.RoundOpened(fight.round + 1)]


def _gather_plans(system: System, fight: AnyFight, table: Table[Any]) -> Sequence[Event]:
    if unasked := [who for who in _awaited(system, fight) if who not in fight.plans and not fight.owes_plan(who)]:
        return _ask(fight, [Ask(who, PLAN) for who in unasked])
    if fight.questions:
        return ()
    if fight.review == "wanted" or (table.held and fight.review is None):
        return [_ask_gm(fight, REVIEW)]
    unplanned = [f.id for f in _able(system, fight) if f.id not in fight.plans]
    plans = [
        core.Planned(who, system.orders.default_plan(fight, who, table.orders[who]), "orders") for who in unplanned
    ]
    return [*plans, core.RoundBegan()]


def _play(system: System, fight: AnyFight, table: Table[Any]) -> Sequence[Event]:
    if (who := system.rounds.next_turn(fight)) and who != fight.turn:
        if table.rulings and system.rounds.free_words(fight, who) and not fight.fighter(who).npc:
            return [core.TurnBegan(who), _ask_gm(fight, RULING, who)]
        return [core.TurnBegan(who), *([_ask_gm(fight, REVIEW, who)] if fight.review in ("wanted", "step") else [])]
    played = system.rounds.play(fight, table)
    if isinstance(played, Ask):
        return _ask(fight, [played])
    return played or [*system.rounds.close_round(fight), core.RoundEnded()]


def _ask_gm(fight: AnyFight, kind: str, turn: str | None = None) -> Event:
    options = ("all", "step") if kind == REVIEW else ()
    return core.Asked(Question(fight.asked + 1, None, kind, options, next(iter(options), ""), turn))


def _ask(fight: AnyFight, asks: Sequence[Ask]) -> Sequence[Event]:
    return [
        core.Asked(Question(number, ask.fighter, ask.kind, ask.options, ask.default))
        for number, ask in enumerate(asks, start=fight.asked + 1)
    ]
