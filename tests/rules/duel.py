"""The smallest game system: roll a d6 at someone, and take that many of their hit points.

This one module meets every part of the contract.
"""

import sys
from dataclasses import dataclass, field, replace

from rules_core.codec import dump, load_exactly
from rules_core.dice import Roll, Throw
from rules_core.events import Event, RoundOpened
from rules_core.forms import Field, Option, Refusal, Section
from rules_core.system import System, Types
from rules_core.telling import Chapter, Fact, Forecast, Line, Odds, Panel, Rule, Rulebook, Standing, Working

PURPOSES = ("strike",)


@dataclass(frozen=True)
class Sheet:
    life: int = 10


@dataclass(frozen=True)
class Nothing:
    """Its house rules, orders and checks have no options."""


@dataclass(frozen=True)
class Plan:
    target: str | None = None


@dataclass(frozen=True)
class Board:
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


def record(board, event):
    match event:
        case LifeSet(who, life):
            return replace(board, life=board.life | {who: life})
        case Struck(who, _, _):
            return replace(board, done=(*board.done, who))
        case RoundOpened():
            return replace(board, done=())
    return board


def play(fight, table):
    for who in filter(lambda who: can_plan(fight, who), order(fight)):
        if target := fight.plans.get(who, Plan()).target:
            roll = table.roll(fight, who, "strike", 1, 6)
            return [Struck(who, target, roll), LifeSet(target, fight.board.life[target] - roll.total)]
    return ()


def tell(event, lens):
    if not isinstance(event, Struck):
        return Line()
    working = Working("Strike", event.roll, (), Fact("harm", str(event.roll.total)), (event.fighter,))
    return Line(f"{lens.name(event.fighter)} strikes.", (working,), opens_card=True)


def can_act(fight, who):
    return fight.board.life[who] > 0


def can_plan(fight, who):
    return can_act(fight, who) and who not in fight.board.done


def order(fight):
    return fight.ids


def default_plan(fight, who, orders):
    return Plan(next((enemy for enemy in fight.enemies_of(who) if can_act(fight, enemy)), None))


def plan_form(fight, who, lens):
    targets = tuple(Option(other, lens.name(other)) for other in fight.known_to(who))
    return (Section("", (Field("target", "Target", "choice", options=targets),)),)


def refusal_of(fight, who, plan):
    return None if plan.target in (None, *fight.known_to(who)) else Refusal("target", "Choose a fighter.")


def read_scripted_plan(fight, who, data):
    plan = load_exactly(Plan, data)
    return refusal_of(fight, who, plan) or plan


def enter(who, sheet):
    return [LifeSet(who, sheet.life)]


def life_form(sheet, rules=None, npc=False):
    return (Section("", (Field("life", "Life", "number", sheet.life),)),)


def constant(value):
    return lambda *arguments: value


sheet_form = condition_form = life_form
read_sheet = read_condition = lambda sheet, values, rules=None: Sheet(values["life"])
derived = constant(Panel("Derived"))
show_sheet = lambda sheet, rules: (Panel("Life", text=str(sheet.life)),)
show_condition = lambda sheet: (f"life {sheet.life}",)
is_dead = lambda sheet: sheet.life <= 0
carry_back = lambda sheet, fight, who: Sheet(fight.board.life[who])
carry_in = lambda sheet, fight, who: enter(who, sheet)
make_check = lambda sheet, who, check, dice, rules: [Struck(who, None, dice.roll(Throw(who, "strike", 1, 6)))]
after_check = lambda sheet, event: sheet
read_plan = lambda fight, who, values: Plan(values["target"] or None)
plan_terms = lambda fight, plan: {"target": fight.term(plan.target, dump(plan.target))}
describe_plan = lambda plan, lens: (f"Strike {lens.name(plan.target)}" if plan.target else "Wait",)
read_fighter = lambda who, data: enter(who, load_exactly(Sheet, data))
observe = lambda fight, who: {"life": fight.board.life[who]}
standing = lambda fight, who, lens: Standing(None, (f"life {fight.board.life[who]}",), "standing")
request_form = correction_form = read_correction = house_rules_form = check_form = orders_form = begin = prepare = (
    constant(())
)
requested_check = read_house_rules = read_check = read_orders = new_orders = constant(Nothing())
next_turn = free_words = is_wound = is_result = constant(None)
score = lambda events: (events[0].roll.total,)
other_outcomes = second_looks = second_chances = constant({})
describe_orders = constant(("Strike the first enemy.",))
of_roll = constant(Odds(3.5, None))
of_check = of_plan = constant((Forecast("Strike", "d6", mean=3.5),))

_me = sys.modules[__name__]
DUEL = System(
    key="duel",
    name="Duel",
    types=Types(Sheet, Nothing, Nothing, Nothing, Board, Plan, (LifeSet, Struck)),
    **dict.fromkeys(
        (
            "sheets",
            "conditions",
            "checks",
            "planning",
            "orders",
            "rounds",
            "odds",
            "playtests",
            "overrules",
            "house_rules",
        ),
        _me,
    ),
    record=record,
    tell=tell,
    prompt=constant(None),
    standing=standing,
    rulebook=constant(Rulebook((Chapter("Duel", (Rule("Strike for a d6."),)),), "")),
)
