"""The contract of a game system. Each part is met by a module of plain functions.

Sheets, house rules, orders, checks, boards and plans are the system's own frozen dataclasses; the
core and the site only store them and hand them back.
"""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from importlib.resources.abc import Traversable
from typing import Any, Protocol

from rules_core.codec import Stored
from rules_core.dice import Dice, Terms
from rules_core.events import Event, Question
from rules_core.fight import Fight
from rules_core.forms import Form, Option, Refusal, Values
from rules_core.notation import Notation
from rules_core.table import Step, Table
from rules_core.telling import Forecast, Lens, Line, Odds, Panel, Prompt, Rulebook, Standing

AnyFight = Fight[Any, Any]


class Sheets(Protocol):
    def sheet_form(self, sheet: Any, rules: Any, npc: bool, /) -> Form: ...

    def read_sheet(self, sheet: Any, values: Values, rules: Any, /) -> Any | Refusal:
        """The sheet after an edit, which leaves wounds and points alone."""

    def derived(self, sheet: Any, rules: Any, /) -> Panel: ...

    def show_sheet(self, sheet: Any, rules: Any, /) -> tuple[Panel, ...]: ...


class Conditions(Protocol):
    """The part of a sheet that play changes, and that only the GM may edit."""

    def condition_form(self, sheet: Any, /) -> Form: ...

    def read_condition(self, sheet: Any, values: Values, /) -> Any | Refusal: ...

    def show_condition(self, sheet: Any, /) -> tuple[str, ...]: ...

    def is_dead(self, sheet: Any, /) -> bool: ...

    def carry_back(self, sheet: Any, fight: AnyFight, who: str, /) -> Any:
        """The sheet with what the fight has done to it."""

    def carry_in(self, sheet: Any, fight: AnyFight, who: str, /) -> Sequence[Event]:
        """Events that bring a fighter in line with a sheet that changed outside the fight."""


class Checks(Protocol):
    def check_form(self, sheet: Any, in_fight: bool, /) -> Form: ...

    def read_check(self, sheet: Any, values: Values, rules: Any, /) -> Any | Refusal: ...

    def make_check(self, sheet: Any, who: str, check: Any, dice: Dice, rules: Any, /) -> Sequence[Event]: ...

    def after_check(self, sheet: Any, event: Event, /) -> Any:
        """The sheet with what a check spent or gained."""

    def request_form(self, sheets: Sequence[Any], /) -> Form:
        """What the GM fills in to ask several characters for one check."""

    def requested_check(self, sheet: Any, values: Values, hidden: bool, /) -> Any:
        """If `hidden`, players are not told how hard it is."""

    def score(self, events: Sequence[Event], /) -> tuple[int, ...]:
        """Sorts a check against the one that opposes it."""

    def second_chances(self, sheet: Any, events: Sequence[Event], rules: Any, /) -> Mapping[Option, Event]:
        """What may still be spent on a check whose dice have fallen."""


class Planning(Protocol):
    def can_plan(self, fight: AnyFight, who: str, /) -> bool:
        """Whether any of this fighter's round is still to be played."""

    def plan_form(self, fight: AnyFight, who: str, lens: Lens, /) -> Form: ...

    def read_plan(self, fight: AnyFight, who: str, values: Values, /) -> Any | Refusal: ...

    def refusal_of(self, fight: AnyFight, who: str, plan: Any, /) -> Refusal | None: ...

    def plan_terms(self, fight: AnyFight, plan: Any, /) -> Terms:
        """The plan as the ledger binds it."""

    def describe_plan(self, plan: Any, lens: Lens, /) -> tuple[str, ...]: ...


class StandingOrders(Protocol):
    def new_orders(self, npc: bool, /) -> Any: ...

    def orders_form(self, orders: Any, /) -> Form: ...

    def read_orders(self, values: Values, /) -> Any | Refusal: ...

    def describe_orders(self, orders: Any, /) -> tuple[str, ...]: ...

    def default_plan(self, fight: AnyFight, who: str, orders: Any, /) -> Any:
        """Always legal, and never one that has to be asked about again."""


class Rounds(Protocol):
    def begin(self, rules: Any, /) -> Sequence[Event]: ...

    def enter(self, who: str, sheet: Any, /) -> Sequence[Event]: ...

    def prepare(self, fight: AnyFight, table: Table[Any], /) -> Sequence[Event]:
        """Whatever must be settled before anyone plans or acts; nothing once it is."""

    def play(self, fight: AnyFight, table: Table[Any], /) -> Step:
        """The next step of a running round; nothing when the round is over."""

    def next_turn(self, fight: AnyFight, /) -> str | None:
        """Who is about to do something that they planned; None in the middle of an action."""

    def free_words(self, fight: AnyFight, who: str, /) -> str | None:
        """The id of the words that this turn consists of, if no rule covers it."""

    def can_act(self, fight: AnyFight, who: str, /) -> bool: ...

    def order(self, fight: AnyFight, /) -> tuple[str, ...]: ...


class Overrules(Protocol):
    def correction_form(self, fight: AnyFight, who: str, /) -> Form:
        """What exists only in a fight, such as initiative."""

    def read_correction(self, fight: AnyFight, who: str, values: Values, /) -> Sequence[Event]: ...

    def is_result(self, event: Event, /) -> bool:
        """Whether it has `other_outcomes`."""

    def other_outcomes(self, before: AnyFight, event: Event, /) -> Mapping[Option, Sequence[Event]]:
        """Events that could take its place, on the dice that have fallen. The round is played again from there."""

    def is_wound(self, event: Event, /) -> bool: ...

    def second_looks(self, before: AnyFight, event: Event, sheet: Any, /) -> Mapping[Option, Any]:
        """The sheet under each other outcome of a fighter's latest wound, on the same dice."""


class HouseRuleForms(Protocol):
    def house_rules_form(self, rules: Any, /) -> Form: ...

    def read_house_rules(self, values: Values, /) -> Any | Refusal: ...


@dataclass(frozen=True)
class ReadyMade:
    name: str
    sheet: Any
    npc: bool = False


class Chances(Protocol):
    def of_roll(self, roll: str, tn: int | None, /) -> Odds | Refusal: ...

    def of_check(self, sheet: Any, check: Any, rules: Any, /) -> tuple[Forecast, ...]: ...

    def of_plan(self, fight: AnyFight, who: str, plan: Any, lens: Lens, /) -> tuple[Forecast, ...]:
        """It must use nothing that the lens may not know, such as an opponent's plan."""


class Playtests(Protocol):
    def read_fighter(self, who: str, data: Stored, /) -> Sequence[Event]: ...

    def read_scripted_plan(self, fight: AnyFight, who: str, data: object, /) -> Any | Refusal: ...

    def observe(self, fight: AnyFight, who: str, /) -> Mapping[str, object]: ...

    @property
    def PURPOSES(self) -> Sequence[str]: ...


@dataclass(frozen=True)
class Types:
    """`sheet`, `house_rules` and `board` can be built with no arguments."""

    sheet: type[Any]
    house_rules: type[Any]
    orders: type[Any]
    check: type[Any]
    board: type[Any]
    plan: type[Any]
    events: tuple[type[Event], ...]


@dataclass(frozen=True, eq=False)
class System:
    key: str
    name: str
    types: Types
    sheets: Sheets
    conditions: Conditions
    checks: Checks
    planning: Planning
    orders: StandingOrders
    rounds: Rounds
    overrules: Overrules
    house_rules: HouseRuleForms
    odds: Chances
    playtests: Playtests
    record: Callable[[Any, Event], Any]
    """The board after an event, the core's included. It judges nothing."""
    tell: Callable[[Event, Lens], Line]
    prompt: Callable[[AnyFight, Question, Lens], Prompt]
    standing: Callable[[AnyFight, str, Lens], Standing]
    rulebook: Callable[[Any], Rulebook]
    ready_made: Callable[[], Mapping[str, ReadyMade]] = dict
    roll_names: Callable[[], Mapping[str, str]] = dict
    """What the purposes of its rolls are called."""
    adjust_roll: Callable[[Notation], Notation] = lambda notation: notation
    """A free roll as this system would throw it."""
    sample: Traversable | None = None
    """A TOML file with the campaign that `demo` plays."""
