"""The smallest game system: roll a d6 at someone, and take that many of their hit points.

This one module serves as every required part of the contract. All that is optional is left out.
"""

import sys
from dataclasses import dataclass, field, replace

from rules_core.codec import load_exactly
from rules_core.defaults import NoOptions
from rules_core.dice import Roll, Throw
from rules_core.events import Event, RoundOpened
from rules_core.forms import Field, Option, Refusal, Section
from rules_core.system import System, Types
from rules_core.telling import Fact, Line, Panel, Standing, Working
from rules_core.versions import Versioned

PURPOSES = ("strike",)


@dataclass(frozen=True)
class Sheet(Versioned):
    life: int = 10


@dataclass(frozen=True)
class Plan(Versioned):
    target: str | None = None


@dataclass(frozen=True)
class Board(Versioned):
    life: dict[str, int] = field(default_factory=dict)
    done: tuple[str, ...] = ()


@dataclass(frozen=True)
class LifeSet(Event):
    kind = "life_set"
    fighter: str
    life: int


@dataclass(frozen=True)
class Struck(Event):
    kind = "struck"
    fighter: str
    target: str | None
    roll: Roll


# Sheets and conditions


def sheet_form(sheet, rules, npc):
    return condition_form(sheet)


def read_sheet(sheet, values, rules):
    return read_condition(sheet, values)


def show_sheet(sheet, rules):
    return (Panel("Life", text=str(sheet.life)),)


def condition_form(sheet):
    return (Section("", (Field("life", "Life", "number", sheet.life),)),)


def read_condition(sheet, values):
    return replace(sheet, life=values["life"])


def show_condition(sheet):
    return (f"life {sheet.life}",)


def is_dead(sheet):
    return sheet.life <= 0


def carry_back(sheet, fight, who):
    return replace(sheet, life=fight.board.life[who])


def carry_in(sheet, fight, who):
    return enter(who, sheet)


# Checks


def make_check(sheet, who, check, dice, rules):
    return [Struck(who, None, dice.roll(Throw(who, "strike", 1, 6)))]


def score(events):
    return (events[0].roll.total,)


# Plans and standing orders


def can_plan(fight, who):
    return can_act(fight, who) and who not in fight.board.done


def plan_form(fight, who, lens):
    targets = tuple(Option(other, lens.name(other)) for other in fight.known_to(who))
    return (Section("", (Field("target", "Target", "choice", options=targets),)),)


def read_plan(fight, who, values):
    return Plan(values["target"] or None)


def refusal_of(fight, who, plan):
    return None if plan.target in (None, *fight.known_to(who)) else Refusal("target", "Choose a fighter.")


def plan_terms(fight, plan):
    return {"target": fight.term(plan.target, plan.target)}


def describe_plan(plan, lens):
    return (f"Strike {lens.name(plan.target)}" if plan.target else "Wait",)


def default_plan(fight, who, orders):
    return Plan(next((enemy for enemy in fight.enemies_of(who) if can_act(fight, enemy)), None))


# Rounds


def enter(who, sheet):
    return [LifeSet(who, sheet.life)]


def can_act(fight, who):
    return fight.board.life[who] > 0


def play(fight, table):
    for who in fight.ids:
        target = fight.plans.get(who, Plan()).target
        if target and can_plan(fight, who):
            roll = table.roll(fight, who, "strike", 1, 6)
            return [Struck(who, target, roll), LifeSet(target, fight.board.life[target] - roll.total)]
    return ()


def record(board, event):
    match event:
        case LifeSet(who, life):
            return replace(board, life=board.life | {who: life})
        case Struck(who, _, _):
            return replace(board, done=(*board.done, who))
        case RoundOpened():
            return replace(board, done=())
    return board


# Wording


def tell(event, lens):
    if not isinstance(event, Struck):
        return Line()
    working = Working("Strike", event.roll, (), Fact("harm", str(event.roll.total)), (event.fighter,))
    return Line(f"{lens.name(event.fighter)} strikes.", (working,), opens_card=True)


def standing(fight, who, lens):
    return Standing(None, (f"life {fight.board.life[who]}",), "standing")


# Playtests


def read_fighter(who, data):
    return enter(who, load_exactly(Sheet, data))


def read_scripted_plan(fight, who, data):
    plan = load_exactly(Plan, data)
    return refusal_of(fight, who, plan) or plan


def observe(fight, who):
    return {"life": fight.board.life[who]}


_this_module = sys.modules[__name__]
DUEL = System(
    key="duel",
    name="Duel",
    types=Types(Sheet, NoOptions, NoOptions, NoOptions, Board, Plan, (LifeSet, Struck)),
    sheets=_this_module,
    conditions=_this_module,
    checks=_this_module,
    planning=_this_module,
    orders=_this_module,
    rounds=_this_module,
    playtests=_this_module,
    record=record,
    tell=tell,
    standing=standing,
)
