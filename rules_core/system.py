"""The contract of a game system. Each part is met by a module of plain functions.

Sheets, house rules, orders, checks, boards and plans are the system's own frozen dataclasses; the
core and the site only store them and hand them back. A function that `defaults.py` has may be left out.
"""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from importlib.resources.abc import Traversable
from typing import Any, Protocol

from rules_core import defaults
from rules_core.codec import Stored
from rules_core.dice import Dice, Terms
from rules_core.events import Event, Question
from rules_core.fight import Fight
from rules_core.forms import Form, Option, Refusal, Values
from rules_core.growth.contract import Growth
from rules_core.notation import Notation
from rules_core.shortcuts import GroupOrder, QuickCheck, TurnLayout
from rules_core.table import Step, Table
from rules_core.telling import Forecast, Lens, Line, Odds, Panel, Prompt, Rulebook, Standing, Vitals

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
    def is_senseless(self, sheet: Any, /) -> bool:
        """Whether someone is alive and yet can attempt nothing."""

    def check_form(self, sheet: Any, in_fight: bool, /) -> Form: ...

    def read_check(self, sheet: Any, values: Values, rules: Any, /) -> Any | Refusal: ...

    def check_values(self, check: Any, /) -> Values | None:
        """The values of `check_form` that give this check. With None, a check made in code is taken on trust."""

    def make_check(self, sheet: Any, who: str, check: Any, dice: Dice, rules: Any, /) -> Sequence[Event]: ...

    def after_check(self, sheet: Any, event: Event, /) -> Any:
        """The sheet with what a check spent or gained."""

    def request_form(self, sheets: Sequence[Any], /) -> Form:
        """What the GM fills in to ask several characters for one check."""

    def requested_check(self, sheet: Any, values: Values, hidden: bool, /) -> Any:
        """A sheet's check for the GM's request. If `hidden`, players are not told how hard it is."""

    def score(self, events: Sequence[Event], /) -> tuple[int, ...]:
        """The key that sorts a check against the one that opposes it."""

    def second_chances(self, sheet: Any, events: Sequence[Event], rules: Any, /) -> Mapping[Option, Event]:
        """What may still be spent on a check whose dice have fallen."""


class Planning(Protocol):
    def can_plan(self, fight: AnyFight, who: str, /) -> bool:
        """Whether any of this fighter's round is still to be played."""

    def situation(self, fight: AnyFight, who: str, /) -> str:
        """A short name for what the fighter has to plan just now. A plan made in another situation is stale."""

    def plan_form(self, fight: AnyFight, who: str, lens: Lens, /) -> Form: ...

    def read_plan(self, fight: AnyFight, who: str, values: Values, /) -> Any | Refusal: ...

    def plan_values(self, fight: AnyFight, who: str, plan: Any, /) -> Values | None:
        """The values of `plan_form` that give this plan. With None, only `refusal_of` judges a plan made in code.

        A plan is refused if one of its values is set and does not come back through `read_plan`.
        """

    def refusal_of(self, fight: AnyFight, who: str, plan: Any, /) -> Refusal | None: ...

    def plan_terms(self, fight: AnyFight, plan: Any, /) -> Terms:
        """The plan as the ledger binds it."""

    def describe_plan(self, plan: Any, lens: Lens, /) -> tuple[str, ...]: ...


class StandingOrders(Protocol):
    def new_orders(self, npc: bool, /) -> Any: ...

    def orders_form(self, orders: Any, /) -> Form: ...

    def read_orders(self, values: Values, /) -> Any | Refusal: ...

    def edit_orders(self, orders: Any, values: Values, /) -> Any | Refusal:
        """The orders after an edit, which keeps whatever the form does not show."""

    def describe_orders(self, orders: Any, /) -> tuple[str, ...]: ...

    def default_plan(self, fight: AnyFight, who: str, orders: Any, /) -> Any:
        """The plan that orders come to. It is always legal, and never one that has to be asked about again."""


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

    def sits_out(self, fight: AnyFight, who: str, /) -> bool:
        """Whether someone who `can_act` is kept from it just now, as by a condition that lasts some rounds."""

    def close_round(self, fight: AnyFight, /) -> Sequence[Event]:
        """What happens as a round ends, such as a flight."""

    def order(self, fight: AnyFight, /) -> tuple[str, ...]: ...


class Overrules(Protocol):
    def correction_form(self, fight: AnyFight, who: str, /) -> Form:
        """The form for what exists only in a fight, such as initiative."""

    def read_correction(self, fight: AnyFight, who: str, values: Values, /) -> Sequence[Event]: ...

    def is_result(self, event: Event, /) -> bool:
        """Whether it has `other_outcomes`."""

    def other_outcomes(self, before: AnyFight, event: Event, /) -> Mapping[Option, Sequence[Event]]:
        """Events that could take its place, on the dice that have fallen. The round is played again from there."""

    def is_wound(self, event: Event, /) -> bool: ...

    def second_looks(self, before: AnyFight, event: Event, sheet: Any, /) -> Mapping[Option, Any]:
        """The sheet under each other outcome of a fighter's latest wound, on the same dice."""

    def second_look_events(self, before: AnyFight, event: Event, choice: str, /) -> Sequence[Event]:
        """Events that tell one of the `second_looks`, which each reader gets in their language. None is applied."""

    def second_look_changes(self, before: AnyFight, event: Event, choice: str, now: AnyFight, /) -> Sequence[Event]:
        """What one of the `second_looks` changes in a running fight besides the sheet, such as a dropped weapon."""

    def is_adjustment(self, event: Event, /) -> bool:
        """Whether it is one that `carry_in` gives."""

    def keep(self, before: AnyFight, event: Event, rewound: AnyFight, /) -> Sequence[Event] | None:
        """Events that make a correction or an adjustment again in a rewound fight, as far as it still applies.

        With None it cannot be kept, and the GM is told so before rewinding.
        """

    def wound_as_it_stands(self, before: AnyFight, event: Event, sheet: Any, /) -> Event | None:
        """A wound as it should be narrated, given the sheet after any corrections. None if nothing is left of it."""

    def without_overruled(self, events: Sequence[Event], /) -> Sequence[Event]:
        """A round's events as they should be narrated: each overruled result as if it had fallen so."""


class HouseRuleForms(Protocol):
    def house_rules_form(self, rules: Any, /) -> Form: ...

    def read_house_rules(self, values: Values, /) -> Any | Refusal: ...

    def edit_house_rules(self, rules: Any, values: Values, /) -> Any | Refusal:
        """The house rules after an edit, which keeps whatever the form does not show."""


@dataclass(frozen=True)
class ReadyMade:
    name: str
    sheet: Any
    npc: bool = False


class Chances(Protocol):
    def of_roll(self, roll: str, tn: int | None, /) -> Odds | Refusal: ...

    def of_check(self, sheet: Any, check: Any, rules: Any, /) -> tuple[Forecast, ...]: ...

    def of_plan(self, fight: AnyFight, who: str, plan: Any, lens: Lens, /) -> tuple[Forecast, ...]:
        """A plan's odds. They must use nothing that the lens may not know, such as an opponent's plan."""


class Shortcuts(Protocol):
    def turn_layout(self, fight: AnyFight, who: str, /) -> TurnLayout: ...

    def headline(self, fight: AnyFight, who: str, plan: Any, lens: Lens, /) -> str:
        """What is left of a plan, in a few words. If empty, the site uses `describe_plan`."""

    def quick_checks(self, sheet: Any, /) -> tuple[QuickCheck, ...]: ...

    def vitals(self, sheet: Any, /) -> Vitals | None:
        """`show_condition` as gauges, without the conditions."""

    def group_plan(self, fight: AnyFight, who: str, orders: Any, order: GroupOrder, /) -> Any | None:
        """One NPC's plan under the GM's order to its group. None if it cannot follow that order."""


class Playtests(Protocol):
    def read_fighter(self, who: str, data: Stored, /) -> Sequence[Event]: ...

    def read_scripted_plan(self, fight: AnyFight, who: str, data: object, /) -> Any | Refusal: ...

    def observe(self, fight: AnyFight, who: str, /) -> Mapping[str, object]: ...

    @property
    def PURPOSES(self) -> Sequence[str]: ...


@dataclass(frozen=True)
class Types:
    """A system's dataclasses. `sheet`, `house_rules` and `board` can be built with no arguments."""

    sheet: type[Any]
    house_rules: type[Any]
    orders: type[Any]
    check: type[Any]
    board: type[Any]
    plan: type[Any]
    events: tuple[type[Event], ...]


_LEFT_OUT: Any = object()

_DEFAULTS: dict[str, type[defaults.Part]] = {
    "sheets": defaults.Sheets,
    "checks": defaults.Checks,
    "planning": defaults.Planning,
    "orders": defaults.StandingOrders,
    "rounds": defaults.Rounds,
    "overrules": defaults.Overrules,
    "house_rules": defaults.HouseRuleForms,
    "odds": defaults.Chances,
    "shortcuts": defaults.Shortcuts,
}

# They come after optional parts in the released order of arguments, so the dataclass cannot require them itself.
_REQUIRED = ("playtests", "record", "tell", "standing")


@dataclass(frozen=True, eq=False)
class System:
    """A game system. `overrules`, `house_rules`, `odds`, `shortcuts` and all with a real default may be left out."""

    key: str
    name: str
    types: Types
    sheets: Sheets
    conditions: Conditions
    checks: Checks
    planning: Planning
    orders: StandingOrders
    rounds: Rounds
    overrules: Overrules = _LEFT_OUT
    house_rules: HouseRuleForms = _LEFT_OUT
    odds: Chances = _LEFT_OUT
    playtests: Playtests = _LEFT_OUT
    record: Callable[[Any, Event], Any] = _LEFT_OUT
    """The board after an event, the core's included. It judges nothing."""
    tell: Callable[[Event, Lens], Line] = _LEFT_OUT
    prompt: Callable[[AnyFight, Question, Lens], Prompt] = defaults.prompt
    standing: Callable[[AnyFight, str, Lens], Standing] = _LEFT_OUT
    rulebook: Callable[[Any], Rulebook] = defaults.rulebook
    ready_made: Callable[[], Mapping[str, ReadyMade]] = dict
    roll_names: Callable[[], Mapping[str, str]] = dict
    """What the purposes of its rolls are called."""
    adjust_roll: Callable[[Notation], Notation] = lambda notation: notation
    """A free roll as this system would throw it."""
    sample: Traversable | None = None
    """A TOML file with the campaign that `demo` plays."""
    growth: Growth | None = None
    """Features, experience, healing and gear. Without it, a campaign has none of their pages."""
    shortcuts: Shortcuts = _LEFT_OUT

    def __post_init__(self) -> None:
        if missing := [name for name in _REQUIRED if getattr(self, name) is _LEFT_OUT]:
            raise TypeError(f"The game system {self.key!r} lacks {', '.join(missing)}")
        for name, part in _DEFAULTS.items():
            # The dataclass is frozen.
            object.__setattr__(self, name, part.complete(getattr(self, name), self.types))
