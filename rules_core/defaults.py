"""What stands in for each optional function of the contract in `system.py`, when a game system leaves it out.

A function that joins the contract gets a default here, so that systems written before it keep working.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from rules_core.events import Event, Question
from rules_core.fight import Fight
from rules_core.forms import Form, Option, Refusal, Values
from rules_core.i18n import gettext as _
from rules_core.shortcuts import GroupOrder, QuickCheck, TurnLayout
from rules_core.table import Table
from rules_core.telling import Forecast, Lens, Panel, Prompt, Rulebook, Vitals

_AnyFight = Fight[Any, Any]


@dataclass(frozen=True)
class NoOptions:
    """The house rules, standing orders or check of a system that offers no choice in them."""


class Part:
    """A part of a system: the functions that the system gave, and a subclass's for those that it did not."""

    def __init__(self, given: object, types: Any) -> None:
        self._types = types
        for name in dir(given):
            if not name.startswith("_"):
                setattr(self, name, getattr(given, name))

    @classmethod
    def complete(cls, given: object, types: Any) -> Any:
        """The part as given if it lacks nothing."""
        optional = [name for name in vars(cls) if not name.startswith("_")]
        return given if all(hasattr(given, name) for name in optional) else cls(given, types)


class Sheets(Part):
    def derived(self, sheet: Any, rules: Any) -> Panel:
        return Panel("")


class Checks(Part):
    """Checks with nothing to choose, that cost nothing."""

    def is_senseless(self, sheet: Any) -> bool:
        return False

    def check_form(self, sheet: Any, in_fight: bool) -> Form:
        return ()

    def read_check(self, sheet: Any, values: Values, rules: Any) -> Any:
        return self._types.check()

    def check_values(self, check: Any) -> Values | None:
        return None

    def after_check(self, sheet: Any, event: Event) -> Any:
        return sheet

    def request_form(self, sheets: Sequence[Any]) -> Form:
        return ()

    def requested_check(self, sheet: Any, values: Values, hidden: bool) -> Any:
        return self._types.check()

    def second_chances(self, sheet: Any, events: Sequence[Event], rules: Any) -> Mapping[Option, Event]:
        return {}


class Planning(Part):
    def situation(self, fight: _AnyFight, who: str) -> str:
        return ""

    def plan_values(self, fight: _AnyFight, who: str, plan: Any) -> Values | None:
        return None


class StandingOrders(Part):
    def new_orders(self, npc: bool) -> Any:
        return self._types.orders()

    def orders_form(self, orders: Any) -> Form:
        return ()

    def read_orders(self, values: Values) -> Any:
        return self._types.orders()

    def edit_orders(self, orders: Any, values: Values) -> Any:
        return self.read_orders(values)

    def describe_orders(self, orders: Any) -> tuple[str, ...]:
        return ()


class Rounds(Part):
    """Rounds with no preparation and no announced turns, played in the order of joining."""

    def begin(self, rules: Any) -> Sequence[Event]:
        return ()

    def prepare(self, fight: _AnyFight, table: Table[Any]) -> Sequence[Event]:
        return ()

    def next_turn(self, fight: _AnyFight) -> str | None:
        return None

    def free_words(self, fight: _AnyFight, who: str) -> str | None:
        return None

    def sits_out(self, fight: _AnyFight, who: str) -> bool:
        return False

    def close_round(self, fight: _AnyFight) -> Sequence[Event]:
        return ()

    def order(self, fight: _AnyFight) -> tuple[str, ...]:
        return fight.ids


class Overrules(Part):
    """No result can be overruled. The GM can still correct a sheet and rewind."""

    def correction_form(self, fight: _AnyFight, who: str) -> Form:
        return ()

    def read_correction(self, fight: _AnyFight, who: str, values: Values) -> Sequence[Event]:
        return ()

    def is_result(self, event: Event) -> bool:
        return False

    def other_outcomes(self, before: _AnyFight, event: Event) -> Mapping[Option, Sequence[Event]]:
        return {}

    def is_wound(self, event: Event) -> bool:
        return False

    def second_looks(self, before: _AnyFight, event: Event, sheet: Any) -> Mapping[Option, Any]:
        return {}

    def second_look_events(self, before: _AnyFight, event: Event, choice: str) -> Sequence[Event]:
        return ()

    def second_look_changes(self, before: _AnyFight, event: Event, choice: str, now: _AnyFight) -> Sequence[Event]:
        return ()

    def is_adjustment(self, event: Event) -> bool:
        return False

    def keep(self, before: _AnyFight, event: Event, rewound: _AnyFight) -> Sequence[Event] | None:
        return None

    def wound_as_it_stands(self, before: _AnyFight, event: Event, sheet: Any) -> Event | None:
        return event

    def without_overruled(self, events: Sequence[Event]) -> Sequence[Event]:
        return events


class HouseRuleForms(Part):
    def house_rules_form(self, rules: Any) -> Form:
        return ()

    def read_house_rules(self, values: Values) -> Any:
        return self._types.house_rules()

    def edit_house_rules(self, rules: Any, values: Values) -> Any:
        return self.read_house_rules(values)


class Chances(Part):
    def of_roll(self, roll: str, tn: int | None) -> Refusal:
        return Refusal("roll", _("This game system does not work out odds."))

    def of_check(self, sheet: Any, check: Any, rules: Any) -> tuple[Forecast, ...]:
        return ()

    def of_plan(self, fight: _AnyFight, who: str, plan: Any, lens: Lens) -> tuple[Forecast, ...]:
        return ()


class Shortcuts(Part):
    """No shortcuts: every form is drawn as it is."""

    def turn_layout(self, fight: _AnyFight, who: str) -> TurnLayout:
        return TurnLayout()

    def headline(self, fight: _AnyFight, who: str, plan: Any, lens: Lens) -> str:
        return ""

    def quick_checks(self, sheet: Any) -> tuple[QuickCheck, ...]:
        return ()

    def vitals(self, sheet: Any) -> Vitals | None:
        return None

    def group_plan(self, fight: _AnyFight, who: str, orders: Any, order: GroupOrder) -> Any | None:
        return None


def prompt(fight: _AnyFight, question: Question, lens: Lens) -> Prompt:
    """A question in its own words, untranslated. A system that asks any should word them itself."""
    return Prompt(question.kind, tuple(Option(choice, choice) for choice in question.options))


def rulebook(rules: Any) -> Rulebook:
    return Rulebook((), "")
